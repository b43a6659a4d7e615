// The explorer on screen, and the way to it from the list of guards.
#include "tests/screen/screens.h"
#include "tests/support/scenarios.h"
#include "tests/support/test.h"
#include "tui/narration/names.h"
#include "tui/screens/explorer/screen.h"

#define TWO_CALLERS "pool core=1 queue=array(1)\nthread a\nexecute\nend\nthread b\nexecute\nend\n"

static const char *explored(const char *text)
{
    explore_screen_open(must_parse(text), (ExploreOptions){0});
    return settled_after("");
}

TEST(each_guard_is_one_key_from_its_race)
{
    open_sandbox(false);
    offscreen_press("G");
    for (int guard = 0; guard < GUARD_COUNT; guard++) {
        assert_contains(offscreen_text(), guard == GUARD_LAST_WORKER_STAYS
                                              ? "with “Replace lost workers” off as well"
                                              : "X shows this going wrong, in a small");
        assert_contains(settled_after("X"), "violation: ");
        assert_contains(offscreen_text(), name_of_guard((Guard)guard));
        assert_lacks(offscreen_text(), "jdk-");
        offscreen_press(guard + 1 < GUARD_COUNT ? "q Down" : "q");
    }
}

TEST(a_search_that_misses_the_race_of_a_guard_says_where_to_see_it)
{
    assert_contains(explored("pool core=1\nguard ctl-cas off\nexecute"), "press G on a run's");
    assert_contains(
        explored("pool core=1 factory=fails(0) queue=sync\nguard ctl-cas off\nburst 65 x"),
        "then X.");
    assert_lacks(explored("pool core=1\nexecute"), "then X.");
}

TEST(the_race_of_a_guard_comes_before_that_of_the_jdk)
{
    assert_contains(explored(TWO_CALLERS "guard terminate-relay off\nshutdown"),
                    "violation: never-terminates");
    assert_contains(explored(TWO_CALLERS "guard lock-not-reentrant off\nshutdown"),
                    "violation: jdk-rollback-race");
}

TEST(a_finding_plays_and_ends_with_what_went_wrong)
{
    explored(TWO_CALLERS "shutdown");
    offscreen_press("Enter");
    offscreen_pass(5);
    assert_lacks(offscreen_text(), "step 0 ");
    assert_lacks(offscreen_text(), "has this race too");
    assert_contains(settled_after(""), "has this race too");
    assert_contains(offscreen_text(), "terminates.");
    assert_lacks(settled_after("Left"), "has this race too");
    assert_contains(settled_after("Right"), "has this race too");
    assert_contains(settled_after("Home End"), "has this race too");
    assert_contains(settled_after("L"), "JDK 21 也");
    assert_lacks(offscreen_text(), "What the explorer found");
    assert_contains(settled_after("L"), "has this race too");
}

TEST(the_columns_stand_in_the_order_of_the_threads)
{
    const char *text = explored("pool core=2\nexecute 2 x\nshutdown");
    assert_true(g_regex_match_simple("main +w1 +w2 ", text, 0, 0));
    text = explored(TWO_CALLERS "shutdown");
    assert_true(g_regex_match_simple("main +a +b ", text, 0, 0));
}

TEST(guards_go_by_plain_names_in_both_languages)
{
    for (Language language = 0; language < LANGUAGE_COUNT; language++) {
        i18n_set_language(language);
        open_sandbox(false);
        offscreen_press("G");
        for (Guard guard = 0; guard < GUARD_COUNT; guard++) {
            const char *const keys[] = {"", "X"};
            for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
                offscreen_press(keys[i]);
                assert_contains(offscreen_text(), name_of_guard(guard));
                for (Guard other = 0; other < GUARD_COUNT; other++)
                    assert_lacks(offscreen_text(), guard_name(other));
            }
            offscreen_press("q Down");
        }
        ui_quit();
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(each_guard_is_one_key_from_its_race),
        SCREEN_TEST(a_search_that_misses_the_race_of_a_guard_says_where_to_see_it),
        SCREEN_TEST(the_race_of_a_guard_comes_before_that_of_the_jdk),
        SCREEN_TEST(a_finding_plays_and_ends_with_what_went_wrong),
        SCREEN_TEST(the_columns_stand_in_the_order_of_the_threads),
        SCREEN_TEST(guards_go_by_plain_names_in_both_languages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
