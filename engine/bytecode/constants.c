#include "engine/bytecode/constants.h"

#include <stdlib.h>
#include <string.h>

enum {
    CONSTANT_TEXT = 1,
    CONSTANT_LONG = 5,
    CONSTANT_DOUBLE,
    CONSTANT_CLASS,
    CONSTANT_NAME_AND_TYPE = 12,
    CONSTANT_TAG_COUNT = 21
};

// After the tag; 0 for a tag that does not exist.
static const uint8_t entry_sizes[CONSTANT_TAG_COUNT] = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4,
                                                        4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

bool constants_read(Constants *constants, Reader *reader)
{
    int count = (int)read_number(reader, 2);
    *constants = (Constants){.entries = calloc(count + 1, sizeof(Reader)),
                             .texts = calloc(count + 1, sizeof(char *))};
    if (!constants->entries || !constants->texts || count == 0)
        return false;
    constants->count = constants->read_count = count;
    const uint8_t *start = reader->at;
    for (int i = 1; i < count; i++) {
        constants->entries[i] = *reader;
        uint32_t tag = read_number(reader, 1);
        if (tag >= CONSTANT_TAG_COUNT || !entry_sizes[tag])
            return false;
        Reader entry = read_part(reader, entry_sizes[tag]);
        if (tag == CONSTANT_TEXT) {
            Reader text = read_part(reader, read_number(&entry, 2));
            constants->texts[i] = strndup((const char *)text.at, reader_left(&text));
        }
        i += tag == CONSTANT_LONG || tag == CONSTANT_DOUBLE;
    }
    put_bytes(&constants->bytes, start, (size_t)(reader->at - start));
    return !reader->broken;
}

void constants_write(const Constants *constants, Bytes *out)
{
    out->broken |= constants->bytes.broken;
    put_number(out, 2, constants->count);
    put_bytes(out, constants->bytes.data, constants->bytes.size);
}

void constants_clear(Constants *constants)
{
    for (int i = 0; i < constants->read_count; i++)
        free(constants->texts[i]);
    free((void *)constants->texts);
    free(constants->entries);
    bytes_clear(&constants->bytes);
}

const char *constant_text(const Constants *constants, uint32_t index)
{
    bool exists = index < (uint32_t)constants->read_count && constants->texts[index];
    return exists ? constants->texts[index] : "";
}

// Past its tag. It is empty unless the tag is within that range.
static Reader entry_of(const Constants *constants, uint32_t index, uint32_t least, uint32_t most)
{
    static const uint8_t nothing[1];
    bool exists = index < (uint32_t)constants->read_count && constants->entries[index].at;
    Reader entry = exists ? constants->entries[index] : reader_of(nothing, 0);
    uint32_t tag = read_number(&entry, 1);
    return tag >= least && tag <= most ? entry : reader_of(nothing, 0);
}

const char *constant_class(const Constants *constants, uint32_t index)
{
    Reader entry = entry_of(constants, index, CONSTANT_CLASS, CONSTANT_CLASS);
    return constant_text(constants, read_number(&entry, 2));
}

Member constant_member(const Constants *constants, uint32_t index)
{
    Reader entry = entry_of(constants, index, CONSTANT_FIELD, CONSTANT_INTERFACE_METHOD);
    Member member = {.owner = constant_class(constants, read_number(&entry, 2))};
    Reader names =
        entry_of(constants, read_number(&entry, 2), CONSTANT_NAME_AND_TYPE, CONSTANT_NAME_AND_TYPE);
    member.name = constant_text(constants, read_number(&names, 2));
    member.type = constant_text(constants, read_number(&names, 2));
    return member;
}

// One that holds one or two numbers of two bytes.
static int add_entry(Constants *constants, int tag, int first, int second)
{
    put_number(&constants->bytes, 1, tag);
    put_number(&constants->bytes, 2, first);
    if (entry_sizes[tag] > 2)
        put_number(&constants->bytes, 2, second);
    return constants->count++;
}

int add_text(Constants *constants, const char *text)
{
    int index = add_entry(constants, CONSTANT_TEXT, (int)strlen(text), 0);
    put_bytes(&constants->bytes, text, strlen(text));
    return index;
}

int add_class(Constants *constants, const char *name)
{
    return add_entry(constants, CONSTANT_CLASS, add_text(constants, name), 0);
}

int add_member(Constants *constants, int tag, Member member)
{
    int owner = add_class(constants, member.owner);
    int name = add_text(constants, member.name);
    int type = add_text(constants, member.type);
    return add_entry(constants, tag, owner,
                     add_entry(constants, CONSTANT_NAME_AND_TYPE, name, type));
}
