// When a run is cut off. Unless the scenario states a time, that is a minute after the last work
// that is not routine, and only while a periodic task is alive.
#include "engine/interpreter/interpreter.h"

// A periodic task is routine once it has had these runs, and every one that its body names.
enum { FIRST_RUNS = 3 };

static Nanos horizon_of(const Interpreter *interpreter)
{
    Nanos stated = interpreter->scenario->horizon;
    return stated == FOREVER && interpreter->periodic_tasks
               ? interpreter->busy_until + interpreter->grace
               : stated;
}

void horizon_put_off(Nanos until)
{
    Interpreter *interpreter = current_interpreter();
    if (until <= interpreter->busy_until || until == FOREVER)
        return;
    interpreter->busy_until = until;
    if (interpreter->periodic_tasks)
        rt_set_horizon(horizon_of(interpreter));
}

void horizon_count_periodic(int change)
{
    Interpreter *interpreter = current_interpreter();
    interpreter->periodic_tasks += change;
    rt_set_horizon(horizon_of(interpreter));
}

static bool is_routine_run(const Job *job)
{
    return job_run_number(job) > MAX(FIRST_RUNS, job->body->last_special_run);
}

void horizon_begin_run(Job *job)
{
    Interpreter *interpreter = current_interpreter();
    job->is_routine = is_routine_run(job);
    // On the real clock, a task that can never catch up sets no timer.
    if (rt_now() > horizon_of(interpreter))
        jvm_halt(ENDING_HORIZON);
    if (++interpreter->periodic_runs > TASK_LIMIT)
        interpreter_fail(
            scenario_statement(interpreter->scenario, job->body->statement)->place,
            (Complaint){.message = N_("periodic tasks have run 20,000,000 times; give a longer "
                                      "period, or a line such as: horizon 10s")});
}

void horizon_end_run(Job *job)
{
    const ScheduledFuture *entry = scheduled_future_of(&job->task);
    if (entry->slot && !is_routine_run(job))
        horizon_put_off(entry->due);
}
