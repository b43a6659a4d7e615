#include "engine/driver/driver.h"

#include "engine/base/platform.h"
#include "engine/driver/checkpoints.h"
#include "engine/interpreter/header.h"
#include "engine/interpreter/schedule_reader.h"

enum {
    LIVE_REPLAY_LIMIT = 5000, // about a tenth of a second of real threads taking turns
    // No line of a schedule but a learner's statement is longer than this.
    LONGEST_ENTRY = 128,
    LIVE_MOVE_LIMIT = (SAVED_RUN_SIZE_LIMIT - (16 << 20)) / LONGEST_ENTRY,
};

typedef struct {
    Scenario *scenario;
    TraceHeader *header;
    Run *run; // stands at the end of the trace
    MoveLog *moves;
    Checkpoints *checkpoints;
    ScheduleReader reader;
    StepNumber last_chosen; // by the learner, or by an entry of the schedule
    unsigned rewrites;
    ActionsDropping *on_dropping;
    void *on_dropping_self;
} ScenarioDriver;

// A run, and the moves that it has made. It is a new one, or the driver's own that was put back.
typedef struct {
    Run *run;
    MoveLog *moves;
    Checkpoints *checkpoints;
} Replay;

// On a machine that will not give even the first thread, the model stands in.
static Run *new_run(const Scenario *scenario, bool live)
{
    live &= platform.has_threads;
    Run *run = run_new(scenario, (RunOptions){.live = live, .interactive = true});
    if (!live || run_summary(run).ending != ENDING_OUT_OF_THREADS)
        return run;
    run_free(run);
    return new_run(scenario, false);
}

static Replay from_the_start(const Scenario *scenario, bool live)
{
    Run *run = new_run(scenario, live);
    return (Replay){.run = run, .moves = move_log_new(), .checkpoints = checkpoints_new(run)};
}

static Replay replay(const ScenarioDriver *driver, StepNumber steps, bool live)
{
    Replay made = {.run = driver->run,
                   .moves = live ? NULL : checkpoints_restore(driver->checkpoints, steps),
                   .checkpoints = driver->checkpoints};
    if (!made.moves) {
        made = from_the_start(driver->scenario, live && steps <= LIVE_REPLAY_LIMIT);
        // The learner may well go back a little further next time.
        move_log_catch_up(made.moves, driver->moves, steps - MIN(steps, CHECKPOINT_INTERVAL),
                          made.run, (Observer){0});
        checkpoints_update(made.checkpoints, made.moves);
    }
    move_log_catch_up(made.moves, driver->moves, steps, made.run, (Observer){0});
    return made;
}

static void discard(const ScenarioDriver *driver, Replay unwanted)
{
    if (unwanted.run == driver->run) {
        move_log_catch_up(unwanted.moves, driver->moves, driver->moves->steps, driver->run,
                          (Observer){0});
    } else {
        checkpoints_free(unwanted.checkpoints);
        run_free(unwanted.run);
    }
    move_log_free(unwanted.moves);
}

static void adopt(ScenarioDriver *driver, Replay replayed)
{
    driver->rewrites += replayed.moves->steps < driver->moves->steps;
    if (replayed.run != driver->run) {
        checkpoints_free(driver->checkpoints);
        run_free(driver->run);
    }
    move_log_free(driver->moves);
    driver->run = replayed.run;
    driver->moves = replayed.moves;
    driver->checkpoints = replayed.checkpoints;
    checkpoints_cut(driver->checkpoints, driver->moves->steps);
}

static ThreadId default_thread(const Run *run)
{
    return rt_id(runtime_default_thread(run_runtime(run)));
}

// The log says "default" wherever that gives the same step, which keeps saved runs short.
static Move plainest(Move move, ThreadId usual, const Event *event)
{
    if (move.kind == MOVE_ACT || move.kind == MOVE_RANDOM)
        return move;
    if (!usual) // only the clock could move: to a timer, or to the horizon
        return (Move){.kind = MOVE_DEFAULT};
    if (event->kind == FACT_TIMER)
        return (Move){.kind = MOVE_TIMER};
    if (event->thread == usual)
        return (Move){.kind = MOVE_DEFAULT, .place = move.place};
    return (Move){.kind = MOVE_THREAD, .thread = event->thread, .place = move.place};
}

static bool step(void *self, Event *event)
{
    ScenarioDriver *driver = self;
    if (run_is_live(driver->run) && driver->moves->moves->len >= LIVE_MOVE_LIMIT)
        adopt(driver, replay(driver, driver->moves->steps, false));
    bool is_chosen = !schedule_reader_is_done(&driver->reader);
    ThreadId usual = default_thread(driver->run);
    Move move;
    if (!schedule_reader_step(&driver->reader, driver->run, &move, event))
        return false;
    move_log_append(driver->moves, plainest(move, usual, event), event);
    checkpoints_update(driver->checkpoints, driver->moves);
    if (is_chosen)
        driver->last_chosen = driver->moves->steps;
    return true;
}

static Nanos next_time(void *self)
{
    ScenarioDriver *driver = self;
    if (driver->reader.problem.message)
        return FOREVER;
    const Runtime *runtime = run_runtime(driver->run);
    Move move = schedule_reader_next(&driver->reader, driver->run);
    return move.kind == MOVE_ACT ? MAX(move.at, runtime_now(runtime)) : runtime_next_time(runtime);
}

