// Which of several pools the learner's keys act on.
#pragma once

#include "tui/stage/stage.h"

// The first, until the learner chooses another.
const PoolView *target_pool(const Stage *stage);

void target_next_pool(const Stage *stage);

// The statement, for that pool. Free it with g_free().
char *target_statement(const Stage *stage, const char *statement);
