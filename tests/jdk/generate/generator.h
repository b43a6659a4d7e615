// What the parts of the generator share: the text so far, what it has declared, and random choices.
#pragma once

#include "engine/base/random.h"

#include <glib.h>
#include <stdbool.h>

enum { TICK_MS = 100, RESOURCES = 2, MOST_POOLS = 3, COMMON_POOL = MOST_POOLS };

// Each scenario takes up only some of these, so that those meet often.
typedef enum {
    TOPIC_CORE = 0,
    TOPIC_POOLS = 1 << 0,
    TOPIC_NAMES = 1 << 1,
    TOPIC_SCHEDULED = 1 << 2,
    TOPIC_STAGES = 1 << 3,
    TOPIC_CALLS = 1 << 4, // invokeAll, close, policy=block, io, checked exceptions and hooks
    TOPIC_LOCALS = 1 << 5,
    TOPIC_COMMON = 1 << 6,
} Topic;

// What the caller holds. The value is the first letter of such a task's name.
typedef enum { HANDLE_NONE = 'e', HANDLE_FUTURE = 'f', HANDLE_STAGE = 's' } Handle;

typedef struct {
    Handle handle;
    int pool;
    int name; // the number in its name, or 0 if it has none
} MadeTask;

typedef struct {
    Random random;
    GString *text;
    int jdk;
    unsigned topics;
    uint64_t muted; // each scenario does without some choices too
    int longest;    // duration, in ticks
    int pools;
    bool is_scheduled[MOST_POOLS + 1];
    bool has_periodic_task;
    int threads;
    GArray *tasks; // of MadeTask, in the order of the text

    // Where the text has got to.
    int pool;
    int depth;
    bool in_thread;
    bool in_periodic_task;
} Generator;

// One way to go on, and how often it is taken.
typedef struct {
    int weight;
    void (*write)(Generator *generator);
    Topic topic;
} Choice;

// The first choice of a list is never muted.
void choose(Generator *generator, const Choice *choices, int count);
bool has_topic(const Generator *generator, Topic topic);
int below(Generator *generator, int bound);
bool one_in(Generator *generator, int count);

void put(Generator *generator, const char *text);
void put_number(Generator *generator, const char *format, int number);
void put_one_of(Generator *generator, const char *words_between_bars);
void put_ticks(Generator *generator, int ticks);
void put_duration(Generator *generator);
void put_policy(Generator *generator);
// Makes it the current pool, and writes "NAME." unless it may be left out and chance says so.
void put_pool(Generator *generator, int pool, int default_pool);
void put_any_pool(Generator *generator);

// body.c
void write_body(Generator *generator);
void write_local(Generator *generator);

// tasks.c: the statements that make tasks or name one.
void write_offer(Generator *generator);
void write_schedule(Generator *generator);
void write_async(Generator *generator);
void write_then(Generator *generator);
void write_invoke_all(Generator *generator);
void write_about_future(Generator *generator);
void write_removal(Generator *generator);

// script.c
void write_script(Generator *generator, int length);
void write_ending(Generator *generator);
