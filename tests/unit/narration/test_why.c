#include "engine/driver/driver.h"
#include "tests/support/test.h"
#include "tests/unit/narration/tour.h"
#include "tui/narration/reasons.h"
#include "tui/text/i18n.h"

static WhyQuestion about_task(TaskId task)
{
    return (WhyQuestion){.kind = QUESTION_TASK, .task = task};
}

static WhyQuestion about_worker(uint32_t number)
{
    return (WhyQuestion){.kind = QUESTION_THREAD, .thread = thread_id(THREAD_WORKER, number)};
}

static WhyQuestion about_state(RunState state)
{
    return (WhyQuestion){.kind = QUESTION_STATE, .state = state};
}

// The question, the verdict and the causes, one to a line, each link with the site of its step.
static char *told(const Session *session, WhyQuestion question)
{
    g_autoptr(WhyAnswer) answer = why_answer(session, question);
    const View *view = session_view(session);
    g_autofree char *asked = reasons_question(view, answer->question);
    g_autofree char *verdict = reasons_cause(view, &answer->verdict);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s\n%s\n", asked, verdict);
    for (guint i = 0; i < answer->causes->len; i++) {
        const Cause *cause = &g_array_index(answer->causes, Cause, i);
        g_autofree char *words = reasons_cause(view, cause);
        assert_in_range(cause->step, 0, view->step);
        if (cause->step)
            g_string_append_printf(text, "[%s] ",
                                   site_name(session_event(session, cause->step)->step.site));
        g_string_append_printf(text, "%s\n", words);
    }
    return g_string_free(text, false);
}

// The parts, with | between them, must occur in this order.
static void assert_tells(const Session *session, WhyQuestion question, const char *parts)
{
    g_autofree char *text = told(session, question);
    g_auto(GStrv) wanted = g_strsplit(parts, "|", -1);
    const char *rest = text;
    for (char **part = wanted; *part; part++) {
        rest = strstr(rest, *part);
        if (!rest) {
            fail_msg("no \"%s\" at its place in\n%s", *part, text);
            return;
        }
    }
}

static void assert_ends_telling(const char *scenario, WhyQuestion question, const char *parts)
{
    g_autoptr(Session) session = tour_session(scenario);
    session_seek(session, UINT32_MAX);
    assert_tells(session, question, parts);
}

TEST(a_rejection_is_traced_through_the_three_questions)
{
    g_autoptr(Session) session = tour_session(FOUR_WAYS);
    tour_run_to(session, SITE_REJECT_POLICY, RESULT_YES);
    g_autoptr(GArray) questions = why_questions(session_view(session));
    assert_tells(session, g_array_index(questions, WhyQuestion, 0), "refuse #7?|at max 4");
    session_seek(session, UINT32_MAX);
    g_autofree char *text = told(session, about_task(7));
    assert_string_equal(
        text,
        "Why was #7 rejected?\n"
        "The queue was full, with 2 tasks, and the workers were at max 4. So #7 went to "
        "AbortPolicy.\n"
        "[execute.core] With 4 workers the pool is not below core 2, so #7 tries the queue.\n"
        "[execute.offer] The queue is full, 2 of 2, so #7 needs a new worker.\n"
        "[add-worker.check] The pool already has 4 workers and max is 4, so #7 cannot have a "
        "new one.\n"
        "[reject.abort] #7 is rejected: execute() throws RejectedExecutionException at main.\n");
}

