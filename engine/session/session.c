#include "engine/session/session.h"

#include "engine/scenario/format.h"
#include "engine/session/metrics_cache.h"

// About a tenth of a second of real threads taking turns.
enum { LIVE_REPLAY_LIMIT = 5000 };

struct Session {
    Scenario *scenario;
    History *history;
    Meter *meter;
    MoveLog *moves; // to the end of the history, where the run stands
    Run *run;
    ScheduleReader reader;
    View *view;
    Nanos now;
    unsigned edits;
};

// On a machine that will not give even the first thread, the model stands in.
static Run *new_run(const Session *session, bool live)
{
    Run *run = run_new(session->scenario, (RunOptions){.live = live, .interactive = true});
    if (!live || run_summary(run).ending != ENDING_OUT_OF_THREADS)
        return run;
    run_free(run);
    return new_run(session, false);
}

static void start(Session *session, bool live)
{
    session->meter = meter_new(session->scenario);
    session->history = history_new(session->scenario, meter_heir(session->meter));
    session->moves = move_log_new();
    session->run = new_run(session, live);
    session->reader = schedule_reader_start(session->scenario);
    session->view = history_view_at(session->history, NULL, 0);
    session->now = 0;
}

static void stop(Session *session)
{
    run_free(session->run);
    view_free(session->view);
    g_array_unref(session->moves);
    history_free(session->history);
    meter_free(session->meter);
}

Session *session_new(Scenario *scenario, bool live)
{
    Session *session = g_new0(Session, 1);
    session->scenario = scenario;
    start(session, live);
    return session;
}

void session_free(Session *session)
{
    if (!session)
        return;
    stop(session);
    scenario_free(session->scenario);
    g_free(session);
}

const Scenario *session_scenario(const Session *session)
{
    return session->scenario;
}

const View *session_view(const Session *session)
{
    return session->view;
}

StepNumber session_first(const Session *session)
{
    return history_first(session->history);
}

StepNumber session_last(const Session *session)
{
    return history_last(session->history);
}

const Event *session_event(const Session *session, StepNumber step)
{
    return history_event(session->history, step);
}

const Metrics *session_metrics(const Session *session)
{
    return meter_read(session->meter, NEEDLE_CURSOR, session->history, session->view->step);
}

const Metrics *session_last_metrics(const Session *session)
{
    return meter_read(session->meter, NEEDLE_END, session->history, session_last(session));
}

static bool is_in_past(const Session *session)
{
    return session->view->step < session_last(session);
}

// The log says "default" wherever that gives the same step, which keeps saved runs short.
static Move plainest(Move move, ThreadId default_thread, const Event *event)
{
    if (move.kind == MOVE_ACT)
        return move;
    if (event->site == SITE_TIMER)
        return (Move){.kind = default_thread ? MOVE_TIMER : MOVE_DEFAULT};
    int place = event->site == SITE_ADD_JOIN ? move.place : 0;
    if (event->thread == default_thread)
        return (Move){.kind = MOVE_DEFAULT, .place = place};
    return (Move){.kind = MOVE_THREAD, .thread = event->thread, .place = place};
}

static void record(Session *session, Move move, ThreadId default_thread, const Event *event)
{
    move_log_append(session->moves, plainest(move, default_thread, event));
    view_apply(session->view, event);
    history_append(session->history, session->view);
    session->now = event->time;
}

static ThreadId default_thread(const Run *run)
{
    return rt_id(runtime_default_thread(run_runtime(run)));
}

bool session_forward(Session *session)
{
    if (is_in_past(session)) {
        view_apply(session->view, session_event(session, session->view->step + 1));
        session->now = session->view->last.time;
        return true;
    }
    ThreadId usual = default_thread(session->run);
    Move move;
    Event event;
    if (!schedule_reader_step(&session->reader, session->run, &move, &event))
        return false;
    record(session, move, usual, &event);
    return true;
}

void session_seek(Session *session, StepNumber step)
{
    StepNumber known = CLAMP(step, session_first(session), session_last(session));
    session->view = history_view_at(session->history, session->view, known);
    while (session->view->step < step && session_forward(session))
        continue;
    session->now = session->view->last.time;
}

Nanos session_now(const Session *session)
{
    return session->now;
}

Nanos session_next_time(Session *session)
{
    if (is_in_past(session))
        return session_event(session, session->view->step + 1)->time;
    if (session->reader.problem.message)
        return FOREVER;
    const Runtime *runtime = run_runtime(session->run);
    Move move = schedule_reader_next(&session->reader, session->run);
    if (move.kind == MOVE_ACT)
        return MAX(move.at, runtime_now(runtime));
    return runtime_next_time(runtime);
}

