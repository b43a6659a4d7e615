#include "engine/driver/driver.h"
#include "tests/support/test.h"
#include "tests/unit/narration/tour.h"
#include "tui/narration/blanks.h"
#include "tui/narration/names.h"
#include "tui/narration/narrate.h"
#include "tui/narration/phrase.h"
#include "tui/text/i18n.h"

static void assert_says(const Session *session, const char *sentence)
{
    g_autofree char *said = narrate(session_view(session));
    assert_string_equal(said, sentence);
}

TEST(sentences_hold_the_real_values)
{
    g_autoptr(Session) session = tour_session(FOUR_WAYS);
    tour_run_to(session, SITE_EXECUTE_OFFER, RESULT_YES);
    assert_says(session, "There is room, so #3 joins the queue: 1 of 2 places taken.");
    tour_run_to(session, SITE_ADD_CHECK, RESULT_FULL);
    assert_says(session,
                "The pool already has 4 workers and max is 4, so #7 cannot have a new one.");
    i18n_set_language(LANGUAGE_ZH);
    assert_says(session, "已有 4 个工作线程，最大线程数是 4，不能再为 #7 新建了。");
    i18n_set_language(LANGUAGE_EN);

    tour_run_to(session, SITE_GET_CAS, RESULT_WON);
    g_autofree char *brief = narrate_event(session_header(session), &session_view(session)->last);
    assert_string_equal(brief, "count 4 → 3, leaves");
}

// What a sentence says will happen next. A guard that is off must not make any of it untrue.
static const struct {
    const char *words;
    Site next;
} promises[] = {
    {"asks for a", SITE_ADD_CHECK},
    {"asks for one", SITE_ADD_CHECK},
    {"needs a new worker", SITE_ADD_CHECK},
    {"tries the queue", SITE_EXECUTE_OFFER},
    {"tries to take it back", SITE_REMOVE},
    {"tries to wake one", SITE_IDLE_LOCK},
    {"will test whether it is idle", SITE_IDLE_TRY_LOCK},
    {"will not ask whether it is busy", SITE_IDLE_INTERRUPT},
    {"should start with no interrupt", SITE_WORKER_CLEAR},
    {"has to start with the interrupt", SITE_WORKER_INTERRUPT},
    {"whether enough workers remain", SITE_EXIT_FLOOR},
    {"only as long as the keep-alive", SITE_GET_POLL},
    {"for a task for ever", SITE_GET_TAKE},
    {"may not join", SITE_ADD_UNLOCK},
    {"dropping the oldest", SITE_REJECT_OLDEST},
    {"does nothing for", SITE_REJECT_DISCARD},
    {"may go back into the queue", SITE_REPEAT_OFFER},
    {"must go: either", SITE_SWEEP_REMOVE},
    {"runs the stage", SITE_TASK_START},
    {"becomes the result of the stage", SITE_STAGE_COMPLETE},
};

static bool was_promised[G_N_ELEMENTS(promises)];

static void check_true(Session *session)
{
    const View *view = session_view(session);
    const Event *event = &view->last;
    GuardSet off = view->header->guards_off;
    g_autofree char *sentence = narrate(view);
    assert_non_null(phrase_for(view->header, event, view));
    g_autofree char *brief = narrate_event(view->header, event);
    assert_lacks(sentence, "{");
    assert_lacks(brief, "{");
    if (!off && event->step.site != SITE_SERVICE_STATS) { // a report gives its figures as they are
        assert_lacks(sentence, " 0 workers");
        assert_lacks(sentence, " 0 tasks");
    }
    for (size_t i = 0; i < G_N_ELEMENTS(promises); i++) {
        if (!strstr(sentence, promises[i].words))
            continue;
        was_promised[i] = true;
        if (event->step.next != promises[i].next)
            fail_msg("\"%s\" is followed by %s", sentence, site_name(event->step.next));
    }
    static const char *const signs_of_guard_off[] = {
        "is off,", "is off:", "is off.", "tryLock off", "no CAS", "in the middle of a task"};
    for (size_t i = 0; !off && i < G_N_ELEMENTS(signs_of_guard_off); i++)
        assert_lacks(sentence, signs_of_guard_off[i]);
    if (off & guard_bit(GUARD_CTL_CAS) &&
        (event->step.site == SITE_ADD_CAS || event->step.site == SITE_GET_CAS))
        assert_contains(sentence, "With no CAS");
    if (strstr(sentence, "starts at -1"))
        assert_int_equal(view_thread(view, event->other)->lock, WORKER_NOT_BEGUN);
    if (event->step.site == SITE_IDLE_INTERRUPT && view_thread(view, event->other)->task_running)
        assert_contains(sentence, "in the middle of a task");
    if (event->step.site == SITE_ADD_JOIN && event->step.result == RESULT_YES &&
        at_least(view->pools[event->pool].ctl, STATE_STOP))
        assert_contains(sentence, "anyway");
}

