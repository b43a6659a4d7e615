// The lines of one part of the program on screen: Java as a programmer would write it.
//
// It calls the methods that the scenario names, and a few helpers, and defines none of them. The
// helpers' times are in milliseconds.
//
//   work(t), sleep(t), compute(t)        a task waits; a thread waits; a task keeps its processor
//   readSocket(t)                        a task waits where no interrupt reaches it
//   use(semaphore, t)                    work(t) while holding a permit
//   exp, uniform, lognormal, now         a random time; the clock
//   waitFor(future)                      get(), throwing whatever the task threw
//   sneakyThrow(exception)               throws a checked exception out of a Runnable
//   forkAndJoin(n, task), split(n, task) n children; a tree of n levels
//   future(n), stage(n), task(n)         of task #n or "n", where no variable is sure to hold it
//   poolOf(n)                            the pool of that task
//   printCancelled(futures)              how many are
//   log(e)                               stands for logging; the console shows nothing
//   named(prefix), daemon(factory)       thread factories, before JDK 21
//   threadPerTask()                      what stands in for the common pool
//   failingAfter(n, factory), autotune   as in a scenario
#pragma once

#include "engine/export/outline.h"

enum { PASSAGE_COLUMNS = 54 }; // the width at which lines are numbered
enum { PASSAGE_UNWRAPPED = 1000 };

#define HOOK_FAILURE "hook" // the message of what afterExecute() throws
#define ABRIDGED_BLOCK_HANDLER "block /* waits for room in the queue */"

typedef struct {
    char *code;
    int width;
    const Action *action; // of a task, that it calls; or NULL
    char *comment;        // what its named method does, for where there is room; or NULL
} JavaLine;

// The call that hands a lambda over, and what it takes the lambda for.
typedef enum {
    HANDED_TO_EXECUTE,
    HANDED_AS_RUNNABLE, // these two to submit()
    HANDED_AS_CALLABLE,
    HANDED_AS_DELAYED_RUNNABLE,
    HANDED_AS_DELAYED_CALLABLE,
    HANDED_AT_RATE,
    HANDED_WITH_DELAY,
    HANDED_TO_INVOKE_ALL,
    HANDED_TO_TIMED_INVOKE_ALL,
    HANDED_TO_RUN_ASYNC,
    HANDED_TO_THEN_RUN,
    HANDED_TO_THEN_RUN_ASYNC,
    HANDED_COUNT
} Handed;

// Where a task's body stands. Lines count from the passage's first.
typedef struct {
    int body;
    int outer;  // the body that makes it, or 0
    int first;  // of the lines that lead to the call, such as a loop's
    int call;   // that hands it to the pool
    int throws; // or -1
    int number; // among the passage's lambdas, in javac's order
    int pool;   // or UNKNOWN_POOL
    Handed handed;
} Lambda;

typedef struct {
    GArray *lines;                // of JavaLine
    GArray *lambdas;              // of Lambda
    int lambda_count;             // with those of threads
    int call;                     // the line that a thread is on while it runs this part
    int pause;                    // or in a load, while it waits for the next arrival
    int heading;                  // of the pools' part: how many lines hold the first constructors
    int hook_throws[POOL_LIMIT];  // of that part too: where each afterExecute() throws
    int block_puts, block_throws; // of the setup: where the handler that blocks waits and throws
} Passage;

Passage *passage_new(const Outline *outline, int part, int columns);
void passage_free(Passage *passage);

static inline int passage_length(const Passage *passage)
{
    return (int)passage->lines->len;
}

static inline const JavaLine *passage_line(const Passage *passage, int line)
{
    return &g_array_index(passage->lines, JavaLine, line);
}

// All that the scripts do, with the methods' comments. Free with g_free.
char *passages_text(const Outline *outline, int columns);

// Earlier versions number a lambda after all those inside it.
static inline bool javac_numbers_outer_lambdas_first(Jdk jdk)
{
    return jdk >= JDK_25;
}

// NULL if that body is not in it.
const Lambda *passage_lambda(const Passage *passage, int body);

// -1 if that action is not one call in it.
int passage_line_of(const Passage *passage, const Action *action);

// The levels of a split are not written, so their tasks count as its leaf's.
const Body *body_as_written(const Body *child);

// The action that ends a task of this body by throwing, or NULL.
const Action *body_throw(const Body *body, bool is_periodic);

// Whether the pool comes from one of the factory methods of Executors.
bool outline_uses_preset(const Outline *outline, int pool);

// A statement's call alone, and short. Empty for any other part. Free with g_free.
char *passage_label(const Outline *outline, int part);
