#include "lessons/format/header.h"

#include "engine/base/source.h"
#include "lessons/conditions/fields.h"

#include <glib.h>
#include <string.h>

enum { FIELD_CHAPTER, FIELD_SUMMARY, FIELD_KEYWORDS, FIELD_FORMAT, FIELD_JDK, FIELD_OFFER };

static bool check_format(Excerpt value, Problem *problem)
{
    if (field_number(value.text, LESSON_FORMAT, &(int){0}))
        return true;
    return PROBLEM(problem, value.place,
                   N_("this poolscope cannot read lesson format %s; a newer one may"), value.text);
}

static bool read_lowest_jdk(LessonHeader *header, Excerpt value, Problem *problem)
{
    int number = 0;
    field_number(value.text, G_MAXINT, &number);
    header->lowest_jdk = jdk_numbered(number);
    return header->lowest_jdk ||
           PROBLEM(problem, value.place, N_("name the lesson's lowest JDK: 8, 11, 17, 21 or 25"));
}

static bool read_field(LessonHeader *header, Excerpt line, Problem *problem)
{
    static const char *const names[] = {"chapter", "summary", "keywords", "format",
                                        "jdk",     "offer",   NULL};
    char **const targets[] = {
        [FIELD_CHAPTER] = &header->chapter,
        [FIELD_SUMMARY] = &header->summary,
        [FIELD_KEYWORDS] = &header->keywords,
    };
    Excerpt value = {0};
    int field = field_read(line, names, &value, problem);
    g_autofree char *text = value.text;
    if (field < 0)
        return false;
    if (field == FIELD_FORMAT)
        return check_format(value, problem);
    if (field == FIELD_JDK)
        return read_lowest_jdk(header, value, problem);
    if (field == FIELD_OFFER) {
        header->offers_race = g_ascii_strcasecmp(text, "rollback-race") == 0;
        return header->offers_race ||
               PROBLEM(problem, value.place, N_("the only offer is rollback-race"));
    }
    g_free(*targets[field]);
    *targets[field] = g_steal_pointer(&text);
    return true;
}

bool header_read(LessonHeader *header, const char *text, Problem *problem)
{
    *header =
        (LessonHeader){.chapter = g_strdup(""), .summary = g_strdup(""), .keywords = g_strdup("")};
    bool in_fields = false;
    Place place = {.line = 1, .column = 1};
    for (const char *at = text; *at; place.line++) {
        size_t length = strcspn(at, "\n");
        g_autofree char *line = g_strstrip(g_strndup(at, length));
        // Only marks need narrowing, and a field opens with none.
        g_autofree char *narrowed =
            g_ascii_isalpha(*line) ? g_strdup(line) : g_strstrip(source_narrow(line));
        header->length = (size_t)(at - text) + length;
        at += length + (at[length] == '\n');
        if (!*narrowed)
            continue;
        if (strcmp(narrowed, "---") == 0) {
            in_fields = !in_fields;
        } else if (g_str_has_prefix(narrowed, "# ")) {
            header->title = g_strchug(g_strdup(g_utf8_offset_to_pointer(line, 2)));
            return true;
        } else if (!in_fields) {
            break;
        } else if (!read_field(header, (Excerpt){line, place}, problem)) {
            return false;
        }
    }
    return PROBLEM(problem, place, N_("a lesson begins with its title, such as \"# My lesson\""));
}

void header_clear(LessonHeader *header)
{
    g_free(header->title);
    g_free(header->chapter);
    g_free(header->summary);
    g_free(header->keywords);
}
