#include "tui/cli/teaching/worksheet.h"

#include "engine/export/passage.h"
#include "engine/interpreter/header.h"
#include "lessons/study/exercise.h"
#include "tui/cli/teaching/paper.h"
#include "tui/cli/teaching/stop_picture.h"
#include "tui/text/i18n.h"

#include <string.h>

enum { FRESH_A_LESSON = 2, JAVA_COLUMNS = 72 };

struct Worksheet {
    Dealer dealer;
    GString *questions, *key;
    int count;
};

// A question as it stands on the sheet.
typedef struct {
    const Question *question;
    int order[ANSWER_LIMIT]; // the answer under each letter
} Lettered;

static char letter_of(const Lettered *asked, int answer)
{
    int place = 0;
    while (asked->order[place] != answer)
        place++;
    return (char)('A' + place);
}

static void write_program(GString *out, const Lesson *lesson, int section)
{
    g_autoptr(Scenario) scenario = lesson_scenario(lesson, section, &(Problem){0});
    g_autoptr(TraceHeader) header = scenario_header(scenario);
    Outline *outline = outline_new(header);
    g_autofree char *java = passages_text(outline, JAVA_COLUMNS);
    outline_free(outline);
    if (header->jdk != DEFAULT_JDK)
        g_string_append_printf(out, "JDK %d\n\n", (int)header->jdk);
    paper_code(out, "java", java);
    g_string_append_c(out, '\n');
}

static void write_answers(GString *out, const Lettered *asked)
{
    static const char *const instructions[] = {
        [ASK_ONE] = N_("Circle one."),
        [ASK_TRACK] = N_("Circle one."),
        [ASK_ORDER] = N_("Number them in the order in which they happen."),
        [ASK_SEVERAL] = N_("Circle all that are true."),
    };
    const Question *question = asked->question;
    if (question->kind == ASK_NUMBER) {
        g_string_append(out, _("**Answer:** "));
        paper_inline(out, "______", question_unit(question), "\n\n");
        return;
    }
    g_string_append_printf(out, "*%s*\n\n", _(instructions[question->kind]));
    for (int i = 0; i < question->answer_count; i++) {
        g_string_append_printf(out, "- (%c) ", 'A' + i);
        paper_inline(out, "", question->answers[asked->order[i]].text, "\n");
    }
    g_string_append_c(out, '\n');
}

static void write_solution(GString *out, const Lettered *asked)
{
    const Question *question = asked->question;
    bool is_one = question->kind != ASK_ORDER && question->kind != ASK_SEVERAL;
    Response solution = question_solution(question);
    g_string_append(out, _("**Answer:** "));
    for (const char *key = solution.keys; question->kind != ASK_NUMBER && *key; key++)
        g_string_append_printf(out, "%s(%c) ",
                               question->kind == ASK_ORDER && key > solution.keys ? "→ " : "",
                               letter_of(asked, *key - '1'));
    if (is_one)
        paper_inline(out, "", question->answers[question_right_answer(question)].text, "");
    else
        g_string_truncate(out, out->len - 1);
    g_string_append(out, "\n\n");
}

static void write_replies(GString *out, const Lettered *asked)
{
    const Question *question = asked->question;
    gsize before = out->len;
    for (int i = 0; i < question->answer_count; i++) {
        const Answer *answer = &question->answers[asked->order[i]];
        if (!answer->reply)
            continue;
        bool is_wrong = !answer->is_right && question->kind != ASK_ORDER;
        g_autofree char *label = question->kind == ASK_NUMBER ? g_strdup(answer->text)
                                                              : g_strdup_printf("(%c)", 'A' + i);
        g_autofree char *opening = g_strdup_printf(is_wrong ? _("Not %s: ") : _("%s: "), label);
        paper_inline(out, "- ", opening, "");
        paper_item(out, answer->reply);
    }
    g_string_append(out, out->len > before ? "\n" : "");
}

static void write_outcome(GString *out, const Section *next)
{
    const char *prose = next->prose->str, *end = strstr(prose, "\n\n");
    g_autofree char *opening = end ? g_strndup(prose, end - prose) : g_strdup(prose);
    paper_prose(out, opening);
}

static bool explains_its_answer(const Question *question)
{
    for (int i = 0; i < question->answer_count; i++)
        if (question->answers[i].is_right && question->answers[i].reply)
            return true;
    return false;
}

// A lesson's own prose points at the picture, so that is printed too. A fresh exercise needs none.
static void add_question(Worksheet *sheet, const Lesson *lesson, int section, bool has_picture)
{
    const Lesson *words = lesson_words(lesson, i18n_language());
    Lettered asked = {.question = &words->sections[section].question};
    for (int i = 0; i < asked.question->answer_count; i++)
        asked.order[i] = i;
    if (asked.question->kind == ASK_ONE || asked.question->kind == ASK_SEVERAL)
        exercise_shuffle(&sheet->dealer.random, asked.order, asked.question->answer_count);

    GString *out = sheet->questions;
    g_string_append_printf(out, "## %d. ", ++sheet->count);
    paper_inline(out, "", words->header.title, "\n\n");
    write_program(out, lesson, section);
    g_autofree char *picture = has_picture ? stop_picture(lesson, section) : NULL;
    if (picture) {
        paper_code(out, "text", picture);
        g_string_append_c(out, '\n');
    }
    paper_prose(out, words->sections[section].prose->str);
    paper_inline(out, _("**Question:** "), asked.question->text, "\n\n");
    write_answers(out, &asked);

    g_string_append_printf(sheet->key, "## %d. ", sheet->count);
    paper_inline(sheet->key, "", words->header.title, "\n\n");
    write_solution(sheet->key, &asked);
    // A lesson's next stop speaks of a picture that is not on paper, so it is the last resort.
    if (!has_picture || !explains_its_answer(asked.question))
        write_outcome(sheet->key, &words->sections[section + 1]);
    write_replies(sheet->key, &asked);
}

void worksheet_add(Worksheet *sheet, const LessonFile *file, const Lesson *lesson)
{
    int asking[SECTION_LIMIT];
    uint32_t count = 0;
    for (int i = file->first_section; i < lesson->section_count; i++)
        if (lesson->sections[i].question.text)
            asking[count++] = i;
    if (count)
        add_question(sheet, lesson, asking[random_below(&sheet->dealer.random, count)], true);

    Dealer *dealer = &sheet->dealer;
    dealer->topics = file->entry ? exercise_topics_of(file->entry) : 0;
    for (int i = 0; i < FRESH_A_LESSON && dealer->topics & ~dealer->dealt; i++) {
        g_auto(LessonFile) fresh = exercise_deal(dealer);
        g_autoptr(Lesson) exercise = lesson_file_peek(&fresh);
        add_question(sheet, exercise, 0, false);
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
    g_string_append_printf(sheet->questions, "%s\n\n%s\n\n",
                           _("Name: ______________________    Date: ____________"),
                           _("Tasks are numbered #1, #2, … as they are handed in, and the pool's "
                             "threads w1, w2, … A comment says what a method does. "
                             "A caller whose task is rejected catches the exception and goes on."));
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
