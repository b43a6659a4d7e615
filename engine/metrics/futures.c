#include "engine/metrics/futures.h"

#include "engine/base/hash_table.h"

#include <stdlib.h>

enum { KEPT_IN_TROUBLE = 4096 };

// A state is a FutureTrouble, with these bits. Every checkpoint copies the states, and a million
// futures may be queued, so those of neighbouring tasks share an entry of the table.
enum {
    TROUBLE_MASK = 3,
    KNOWN = 4, // without it, JOINED says that a later stage takes on its failure
    JOINED = 8,
    STATE_BITS = 4,
    STATE_MASK = (1 << STATE_BITS) - 1
};
enum { STATES_IN_ENTRY = sizeof(gsize) * CHAR_BIT / STATE_BITS };

Futures futures_new(ExecutorKind executor)
{
    return (Futures){.follows_children = executor == EXECUTOR_THREAD_POOL,
                     .states = g_hash_table_new(NULL, NULL),
                     .waiters = g_hash_table_new(NULL, NULL)};
}

Futures futures_copy(const Futures *futures)
{
    Futures copy = *futures;
    copy.states = hash_table_copy(futures->states);
    copy.waiters = hash_table_copy(futures->waiters);
    return copy;
}

void futures_clear(Futures *futures)
{
    g_hash_table_unref(futures->states);
    g_hash_table_unref(futures->waiters);
}

static void *key_of(TaskId task)
{
    return GUINT_TO_POINTER(task / STATES_IN_ENTRY);
}

static gsize entry_of(const Futures *futures, TaskId task)
{
    return GPOINTER_TO_SIZE(g_hash_table_lookup(futures->states, key_of(task)));
}

static unsigned shift_of(TaskId task)
{
    return task % STATES_IN_ENTRY * STATE_BITS;
}

static unsigned state_of(const Futures *futures, TaskId task)
{
    return entry_of(futures, task) >> shift_of(task) & STATE_MASK;
}

static void set_state(Futures *futures, TaskId task, unsigned state)
{
    gsize others = entry_of(futures, task) & ~((gsize)STATE_MASK << shift_of(task));
    gsize entry = others | (gsize)state << shift_of(task);
    if (entry)
        g_hash_table_insert(futures->states, key_of(task), GSIZE_TO_POINTER(entry));
    else
        g_hash_table_remove(futures->states, key_of(task));
}

static FutureTrouble trouble_after(Fate fate)
{
    if (fate_is_dropped(fate))
        return TROUBLE_DROPPED;
    return fate == FATE_FAILED ? TROUBLE_UNSEEN : TROUBLE_NONE;
}

// Before a future is in any trouble, its trouble bits can say that a statement names it.
enum { NAMED = TROUBLE_MASK };

static FutureTrouble trouble_in(unsigned state)
{
    return (state & TROUBLE_MASK) == NAMED ? TROUBLE_NONE : state & TROUBLE_MASK;
}

static bool is_awaited(unsigned state, FutureTrouble trouble)
{
    return (state & JOINED && trouble == TROUBLE_UNSEEN) || (state & TROUBLE_MASK) == NAMED;
}

static void note_fate(Futures *futures, TaskId task, Fate fate)
{
    unsigned state = state_of(futures, task);
    if (!state)
        return;
    FutureTrouble trouble =
        fate == FATE_FAILED && !(state & KNOWN) ? TROUBLE_NONE : trouble_after(fate);
    bool kept =
        trouble && (++futures->counts[trouble] <= KEPT_IN_TROUBLE || is_awaited(state, trouble));
    set_state(futures, task, kept ? KNOWN | trouble : 0);
}

// The future has been cancelled, or its result has been read.
static void settle(Futures *futures, TaskId task)
{
    FutureTrouble trouble = trouble_in(state_of(futures, task));
    if (trouble)
        futures->counts[trouble]--;
    set_state(futures, task, 0);
}

static void pass_failure_on(Futures *futures, TaskId source)
{
    unsigned state = state_of(futures, source);
    if (trouble_in(state) == TROUBLE_UNSEEN)
        settle(futures, source);
    else if (state && !trouble_in(state))
        set_state(futures, source, JOINED | (state & TROUBLE_MASK));
}

void futures_note_dependent(Futures *futures, const Event *event)
{
    if (event->kind == FACT_OFFERED && event->offer.source)
        pass_failure_on(futures, event->offer.source);
    else if (event->kind == FACT_JOIN && event->wait.outcome == RESULT_YES)
        settle(futures, event->wait.child);
}

static void get(Futures *futures, const Event *event, bool reads_result)
{
    void *thread = GUINT_TO_POINTER(event->thread);
    int is_worker = thread_role(event->thread) == THREAD_WORKER;
    if (event->wait.outcome == RESULT_WAITS) {
        if (g_hash_table_insert(futures->waiters, thread, GUINT_TO_POINTER(event->task)))
            futures->workers_waiting += is_worker;
    } else if (g_hash_table_remove(futures->waiters, thread)) {
        futures->workers_waiting -= is_worker;
    }
    if (event->wait.outcome == RESULT_YES && reads_result)
        settle(futures, event->task);
}

void futures_apply(Futures *futures, const TraceHeader *header, const Event *event)
{
    if (event->kind == FACT_OFFERED && futures_follow(futures, event)) {
        futures_note_dependent(futures, event);
        set_state(futures, event->task,
                  KNOWN | (event->offer.parent ? JOINED : 0) | (event->offer.is_named ? NAMED : 0));
    } else if (event->kind == FACT_GET) {
        // invokeAll() waits for a task, but throws its exception away.
        const StatementInfo *statement = header_statement(header, event->statement);
        get(futures, event, !statement || statement->operation != OPERATION_INVOKE_ALL);
    } else if (event->kind == FACT_CANCELLED) {
        settle(futures, event->task);
    } else if (event->fate) {
        note_fate(futures, event->task, event->fate);
    }
}

TaskId futures_example(const Futures *futures, FutureTrouble trouble)
{
    TaskId lowest = 0;
    GHashTableIter each;
    g_hash_table_iter_init(&each, futures->states);
    for (void *key, *entry; g_hash_table_iter_next(&each, &key, &entry);) {
        TaskId task = GPOINTER_TO_UINT(key) * STATES_IN_ENTRY;
        for (gsize rest = GPOINTER_TO_SIZE(entry); rest && (!lowest || task < lowest);
             rest >>= STATE_BITS, task++)
            if ((rest & TROUBLE_MASK) == trouble)
                lowest = task;
    }
    return lowest;
}

ThreadId futures_stuck_thread(const Futures *futures)
{
    ThreadId first = 0;
    GHashTableIter each;
    g_hash_table_iter_init(&each, futures->waiters);
    for (void *thread, *task; g_hash_table_iter_next(&each, &thread, &task);)
        if ((state_of(futures, GPOINTER_TO_UINT(task)) & TROUBLE_MASK) == TROUBLE_DROPPED &&
            (!first || GPOINTER_TO_UINT(thread) < first))
            first = GPOINTER_TO_UINT(thread);
    return first;
}
