#include "lessons/builtin/chosen_jdk.h"
#include "lessons/player/verify.h"
#include "lessons/study/exercise.h"
#include "lessons/study/variables.h"
#include "tests/support/test.h"
#include "tui/screens/lesson/fit.h"
#include "tui/screens/lesson/question_text.h"
#include "tui/text/text.h"

enum { DEALS = 12 };

static void assert_sound(const LessonFile *file, const Lesson *lesson)
{
    if (!lesson)
        print_error("%s cannot be read:\n%s", file->path, file->translated_text);
    assert_non_null(lesson);
    assert_non_null(lesson->translation);
    assert_lacks(file->text, "{");
    assert_lacks(file->translated_text, "{");
    if (g_regex_match_simple("\\b[01] (mails|orders|reports|threads|tasks|quotes)", file->text, 0,
                             0))
        fail_msg("%s reads badly:\n%s", file->path, file->text);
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
        g_autoptr(GHashTable) solutions =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        for (int i = 0; i < DEALS; i++) {
            g_auto(LessonFile) file = exercise_deal(&dealer);
            g_autoptr(Lesson) lesson = lesson_file_peek(&file);
            assert_sound(&file, lesson);
            g_hash_table_add(pools, g_strdup(lesson->sections[0].pool.text));
            g_hash_table_add(solutions, question_solution_markup(&lesson->sections[0].question));
        }
        assert_in_range(g_hash_table_size(pools), DEALS / 3, DEALS);
        assert_true(g_hash_table_size(solutions) > 1);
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

TEST(every_lesson_has_a_topic_and_a_skill_that_fits_a_line)
{
    enum { WIDEST_SKILL = 68 };
    CourseList lessons = course_list(KIND_LESSON);
    for (const CourseEntry *entry = lessons.entries; entry < lessons.entries + lessons.count;
         entry++) {
        Dealer dealer = {.random = random_seeded(1), .topics = exercise_topics_of(entry)};
        if (!dealer.topics)
            fail_msg("lessons/content/drill has no %s.md.in", entry->name);
        g_auto(LessonFile) file = exercise_deal(&dealer);
        assert_ptr_equal(exercise_lesson(&file), entry);
        for (Language language = 0; language < LANGUAGE_COUNT; language++) {
            g_autofree char *skill = exercise_skill(entry, language);
            assert_in_range(text_width(skill), 1, WIDEST_SKILL);
        }
    }
}

TEST(a_wording_follows_its_variable)
{
    Random random = random_seeded(1);
    g_autoptr(Variables) variables = variables_draw("a = 3\nb = 2*a-1\nc = x{b}|x{b}\n", &random);
    g_autofree char *text = variables_fill(variables, "{c} {b-a*a+1} {a?{b?{a}|no}!|no}");
    assert_string_equal(text, "x5 -3 3!");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_topic_gives_varied_questions_that_the_engine_bears_out),
        cmocka_unit_test(every_lesson_has_a_topic_and_a_skill_that_fits_a_line),
        cmocka_unit_test(a_wording_follows_its_variable),
        cmocka_unit_test(every_topic_can_be_dealt_on_every_jdk),
        cmocka_unit_test(a_seed_deals_the_same_again_and_every_topic_before_any_twice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