void session_pass_time(Session *session, Nanos until)
{
    Nanos next = session_next_time(session);
    if (next != FOREVER)
        session->now = CLAMP(until, session->now, MAX(next, session->now));
}

MoveLog *session_moves(const Session *session)
{
    MoveLog *moves = g_array_copy(session->moves);
    move_log_truncate(moves, session->view->step);
    return moves;
}

static Run *replay_to_cursor(const Session *session, bool live)
{
    g_autoptr(GArray) moves = session_moves(session);
    Run *run = new_run(session, live && session->view->step <= LIVE_REPLAY_LIMIT);
    move_log_replay(moves, run, (Observer){0});
    return run;
}

// Makes the cursor the end of the history, with `run` standing there.
static void adopt(Session *session, Run *run)
{
    if (run == session->run)
        return;
    run_free(session->run);
    session->run = run;
    history_cut(session->history, session->view->step);
    meter_cut(session->meter, session->view->step);
    move_log_truncate(session->moves, session->view->step);
}

static bool make_move(Session *session, Move move, Problem *problem)
{
    Run *run =
        is_in_past(session) ? replay_to_cursor(session, session_is_live(session)) : session->run;
    ThreadId usual = default_thread(run);
    Event event;
    if ((move.kind == MOVE_ACT && !run_check_action(run, move.statement, problem)) ||
        !run_move(run, move, &event)) {
        if (run != session->run)
            run_free(run);
        return false;
    }
    adopt(session, run);
    schedule_reader_abandon(&session->reader);
    session->edits++;
    record(session, move, usual, &event);
    return true;
}

static bool session_move(Session *session, Move move)
{
    return make_move(session, move, &(Problem){0});
}

bool session_pick(Session *session, ThreadId thread)
{
    const ThreadView *picked = view_thread(session->view, thread);
    return picked && thread_may_step(picked) &&
           session_move(session, (Move){.kind = MOVE_THREAD, .thread = thread});
}

bool session_fire_timer(Session *session)
{
    return session_move(session, (Move){.kind = MOVE_TIMER});
}

bool session_act(Session *session, const char *statement, Problem *problem)
{
    Move move = {.kind = MOVE_ACT,
                 .statement = scenario_parse_action(session->scenario, statement, problem),
                 .at = session->now};
    return move.statement && (make_move(session, move, problem) ||
                              PROBLEM(problem, move.statement->place,
                                      N_("there are too many threads to start another")));
}

unsigned session_edits(const Session *session)
{
    return session->edits;
}

bool session_is_live(const Session *session)
{
    return run_is_live(session->run);
}

void session_set_live(Session *session, bool live)
{
    if (live == session_is_live(session))
        return;
    if (live && session->view->step > LIVE_REPLAY_LIMIT) {
        stop(session);
        start(session, true);
        return;
    }
    if (session->view->step == 0 && session->edits == 0)
        session->reader = schedule_reader_start(session->scenario);
    else if (is_in_past(session))
        schedule_reader_abandon(&session->reader);
    adopt(session, replay_to_cursor(session, live));
}

const Problem *session_problem(const Session *session)
{
    const Problem *problem = run_problem(session->run);
    if (problem)
        return problem;
    return session->reader.problem.message ? &session->reader.problem : NULL;
}

// The history, and then what is left of a schedule that has been followed only in part.
static MoveLog *whole_trail(const Session *session)
{
    MoveLog *moves = g_array_copy(session->moves);
    ScheduleReader reader = session->reader;
    if (!schedule_reader_has_fixed_entries(&reader))
        return moves;
    g_autoptr(Run) run = new_run(session, false);
    move_log_replay(moves, run, (Observer){0});
    while (schedule_reader_has_fixed_entries(&reader)) {
        ThreadId usual = default_thread(run);
        Move move;
        Event event;
        if (!schedule_reader_step(&reader, run, &move, &event))
            break;
        move_log_append(moves, plainest(move, usual, &event));
    }
    return moves;
}

char *session_save(const Session *session)
{
    const Scenario *scenario = session->scenario;
    g_autofree char *text = scenario_text(scenario);
    g_autoptr(GArray) moves = whole_trail(session);
    g_autofree char *entries = move_log_text(moves, scenario, "\n  ");
    return g_strdup_printf("%sversion %d\nschedule\n%s%s%send\n", text, SCENARIO_VERSION,
                           *entries ? "  " : "", entries, *entries ? "\n" : "");
}
