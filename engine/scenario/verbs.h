// The words that can begin a line, in the order that they are offered.
//
// A row X(PURGE, purge) makes STATEMENT_PURGE, and stands for the `purge_verb` that a file in
// engine/statements defines. Those two places are all that a statement needs.
#pragma once

#define VERBS(X)                  \
    X(POOL, pool)                 \
    X(EXECUTE, execute)           \
    X(SUBMIT, submit)             \
    X(BURST, burst)               \
    X(LOAD, load)                 \
    X(WAIT, wait)                 \
    X(STATS, stats)               \
    X(SHUTDOWN, shutdown)         \
    X(SHUTDOWN_NOW, shutdown_now) \
    X(AWAIT, await)               \
    X(SET, set)                   \
    X(GET, get)                   \
    X(CANCEL, cancel)             \
    X(REMOVE, remove)             \
    X(PURGE, purge)               \
    X(PRESTART, prestart)         \
    X(PRESTART_ALL, prestart_all) \
    X(THREAD, thread)             \
    X(EXIT, exit)                 \
    X(ON_EXIT, on_exit)           \
    X(SCHEDULE, schedule)         \
    X(END, end)                   \
    X(RESOURCE, resource)         \
    X(GUARD, guard)               \
    X(CPUS, cpus)                 \
    X(MEMORY, memory)             \
    X(AUTOTUNE, autotune)         \
    X(SEED, seed)                 \
    X(VERSION, version)

#define STATEMENT_ENUMERATOR(id, name) STATEMENT_##id,
typedef enum { VERBS(STATEMENT_ENUMERATOR) STATEMENT_KIND_COUNT } StatementKind;