TEST(sentences_stay_true_whichever_guards_are_off)
{
    tour(0, 8, check_true);
    tour_at_random(200, check_true);
    for (Guard guard = 0; guard < GUARD_COUNT; guard++)
        tour(guard_bit(guard), 4, check_true);
    tour(guard_bit(GUARD_COUNT) - 1, 4, check_true);
    for (size_t i = 0; i < G_N_ELEMENTS(promises); i++)
        if (!was_promised[i])
            fail_msg("no sentence says \"%s\"", promises[i].words);
}

TEST(a_lost_update_is_called_one)
{
    g_autoptr(Session) session =
        tour_session("pool core=1\nguard ctl-cas off\nthread a\nexecute\nend\nexecute");
    ThreadId first = thread_id(THREAD_SCRIPT, 0);
    ThreadId second = thread_id(THREAD_SCRIPT, 1);
    while (view_thread(session_view(session), first)->next != SITE_ADD_CAS)
        assert_true(session_pick(session, first));
    while (session_view(session)->last.step.site != SITE_ADD_CAS)
        assert_true(session_pick(session, second));
    assert_says(session,
                "With no CAS, a simply writes count 1, trusting the 0 that it read earlier.");
    assert_true(session_pick(session, first));
    g_autofree char *sentence = narrate(session_view(session));
    assert_contains(sentence, "wipes out the change");
}

static void check_waits(Session *session)
{
    const View *view = session_view(session);
    for (int i = 0; i < view_thread_count(view); i++) {
        g_autofree char *wait = narrate_wait(view, view_thread_at(view, i));
        assert_int_equal(wait == NULL, thread_may_step(view_thread_at(view, i)));
        assert_lacks(wait ? wait : "", "null");
        assert_lacks(wait ? wait : "", "∞");
    }
}

TEST(blocked_threads_say_what_they_wait_for)
{
    tour(0, 4, check_waits);
    tour_at_random(100, check_waits);
    g_autoptr(Session) session = tour_session(FOUR_WAYS);
    tour_run_to(session, SITE_GET_POLL, RESULT_WAITS);
    const View *view = session_view(session);
    g_autofree char *wait = narrate_wait(view, view_thread(view, view->last.thread));
    assert_string_equal(wait, "waits for a task until 6 s");
}

TEST(the_learner_is_not_given_the_wrong_verb)
{
    g_autoptr(Session) session = tour_session("pool core=1");
    assert_true(session_act(session, "execute", &(Problem){0}));
    assert_true(session_forward(session));
    assert_says(session, "Your thread calls execute() with a new task, #1.");
}

TEST(the_learner_fits_into_a_sentence_in_both_languages)
{
    g_autoptr(Session) session = tour_session("pool core=1");
    const TraceHeader *header = session_view(session)->header;
    const Event event = {.thread = thread_id(THREAD_LEARNER, 1)};
    g_autofree char *english = blanks_fill("So {thread} waits. {thread} idles.", header, &event);
    assert_string_equal(english, "So your thread waits. Your thread idles.");
    i18n_set_language(LANGUAGE_ZH);
    g_autofree char *chinese = blanks_fill("由 {thread} 释放 mainLock", header, &event);
    i18n_set_language(LANGUAGE_EN);
    assert_string_equal(chinese, "由你的线程释放 mainLock");
}

