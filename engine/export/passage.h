// The lines of one part of the program on screen: Java as a programmer would write it.
//
// It calls a few helpers that it does not define. Their times are in milliseconds.
//
//   work(t), sleep(t), compute(t)        a task waits; a thread waits; a task keeps its processor
//   use(semaphore, t)                    work(t) while holding a permit
//   exp, uniform, lognormal, now         a random time; the clock
//   waitFor(future)                      get(), throwing whatever the task threw
//   forkAndJoin(n, task), split(n, task) n children; a tree of n levels
//   future(n), task(n)                   of task #n, where no variable is sure to hold it
//   failingAfter(n, factory), autotune   as in a scenario
#pragma once

#include "engine/export/outline.h"

enum { PASSAGE_COLUMNS = 54 }; // the width at which lines are numbered

#define TASK_FAILURE "boom" // the message of what a task throws

typedef struct {
    char *code;
    int width;
} JavaLine;

// Where a task's body stands. Lines count from the passage's first.
typedef struct {
    int body;
    int outer;  // the body that makes it, or 0
    int first;  // of the lines that lead to the call, such as a loop's
    int call;   // that hands it to the pool
    int throws; // or -1
    int number; // among the passage's lambdas, in javac's order
} Lambda;

typedef struct {
    GArray *lines;    // of JavaLine
    GArray *lambdas;  // of Lambda
    int lambda_count; // with those of threads
    int call;         // the line that a thread is on while it runs this part
    int pause;        // or in a load, while it waits for the next arrival
    int heading;      // of the pool's part: how many lines hold the constructor's arguments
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

// NULL if that body is not in it.
const Lambda *passage_lambda(const Passage *passage, int body);

// The levels of a split are not written, so their tasks count as its leaf's.
const Body *body_as_written(const Body *child);

// A lambda that always throws is taken for a Callable.
bool body_throws(const Body *body);

// Whether the pool comes from one of the factory methods of Executors.
bool outline_uses_preset(const Outline *outline);

// A statement's call alone, and short. Empty for any other part. Free with g_free.
char *passage_label(const Outline *outline, int part);
