#include "lessons/format/jdk_text.h"

#include <string.h>

typedef enum { MARK_NONE, MARK_END, MARK_THIS_JDK, MARK_OTHER_JDK, MARK_WRONG } Mark;

static Mark read_versions(const char *versions, Jdk jdk)
{
    char *end;
    Jdk from = jdk_numbered(g_ascii_strtoll(versions, &end, 10)), to = from;
    end += strspn(end, " ");
    if (*end == '-')
        to = jdk_numbered(g_ascii_strtoll(end + 1, &end, 10));
    if (!from || to < from || *end)
        return MARK_WRONG;
    return from <= jdk && jdk <= to ? MARK_THIS_JDK : MARK_OTHER_JDK;
}

static Mark read_mark(const char *line, size_t length, Jdk jdk)
{
    static const char opening[] = "<!--", closing[] = "-->", word[] = "jdk";
    if (!g_str_has_prefix(line + strspn(line, " \t"), opening))
        return MARK_NONE;
    g_autofree char *comment = g_strstrip(g_ascii_strdown(line, (gssize)length));
    if (!g_str_has_suffix(comment + strlen(opening), closing))
        return MARK_NONE;
    comment[strlen(comment) - strlen(closing)] = '\0';
    const char *inside = g_strstrip(comment + strlen(opening));
    if (g_str_equal(inside, "end"))
        return MARK_END;
    if (!g_str_has_prefix(inside, word))
        return MARK_NONE;
    const char *versions = inside + strlen(word);
    bool is_prose = versions[strspn(versions, " -0123456789")];
    return is_prose ? MARK_NONE : read_versions(versions, jdk);
}

bool jdk_text_select(char *text, Jdk jdk, Problem *problem)
{
    char *kept = text;
    Place place = {.line = 1, .column = 1}, opened = {0};
    bool keeps = true;
    for (const char *at = text; *at; place.line++) {
        size_t length = strcspn(at, "\n");
        Mark mark = read_mark(at, length, jdk);
        if (mark == MARK_WRONG)
            return PROBLEM(problem, place,
                           N_("name one of 8, 11, 17, 21 and 25, or a range such as 8-17"));
        if (mark == MARK_END && !opened.line)
            mark = MARK_NONE;
        if (mark != MARK_NONE) {
            keeps = mark != MARK_OTHER_JDK;
            opened = mark == MARK_END ? (Place){0} : place;
        } else if (keeps) {
            memmove(kept, at, length);
            kept += length;
        }
        at += length;
        if (*at)
            *kept++ = *at++;
    }
    *kept = '\0';
    return !opened.line ||
           PROBLEM(problem, opened, N_("end this text for some JDKs with the line <!-- end -->"));
}
