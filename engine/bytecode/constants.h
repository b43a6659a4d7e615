// A class file's constant pool: reading one, and adding to it.
#pragma once

#include "engine/bytecode/bytes.h"

enum { CONSTANT_FIELD = 9, CONSTANT_METHOD, CONSTANT_INTERFACE_METHOD };

// For a new class, start from {.count = 1}.
typedef struct {
    Bytes bytes;
    int count;
    int read_count;
    Reader *entries; // of those that were read, each from its tag on
    char **texts;
} Constants;

// A field or a method. Of what is not there, each part is "".
typedef struct {
    const char *owner, *name, *type;
} Member;

// From the count on. False if they are damaged.
bool constants_read(Constants *constants, Reader *reader);
// Appends the count and the entries.
void constants_write(const Constants *constants, Bytes *out);
void constants_clear(Constants *constants);

// "" unless it is a text that was read.
const char *constant_text(const Constants *constants, uint32_t index);
const char *constant_class(const Constants *constants, uint32_t index);
Member constant_member(const Constants *constants, uint32_t index);

// These return the new entry's index.
int add_text(Constants *constants, const char *text);
int add_class(Constants *constants, const char *name);
int add_member(Constants *constants, int tag, Member member);