TEST(each_fate_has_its_own_reason)
{
    assert_ends_telling("pool core=1\nshutdown\nexecute", about_task(1),
                        "rejected?|already at TERMINATED|[advance.cas]|[reject.abort]");
    assert_ends_telling("pool core=1 queue=sync\nexecute 2 x sleep 1s", about_task(2),
                        "No worker was waiting at the SynchronousQueue");
    assert_ends_telling("pool core=1 queue=sync factory=fails(0)\nexecute", about_task(1),
                        "no thread could be had|factory returns null");
    assert_ends_telling("pool core=1 queue=array(1) policy=discard-oldest\nexecute 3 x sleep 1s",
                        about_task(2), "discarded?|#3 found the pool full|[reject.oldest]");
    assert_ends_telling("pool core=1 queue=sync policy=caller-runs\nexecute 2 x sleep 1s",
                        about_task(2), "had main, the caller, run it");
    assert_ends_telling(FOUR_WAYS, about_task(3),
                        "went through the queue, and w1 started it after 1 s");
    assert_ends_telling(FOUR_WAYS, about_task(5), "w3 was made for #5");

    const char *stopped = "pool core=1\nexecute 2 x sleep 1s\nshutdownNow";
    assert_ends_telling(stopped, about_task(1), "shutdownNow() interrupted w1|[stop.interrupt]");
    assert_ends_telling(stopped, about_task(2), "handed back?|[advance.cas]|[stop.return]");
    assert_ends_telling("pool core=1\nsubmit sleep 1s\ncancel 1", about_task(1),
                        "cancel(true) interrupted w1|[cancel.interrupt]");
    assert_ends_telling("pool core=2\nexecute join(throw)", about_task(1), "needed its child #2");
    assert_ends_telling("pool core=2\nexecute join(sleep 1s), throw", about_task(1),
                        "The body of #1");
    assert_ends_telling(
        "pool core=1\nguard trylock-before-interrupt off\nexecute sleep 1s\nshutdown",
        about_task(1), "shutdown() interrupted w1|“Lock, then interrupt” is off");
}

TEST(a_waiting_task_is_told_what_holds_it_up)
{
    g_autoptr(Session) session = tour_session("pool core=1 max=8\nexecute 3 x sleep 1s\nstats");
    tour_run_to(session, SITE_SCRIPT_RESULT, RESULT_YES);
    assert_tells(session, about_task(3),
                 "still wait?|only worker is busy|1 task ahead|w1 sleeps in #1 until 1 s|"
                 "Max 8 will never be used");
    assert_tells(session, about_task(1), "not finished?|running on w1");
    assert_tells(session, about_task(4), "does not exist yet");
    g_autoptr(Session) two = tour_session("pool core=2\nexecute 3 x sleep 1s\nstats");
    tour_run_to(two, SITE_SCRIPT_RESULT, RESULT_YES);
    assert_tells(two, about_task(3), "No worker is free: the pool has 2 workers");
    assert_ends_telling("pool core=1\nexecute join(sleep 1s)", about_task(2),
                        "deadlock|w1 waits for the result of #2");
    assert_ends_telling("pool core=0 max=1\nguard zero-worker-recheck off\nexecute", about_task(1),
                        "no worker to take #1|[execute.recheck]|“Check for no workers” is off");
}

TEST(workers_are_made_and_leave_for_a_reason)
{
    assert_ends_telling(FOUR_WAYS, about_worker(3),
                        "Why did w3 leave?|4 workers where core is 2|[get-task.poll]|"
                        "[get-task.spare]|[get-task.cas]");
    assert_ends_telling(FOUR_WAYS, about_worker(1), "Why is w1 here?|below core 2|no time limit");
    assert_ends_telling("pool core=1\nexecute throw", about_worker(1), "#1 threw|[exit.count]");
    assert_ends_telling("pool core=1\nexecute throw", about_worker(2), "to replace w1");
    assert_ends_telling("pool core=0 max=1\nexecute\nshutdown", about_worker(1),
                        "was at SHUTDOWN|[advance.cas]|[idle.interrupt]|[get-task.leave]");
    assert_ends_telling("pool core=0 max=2 queue=sync\nexecute 2 x sleep 1s\nset max=1",
                        about_worker(1), "2 workers where max is 1|[set.store]");
    // The view has forgotten this one.
    assert_ends_telling("pool cached\nexecute 20 x sleep 1s", about_worker(1),
                        "a whole keep-alive");
}

TEST(why_the_pool_does_not_grow)
{
    static const char *const cases[][2] = {
        {"pool core=2 max=4", "The pool has none"},
        {"pool core=2 max=4\nexecute", "below core 2"},
        {"pool cached", "It has no worker"},
        {"pool core=1 max=4 queue=array(5)\nexecute 3 x sleep 1s", "just 2 of 5"},
        {"pool core=1 max=4 queue=array(1)\nexecute 2 x sleep 1s", "if a task arrives now"},
        {"pool core=1 max=2 queue=array(1)\nexecute 3 x sleep 1s", "max is 2"},
        {"pool core=1 max=4\nexecute 3 x sleep 1s", "Max 4 will never be used"},
        {"pool core=1 max=4 queue=sync\nexecute", "w1 is waiting at the SynchronousQueue"},
        {"pool core=1 max=4 queue=eager(9)\nexecute", "no worker looks free"},
        {"pool core=4 factory=fails(1)\nexecute 2 x", "stops after 1"},
        {"pool core=4\nshutdown", "only while it is RUNNING"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Session) session = tour_session(cases[i][0]);
        tour_run_to(session, SITE_SCRIPT_END, RESULT_YES);
        assert_tells(session, (WhyQuestion){.kind = QUESTION_NO_GROWTH}, cases[i][1]);
    }
}

