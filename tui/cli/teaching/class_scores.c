#include "tui/cli/teaching/class_scores.h"

#include "engine/base/read_file.h"
#include "engine/base/source.h"
#include "tui/cli/teaching/csv_reader.h"

#include <string.h>

enum { MOST_ANSWERS = 10000 }; // in one lesson

static const char BETWEEN_QUESTIONS[] = "|";

// A file from before 1.2 ends with COLUMN_RIGHT.
typedef enum {
    COLUMN_KIND,
    COLUMN_ID,
    COLUMN_STATUS,
    COLUMN_ANSWERED,
    COLUMN_RIGHT,
    COLUMN_NAME,
    COLUMN_DATE,
    COLUMN_RIGHT_QUESTIONS,
    COLUMN_WRONG_QUESTIONS,
    COLUMN_COUNT
} Column;

static const char *const COLUMN_NAMES[COLUMN_COUNT] = {
    [COLUMN_KIND] = "kind",
    [COLUMN_ID] = "id",
    [COLUMN_STATUS] = "status",
    [COLUMN_ANSWERED] = "answered",
    [COLUMN_RIGHT] = "right_first_time",
    [COLUMN_NAME] = "name",
    [COLUMN_DATE] = "date",
    [COLUMN_RIGHT_QUESTIONS] = "right_questions",
    [COLUMN_WRONG_QUESTIONS] = "wrong_questions",
};

typedef struct {
    guint places[COLUMN_COUNT]; // G_MAXUINT for a column that the file lacks
    const GPtrArray *cells;
} Row;

void question_list_add(GString *list, const char *heading)
{
    g_autofree char *safe = g_strdelimit(g_strdup(heading), BETWEEN_QUESTIONS, '/');
    if (list->len)
        g_string_append_printf(list, " %s ", BETWEEN_QUESTIONS);
    g_string_append(list, safe);
}

static void learner_free(void *self)
{
    Learner *learner = self;
    g_free(learner->name);
    g_free(learner->path);
    g_free(learner->date);
    g_free(learner);
}

static void tally_free(void *self)
{
    QuestionTally *question = self;
    g_free(question->kind);
    g_free(question->id);
    g_free(question->heading);
    g_hash_table_unref(question->grades);
    g_free(question);
}

ClassScores *class_scores_new(void)
{
    ClassScores scores = {.learners = g_ptr_array_new_with_free_func(learner_free),
                          .questions = g_ptr_array_new_with_free_func(tally_free),
                          .question_named =
                              g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return g_memdup2(&scores, sizeof scores);
}

void class_scores_free(ClassScores *scores)
{
    g_ptr_array_unref(scores->learners);
    g_ptr_array_unref(scores->questions);
    g_hash_table_unref(scores->question_named);
    g_free(scores);
}

// Without the apostrophe that keeps a spreadsheet from taking the text for a formula.
static const char *cell(const Row *row, Column column)
{
    guint place = row->places[column];
    const char *text = place < row->cells->len ? row->cells->pdata[place] : "";
    return text + (text[0] == '\'' && text[1] && strchr("=+-@", text[1]));
}

static QuestionTally *tally_of(ClassScores *scores, const Row *row, const char *heading)
{
    const char *kind = cell(row, COLUMN_KIND), *id = cell(row, COLUMN_ID);
    g_autofree char *key = g_strjoin("\n", kind, id, heading, NULL);
    QuestionTally *question = g_hash_table_lookup(scores->question_named, key);
    if (question)
        return question;
    question = g_new(QuestionTally, 1);
    *question = (QuestionTally){.kind = g_strdup(kind),
                                .id = g_strdup(id),
                                .heading = g_strdup(heading),
                                .grades = g_hash_table_new(NULL, NULL)};
    g_ptr_array_add(scores->questions, question);
    g_hash_table_insert(scores->question_named, g_steal_pointer(&key), question);
    return question;
}

static void add_grades(ClassScores *scores, Learner *learner, const Row *row, Grade grade)
{
    g_auto(GStrv) headings = g_strsplit(
        cell(row, grade == GRADE_RIGHT ? COLUMN_RIGHT_QUESTIONS : COLUMN_WRONG_QUESTIONS),
        BETWEEN_QUESTIONS, -1);
    for (char **heading = headings; *heading; heading++) {
        QuestionTally *question = tally_of(scores, row, g_strstrip(*heading));
        if (tally_grade(question, learner) != GRADE_NONE)
            continue;
        g_hash_table_insert(question->grades, learner, GINT_TO_POINTER(grade));
        question->answered++;
        question->missed += grade == GRADE_WRONG;
    }
}

// A spreadsheet may have rewritten it as 01/02/2027, which could be either of two days.
static bool is_our_date(const char *text)
{
    return g_regex_match_simple("^\\d{4}-\\d\\d-\\d\\d$", text, 0, 0);
}

static bool add_row(ClassScores *scores, Learner *learner, const Row *row)
{
    const char *kind = cell(row, COLUMN_KIND), *date = cell(row, COLUMN_DATE);
    if (!g_strv_contains((const char *[]){"lesson", "incident", "challenge", "file", NULL}, kind))
        return true;
    guint64 answered, right;
    if (!g_ascii_string_to_unsigned(cell(row, COLUMN_ANSWERED), 10, 0, MOST_ANSWERS, &answered,
                                    NULL) ||
        !g_ascii_string_to_unsigned(cell(row, COLUMN_RIGHT), 10, 0, answered, &right, NULL))
        return false;
    learner->answered += (int)answered;
    learner->right += (int)right;
    learner->finished += g_str_equal(cell(row, COLUMN_STATUS), "finished");
    if (!learner->name && *cell(row, COLUMN_NAME))
        learner->name = g_strdup(cell(row, COLUMN_NAME));
    if (strcmp(date, learner->date) > 0 && is_our_date(date)) {
        g_free(learner->date);
        learner->date = g_strdup(date);
    }
    add_grades(scores, learner, row, GRADE_RIGHT);
    add_grades(scores, learner, row, GRADE_WRONG);
    return true;
}

static gboolean is_same_name(const void *one, const void *other)
{
    return g_ascii_strcasecmp(one, other) == 0;
}

static bool find_columns(Row *row, CsvReader *reader, Problem *problem)
{
    g_autoptr(GPtrArray) names = csv_read_row(reader, problem);
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        if (names && g_ptr_array_find_with_equal_func(names, COLUMN_NAMES[column], is_same_name,
                                                      &row->places[column]))
            continue;
        if (column <= COLUMN_RIGHT)
            return PROBLEM(problem, ((Place){.line = 1, .column = 1}),
                           N_("there is no column \"%s\"; the file should come from "
                              "`poolscope progress --csv`"),
                           COLUMN_NAMES[column]);
        row->places[column] = G_MAXUINT;
    }
    return true;
}

