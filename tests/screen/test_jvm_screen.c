// Recordings of a real JVM on the stage. tests/jvm/real.c has a JVM that is running.
#include "tests/screen/monkey.h"
#include "tests/screen/screens.h"
#include "tests/support/home.h"
#include "tests/support/test.h"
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

TEST(each_pool_makes_a_scenario)
{
    static const char *const programs[] = {"Variety", "Stays", "Deadlock"};
    for (size_t i = 0; i < G_N_ELEMENTS(programs); i++) {
        open_recording(programs[i], 120, 36);
        for (int pool = 0; pool < 5; pool++) {
            assert_contains(settled_after("a W"), "Your pool, simulated");
            settled_after("q");
        }
        ui_quit();
    }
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
        SCREEN_TEST(each_pool_makes_a_scenario),
        SCREEN_TEST(random_input_brings_no_crash),
    };
    g_autofree char *here = g_get_current_dir();
    folder = here;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