TEST(why_the_pool_has_not_terminated)
{
    static const char *const cases[][2] = {
        {"pool core=1\nexecute", "Nobody has shut the pool down"},
        {"pool core=1\nexecute 3 x sleep 1s\nshutdown", "still holds 2 tasks|w1 sleeps in #1"},
        {"pool core=1\nexecute sleep 1s\nshutdown", "still has 1 worker"},
        {"pool core=1\nexecute cpu 1s\nshutdownNow", "#1 only computes"},
        {"pool core=1 factory=fails(0)\nexecute\nshutdown", "only shutdownNow()|returns null"},
        {"pool core=1\nshutdown", "It has"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Session) session = tour_session(cases[i][0]);
        tour_run_to(session, SITE_SCRIPT_END, RESULT_YES);
        assert_tells(session, (WhyQuestion){.kind = QUESTION_NOT_TERMINATED}, cases[i][1]);
    }
}

static void step_until_next(Session *session, ThreadId thread, Site next)
{
    while (view_thread(session_view(session), thread)->next != next)
        assert_true(session_pick(session, thread));
}

TEST(the_jdks_sleeping_worker_is_explained)
{
    g_autoptr(Session) session =
        tour_session("pool core=1 queue=array(1) policy=discard-oldest\nexecute 3 x sleep 1s");
    ThreadId worker = thread_id(THREAD_WORKER, 1);
    tour_run_to(session, SITE_REJECT_STATE, RESULT_NO);
    assert_true(session_act(session, "shutdown", &(Problem){0}));
    step_until_next(session, thread_id(THREAD_LEARNER, 1), SITE_NONE);
    assert_true(session_fire_timer(session));
    step_until_next(session, worker, SITE_GET_TAKE);
    step_until_next(session, thread_id(THREAD_SCRIPT, 0), SITE_SCRIPT_END);
    session_seek(session, UINT32_MAX);
    assert_tells(session, (WhyQuestion){.kind = QUESTION_NOT_TERMINATED},
                 "w1 went to sleep|[advance.cas]|[get-task.queue]|[reject.oldest]");
}

static bool ends_asking_about_the_jvm(const char *scenario)
{
    g_autoptr(Session) session = tour_session(scenario);
    session_seek(session, UINT32_MAX);
    g_autoptr(GArray) questions = why_questions(session_view(session));
    for (guint i = 0; i < questions->len; i++)
        if (g_array_index(questions, WhyQuestion, i).kind == QUESTION_NO_JVM_EXIT)
            return true;
    return false;
}

TEST(the_jvm_is_asked_about_only_while_it_is_held)
{
    assert_true(ends_asking_about_the_jvm("pool core=2\nexecute 2 x"));
    assert_false(ends_asking_about_the_jvm("pool core=2\nexecute 2 x\nshutdown"));
    assert_false(ends_asking_about_the_jvm("pool core=2 daemon=on\nexecute sleep 1s"));
}

TEST(a_stranded_task_is_not_promised_a_turn)
{
    assert_ends_telling("pool core=0 max=1\nguard zero-worker-recheck off\nexecute", about_task(1),
                        "no worker|#1 is at the head of the queue.\n");
}

TEST(why_the_jvm_would_not_exit)
{
    WhyQuestion question = {.kind = QUESTION_NO_JVM_EXIT};
    assert_ends_telling("pool core=2\non-exit\nshutdown\nend\nexecute 2 x", question,
                        "2 workers alive|w1 waits for a task|Nobody has shut|hook cannot help");
    assert_ends_telling("pool core=2\nexecute 2 x\nshutdown", question, "It would exit");
    assert_ends_telling("pool core=2 daemon=on\nexecute sleep 1s", question, "The JVM has exited");
    g_autoptr(Session) session = tour_session(FOUR_WAYS);
    assert_tells(session, question, "main has not ended");
}

