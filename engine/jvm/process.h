// A JVM with the agent in it, as a process: starting it, and what it shares with us.
//
// Its output goes to files and not to pipes, so that it never waits for us.
#pragma once

#include "engine/agent/channel.h"
#include "engine/base/problem.h"

#include <sys/types.h>

typedef struct {
    int fd;
    off_t read, released;
} OutputFile;

typedef struct {
    pid_t pid; // 0 once it has ended
    int exit_status;
    Channel *channel;
    int lifeline;
    int input;             // -1 unless it reads from a pipe of ours
    OutputFile outputs[2]; // its standard output, and its standard error
} JavaProcess;

// That program of $JAVA_HOME, or else of PATH. NULL if there is none. Free with g_free.
char *java_tool_path(const char *name);

typedef struct {
    const char *const *arguments; // of `java`; they end with NULL
    bool holds_threads;
    bool has_input_pipe; // otherwise it gets `input`
    int input;
} JavaLaunch;

bool java_process_start(JavaProcess *process, const JavaLaunch *launch, Problem *problem);
// A JVM that is still running goes on, with our standard output and error for its own.
void java_process_clear(JavaProcess *process);

// It does not wait.
bool java_process_has_ended(JavaProcess *process);
void java_process_signal(const JavaProcess *process, int number);

off_t output_file_size(const OutputFile *file);
// The next bytes before `end`. Returns how many.
size_t output_file_read(OutputFile *file, off_t end, char *bytes, size_t room);
