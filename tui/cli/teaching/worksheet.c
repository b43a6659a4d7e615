#include "tui/cli/teaching/worksheet.h"

#include "engine/scenario/format.h"
#include "lessons/format/markup_table.h"
#include "lessons/study/exercise.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"

#include <string.h>

enum { FRESH_A_LESSON = 2, WIDEST_PADDING = 60 };

static const char FENCE[] = "```";

struct Worksheet {
    Dealer dealer;
    GString *questions, *key;
    int count;
};

// A line of markup as Markdown that has code and bold, but no link, image or HTML.
static void append_line(GString *out, const char *line)
{
    for (const char *at = line; *at; at++) {
        const char *code_end = *at == '`' && at[1] != '`' ? strchr(at + 1, '`') : NULL;
        if (code_end) {
            if (out->len && out->str[out->len - 1] == '`')
                g_string_append_c(out, ' ');
            g_string_append_len(out, at, code_end + 1 - at);
            at = code_end;
            continue;
        }
        bool is_escaped = *at == '\\' && g_ascii_ispunct(at[1]);
        at += is_escaped;
        if (is_escaped || strchr("\\`<>[]&_~|$@", *at) || g_str_has_prefix(at, "://"))
            g_string_append_c(out, '\\');
        g_string_append_c(out, *at);
    }
}

// The fence is longer than any run of backticks within, so the code cannot close it.
static void append_code(GString *out, const char *code)
{
    g_autofree char *printable = g_strchomp(text_printable(code));
    size_t longest = 0;
    for (const char *at = printable; *at;) {
        size_t run = strspn(at, "`");
        longest = MAX(longest, run);
        at += MAX(run, 1);
    }
    g_autofree char *fence = g_strnfill(MAX(longest + 1, strlen(FENCE)), '`');
    g_string_append_printf(out, "%s\n%s\n%s\n", fence, printable, fence);
}

static void append_inline(GString *out, const char *before, const char *markup, const char *after)
{
    g_autofree char *printable = g_strdelimit(text_printable(markup), "\n", ' ');
    g_string_append(out, before);
    append_line(out, printable);
    g_string_append(out, after);
}

static char *cell_markdown(const char *markup)
{
    GString *cell = g_string_new(NULL);
    append_inline(cell, "", markup, "");
    // In a table, a bar ends the cell even within code.
    g_string_replace(cell, "\\|", "|", 0);
    g_string_replace(cell, "|", "\\|", 0);
    return g_string_free(cell, FALSE);
}

static void append_table_rule(GString *out, const MarkupTable *table, const int *widths)
{
    for (int column = 0; column < table->columns; column++) {
        Alignment alignment = table->alignments[column];
        g_autofree char *dashes = g_strnfill((gsize)widths[column], '-');
        g_string_append_printf(out, "|%c%s%c", alignment == ALIGN_CENTRE ? ':' : '-', dashes,
                               alignment == ALIGN_LEFT ? '-' : ':');
    }
    g_string_append(out, "|\n");
}

// Padded, so that it reads as a table where the Markdown is printed as it is.
static void append_table(GString *out, const MarkupTable *table)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    int widths[TABLE_MOST_COLUMNS] = {0};
    for (int i = 0; i < table->rows * table->columns; i++) {
        char *cell = cell_markdown(table->cells->pdata[i]);
        widths[i % table->columns] =
            CLAMP(text_width(cell), widths[i % table->columns], WIDEST_PADDING);
        g_ptr_array_add(cells, cell);
    }
    for (int row = 0; row < table->rows; row++) {
        for (int column = 0; column < table->columns; column++) {
            const char *cell = cells->pdata[row * table->columns + column];
            int spare = MAX(widths[column] - text_width(cell), 0);
            int before = table->alignments[column] == ALIGN_RIGHT ? spare : 0;
            g_string_append_printf(out, "| %*s%s%*s ", before, "", cell, spare - before, "");
        }
        g_string_append(out, "|\n");
        if (row == 0)
            append_table_rule(out, table, widths);
    }
}

static void append_prose(GString *out, const char *markup)
{
    g_autoptr(GString) code = g_string_new(NULL);
    bool in_code = false;
    for (const char *at = markup; *at;) {
        if (!in_code && markup_table_is_at(at)) {
            g_auto(MarkupTable) table = markup_table_read(&at);
            append_table(out, &table);
            continue;
        }
        g_autofree char *line = g_strndup(at, strcspn(at, "\n"));
        at += strlen(line) + (at[strlen(line)] == '\n');
        if (g_str_has_prefix(line, FENCE)) {
            if (in_code)
                append_code(out, code->str);
            in_code = !in_code;
            g_string_truncate(code, 0);
        } else if (in_code) {
            g_string_append_printf(code, "%s\n", line);
        } else {
            append_inline(out, g_str_has_prefix(line, "# ") ? "##" : "", line, "\n");
        }
    }
    if (*markup)
        g_string_append_c(out, '\n');
}

