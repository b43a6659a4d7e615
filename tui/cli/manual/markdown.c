#include "tui/cli/manual/manual.h"
#include "tui/cli/manual/reference.h"
#include "tui/text/wrap.h"

#include <stdio.h>
#include <string.h>

enum { LINE_WIDTH = 100 };

static char *escaped(const char *text, const char *special)
{
    GString *result = g_string_new(NULL);
    for (; *text; text++)
        g_string_append_printf(result, strchr(special, *text) ? "\\%c" : "%c", *text);
    return g_string_free(result, FALSE);
}

static void section(const char *title)
{
    printf("\n## %s\n", title);
}

static void subsection(const char *title)
{
    printf("\n### %s\n", title);
}

static void paragraph(const char *text)
{
    g_autofree char *safe = escaped(text, "*<[");
    g_autofree char *wrapped = wrap_text(safe, LINE_WIDTH, 0);
    printf("\n%s\n", wrapped);
}

static void usage(const char *line)
{
    printf("\n`%s`\n", line);
}

static void begin_table(const char *term_heading)
{
    printf("\n| %s | Meaning |\n|---|---|\n", term_heading);
}

static void row(const char *term, const char *meaning)
{
    g_autofree char *safe_term = escaped(term, "|");
    g_autofree char *safe_meaning = escaped(meaning, "*<[|");
    printf(*term ? "| `%s` | %s |\n" : "| %sin the menu | %s |\n", safe_term, safe_meaning);
}

static void begin_examples(void)
{
    puts("\n```sh");
}

static void example(const char *line, const char *meaning)
{
    printf("# %s\n%s\n", meaning, line);
}

static void end_examples(void)
{
    puts("```");
}

void manual_write_markdown(void)
{
    puts("<!-- `make docs` writes this page from the program's tables. Change those. -->\n\n"
         "# Commands and keys\n\n"
         "`man poolscope` has the same text, and `poolscope COMMAND --help` has each command in "
         "English or Chinese.");
    reference_write(&(Notation){
        .section = section,
        .subsection = subsection,
        .paragraph = paragraph,
        .usage = usage,
        .begin_table = begin_table,
        .row = row,
        .begin_examples = begin_examples,
        .example = example,
        .end_examples = end_examples,
    });
}
