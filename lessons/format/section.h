// Reads one section of a lesson from the blocks under its heading.
#pragma once

#include "lessons/format/lesson.h"
#include "lessons/format/markdown.h"

typedef struct {
    Section *section;
    const TraceHeader *header; // of its scenario; NULL in a translation
    const Block *paragraph;    // held back, since it is the question if answers follow
    Place ask;                 // of its "ask:" line; line 0 if there is none
    Problem *problem;
} SectionReader;

void section_init(Section *section);
void section_clear(Section *section);

bool section_read_block(SectionReader *reader, const Block *block);
bool section_finish(SectionReader *reader);

bool block_is_fence(const Block *block, const char *language);
