// The JDK's own part of each stack trace, as tests/jdk/Frames.java recorded it on each version.
//
// lessons/content/java/frames has a line for each situation: its name, the exception's message and
// the frames, innermost first. KIND is a kind of executor, and HANDED how the task came to it.
//
//   run KIND HANDED, thread      beneath a task on a worker, and beneath a thread's lambda
//   follow, hand-on              beneath a thenRun() stage, and thenRunAsync()'s call of execute()
//   policy, caller-runs HANDED   from a policy, or the task that it runs, out to reject()
//   offer KIND HANDED            from there, or from where another executor rejects, outwards
//   get, await, set, sleep       where such a call throws; `cancel stage` makes one for get()
//   interrupt KIND HANDED        where invokeAll() does
//   copy, wrap                   where an exception is put inside another
//   hook, start                  beneath afterExecute(); where a thread cannot be started
//   dump ...                     where a thread waits; the message is its state, and after a
//                                semicolon the class of what it is parked on
#pragma once

#include "engine/trace/terms.h"

#include <glib.h>

bool jdk_has_situation(Jdk jdk, const char *situation);

// As they are printed. Empty if that version has no such situation.
GStrv jdk_frames(Jdk jdk, const char *situation);

// The release that was recorded, such as 21.0.9. Free with g_free.
char *jdk_release(Jdk jdk);

// NULL if it has none. Free with g_free.
char *jdk_message(Jdk jdk, const char *situation);
