// What the reference runner cannot check: the default horizon, and pools of different kinds
// together.
#include "tests/support/scenarios.h"
#include "tests/support/test.h"

static void assert_cut_off_at(const char *text, Nanos time)
{
    PLAY(text);
    assert_int_equal(played.summary.ending, ENDING_HORIZON);
    assert_int_equal(played.summary.time, time);
    assert_false(played.summary.jvm_exits);
}

#define CLOCK "pool scheduled(1)\npool single as b\n"

TEST(an_endless_series_is_cut_off_a_minute_after_other_work)
{
    assert_cut_off_at(CLOCK "scheduleAtFixedRate 1s:", 2 * SECOND + MINUTE);
    assert_cut_off_at(CLOCK "scheduleAtFixedRate 60min:", 121 * MINUTE);
    assert_cut_off_at(CLOCK "scheduleAtFixedRate 1s:\nwait 10min", 11 * MINUTE);
    assert_cut_off_at(CLOCK "scheduleAtFixedRate 1s:\ndelay 10min: b.join(sleep 5min)",
                      16 * MINUTE);
    assert_cut_off_at(CLOCK "scheduleAtFixedRate 1s: b.execute(sleep 100ms)\nget 1",
                      2100 * MILLISECOND + MINUTE);
    assert_cut_off_at("pool single\nexecute sleep 5s\nhorizon 2s", 2 * SECOND);
}

static void assert_ends_at(const char *text, const char *outcomes, Nanos time)
{
    PLAY(text);
    assert_int_equal(played.summary.ending, ENDING_NONE);
    assert_string_equal(played_outcomes(&played), outcomes);
    assert_int_equal(played.summary.time, time);
}

TEST(the_horizon_never_cuts_a_run_that_would_end)
{
    assert_ends_at(CLOCK "scheduleAtFixedRate 1s: on-run(500, throw)", "failed", 499 * SECOND);
    assert_ends_at(CLOCK "scheduleAtFixedRate 1s:\nb.submit sleep 60min\nget 2\nshutdown",
                   "cancelled completed", 60 * MINUTE);
    assert_ends_at(CLOCK "scheduleAtFixedRate 10min:\nwait 45min\ncancel 1", "cancelled",
                   50 * MINUTE);
}

TEST(real_threads_stop_at_the_horizon_too)
{
    enum { SPEED = 1000 };
    g_auto(Played) played = play_text(CLOCK "scheduleAtFixedRate 1s:\nhorizon 20s",
                                      (RunOptions){.live = true, .speed = SPEED});
    assert_int_equal(played.summary.ending, ENDING_HORIZON);
    assert_true(played.summary.time >= 20 * SECOND);
}

#define MIXED "cpus 1\npool virtual\npool fixed(1) as b\npool forkjoin parallelism=1 as f\n"

TEST(a_virtual_thread_leaves_its_carrier_while_it_waits_for_another_pool)
{
    assert_ends_at(MIXED "execute b.join(sleep 2s)\nexecute f.join(sleep 2s)",
                   "completed completed completed completed", 2 * SECOND);
    assert_ends_at(MIXED "execute b.join(sleep 2s)\nwait 1s\ncancel 2", "failed interrupted",
                   SECOND);
    assert_ends_at(MIXED "f.execute sleep 5s\nexecute f.join()\nwait 1s\nf.shutdownNow",
                   "interrupted failed cancelled", SECOND);
}

TEST(both_kinds_of_thread_share_a_resource_in_order)
{
    PLAY(MIXED "resource db 1\nb.execute use db 1s\nexecute use db 1s\n"
               "f.execute use db 1s\nexecute use db 1s");
    for (TaskId task = 1; task <= 4; task++)
        assert_int_equal(ledger_row(played.ledger, task)->end, task * SECOND);
}

TEST(an_interrupt_ends_a_socket_read_only_on_a_virtual_thread)
{
    assert_ends_at(MIXED "execute io 5s\nb.execute io 5s\nshutdownNow\nb.shutdownNow",
                   "interrupted completed", 5 * SECOND);
}

TEST(synchronized_pins_until_jdk_25)
{
    assert_ends_at(MIXED "execute 2 x pinned(sleep 1s)", "completed completed", 2 * SECOND);
    assert_ends_at(MIXED "jdk 25\nexecute 2 x pinned(sleep 1s)", "completed completed", SECOND);
}

