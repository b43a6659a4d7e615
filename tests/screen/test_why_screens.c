// "Why?", breakpoints and the log, as a user meets them.
#include "engine/driver/driver.h"
#include "tests/screen/screens.h"
#include "tests/support/patterns.h"
#include "tests/support/pty.h"
#include "tests/support/scenarios.h"
#include "tests/support/stage_screen.h"
#include "tests/support/test.h"
#include "tests/unit/narration/tour.h"
#include "tui/screens/inspect/why.h"

#define ON_STAGE(test) cmocka_unit_test_setup_teardown(test, open_stage, close_screens)

static Stage *stage;

static int open_stage(void **state G_GNUC_UNUSED)
{
    stage = stage_screen_open("pool core=2 max=4 keepalive=5s queue=array(2)\n"
                              "execute 8 x sleep 1s\nwait 7s\nset max=3\nset core=1\n"
                              "execute throw\nshutdown\n");
    return 0;
}

static const Event *press_and_run(const char *keys)
{
    offscreen_press(keys);
    offscreen_finish_work();
    assert_false(stage_is_moving(stage));
    return &stage_view(stage)->last;
}

// Chooses a breakpoint, and then presses the keys.
static const Event *run_until(const char *label, const char *keys)
{
    offscreen_press("b Home");
    offscreen_select(label);
    offscreen_press("Enter");
    return press_and_run(keys);
}

static const Event *run_to_rejection(void)
{
    return run_until("the pool refuses a task", "");
}

// Moves down the causes until the picture shows a step at that site.
static void mark_cause_at(Site site)
{
    enum { MOST_CAUSES = 20 };
    for (int i = 0; i < MOST_CAUSES && stage_view(stage)->last.step.site != site; i++)
        press_and_run("Down");
    assert_int_equal(stage_view(stage)->last.step.site, site);
}

static void count_move(void *self)
{
    ++*(int *)self;
}

TEST(the_picture_follows_each_cause_and_comes_back)
{
    int moves = 0;
    run_to_rejection();
    press_and_run("Right");
    StepNumber asked = stage_view(stage)->step;
    stage_setup(stage)->host = (StageHost){.self = &moves, .moved = count_move};
    offscreen_press("w Enter");
    assert_contains(offscreen_text(), "Why was #7 rejected?");
    assert_contains(offscreen_text(), "The queue was full, with 2 tasks");
    mark_cause_at(SITE_EXECUTE_OFFER);
    assert_matches(offscreen_text(), "▶ step \\d+ +The queue is full");
    offscreen_press("L");
    assert_contains(offscreen_text(), "#7 为什么被拒绝？");
    offscreen_press("Esc");
    assert_int_equal(stage_view(stage)->step, asked);
    assert_int_equal(moves, 0);

    assert_int_equal(press_and_run("w Enter Down Enter")->step.site, SITE_EXECUTE_CORE);
    assert_int_equal(ui_depth(), 1);
    assert_int_equal(moves, 1);
}

TEST(why_answers_for_the_selection_or_a_typed_name)
{
    press_and_run("End");
    stage_select(stage, (Selection){.kind = SELECTED_STATE, .state = STATE_SHUTDOWN});
    offscreen_press("w");
    assert_contains(offscreen_text(), "main called shutdown().");
    offscreen_press("w w 3 Enter");
    assert_contains(offscreen_text(), "Why did w3 leave?");
    offscreen_press("w # 5 Enter");
    assert_contains(offscreen_text(), "w3 was made for #5");
    offscreen_press("w T E R M Enter");
    assert_contains(offscreen_text(), "TERMINATED?");
}

TEST(end_goes_to_the_last_cause)
{
    press_and_run("End");
    why_open(stage, (WhyQuestion){.kind = QUESTION_TASK, .task = 9});
    offscreen_press("End");
    assert_contains(offscreen_text(), "Why did #9 fail?");
    assert_int_equal(stage_view(stage)->last.step.site, SITE_WORKER_UNCAUGHT);
    assert_contains(offscreen_text(), "trace printed");
}

TEST(a_long_answer_scrolls_to_its_last_cause)
{
    stage = stage_screen_open("pool fixed(2)\nexecute 2 x sleep 1s, join(sleep 1s)");
    press_and_run("End");
    why_open(stage, (WhyQuestion){.kind = QUESTION_TASK, .task = 1});
    assert_lacks(offscreen_text(), "The pool cannot grow");
    offscreen_press("End");
    assert_contains(offscreen_text(), "The pool cannot grow");
}

