// Nothing in a file, or in its name, reaches a terminal as a command or breaks out of a format.
#include "tests/support/pty.h"
#include "tests/support/sample_lesson.h"
#include "tests/support/test.h"

#include <jansson.h>

// Sets the window's title, in its 7-bit and 8-bit forms; then turns the text round, and back.
#define TITLE "\033]2;"
#define SHORT_TITLE "\xC2\x9D"
#define REVERSAL "\xE2\x80\xAE\xE2\x80\xAC"
#define ESCAPES TITLE "x\a" SHORT_TITLE "2;y\a" REVERSAL
// A name may also hold what ends a string or starts a formula, and bytes that are not UTF-8.
#define NAME "=\"" ESCAPES "\xFF\\"

static const char SCENARIO[] = "# Summary " ESCAPES " */ \\u000a\n"
                               "pool core=1 hooks=log # " ESCAPES "\n"
                               "execute 2 x sleep 1s # " ESCAPES "\n"
                               "shutdown # " ESCAPES "\n";

static void assert_only_text(const char *output)
{
    assert_lacks(output, TITLE);
    assert_lacks(output, SHORT_TITLE);
    assert_lacks(output, REVERSAL);
    assert_lacks(output, "\xFF");
}

static const char *write_lesson(void)
{
    g_autofree char *clean = sample_lesson(NULL, NULL);
    g_autoptr(GString) text = g_string_new(clean);
    for (const char *const *words =
             WORDS("Saying no", "A full pool", "One runs", "The only worker", "What happens",
                   "It waits", "never waits", "Teacher: Ask", "Get a task", "Hint: Count",
                   "new ThreadPoolExecutor", "Interview: A");
         *words; words++) {
        g_autofree char *spoilt = g_strconcat(*words, ESCAPES "&#27;]2;z&#7;", NULL);
        assert_int_equal(g_string_replace(text, *words, spoilt, 1), 1);
    }
    return home_write("course/" NAME ".md", text->str);
}

static Finished run_checked(const char *const *arguments)
{
    Finished run = process_run(&(Invocation){.arguments = arguments});
    assert_only_text(run.out);
    assert_only_text(run.err);
    assert_true(*run.out || (run.status != 0 && *run.err));
    return run;
}

#define ASSERT_STATUS(wanted, ...)                              \
    do {                                                        \
        g_auto(Finished) run = run_checked(WORDS(__VA_ARGS__)); \
        assert_int_equal(run.status, wanted);                   \
    } while (0)

TEST(reports_print_a_scenario_and_its_name_as_text)
{
    const char *path = home_write(NAME ".pool", SCENARIO);
    ASSERT_STATUS(0, "run", path);
    ASSERT_STATUS(0, "run", path, "--trace");
    ASSERT_STATUS(0, "run", path, "--csv");
    ASSERT_STATUS(0, "explore", path, "--outcomes");
    ASSERT_STATUS(0, "sweep", path, "core=1..2");
    ASSERT_STATUS(0, "compare", path, path);
    ASSERT_STATUS(0, "compare", path, path, "--csv");
    ASSERT_STATUS(0, "export", path, "--java");
    ASSERT_STATUS(0, "check", path);
    ASSERT_STATUS(0, "check", write_lesson(), "--stops");
    ASSERT_STATUS(0, "lessons", home_file("course"));
    ASSERT_STATUS(0, "worksheet", home_file("course"));
    ASSERT_STATUS(0, "template", path);
    ASSERT_STATUS(0, "import",
                  home_write(NAME, "spring.task.execution.thread-name-prefix=" ESCAPES "\n"
                                   "spring.task.execution.pool.core-size=${" ESCAPES ":2}\n"));
}

