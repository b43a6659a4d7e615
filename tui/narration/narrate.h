// Steps in words, in the current language. All return plain text; free it with g_free.
//
// Where there are several pools, the words for a step of one of them begin with its name: [orders].
#pragma once

#include "engine/view/view.h"

// One plain sentence, with the real values, for the step just taken. It fits two lines of 80
// columns. At step 0 it says that nothing has happened yet.
char *narrate(const View *view);

// The same sentence for any step of the history. The view gives only the names.
char *narrate_step(const View *view, const Event *event);

// Takes the words over, and puts the pool's name before them where it is needed.
char *narrate_with_pool(const TraceHeader *header, const Event *event, char *words);

// A few words for a log or a schedule's column, without the thread's name: "count 4 → 3, leaves".
char *narrate_event(const TraceHeader *header, const Event *event);
// The same with the names of the tasks.
char *narrate_event_in(const View *view, const Event *event);

// Takes the words over, and puts the pool's name before them if there are several pools.
char *narrate_in_pool(const TraceHeader *header, PoolId pool, char *words);

// What a thread waits for, without its name: "waits for mainLock, held by w2". NULL if it may
// step.
char *narrate_wait(const View *view, const ThreadView *thread);

// What a thread is about to do at this site, in a word or three: "read ctl". Not to be freed.
const char *narrate_next(Site site);
