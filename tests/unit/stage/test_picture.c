// What the scene says, part by part. tests/screen/test_main_views.c has whole screens.
#include "engine/driver/driver.h"
#include "tests/screen/screens.h"
#include "tests/support/scenarios.h"
#include "tests/support/stage_screen.h"
#include "tests/support/test.h"
#include "tui/text/i18n.h"

static const char *at_step(const char *scenario, Site site, int nth)
{
    stage_screen_go_to(stage_screen_open(scenario), site, nth);
    return stage_screen_settled();
}

TEST(a_gate_marks_a_reading_that_has_changed_since)
{
    assert_lacks(at_step(seven_tasks, SITE_EXECUTE_CORE, 2), "was 1 of 2");
    assert_contains(at_step(seven_tasks, SITE_ADD_START, 2), "was 1 of 2");
}

TEST(lights_only_the_bits_that_changed_and_only_for_their_step)
{
    at_step(seven_tasks, SITE_ADD_CAS, 1);
    assert_int_equal(stage_screen_find("1  0xE0000001").style, ROLE_CHANGED);
    assert_int_not_equal(stage_screen_find("01  0xE0000001").style, ROLE_CHANGED);
    offscreen_press("Right");
    assert_int_not_equal(stage_screen_find("1  0xE0000001").style, ROLE_CHANGED);
}

TEST(asks_a_synchronous_queue_for_a_worker_and_not_for_room)
{
    const char *screen = stage_screen_at_end("pool cached\nexecute");
    assert_contains(screen, "worker idle?");
    assert_contains(screen, "hand-off");
    assert_contains(screen, "no limit");
}

TEST(a_caller_shows_what_it_waits_for_runs_or_gets_back)
{
    assert_contains(at_step("pool single\nsubmit sleep 1s\nget 1", SITE_FUTURE_GET, 1),
                    "get() waits for #1");
    assert_contains(at_step("pool core=1 queue=sync policy=caller-runs\nexecute 2 x sleep 1s",
                            SITE_TASK_SLEEP, 2),
                    "main   #2");
    assert_contains(stage_screen_at_end("pool single\nexecute 2 x sleep 1s\nshutdownNow"),
                    "#2  ← handed back");
    assert_contains(stage_screen_at_end("pool single\nshutdown\nsubmit\nwait 1s"), "rejected 1");
}

TEST(tasks_that_are_stored_or_handed_back_stay_in_sight)
{
    const char *screen = at_step("pool core=1 queue=sync policy=retry(9s)\nexecute 2 x sleep 1s",
                                 SITE_SCRIPT_END, 1);
    assert_contains(screen, "store 1:  #2");
    assert_contains(screen, "#2  stored");
    assert_contains(stage_screen_at_end("pool single\nexecute 9 x sleep 1s\nshutdownNow"),
                    "#5  +4");
}

TEST(the_learner_is_you_however_often_they_act)
{
    stage_screen_open("pool fixed(2)");
    settled_after("e e"); // each statement has a thread of its own
    offscreen_press_until("v", "╭ Steps ");
    assert_contains(offscreen_text(), " you ");
    assert_lacks(offscreen_text(), "you2");
}

TEST(says_what_keeps_the_jvm_alive)
{
    assert_contains(stage_screen_at_end("pool single\non-exit\nshutdown\nend\nexecute"),
                    "JVM kept alive by w1");
    assert_contains(stage_screen_at_end("pool core=1 daemon=on\nexecute sleep 9s"),
                    "JVM has exited");
}

TEST(when_a_worker_leaves_the_others_close_up)
{
    const char *scenario = "pool core=1 max=2 keepalive=1s queue=sync\nexecute sleep 1ms\n"
                           "execute sleep 9s";
    at_step(scenario, SITE_GET_POLL, 1);
    int first_seat = stage_screen_find(" w1 ─").y;
    assert_contains(at_step(scenario, SITE_EXIT_FLOOR, 1), "w1 left");
    assert_int_equal(stage_screen_find(" w2 ━").y, first_seat);
}

TEST(keep_alive_counts_down_between_steps)
{
    Stage *stage = stage_screen_open("pool core=0 max=1 keepalive=5s\nexecute");
    stage_screen_go_to(stage, SITE_SCRIPT_END, 1);
    session_pass_time(stage_session(stage), 2 * SECOND);
    assert_contains(offscreen_text(), "3.0 s");
    i18n_set_language(LANGUAGE_ZH);
    assert_contains(offscreen_text(), "3.0 秒");
}

