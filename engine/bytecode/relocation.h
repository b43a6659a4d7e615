// Corrects every offset into a method's code, once instructions have been added to it.
#pragma once

#include "engine/bytecode/constants.h"

enum { NO_INSTRUCTION = -1 };

typedef struct {
    Reader old_code;
    // By old offset, up to and including the end: where a jump there lands now, and where the
    // instruction itself stands, after what was put before it.
    int32_t *landings, *positions;
} Relocation;

// Every addition must be a multiple of four bytes long, so that switches keep their padding.
void relocate_jumps(const Relocation *relocation, Bytes *code);

// Copies what follows the code: its handlers, and then its attributes.
void relocate_tables(const Relocation *relocation, const Constants *constants, Reader *in,
                     Bytes *out);
