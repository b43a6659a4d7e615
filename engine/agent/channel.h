// The memory that poolscope shares with its agent in a JVM: a ring of records, and a few words by
// which each steers the other. It is a file without a name, which the JVM inherits.
#pragma once

#include "engine/recording/record.h"

#include <stdatomic.h>
#include <stdbool.h>

enum {
    CHANNEL_RECORDS = 1 << 18,
    CHANNEL_TEXT_LIMIT = 512, // a text fills the slots after its record, and ends with a NUL
    CHANNEL_LINE = 128,       // keeps apart what different processors write
};

// Descriptors that the JVM inherits.
enum {
    CHANNEL_FD = 60,
    LIFELINE_FD, // a pipe that closes when poolscope is gone
    FIRST_STDOUT_FD,
    FIRST_STDERR_FD, // poolscope's own two, which the program then gets
};

typedef struct {
    _Alignas(CHANNEL_LINE) _Atomic uint64_t written;
    _Alignas(CHANNEL_LINE) _Atomic uint64_t read;
    _Alignas(CHANNEL_LINE) _Atomic int cut; // a RecordingCut
    bool holds_threads;
    _Atomic uint32_t turn;      // the thread that may take a step; it sets this back to 0
    _Atomic bool wants_dump;    // of the threads; the agent sets it back
    _Atomic bool has_connected; // so no second JVM takes it
    _Alignas(CHANNEL_LINE) Record ring[CHANNEL_RECORDS];
} Channel;