TEST(breakpoints_run_to_each_kind_of_step)
{
    assert_int_equal(run_to_rejection()->task, 7);
    assert_int_equal(press_and_run("B")->task, 8);
    assert_int_equal(run_until("a worker leaves", "")->step.site, SITE_GET_CAS);
    assert_int_equal(run_until("a thread is interrupted", "")->step.site, SITE_IDLE_INTERRUPT);
    assert_int_equal(run_until("a task throws", "")->step.result, RESULT_THREW);
    assert_int_equal(run_until("the run state changes", "")->step.site, SITE_ADVANCE_CAS);
    assert_int_equal(press_and_run("B")->step.site, SITE_TERMINATE_CAS);
    run_to_rejection();
    assert_contains(offscreen_text(), "The run ended before that happened.");
}

TEST(a_breakpoint_stops_at_a_lost_cas)
{
    session_free(
        stage_swap_session(stage, tour_session("pool core=2\nthread a\nexecute\nend\nexecute")));
    Session *session = stage_session(stage);
    for (uint32_t caller = 0; caller < 2; caller++) {
        ThreadId id = thread_id(THREAD_SCRIPT, caller);
        while (view_thread(session_view(session), id)->next != SITE_ADD_CAS)
            assert_true(session_pick(session, id));
    }
    const Event *last = run_until("a thread loses a CAS", "");
    assert_int_equal(last->step.site, SITE_ADD_CAS);
    assert_int_equal(last->step.result, RESULT_LOST);
}

TEST(breakpoints_follow_a_task_a_line_or_a_condition)
{
    assert_int_equal(run_until("a certain task", "C-u x Enter")->step.site, SITE_NONE);
    assert_contains(offscreen_text(), "Type a task's number");
    assert_int_equal(press_and_run("C-u 4 Enter")->step.site, SITE_SCRIPT_TASK);
    assert_int_equal(press_and_run("B")->step.site, SITE_EXECUTE_OFFER);
    assert_int_equal(press_and_run("B")->task, 4);

    run_until("a line of the source", "");
    offscreen_type("setCore store");
    assert_contains(offscreen_text(), "corePoolSize = n;");
    const Event *last = press_and_run("Enter");
    assert_int_equal(last->step.site, SITE_SET_STORE);
    assert_int_equal(last->setting.which, SETTING_CORE);

    offscreen_press("Home");
    run_until("a condition of your own", "C-u");
    offscreen_type("wrokers = 3\r");
    assert_contains(offscreen_text(), "did you mean \"workers\"?");
    offscreen_press("C-u");
    offscreen_type("workers = 3");
    assert_int_equal(press_and_run("Enter")->step.site, SITE_ADD_CAS);
    assert_int_equal(press_and_run("B")->step.site, SITE_GET_CAS);
}

TEST(breakpoints_serve_a_fork_join_pool_too)
{
    const char *scenario = "pool forkjoin parallelism=1\nexecute sleep 1s\nshutdownNow\nexecute";
    session_free(stage_swap_session(stage, tour_session(scenario)));
    run_until("a certain task", "C-u 1 Enter");
    assert_int_equal(press_and_run("B")->step.site, SITE_FJ_PUSH);
    assert_int_equal(press_and_run("B")->step.site, SITE_FJ_STEAL);
    assert_int_equal(run_until("a thread is interrupted", "")->step.site, SITE_FJ_STOP);
    assert_int_equal(run_to_rejection()->fate, FATE_REJECTED);
}

static const char *lines_offered(const char *pool, const char *filter)
{
    stage = stage_screen_open(pool);
    run_until("a line of the source", "");
    offscreen_type(filter);
    return offscreen_text();
}

TEST(only_the_lines_of_the_runs_own_executor_are_offered)
{
    assert_contains(lines_offered("pool core=1", "runWorker"), "worker.lock");
    assert_lacks(offscreen_text(), "ForkJoinPool");
    assert_contains(lines_offered("pool forkjoin", "shutdown"), "ForkJoinPool.shutdown");
    assert_lacks(offscreen_text(), "ThreadPerTaskExecutor");
    assert_lacks(offscreen_text(), "shutdownNow ");
    assert_contains(lines_offered("pool virtual", "shutdown"), "ThreadPerTaskExecutor.shutdown");
    assert_lacks(offscreen_text(), "ForkJoinPool.shutdown");
}

static void assert_lines_are_offered(const char *text)
{
    enum { STEPS_TRIED = 3000 };
    Scenario *scenario = scenario_parse_text(text, &(Problem){0});
    g_autoptr(Session) session = scenario ? session_open(scenario, false) : NULL;
    for (int i = 0; session && i < STEPS_TRIED && session_forward(session); i++) {
        const Listing *listing = source_pane_listing(session);
        if (listing && !listing_serves(listing, session_header(session)))
            fail_msg("%s is not offered for\n%s", listing->title, text);
    }
}

