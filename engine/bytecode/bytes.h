// Big-endian reading and writing, as class files have it. This folder runs inside the user's JVM,
// so it uses libc alone, and a fault never ends the process: it is noted, and looked at later.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Past its end it gives zeros, and is `broken` from then on.
typedef struct {
    const uint8_t *at, *end;
    bool broken;
} Reader;

Reader reader_of(const uint8_t *bytes, size_t size);
uint32_t read_number(Reader *reader, int size);
// The next so many bytes, as a reader of their own.
Reader read_part(Reader *reader, size_t size);

static inline size_t reader_left(const Reader *reader)
{
    return (size_t)(reader->end - reader->at);
}

// Start from {0}. It is `broken` once memory has run out, or a number has not fitted.
typedef struct {
    uint8_t *data;
    size_t size, room;
    bool broken;
} Bytes;

void bytes_clear(Bytes *bytes);
void put_bytes(Bytes *bytes, const void *data, size_t size);
void put_number(Bytes *bytes, int size, int64_t number);
// Writes over a number that was put at `at`.
void patch_number(Bytes *bytes, size_t at, int size, int64_t number);
void put_rest(Bytes *bytes, const Reader *reader);
// Appends `part` and clears it.
void put_and_clear(Bytes *bytes, Bytes *part);
// Reads a number, puts it, and returns it.
uint32_t copy_number(Bytes *bytes, Reader *reader, int size);
