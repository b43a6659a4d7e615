// With one thread, the rounds take turns.
#include "engine/sweep/parallel.h"

void parallel_for(const Loop *loop)
{
    for (int i = 0; i < loop->count; i++) {
        if (loop->progress)
            loop->progress(loop->context, i);
        loop->run(loop->context, i);
    }
}
