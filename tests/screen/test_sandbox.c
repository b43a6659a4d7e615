// The keys that act on a pool: shortcuts, statements, the form, the guards and pasting.
#include "tests/screen/screens.h"
#include "tests/support/test.h"
#include "tui/screens/lesson/lesson.h"

static const char *set_field(const char *name, const char *keys)
{
    offscreen_select(name);
    return settled_after(keys);
}

static const char *choose_in_field(const char *name, const char *value)
{
    offscreen_select(name);
    g_autofree char *shown = g_strdup_printf("‹ %s ›", value);
    offscreen_press_until("Right", shown);
    return offscreen_text();
}

TEST(tells_a_newcomer_what_to_press)
{
    open_sandbox(false);
    assert_contains(offscreen_text(), "Press e to hand the pool its first task");
    assert_contains(offscreen_text(), "s shutdown  S shutdownNow  o parameters");
    assert_contains(settled_after("e"), " 1 worker");
    offscreen_press_until("e", "The pool is full");
    assert_contains(settled_after("S"), "R builds a new one");
    assert_contains(settled_after("R"), "RUNNING 0 workers");
}

static void try_each_key(bool live)
{
    open_sandbox(live);
    assert_contains(settled_after("x"), "failed 1");
    assert_contains(settled_after("e e"), " 2 worker");
    assert_contains(settled_after("E"), " 4 worker");
    assert_contains(settled_after("s"), "[SHUTDOWN]");
    assert_contains(settled_after("S"), "[TERMINATED]");
    assert_contains(offscreen_text(), live ? "real threads" : "simulated");
}

TEST(each_key_shows_its_effect)
{
    try_each_key(false);
}

TEST(each_key_shows_its_effect_on_real_threads)
{
    try_each_key(true);
}

TEST(quick_keys_give_the_same_run_as_slow_ones)
{
    open_sandbox(false);
    settled_after("e");
    settled_after("e");
    g_autofree char *slow = g_strdup(settled_after("e"));
    ui_quit();
    open_sandbox(false);
    assert_string_equal(settled_after("e e e"), slow);
}

TEST(a_mistake_is_marked_and_the_line_kept)
{
    open_sandbox(false);
    assert_contains(enter_statement("execute 3 x slep 1s"), "did you mean \"sleep\"");
    assert_contains(offscreen_text(), "› execute 3 x slep 1s");
    assert_contains(offscreen_text(), "│               ▲ ");
    offscreen_press("C-k"); // from the cursor, which is at the mistake
    offscreen_type("sleep 1s");
    assert_contains(settled_after("Enter"), "queue 1/2");
    assert_contains(settled_after(": Up"), "› execute 3 x sleep 1s");
}

TEST(tab_completes_each_part_of_a_statement)
{
    open_sandbox(false);
    assert_contains(settled_after(": s e Tab p Tab c Tab"), "› set policy=caller-runs");
    assert_contains(settled_after("C-u g u Tab c t Tab o f Tab"), "› guard ctl-cas off");
    assert_contains(settled_after("C-u s u b Tab 2 x Space t Tab"), "› submit 2x throw");
}

TEST(a_declaration_starts_again_if_the_learner_agrees)
{
    open_sandbox(false);
    assert_contains(enter_statement("pool core=3 max=2"), "Java refuses a max below core");
    settled_after("Esc");
    assert_contains(enter_statement("pool fixed(7)"), "Start again?");
    assert_contains(settled_after("n"), "core 2");
    enter_statement("pool fixed(7)");
    assert_contains(settled_after("y"), "0 of 7");
    for (int twice = 0; twice < 2; twice++) {
        assert_contains(enter_statement("resource db 1"), "Start again?");
        settled_after("y");
    }
    assert_contains(enter_statement("execute use db 1s"), "db ■");
}

static void resize_both_ways(bool live)
{
    open_sandbox(live);
    settled_after("e");
    settled_after("o");
    choose_in_field("corePoolSize", "6");
    assert_contains(set_field("maximumPoolSize", "1 2"),
                    "pool.setMaximumPoolSize(12); pool.setCorePoolSize(6);");
    assert_contains(offscreen_text(), "6, 12, 5, TimeUnit.SECONDS,");
    assert_contains(settled_after("Enter"), "1 of 12");
    settled_after("o 1");
    assert_contains(set_field("maximumPoolSize", "1"),
                    "pool.setCorePoolSize(1); pool.setMaximumPoolSize(1);");
    assert_contains(settled_after("Enter"), "core = max 1 ");
}

