#include "engine/driver/driver.h"
#include "lessons/builtin/listing.h"
#include "tests/support/scenarios.h"
#include "tests/support/test.h"
#include "tests/unit/narration/tour.h"
#include "tui/stage/source/source.h"

static char *drawn(const Session *session, int width, int height, SourcePane pane)
{
    g_autoptr(Canvas) canvas = canvas_new(width, height);
    g_autoptr(ProgramPane) program = program_pane_new();
    pane.program = program;
    source_pane_draw(canvas_area(canvas), session, pane);
    return canvas_text(canvas);
}

static void assert_shows(const Session *session, SourcePane pane, const char *pattern)
{
    g_autofree char *text = drawn(session, 80, 20, pane);
    if (!g_regex_match_simple(pattern, text, 0, 0))
        fail_msg("no /%s/ in\n%s", pattern, text);
}

TEST(every_site_and_guard_of_the_executor_has_a_line)
{
    for (int site = 0; site < SITE_COUNT; site++) {
        Method method = site_method(site);
        if (method <= METHOD_SCRIPT || method == METHOD_TASK)
            continue;
        if (!listing_find(LISTING_JAVA, site, "") || !listing_find(LISTING_JAVA_8, site, ""))
            fail_msg("%s has no line in Java", site_name(site));
        bool is_in_pool = (method < METHOD_TASK || method >= METHOD_SCHEDULE) &&
                          site != SITE_REJECT_FORCE && site != SITE_REJECT_STORE &&
                          site != SITE_WORKER_STARTUP;
        if (is_in_pool && !listing_find(LISTING_C, site, ""))
            fail_msg("%s has no line in C", site_name(site));
    }
    for (ListingLanguage language = 0; language < LISTING_LANGUAGES; language++) {
        GuardSet found = 0;
        for (guint i = 0; i < listing_all(language)->len; i++) {
            const Listing *listing = listing_all(language)->pdata[i];
            for (int line = 0; line < listing->length; line++)
                found |= listing->lines[line].guards;
        }
        assert_int_equal(found, guard_bit(GUARD_COUNT) - 1);
    }
}

static void check_marked(Session *session)
{
    const Event *last = &session_view(session)->last;
    const char *mark = last->step.site == SITE_NONE || last->step.site == SITE_TIMER ? "▷" : "▶";
    for (SourceLanguage language = SOURCE_JAVA; language <= SOURCE_C; language++) {
        g_autofree char *taken = drawn(session, 38, 3, (SourcePane){.language = language});
        if (!strstr(taken, mark))
            fail_msg("%s %s:\n%s", site_name(last->step.site), result_name(last->step.result),
                     taken);
        g_autofree char *next =
            drawn(session, 38, 3, (SourcePane){.language = language, .shows_next = true});
        if (last->step.next && !strstr(next, "▷") && !strstr(next, "▶"))
            fail_msg("%s, then %s:\n%s", site_name(last->step.site), site_name(last->step.next),
                     next);
    }
}

TEST(every_step_is_marked_even_in_the_smallest_pane)
{
    tour(0, 3, check_marked);
    tour_at_random(60, check_marked);
    tour(guard_bit(GUARD_COUNT) - 1, 2, check_marked);
}

TEST(each_line_of_this_call_shows_what_decided_it)
{
    g_autoptr(Session) session = tour_session(FOUR_WAYS);
    tour_run_to(session, SITE_REJECT_POLICY, RESULT_YES);
    SourcePane pane = {0};
    assert_shows(session, pane, "main · execute");
    assert_shows(session, pane, "< corePoolSize\\) \\{ +4 < 2 no");
    assert_shows(session, pane, "offer\\(task\\)\\) \\{ +was 2/2 full");
    assert_shows(session, pane, "addWorker\\(task, false\\)\\) return; +4 ≥ 4 false");
    assert_shows(session, pane, "▶ +reject\\(task\\); +#7");
    // Earlier calls took these lines, but this one did not.
    assert_shows(session, pane, "addWorker\\(task, true\\)\\) return; +│");
    assert_shows(session, pane, "workerCountOf\\(c\\) == 0\\) +│");
}

