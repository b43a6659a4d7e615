// The choice of JDK: where it holds, where it does not, and how it is remembered.
#include "engine/driver/driver.h"
#include "engine/driver/saved_run.h"
#include "lessons/builtin/chosen_jdk.h"
#include "tests/screen/screens.h"
#include "tests/support/pty.h"
#include "tests/support/test.h"
#include "tui/screens/play/paste.h"
#include "tui/screens/play/play.h"
#include "tui/screens/study/tracking.h"

static const char CORE_ABOVE_MAX[] = "pool core=1 max=1\nset core=2\n";
static const char SAVED_CHOICE[] = ".local/state/poolscope/jdk";

static int forget_choice(void **state)
{
    chosen_jdk_set(DEFAULT_JDK);
    return close_screens(state);
}

static void assert_opens_on(const char *const *arguments, const char *jdk)
{
    g_autoptr(Pty) pty = pty_start(&(PtyOptions){.arguments = arguments});
    pty_wait_for(pty, jdk);
    assert_contains(pty_row(pty, 0), jdk);
}

TEST(all_that_is_built_in_holds_on_every_version)
{
    static const char *const versions[] = {"8", "11", "17", "21", "25"};
    for (size_t i = 0; i < G_N_ELEMENTS(versions); i++) {
        g_auto(Finished) run = RUN("check", "--jdk", versions[i]);
        assert_string_equal(run.err, "");
        assert_contains(run.out, " 0 with problems");
    }
}

TEST(the_option_is_remembered_for_study_but_not_for_files)
{
    assert_opens_on(WORDS("lesson", "3", "--jdk", "8"), "JDK 8");
    assert_opens_on(WORDS("lesson", "c1"), "JDK 8");
    assert_opens_on(WORDS("drill", "3"), "JDK 8");
    assert_opens_on(WORDS("play", "--jdk", "17"), "JDK 17");
    assert_opens_on(WORDS("play"), "JDK 8");

    const char *file = home_write("a.pool", CORE_ABOVE_MAX);
    assert_opens_on(WORDS("play", file), "JDK 21");
    g_auto(Finished) run = RUN("run", file);
    assert_contains(run.out, "IllegalArgumentException");
}

TEST(the_home_screen_changes_the_choice_and_leaves_progress_alone)
{
    g_autoptr(Pty) pty = PTY("home");
    pty_wait_for(pty, "JDK 21");
    pty_press(pty, "j");
    pty_wait_for(pty, "Which JDK do you use?");
    pty_press_until(pty, "Up", "▶ JDK 17");
    pty_press(pty, "Enter");
    pty_wait_for(pty, "JDK 17 ·");
    assert_false(
        g_file_test(home_file(".local/state/poolscope/progress.json"), G_FILE_TEST_EXISTS));
    assert_opens_on(WORDS("lesson", "3"), "JDK 17");
}

TEST(a_saved_choice_that_is_no_version_counts_as_none)
{
    home_write(SAVED_CHOICE, "\xff twelve");
    assert_opens_on(WORDS("lesson", "3"), "JDK 21");
}

TEST(a_scenario_takes_its_own_version_or_the_first_that_can_run_it)
{
    static const struct {
        const char *text;
        Jdk follows;
    } cases[] = {
        {"pool single\n", JDK_8},
        {"jdk 17\npool single\n", JDK_17},
        {"pool virtual\n", JDK_21},
        {"pool single\nclose\n", JDK_21},
        {"pool scheduled(1) coretimeout=on\n", JDK_11},
    };
    chosen_jdk_set(JDK_8);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Scenario) scenario = play_builtin_scenario(cases[i].text);
        assert_int_equal(scenario->jdk, cases[i].follows);
    }
    tracking_open(course_find("virtual-threads"));
    assert_contains(offscreen_text(), "JDK 21");
}