TEST(the_common_pool_falls_back_to_a_thread_for_each_task)
{
    const char *six = "completed completed completed completed completed completed";
    assert_ends_at("cpus 2\ncommon.async 6 x sleep 1s", six, SECOND);
    assert_ends_at("cpus 2\njdk 25\ncommon.async 6 x sleep 1s", six, 6 * SECOND);
    assert_ends_at("cpus 3\ncommon.close\ncommon.async 6 x sleep 1s", six, 3 * SECOND);
}

TEST(a_spare_stands_in_for_common_workers_that_wait_for_room)
{
#define BLOCKED_SENDERS                                                       \
    "cpus 3\npool core=1 queue=sync policy=block as mail\nexecute sleep 1s\n" \
    "common.async 2 x mail.execute(sleep 0s)\nwait 100ms\ncommon.async sleep 5s\n"
    const char *six = "completed completed completed completed completed completed";
    assert_ends_at(BLOCKED_SENDERS "jdk 17", six, 5100 * MILLISECOND);
    assert_ends_at(BLOCKED_SENDERS "jdk 11", six, 6 * SECOND);
}

static void assert_reads(const char *text, const char *wanted)
{
    PLAY(text);
    assert_string_equal(played_log(&played), wanted);
}

TEST(a_leak_is_a_value_that_was_meant_for_another_task)
{
    assert_reads("pool single\nexecute store k=a, read k\nexecute read k, clear k\nexecute read k",
                 "a a! null");
    assert_reads(
        "pool single\ninheritable k\nstore k=a\nexecute 2 x read k\nstore k=b\nexecute read k",
        "a a a!");
    assert_reads("pool virtual\ninheritable k\nstore k=a\nexecute read k, store k=c\nstore "
                 "k=b\nexecute read k",
                 "a b");
    assert_reads("pool scheduled(1)\nscheduleAtFixedRate 1s: read k, store k=a, on-run(2, throw)",
                 "null a");
}

static void assert_stops_with(const char *text, int line, const char *part)
{
    PLAY(text);
    assert_non_null(played.problem.message);
    assert_contains(played.problem.message, part);
    assert_int_equal(played.problem.line, line);
}

TEST(what_cannot_be_done_stops_the_run_with_its_place)
{
    assert_stops_with("pool single\nsubmit\nthen 1:", 3, "no CompletableFuture");
    assert_stops_with("pool single\nget \"mail\"\nsubmit \"mail\"", 2, "no task is called");
    assert_stops_with("pool scheduled(1)\nexecute\nget 1", 3, "has no future");
    assert_stops_with("pool single\npool virtual as v\nv.submit\nremove 1", 4, "alone has remove");
    assert_stops_with("pool virtual\nasync sleep 1s\nthen 1: sleep 1s", 2, "not modelled");
}

TEST(a_long_chain_of_stages_takes_no_stack)
{
    enum { LENGTH = 20000 };
    g_autoptr(GString) text = g_string_new("pool single\nasync \"s\" sleep 1s\n");
    for (int i = 0; i < LENGTH; i++)
        g_string_append(text, "then \"s\": \"s\"\n");
    PLAY(text->str);
    assert_int_equal(played.ledger->fate_counts[FATE_COMPLETED], LENGTH + 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_endless_series_is_cut_off_a_minute_after_other_work),
        cmocka_unit_test(the_horizon_never_cuts_a_run_that_would_end),
        cmocka_unit_test(real_threads_stop_at_the_horizon_too),
        cmocka_unit_test(a_virtual_thread_leaves_its_carrier_while_it_waits_for_another_pool),
        cmocka_unit_test(both_kinds_of_thread_share_a_resource_in_order),
        cmocka_unit_test(an_interrupt_ends_a_socket_read_only_on_a_virtual_thread),
        cmocka_unit_test(synchronized_pins_until_jdk_25),
        cmocka_unit_test(the_common_pool_falls_back_to_a_thread_for_each_task),
        cmocka_unit_test(a_spare_stands_in_for_common_workers_that_wait_for_room),
        cmocka_unit_test(a_leak_is_a_value_that_was_meant_for_another_task),
        cmocka_unit_test(what_cannot_be_done_stops_the_run_with_its_place),
        cmocka_unit_test(a_long_chain_of_stages_takes_no_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