TEST(complaints_quote_a_mistake_as_text)
{
    for (const char *const *text =
             WORDS(ESCAPES, "pool core=1 name=" ESCAPES, "pool core=1\nthread " ESCAPES "\nend",
                   "pool core=1\nresource a" REVERSAL " 1\nexecute use b" ESCAPES " 1s");
         *text; text++)
        ASSERT_STATUS(2, "run", home_write(NAME ".pool", *text));
    const char *lesson = home_write(NAME ".md", "# T\n```pool\n" ESCAPES "\n```\n## S\n");
    ASSERT_STATUS(2, "check", lesson);
    ASSERT_STATUS(2, "lesson", lesson);
    ASSERT_STATUS(2, NAME);
    ASSERT_STATUS(2, "lesson", NAME "?");
    ASSERT_STATUS(2, "run", NAME "?");
    ASSERT_STATUS(2, "run", "basics", "--" NAME);
    ASSERT_STATUS(2, "run", "basics", "--seed", NAME);
    ASSERT_STATUS(2, "run", "basics", "--schedule", NAME);
    ASSERT_STATUS(2, "sweep", "basics", NAME);
    ASSERT_STATUS(2, "explore", "basics", "--allow", NAME);
}

static void assert_is_json(const char *const *arguments)
{
    g_auto(Finished) run = run_checked(arguments);
    json_t *parsed = json_loads(run.out, 0, NULL);
    if (!parsed)
        fail_msg("not JSON: %s", run.out);
    json_decref(parsed);
}

TEST(json_stays_json)
{
    const char *path = home_write(NAME ".pool", SCENARIO);
    assert_is_json(WORDS("run", path, "--json"));
    assert_is_json(WORDS("explore", path, "--json"));
    assert_is_json(WORDS("sweep", path, "core=1..2", "--json"));
    assert_is_json(WORDS("compare", path, path, "--json"));
}

// Each of `screens` is keys to press, then a text that shows only once they have taken effect.
// Ctrl-C would overtake a key that was not waited for.
static void walk(const char *const *arguments, const char *const *screens)
{
    g_autoptr(Pty) pty = pty_start(&(PtyOptions){.arguments = arguments});
    for (; *screens; screens += 2) {
        assert_lacks(pty_screen(pty), screens[1]);
        pty_press(pty, screens[0]);
        pty_wait_for(pty, screens[1]);
    }
    pty_press(pty, "C-c");
    pty_wait_for_exit(pty);
    assert_only_text(pty_output(pty));
}

TEST(screens_show_a_scenario_and_its_name_as_text)
{
    const char *path = home_write(NAME ".pool", SCENARIO);
    walk(WORDS("play", path), WORDS("", "step 0", "Right", "step 1", "t", "hooks=log", "q e End /",
                                    "type to filter", "Esc C-s", "Save this run as"));
    walk(WORDS("explore", path, "--screen"), WORDS("", "afe"));
    walk(WORDS("compare", path, path), WORDS("", "2;x"));
}

TEST(screens_show_a_lesson_as_text)
{
    const char *path = write_lesson();
    walk(WORDS("lesson", path), WORDS("", "A full pool", "1", "never waits"));
    walk(WORDS("lesson", path, "--stop", "2"), WORDS("", "The caller", "N", "Ask"));
    walk(WORDS("lesson", path, "--stop", "3"), WORDS("", "Get a task", "H", "Count"));
    walk(WORDS("lesson", path, "--stop", "4", "--present"), WORDS("", "new ThreadPoolExecutor"));
    walk(WORDS("lesson", home_file("course")), WORDS("", "A full pool"));
    walk(WORDS("home"), WORDS("", "q quit"));
    ASSERT_STATUS(0, "progress");
    ASSERT_STATUS(0, "progress", "--csv");
}

TEST(a_recording_replays_only_our_own_escapes)
{
    for (const char *const *path = WORDS(write_lesson(), home_write(NAME ".pool", SCENARIO)); *path;
         path++) {
        g_auto(Finished) run = run_checked(WORDS("export", *path, "--cast"));
        assert_int_equal(run.status, 0);
        assert_contains(run.out, "\\u001B[");
        assert_lacks(run.out, "\\u001B]");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reports_print_a_scenario_and_its_name_as_text),
        cmocka_unit_test(complaints_quote_a_mistake_as_text),
        cmocka_unit_test(json_stays_json),
        cmocka_unit_test(screens_show_a_scenario_and_its_name_as_text),
        cmocka_unit_test(screens_show_a_lesson_as_text),
        cmocka_unit_test(a_recording_replays_only_our_own_escapes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
