// Recordings of a real JVM on the stage. tests/jvm/real.c has a JVM that is running.
#include "engine/recording/recording.h"
#include "engine/recording/recording_file.h"
#include "tests/screen/monkey.h"
#include "tests/screen/screens.h"
#include "tests/support/home.h"
#include "tests/support/test.h"
#include "tui/screens/inspect/breakpoint_goal.h"
#include "tui/screens/jvm/jvm_screen.h"
#include "tui/text/glyphs.h"

#include <unistd.h>

enum { INPUTS_A_SITTING = 600, SITTINGS = 21 };

static char *folder;

static void open_recording(const char *program, int width, int height)
{
    g_autofree char *path = g_strdup_printf("%s/tests/jvm/recordings/%s.rec", folder, program);
    offscreen_resize(width, height);
    assert_true(jvm_screen_open_file(path, &(Problem){0}));
    offscreen_canvas();
}

static void choose_pool(const char *name)
{
    g_autofree char *notice = g_strdup_printf("The keys now act on the pool %s.", name);
    offscreen_press_until("a", notice);
}

TEST(it_shows_the_pool_the_users_source_and_the_output)
{
    open_recording("Overload", 80, 24);
    assert_contains(offscreen_text(), "real JDK 21");
    assert_contains(offscreen_text(), "ThreadPoolExecutor orders =");
    const char *text = settled_after("Right");
    assert_contains(text, "orders.execute(go::acquireUninterruptibly);");
    assert_lacks(text, "console");
    text = settled_after("End");
    assert_contains(text, "orders TERMINATED");
    assert_contains(text, "console │ rejected │ terminated: true");
    assert_contains(text, "The pool sits at max · Overload.java:11");
    assert_contains(text, "The program ended (status 0)");
}

TEST(a_hang_is_explained_with_its_line)
{
    open_recording("Deadlock", 120, 36);
    const char *text = settled_after("End");
    assert_contains(text, "return title.get(); ◀w1");
    assert_contains(text, "Deadlock:8");
    assert_contains(settled_after("i"), "Deadlock.java:9");
    assert_contains(offscreen_text(), "That is a deadlock.");
}

TEST(what_is_not_there_is_never_drawn_as_idle)
{
    open_recording("Variety", 80, 24);
    assert_contains(offscreen_text(), "timer     not made yet");
    assert_contains(offscreen_text(), "Not recorded: ForkJoinPool");
    assert_lacks(settled_after("End"), "not made yet");
}

TEST(what_if_runs_the_same_tasks_in_the_lab)
{
    open_recording("Overload", 120, 36);
    const char *text = settled_after("W End");
    assert_contains(text, "Your pool, simulated");
    assert_contains(text, "core=2 max=4");
    assert_contains(text, "array(2) abort");
    assert_contains(text, "14.3%");
    assert_contains(settled_after("q"), "java Overload");
}

TEST(what_if_keeps_the_pools_that_this_one_waits_for)
{
    open_recording("Cycle", 120, 36);
    assert_contains(settled_after("W End"), "Pools wait for each other");
    assert_contains(offscreen_text(), "orders · RUNNING");
    offscreen_press("q");
    choose_pool("stock");
    assert_contains(settled_after("W End"), "stock · RUNNING");
    offscreen_press("q");
    choose_pool("orders");
    assert_contains(settled_after("W End"), "orders · RUNNING");
}

TEST(what_if_blames_a_pool_for_the_jvm_only_if_the_real_one_stayed)
{
    open_recording("Cycle", 120, 36);
    choose_pool("mail");
    assert_contains(settled_after("W"), "shutdown is not");
    assert_contains(settled_after("End"), "No trouble found");
    ui_quit();
    open_recording("Stays", 120, 36);
    assert_contains(settled_after("W End i"), "The JVM will not exit");
}

TEST(further_findings_are_counted_beside_the_first)
{
    open_recording("Stays", 80, 24);
    assert_contains(offscreen_text(), "Stays.java:17 and 3 more");
    assert_contains(offscreen_text(), "i explain");
}

TEST(escape_sequences_are_left_out_of_the_output)
{
    open_recording("Untouched", 80, 24);
    assert_contains(settled_after("o"), "│ name?   ");

    JavaProgram *program = java_program_new();
    const char *printed = "\033[1;32mINFO\033[0m up\r\n10%\r100%\r\n\033x\n";
    for (const char *byte = printed; *byte; byte++)
        java_program_print(program, 0, false, byte, 1);
    static const char *const lines[] = {"INFO up", "100%", "\033x"};
    assert_int_equal(program->output.length, G_N_ELEMENTS(lines));
    for (guint i = 0; i < G_N_ELEMENTS(lines); i++)
        assert_string_equal(((OutputLine *)g_queue_peek_nth(&program->output, i))->text->str,
                            lines[i]);
    java_program_free(program);
}