TEST(the_form_calls_setters_in_an_order_that_works)
{
    resize_both_ways(false);
    resize_both_ways(true);
}

TEST(the_form_explains_what_java_refuses)
{
    open_sandbox(false);
    assert_contains(settled_after("o 9 Enter"), "must not be below corePoolSize (9)");
    offscreen_press("0");
    offscreen_press_until("Backspace", "‹ 0 ›");
    assert_contains(set_field("maximumPoolSize", "0"), "must be 1 or more");
    offscreen_press("1");
    set_field("keepAliveTime", "0");
    assert_contains(set_field("allowCoreThreadTimeOut", "Right"), "keepAliveTime above 0");
    offscreen_press("Left");
    assert_contains(set_field("  capacity", "0"), "a capacity of 1 or more");
    offscreen_press("1");
    choose_in_field("unit", "MINUTES");
    assert_contains(set_field("keepAliveTime", "9*12"), "ten years at most");
    assert_contains(settled_after("Esc"), "max 4");
}

TEST(the_form_takes_a_shorter_keep_alive_in_a_coarser_unit)
{
    open_sandbox(false);
    enter_statement("set keepalive=90s");
    settled_after("o");
    choose_in_field("unit", "MINUTES");
    assert_contains(set_field("keepAliveTime", "1"), "setKeepAliveTime(60");
}

TEST(the_form_says_beforehand_that_a_queue_takes_a_new_pool)
{
    open_sandbox(false);
    settled_after("e o");
    choose_in_field("workQueue", "SynchronousQueue");
    assert_contains(offscreen_text(), "new SynchronousQueue<>()");
    assert_contains(offscreen_text(), "Enter starts the run again");
    assert_contains(settled_after("Enter"), "Your run is kept in");
    assert_contains(settled_after("e*3"), " 3 worker");
}

TEST(a_guard_is_switched_from_its_list)
{
    open_sandbox(false);
    settled_after("o 0 Enter");
    offscreen_press("G");
    offscreen_select("✓ Check for no workers");
    assert_contains(offscreen_text(), "A task queued with no worker there gets one.");
    assert_lacks(offscreen_text(), "… │");
    assert_contains(settled_after("Enter e"), "✂");
    assert_contains(offscreen_text(), "core 0, max");
    assert_contains(settled_after("G"), "back on");
    assert_lacks(settled_after("Enter e"), "✂");
    assert_contains(offscreen_text(), "RUNNING 1 worker");
}

TEST(other_executors_have_no_form_and_no_guards)
{
    open_sandbox(false);
    enter_statement("pool forkjoin parallelism=2");
    g_autofree char *before = g_strdup(settled_after("y"));
    assert_lacks(before, "o parameters");
    offscreen_press("o");
    assert_contains(offscreen_text(), "Only a ThreadPoolExecutor has");
    assert_string_equal(settled_after("R"), before);
    offscreen_press("G");
    assert_contains(offscreen_text(), "Only a ThreadPoolExecutor has");
}

TEST(a_restart_in_a_lesson_is_a_side_trip)
{
    lesson_screen_open(course_find("3"), (LessonOptions){0});
    g_autofree char *stop = g_strdup(settled_after(""));
    assert_contains(settled_after("G Enter e"), "what if");
    assert_string_equal(settled_after("q"), stop);
}

static const char *pasting(const char *text)
{
    ui_input(&(Input){.kind = INPUT_PASTE, .text = text});
    return settled_after("");
}

