#include "lessons/library/playlist.h"

#include "engine/base/read_file.h"
#include "engine/base/source.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_MINUTES = 600 };

typedef struct {
    Playlist *playlist;
    char *folder;   // resolved, with a slash at its end; NULL for a built-in playlist
    Lesson *lesson; // of the latest item
    Fault *fault;
    Problem *problem; // the fault's
} Reader;

const char *bilingual_text(const Bilingual *text, Language language)
{
    const GString *own = text->in[language];
    const GString *other = text->in[language == LANGUAGE_EN ? LANGUAGE_ZH : LANGUAGE_EN];
    return own ? own->str : other ? other->str : "";
}

// A further text becomes another paragraph.
static void bilingual_add(Bilingual *text, Language language, const char *more)
{
    if (text->in[language])
        g_string_append_printf(text->in[language], "\n\n%s", more);
    else
        text->in[language] = g_string_new(more);
}

static void bilingual_clear(Bilingual *text)
{
    for (Language language = 0; language < LANGUAGE_COUNT; language++)
        if (text->in[language])
            g_string_free(text->in[language], TRUE);
}

static void item_clear(void *data)
{
    PlaylistItem *item = data;
    lesson_file_clear(&item->file);
    bilingual_clear(&item->title);
    bilingual_clear(&item->summary);
    bilingual_clear(&item->notes);
}

void playlist_free(Playlist *playlist)
{
    if (!playlist)
        return;
    bilingual_clear(&playlist->title);
    bilingual_clear(&playlist->summary);
    g_array_unref(playlist->items);
    g_free(playlist);
}

int playlist_minutes(const Playlist *playlist, guint count)
{
    int minutes = 0;
    for (guint i = 0; i < count; i++)
        minutes += playlist_item(playlist, i)->minutes;
    return minutes;
}

static bool is_inside(const Reader *reader, const char *path)
{
    g_autofree char *resolved = realpath(path, NULL);
    return resolved && g_str_has_prefix(resolved, reader->folder);
}

// Takes the file over.
static bool add_item(Reader *reader, LessonFile file, Place place)
{
    GArray *items = reader->playlist->items;
    g_array_append_val(items, ((PlaylistItem){.file = file}));
    if (items->len > PLAYLIST_LIMIT)
        return PROBLEM(reader->problem, place, N_("a playlist has at most 200 lessons"));
    Fault fault = {0};
    lesson_free(reader->lesson);
    reader->lesson = lesson_file_load(&file, &fault);
    if (!reader->lesson) {
        if (!reader->problem->message)
            *reader->fault = fault;
        return false;
    }
    PlaylistItem *item = playlist_item(reader->playlist, items->len - 1);
    const Lesson *halves[LANGUAGE_COUNT] = {reader->lesson, reader->lesson->translation};
    for (Language language = 0; language < LANGUAGE_COUNT && halves[language]; language++) {
        bilingual_add(&item->title, language, halves[language]->header.title);
        bilingual_add(&item->summary, language, halves[language]->header.summary);
    }
    return true;
}

