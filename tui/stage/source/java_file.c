#include "tui/stage/source/java_file.h"

#include <string.h>

struct JavaFile {
    char **lines;
    GArray *starts; // of size_t: each line's offset
    char *code;     // the text, with spaces for its comments and literals
    guint8 *depths; // for each byte, how many braces are open around it
};

// Bytes of `code`, from `start` up to `end`.
typedef struct {
    const char *start, *end;
} Range;

// Just past the comment or literal that begins here, or NULL if none does.
static char *end_of_prose(char *at)
{
    if (at[0] == '/' && at[1] == '/')
        return at + strcspn(at, "\n");
    if (at[0] == '/' && at[1] == '*') {
        char *close = strstr(at + 2, "*/");
        return close ? close + 2 : at + strlen(at);
    }
    if (*at != '"' && *at != '\'')
        return NULL;
    char *end = at + 1;
    while (*end && *end != *at)
        end += end[0] == '\\' && end[1] ? 2 : 1;
    return *end ? end + 1 : end;
}

static void blank_prose(char *code)
{
    for (char *at = code; *at;) {
        const char *end = end_of_prose(at);
        if (!end)
            at++;
        for (; end && at < end; at++)
            *at = *at == '\n' ? '\n' : ' ';
    }
}

JavaFile *java_file_new(const char *text)
{
    JavaFile *file = g_new(JavaFile, 1);
    *file = (JavaFile){.lines = g_strsplit(*text ? text : " ", "\n", 0),
                       .starts = g_array_new(FALSE, FALSE, sizeof(size_t)),
                       .code = g_strdup(text),
                       .depths = g_malloc0(strlen(text) + 1)};
    blank_prose(file->code);
    size_t start = 0;
    for (char **line = file->lines; *line; start += strlen(*line++) + 1) {
        g_strdelimit(*line, "\t", ' ');
        g_array_append_val(file->starts, start);
    }
    guint8 depth = 0;
    for (size_t i = 0; file->code[i]; i++) {
        depth -= file->code[i] == '}';
        file->depths[i] = depth;
        depth += file->code[i] == '{';
    }
    return file;
}

void java_file_free(JavaFile *file)
{
    if (!file)
        return;
    g_strfreev(file->lines);
    g_array_unref(file->starts);
    g_free(file->code);
    g_free(file->depths);
    g_free(file);
}

int java_file_length(const JavaFile *file)
{
    return (int)file->starts->len;
}

const char *java_file_line(const JavaFile *file, int line)
{
    return file->lines[line];
}

static const char *skip_space(const char *at)
{
    return at + strspn(at, " \t\n");
}

bool java_file_has_code(const JavaFile *file, int line)
{
    const char *start = file->code + g_array_index(file->starts, size_t, line);
    return strspn(start, " \t") < strcspn(start, "\n");
}

static int line_at(const JavaFile *file, const char *at)
{
    int line = java_file_length(file) - 1;
    while (file->code + g_array_index(file->starts, size_t, line) > at)
        line--;
    return line;
}

static int depth_at(const JavaFile *file, const char *at)
{
    return file->depths[at - file->code];
}

static bool is_in_name(char byte)
{
    return g_ascii_isalnum(byte) || byte == '_';
}

// Where these whole words first stand in the range, or NULL.
static const char *find_words(const JavaFile *file, Range range, const char *words)
{
    size_t length = strlen(words);
    for (const char *at = range.start; at < range.end; at++) {
        at = memmem(at, (size_t)(range.end - at), words, length);
        if (!at || ((at == file->code || !is_in_name(at[-1])) && !is_in_name(at[length])))
            return at;
    }
    return NULL;
}

// From this opening brace to its closing one. Empty if there is no such pair.
static Range block_at(const JavaFile *file, const char *open)
{
    const char *close = open ? strchr(open, '}') : NULL;
    while (close && depth_at(file, close) != depth_at(file, open))
        close = strchr(close + 1, '}');
    return close ? (Range){open, close} : (Range){0};
}

// The opening brace that follows these parameters, or NULL if they are a call's arguments.
static const char *body_after(const char *parameters)
{
    const char *close = strchr(parameters, ')');
    if (*parameters != '(' || !close)
        return NULL;
    const char *next = skip_space(close + 1);
    if (g_str_has_prefix(next, "throws"))
        next += strcspn(next, "{;");
    return *next == '{' ? next : NULL;
}

static Range inner_class(const JavaFile *file, Range outer, const char *name, size_t length)
{
    g_autofree char *words = g_strdup_printf("class %.*s", (int)length, name);
    const char *at = find_words(file, outer, words);
    return block_at(file, at ? strchr(at, '{') : NULL);
}

JavaMethod java_file_method(const JavaFile *file, const char *path)
{
    static const JavaMethod none = {.first_line = NO_LINE, .last_line = NO_LINE};
    Range scope = {file->code, file->code + strlen(file->code)};
    int depth = 1;
    for (const char *dot; (dot = strchr(path, '.')); path = dot + 1, depth++)
        scope = inner_class(file, scope, path, (size_t)(dot - path));

    g_autofree char *name = g_strndup(path, strcspn(path, "("));
    JavaMethod method = none;
    for (const char *at; (at = find_words(file, scope, name)); scope.start = at + 1) {
        if (depth_at(file, at) != depth || !g_str_has_prefix(at, path))
            continue;
        Range body = block_at(file, body_after(skip_space(at + strlen(name))));
        if (body.start && method.first_line != NO_LINE)
            return none;
        if (body.start)
            method = (JavaMethod){.first_line = line_at(file, at),
                                  .last_line = line_at(file, body.end),
                                  .body = (size_t)(body.start - file->code),
                                  .end = (size_t)(body.end - file->code)};
    }
    return method;
}

static const char *find_any(const JavaFile *file, Range range, char **names)
{
    const char *first = NULL;
    for (; *names; names++) {
        const char *at = find_words(file, range, *names);
        if (at && (!first || at < first))
            first = at;
    }
    return first;
}

int java_file_find(const JavaFile *file, JavaMethod method, JavaUse use)
{
    g_auto(GStrv) names = g_strsplit(use.name, "|", 0);
    Range rest = {file->code + method.body, file->code + method.end};
    int count = 0, line = NO_LINE;
    for (const char *at; (at = find_any(file, rest, names)); rest.start = at + 1)
        if (++count == MAX(use.nth, 1))
            line = line_at(file, at);
    return count == MAX(use.of, 1) ? line : NO_LINE;
}
