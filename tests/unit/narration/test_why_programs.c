// "Why?" about the other executors, and about programs with several pools, stages or ThreadLocals.
#include "tests/support/test.h"
#include "tests/unit/narration/answers.h"
#include "tests/unit/narration/tour.h"

TEST(a_forked_task_says_who_took_it_and_how)
{
    const char *split = "pool forkjoin parallelism=2\nexecute split(2, cpu 1s)";
    assert_ends_telling(split, about_task(1), "came from outside|[push.task]|[scan.steal]");
    assert_ends_telling(split, about_task(2), "w2 had run out of work|deque of w1|[scan.steal]");
    assert_ends_telling(split, about_task(3), "w1 ran it on the spot|[join.own]");
    assert_ends_telling(split, about_worker(2), "work to steal|[signal.work]|[signal.create]");
    assert_ends_telling(split, (WhyQuestion){.kind = QUESTION_NO_JVM_EXIT}, "It would exit");
}

TEST(a_virtual_thread_says_what_holds_it_up)
{
    const char *stuck = "pool virtual\ncpus 1\nresource db 0\nexecute use db 1s\n"
                        "execute pinned(use db 1s)\nexecute";
    assert_ends_telling(stuck, about_task(1), "parked in the line for db|[virtual.park]");
    assert_ends_telling(stuck, about_task(2), "w1 has to wait along with it");
    assert_ends_telling(stuck, about_task(3), "1 of the 1 only wait|w1 is pinned by #2");
}

TEST(an_interrupt_goes_to_the_virtual_thread_and_not_its_carrier)
{
    assert_ends_telling("pool virtual\nsubmit sleep 1s\ncancel 1", about_task(1),
                        "cancel(true) interrupted the virtual thread of #1, which");
}

static WhyQuestion about_wait(ThreadId thread)
{
    return (WhyQuestion){.kind = QUESTION_BLOCKED, .thread = thread};
}

TEST(a_scheduled_task_waits_for_its_time_or_for_a_worker)
{
    assert_script_leaves("pool scheduled(1)\ndelay 5s: \"mail\"", about_task(1),
                         "#1 “mail” still wait?|not due until 5 s|w1 waits as the leader");
    const char *busy = "pool scheduled(1)\nexecute sleep 3s\ndelay 1s:\nwait 2s";
    assert_script_leaves(busy, about_task(2), "only worker is busy|due since 1 s|past core 1");
    assert_ends_telling(busy, about_task(2), "start late?|2 s late, since w1 was busy with #1");
    assert_ends_telling(busy, about_task(1), "took it on time");
    assert_ends_telling("pool scheduled(1) startup=1s\nexecute", about_task(1), "only 1 s later");
    const char *overrun = "pool scheduled(2)\nscheduleAtFixedRate 1s: on-run(1, sleep 1500ms)\n"
                          "wait 1600ms";
    assert_script_leaves(overrun, (WhyQuestion){.kind = QUESTION_LATE, .task = 1},
                         "500 ms late: its run before was not over at 1 s");
    assert_script_leaves(overrun, about_task(1), "Run 3 of #1 is not due until 2 s");
}

