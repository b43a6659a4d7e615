#include "lessons/builtin/chosen_jdk.h"
#include "lessons/player/verify.h"
#include "lessons/study/exercise.h"
#include "tests/support/test.h"
#include "tui/screens/lesson/fit.h"

enum { DEALS = 12 };

static void assert_sound(const LessonFile *file, const Lesson *lesson)
{
    assert_non_null(lesson);
    assert_non_null(lesson->translation);
    assert_lacks(file->text, "{");
    assert_lacks(file->translated_text, "{");
    g_auto(Verdict) verdict = verify_lesson(lesson, NULL, NULL);
    lesson_check_fit(lesson, LANGUAGE_EN, &verdict);
    lesson_check_fit(lesson, LANGUAGE_ZH, &verdict);
    if (verdict.problems->len)
        fail_msg("%s: %s", file->path, g_array_index(verdict.problems, Problem, 0).message);
    assert_int_equal(verdict.predictions, 1);
}

TEST(every_topic_gives_varied_questions_that_the_engine_bears_out)
{
    for (TopicSet topic = 1; topic & exercise_all_topics(); topic <<= 1) {
        Dealer dealer = {.random = random_seeded(topic), .topics = topic};
        g_autoptr(GHashTable) pools = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        unsigned places = 0;
        for (int i = 0; i < DEALS; i++) {
            g_auto(LessonFile) file = exercise_deal(&dealer);
            g_autoptr(Lesson) lesson = lesson_file_peek(&file);
            assert_sound(&file, lesson);
            g_hash_table_add(pools, g_strdup(lesson->sections[0].pool.text));
            places |= 1U << question_right_answer(&lesson->sections[0].question);
        }
        assert_in_range(g_hash_table_size(pools), DEALS / 3, DEALS);
        assert_true(places & (places - 1));
    }
}

TEST(every_topic_can_be_dealt_on_every_jdk)
{
    for (int version = 0; version < JDK_VERSION_COUNT; version++) {
        chosen_jdk_set(jdk_versions[version]);
        Dealer dealer = {.random = random_seeded(1), .topics = exercise_all_topics()};
        for (TopicSet left = dealer.topics; left; left >>= 1) {
            g_auto(LessonFile) file = exercise_deal(&dealer);
            g_autoptr(Lesson) lesson = lesson_file_peek(&file);
            assert_sound(&file, lesson);
        }
    }
    chosen_jdk_set(DEFAULT_JDK);
}

TEST(a_seed_deals_the_same_again_and_every_topic_before_any_twice)
{
    Dealer first = {.random = random_seeded(5), .topics = exercise_all_topics()};
    Dealer second = first;
    for (TopicSet left = first.topics; left; left >>= 1) {
        g_auto(LessonFile) one = exercise_deal(&first);
        g_auto(LessonFile) other = exercise_deal(&second);
        assert_string_equal(one.text, other.text);
    }
    assert_int_equal(first.dealt, first.topics);
}

TEST(a_topic_names_only_lessons_that_exist)
{
    BuiltinFolder topics = builtin_folder("lessons/content/drill/en");
    for (size_t i = 0; i < topics.count; i++) {
        g_autofree char *line =
            g_strndup(topics.files[i].text, strcspn(topics.files[i].text, "\n"));
        g_auto(GStrv) words = g_strsplit(line, " ", -1);
        for (char **name = words + 1; *name; name++) {
            assert_non_null(course_find(*name));
            assert_true(exercise_topics_of(course_find(*name)) >> i & 1);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_topic_gives_varied_questions_that_the_engine_bears_out),
        cmocka_unit_test(a_topic_names_only_lessons_that_exist),
        cmocka_unit_test(every_topic_can_be_dealt_on_every_jdk),
        cmocka_unit_test(a_seed_deals_the_same_again_and_every_topic_before_any_twice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
