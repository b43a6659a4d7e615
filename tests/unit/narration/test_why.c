// "Why?" about one ThreadPoolExecutor, and that any question has an answer.
#include "engine/driver/driver.h"
#include "tests/support/test.h"
#include "tests/unit/narration/answers.h"
#include "tests/unit/narration/tour.h"
#include "tui/narration/reasons.h"
#include "tui/text/i18n.h"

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
    assert_ends_telling("pool core=1\nexecute join(sleep 1s)", about_task(1),
                        "not finished?\nw1 needs the result of #2|deadlock");
    assert_ends_telling("pool core=0 max=1\nguard zero-worker-recheck off\nexecute", about_task(1),
                        "no worker to take #1|[execute.recheck]|#1 is at the head of the "
                        "queue.\n|“Check for no workers” is off");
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
    assert_ends_telling("pool core=1\nexecute 2 x sleep 1s\nshutdownNow", about_worker(1),
                        "at STOP, where a worker takes no more tasks");
    assert_ends_telling("pool core=0 max=2 queue=sync\nexecute 2 x sleep 1s\nset max=1",
                        about_worker(1), "2 workers where max is 1|[set.store]");
    // The view has forgotten this one.
    assert_ends_telling("pool cached\nexecute 20 x sleep 1s", about_worker(1),
                        "a whole keep-alive");
}

TEST(a_wait_that_is_cited_as_a_step_is_not_told_again)
{
    g_autoptr(Session) session = tour_session("pool core=1\nexecute join(sleep 1s)");
    session_seek(session, UINT32_MAX);
    g_autofree char *text = told(session, about_worker(1));
    const char *first = strstr(text, "[future.get]");
    assert_non_null(first);
    assert_lacks(first + 1, "[future.get]");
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
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_script_leaves(cases[i][0], (WhyQuestion){.kind = QUESTION_NO_GROWTH}, cases[i][1]);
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
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_script_leaves(cases[i][0], (WhyQuestion){.kind = QUESTION_NOT_TERMINATED},
                             cases[i][1]);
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

// Two steps may read alike. How things stand is said once.
static void assert_repeats_nothing(const Session *session, WhyQuestion question)
{
    g_autoptr(WhyAnswer) answer = why_answer(session, question);
    g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_add(said, reasons_cause(session_view(session), &answer->verdict));
    for (guint i = 0; i < answer->causes->len; i++) {
        const Cause *cause = &g_array_index(answer->causes, Cause, i);
        if (cause->kind != CAUSE_STEP && cause->kind != CAUSE_OMITTED &&
            !g_hash_table_add(said, reasons_cause(session_view(session), cause)))
            fail_msg("cause %u is said twice in\n%s", i, told(session, question));
    }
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
    assert_repeats_nothing(session, question);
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rejection_is_traced_through_the_three_questions),
        cmocka_unit_test(each_fate_has_its_own_reason),
        cmocka_unit_test(a_waiting_task_is_told_what_holds_it_up),
        cmocka_unit_test(workers_are_made_and_leave_for_a_reason),
        cmocka_unit_test(a_wait_that_is_cited_as_a_step_is_not_told_again),
        cmocka_unit_test(why_the_pool_does_not_grow),
        cmocka_unit_test(why_the_pool_has_not_terminated),
        cmocka_unit_test(the_jdks_sleeping_worker_is_explained),
        cmocka_unit_test(the_jvm_is_asked_about_only_while_it_is_held),
        cmocka_unit_test(why_the_jvm_would_not_exit),
        cmocka_unit_test(states_are_entered_or_passed_by),
        cmocka_unit_test(everything_has_an_answer_at_every_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
