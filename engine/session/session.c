#include "engine/session/session.h"

#include "engine/session/metrics_cache.h"
#include "engine/session/trace.h"
#include "engine/trace/fields.h"

struct Session {
    const TraceHeader *header;
    Trace *trace;
    MetricsCache *metrics;
    Driver driver;

    View *view;
    View *end; // at the last step, once events come from outside
    Nanos now;
    unsigned edits;
};

Session *session_new(const TraceHeader *header, Driver driver)
{
    Session *session = g_new(Session, 1);
    *session = (Session){
        .header = header_ref(header), .metrics = metrics_cache_new(header), .driver = driver};
    session->trace = trace_new(header, metrics_cache_observer(session->metrics));
    session->view = trace_view_at(session->trace, NULL, 0);
    return session;
}

void session_free(Session *session)
{
    if (!session)
        return;
    if (session->driver.free)
        session->driver.free(session->driver.self);
    view_free(session->view);
    view_free(session->end);
    trace_free(session->trace);
    metrics_cache_free(session->metrics);
    header_unref(session->header);
    g_free(session);
}

const TraceHeader *session_header(const Session *session)
{
    return session->header;
}

const Driver *session_driver(const Session *session)
{
    return &session->driver;
}

const View *session_view(const Session *session)
{
    return session->view;
}

StepNumber session_first(const Session *session)
{
    return trace_first(session->trace);
}

StepNumber session_last(const Session *session)
{
    return trace_last(session->trace);
}

const Event *session_event(const Session *session, StepNumber step)
{
    return trace_event(session->trace, step);
}

const RunMetrics *session_metrics(const Session *session)
{
    return metrics_cache_read(session->metrics, SLOT_CURSOR, session->trace, session->view->step);
}

const RunMetrics *session_last_metrics(const Session *session)
{
    return metrics_cache_read(session->metrics, SLOT_END, session->trace, session_last(session));
}

static bool is_in_past(const Session *session)
{
    return session->view->step < session_last(session);
}

static void record(Session *session, const Event *event)
{
    view_apply(session->view, event);
    trace_append(session->trace, session->view);
    session->now = event->time;
}

bool session_extend(Session *session, const Event *event, Problem *problem)
{
    if (!session->end || session->end->step != session_last(session))
        session->end = trace_view_at(session->trace, session->end, session_last(session));
    View *view = session->end;
    view_add_new_pools(view);
    view_add_new_pools(session->view);
    const char *field = event_invalid_field(event, session->header, view->tasks_created);
    if (!field && event->time < view->last.time)
        field = "time";
    if (!field && MAX(event->previous, event->cause) > view->step)
        field = "previous";
    if (field)
        return PROBLEM(problem, (Place){0}, N_("step %s is damaged: its \"%s\" is out of range"),
                       number_text(view->step + 1).text, field);
    view_apply(view, event);
    trace_append(session->trace, view);
    if (session->view->step < session_first(session))
        session_seek(session, 0);
    return true;
}

bool session_forward(Session *session)
{
    if (!is_in_past(session) && session->driver.release)
        session->driver.release(session->driver.self, 0);
    if (is_in_past(session)) {
        view_apply(session->view, session_event(session, session->view->step + 1));
        session->now = session->view->last.time;
        return true;
    }
    Event event;
    if (!session->driver.step || !session->driver.step(session->driver.self, &event))
        return false;
    record(session, &event);
    return true;
}

void session_seek(Session *session, StepNumber step)
{
    StepNumber known = CLAMP(step, session_first(session), session_last(session));
    session->view = trace_view_at(session->trace, session->view, known);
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
    return session->driver.next_time ? session->driver.next_time(session->driver.self) : FOREVER;
}

void session_pass_time(Session *session, Nanos until)
{
    Nanos next = session_next_time(session);
    if (next != FOREVER)
        session->now = CLAMP(until, session->now, MAX(next, session->now));
}

void session_follow_clock(Session *session, Nanos now)
{
    if (!is_in_past(session))
        session->now = MAX(session->now, now);
}

bool session_may_grow(const Session *session)
{
    const JavaProgram *program = session_header(session)->program;
    return program && !program->is_over;
}

unsigned session_edits(const Session *session)
{
    return session->edits;
}

void session_cut(Session *session, StepNumber last)
{
    if (last >= session_last(session))
        return;
    trace_cut(session->trace, last);
    metrics_cache_cut(session->metrics, last);
}

void session_branch(Session *session, const Event *event)
{
    session_cut(session, session->view->step);
    session->edits++;
    record(session, event);
}
