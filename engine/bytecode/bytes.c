#include "engine/bytecode/bytes.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

Reader reader_of(const uint8_t *bytes, size_t size)
{
    return (Reader){.at = bytes, .end = bytes + size};
}

Reader read_part(Reader *reader, size_t size)
{
    if (size > reader_left(reader)) {
        reader->at = reader->end;
        reader->broken = true;
        return *reader;
    }
    reader->at += size;
    return reader_of(reader->at - size, size);
}

uint32_t read_number(Reader *reader, int size)
{
    uint32_t number = 0;
    for (Reader part = read_part(reader, (size_t)size); part.at < part.end; part.at++)
        number = number << CHAR_BIT | *part.at;
    return number;
}

void bytes_clear(Bytes *bytes)
{
    free(bytes->data);
    *bytes = (Bytes){0};
}

void put_bytes(Bytes *bytes, const void *data, size_t size)
{
    if (size == 0 || bytes->broken)
        return;
    if (bytes->size + size > bytes->room) {
        size_t room = 2 * (bytes->size + size);
        uint8_t *grown = realloc(bytes->data, room);
        bytes->broken = !grown;
        if (!grown)
            return;
        bytes->data = grown;
        bytes->room = room;
    }
    memcpy(bytes->data + bytes->size, data, size);
    bytes->size += size;
}

void patch_number(Bytes *bytes, size_t at, int size, int64_t number)
{
    int64_t range = (int64_t)1 << size * CHAR_BIT;
    bytes->broken |= number >= range || number < -range / 2;
    for (int i = 0; i < size && !bytes->broken; i++)
        bytes->data[at + i] = (uint8_t)((uint64_t)number >> (size - 1 - i) * CHAR_BIT);
}

void put_number(Bytes *bytes, int size, int64_t number)
{
    size_t at = bytes->size;
    put_bytes(bytes, &(uint32_t){0}, (size_t)size);
    patch_number(bytes, at, size, number);
}

void put_rest(Bytes *bytes, const Reader *reader)
{
    bytes->broken |= reader->broken;
    put_bytes(bytes, reader->at, reader_left(reader));
}

void put_and_clear(Bytes *bytes, Bytes *part)
{
    bytes->broken |= part->broken;
    put_bytes(bytes, part->data, part->size);
    bytes_clear(part);
}

uint32_t copy_number(Bytes *bytes, Reader *reader, int size)
{
    uint32_t number = read_number(reader, size);
    bytes->broken |= reader->broken;
    put_number(bytes, size, number);
    return number;
}