static bool read_rows(ClassScores *scores, Learner *learner, const char *text, Problem *problem)
{
    CsvReader reader = csv_reader_start(text, COLUMN_NAMES[COLUMN_RIGHT]);
    Row row = {0};
    if (!find_columns(&row, &reader, problem))
        return false;
    for (;;) {
        const char *start = reader.at;
        g_autoptr(GPtrArray) cells = csv_read_row(&reader, problem);
        if (!cells)
            return !problem->message;
        row.cells = cells;
        if (!add_row(scores, learner, &row))
            return PROBLEM(problem, source_place(text, start),
                           N_("answered and right_first_time must be counts, and the second no "
                              "more than the first"));
    }
}

static char *name_of_file(const char *path)
{
    char *name = g_filename_display_basename(path);
    if (path_has_extension(name, ".csv"))
        *strrchr(name, '.') = '\0';
    return name;
}

bool class_scores_add(ClassScores *scores, const char *path, Problem *problem)
{
    size_t size;
    g_autofree char *bytes = file_read(path, &size, problem);
    g_autofree char *text = bytes ? source_decode(bytes, size, problem) : NULL;
    Learner *learner = g_new(Learner, 1);
    *learner = (Learner){.path = g_filename_display_name(path), .date = g_strdup("")};
    g_ptr_array_add(scores->learners, learner);
    if (!text || !read_rows(scores, learner, text, problem))
        return false;
    if (!learner->name)
        learner->name = name_of_file(path);
    for (guint i = 0; i + 1 < scores->learners->len; i++) {
        const Learner *other = scores->learners->pdata[i];
        if (g_str_equal(other->name, learner->name))
            return PROBLEM(problem, (Place){0},
                           N_("\"%s\" is also the name in %s; leave one file out, or change the "
                              "name in one"),
                           learner->name, other->path);
    }
    return true;
}

static int compare_names(const void *one, const void *other)
{
    return g_utf8_collate((*(Learner *const *)one)->name, (*(Learner *const *)other)->name);
}

// Of two that as many have missed, the one that fewer have tried is the harder.
static int compare_misses(const void *one, const void *other)
{
    const QuestionTally *a = *(QuestionTally *const *)one, *b = *(QuestionTally *const *)other;
    return a->missed != b->missed ? b->missed - a->missed : a->answered - b->answered;
}

void class_scores_sort(ClassScores *scores)
{
    g_ptr_array_sort(scores->learners, compare_names);
    g_ptr_array_sort(scores->questions, compare_misses);
}
