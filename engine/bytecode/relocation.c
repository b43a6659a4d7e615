#include "engine/bytecode/relocation.h"

#include "engine/bytecode/instructions.h"

#include <string.h>

// The kinds of stack map frame, each by its first number.
enum {
    FRAME_SAME = 0,
    FRAME_ONE_ITEM = 64,
    FRAME_RESERVED = 128,
    FRAME_ONE_ITEM_WIDE = 247,
    FRAME_SAME_WIDE = 251,
    FRAME_FULL = 255,
    ITEM_OBJECT = 7,
    ITEM_UNINITIALIZED = 8,
};

static int64_t landing(const Relocation *relocation, int64_t old, Bytes *out)
{
    bool is_inside = old >= 0 && old <= (int64_t)reader_left(&relocation->old_code);
    int64_t moved = is_inside ? relocation->landings[old] : NO_INSTRUCTION;
    out->broken |= moved == NO_INSTRUCTION;
    return moved;
}

// The distance that stands so many bytes into the instruction at `at`.
static void relocate_jump(const Relocation *relocation, Bytes *code, size_t at, size_t into,
                          int size)
{
    Reader old = reader_of(relocation->old_code.at + at + into, (size_t)size);
    uint32_t bits = read_number(&old, size);
    int64_t target = (int64_t)at + (size == 2 ? (int16_t)bits : (int32_t)bits);
    int64_t distance = landing(relocation, target, code) - relocation->positions[at];
    code->broken |= size == 2 && distance > INT16_MAX;
    patch_number(code, (size_t)relocation->positions[at] + into, size, distance);
}

void relocate_jumps(const Relocation *relocation, Bytes *code)
{
    const Reader *old = &relocation->old_code;
    for (size_t at = 0, length; (length = instruction_length(old, at)) > 0; at += length) {
        Opcode opcode = old->at[at];
        if ((opcode >= OP_IFEQ && opcode <= OP_JSR) || opcode == OP_IFNULL ||
            opcode == OP_IFNONNULL) {
            relocate_jump(relocation, code, at, 1, 2);
        } else if (opcode == OP_GOTO_W || opcode == OP_JSR_W) {
            relocate_jump(relocation, code, at, 1, 4);
        } else if (opcode == OP_TABLESWITCH || opcode == OP_LOOKUPSWITCH) {
            size_t first = 4 - at % 4, pitch = opcode == OP_TABLESWITCH ? 4 : 8;
            relocate_jump(relocation, code, at, first, 4);
            for (size_t into = first + 12; into < length; into += pitch)
                relocate_jump(relocation, code, at, into, 4);
        }
    }
}

static void copy_offset(const Relocation *relocation, Reader *in, Bytes *out)
{
    put_number(out, 2, landing(relocation, read_number(in, 2), out));
}

static void copy_items(const Relocation *relocation, Reader *in, Bytes *out, uint32_t count)
{
    while (count-- > 0 && !out->broken) {
        uint32_t item = copy_number(out, in, 1);
        if (item == ITEM_OBJECT)
            copy_number(out, in, 2);
        else if (item == ITEM_UNINITIALIZED)
            copy_offset(relocation, in, out);
    }
}

// The short forms hold their distance in their kind, so each is written in its wide form.
static void copy_frames(const Relocation *relocation, Reader *in, Bytes *out)
{
    int64_t old = -1, moved = -1;
    for (uint32_t count = copy_number(out, in, 2); count > 0 && !out->broken; count--) {
        uint32_t kind = read_number(in, 1);
        out->broken |= kind >= FRAME_RESERVED && kind < FRAME_ONE_ITEM_WIDE;
        old += 1 + (kind < FRAME_RESERVED ? kind % FRAME_ONE_ITEM : read_number(in, 2));
        if (kind < FRAME_RESERVED)
            kind = kind < FRAME_ONE_ITEM ? FRAME_SAME_WIDE : FRAME_ONE_ITEM_WIDE;
        int64_t before = moved;
        moved = landing(relocation, old, out);
        put_number(out, 1, kind);
        put_number(out, 2, moved - before - 1);
        if (kind == FRAME_FULL) {
            copy_items(relocation, in, out, copy_number(out, in, 2));
            copy_items(relocation, in, out, copy_number(out, in, 2));
        } else if (kind == FRAME_ONE_ITEM_WIDE || kind > FRAME_SAME_WIDE) {
            copy_items(relocation, in, out, kind > FRAME_SAME_WIDE ? kind - FRAME_SAME_WIDE : 1);
        }
    }
}

// What is added on entry belongs to the first line.
static void copy_lines(const Relocation *relocation, Reader *in, Bytes *out)
{
    for (uint32_t count = copy_number(out, in, 2); count > 0 && !out->broken; count--) {
        uint32_t start = read_number(in, 2);
        put_number(out, 2, start ? landing(relocation, start, out) : 0);
        copy_number(out, in, 2);
    }
}

static void copy_variables(const Relocation *relocation, Reader *in, Bytes *out)
{
    for (uint32_t count = copy_number(out, in, 2); count > 0 && !out->broken; count--) {
        uint32_t old = read_number(in, 2);
        int64_t start = old ? landing(relocation, old, out) : 0;
        put_number(out, 2, start);
        put_number(out, 2, landing(relocation, old + read_number(in, 2), out) - start);
        Reader rest = read_part(in, 6);
        put_rest(out, &rest);
    }
}

static void copy_attribute(const Relocation *relocation, const char *name, Reader *in, Bytes *out)
{
    if (strcmp(name, "StackMapTable") == 0)
        copy_frames(relocation, in, out);
    else if (strcmp(name, "LineNumberTable") == 0)
        copy_lines(relocation, in, out);
    else if (strcmp(name, "LocalVariableTable") == 0 || strcmp(name, "LocalVariableTypeTable") == 0)
        copy_variables(relocation, in, out);
    else
        out->broken = true; // it may hold offsets too
    out->broken |= in->broken || reader_left(in) > 0;
}

void relocate_tables(const Relocation *relocation, const Constants *constants, Reader *in,
                     Bytes *out)
{
    for (uint32_t count = copy_number(out, in, 2); count > 0 && !out->broken; count--) {
        for (int i = 0; i < 3; i++)
            copy_offset(relocation, in, out);
        copy_number(out, in, 2);
    }
    for (uint32_t count = copy_number(out, in, 2); count > 0 && !out->broken; count--) {
        const char *name = constant_text(constants, copy_number(out, in, 2));
        Reader old = read_part(in, read_number(in, 4));
        Bytes body = {0};
        copy_attribute(relocation, name, &old, &body);
        put_number(out, 4, (int64_t)body.size);
        put_and_clear(out, &body);
    }
}
