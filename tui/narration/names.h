// What things are called on screen, in the current language. Nothing here is to be freed.
#pragma once

#include "engine/trace/header.h"
#include "engine/view/view.h"

// "completed", "discarded".
const char *name_of_fate(Fate fate);
// A sentence; empty for ENDING_NONE.
const char *name_of_ending(Ending ending);
// Java's field: "corePoolSize".
const char *name_of_setting(Setting setting);
// How a step came out, in one word: "yes", "lost".
const char *name_of_result(Result result);
// "NEW", "COMPLETING".
const char *name_of_future_state(FutureState state);
// Who sent it: "shutdown()".
const char *name_of_interrupt(InterruptSource source);
// "a task", "mainLock": what a thread waits for. Empty for WAIT_NONE.
const char *name_of_wait(WaitKind kind);
// "Recheck after queueing". guard_name() is the id, which is only for typing.
const char *name_of_guard(Guard guard);
// "main", "w2". Each of the learner's threads is "you".
ThreadName name_of_thread(const TraceHeader *header, ThreadId thread);

// Rounded for reading: "250 ms", "1.5 s".
ShortText name_of_duration(Nanos duration);
// A moment of the run: "0.600 s", "1:02:03".
ShortText clock_text(Nanos time);
// 100,000.
ShortText count_text(int64_t count);

// The task that a user means by "#7" or "7"; 0 if the word is anything else.
TaskId task_named(const char *word);
