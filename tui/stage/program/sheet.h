// The program as it stands at the cursor: the scripts' parts, and below them what has been typed.
// A position counts those parts. Lines are written when they are first wanted, and then kept.
#pragma once

#include "engine/export/passage.h"
#include "tui/stage/program/history.h"

// To number a line, all before it must be written. No Java method could hold many more parts.
enum { NUMBERED_PARTS = 1000 };

enum { TYPED_HEADING = -1 }; // the part of the comment above what was typed

typedef struct {
    Outline *outline;
    History *history;
    const Session *session;
    const View *view;
    int typed; // by the cursor
    bool hides_tasks;

    GPtrArray *passages, *narrow_passages, *labels; // by part
    int narrow_columns;
    Passage *heading;
    GArray *tallies; // for each position so far, the lines and lambdas before it
    unsigned generation;
} Sheet;

// It holds on to the header.
Sheet *sheet_new(const TraceHeader *header);
void sheet_free(Sheet *sheet);
void sheet_follow(Sheet *sheet, const Session *session);

int sheet_length(const Sheet *sheet);
int sheet_part_at(const Sheet *sheet, int position);
// -1 if that part is not on the sheet.
int sheet_position_of(const Sheet *sheet, int part);

// For fewer than PASSAGE_COLUMNS, it is valid until the columns change.
const Passage *sheet_passage(Sheet *sheet, int part, int columns);
// NULL if that body is not written there.
const Lambda *sheet_lambda(Sheet *sheet, int part, int body);
Handed sheet_handed(Sheet *sheet, const TaskNote *task);
// The action by which that task throws, or NULL.
const Action *sheet_throw(Sheet *sheet, const TaskNote *task);

const char *sheet_label(Sheet *sheet, int part);

typedef struct {
    int line; // from 1; 0 beyond NUMBERED_PARTS
    int lambda;
} Tally;

// The numbers of the first line and the first lambda at that position.
Tally sheet_tally(Sheet *sheet, int position);
