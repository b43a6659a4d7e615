#include "engine/scenario/parser.h"

#include <pthread.h>
#include <string.h>

#define BLOCK(more) .place = VERB_BLOCK, .traits = VERB_UNLISTED | (more)
#define DECLARATION(more) .place = VERB_DECLARATION, .traits = VERB_UNLISTED | (more)
#define SCHEDULES .traits = VERB_NEEDS_SCHEDULED_POOL, .purpose = PURPOSE_OFFER
#define FOLLOWS(more)                                                                \
    .traits = VERB_NAMES_TASK | VERB_NEEDS_STAGE | (more), .purpose = PURPOSE_OFFER, \
    .parse = parse_then

const Verb verbs[STATEMENT_KIND_COUNT] = {
    [STATEMENT_POOL] = {.word = "pool", .place = VERB_DECLARATION, .parse = parse_pool},
    [STATEMENT_EXECUTE] = {.word = "execute", .purpose = PURPOSE_OFFER, .parse = parse_offers},
    [STATEMENT_SUBMIT] = {.word = "submit", .purpose = PURPOSE_OFFER, .parse = parse_offers},
    [STATEMENT_BURST] = {.word = "burst", .purpose = PURPOSE_OFFER, .parse = parse_offers},
    [STATEMENT_LOAD] = {.word = "load",
                        .place = VERB_ON_OWN_THREAD,
                        .traits = VERB_READS_CLOCK,
                        .purpose = PURPOSE_LOAD,
                        .parse = parse_load},
    [STATEMENT_WAIT] = {.word = "wait", .traits = VERB_NO_POOL, .parse = parse_duration_argument},
    [STATEMENT_STATS] = {.word = "stats",
                         .java_name = "toString",
                         .traits = VERB_READS_COMPLETED | VERB_SEES_TERMINATION},
    [STATEMENT_SHUTDOWN] = {.word = "shutdown"},
    [STATEMENT_SHUTDOWN_NOW] = {.word = "shutdownNow", .traits = VERB_STOPS_POOL},
    [STATEMENT_AWAIT] = {.word = "await",
                         .java_name = "awaitTermination",
                         .traits = VERB_SEES_TERMINATION,
                         .purpose = PURPOSE_AWAIT,
                         .parse = parse_duration_argument},
    [STATEMENT_SET] = {.word = "set",
                       .traits = VERB_NEEDS_THREAD_POOL | VERB_CHANGES_SETTINGS,
                       .purpose = PURPOSE_SET,
                       .parse = parse_set},
    [STATEMENT_GET] = {.word = "get",
                       .traits = VERB_NO_POOL | VERB_NAMES_TASK | VERB_NEEDS_FUTURE,
                       .purpose = PURPOSE_AWAIT,
                       .parse = parse_get},
    [STATEMENT_CANCEL] = {.word = "cancel",
                          .traits = VERB_NO_POOL | VERB_NAMES_TASK | VERB_NEEDS_FUTURE,
                          .parse = parse_task_number},
    [STATEMENT_REMOVE] = {.word = "remove",
                          .traits = VERB_NO_POOL | VERB_NAMES_TASK | VERB_NEEDS_THREAD_POOL,
                          .parse = parse_task_number},
    [STATEMENT_PURGE] = {.word = "purge", .traits = VERB_NEEDS_THREAD_POOL},
    [STATEMENT_PRESTART] = {.word = "prestart",
                            .java_name = "prestartCoreThread",
                            .traits = VERB_NEEDS_THREAD_POOL},
    [STATEMENT_PRESTART_ALL] = {.word = "prestartAll",
                                .java_name = "prestartAllCoreThreads",
                                .traits = VERB_NEEDS_THREAD_POOL},
    [STATEMENT_DELAY] = {.word = "delay", SCHEDULES, .parse = parse_delay},
    [STATEMENT_AT_FIXED_RATE] = {.word = "scheduleAtFixedRate", SCHEDULES, .parse = parse_periodic},
    [STATEMENT_WITH_FIXED_DELAY] = {.word = "scheduleWithFixedDelay",
                                    SCHEDULES,
                                    .parse = parse_periodic},
    [STATEMENT_ASYNC] = {.word = "async",
                         .java_name = "runAsync",
                         .purpose = PURPOSE_OFFER,
                         .parse = parse_async},
    [STATEMENT_THEN] = {.word = "then", .java_name = "thenRun", FOLLOWS(VERB_NO_POOL)},
    [STATEMENT_THEN_ASYNC] = {.word = "thenAsync", .java_name = "thenRunAsync", FOLLOWS(0)},
    [STATEMENT_INVOKE_ALL] = {.word = "invokeAll",
                              .purpose = PURPOSE_OFFER,
                              .parse = parse_invoke_all},
    [STATEMENT_CLOSE] = {.word = "close", .traits = VERB_STOPS_POOL | VERB_SEES_TERMINATION},
    [STATEMENT_STORE] = {.word = "store", .traits = VERB_NO_POOL, .parse = parse_local_statement},
    [STATEMENT_READ] = {.word = "read", .traits = VERB_NO_POOL, .parse = parse_local_statement},
    [STATEMENT_CLEAR] = {.word = "clear", .traits = VERB_NO_POOL, .parse = parse_local_statement},
    [STATEMENT_THREAD] = {.word = "thread", .place = VERB_BLOCK, .parse = parse_thread_block},
    [STATEMENT_EXIT] = {.word = "exit", .traits = VERB_NO_POOL, .parse = parse_exit},
    [STATEMENT_ON_EXIT] = {.word = "on-exit", BLOCK(0), .parse = parse_on_exit},
    [STATEMENT_SCHEDULE] = {.word = "schedule", BLOCK(VERB_REWRITTEN), .parse = parse_opener},
    [STATEMENT_END] = {.word = "end", BLOCK(0), .parse = parse_end},
    [STATEMENT_RESOURCE] = {.word = "resource", DECLARATION(0), .parse = parse_resource},
    [STATEMENT_GUARD] = {.word = "guard",
                         DECLARATION(VERB_REWRITTEN | VERB_NEEDS_THREAD_POOL),
                         .parse = parse_guard},
    [STATEMENT_CPUS] = {.word = "cpus", DECLARATION(VERB_ONCE), .parse = parse_cpus},
    [STATEMENT_MEMORY] = {.word = "memory", DECLARATION(VERB_ONCE), .parse = parse_memory},
    [STATEMENT_AUTOTUNE] = {.word = "autotune",
                            DECLARATION(VERB_ONCE | VERB_NEEDS_THREAD_POOL | VERB_CHANGES_SETTINGS),
                            .parse = parse_autotune},
    [STATEMENT_INHERITABLE] = {.word = "inheritable", DECLARATION(0), .parse = parse_inheritable},
    [STATEMENT_HORIZON] = {.word = "horizon",
                           DECLARATION(VERB_ONCE | VERB_READS_CLOCK),
                           .parse = parse_horizon},
    [STATEMENT_OPEN_ENDED] = {.word = "open-ended",
                              DECLARATION(VERB_ONCE),
                              .parse = parse_open_ended},
    [STATEMENT_JDK] = {.word = "jdk",
                       .java_name = "java",
                       DECLARATION(VERB_ONCE | VERB_REWRITTEN),
                       .parse = parse_jdk},
    [STATEMENT_SEED] = {.word = "seed",
                        DECLARATION(VERB_ONCE | VERB_REWRITTEN),
                        .parse = parse_seed},
    [STATEMENT_VERSION] = {.word = "version",
                           DECLARATION(VERB_ONCE | VERB_REWRITTEN),
                           .parse = parse_version},
};

// A stage has no value, so these differ in nothing from the methods that take a Runnable.
static const Keyword stages_with_values[] = {
    {"supplyAsync", STATEMENT_ASYNC, true},
    {"thenApply", STATEMENT_THEN, true},
    {"thenAccept", STATEMENT_THEN, true},
    {"thenApplyAsync", STATEMENT_THEN_ASYNC, true},
    {"thenAcceptAsync", STATEMENT_THEN_ASYNC, true},
};

static Keyword words[2 * STATEMENT_KIND_COUNT + G_N_ELEMENTS(stages_with_values) + 1];

static void list_words(void)
{
    Keyword *next = words;
    for (int kind = 0; kind < STATEMENT_KIND_COUNT; kind++)
        *next++ = (Keyword){verbs[kind].word, kind, verbs[kind].traits & VERB_UNLISTED};
    for (int kind = 0; kind < STATEMENT_KIND_COUNT; kind++)
        if (verbs[kind].java_name)
            *next++ = (Keyword){verbs[kind].java_name, kind, true};
    memcpy(next, stages_with_values, sizeof stages_with_values);
}

const Keyword *verb_words(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, list_words);
    return words;
}