TEST(the_title_is_the_call_path_as_far_as_it_fits)
{
    g_autoptr(Session) session = tour_session("pool core=1\nexecute\nshutdown");
    tour_run_to(session, SITE_TERMINATE_CAS, RESULT_WON);
    assert_shows(session, (SourcePane){0}, "w1 · runWorker › processWorkerExit › tryTerminate");
    g_autofree char *narrow = drawn(session, 38, 3, (SourcePane){0});
    assert_contains(narrow, "w1 · tryTerminate");
}

TEST(a_paused_thread_shows_its_next_step_and_its_wait)
{
    g_autoptr(Session) session = tour_session("pool core=1\nexecute\nwait 1s\nstats");
    assert_shows(session, (SourcePane){0}, "▷ +pool.execute\\(");
    tour_run_to(session, SITE_SCRIPT_WAIT, RESULT_YES);
    SourcePane worker = {.thread = thread_id(THREAD_WORKER, 1)};
    assert_shows(session, worker, "▷ +: workQueue.take\\(\\); +waits");
    assert_shows(session, worker, "waits for a task, with no time limit");
    assert_shows(session, (SourcePane){.shows_next = true},
                 "▶ +Thread.sleep\\(1_000\\);.*\n.*▷ +pool.toString");
}

TEST(a_run_that_is_cut_off_stays_on_the_last_line_that_ran)
{
    g_autoptr(Session) at_horizon = tour_session("pool core=1\nhorizon 1s\nexecute sleep 2s");
    tour_run_to(at_horizon, SITE_JVM_HALT, RESULT_YES);
    assert_shows(at_horizon, (SourcePane){0}, "▶ +sleep\\(2s");

    g_autoptr(Session) out_of_threads =
        tour_session("pool cached\nmemory threads=2\nexecute 3 x sleep 1s");
    tour_run_to(out_of_threads, SITE_JVM_HALT, RESULT_YES);
    assert_shows(out_of_threads, (SourcePane){0}, "▶ +pool.execute.* #2 OutOfMemoryError");

    g_autoptr(Session) exited = tour_session("pool core=1\nexit");
    tour_run_to(exited, SITE_JVM_HALT, RESULT_YES);
    assert_shows(exited, (SourcePane){0}, "▶ +halt\\(\\)");
}

TEST(a_script_stays_on_a_line_until_its_last_copy)
{
    g_autoptr(Session) session = tour_session("pool core=1\nexecute 2 x\nexecute cpu 1s");
    SourcePane caller = {.thread = thread_id(THREAD_SCRIPT, 0)};
    tour_run_to(session, SITE_TASK_END, RESULT_YES);
    assert_shows(session, caller, "▷ +pool.execute.*; // ×2");
    tour_run_to(session, SITE_TASK_END, RESULT_YES);
    assert_shows(session, caller, "▷ +pool.execute.*compute\\(1_000\\)");
}

TEST(a_task_shows_its_own_body)
{
    g_autoptr(Session) session =
        tour_session("pool core=1\nresource db 1\nexecute sleep 1s, use db 2s, throw");
    tour_run_to(session, SITE_TASK_ACQUIRE, RESULT_YES);
    tour_run_to(session, SITE_TASK_SLEEP, RESULT_WAITS);
    assert_shows(session, (SourcePane){0}, "sleep\\(1s\\); +✓.*\n.*db.acquire.*\n.*▶ +sleep\\(2s");
    tour_run_to(session, SITE_TASK_END, RESULT_THREW);
    assert_shows(session, (SourcePane){0}, "▶ +throw new");
}

TEST(a_guard_that_is_off_is_struck_out)
{
    g_autoptr(Session) session =
        tour_session("pool core=0 max=1\nguard zero-worker-recheck off\nexecute");
    tour_run_to(session, SITE_EXECUTE_RECHECK, RESULT_NO);
    assert_shows(session, (SourcePane){0}, "✂ +addWorker\\(null, false\\)");
    assert_shows(session, (SourcePane){0}, "│ +if \\(!isRunning\\(c\\) && remove");
    assert_shows(session, (SourcePane){.language = SOURCE_C}, "✂ +if \\(GUARD\\(ZERO_WORKER");
}

