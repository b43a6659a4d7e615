// Follows a pool through the code that uses it. A setter that surely runs before the pool has work
// is read. Any other use that could change an option makes that option unknown.
#pragma once

#include "engine/import/arguments.h"

typedef struct {
    TokenSpan expression; // that makes the pool
    bool has_setters;     // which an ExecutorService lacks
    int class_body;       // of its subclass, or -1
    int constructor;      // the body of the subclass's constructor, or -1
    TokenSpan call;       // of the helper that returns it, or empty
} NewPool;

// Whether the expression that starts here makes a pool.
typedef bool PoolTest(const Code *code, int start);

// The options that setters can change on this kind of pool.
PoolOptions uses_settable(const CodeReader *reader);

void uses_follow(CodeReader *reader, const NewPool *pool, PoolTest *makes_pool);
