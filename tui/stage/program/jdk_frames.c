#include "tui/stage/program/jdk_frames.h"

#include "lessons/builtin/builtin.h"

#include <string.h>

static const char *records_of(Jdk jdk)
{
    g_autofree char *path = g_strdup_printf("lessons/content/java/frames/jdk%d.txt", jdk);
    return builtin_find(path)->text;
}

// It is the first number of the heading.
char *jdk_release(Jdk jdk)
{
    const char *release = strpbrk(records_of(jdk), G_CSET_DIGITS);
    return g_strndup(release, strspn(release, G_CSET_DIGITS "."));
}

// What follows the situation's name, or NULL.
static const char *record_of(Jdk jdk, const char *situation)
{
    g_autofree char *start = g_strconcat("\n", situation, "|", NULL);
    const char *line = strstr(records_of(jdk), start);
    return line ? line + strlen(start) : NULL;
}

bool jdk_has_situation(Jdk jdk, const char *situation)
{
    return record_of(jdk, situation);
}

// It is stored as Class.method:line, with line 0 for a native method.
static char *printed_frame(Jdk jdk, const char *frame)
{
    const char *class = frame, *line = strchr(frame, ':') + 1;
    while (g_ascii_islower(*class))
        class = strchr(class, '.') + 1;
    bool has_package = class != frame && !g_str_has_prefix(frame, "locks.");
    g_autofree char *place =
        *line == '0' ? g_strdup("Native Method")
                     : g_strdup_printf("%.*s.java:%s", (int)strcspn(class, "$."), class, line);
    return g_strdup_printf("%s%s%.*s(%s)", jdk == JDK_8 ? "" : "java.base/",
                           has_package ? "" : "java.util.concurrent.", (int)(line - 1 - frame),
                           frame, place);
}

GStrv jdk_frames(Jdk jdk, const char *situation)
{
    const char *record = record_of(jdk, situation);
    const char *list = record ? strchr(record, '|') + 1 : "";
    g_autofree char *text = g_strndup(list, strcspn(list, "\n"));
    GStrv frames = g_strsplit(text, " ", 0);
    for (char **frame = frames; *frame; frame++) {
        g_autofree char *stored = *frame;
        *frame = printed_frame(jdk, stored);
    }
    return frames;
}

char *jdk_message(Jdk jdk, const char *situation)
{
    const char *record = record_of(jdk, situation);
    return record && *record != '|' ? g_strndup(record, strcspn(record, "|")) : NULL;
}