static void driver_free(void *self)
{
    ScenarioDriver *driver = self;
    checkpoints_free(driver->checkpoints);
    run_free(driver->run);
    move_log_free(driver->moves);
    header_unref(driver->header);
    scenario_free(driver->scenario);
    g_free(driver);
}

Session *session_open(Scenario *scenario, bool live)
{
    Replay start = from_the_start(scenario, live);
    ScenarioDriver *driver = g_new(ScenarioDriver, 1);
    *driver = (ScenarioDriver){.scenario = scenario,
                               .header = scenario_header(scenario),
                               .run = start.run,
                               .moves = start.moves,
                               .checkpoints = start.checkpoints,
                               .reader = schedule_reader_start(scenario)};
    return session_new(
        driver->header,
        (Driver){.self = driver, .step = step, .next_time = next_time, .free = driver_free});
}

static ScenarioDriver *driver_of(const Session *session)
{
    const Driver *driver = session_driver(session);
    return driver->step == step ? driver->self : NULL;
}

const Scenario *session_scenario(const Session *session)
{
    return driver_of(session) ? driver_of(session)->scenario : NULL;
}

void session_on_dropping_actions(Session *session, ActionsDropping *callback, void *self)
{
    ScenarioDriver *driver = driver_of(session);
    if (!driver)
        return;
    driver->on_dropping = callback;
    driver->on_dropping_self = self;
}

static bool make_move(Session *session, Move move, Problem *problem)
{
    ScenarioDriver *driver = driver_of(session);
    if (!driver)
        return false;
    StepNumber cursor = session_view(session)->step;
    bool branches = cursor < session_last(session);
    Replay branch = branches ? replay(driver, cursor, run_is_live(driver->run)) : (Replay){0};
    Run *run = branches ? branch.run : driver->run;
    ThreadId usual = default_thread(run);
    Event event;
    if ((move.kind == MOVE_ACT && !run_check_action(run, move.statement, problem)) ||
        !run_move(run, &move, &event)) {
        if (branches)
            discard(driver, branch);
        return false;
    }
    const Statement *dropped = move_log_last_action_after(driver->moves, cursor);
    if (dropped && driver->on_dropping)
        driver->on_dropping(driver->on_dropping_self, dropped);
    if (branches)
        adopt(driver, branch);
    schedule_reader_abandon(&driver->reader);
    move_log_append(driver->moves, plainest(move, usual, &event), &event);
    driver->last_chosen = driver->moves->steps;
    session_branch(session, &event);
    return true;
}

bool session_pick(Session *session, ThreadId thread)
{
    const Driver *held = session_driver(session);
    if (held->release) {
        bool has_stepped = session_view(session)->step == session_last(session) &&
                           held->release(held->self, thread);
        if (has_stepped)
            session_seek(session, session_last(session));
        return has_stepped;
    }
    const ThreadView *picked = view_thread(session_view(session), thread);
    return picked && thread_may_step(picked) &&
           make_move(session, (Move){.kind = MOVE_THREAD, .thread = thread}, &(Problem){0});
}

bool session_fire_timer(Session *session)
{
    return make_move(session, (Move){.kind = MOVE_TIMER}, &(Problem){0});
}

bool session_act(Session *session, const char *statement, Problem *problem)
{
    ScenarioDriver *driver = driver_of(session);
    if (!driver)
        return PROBLEM(problem, (Place){0}, N_("this run can only be watched"));
    Move move = {.kind = MOVE_ACT,
                 .statement = scenario_parse_action(driver->scenario, statement, problem),
                 .at = session_now(session)};
    scenario_update_header(driver->scenario, driver->header);
    return move.statement && (make_move(session, move, problem) ||
                              PROBLEM(problem, move.statement->place,
                                      N_("there are too many threads to start another")));
}

bool session_is_live(const Session *session)
{
    return driver_of(session) && run_is_live(driver_of(session)->run);
}

bool session_set_live(Session *session, bool live)
{
    ScenarioDriver *driver = driver_of(session);
    if (!driver || live == run_is_live(driver->run))
        return driver;
    StepNumber kept = MAX(session_view(session)->step, driver->last_chosen);
    if (live && kept > LIVE_REPLAY_LIMIT)
        return false;
    adopt(driver, replay(driver, kept, live));
    session_cut(session, kept);
    return true;
}

const Problem *session_problem(const Session *session)
{
    const ScenarioDriver *driver = driver_of(session);
    if (!driver || run_problem(driver->run))
        return driver ? run_problem(driver->run) : NULL;
    return driver->reader.problem.message ? &driver->reader.problem : NULL;
}

const MoveLog *session_moves(const Session *session)
{
    return driver_of(session) ? driver_of(session)->moves : NULL;
}

unsigned session_rewrites(const Session *session)
{
    return driver_of(session) ? driver_of(session)->rewrites : 0;
}

GArray *session_schedule_left(const Session *session)
{
    return driver_of(session) ? schedule_reader_rest(&driver_of(session)->reader) : NULL;
}

RunMetrics *scenario_measure(const Scenario *scenario, Problem *problem)
{
    g_autoptr(TraceHeader) header = scenario_header(scenario);
    g_autoptr(RunMetrics) metrics = run_metrics_new(header);
    g_autoptr(Run) run = run_new(scenario, (RunOptions){0});
    return run_play(run, scenario, run_metrics_observer(metrics), problem)
               ? g_steal_pointer(&metrics)
               : NULL;
}
