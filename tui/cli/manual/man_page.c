#include "tui/cli/commands/list.h"
#include "tui/cli/manual/manual.h"
#include "tui/cli/manual/reference.h"
#include "tui/cli/usage.h"

#include <glib.h>
#include <stdio.h>

// Prints a line of text. What is typed must come out as ASCII, or it could not be copied.
static void put_line(const char *font, const char *text)
{
    printf("\\&%s", font);
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar letter = g_utf8_get_char(text);
        if (letter == '\n')
            fputs(text[1] == '\n' ? "\n.PP" : "\n\\&", stdout);
        else if (letter == '-')
            fputs("\\-", stdout);
        else if (letter == '\\')
            fputs("\\e", stdout);
        else if (letter == '~')
            fputs("\\(ti", stdout);
        else
            printf(letter <= G_MAXINT8 ? "%c" : "\\[u%04X]", letter);
    }
    puts(*font ? "\\fR" : "");
}

static void section(const char *title)
{
    g_autofree char *capitals = g_ascii_strup(title, -1);
    printf(".PD\n.SH %s\n", capitals);
}

static void subsection(const char *title)
{
    printf(".PD\n.SS %s\n", title);
}

static void paragraph(const char *text)
{
    puts(".PP");
    put_line("", text);
}

static void usage(const char *line)
{
    put_line("\\fB", line);
}

static void begin_table(const char *term_heading G_GNUC_UNUSED)
{
    puts(".PP\n.PD 0");
}

static void row(const char *term, const char *meaning)
{
    puts(".TP 20");
    put_line(*term ? "\\fB" : "\\fI", *term ? term : "in the menu");
    put_line("", meaning);
}

static void begin_examples(void)
{
    puts(".PD\n.PP\n.PD 0");
}

static void example(const char *line, const char *meaning)
{
    g_autofree char *typed = g_strconcat("$ ", line, NULL);
    puts(".TP 4");
    put_line("\\fB", typed);
    put_line("", meaning);
}

static void end_examples(void)
{
    puts(".PD");
}

void manual_write_man_page(void)
{
    printf(".TH POOLSCOPE 1 \"\" \"poolscope %s\" \"User Commands\"\n.nh\n.ad l\n", cli_version);
    printf(".SH NAME\npoolscope \\- %s\n", usage_purpose);
    section("Synopsis");
    usage(usage_synopsis);
    section("Description");
    paragraph("poolscope animates a thread pool that takes the same steps as the "
              "ThreadPoolExecutor of JDK 21. It has a course in English and Chinese, a sandbox, an "
              "explorer that finds races, and a lab for sizing pools. Its screens need a terminal "
              "of 80 by 24 or more.");
    paragraph("The full manual, with the scenario language, is installed in share/doc/poolscope.");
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