TEST(a_teachers_lesson_that_fails_on_the_choice_is_played_on_the_default)
{
    g_autofree char *text = g_strdup_printf("---\nformat: 1\n---\n\n# Mine\n\n```pool\n%s```\n\n"
                                            "```stop\nat: \"set core\" gives "
                                            "IllegalArgumentException\n```\n\nIt throws.\n",
                                            CORE_ABOVE_MAX);
    const char *path = home_write("mine.md", text);
    assert_opens_on(WORDS("lesson", path, "--jdk", "8"), "JDK 21");
    assert_opens_on(WORDS("lesson", path, "--jdk", "17"), "JDK 17");
    g_auto(Finished) check = RUN("check", path, "--jdk", "8");
    assert_int_equal(check.status, 1);
}

TEST(pasted_text_follows_the_choice_unless_it_is_a_saved_run)
{
    chosen_jdk_set(JDK_11);
    open_sandbox(false);
    paste_offer("Executors.newFixedThreadPool(3)");
    assert_contains(settled_after("Enter Esc"), "Pasted scenario");
    assert_contains(offscreen_text(), "JDK 11");
    paste_offer("pool single\nversion 1\nschedule\nend\n");
    assert_contains(settled_after("Enter"), "JDK 21");
}

TEST(a_saved_run_keeps_its_version)
{
    chosen_jdk_set(JDK_8);
    g_autoptr(Session) session = session_open(play_builtin_scenario(CORE_ABOVE_MAX), false);
    g_autofree char *saved = session_save(session);
    home_write(SAVED_CHOICE, "25\n");
    assert_opens_on(WORDS("play", home_write("saved.pool", saved)), "JDK 8");
}

TEST(a_typed_jdk_line_starts_the_sandbox_again)
{
    chosen_jdk_set(JDK_8);
    open_sandbox(false);
    enter_statement("jdk 25");
    assert_contains(settled_after("y"), "JDK 25");
}

TEST(commands_that_print_follow_only_the_option)
{
    home_write(SAVED_CHOICE, "11\n");
    g_auto(Finished) plain = RUN("worksheet", "3");
    assert_int_equal(plain.status, 0);
    assert_lacks(plain.out, "JDK 11");
    g_auto(Finished) sheet = RUN("worksheet", "3", "--jdk", "8");
    assert_contains(sheet.out, "JDK 8\n\n```java");
    g_auto(Finished) cast = RUN("export", "1", "--cast", "--jdk", "17");
    assert_contains(cast.out, "JDK 17");

    g_auto(Finished) import =
        RUN("import", home_write("A.java", "Executors.newFixedThreadPool(3)"), "--jdk", "8");
    assert_contains(import.out, "\njdk 8\npool ");
    const char *stated = home_write("a.pool", "pool single\njdk 17\nexecute\n");
    g_auto(Finished) lesson = RUN("template", stated, "--jdk", "8");
    assert_contains(lesson.out, "```pool\njdk 8\npool single\nexecute\n```");
    g_auto(Finished) check = RUN("check", home_write("b.pool", "pool virtual\n"), "--jdk", "17");
    assert_contains(check.err, "needs JDK 21 or later");
}

#define CHOICE_TEST(name) cmocka_unit_test_teardown(name, forget_choice)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CHOICE_TEST(all_that_is_built_in_holds_on_every_version),
        CHOICE_TEST(the_option_is_remembered_for_study_but_not_for_files),
        CHOICE_TEST(the_home_screen_changes_the_choice_and_leaves_progress_alone),
        CHOICE_TEST(a_saved_choice_that_is_no_version_counts_as_none),
        CHOICE_TEST(a_scenario_takes_its_own_version_or_the_first_that_can_run_it),
        CHOICE_TEST(a_teachers_lesson_that_fails_on_the_choice_is_played_on_the_default),
        CHOICE_TEST(pasted_text_follows_the_choice_unless_it_is_a_saved_run),
        CHOICE_TEST(a_saved_run_keeps_its_version),
        CHOICE_TEST(a_typed_jdk_line_starts_the_sandbox_again),
        CHOICE_TEST(commands_that_print_follow_only_the_option),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
