// A recording as a file: the line "poolscope recording 1", and then its records as one gzip stream.
// Each is 32 bytes, little-endian, with its time counted from the one before. A text follows its
// record, after four bytes for its length.
#pragma once

#include "engine/recording/recording.h"

enum { RECORDING_VERSION = 1 };

// Whether a regular file begins as a recording of any version does.
bool file_is_recording(const char *path);

typedef struct {
    bool (*take)(void *context, const Entry *entry, Problem *problem);
    void *context;
} EntryReader;

// These pass on all that the file holds. False and a problem if it is damaged.
bool recording_file_read(const char *path, EntryReader reader, Problem *problem);
bool recording_read(Recording *recording, const char *path, Problem *problem);

typedef struct RecordingWriter RecordingWriter;

// The file gets its name only once it is whole. NULL and a problem if it cannot be made.
RecordingWriter *recording_writer_open(const char *path, Problem *problem);
void recording_writer_put(RecordingWriter *writer, const Entry *entry);
// Frees it. False and a problem if anything could not be written.
bool recording_writer_close(RecordingWriter *writer, Problem *problem);
// Frees it, and leaves no file.
void recording_writer_abandon(RecordingWriter *writer);
