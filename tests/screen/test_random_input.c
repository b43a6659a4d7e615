// Random input across all screens, on both runtimes, must bring no crash, hang or sanitizer report.
// A failure names its seed: MONKEY_SEED=N plays that sitting alone, and MONKEY_TRACE=1 shows it.
// MONKEY_SITTINGS=N makes a longer hunt.
#include "engine/interpreter/schedule_reader.h"
#include "lessons/library/course.h"
#include "tests/screen/monkey.h"
#include "tests/support/offscreen.h"
#include "tests/support/pty.h"
#include "tests/support/test.h"
#include "tui/screens/home/home.h"
#include "tui/screens/lesson/lesson.h"
#include "tui/screens/play/play.h"
#include "tui/screens/sandbox/kept_runs.h"
#include "tui/stage/stage.h"
#include "tui/text/glyphs.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    SITTINGS = 200,
    INPUTS_A_SITTING = 500,
    FEWEST_SCREENS = 12,
    LATEST_SECTION = 10,
    HANG_SECONDS = 120,
    TERMINAL_INPUTS = 600,
    INPUTS_A_RESIZE = 25,
};

static void open_course_entry(Monkey *monkey, LessonKind kind)
{
    CourseList list = course_list(kind);
    LessonOptions options = {.section = (int)random_below(&monkey->random, LATEST_SECTION)};
    lesson_screen_open(&list.entries[random_below(&monkey->random, (uint32_t)list.count)], options);
}

static void open_first_screen(Monkey *monkey, int seed)
{
    enum { HOME, SANDBOX, EXAMPLE, LESSON, CHALLENGE, STARTS };
    ExampleList examples = example_list();
    const Example *example =
        &examples.examples[random_below(&monkey->random, (uint32_t)examples.count)];
    bool live = seed % 2;
    switch (seed % STARTS) {
    case HOME:
        home_screen_open();
        break;
    case SANDBOX:
        play_screen_open(play_sandbox_scenario(), (PlayOptions){.live = live});
        break;
    case EXAMPLE:
        play_screen_open(play_builtin_scenario(example->file->text),
                         (PlayOptions){.example = example, .live = live});
        break;
    default:
        open_course_entry(monkey, seed % STARTS == LESSON ? KIND_LESSON : KIND_CHALLENGE);
    }
    offscreen_canvas();
}

static void sit(int seed, GHashTable *screens_seen)
{
    print_error("seed %d\n", seed);
    alarm(HANG_SECONDS);
    Monkey monkey = {.random = random_seeded((uint64_t)seed), .screens_seen = screens_seen};
    offscreen_resize(UI_MIN_WIDTH, UI_MIN_HEIGHT);
    while (monkey.inputs < INPUTS_A_SITTING) {
        if (ui_depth() == 0)
            open_first_screen(&monkey, seed);
        monkey_act(&monkey);
    }
    ui_quit();
    alarm(0);
    i18n_set_language(LANGUAGE_EN);
    stage_set_presenting(false);
    glyphs_set_ascii(false);
}

static void assert_replays(const char *path)
{
    g_autofree char *text = contents_of(path);
    Problem problem = {0};
    g_autoptr(Scenario) scenario = scenario_parse_text(text, &problem);
    if (scenario && scenario->schedule) {
        g_autoptr(Run) run = run_new(scenario, (RunOptions){.interactive = true});
        ScheduleReader reader = schedule_reader_start(scenario);
        while (!schedule_reader_is_done(&reader) &&
               schedule_reader_step(&reader, run, &(Move){0}, &(Event){0}))
            continue;
        problem = reader.problem;
    }
    if (problem.message) {
        print_error("Line %d: %s\n", problem.line, i18n_problem(&problem));
        fputs(text, stderr); // too long for a message of cmocka's
        fail();
    }
}

static void assert_kept_runs_replay(void)
{
    g_autoptr(GPtrArray) kept = kept_runs_list();
    for (guint i = 0; i < kept->len; i++)
        assert_replays(kept->pdata[i]);
}

static int setting(const char *name, int usual)
{
    return g_getenv(name) ? (int)strtol(g_getenv(name), NULL, 10) : usual;
}

static void enter_empty_home(void)
{
    home_clear();
    assert_int_equal(chdir(home_path()), 0);
}

TEST(survives_100000_random_inputs)
{
    g_autofree char *folder = g_get_current_dir();
    g_autoptr(GHashTable) screens_seen = g_hash_table_new(NULL, NULL);
    int first = setting("MONKEY_SEED", 0);
    int sittings = setting("MONKEY_SITTINGS", g_getenv("MONKEY_SEED") ? 1 : SITTINGS);
    for (int seed = first; seed < first + sittings; seed++) {
        enter_empty_home();
        sit(seed, screens_seen);
        assert_kept_runs_replay();
    }
    assert_int_equal(chdir(folder), 0);
    print_error("%u kinds of screen\n", g_hash_table_size(screens_seen));
    assert_true(sittings < SITTINGS || g_hash_table_size(screens_seen) >= FEWEST_SCREENS);
}

static void sit_at_terminal(int seed, const char *const *arguments)
{
    g_autofree char *folder = g_get_current_dir();
    g_autofree char *program = g_canonicalize_filename(POOLSCOPE, NULL);
    enter_empty_home();
    g_autoptr(Pty) pty = pty_start(&(PtyOptions){.program = program, .arguments = arguments});
    assert_int_equal(chdir(folder), 0);
    pty_wait_for(pty, "? more");

    Monkey monkey = {.random = random_seeded((uint64_t)seed)};
    for (int input = 1; input <= TERMINAL_INPUTS; input++) {
        pty_press(pty, monkey_harmless_key(&monkey));
        if (input % INPUTS_A_RESIZE)
            continue;
        pty_paste(pty, monkey_text(&monkey));
        pty_resize(pty, UI_MIN_WIDTH + (int)random_below(&monkey.random, UI_MIN_WIDTH),
                   UI_MIN_HEIGHT + (int)random_below(&monkey.random, UI_MIN_HEIGHT));
    }
    for (int screens = 0; screens < TERMINAL_INPUTS / INPUTS_A_RESIZE * 2; screens++)
        pty_press(pty, "Esc q y");
    assert_int_equal(pty_wait_for_exit(pty), 0);
}

TEST(survives_random_input_on_a_terminal)
{
    sit_at_terminal(1, WORDS("play"));
    sit_at_terminal(2, WORDS("play", "--live"));
    sit_at_terminal(3, WORDS("lesson", "3"));
    sit_at_terminal(4, WORDS(NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(survives_100000_random_inputs),
        cmocka_unit_test(survives_random_input_on_a_terminal),
    };
    g_setenv("XDG_CACHE_HOME", "/dev/null", TRUE); // so that no key starts a real JVM
    return cmocka_run_group_tests(tests, NULL, NULL);
}
