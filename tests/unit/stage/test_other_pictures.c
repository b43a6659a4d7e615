// The pictures of a ForkJoinPool and of virtual threads.
#include "tests/support/stage_screen.h"
#include "tests/support/test.h"

static const char split[] = "pool forkjoin parallelism=2\nexecute split(2, cpu 1s)\nshutdown";

TEST(a_deque_has_its_oldest_task_at_the_base_until_a_thief_takes_it)
{
    Stage *stage = stage_screen_open(split);
    stage_screen_go_to(stage, SITE_TASK_COMPUTE, 1);
    const char *screen = stage_screen_settled();
    assert_contains(screen, "w1 ←  #2   #4  ·");
    assert_contains(screen, "↔  #5");
    assert_contains(screen, "in join: #3 #1");
    assert_lacks(screen, "workerCount");

    stage_screen_go_to(stage, SITE_FJ_STEAL, 2);
    screen = stage_screen_settled();
    assert_contains(screen, "w1 ←  #4  ·");
    assert_contains(screen, "↔  #2");
    assert_contains(screen, "steal 1: #2, w1 → w2");
}

TEST(the_tree_has_the_colour_and_the_name_of_whoever_ran_each_part)
{
    Stage *stage = stage_screen_open(split);
    stage_screen_go_to(stage, SITE_SERVICE_TERMINATE, 1);
    assert_contains(stage_screen_settled(), "TERMINATED");
    assert_int_equal(stage_screen_find("#6 w2").style & STYLE_ROLE_MASK, theme_thread(2));
    assert_int_equal(stage_screen_find("#4 w1").style & STYLE_ROLE_MASK, theme_thread(1));
    assert_true(stage_screen_find("#6 w2").y > stage_screen_find("#2 w2").y);
}

TEST(a_long_deque_shows_its_ends_and_counts_the_rest)
{
    Stage *stage = stage_screen_open("pool forkjoin parallelism=1\nexecute fork(500 x cpu 1s)");
    stage_screen_go_to(stage, SITE_TASK_COMPUTE, 1);
    assert_contains(stage_screen_settled(), "←  #2  +497 #500");
}

TEST(carriers_show_what_is_mounted_pinned_and_parked)
{
    Stage *stage = stage_screen_open("pool virtual\ncpus 2\nresource db 1\nexecute 2 x use db 2s\n"
                                     "execute pinned(sleep 2s)\nexecute 2 x cpu 1s");
    stage_screen_go_to(stage, SITE_SCRIPT_END, 1);
    const char *screen = stage_screen_settled();
    assert_contains(screen, "Carriers · 2 of 2 in use");
    assert_contains(screen, "ready  #5");
    assert_contains(screen, "#3  pinned");
    assert_contains(screen, "Parked 2");
    assert_contains(screen, "#2  waits: db");
}

TEST(a_crowd_is_drawn_to_scale)
{
    Stage *stage = stage_screen_open("pool virtual\nresource db 50\nburst 500 x use db 1s");
    stage_screen_go_to(stage, SITE_SCRIPT_END, 1);
    const char *screen = stage_screen_settled();
    assert_contains(screen, "● ● ● ● ● ◆");
    assert_contains(screen, "● = 10  ◆ 450 in line");
    assert_contains(screen, "db 50/50");
}

TEST(the_timeline_and_the_log_make_room_for_a_long_name)
{
    Stage *stage = stage_screen_open("pool virtual\nexecute sleep 1s");
    offscreen_resize(120, 36);
    stage_screen_go_to(stage, SITE_VIRTUAL_UNPARK, 1);
    assert_contains(stage_screen_settled(), "│▶unparker ");
    assert_contains(offscreen_text(), "s unparker unparks #1");
}

TEST(a_task_offered_after_shutdown_counts_as_rejected)
{
    const char *scenarios[] = {"pool forkjoin\nshutdown\nexecute 2 x",
                               "pool virtual\nshutdown\nexecute 2 x"};
    for (size_t i = 0; i < G_N_ELEMENTS(scenarios); i++) {
        stage_screen_open(scenarios[i]);
        offscreen_press("End");
        assert_contains(stage_screen_settled(), "rejected 2  #2");
        assert_lacks(offscreen_text(), "Policy");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_deque_has_its_oldest_task_at_the_base_until_a_thief_takes_it),
        cmocka_unit_test(the_tree_has_the_colour_and_the_name_of_whoever_ran_each_part),
        cmocka_unit_test(a_long_deque_shows_its_ends_and_counts_the_rest),
        cmocka_unit_test(carriers_show_what_is_mounted_pinned_and_parked),
        cmocka_unit_test(a_crowd_is_drawn_to_scale),
        cmocka_unit_test(the_timeline_and_the_log_make_room_for_a_long_name),
        cmocka_unit_test(a_task_offered_after_shutdown_counts_as_rejected),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    ui_quit();
    return failed;
}
