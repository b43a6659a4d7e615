// What the source pane shows for one thread, before it is laid out.
#pragma once

#include "lessons/builtin/listing.h"
#include "tui/stage/source/source.h"

enum { NO_ROW = -1 };

typedef struct {
    const char *code;
    char *note; // the values that decided the line, or NULL
    bool struck;
} SnippetRow;

typedef struct {
    GArray *rows;       // of SnippetRow
    GPtrArray *written; // the code that is not borrowed
    bool is_script;
    int taken, next;       // rows, or NO_ROW
    const char *name;      // of the method, or NULL if the call path says it all
    const Listing *origin; // of a C file, or NULL
} Snippet;

// Where a thread stands.
typedef struct {
    const Session *session;
    ProgramPane *program;
    const View *view;
    const ThreadView *thread;
    bool marks_taken, marks_next;
} ThreadPosition;

// The step that the pane is about: the next one if that is marked.
static inline Site position_site(const ThreadPosition *where)
{
    return where->marks_next ? where->thread->next : where->thread->last.step.site;
}

// Borrows the code, and returns the row's number.
static inline int snippet_add(Snippet *snippet, const char *code)
{
    g_array_append_vals(snippet->rows, &(SnippetRow){.code = code}, 1);
    return (int)snippet->rows->len - 1;
}

static inline SnippetRow *snippet_row(const Snippet *snippet, int row)
{
    return &g_array_index(snippet->rows, SnippetRow, row);
}

// Each fills an empty snippet, or returns false if the step is not of its kind.
bool snippet_of_listing(Snippet *snippet, const ThreadPosition *where, SourceLanguage language);
bool snippet_of_task(Snippet *snippet, const ThreadPosition *where);
// For any other step.
void snippet_of_script(Snippet *snippet, const ThreadPosition *where);

void snippet_wrap(Snippet *snippet, int width);