TEST(pasted_text_is_offered_and_never_acts)
{
    open_sandbox(false);
    assert_contains(pasting("eeeSq"), "was not opened");
    assert_contains(settled_after("Esc"), "step 0");
    assert_contains(pasting("pool core=2\rexecute slep 1s"), "Line 2, column 9");
    assert_contains(pasting("# Mine\r\npool core=7\r\n"), "Open what you pasted?");
    assert_contains(settled_after("Enter"), "0 of 7");
    assert_contains(pasting("var pool = Executors.newFixedThreadPool(9);"), "pool core=9 max=9");
    assert_contains(settled_after("Enter Enter"), "0 of 9");
    assert_contains(settled_after("q q"), "core 2");
    assert_contains(pasting("[Running, pool size = 9, active threads = 3, queued tasks = 0, "
                            "completed tasks = 5]"),
                    "Unknown: core, max");
    assert_contains(settled_after("Enter"), "Why unknown:");
    assert_contains(settled_after("End"), "setRejectedExecutionHandler");
    assert_contains(settled_after("Enter"), "#9 is rejected");
    assert_contains(pasting("newFixedThreadPool(3); newFixedThreadPool(n);"), "Found 2 pools");
    assert_contains(settled_after("End Enter"), "Unknown: core, max");
}

TEST(the_form_replaces_the_factory_of_the_running_pool)
{
    open_sandbox(false);
    settled_after("e o");
    assert_contains(choose_in_field("threadFactory", "named, daemon"), "pool.setThreadFactory(");
    assert_contains(settled_after("Enter e"), " 2 worker");
    assert_lacks(settled_after("o"), "defaultThreadFactory");
    assert_contains(offscreen_text(), ".name(\"app-\", 1).daemon(true)");
    settled_after("Esc");
    assert_contains(enter_statement("set queue=sync"), "cannot change while the pool runs");
}

TEST(the_form_names_all_six_setters_at_once)
{
    open_sandbox(false);
    settled_after("o 3");
    set_field("maximumPoolSize", "9");
    set_field("keepAliveTime", "7");
    set_field("threadFactory", "Right");
    set_field("handler", "Right");
    set_field("allowCoreThreadTimeOut", "Right");
    assert_contains(offscreen_text(), "setThreadFactory setMaximumPoolSize setCorePoolSize");
    assert_contains(offscreen_text(), "setRejectedExecutionHandler");
}

TEST(a_sandbox_of_daemons_outlives_its_empty_script)
{
    open_sandbox(false);
    settled_after("o");
    choose_in_field("threadFactory", "daemon");
    settled_after("Enter");
    settled_after("R");
    settled_after("e");
    assert_contains(settled_after("e"), " 2 worker");
}

TEST(the_keys_act_on_the_chosen_pool)
{
    open_sandbox(false);
    enter_statement("pool scheduled(1) as clock");
    assert_contains(settled_after("y"), "pool: a next pool");
    assert_contains(settled_after("a"), "The keys now act on the pool clock.");
    assert_contains(settled_after("o"), "DelayedWorkQueue");
    settled_after("Right Enter");
    assert_contains(settled_after("s"), "R builds a new one");
    assert_contains(settled_after("a"), "Press e to hand the pool its first task");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(tells_a_newcomer_what_to_press),
        SCREEN_TEST(the_keys_act_on_the_chosen_pool),
        SCREEN_TEST(each_key_shows_its_effect),
        SCREEN_TEST(each_key_shows_its_effect_on_real_threads),
        SCREEN_TEST(quick_keys_give_the_same_run_as_slow_ones),
        SCREEN_TEST(a_mistake_is_marked_and_the_line_kept),
        SCREEN_TEST(tab_completes_each_part_of_a_statement),
        SCREEN_TEST(a_declaration_starts_again_if_the_learner_agrees),
        SCREEN_TEST(the_form_calls_setters_in_an_order_that_works),
        SCREEN_TEST(the_form_explains_what_java_refuses),
        SCREEN_TEST(the_form_takes_a_shorter_keep_alive_in_a_coarser_unit),
        SCREEN_TEST(the_form_says_beforehand_that_a_queue_takes_a_new_pool),
        SCREEN_TEST(a_guard_is_switched_from_its_list),
        SCREEN_TEST(other_executors_have_no_form_and_no_guards),
        SCREEN_TEST(a_restart_in_a_lesson_is_a_side_trip),
        SCREEN_TEST(pasted_text_is_offered_and_never_acts),
        SCREEN_TEST(the_form_replaces_the_factory_of_the_running_pool),
        SCREEN_TEST(the_form_names_all_six_setters_at_once),
        SCREEN_TEST(a_sandbox_of_daemons_outlives_its_empty_script),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