static bool add_file(Reader *reader, const char *name, Place place)
{
    g_autofree char *path = g_canonicalize_filename(name, reader->folder);
    if (g_str_has_prefix(path, reader->folder) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return PROBLEM(reader->problem, place, N_("there is no lesson or file \"%s\""), name);
    g_auto(LessonFile) file = lesson_file_at(path);
    if (!is_inside(reader, path) || !is_inside(reader, file.path))
        return PROBLEM(reader->problem, place,
                       N_("\"%s\" is outside this folder; put a copy of it here"), name);
    if (file.translation_path && !is_inside(reader, file.translation_path))
        g_clear_pointer(&file.translation_path, g_free);
    return add_item(reader, lesson_file_copy(&file), place);
}

static bool add_lesson(Reader *reader, Excerpt value)
{
    const CourseEntry *entry = course_find(value.text);
    if (entry)
        return add_item(reader, lesson_file_built_in(entry), value.place);
    return reader->folder ? add_file(reader, value.text, value.place)
                          : PROBLEM(reader->problem, value.place,
                                    N_("there is no lesson or file \"%s\""), value.text);
}

static bool reads_as(const char *title, const char *wanted)
{
    g_autofree char *narrowed = source_narrow(title);
    return g_ascii_strcasecmp(narrowed, wanted) == 0;
}

// The first section from `from` on that has this heading in either language, or else had it;
// otherwise -1.
static int find_stop(const Reader *reader, int from, Excerpt heading)
{
    const Lesson *lesson = reader->lesson;
    g_autofree char *wanted = g_strstrip(source_narrow(heading.text));
    for (int i = from; i < lesson->section_count; i++)
        for (const Lesson *half = lesson; half; half = half->translation)
            if (reads_as(half->sections[i].title, wanted))
                return i;
    for (int i = from; i < lesson->section_count; i++)
        for (guint j = 0; j < lesson->sections[i].former_titles->len; j++)
            if (reads_as(lesson->sections[i].former_titles->pdata[j], wanted))
                return i;
    PROBLEM(reader->problem, heading.place, N_("the lesson has no heading \"%s\" from here on"),
            heading.text);
    return -1;
}

typedef enum {
    FIELD_FORMAT,
    FIELD_TITLE,
    FIELD_TITLE_ZH,
    FIELD_SUMMARY,
    FIELD_SUMMARY_ZH,
    FIELD_PRESENT,
    FIELD_LESSON,
    FIELD_MINUTES,
    FIELD_FROM,
    FIELD_TO,
    FIELD_NOTE,
    FIELD_NOTE_ZH,
} Field;

static bool read_item_field(Reader *reader, Field field, Excerpt value)
{
    if (!reader->lesson)
        return PROBLEM(reader->problem, value.place, N_("this belongs under a \"lesson:\" line"));
    PlaylistItem *item = playlist_item(reader->playlist, reader->playlist->items->len - 1);
    LessonFile *file = &item->file;
    if (field == FIELD_MINUTES)
        return field_number(value.text, MOST_MINUTES, &item->minutes) ||
               PROBLEM(reader->problem, value.place, N_("minutes are a number from 1 to 600"));
    if (field == FIELD_FROM)
        file->first_section = find_stop(reader, 0, value);
    else if (field == FIELD_TO)
        file->end_section = find_stop(reader, file->first_section, value) + 1;
    else
        bilingual_add(&item->notes, field == FIELD_NOTE ? LANGUAGE_EN : LANGUAGE_ZH, value.text);
    if (file->end_section && file->first_section >= file->end_section)
        PROBLEM(reader->problem, value.place, N_("this heading comes after the one in \"to:\""));
    return !reader->problem->message;
}

static bool read_present(Reader *reader, Excerpt value)
{
    static const char *const choices[] = {"yes", "no", NULL};
    g_autofree char *narrowed = g_strstrip(source_narrow(value.text));
    g_autofree char *word = g_ascii_strdown(narrowed, -1);
    reader->playlist->use = g_str_equal(word, choices[0]) ? PLAYLIST_PRESENT : PLAYLIST_STUDY;
    return g_strv_contains(choices, word) ||
           problem_unknown_word(reader->problem, value.place, value.text, choices);
}

static bool read_line(Reader *reader, Excerpt line)
{
    static const char *const names[] = {"format",  "title",   "title-zh", "summary", "summary-zh",
                                        "present", "lesson",  "minutes",  "from",    "to",
                                        "note",    "note-zh", NULL};
    Playlist *playlist = reader->playlist;
    Excerpt value = {0};
    int field = field_read(line, names, &value, reader->problem);
    g_autofree char *text = value.text;
    switch (field) {
    case -1:
        return false;
    case FIELD_FORMAT:
        return field_number(text, PLAYLIST_FORMAT, &(int){0}) ||
               PROBLEM(reader->problem, value.place,
                       N_("this poolscope cannot read playlist format %s; a newer one may"), text);
    case FIELD_TITLE:
    case FIELD_TITLE_ZH:
        bilingual_add(&playlist->title, field == FIELD_TITLE ? LANGUAGE_EN : LANGUAGE_ZH, text);
        return true;
    case FIELD_SUMMARY:
    case FIELD_SUMMARY_ZH:
        bilingual_add(&playlist->summary, field == FIELD_SUMMARY ? LANGUAGE_EN : LANGUAGE_ZH, text);
        return true;
    case FIELD_PRESENT:
        return read_present(reader, value);
    case FIELD_LESSON:
        return add_lesson(reader, value);
    default:
        return read_item_field(reader, (Field)field, value);
    }
}

static void read_text(Reader *reader, const char *bytes, size_t size)
{
    g_autofree char *text = source_decode(bytes, size, reader->problem);
    if (!text)
        return;
    g_autoptr(GArray) lines = excerpt_lines((Excerpt){text, {1, 1}});
    for (guint i = 0; i < lines->len && read_line(reader, g_array_index(lines, Excerpt, i)); i++)
        continue;
}

// A translation comes with its original, so it is no lesson of its own.
static bool is_original(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_auto(LessonFile) file = lesson_file_at(path);
    return g_str_equal(file.path, path);
}

static void read_folder(Reader *reader, const char *part)
{
    g_autofree char *folder = g_build_filename(reader->folder, part, NULL);
    g_autoptr(GPtrArray) names = folder_list(folder);
    if (!names)
        return;

    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *within = g_build_filename(part, name, NULL);
        if (path_is_lesson(name) && is_original(folder, name) &&
            !add_file(reader, within, (Place){0}))
            return;
    }
}