TEST(states_are_entered_or_passed_by)
{
    const char *orderly = "pool core=1\nexecute sleep 1s\nshutdown";
    assert_ends_telling(orderly, about_state(STATE_SHUTDOWN),
                        "main called shutdown()|[advance.cas]");
    assert_ends_telling(orderly, about_state(STATE_STOP), "not entered STOP|Only shutdownNow()");
    assert_ends_telling(orderly, about_state(STATE_TERMINATED),
                        "w1 found no worker|[advance.cas]|[get-task.leave]|[terminate.done]");
    assert_ends_telling("pool core=1\nshutdownNow", about_state(STATE_SHUTDOWN), "straight from");
}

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

static void check_answer(const Session *session, WhyQuestion question)
{
    g_autofree char *text = told(session, question);
    assert_lacks(text, "{");
    assert_lacks(text, "too long ago");
    assert_lacks(text, "does not exist");
    // A blank with nothing to fill it leaves a gap, or a task of "null".
    assert_lacks(text, "  ");
    assert_lacks(text, "\n ");
    assert_lacks(text, " .");
    assert_lacks(text, "for null");
    assert_lacks(text, "\nnull");
    assert_lacks(text, "of null");
    assert_lacks(text, "] null");
}

static void ask_everything(Session *session)
{
    const View *view = session_view(session);
    g_autoptr(GArray) questions = why_questions(view);
    i18n_set_language(view->step % 2 ? LANGUAGE_ZH : LANGUAGE_EN);
    for (guint i = 0; i < questions->len; i++)
        check_answer(session, g_array_index(questions, WhyQuestion, i));
    for (TaskId task = 1; task <= view->tasks_created; task++)
        check_answer(session, about_task(task));
    for (int i = 0; i < view_thread_count(view); i++)
        check_answer(session, why_question_about(view, view_thread_at(view, i)->id));
    WhyQuestion state = about_state(STATE_RUNNING + (int)view->step % RUN_STATE_COUNT);
    for (; state.pool < view->header->pool_count; state.pool++)
        check_answer(session, state);
    i18n_set_language(LANGUAGE_EN);
}

TEST(everything_has_an_answer_at_every_step)
{
    tour(0, 3, ask_everything);
    tour_at_random(60, ask_everything);
    tour(guard_bit(GUARD_COUNT) - 1, 2, ask_everything);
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

// Asked when the script has run its last line.
static void assert_script_leaves(const char *scenario, WhyQuestion question, const char *parts)
{
    g_autoptr(Session) session = tour_session(scenario);
    tour_run_to(session, SITE_SCRIPT_END, RESULT_YES);
    assert_tells(session, question, parts);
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
        cmocka_unit_test(a_rejection_is_traced_through_the_three_questions),
        cmocka_unit_test(each_fate_has_its_own_reason),
        cmocka_unit_test(a_waiting_task_is_told_what_holds_it_up),
        cmocka_unit_test(workers_are_made_and_leave_for_a_reason),
        cmocka_unit_test(why_the_pool_does_not_grow),
        cmocka_unit_test(why_the_pool_has_not_terminated),
        cmocka_unit_test(the_jdks_sleeping_worker_is_explained),
        cmocka_unit_test(why_the_jvm_would_not_exit),
        cmocka_unit_test(the_jvm_is_asked_about_only_while_it_is_held),
        cmocka_unit_test(a_stranded_task_is_not_promised_a_turn),
        cmocka_unit_test(states_are_entered_or_passed_by),
        cmocka_unit_test(a_forked_task_says_who_took_it_and_how),
        cmocka_unit_test(a_virtual_thread_says_what_holds_it_up),
        cmocka_unit_test(everything_has_an_answer_at_every_step),
        cmocka_unit_test(an_interrupt_goes_to_the_virtual_thread_and_not_its_carrier),
        cmocka_unit_test(a_scheduled_task_waits_for_its_time_or_for_a_worker),
        cmocka_unit_test(a_series_says_what_stopped_it),
        cmocka_unit_test(a_stage_is_explained_by_its_source),
        cmocka_unit_test(a_thread_says_what_it_waits_for),
        cmocka_unit_test(answers_are_about_the_right_pool),
        cmocka_unit_test(what_holds_up_a_scheduled_pool_or_a_socket),
        cmocka_unit_test(a_value_is_traced_to_where_it_was_stored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
