// poolscope progress: the learner's scores, to read or to hand in.
#include "tui/cli/command.h"
#include "tui/cli/reports/data.h"
#include "tui/screens/study/tracking.h"
#include "tui/terminal/output.h"
#include "tui/text/i18n.h"
#include "tui/text/table.h"
#include "tui/text/text.h"

enum { OPTION_CSV };

typedef struct {
    const char *kind, *label, *title;
    Score score;
} Row;

typedef struct {
    const char *for_csv, *for_reading;
} Standing;

static Standing standing_of(Score score)
{
    if (score.finished)
        return (Standing){.for_csv = "finished", .for_reading = C_("progress", "finished")};
    if (score.started)
        return (Standing){.for_csv = "started", .for_reading = C_("progress", "started")};
    return (Standing){.for_csv = "", .for_reading = ""};
}

static void print_csv(const Row *row)
{
    Score score = row->score;
    printf("%s,", row->kind);
    csv_print_text(row->label);
    putchar(',');
    csv_print_text(row->title);
    printf(",%s,%d,%d,%d,%d,", standing_of(score).for_csv, score.answered, score.right_at_first,
           score.missed, score.solved);
    if (score.par)
        printf("%d,%d,", score.best_steps, score.par);
    else
        printf(",,");
    if (score.has_switches)
        printf("%d,%d\n", score.best_switches, score.switch_par);
    else
        puts(",");
}

// With no table, the row is CSV. A table has only what was started.
static void add_row(Table *table, Row row)
{
    if (!table) {
        print_csv(&row);
    } else if (row.score.started) {
        table_cell(table, "%s", row.label);
        table_cell(table, "%s", row.title);
        table_cell(table, "%s", standing_of(row.score).for_reading);
        table_cell(table, "%s", score_text(row.score).text);
    }
}

static int add_course(Table *table, LessonKind kind)
{
    CourseList list = course_list(kind);
    int finished = 0;
    for (const CourseEntry *entry = list.entries; entry < list.entries + list.count; entry++) {
        Score score = progress_entry_score(entry);
        finished += score.finished;
        add_row(table, (Row){.kind = course_kind_name(kind),
                             .label = course_label(entry).text,
                             .title = course_header(entry, i18n_language())->title,
                             .score = score});
    }
    return finished;
}

// Lessons from files, and any that this release no longer has.
static void add_others(Table *table)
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
        add_row(
            table,
            (Row){.kind = "file", .label = label, .title = title, .score = progress_score(key)});
    }
}

static ExitStatus show_progress(const Arguments *arguments)
{
    progress_refresh();
    g_autofree char *notice = tracking_take_notice();
    if (notice)
        return output_error("%s", notice);
    g_autoptr(Table) table = arguments->options[OPTION_CSV].value ? NULL : table_new("rlll");
    if (!table)
        puts("kind,id,title,status,answered,right_first_time,still_missed,tasks_solved,"
             "best_steps,par,best_switches,switch_par");
    int lessons = add_course(table, KIND_LESSON);
    int challenges = add_course(table, KIND_CHALLENGE);
    add_course(table, KIND_INCIDENT);
    add_others(table);
    Score drill = progress_drill_score();
    drill.started = drill.answered > 0;
    add_row(table, (Row){.kind = "drill", .label = "", .title = _("Drill"), .score = drill});
    if (table) {
        table_print(table, stdout);
        output_print(_("Finished: %d of %d lessons, %d of %d challenges\n"), lessons,
                     course_list(KIND_LESSON).count, challenges, course_list(KIND_CHALLENGE).count);
    }
    return STATUS_DONE;
}

const Command progress_command = {
    .name = "progress",
    .summary = N_("Show your progress and scores"),
    .description = N_("A score counts the questions that you got right the first time. For a "
                      "challenge it is your fewest steps, and par."),
    .options = {[OPTION_CSV] = {.name = "csv", .help = N_("Print a row for every lesson, as CSV")}},
    .examples = {{.arguments = "--csv > scores.csv", .help = N_("Make a file to hand in")}},
    .run = show_progress,
};