static const BuiltinFile *built_in(const char *name)
{
    g_autofree char *lowered = g_ascii_strdown(name, -1);
    g_autofree char *path = g_strdup_printf("lessons/content/playlists/%s.playlist", lowered);
    return builtin_find(path);
}

bool playlist_is_meant(const char *wanted)
{
    return built_in(wanted) || path_has_extension(wanted, ".playlist") ||
           (!course_find(wanted) && g_file_test(wanted, G_FILE_TEST_IS_DIR));
}

static void read_from_disk(Reader *reader, const char *path)
{
    bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    size_t size;
    g_autofree char *bytes = is_folder ? NULL : file_read(path, &size, reader->problem);
    g_autofree char *folder = is_folder ? g_strdup(path) : g_path_get_dirname(path);
    g_autofree char *resolved = realpath(folder, NULL);
    reader->folder = g_build_filename(resolved ? resolved : folder, G_DIR_SEPARATOR_S, NULL);
    reader->playlist->use = is_folder ? PLAYLIST_STUDY : PLAYLIST_ASK;
    if (bytes)
        read_text(reader, bytes, size);
    static const char *const parts[] = {"", "en", "zh"};
    for (size_t i = 0; is_folder && i < G_N_ELEMENTS(parts); i++)
        read_folder(reader, parts[i]);
    Bilingual *title = &reader->playlist->title;
    g_autofree char *name = g_filename_display_basename(is_folder ? reader->folder : path);
    if (!title->in[LANGUAGE_EN] && !title->in[LANGUAGE_ZH])
        bilingual_add(title, LANGUAGE_EN, name);
}

Playlist *playlist_load(const char *wanted, Fault *fault)
{
    Problem *problem = &fault->problem;
    fault->path = g_intern_string(wanted);
    g_autoptr(Playlist) playlist = g_new0(Playlist, 1);
    playlist->items = g_array_new(FALSE, FALSE, sizeof(PlaylistItem));
    g_array_set_clear_func(playlist->items, item_clear);
    Reader reader = {.playlist = playlist, .fault = fault, .problem = problem};
    const BuiltinFile *file = built_in(wanted);
    if (file) {
        // The class does not say so itself, since a teacher's copy of it may be set as homework.
        playlist->use = PLAYLIST_PRESENT;
        playlist->is_short_track = file == built_in("short");
        read_text(&reader, file->text, file->size);
    } else {
        read_from_disk(&reader, wanted);
    }
    lesson_free(reader.lesson);
    g_free(reader.folder);
    if (playlist->items->len == 0)
        PROBLEM(problem, (Place){0}, N_("there is no lesson in it"));
    return problem->message ? NULL : g_steal_pointer(&playlist);
}

Playlist *playlist_built_in(const char *name)
{
    return playlist_load(name, &(Fault){0});
}
