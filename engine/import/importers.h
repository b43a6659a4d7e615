// The readers behind import_read(), and how they put a pool together.
#pragma once

#include "engine/import/import.h"
#include "engine/import/properties.h"

// Each adds the pools that it finds. The text has been through source_narrow().
void import_code(Import *import, const char *text, const Properties *properties);
void import_boot(Import *import, const Properties *properties);

// Names what a text is, if it is about pools in a form that is not read.
void import_name_other_form(const char *text, Problem *problem);

// A pool of `pool core=1`, or NULL past the limit.
ImportedPool *import_add(Import *import, ImportKind kind, const char *label);

// Adds a note that owns `code`, and returns its message for the caller to fill in.
Problem *import_note(ImportedPool *pool, NoteKind kind, char *code);

#define NOTE(pool, kind, ...) NOTE_CODE(pool, kind, NULL, __VA_ARGS__)
#define NOTE_CODE(pool, kind, code, ...) \
    PROBLEM(import_note(pool, kind, code), ((Place){0}), __VA_ARGS__)

// Makes the options unknown, and returns the reason for the caller to fill in.
Problem *import_doubt(ImportedPool *pool, PoolOptions options);

#define DOUBT(pool, options, ...) PROBLEM(import_doubt(pool, options), ((Place){0}), __VA_ARGS__)

// For a value that is a setting from outside the text. `fallback` may be NULL.
void import_doubt_setting(ImportedPool *pool, PoolOptions options, const char *name,
                          const char *key, const char *fallback);

// Spring's rule: a capacity above 0 is a linked queue, any other a hand-off.
void import_spring_queue(PoolSpec *spec, int64_t capacity);

// Takes the threads' prefix, as nearly as a scenario can spell it.
void import_name(ImportedPool *pool, const char *prefix);

// A keep-alive of `count` units, cut to what a scenario can hold.
void import_keep_alive(ImportedPool *pool, int64_t count, Nanos unit);

// Adds the pool's line, and the list of its stand-ins.
void import_pool_line(ImportedPool *pool);

// Refuses what Java refuses; otherwise adds the pool's line and some work that shows its nature.
void import_finish(ImportedPool *pool, bool prestarts, Place place);
