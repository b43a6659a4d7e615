// The reports of the scheduled pool's steps that only read; see engine/pool/notes.h.
#pragma once

#include "engine/pool/notes.h"

static inline void note_open(const Pool *pool)
{
    if (is_running(pool->ctl))
        REPORT(RESULT_YES, FACT_NONE, .ctl = pool->ctl);
    else
        REPORT(RESULT_CLOSED, FACT_ASKED, .ctl = pool->ctl,
               .gate = {.which = GATE_QUEUE,
                        .verdict = RESULT_CLOSED,
                        .found = queue_size(&pool->queue),
                        .limit = UNBOUNDED});
}

static inline void note_answer(const Pool *pool, bool answer)
{
    REPORT(yes_if(answer), FACT_NONE, .ctl = pool->ctl);
}

static inline void note_workers(const Pool *pool)
{
    int count = worker_count_of(pool->ctl);
    REPORT(count == 0 && pool->core_size == 0 ? RESULT_FULL : yes_if(count < pool->core_size),
           NOTE_LOAD, .ctl = pool->ctl, .load.limit = pool->core_size);
}