TEST(pools_and_tasks_are_named_where_they_have_names)
{
    g_autoptr(Session) session =
        tour_session("pool fixed(1)\npool scheduled(1) as clock\nclock.scheduleAtFixedRate 1s: "
                     "\"report\" shutdown");
    tour_run_to(session, SITE_TASK_START, RESULT_YES);
    assert_says(session, "w1 starts run 1 of #1 “report”, on time.");
    tour_run_to(session, SITE_REPEAT_CHECK, RESULT_NO);
    assert_says(session, "[clock] The pool has gone to SHUTDOWN meanwhile, so #1 “report” does not "
                         "go back into the queue.");
}

TEST(a_shared_step_is_told_as_its_case_needs)
{
    static const struct {
        const char *scenario;
        Site site;
        Result result;
        const char *words;
    } cases[] = {
        {"pool scheduled(1)\njdk 8\nscheduleAtFixedRate 1s: shutdown", SITE_SCHEDULED_DROP,
         RESULT_YES, "JDK 8 drops #1"},
        {"pool scheduled(1)\nscheduleAtFixedRate 1s: cpu 1s\ncancel 1", SITE_SCHEDULED_DROP,
         RESULT_YES, "has been cancelled"},
        {"pool scheduled(1)\nexecute throw", SITE_TASK_END, RESULT_THREW, "which nobody holds"},
        {"pool scheduled(1)\ndelay 1s:\nremove 1", SITE_REMOVE, RESULT_YES, "main removes #1"},
        {"pool scheduled(1)\nexecute 2 x cpu 1s\nremove 2", SITE_REMOVE, RESULT_NO, "a wrapper"},
        {"pool fixed(1)\nasync throw", SITE_TASK_END, RESULT_THREW, "CompletableFuture catches"},
        {"pool fixed(1)\nasync\nthen 1: cpu 1s", SITE_STAGE_ATTACH, RESULT_NO, "this very call"},
        {"pool fixed(1)\njdk 8\nexecute throw checked", SITE_WORKER_UNCAUGHT, RESULT_THREW,
         "wraps that in an Error"},
        {"pool fixed(1)\ninvokeAll 1 x cpu 2s within 1s", SITE_FUTURE_GET, RESULT_TIMED_OUT,
         "throws nothing"},
        {"pool virtual\nsubmit io 1s\ncancel 1", SITE_VIRTUAL_SLEEP, RESULT_INTERRUPTED,
         "SocketException"},
        {"pool cached\nexecute", SITE_EXECUTE_CORE, RESULT_NO, "Core is 0, so #1 tries the queue"},
        {"pool cached\nexecute", SITE_EXIT_FLOOR, RESULT_NO, "w1 was the last worker"},
        {"pool cached\nexecute sleep 1s\nexecute sleep 9s", SITE_EXIT_FLOOR, RESULT_NO,
         "need not keep any"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Session) session = tour_session(cases[i].scenario);
        tour_run_to(session, cases[i].site, cases[i].result);
        g_autofree char *sentence = narrate(session_view(session));
        assert_contains(sentence, cases[i].words);
    }
}

TEST(durations_are_rounded_for_reading)
{
    assert_string_equal(name_of_duration(0).text, "0 s");
    assert_string_equal(name_of_duration(1500).text, "0.0015 ms");
    assert_string_equal(name_of_duration(147818).text, "0.148 ms");
    assert_string_equal(name_of_duration(12345678).text, "12.3 ms");
    assert_string_equal(name_of_duration(1234567890).text, "1.235 s");
    assert_string_equal(name_of_duration(MINUTE).text, "60 s");
    assert_string_equal(name_of_duration(5 * MINUTE).text, "5 min");
    assert_string_equal(name_of_duration(FOREVER).text, "∞");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sentences_hold_the_real_values),
        cmocka_unit_test(sentences_stay_true_whichever_guards_are_off),
        cmocka_unit_test(a_lost_update_is_called_one),
        cmocka_unit_test(blocked_threads_say_what_they_wait_for),
        cmocka_unit_test(the_learner_is_not_given_the_wrong_verb),
        cmocka_unit_test(the_learner_fits_into_a_sentence_in_both_languages),
        cmocka_unit_test(pools_and_tasks_are_named_where_they_have_names),
        cmocka_unit_test(a_shared_step_is_told_as_its_case_needs),
        cmocka_unit_test(durations_are_rounded_for_reading),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