TEST(shared_sites_show_the_right_method)
{
    g_autoptr(Session) session = tour_session("pool core=1 queue=sync policy=discard-oldest\n"
                                              "set max=1\nexecute 2 x sleep 1s");
    tour_run_to(session, SITE_SET_STORE, RESULT_YES);
    assert_shows(session, (SourcePane){0}, "▶ +maximumPoolSize = n");
    tour_run_to(session, SITE_REJECT_STATE, RESULT_NO);
    assert_shows(session, (SourcePane){0}, "DiscardOldestPolicy");
}

TEST(an_exception_passes_through_run_worker)
{
    g_autoptr(Session) session = tour_session("pool core=1 hooks=log\nsubmit throw\nexecute throw");
    tour_run_to(session, SITE_WORKER_AFTER, RESULT_YES);
    assert_shows(session, (SourcePane){0}, "▶ +afterExecute\\(task, null");
    tour_run_to(session, SITE_TASK_END, RESULT_THREW);
    assert_shows(session, (SourcePane){.shows_next = true}, "▷ +afterExecute\\(task, thrown");
    tour_run_to(session, SITE_WORKER_AFTER, RESULT_YES);
    assert_shows(session, (SourcePane){0}, "▶ +afterExecute\\(task, thrown.*\n.*throw thrown");
}

TEST(a_listing_has_its_parts_and_no_more_of_the_class)
{
    const Listing *idle = listing_find(LISTING_JAVA, SITE_IDLE_TRY_LOCK, "");
    assert_string_equal(idle->lines[idle->length - 4].code, "");
    assert_string_equal(idle->lines[idle->length - 3].code, "boolean tryLock() {");
    for (guint i = 0; i < listing_all(LISTING_JAVA)->len; i++) {
        const Listing *listing = listing_all(LISTING_JAVA)->pdata[i];
        int depth = 0;
        for (int line = 0; line < listing->length; line++)
            for (const char *at = listing->lines[line].code; *at; at++)
                depth += (*at == '{') - (*at == '}');
        assert_int_equal(depth, 0);
        assert_string_equal(listing->lines[listing->length - 1].code, "}");
    }
}

TEST(the_c_is_the_engines_own)
{
    g_autoptr(Session) session = tour_session(FOUR_WAYS);
    SourcePane pane = {.language = SOURCE_C};
    tour_run_to(session, SITE_EXECUTE_OFFER, RESULT_YES);
    assert_shows(session, pane, "▶ +if \\(is_running\\(c\\) && queue_offer");
    tour_run_to(session, SITE_GET_SPARE, RESULT_NO);
    assert_shows(session, pane, "▶ +[^S]+spare: no");
    assert_shows(session, pane, "engine/pool/worker.c:\\d+");
}

TEST(no_policy_is_shown_in_place_of_another)
{
    assert_null(listing_find(LISTING_JAVA, SITE_REJECT_DISCARD, "some-new-policy"));
    assert_string_equal(listing_find(LISTING_JAVA, SITE_REJECT_DISCARD, "discard")->title,
                        "DiscardPolicy");

    g_autoptr(Session) session =
        session_open(must_parse("pool cached\nmemory threads=2\nexecute 2 x sleep 1s"), false);
    while (session_view(session)->last.step.site != SITE_REJECT_ERROR)
        assert_true(session_forward(session));
    assert_shows(session, (SourcePane){0}, "pool.execute.* OutOfMemoryError");
}

TEST(a_scheduled_pool_shows_its_own_queue_and_its_own_run)
{
    g_autoptr(Session) session = tour_session(
        "pool fixed(1)\npool scheduled(2) as s\n"
        "s.scheduleAtFixedRate 1s: on-run(1, sleep 5ms), io 9ms, on-run(2, throw checked)");
    SourcePane pane = {0};
    tour_run_to(session, SITE_FUTURE_CLAIM, RESULT_YES);
    assert_shows(session, pane, "runAndReset");
    assert_shows(session, (SourcePane){.language = SOURCE_C}, "▶ +Thrown thrown = claim");
    tour_run_to(session, SITE_GET_TAKE, RESULT_WAITS);
    assert_shows(session, pane, "▶ +waitAsLeader\\(firstDelay\\(\\)\\); +986 ms");
    tour_run_to(session, SITE_GET_TAKE, RESULT_WAITS);
    assert_shows(session, pane, "leader != null\\).*\n.*▶ +available.await");
    tour_run_to(session, SITE_TASK_IO, RESULT_WAITS);
    assert_shows(session, pane, "sleep\\(5ms\\); +│.*\n.*\n.*▶ +readSocket\\(9ms");
    tour_run_to(session, SITE_TASK_END, RESULT_THREW);
    assert_shows(session, pane, "run == 2.*\n.*▶ +throw new IOException");
}

