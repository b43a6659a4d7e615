// Puts the probes of probes.c into a class file. The class does all that it did, in the same order
// and on the same lines.
#pragma once

#include "engine/bytecode/wrappers.h"

typedef struct {
    Bytes class_file;
    Bytes wrappers; // a class that must be defined first
    char wrappers_name[CLASS_NAME_SIZE];
} Rewritten;

// False if the file is damaged, or lacks a place that a probe needs. Clear the result either way.
bool class_rewrite(const WatchedClass *watched, const uint8_t *bytes, size_t size,
                   Rewritten *result);
void rewritten_clear(Rewritten *result);