TEST(the_life_cycle_in_one_line_has_stop_on_the_way_and_not_after_the_end)
{
    assert_contains(stage_screen_at_end("pool single\nshutdown"),
                    "RUNNING  ─▶  SHUTDOWN  or  STOP  ─▶  TIDYING  ─▶ [TERMINATED]");
    assert_int_equal(stage_screen_find("STOP").style, ROLE_DIM);
    assert_contains(stage_screen_at_end("pool single\nexecute cpu 1s\nshutdown\nshutdownNow"),
                    "SHUTDOWN  ─▶  STOP");
}

TEST(limits_have_gauges)
{
    const char *screen = at_step("pool fixed(3)\nresource db 2\nmemory heap=10KB task=1KB\n"
                                 "execute 5 x use db 1s",
                                 SITE_SCRIPT_END, 1);
    assert_contains(screen, "db ■ ■ 2/2, 1 wait");
    assert_contains(screen, "50%");
}

TEST(only_the_gauge_that_ran_out_bears_the_error)
{
    const char *screen = stage_screen_at_end(
        "pool fixed(1)\nmemory heap=3KB task=1KB threads=30\nexecute 5 x sleep 1s");
    assert_contains(screen, "█  OutOfMemoryError");
    assert_contains(screen, "2/30");
    screen = stage_screen_at_end(
        "pool cached\nmemory heap=10KB task=1KB threads=2\nexecute 3 x sleep 1s");
    assert_contains(screen, "%");
    assert_true(g_regex_match_simple("threads in the JVM.* OutOfMemoryError", screen, 0, 0));
}

TEST(crowds_fold_into_a_grid_and_a_gauge)
{
    const char *screen =
        at_step("pool core=200 queue=array(400)\nburst 500 x sleep 1s", SITE_SCRIPT_END, 1);
    assert_contains(screen, "200 busy");
    assert_contains(screen, "300/400");
    assert_contains(screen, "#500");
}

TEST(a_deque_has_its_oldest_task_at_the_far_end)
{
    at_step("pool forkjoin parallelism=1\nexecute fork(3 x cpu 1s)", SITE_FJ_PUSH, 4);
    assert_contains(offscreen_text(), " #2 ─ #3 ─ #4 ");
    assert_contains(
        at_step("pool forkjoin parallelism=1\nexecute fork(30 x cpu 1s)", SITE_FJ_PUSH, 31), "+2");
}

TEST(carriers_show_what_is_pinned_and_parked)
{
    const char *screen = at_step(
        "pool virtual\ncpus 2\nexecute pinned(sleep 1s)\nexecute 2 x sleep 2s", SITE_SCRIPT_END, 1);
    assert_contains(screen, "pinned");
    assert_contains(screen, "parked 2");
    assert_contains(screen, "#3  parked");
    assert_contains(at_step("pool virtual\nburst 5000 x sleep 1s", SITE_SCRIPT_END, 1),
                    "parked 5,000");
}

TEST(several_pools_stand_one_above_another)
{
    Stage *stage = stage_screen_open("pool fixed(1) as orders\npool fixed(1) as stock\n"
                                     "execute 2 x sleep 1s\nstock.execute sleep 1s");
    offscreen_resize(120, 36);
    stage_screen_go_to(stage, SITE_SCRIPT_END, 1);
    assert_true(stage_screen_find("orders RUNNING").y < stage_screen_find("w1 ").y);
    assert_true(stage_screen_find("w1 ").y < stage_screen_find("stock  RUNNING").y);
    assert_true(stage_screen_find("stock  RUNNING").y < stage_screen_find("w2 ").y);
}

TEST(v_brings_up_the_listing_the_timeline_and_the_log_in_turn)
{
    assert_contains(at_step(seven_tasks, SITE_EXECUTE_OFFER, 1), "Main.java");
    assert_contains(settled_after("v"), "simplified");
    assert_contains(settled_after("v"), "Timeline");
    assert_contains(settled_after("v"), "Steps");
    assert_contains(settled_after("v"), "Main.java");
}

