// The three readers behind import_read(), and what they share.
#pragma once

#include "engine/import/import.h"

// Each returns false, with no problem, if the text is not of its kind. The first two take it
// narrowed; the last must see its tabs.
bool import_log(Import *import, const char *text, Problem *problem);
bool import_code(Import *import, const char *text, Problem *problem);
bool import_properties(Import *import, const char *text, Problem *problem);

// Adds a note that owns `code`, and returns its message for the caller to fill in.
Problem *import_note(Import *import, NoteKind kind, char *code);

#define NOTE(import, kind, ...) NOTE_CODE(import, kind, NULL, __VA_ARGS__)
#define NOTE_CODE(import, kind, code, ...) \
    PROBLEM(import_note(import, kind, code), ((Place){0}), __VA_ARGS__)

// Of the pools or rejections that were not picked, so many are named.
enum { MOST_OTHERS_NAMED = 8 };

// False and a problem if the pick is past the `count` that the text holds.
bool import_can_pick(const Import *import, int count, Problem *problem);

// The pool of `pool core=SIZE`.
PoolSpec import_plain_pool(int size);

// Spring's rule: a capacity above 0 is a linked queue, any other a hand-off.
void import_spring_queue(PoolSpec *pool, int64_t capacity);

// Takes the threads' prefix, as nearly as a scenario can spell it.
void import_name(Import *import, PoolSpec *pool, const char *prefix);

// A keep-alive of `count` units, cut to what a scenario can hold.
void import_keep_alive(Import *import, PoolSpec *pool, int64_t count, Nanos unit);

// Refuses what Java refuses; otherwise adds the pool's line and some work that shows its nature.
bool import_pool(Import *import, const PoolSpec *pool, bool prestarts, Place place,
                 Problem *problem);

// The same for a virtual thread per task.
void import_virtual(Import *import);

// The same for a ForkJoinPool.
void import_fork_join(Import *import, int parallelism, bool is_async);
