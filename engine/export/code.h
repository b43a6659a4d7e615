// A pool's settings as Java source, for a variable named `pool`. Free strings with g_free.
//
// The JDK has no grow-first queue and no retry policy. They appear as GrowFirstQueue and
// RetryPolicy, the classes that an exported program defines.
#pragma once

#include "engine/scenario/scenario.h"

// The statement that builds the pool, on lines of about 45 columns, each ended by a line break.
char *java_constructor(const PoolSpec *pool);

// The setter calls that take a running pool from one setting to another, one a line, in an order
// in which none throws. Empty if nothing that has a setter differs: the queue has none.
char *java_setters(const PoolSpec *from, const PoolSpec *to);

// The same order as data. Returns how many settings differ.
int java_setter_order(const PoolSpec *from, const PoolSpec *to, Setting order[SETTING_COUNT]);

// The parts of those calls.
char *java_setter_call(Setting setting, const PoolSpec *pool); // pool.setCorePoolSize(4)
char *java_size(int size);                                     // 4, Integer.MAX_VALUE
char *java_time(Nanos duration);                               // 5, TimeUnit.SECONDS
char *java_queue(const PoolSpec *pool);
char *java_factory(const PoolSpec *pool);
char *java_policy(const PolicySpec *policy);

// A string literal in plain ASCII, from which no text can break out.
char *java_string(const char *text);

// The functions above write for a file. On screen, units are imported, thousands are grouped, and
// the letters of a name stay as they are.
typedef enum { JAVA_IN_FILE, JAVA_ON_SCREEN } JavaStyle;

char *java_setter_call_in(JavaStyle style, Setting setting, const PoolSpec *pool);
char *java_time_in(JavaStyle style, Nanos duration);
char *java_factory_in(JavaStyle style, const PoolSpec *pool);
char *java_policy_in(JavaStyle style, const PolicySpec *policy);
char *java_string_in(JavaStyle style, const char *text);

ShortText java_number_in(JavaStyle style, int64_t number);                          // 1_000
ShortText java_milliseconds_in(JavaStyle style, Nanos length);                      // 0.5
char *java_semaphore_in(JavaStyle style, const ResourceSpec *resources, int index); // dbPermits

// For a random duration, in milliseconds: uniform(100, 200), and that method's name.
char *java_draw_in(JavaStyle style, const Duration *duration);
const char *java_draw_method(DurationKind kind);
