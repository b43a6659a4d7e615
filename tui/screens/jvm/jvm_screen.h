// A real JVM on the stage: one that is running, or a recording of one.
#pragma once

#include "engine/jvm/jvm.h"

// These push the screen. False and a problem if they cannot.

// When the screen closes, `exit_status` gets the program's, if that has ended by itself.
bool jvm_screen_open(const JvmSetup *setup, int *exit_status, Problem *problem);
bool jvm_screen_open_file(const char *path, Problem *problem);

// Runs a small program, and holds its threads in the order that strands a task. If it cannot, a
// window says why.
void jvm_screen_force_rollback(void);
