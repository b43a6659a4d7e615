// The reference runner, runner/Oracle.java, as a child process that answers one scenario after
// another.
#pragma once

#include "tests/unit/jdk/answer.h"

#include <stdio.h>

typedef struct {
    FILE *requests;
    GIOChannel *replies;
} Oracle;

typedef enum {
    VERDICT_ANSWERED,
    VERDICT_THREAD_ORDER, // the answer depends on which runnable thread goes first
    VERDICT_HASH_ORDER,   // or on the order of the JDK's HashSet of workers
    VERDICT_INVALID,
    VERDICT_COUNT
} Verdict;

typedef struct {
    Verdict verdict;
    char *answer; // with VERDICT_ANSWERED; free with g_free
} Reply;

// These end the program if Java cannot be reached.
Oracle oracle_start(const char *java, int jdk);
Reply oracle_ask(const Oracle *oracle, const char *scenario, int trials, Detail detail);
void oracle_stop(const Oracle *oracle);