TEST(every_line_that_a_run_reaches_is_offered)
{
    enum { SCENARIOS = 300 };
    Random random = random_seeded(1);
    for (int i = 0; i < SCENARIOS; i++) {
        g_autofree char *text = random_scenario(&random);
        assert_lines_are_offered(text);
        for (const char *const *pool = WORDS("pool forkjoin parallelism=2", "pool virtual"); *pool;
             pool++) {
            g_autofree char *other = g_strconcat(*pool, strchr(text, '\n'), NULL);
            assert_lines_are_offered(other);
        }
    }
}

TEST(a_clickers_b_does_nothing_while_presenting)
{
    run_to_rejection();
    StepNumber step = stage_view(stage)->step;
    press_and_run("P b B b");
    assert_int_equal(ui_depth(), 1);
    assert_int_equal(stage_view(stage)->step, step);
}

TEST(nothing_gives_away_what_lies_past_a_lessons_fence)
{
    stage_setup(stage)->fenced = true;
    stage_setup(stage)->fence = 10;
    run_to_rejection();
    assert_int_equal(stage_view(stage)->step, 10);
    assert_contains(offscreen_text(), "Not before this stop");
    offscreen_press("/");
    assert_contains(offscreen_text(), "10 of 10 steps");
}

TEST(the_log_filters_as_one_types_and_jumps)
{
    offscreen_press("/");
    offscreen_type("rejected");
    assert_contains(offscreen_text(), " 2 of ");
    assert_contains(offscreen_text(), "#7 is rejected: execute() throws");
    offscreen_type(" w1");
    assert_contains(offscreen_text(), "No step so far fits");
    offscreen_press("Enter");
    offscreen_press_until("Backspace", " 2 of ");
    const Event *last = press_and_run("Down Enter");
    assert_int_equal(last->step.site, SITE_REJECT_ABORT);
    assert_int_equal(last->task, 8);
    assert_int_equal(ui_depth(), 1);
}

TEST(on_a_terminal_a_cause_is_a_link_to_click)
{
    g_autoptr(Pty) pty = PTY("play", "basics");
    pty_wait_for(pty, "step 0");
    pty_press(pty, "b");
    pty_select(pty, "the pool refuses a task");
    pty_press(pty, "Enter");
    pty_wait_for(pty, "AbortPolicy decides");
    pty_press(pty, "w Enter");
    pty_wait_for(pty, "Why did the pool refuse #7?");
    pty_click(pty, "The queue is full, 2 of 2");
    pty_wait_until_gone(pty, "Why did the pool");
    pty_wait_for(pty, "\n The queue is full, 2 of 2"); // now as the caption
}

TEST(a_test_is_reached_whichever_way_it_goes)
{
    run_until("a line of the source", "");
    offscreen_type("isRunning offer");
    const Event *last = press_and_run("Enter");
    assert_int_equal(last->step.site, SITE_EXECUTE_OFFER);
    assert_int_equal(last->task, 3);
}

TEST(typing_replaces_a_suggestion_and_editing_keeps_it)
{
    assert_int_equal(run_until("a certain task", "4 Enter")->task, 4);
    offscreen_press("Home");
    assert_int_equal(run_until("a certain task", "End 0 Backspace Enter")->task, 1);
}

TEST(no_task_is_asked_about_twice)
{
    run_to_rejection();
    offscreen_press("w");
    assert_contains(offscreen_text(), "refuse #7?");
    assert_lacks(offscreen_text(), "What became of #7");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_STAGE(the_picture_follows_each_cause_and_comes_back),
        ON_STAGE(why_answers_for_the_selection_or_a_typed_name),
        ON_STAGE(end_goes_to_the_last_cause),
        ON_STAGE(a_long_answer_scrolls_to_its_last_cause),
        ON_STAGE(breakpoints_run_to_each_kind_of_step),
        ON_STAGE(a_breakpoint_stops_at_a_lost_cas),
        ON_STAGE(breakpoints_follow_a_task_a_line_or_a_condition),
        ON_STAGE(breakpoints_serve_a_fork_join_pool_too),
        ON_STAGE(only_the_lines_of_the_runs_own_executor_are_offered),
        cmocka_unit_test(every_line_that_a_run_reaches_is_offered),
        ON_STAGE(a_clickers_b_does_nothing_while_presenting),
        ON_STAGE(nothing_gives_away_what_lies_past_a_lessons_fence),
        ON_STAGE(the_log_filters_as_one_types_and_jumps),
        cmocka_unit_test(on_a_terminal_a_cause_is_a_link_to_click),
        ON_STAGE(a_test_is_reached_whichever_way_it_goes),
        ON_STAGE(typing_replaces_a_suggestion_and_editing_keeps_it),
        ON_STAGE(no_task_is_asked_about_twice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
