// Pieces of Java source: numbers, times, strings and a pool's settings. Free strings with g_free.
//
// The JDK has no grow-first queue, no retry policy and none that blocks. They appear as
// GrowFirstQueue, RetryPolicy and BlockPolicy, the classes that an exported program defines.
#pragma once

#include "engine/scenario/scenario.h"

// On screen, units are imported, thousands are grouped, and the letters of a name stay as they are.
typedef enum { JAVA_IN_FILE, JAVA_ON_SCREEN } JavaStyle;

// A string literal from which no text can break out. In a file it is plain ASCII.
char *java_string(JavaStyle style, const char *text);
void java_append_escaped(GString *literal, gunichar letter); // beyond ASCII

// The message of what a task throws. The action is NULL where it is not known.
const char *java_failure_message(const Action *action);

ShortText java_number(JavaStyle style, int64_t number);     // 1_000
ShortText java_milliseconds(JavaStyle style, Nanos length); // 0.5
char *java_size(int size);                                  // 4, Integer.MAX_VALUE
char *java_time(JavaStyle style, Nanos duration);           // 5, TimeUnit.SECONDS

// For a random duration, in milliseconds: uniform(100, 200), and that method's name.
char *java_draw(JavaStyle style, const Duration *duration);
const char *java_draw_method(DurationKind kind);

char *java_semaphore(JavaStyle style, const ResourceSpec *resources, int index); // dbPermits
const char *java_pool_class(const PoolSpec *pool);                               // of a thread pool
// The constructor's arguments before the factory. `gap` stands before the queue.
char *java_sizes_and_queue(JavaStyle style, const PoolSpec *pool, const char *gap);
char *java_policy(JavaStyle style, const PolicySpec *policy);

// Before JDK 21, any but the default one calls the helpers named(prefix) and daemon(factory).
char *java_factory(JavaStyle style, Jdk jdk, const PoolSpec *pool);

// The lines that declare `block`, a handler that waits for room. The list ends with NULL.
extern const char *const java_block_handler[];

const char *java_setter(Setting setting); // setCorePoolSize
char *java_setter_argument(JavaStyle style, Jdk jdk, Setting setting, const PoolSpec *pool);

// The calls for what the constructor does not take, such as allowCoreThreadTimeOut(true).
GStrv java_further_settings(JavaStyle style, const PoolSpec *pool);

// The method of a scheduled pool, and what follows the task among its arguments.
const char *java_schedule_method(Repeat repeat);
char *java_schedule_times(JavaStyle style, Repeat repeat, Nanos delay, Nanos period);

// user.set("ann"), user.get() or user.remove()
char *java_local_call(JavaStyle style, const char *variable, const LocalAccess *access);
