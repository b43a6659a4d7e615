#include "tests/unit/engine/learner.h"

#include "tests/support/scenarios.h"
#include "tests/support/test.h"

void learner_act(Session *session, const char *statement)
{
    Problem problem = {0};
    if (!session_act(session, statement, &problem))
        fail_msg("%s: %s", statement, problem.message);
}

void learner_move_at_random(Session *session, Random *random)
{
    static const char *const statements[] = {
        "execute sleep 1s", "submit throw", "shutdown", "get 1",
        "cancel 2",         "set core=1",   "stats",    "load every=1s for 2s: cpu 1s"};
    const View *view = session_view(session);
    switch (random_below(random, 6)) {
    case 0:
        session_pass_time(session, session_now(session) + 123456789);
        session_act(session, statements[random_below(random, G_N_ELEMENTS(statements))],
                    &(Problem){0});
        break;
    case 1:
        session_fire_timer(session);
        break;
    case 2:
        session_seek(session, view->step - MIN(view->step, random_below(random, 9)));
        break;
    case 3:
        session_seek(session, view->step + random_below(random, 40));
        break;
    default:
        session_pick(session,
                     view_thread_at(view, (int)random_below(random, view->threads->len))->id);
    }
}

Session *learner_reopen(const Session *session)
{
    g_autofree char *text = session_save(session);
    return session_open(must_parse(text), false);
}

void assert_takes_same_steps(Session *copy, const Session *original)
{
    session_seek(copy, session_last(original));
    assert_int_equal(session_view(copy)->step, session_last(original));
    if (!session_problem(original))
        assert_null(session_problem(copy));
    for (StepNumber step = session_first(original) + 1; step <= session_last(original); step++) {
        const Event *event = session_event(copy, step), *expected = session_event(original, step);
        assert_int_equal(event->thread, expected->thread);
        assert_int_equal(event->step.site, expected->step.site);
        assert_int_equal(event->task, expected->task);
        assert_int_equal(event->time, expected->time);
    }
}
