// The class that holds one watched class's wrappers, and the class of native methods that they
// call. Both are of version 49, which needs no stack maps. Wrappers are marked @Hidden, which keeps
// them out of stack traces.
#pragma once

#include "engine/bytecode/constants.h"
#include "engine/bytecode/instructions.h"
#include "engine/bytecode/probes.h"

// The class of native methods, which are in engine/agent/natives.c.
#define AGENT_CLASS CONCURRENT "PoolscopeAgent"

enum { ACCESS_STATIC = 0x8 };
enum { PHASE_BITS = 2, CLASS_NAME_SIZE = 128, WRAPPER_TYPE_SIZE = 512 };

typedef struct {
    const WatchedClass *watched;
    char name[CLASS_NAME_SIZE];
    Constants constants;
    Bytes methods;
    int method_count;
} Wrappers;

void wrappers_begin(Wrappers *wrappers, const WatchedClass *watched);
// Appends the class file, and clears the wrappers.
void wrappers_finish(Wrappers *wrappers, Bytes *out);

// These add a static method, and return its index among the `caller`'s constants. The first takes
// what the call takes, and then the owner. The second takes the owner, an object and a long.
int wrappers_add_call(Wrappers *wrappers, Constants *caller, const Probe *probe, Opcode opcode,
                      Member target);
int wrappers_add_note(Wrappers *wrappers, Constants *caller, const Probe *probe);

void agent_class_write(Bytes *out);