// A stage that is fed one record at a time, as by a JVM that is running.
typedef struct {
    Recording *recording;
    Stage *stage;
    BreakKind kind;
} Fed;

static void show_event(void *context, const Event *event)
{
    Fed *fed = context;
    if (!fed->stage) {
        fed->stage = stage_new(session_new(recording_header(fed->recording), (Driver){0}));
        breakpoint_run_to(fed->stage, &(Breakpoint){.kind = fed->kind}, &(Problem){0});
    }
    assert_true(session_extend(stage_session(fed->stage), event, &(Problem){0}));
}

static bool feed(void *context, const Entry *entry, Problem *problem)
{
    Fed *fed = context;
    bool is_taken = recording_take(fed->recording, entry, problem);
    if (fed->stage)
        stage_tick(fed->stage, 0);
    return is_taken;
}

static int fact_at_breakpoint(BreakKind kind)
{
    Fed fed = {.kind = kind};
    g_autoptr(Recording) recording =
        recording_new((RecordingSetup){.observer = {.on_event = show_event, .context = &fed}});
    fed.recording = recording;
    assert_true(recording_file_read("tests/jvm/recordings/Overload.rec",
                                    (EntryReader){.take = feed, .context = &fed}, &(Problem){0}));
    while (stage_is_moving(fed.stage))
        stage_tick(fed.stage, 0);
    int fact = stage_view(fed.stage)->last.kind;
    stage_free(fed.stage);
    return fact;
}

TEST(a_breakpoint_waits_for_a_program_that_is_still_running)
{
    open_recording("Overload", 80, 24);
    assert_int_equal(fact_at_breakpoint(BREAK_REJECTION), FACT_REFUSED);
    assert_lacks(offscreen_text(), "The run ended before");
    fact_at_breakpoint(BREAK_THROW);
    assert_contains(offscreen_text(), "The run ended before");
}

static void assert_make_scenarios(const char *program, const char *const *pools)
{
    open_recording(program, 120, 36);
    for (; *pools; pools++) {
        choose_pool(*pools);
        assert_contains(settled_after("W"), "Your pool, simulated");
        settled_after("q");
    }
    ui_quit();
}

TEST(each_pool_makes_a_scenario)
{
    assert_make_scenarios("Variety", WORDS("pool", "blocking", "resized", "single", "timer"));
    assert_make_scenarios("Stays", WORDS("mail", "clock"));
    open_recording("Deadlock", 120, 36);
    assert_contains(settled_after("W"), "Your pool, simulated");
}

TEST(random_input_brings_no_crash)
{
    static const char *const programs[] = {"Overload", "Deadlock",  "Stuck", "Stays",
                                           "Variety",  "Untouched", "Racing"};
    g_autoptr(GHashTable) screens_seen = g_hash_table_new(NULL, NULL);
    assert_int_equal(chdir(home_path()), 0);
    for (size_t seed = 0; seed < SITTINGS; seed++) {
        Monkey monkey = {.random = random_seeded(seed), .screens_seen = screens_seen};
        while (monkey.inputs < INPUTS_A_SITTING) {
            if (ui_depth() == 0)
                open_recording(programs[seed % G_N_ELEMENTS(programs)], 120, 36);
            monkey_act(&monkey);
        }
        ui_quit();
        glyphs_set_ascii(false);
    }
    assert_int_equal(chdir(folder), 0);
    assert_true(g_hash_table_size(screens_seen) > 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(it_shows_the_pool_the_users_source_and_the_output),
        SCREEN_TEST(a_hang_is_explained_with_its_line),
        SCREEN_TEST(what_is_not_there_is_never_drawn_as_idle),
        SCREEN_TEST(what_if_runs_the_same_tasks_in_the_lab),
        SCREEN_TEST(what_if_keeps_the_pools_that_this_one_waits_for),
        SCREEN_TEST(what_if_blames_a_pool_for_the_jvm_only_if_the_real_one_stayed),
        SCREEN_TEST(further_findings_are_counted_beside_the_first),
        SCREEN_TEST(escape_sequences_are_left_out_of_the_output),
        SCREEN_TEST(a_breakpoint_waits_for_a_program_that_is_still_running),
        SCREEN_TEST(each_pool_makes_a_scenario),
        SCREEN_TEST(random_input_brings_no_crash),
    };
    g_autofree char *here = g_get_current_dir();
    folder = here;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
