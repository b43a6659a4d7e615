// A Java program that is running, and being recorded. Nothing happens to the recording between
// calls. If none comes for a few seconds while the pools are busy, the agent stops recording.
#pragma once

#include "engine/jvm/process.h"
#include "engine/recording/recording.h"

typedef struct Jvm Jvm;

typedef struct {
    JavaLaunch launch;     // its arguments must outlive the Jvm
    const char *save_path; // optional
    Nanos limit;           // it is stopped after this long, unless that is 0
} JvmSetup;

// The recording must outlive it. NULL and a problem if it cannot be started.
Jvm *jvm_start(const JvmSetup *setup, Recording *recording, Problem *problem);
// Frees it. A program that is still running goes on, unrecorded. False and a problem if the
// recording could not be saved.
bool jvm_close(Jvm *jvm, Problem *problem);

// Gives the recording what has happened, for about that long at most. True if more is waiting.
bool jvm_work(Jvm *jvm, Nanos duration);
// The same for a short while, with a pause if there is nothing to do. False once it has ended.
bool jvm_wait(Jvm *jvm);

// Begins to stop it, as `kill` does, and a few seconds later as `kill -9` does.
void jvm_stop(Jvm *jvm);
bool jvm_is_stopping(const Jvm *jvm);

// The time on the trace's clock up to which all events have been given out, as far as is known.
Nanos jvm_clock(const Jvm *jvm);

// 0 once it has ended.
pid_t jvm_process_id(const Jvm *jvm);

// With held threads. Lets that one take a step, or for 0 the one whose turn it is. False if it is
// not held, or waits.
bool jvm_release(Jvm *jvm, ThreadId thread);

// For a program with an input pipe. NULL ends its input. False if it takes no more just now.
bool jvm_type(Jvm *jvm, const char *text);
bool jvm_takes_input(const Jvm *jvm);
