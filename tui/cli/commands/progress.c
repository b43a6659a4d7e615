// poolscope progress: the learner's scores, to read or to hand in.
#include "tui/cli/command.h"
#include "tui/cli/reports/data.h"
#include "tui/cli/teaching/class_scores.h"
#include "tui/screens/study/tracking.h"
#include "tui/terminal/output.h"
#include "tui/text/i18n.h"
#include "tui/text/table.h"
#include "tui/text/text.h"

enum { OPTION_CSV, OPTION_NAME };

typedef struct {
    const char *kind, *label, *title;
    const char *key; // of its progress; NULL for the drill
    Score score;
} Row;

// With no table, rows are printed as CSV.
typedef struct {
    Table *table;
    const char *learner;
} Report;

typedef struct {
    const char *for_csv, *for_reading;
} Status;

static Status status_of(Score score)
{
    if (score.finished)
        return (Status){.for_csv = "finished", .for_reading = C_("progress", "finished")};
    if (score.started)
        return (Status){.for_csv = "started", .for_reading = C_("progress", "started")};
    return (Status){.for_csv = "", .for_reading = ""};
}

// Those that were right at first, and those that were not, each by its heading in the original.
static void print_questions(const Row *row)
{
    g_auto(LessonFile) file =
        row->key && row->score.answered ? progress_lesson_file(row->key) : (LessonFile){0};
    g_autoptr(Lesson) lesson = file.path ? lesson_file_peek(&file) : NULL;
    g_autoptr(GArray) records = progress_answers(row->key, lesson);
    g_autoptr(GString) right = g_string_new(NULL);
    g_autoptr(GString) wrong = g_string_new(NULL);
    for (guint i = 0; i < records->len; i++) {
        const AnswerRecord *record = &g_array_index(records, AnswerRecord, i);
        g_autofree char *heading = record->section < 0 ? g_strdup(record->stop)
                                                       : progress_heading(lesson, record->section);
        question_list_add(record->right_at_first ? right : wrong, heading);
    }
    csv_print_text(right->str);
    putchar(',');
    csv_print_text(wrong->str);
}

static void print_csv(const Row *row, const char *learner)
{
    Score score = row->score;
    printf("%s,", row->kind);
    csv_print_text(row->label);
    putchar(',');
    csv_print_text(row->title);
    printf(",%s,%d,%d,%d,%d,", status_of(score).for_csv, score.answered, score.right_at_first,
           score.missed, score.solved);
    if (score.par)
        printf("%d,%d,", score.best_steps, score.par);
    else
        printf(",,");
    if (score.has_switches)
        printf("%d,%d,", score.best_switches, score.switch_par);
    else
        printf(",,");
    csv_print_text(learner);
    printf(",%s,", score.latest_day.text);
    print_questions(row);
    putchar('\n');
}

// A table has only what was started.
static void add_row(Report report, Row row)
{
    Table *table = report.table;
    if (!table) {
        print_csv(&row, report.learner);
    } else if (row.score.started) {
        table_cells(table, (const char *[]){row.label, row.title, status_of(row.score).for_reading,
                                            score_text(row.score).text, NULL});
    }
}

static int add_course(Report report, LessonKind kind)
{
    CourseList list = course_list(kind);
    int finished = 0;
    for (const CourseEntry *entry = list.entries; entry < list.entries + list.count; entry++) {
        g_autofree char *key = progress_entry_key(entry);
        Score score = progress_score(key);
        finished += score.finished;
        add_row(report, (Row){.kind = course_kind_name(kind),
                              .label = course_label(entry).text,
                              .title = course_header(entry, i18n_language())->title,
                              .key = key,
                              .score = score});
    }
    return finished;
}

// Lessons from files, and any that this release no longer has.
static void add_others(Report report)
{
    g_autoptr(GPtrArray) keys = progress_lessons();
    for (guint i = 0; i < keys->len; i++) {
        const char *key = keys->pdata[i];
        g_auto(LessonFile) file = progress_lesson_file(key);
        if (file.entry)
            continue;
        g_autoptr(Lesson) lesson = file.path ? lesson_file_peek(&file) : NULL;
        g_autofree char *name = g_path_get_basename(key);
        g_autofree char *label = text_printable(name);
        g_autofree char *title =
            text_printable(lesson ? lesson_words(lesson, i18n_language())->header.title : "");
        add_row(report, (Row){.kind = "file",
                              .label = label,
                              .title = title,
                              .key = key,
                              .score = progress_score(key)});
    }
}

static ExitStatus show_progress(const Arguments *arguments)
{
    progress_refresh();
    g_autofree char *notice = tracking_take_notice();
    if (notice)
        return output_error("%s", notice);
    const char *learner = arguments->options[OPTION_NAME].value;
    bool is_csv = learner || arguments->options[OPTION_CSV].value;
    g_autoptr(Table) table = is_csv ? NULL : table_new("rlll");
    Report report = {.table = table, .learner = learner ? learner : ""};
    if (!table)
        puts("kind,id,title,status,answered,right_first_time,still_missed,tasks_solved,"
             "best_steps,par,best_switches,switch_par,name,date,right_questions,wrong_questions");
    int lessons = add_course(report, KIND_LESSON);
    int challenges = add_course(report, KIND_CHALLENGE);
    int incidents = add_course(report, KIND_INCIDENT);
    add_others(report);
    Score drill = progress_drill_score();
    drill.started = drill.answered > 0;
    add_row(report, (Row){.kind = "drill", .label = "", .title = _("Drill"), .score = drill});
    if (table) {
        table_print(table, stdout);
        output_print(_("Finished: %d of %d lessons, %d of %d incidents, %d of %d challenges\n"),
                     lessons, course_list(KIND_LESSON).count, incidents,
                     course_list(KIND_INCIDENT).count, challenges,
                     course_list(KIND_CHALLENGE).count);
    }
    return STATUS_DONE;
}

const Command progress_command = {
    .name = "progress",
    .summary = N_("Show your progress and scores"),
    .description = N_("A score counts the questions that you got right the first time. For a "
                      "challenge it is your fewest thread switches, and par."),
    .options = {[OPTION_CSV] = {.name = "csv", .help = N_("Print a row for every lesson, as CSV")},
                [OPTION_NAME] = {.name = "name",
                                 .value = "NAME",
                                 .help = N_("Put your name in the CSV")}},
    .examples = {{.arguments = "--csv --name Ada > ada.csv", .help = N_("Make a file to hand in")}},
    .run = show_progress,
};