TEST(a_periodic_task_with_a_child_is_still_periodic)
{
    g_autoptr(Session) session =
        tour_session("pool scheduled(1)\nscheduleAtFixedRate 1s: execute(), throw");
    tour_run_to(session, SITE_FUTURE_COMPLETE, RESULT_WON);
    assert_shows(session, (SourcePane){0}, "runAndReset");
    tour_run_to(session, SITE_FUTURE_COMPLETE, RESULT_WON);
    assert_shows(session, (SourcePane){0}, "FutureTask.run ─");
}

TEST(jdk_8_has_its_own_lines)
{
    g_autoptr(Session) session = tour_session("jdk 8\npool core=1 hooks=log\nset core=2\nexecute");
    tour_run_to(session, SITE_SET_CHECK, RESULT_YES);
    assert_shows(session, (SourcePane){0}, "int n\\) \\{.*\n.*▶ +boolean ok = n >= 0; ");
    tour_run_to(session, SITE_WORKER_AFTER, RESULT_YES);
    assert_shows(session, (SourcePane){0}, "throw thrown.*\n.*\n.*▶ +afterExecute\\(task, null");

    g_autoptr(Session) dropping =
        tour_session("jdk 8\npool scheduled(1)\nscheduleAtFixedRate 1s: shutdown");
    tour_run_to(dropping, SITE_SCHEDULED_DROP, RESULT_YES);
    assert_shows(dropping, (SourcePane){0}, "RunState\\(task\\)\\) \\{.*\n.*▶ +return;");
}

TEST(a_local_is_shown_where_it_is_used)
{
    g_autoptr(Session) session =
        tour_session("pool fixed(1)\npool fixed(1) as b\nread user\nexecute store user=ann, read "
                     "user, b.execute()");
    tour_run_to(session, SITE_TASK_LOCAL, RESULT_NO);
    assert_shows(session, (SourcePane){0}, "▶ +user.get\\(\\); +null");
    tour_run_to(session, SITE_TASK_START, RESULT_YES);
    tour_run_to(session, SITE_SCRIPT_TASK, RESULT_YES);
    assert_shows(session, (SourcePane){0}, "user.set.*\n.*user.get\\(\\); +ann.*\n.*▶ +b.execute");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_site_and_guard_of_the_executor_has_a_line),
        cmocka_unit_test(every_step_is_marked_even_in_the_smallest_pane),
        cmocka_unit_test(each_line_of_this_call_shows_what_decided_it),
        cmocka_unit_test(the_title_is_the_call_path_as_far_as_it_fits),
        cmocka_unit_test(a_paused_thread_shows_its_next_step_and_its_wait),
        cmocka_unit_test(a_run_that_is_cut_off_stays_on_the_last_line_that_ran),
        cmocka_unit_test(a_script_stays_on_a_line_until_its_last_copy),
        cmocka_unit_test(a_task_shows_its_own_body),
        cmocka_unit_test(a_guard_that_is_off_is_struck_out),
        cmocka_unit_test(shared_sites_show_the_right_method),
        cmocka_unit_test(an_exception_passes_through_run_worker),
        cmocka_unit_test(a_listing_has_its_parts_and_no_more_of_the_class),
        cmocka_unit_test(the_c_is_the_engines_own),
        cmocka_unit_test(no_policy_is_shown_in_place_of_another),
        cmocka_unit_test(a_scheduled_pool_shows_its_own_queue_and_its_own_run),
        cmocka_unit_test(a_periodic_task_with_a_child_is_still_periodic),
        cmocka_unit_test(jdk_8_has_its_own_lines),
        cmocka_unit_test(a_local_is_shown_where_it_is_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
