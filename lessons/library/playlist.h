// Lessons in an order, with minutes and notes: from a .playlist file (docs/teaching.md is the
// format), or all those in a folder. Neither can name a file outside its own folder.
#pragma once

#include "lessons/library/lesson_file.h"

enum { PLAYLIST_FORMAT = 1, PLAYLIST_LIMIT = 200 };

// A text in each language. Either may be NULL.
typedef struct {
    GString *in[LANGUAGE_COUNT];
} Bilingual;

// In that language, or else in the other, or else empty.
const char *bilingual_text(const Bilingual *text, Language language);

typedef struct {
    LessonFile file;
    Bilingual title, summary, notes;
    int minutes;
} PlaylistItem;

// Presenting is for a class, and saves no progress.
typedef enum { PLAYLIST_ASK, PLAYLIST_STUDY, PLAYLIST_PRESENT } PlaylistUse;

typedef struct {
    Bilingual title, summary;
    PlaylistUse use;
    bool is_short_track;
    GArray *items; // of PlaylistItem; never empty
} Playlist;

// Whether `wanted` is a .playlist file, a folder, or the name of a built-in playlist.
bool playlist_is_meant(const char *wanted);

// NULL and a fault if it, or a lesson in it, is wrong.
Playlist *playlist_load(const char *wanted, Fault *fault);
// "short" or "class".
Playlist *playlist_built_in(const char *name);
void playlist_free(Playlist *playlist);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Playlist, playlist_free)

static inline PlaylistItem *playlist_item(const Playlist *playlist, guint index)
{
    return &g_array_index(playlist->items, PlaylistItem, index);
}

// The minutes of the first `count` items.
int playlist_minutes(const Playlist *playlist, guint count);