// What an item of a list cannot hold follows it.
static void append_reply(GString *out, const char *markup)
{
    const char *end = strstr(markup, "\n\n");
    g_autofree char *opening = end ? g_strndup(markup, end - markup) : g_strdup(markup);
    bool is_table = markup_table_is_at(markup);
    append_inline(out, "", is_table ? "" : opening, "\n");
    if (end || is_table) {
        g_string_append_c(out, '\n');
        append_prose(out, is_table ? markup : end + strspn(end, "\n"));
    }
}

static void write_question(Worksheet *sheet, const Lesson *lesson, int section, const int *order)
{
    const Lesson *words = lesson_words(lesson, i18n_language());
    const Question *question = &words->sections[section].question;
    GString *out = sheet->questions;
    g_string_append_printf(out, "## %d. ", sheet->count);
    append_inline(out, "", words->header.title, "\n\n");
    g_autoptr(Scenario) scenario = lesson_scenario(lesson, section, &(Problem){0});
    g_autofree char *listing = scenario_source_with_jdk(scenario);
    append_code(out, listing);
    g_string_append_c(out, '\n');
    append_prose(out, words->sections[section].prose->str);
    append_inline(out, _("**Question:** "), question->text, "\n\n");
    for (int i = 0; i < question->answer_count; i++) {
        g_string_append_printf(out, "- (%c) ", 'A' + i);
        append_inline(out, "", question->answers[order[i]].text, "\n");
    }
    g_string_append_c(out, '\n');
}

static void write_key(Worksheet *sheet, const Lesson *lesson, int section, const int *order)
{
    const Section *words = &lesson_words(lesson, i18n_language())->sections[section];
    const Answer *answers = words->question.answers;
    int right = question_right_answer(&words->question);
    g_autoptr(GString) replies = g_string_new(NULL);
    for (int i = 0; i < words->question.answer_count; i++) {
        if (order[i] == right) {
            g_string_append_printf(sheet->key, "## %d. (%c) ", sheet->count, 'A' + i);
            append_inline(sheet->key, "", answers[right].text, "\n\n");
        } else if (answers[order[i]].reply) {
            g_string_append_printf(replies, _("- Not (%c): "), 'A' + i);
            append_reply(replies, answers[order[i]].reply);
        }
    }
    const char *outcome = words[1].prose->str;
    const char *end = strstr(outcome, "\n\n");
    g_autofree char *explanation = end ? g_strndup(outcome, end - outcome) : g_strdup(outcome);
    append_prose(sheet->key, explanation);
    g_string_append_printf(sheet->key, "%s%s", replies->str, replies->len ? "\n" : "");
}

static void add_question(Worksheet *sheet, const Lesson *lesson, int section)
{
    int order[ANSWER_LIMIT] = {0};
    exercise_shuffle(&sheet->dealer.random, order, lesson->sections[section].question.answer_count);
    sheet->count++;
    write_question(sheet, lesson, section, order);
    write_key(sheet, lesson, section, order);
}

void worksheet_add(Worksheet *sheet, const LessonFile *file, const Lesson *lesson)
{
    int asking[SECTION_LIMIT];
    uint32_t count = 0;
    for (int i = file->first_section; i < lesson->section_count; i++)
        if (lesson->sections[i].question.text)
            asking[count++] = i;
    if (count)
        add_question(sheet, lesson, asking[random_below(&sheet->dealer.random, count)]);

    Dealer *dealer = &sheet->dealer;
    dealer->topics = file->entry ? exercise_topics_of(file->entry) : 0;
    for (int i = 0; i < FRESH_A_LESSON && dealer->topics & ~dealer->dealt; i++) {
        g_auto(LessonFile) fresh = exercise_deal(dealer);
        g_autoptr(Lesson) exercise = lesson_file_peek(&fresh);
        add_question(sheet, exercise, 0);
    }
}

Worksheet *worksheet_new(uint64_t seed)
{
    Worksheet *sheet = g_new(Worksheet, 1);
    *sheet = (Worksheet){.dealer.random = random_seeded(seed),
                         .questions = g_string_new(NULL),
                         .key = g_string_new(NULL)};
    g_autofree char *number = g_strdup_printf("%" G_GUINT64_FORMAT, (guint64)seed);
    g_string_printf(sheet->questions, _("# Thread pools: worksheet %s\n\n"), number);
    g_string_append(sheet->questions,
                    _("Name:\n\nEach question has one right answer. The listing shows how the pool "
                      "is built and what is done to it. Tasks are numbered #1, #2, … as they are "
                      "made, and workers w1, w2, …\n\n"));
    g_string_printf(sheet->key, _("# Thread pools: key to worksheet %s\n\n"), number);
    return sheet;
}

void worksheet_free(Worksheet *sheet)
{
    if (!sheet)
        return;
    g_string_free(sheet->questions, TRUE);
    g_string_free(sheet->key, TRUE);
    g_free(sheet);
}

int worksheet_count(const Worksheet *sheet)
{
    return sheet->count;
}

const char *worksheet_questions(const Worksheet *sheet)
{
    return sheet->questions->str;
}

const char *worksheet_key(const Worksheet *sheet)
{
    return sheet->key->str;
}
