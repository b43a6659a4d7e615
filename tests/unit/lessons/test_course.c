#include "lessons/library/course.h"
#include "tests/support/test.h"

TEST(each_file_has_a_number_and_a_name_of_its_own)
{
    for (LessonKind kind = 0; kind < KIND_COUNT; kind++) {
        CourseList list = course_list(kind);
        for (const CourseEntry *entry = list.entries; entry < list.entries + list.count; entry++) {
            if (course_find(course_label(entry).text) != entry || course_find(entry->name) != entry)
                fail_msg("%s shares its number or its name", entry->original->path);
        }
    }
}

TEST(a_header_is_given_in_the_language_that_is_asked_for)
{
    const CourseEntry *entry = course_find("execute");
    assert_contains(course_header(entry, LANGUAGE_ZH)->title, "任务的四条路");
    assert_string_equal(course_header(entry, LANGUAGE_EN)->title, "execute(): four ways in");
}

TEST(an_incident_ends_a_chapter_of_lessons)
{
    CourseList incidents = course_list(KIND_INCIDENT);
    assert_true(incidents.count > 0);
    assert_int_equal(course_order(KIND_INCIDENT).count,
                     course_list(KIND_LESSON).count + incidents.count);
    for (int i = 0; i < incidents.count; i++) {
        CourseOrder chapter = course_chapter(&incidents.entries[i]);
        assert_ptr_equal(chapter.entries[chapter.count - 1], &incidents.entries[i]);
    }
    assert_ptr_equal(course_chapter(course_find("7")).entries[0], course_find("6"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_file_has_a_number_and_a_name_of_its_own),
        cmocka_unit_test(a_header_is_given_in_the_language_that_is_asked_for),
        cmocka_unit_test(an_incident_ends_a_chapter_of_lessons),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