TEST(a_part_that_is_not_shown_yet_keeps_its_place)
{
    Stage *stage = stage_screen_open(seven_tasks);
    stage_screen_go_to(stage, SITE_SCRIPT_WAIT, 1);
    stage_setup(stage)->plan.parts = PARTS_OF_MACHINE | PART_STATES;
    stage_setup(stage)->parts = PART_WORKERS;
    Spot worker = stage_screen_find("w4 ");
    assert_lacks(offscreen_text(), "queue 2/2");
    assert_lacks(offscreen_text(), "below core?");
    stage_setup(stage)->parts = stage_setup(stage)->plan.parts;
    assert_contains(offscreen_text(), "queue 2/2");
    assert_int_equal(stage_screen_find("w4 ").x, worker.x);
    assert_int_equal(stage_screen_find("w4 ").y, worker.y);
}

TEST(the_header_names_a_branch_and_a_guard_that_is_off)
{
    Stage *stage = stage_screen_open("pool single\nguard recheck-after-offer off");
    stage_setup(stage)->label = "what if";
    assert_contains(offscreen_text(), " what if   ✂ Recheck after queueing");
}

TEST(says_what_cut_the_run_off)
{
    assert_contains(stage_screen_at_end("pool cached\nmemory threads=2\nexecute 3 x sleep 1s"),
                    "the JVM cannot make another thread");
    assert_contains(stage_screen_at_end("pool single\nget 1"), "The run stops at line 2");
}

TEST(any_parts_at_any_size_keep_out_of_the_hosts_rows)
{
    Random random = random_seeded(1);
    for (int round = 0; round < 600; round++) {
        g_autofree char *text = random_scenario(&random);
        const char *others[] = {"pool forkjoin\nexecute split(5, cpu 1s)",
                                "pool virtual\nexecute 99 x sleep 1s"};
        Stage *stage = stage_screen_open(round % 10 < 2 ? others[round % 10] : text);
        int rows = 1 + (int)random_below(&random, 12);
        offscreen_resize(80 + (int)random_below(&random, 130), 24 + (int)random_below(&random, 40));
        stage_screen_keep_rows(rows);
        stage_setup(stage)->parts = random_below(&random, PART_CHARTS);
        stage_set_level(stage, random_below(&random, DETAIL_LEVELS));
        stage_jump(stage, random_below(&random, 200));
        offscreen_press("Right"); // so that tasks are drawn on their way
        offscreen_pass(0.2);
        for (int row = 1; row <= rows; row++) {
            g_autofree char *line = g_strdup_printf("\npane %d\n", row);
            assert_contains(offscreen_text(), line);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(a_gate_marks_a_reading_that_has_changed_since),
        SCREEN_TEST(lights_only_the_bits_that_changed_and_only_for_their_step),
        SCREEN_TEST(asks_a_synchronous_queue_for_a_worker_and_not_for_room),
        SCREEN_TEST(a_caller_shows_what_it_waits_for_runs_or_gets_back),
        SCREEN_TEST(tasks_that_are_stored_or_handed_back_stay_in_sight),
        SCREEN_TEST(the_learner_is_you_however_often_they_act),
        SCREEN_TEST(says_what_keeps_the_jvm_alive),
        SCREEN_TEST(when_a_worker_leaves_the_others_close_up),
        SCREEN_TEST(keep_alive_counts_down_between_steps),
        SCREEN_TEST(the_life_cycle_in_one_line_has_stop_on_the_way_and_not_after_the_end),
        SCREEN_TEST(limits_have_gauges),
        SCREEN_TEST(only_the_gauge_that_ran_out_bears_the_error),
        SCREEN_TEST(crowds_fold_into_a_grid_and_a_gauge),
        SCREEN_TEST(a_deque_has_its_oldest_task_at_the_far_end),
        SCREEN_TEST(carriers_show_what_is_pinned_and_parked),
        SCREEN_TEST(several_pools_stand_one_above_another),
        SCREEN_TEST(v_brings_up_the_listing_the_timeline_and_the_log_in_turn),
        SCREEN_TEST(a_part_that_is_not_shown_yet_keeps_its_place),
        SCREEN_TEST(the_header_names_a_branch_and_a_guard_that_is_off),
        SCREEN_TEST(says_what_cut_the_run_off),
        SCREEN_TEST(any_parts_at_any_size_keep_out_of_the_hosts_rows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
