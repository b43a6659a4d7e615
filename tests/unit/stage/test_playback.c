// Moving through a run: playing, rewinding, travelling tasks, and the learner's choices.
#include "engine/driver/driver.h"
#include "tests/screen/screens.h"
#include "tests/support/stage_screen.h"
#include "tests/support/test.h"

static const char two_callers[] = "pool core=1 queue=array(1)\n"
                                  "thread rival\nexecute sleep 1s\nend\n"
                                  "execute sleep 1s\n";
static const char endless[] = "pool core=4\nload rate=1000/s for 300min: sleep 1ms\n";

static StepNumber step_of(const Stage *stage)
{
    return stage_view(stage)->step;
}

static Cell *settled_cells(void)
{
    stage_screen_settled();
    const Canvas *canvas = offscreen_canvas();
    return g_memdup2(canvas->cells, sizeof(Cell) * canvas->width * canvas->height);
}

static void click(int x, int y)
{
    assert_true(canvas_click(offscreen_canvas(), x, y));
}

TEST(the_screen_at_a_step_is_the_same_however_it_was_reached)
{
    enum { WIDTH = 120, HEIGHT = 36, STRIDE = 23 };
    Stage *stage = stage_screen_open(seven_tasks);
    offscreen_resize(WIDTH, HEIGHT);
    stage_set_speed(stage, 4);
    for (StepNumber step = STRIDE; step < session_last(stage_session(stage)); step += STRIDE) {
        stage_animate_to(stage, (Goal){.step = step});
        g_autofree Cell *animated = settled_cells();
        assert_int_equal(step_of(stage), step);
        offscreen_press("Right Left");
        g_autofree Cell *rewound = settled_cells();
        offscreen_press("End");
        stage_jump(stage, step);
        g_autofree Cell *jumped = settled_cells();
        assert_memory_equal(animated, rewound, sizeof(Cell) * WIDTH * HEIGHT);
        assert_memory_equal(animated, jumped, sizeof(Cell) * WIDTH * HEIGHT);
    }
}

TEST(playing_dwells_on_steps_then_follows_the_clock_times_the_speed)
{
    Stage *stage = stage_screen_open("pool core=1\nexecute sleep 60s\n");
    offscreen_press("Space");
    offscreen_pass(0.1);
    assert_in_range(step_of(stage), 1, 4);
    offscreen_pass(3);
    Nanos before = session_now(stage_session(stage));
    offscreen_press("+ +");
    offscreen_pass(2);
    assert_in_range(session_now(stage_session(stage)) - before, 7990 * MILLISECOND, 8 * SECOND);
    offscreen_press("Space");
    assert_contains(stage_screen_settled(), "paused");
}

TEST(a_burst_of_thousands_does_not_take_for_ever)
{
    Stage *stage = stage_screen_open("pool core=1\nburst 3000 x sleep 100s\n");
    offscreen_press("Space");
    offscreen_pass(40);
    assert_int_equal(stage_view(stage)->tasks_created, 3000);
}

TEST(enter_and_page_up_go_from_event_to_event)
{
    Stage *stage = stage_screen_open(seven_tasks);
    offscreen_press("Enter");
    stage_screen_settled();
    assert_int_equal(stage_view(stage)->last.step.site, SITE_ADD_START);
    stage_screen_go_to(stage, SITE_ADD_START, 2);
    assert_contains(settled_after("Enter"), "queue 1/2");
    assert_int_equal(stage_view(stage)->last.step.site, SITE_EXECUTE_OFFER);
    offscreen_press("PgUp");
    assert_int_equal(stage_view(stage)->last.step.site, SITE_ADD_START);
}

TEST(enter_on_the_way_to_an_event_goes_on_to_the_next)
{
    Stage *stage = stage_screen_open(seven_tasks);
    settled_after("Enter");
    settled_after("Enter");
    StepNumber second_event = step_of(stage);
    settled_after("Home Enter Enter");
    assert_int_equal(step_of(stage), second_event);
}

TEST(running_far_gives_the_keys_their_turn)
{
    Stage *stage = stage_screen_open(endless);
    offscreen_press("End");
    assert_contains(offscreen_text(), "skipping ahead");
    offscreen_press("Space");
    assert_false(stage_is_moving(stage));
    assert_true(step_of(stage) > 0);
}

TEST(a_run_too_fast_to_follow_gets_fewer_frames)
{
    Stage *stage = stage_screen_open(endless);
    offscreen_resize(120, 36);
    stage_setup(stage)->flows = true;
    offscreen_press("Space");
    assert_int_equal(stage_frame_ms(stage), UI_FRAME_MS);
    offscreen_pass(3);
    assert_true(stage_frame_ms(stage) > UI_FRAME_MS);
}

TEST(no_key_or_click_passes_the_fence)
{
    enum { FENCE = 30 };
    Stage *stage = stage_screen_open(seven_tasks);
    stage_setup(stage)->fenced = true;
    stage_setup(stage)->fence = FENCE;
    const char *keys[] = {"End", "Space", "Right", "Enter"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        offscreen_press("Home");
        for (int presses = 0; presses <= FENCE; presses++) // each is worth a step or more
            settled_after(keys[i]);
        assert_int_equal(step_of(stage), FENCE);
    }
    click(UI_MIN_WIDTH - 2, stage_screen_find("◆").y);
    assert_int_equal(step_of(stage), FENCE);
}

