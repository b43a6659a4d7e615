// A line of the condition language as words, and the small things that they spell: numbers, tasks,
// threads and sites. Letter case, commas and "the" make no difference.
#pragma once

#include "lessons/conditions/fields.h"
#include "lessons/conditions/traits.h"

typedef struct {
    char *text;
    Place place;
    bool quoted;
} LineWord;

typedef struct {
    GArray *words; // the last is empty, and marks the end
    guint at;
    const TraceHeader *header;
    Problem *problem;
} Words;

Words words_split(Excerpt line, const TraceHeader *header, Problem *problem);
void words_clear(Words *words);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Words, words_clear)

const LineWord *words_peek(const Words *words, guint ahead);
bool words_are_done(const Words *words);

// The words from `from` up to `to`, with spaces between. Free with g_free.
char *words_join(const Words *words, guint from, guint to);

// How many words the phrase has if it comes next, else 0.
guint words_match(const Words *words, const char *phrase);
// Moves past the phrase if it comes next.
bool words_accept(Words *words, const char *phrase);

// Records that the next words are none of the phrases (ended by NULL). Returns false.
bool words_unknown(Words *words, const char *const *phrases);

// These two leave the words alone and return false or 0 if something else comes next.
bool words_accept_number(Words *words, double *number, Unit *unit);
ThreadId words_accept_thread(Words *words);

// Fills in the query's object, and a step's result and task.
bool words_read_object(Words *words, ObjectKind kind, Query *query);
