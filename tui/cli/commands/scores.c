// poolscope scores: a class's files as one table.
#include "lessons/study/progress.h"
#include "tui/cli/command.h"
#include "tui/cli/reports/data.h"
#include "tui/cli/teaching/class_scores.h"
#include "tui/text/i18n.h"
#include "tui/text/table.h"
#include "tui/widgets/prose.h"

enum { OPTION_CSV };
enum { MOST_LISTED = 15, UNWRAPPED = 10000 };

// In words if it is one of the course's, and otherwise by its stop's heading.
static char *question_words(const QuestionTally *question)
{
    const CourseEntry *entry =
        g_str_equal(question->kind, "file") ? NULL : course_find(question->id);
    g_auto(LessonFile) file = entry ? lesson_file_built_in(entry) : (LessonFile){0};
    g_autoptr(Lesson) lesson = entry ? lesson_file_peek(&file) : NULL;
    int section = lesson ? progress_section_of(lesson, question->heading) : -1;
    const char *markup =
        section < 0 ? NULL : lesson_words(lesson, i18n_language())->sections[section].question.text;
    return markup ? g_strstrip(prose_plain(markup, UNWRAPPED, 0)) : g_strdup(question->heading);
}

static void print_csv(const ClassScores *scores)
{
    static const char *const grades[] = {
        [GRADE_NONE] = "", [GRADE_RIGHT] = "1", [GRADE_WRONG] = "0"};
    const GPtrArray *learners = scores->learners;
    printf("id,stop,question,answered,missed");
    for (guint i = 0; i < learners->len; i++) {
        putchar(',');
        csv_print_text(((const Learner *)learners->pdata[i])->name);
    }
    for (guint row = 0; row < scores->questions->len; row++) {
        const QuestionTally *question = scores->questions->pdata[row];
        g_autofree char *words = question_words(question);
        const char *const texts[] = {question->id, question->heading, words};
        putchar('\n');
        for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
            csv_print_text(texts[i]);
            putchar(',');
        }
        printf("%d,%d", question->answered, question->missed);
        for (guint i = 0; i < learners->len; i++)
            printf(",%s", grades[tally_grade(question, learners->pdata[i])]);
    }
    putchar('\n');
}

static void print_learners(const GPtrArray *learners)
{
    g_autoptr(Table) table = table_new("lrrl");
    table_cells(table, (const char *[]){_("Learner"), _("Finished"), _("Right at first"),
                                        _("Last worked"), NULL});
    table_rule(table);
    for (guint i = 0; i < learners->len; i++) {
        const Learner *learner = learners->pdata[i];
        table_cell(table, "%s", learner->name);
        table_cell(table, "%d", learner->finished);
        table_cell(table, "%d/%d", learner->right, learner->answered);
        table_cell(table, "%s", learner->date);
    }
    table_print(table, stdout);
}

static void print_most_missed(const GPtrArray *questions)
{
    guint missed = 0;
    while (missed < questions->len && ((const QuestionTally *)questions->pdata[missed])->missed)
        missed++;
    if (!missed) {
        output_print("%s\n", _("These files name no question that was missed."));
        return;
    }
    g_autoptr(Table) table = table_new("rlw");
    table_cells(table, (const char *[]){_("Missed by"), _("Lesson"), _("Question"), NULL});
    table_rule(table);
    for (guint i = 0; i < MIN(missed, MOST_LISTED); i++) {
        const QuestionTally *question = questions->pdata[i];
        g_autofree char *words = question_words(question);
        table_cell(table, "%d/%d", question->missed, question->answered);
        table_cell(table, "%s", question->id);
        if (g_str_equal(words, question->heading))
            table_cell(table, "%s", words);
        else
            table_cell(table, "%s (%s)", words, question->heading);
    }
    table_print(table, stdout);
    if (missed > MOST_LISTED)
        output_print("%s\n", _("More were missed; --csv has them all."));
}

static ExitStatus merge_scores(const Arguments *arguments)
{
    g_autoptr(ClassScores) scores = class_scores_new();
    for (const char *const *path = arguments->operands; *path; path++) {
        Problem problem = {0};
        if (!class_scores_add(scores, *path, &problem))
            return output_problem(*path, &problem);
    }
    class_scores_sort(scores);
    if (arguments->options[OPTION_CSV].value) {
        print_csv(scores);
    } else {
        print_learners(scores->learners);
        output_print("\n");
        print_most_missed(scores->questions);
    }
    return STATUS_DONE;
}

const Command scores_command = {
    .name = "scores",
    .summary = N_("Merge a class's scores, and list the questions missed most"),
    .description = N_("Each FILE is what one learner made with `poolscope progress --csv`."),
    .operands = "FILE...",
    .min_operands = 1,
    .max_operands = OPERANDS_UNLIMITED,
    .options = {[OPTION_CSV] = {.name = "csv",
                                .help = N_("Print a row for each question, with a column for "
                                           "each learner")}},
    .examples = {{.arguments = "ada.csv bo.csv", .help = N_("See what to go over again")}},
    .run = merge_scores,
};