static bool is_rejection(void *context G_GNUC_UNUSED, const View *view)
{
    return view->last.fate == FATE_REJECTED;
}

TEST(a_run_stops_at_its_goal)
{
    Stage *stage = stage_screen_open(seven_tasks);
    stage_run_to(stage, (Goal){.reached = is_rejection});
    stage_screen_settled();
    assert_int_equal(stage_view(stage)->last.step.site, SITE_REJECT_ABORT);
}

TEST(the_learner_makes_a_cas_lose)
{
    Stage *stage = stage_screen_open(two_callers);
    offscreen_press_until("Right", "main starts rival");
    offscreen_press_until("Tab", "main  ◀ picked");
    offscreen_press_until("Right", "next: count + 1");
    offscreen_press_until("Tab", "rival  ◀ picked");
    offscreen_press_until("Right", "rival wins the CAS");
    assert_contains(offscreen_text(), "believes  0 workers  stale");
    offscreen_press_until("Tab", "main  ◀ picked");
    offscreen_press("Right");
    assert_int_equal(stage_view(stage)->last.step.result, RESULT_LOST);
    offscreen_press("Esc");
    assert_int_equal(stage_picked(stage), 0);
}

TEST(a_blocked_thread_says_why_and_a_timer_can_be_fired)
{
    Stage *stage = stage_screen_open("pool core=1\nexecute sleep 3s\n");
    stage_screen_go_to(stage, SITE_TASK_SLEEP, 1);
    stage_pick(stage, thread_id(THREAD_WORKER, 1));
    offscreen_press("Right");
    assert_contains(offscreen_text(), "w1 cannot step: it sleeps");
    offscreen_press("T");
    assert_int_equal(session_now(stage_session(stage)), 3 * SECOND);
}

static void count_call(void *calls)
{
    ++*(int *)calls;
}

TEST(a_statement_plays_out_and_the_host_hears_of_it_first)
{
    Stage *stage = stage_screen_open("pool core=1\n");
    int edits = 0;
    stage_setup(stage)->host = (StageHost){.self = &edits, .before_edit = count_call};
    Problem problem = {0};
    assert_true(stage_act(stage, "execute sleep 2s", &problem));
    stage_screen_settled();
    assert_int_equal(edits, 1);
    assert_int_equal(view_thread(stage_view(stage), thread_id(THREAD_WORKER, 1))->waits,
                     WAIT_SLEEP);
    assert_true(stage_act(stage, "shutdown", &problem));
    offscreen_press("Space");
    assert_contains(stage_screen_settled(), "[TERMINATED]");
    assert_false(stage_act(stage, "exekute", &problem));
}

TEST(tasks_threads_and_states_are_selected_by_key_or_click)
{
    Stage *stage = stage_screen_open(seven_tasks);
    stage_screen_go_to(stage, SITE_REJECT_ABORT, 1);
    offscreen_press("]");
    assert_int_equal(stage_selection(stage).task, 7);
    offscreen_press("]");
    assert_int_equal(stage_selection(stage).task, 6);
    offscreen_press("Esc");
    offscreen_press("[");
    assert_int_equal(stage_selection(stage).state, STATE_TERMINATED);
    Spot worker = stage_screen_find("w3");
    click(worker.x, worker.y);
    assert_int_equal(stage_selection(stage).thread, thread_id(THREAD_WORKER, 3));
    assert_contains(offscreen_text(), "w3◀");
}

TEST(a_challenge_keeps_its_runtime)
{
    Stage *stage = stage_screen_open(seven_tasks);
    stage_setup(stage)->schedule_only = true;
    offscreen_press("r");
    assert_false(session_is_live(stage_session(stage)));
    stage_setup(stage)->schedule_only = false;
    offscreen_press("r");
    assert_true(session_is_live(stage_session(stage)));
}

TEST(a_large_burst_soon_gathers_speed)
{
    const Stage *stage = stage_screen_open("pool core=200\nburst 10000 x sleep 1s\n");
    offscreen_press("Space");
    offscreen_pass(0.2);
    assert_true(stage_view(stage)->tasks_created <= 1);
    offscreen_pass(2);
    assert_true(stage_view(stage)->tasks_created > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(the_screen_at_a_step_is_the_same_however_it_was_reached),
        SCREEN_TEST(playing_dwells_on_steps_then_follows_the_clock_times_the_speed),
        SCREEN_TEST(a_burst_of_thousands_does_not_take_for_ever),
        SCREEN_TEST(enter_and_page_up_go_from_event_to_event),
        SCREEN_TEST(enter_on_the_way_to_an_event_goes_on_to_the_next),
        SCREEN_TEST(running_far_gives_the_keys_their_turn),
        SCREEN_TEST(a_run_too_fast_to_follow_gets_fewer_frames),
        SCREEN_TEST(no_key_or_click_passes_the_fence),
        SCREEN_TEST(a_run_stops_at_its_goal),
        SCREEN_TEST(the_learner_makes_a_cas_lose),
        SCREEN_TEST(a_blocked_thread_says_why_and_a_timer_can_be_fired),
        SCREEN_TEST(a_statement_plays_out_and_the_host_hears_of_it_first),
        SCREEN_TEST(tasks_threads_and_states_are_selected_by_key_or_click),
        SCREEN_TEST(a_challenge_keeps_its_runtime),
        SCREEN_TEST(a_large_burst_soon_gathers_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