TEST(a_series_says_what_stopped_it)
{
    static const char *const cases[][2] = {
        {"scheduleAtFixedRate 1s: on-run(40, throw)", "stop repeating?|Run 40 of #1 threw"},
        {"scheduleAtFixedRate 1s:\ncancel 1", "stop repeating?|main cancelled"},
        {"scheduleAtFixedRate 1s: cpu 1s\ncancel 1", "stop repeating?|main cancelled"},
        {"scheduleAtFixedRate 1s:\nshutdown", "The pool was shut down. That cancels|[advance.cas]"},
        {"scheduleAtFixedRate 1s: cpu 1s\nshutdown", "The pool was shut down. That cancels"},
        {"scheduleAtFixedRate 1s: cpu 1s\nshutdownNow", "shutdownNow() had stopped"},
        {"scheduleAtFixedRate 1s:\nshutdownNow", "waiting for its next run"},
        {"jdk 8\nscheduleAtFixedRate 1s: cpu 1s\nshutdown", "JDK 8 then neither"},
        {"shutdown\nscheduleAtFixedRate 1s:", "rejected?|already at TERMINATED"},
        {"delay 1s:\ncancel 1", "cancelled?|main cancelled the future"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *scenario = g_strconcat("pool scheduled(1)\n", cases[i][0], NULL);
        assert_ends_telling(scenario, about_task(1), cases[i][1]);
    }
    assert_ends_telling("pool scheduled(1) keep-periodic=on policy=block\ndelay 9s:\nshutdown\n"
                        "scheduleAtFixedRate 1s:\nhorizon 3s",
                        (WhyQuestion){.kind = QUESTION_REFUSED, .task = 2}, "went to BlockPolicy");
    assert_ends_telling("pool scheduled(1) keep-delayed=off\ndelay 1s:\nshutdown", about_task(1),
                        "set not to keep delayed tasks");
}

TEST(a_stage_is_explained_by_its_source)
{
    const char *chain = "pool fixed(1)\nasync sleep 1s\nthen 1: sleep 1s\nthen 2: throw\n"
                        "common.thenAsync 3:\nget 2\nthen 1:";
    g_autoptr(Session) session = tour_session(chain);
    tour_run_to(session, SITE_STAGE_GET, RESULT_WAITS);
    assert_tells(session, about_task(3), "follows #2, which is not done|follows #1|w1 sleeps");
    assert_ends_telling(chain, about_task(2), "w1 completed #1, so it went on");
    assert_ends_telling(chain, about_task(4), "fail?|never ran|The body of #3 threw");
    assert_ends_telling(chain, about_task(5), "done already when main called thenRun()");
    assert_ends_telling("pool fixed(1)\nasync sleep 1s\nthen 1:\nthen 1: sleep 1s\nget 1",
                        about_task(2), "main woke from get()");
    assert_ends_telling("pool fixed(1)\nasync 2 x sleep 1s\nthen 2:\nshutdownNow", about_task(3),
                        "dropped without a result|handed back");
    assert_ends_telling("pool fixed(1)\ncpus 2\ncommon.async", about_task(1), "for #1 alone");
}

TEST(a_thread_says_what_it_waits_for)
{
    ThreadId caller = thread_id(THREAD_SCRIPT, 0);
    ThreadId first = thread_id(THREAD_WORKER, 1);
    const char *idle = "pool scheduled(2)\ndelay 5s:\ndelay 9s:";
    assert_script_leaves(idle, about_wait(first), "took the lead|until 5 s");
    assert_script_leaves(idle, about_wait(thread_id(THREAD_WORKER, 2)), "no timer|w1 waits as the");
    assert_script_leaves(idle, about_worker(2), "here?|went into the queue|below core 2");
    assert_script_leaves("pool scheduled(0)\njdk 8\ndelay 5s:", about_wait(first), "w1 spins");
    assert_script_leaves("pool fixed(1) as a\npool fixed(1) as b\nexecute b.execute(sleep 9s), "
                         "b.join()",
                         about_wait(first),
                         "result of #3|[b] The pool's only worker|w2 sleeps in #2");
    const char *full = "pool core=1 queue=array(1) policy=block\nexecute 3 x sleep 9s\nhorizon 1s";
    assert_ends_telling(full, about_wait(caller), "calls put()|w1 sleeps in #1");
    assert_ends_telling(full, about_task(3), "still wait?|calls put()");
    assert_ends_telling("pool scheduled(1)\nscheduleAtFixedRate 1s:\nget 1\nhorizon 5s",
                        about_wait(caller), "which is periodic");
    assert_ends_telling("pool core=1 queue=sync policy=discard\ninvokeAll 2 x sleep 1s",
                        about_wait(caller), "#2, which was dropped|DiscardPolicy");
    assert_ends_telling("pool scheduled(1)\ndelay 9s:\nclose\nhorizon 1s", about_wait(caller),
                        "to terminate|#1, is not due until 9 s");
}

TEST(answers_are_about_the_right_pool)
{
    const char *two = "pool fixed(1) as a\npool cached as b\na.shutdown\nb.execute 20 x sleep 1s";
    assert_ends_telling(two, about_worker(1), "[b] w1 was idle for a whole keep-alive");
    assert_ends_telling(two, about_task(2), "[b] w2 was made for #2");
    assert_script_leaves(two, (WhyQuestion){.kind = QUESTION_NOT_TERMINATED, .pool = 1},
                         "the pool “b” not terminated?|Nobody has shut");
    assert_script_leaves(two, (WhyQuestion){.kind = QUESTION_NO_JVM_EXIT},
                         "[b] The pool's threads are not daemons, and it has 20");
    assert_script_leaves(
        "pool fixed(1) as a\npool fixed(1) as b\nexecute b.join(sleep 1s)\nexecute", about_task(3),
        "[a] No worker is free: each is waiting");
    assert_ends_telling("pool fixed(1) as a\npool fixed(1) as b\nexecute b.execute(), throw",
                        about_task(1), "The body of #1 threw");
    assert_ends_telling("pool fixed(1)\npool fixed(1) as b\nb.shutdown\nexecute b.execute()",
                        about_task(1), "#2, which was rejected");
    assert_script_leaves("pool forkjoin\npool fixed(1) as b\nexecute b.join(sleep 1s)",
                         about_task(1), "not finished?\nw1 needs the result of #2|w2 sleeps in #2");
    const char *cycle = "pool fixed(1) as a\npool fixed(1) as b\nexecute sleep 1s, b.join()\n"
                        "b.execute sleep 1s, a.join()";
    assert_ends_telling(cycle, about_task(3), "[b] Every worker waits|deadlock");
    assert_ends_telling(cycle, about_task(4), "[a] Every worker waits|deadlock");
    assert_ends_telling("pool fixed(1)\npool fixed(1) as b\nb.execute join()", about_task(2),
                        "[b] Every worker is waiting for another task's result");
    assert_ends_telling("pool fixed(1)\ninvokeAll 2 x cpu 2s within 1s", about_task(2),
                        "invokeAll() was cut short");
    assert_ends_telling("pool core=1 hooks=throw\nexecute", about_worker(1), "afterExecute threw");
}

TEST(each_pools_list_of_workers_says_how_many_it_leaves_out)
{
    assert_ends_telling("pool fixed(6) as a\npool fixed(6) as b\na.execute 6 x\nb.execute 6 x",
                        (WhyQuestion){.kind = QUESTION_NO_JVM_EXIT},
                        "w4 waits|2 more like these|w10 waits|2 more like these");
}

TEST(what_holds_up_a_scheduled_pool_or_a_socket)
{
    static const char *const cases[][2] = {
        {"pool scheduled(1)\ndelay 1s:\ndelay 9s:\nshutdown", "#2, is not due until 9 s"},
        {"pool scheduled(1)\ndelay 9s:\nshutdown\ncancel 1", "#1 is cancelled, but"},
        {"pool scheduled(1) keep-periodic=on\nscheduleAtFixedRate 1s:\nshutdown", "until #1 is"},
        {"pool fixed(1)\nexecute io 9s\nshutdownNow", "#1 is reading a socket"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_script_leaves(cases[i][0], (WhyQuestion){.kind = QUESTION_NOT_TERMINATED},
                             cases[i][1]);
}

static void assert_next_read_tells(Session *session, const char *parts)
{
    do
        assert_true(session_forward(session));
    while (!event_reads_local(&session_view(session)->last));
    g_autoptr(GArray) questions = why_questions(session_view(session));
    assert_tells(session, g_array_index(questions, WhyQuestion, 0), parts);
}

TEST(a_value_is_traced_to_where_it_was_stored)
{
    g_autoptr(Session) session = tour_session(
        "pool fixed(1)\npool virtual as v\ninheritable id\nstore id=a\nstore user=me\n"
        "execute read user, store user=ann, read user\nstore id=b\nexecute read user, read id\n"
        "v.execute read id");
    assert_next_read_tells(session, "user has no value");
    assert_next_read_tells(session, "#1 stored “ann” itself");
    assert_next_read_tells(session, "#1 stored “ann” on w1 and never cleared|#1 sets user");
    assert_next_read_tells(session, "“a” was copied from main|[add-worker.new]");
    assert_tells(session, about_task(2), "#2 reads user|“a” was copied from main");
    assert_next_read_tells(session, "“b” was copied from main|[virtual.start]");
    assert_tells(
        session,
        (WhyQuestion){.kind = QUESTION_LOCAL, .thread = thread_id(THREAD_WORKER, 1), .key = 1},
        "Where did user on w1 come from?|never cleared");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_forked_task_says_who_took_it_and_how),
        cmocka_unit_test(a_virtual_thread_says_what_holds_it_up),
        cmocka_unit_test(an_interrupt_goes_to_the_virtual_thread_and_not_its_carrier),
        cmocka_unit_test(a_scheduled_task_waits_for_its_time_or_for_a_worker),
        cmocka_unit_test(a_series_says_what_stopped_it),
        cmocka_unit_test(a_stage_is_explained_by_its_source),
        cmocka_unit_test(a_thread_says_what_it_waits_for),
        cmocka_unit_test(answers_are_about_the_right_pool),
        cmocka_unit_test(each_pools_list_of_workers_says_how_many_it_leaves_out),
        cmocka_unit_test(what_holds_up_a_scheduled_pool_or_a_socket),
        cmocka_unit_test(a_value_is_traced_to_where_it_was_stored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
