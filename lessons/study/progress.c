#include "lessons/study/progress.h"

#include "lessons/study/progress_file.h"

#include <string.h>

static struct {
    json_t *root;
    GArray *unsaved; // of ProgressUpdate, with interned strings
    ProgressNotice notice;
    bool has_warned;
} progress;

static json_t *lesson_named(const char *key)
{
    return json_object_get(json_object_get(progress.root, "lessons"), key);
}

char *progress_stop_key(const char *key, const Lesson *lesson, int section)
{
    bool is_task = lesson->sections[section].kind == SECTION_TASK;
    const char *stop;
    json_t *row;
    json_object_foreach(json_object_get(lesson_named(key), is_task ? "tasks" : "questions"), stop,
                        row)
    {
        if (progress_section_of(lesson, stop) == section)
            return g_strdup(stop);
    }
    return progress_heading(lesson, section);
}

static json_t *ensure_object(json_t *object, const char *key)
{
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_object());
    return json_object_get(object, key);
}

static int number_in(const json_t *object, const char *key)
{
    return (int)CLAMP(json_integer_value(json_object_get(object, key)), 0, G_MAXINT - 1);
}

static void set_number(json_t *object, const char *key, int number)
{
    json_object_set_new(object, key, json_integer(number));
}

static Day today(void)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *text = g_date_time_format(now, "%F");
    Day day;
    g_strlcpy(day.text, text, sizeof day.text);
    return day;
}

static Day day_in(const json_t *object)
{
    const char *text = json_string_value(json_object_get(object, "day"));
    Day day = {""};
    if (text && strspn(text, "0123456789-") == sizeof day.text - 1)
        g_strlcpy(day.text, text, sizeof day.text);
    return day;
}

static void note_answer(json_t *question, const ProgressUpdate *update)
{
    if (!json_object_get(question, "first")) {
        json_object_set_new(question, "first", json_boolean(update->right));
        json_object_set_new(question, "day", json_string(update->day.text));
    }
    json_object_set_new(question, "latest", json_boolean(update->right));
}

// Counts compare only under one par: another means that the challenge or the executor has changed.
static void note_best(json_t *task, const char *key, int count, const char *par_key, int par)
{
    if (json_object_get(task, key) && number_in(task, par_key) == par &&
        number_in(task, key) <= count)
        return;
    set_number(task, key, count);
    set_number(task, par_key, par);
}

static void note_solution(json_t *task, const ProgressUpdate *update)
{
    if (!update->par)
        return;
    note_best(task, "steps", update->steps, "par", update->par);
    note_best(task, "switches", update->switches, "switch_par", update->switch_par);
}

static void note_in_lesson(json_t *root, const ProgressUpdate *update)
{
    json_t *lesson = ensure_object(ensure_object(root, "lessons"), update->lesson);
    if (update->kind != PROGRESS_QUESTION_GONE)
        json_object_set_new(lesson, "day", json_string(update->day.text));
    if (update->kind == PROGRESS_REACHED) {
        json_object_set_new(root, "latest", json_string(update->lesson));
        json_object_set_new(lesson, "place", json_string(update->stop));
    } else if (update->kind == PROGRESS_ANSWERED) {
        note_answer(ensure_object(ensure_object(lesson, "questions"), update->stop), update);
        if (!update->right)
            json_object_del(json_object_get(root, "learnt"), update->lesson);
    } else if (update->kind == PROGRESS_QUESTION_GONE) {
        json_object_del(json_object_get(json_object_get(lesson, "questions"), update->stop),
                        "latest");
    } else if (update->kind == PROGRESS_SOLVED) {
        note_solution(ensure_object(ensure_object(lesson, "tasks"), update->stop), update);
    } else {
        if (!json_object_get(lesson, "finished"))
            json_object_set_new(root, "newest_tick", json_string(update->lesson));
        json_object_set_new(lesson, "finished", json_true());
        json_object_del(lesson, "place");
    }
}

// A right answer also settles the questions that were missed in the lesson.
static void note_variant(json_t *root, const ProgressUpdate *update)
{
    set_number(root, "drill_answered", number_in(root, "drill_answered") + 1);
    set_number(root, "drill_right", number_in(root, "drill_right") + update->right);
    if (!update->lesson)
        return;
    if (!update->right) {
        json_object_del(json_object_get(root, "learnt"), update->lesson);
        return;
    }
    json_object_set_new(ensure_object(root, "learnt"), update->lesson,
                        json_string(update->day.text));
    json_t *lesson = json_object_get(json_object_get(root, "lessons"), update->lesson), *question;
    const char *stop;
    json_object_foreach(json_object_get(lesson, "questions"), stop, question)
    {
        json_object_set_new(question, "latest", json_true());
    }
}

static void note_unsaved(json_t *root)
{
    for (guint i = 0; progress.unsaved && i < progress.unsaved->len; i++) {
        const ProgressUpdate *update = &g_array_index(progress.unsaved, ProgressUpdate, i);
        if (update->kind == PROGRESS_DRILLED)
            note_variant(root, update);
        else if (update->kind == PROGRESS_JOINED_TRACK || update->kind == PROGRESS_LEFT_TRACK)
            json_object_set_new(root, "short_track",
                                json_boolean(update->kind == PROGRESS_JOINED_TRACK));
        else
            note_in_lesson(root, update);
    }
}

static void adopt(ProgressFile *file)
{
    json_decref(progress.root);
    progress.root = file->root;
    if (file->problem.message && !progress.has_warned) {
        progress.notice = (ProgressNotice){.problem = file->problem, .stops_saving = true};
    } else if (file->set_aside) {
        g_autofree char *name = g_path_get_basename(file->set_aside);
        progress.notice = (ProgressNotice){0};
        PROBLEM(&progress.notice.problem, (Place){0},
                N_("The progress file was damaged. Kept as %s"), name);
    }
    progress.has_warned = file->problem.message || (progress.has_warned && progress.unsaved);
    g_free(file->set_aside);
}

void progress_note(ProgressUpdate update)
{
    update.lesson = g_intern_string(update.lesson);
    update.stop = g_intern_string(update.stop);
    update.day = today();
    if (!progress.unsaved)
        progress.unsaved = g_array_new(FALSE, FALSE, sizeof(ProgressUpdate));
    g_array_append_val(progress.unsaved, update);
}

void progress_save(void)
{
    if (!progress.unsaved)
        return;
    ProgressFile file = progress_file_update(note_unsaved);
    if (!file.problem.message)
        g_clear_pointer(&progress.unsaved, g_array_unref);
    adopt(&file);
}

void progress_record(ProgressUpdate update)
{
    progress_note(update);
    progress_save();
}

void progress_refresh(void)
{
    ProgressFile file = progress_file_read();
    note_unsaved(file.root);
    adopt(&file);
}

Score progress_score(const char *lesson)
{
    json_t *record = lesson_named(lesson);
    Score score = {.started = record,
                   .finished = json_is_true(json_object_get(record, "finished")),
                   .learnt = json_object_get(json_object_get(progress.root, "learnt"), lesson),
                   .latest_day = day_in(record)};
    const char *stop;
    json_t *row;
    json_object_foreach(json_object_get(record, "questions"), stop, row)
    {
        score.answered++;
        score.right_at_first += json_is_true(json_object_get(row, "first"));
        score.missed += json_is_false(json_object_get(row, "latest"));
    }
    json_object_foreach(json_object_get(record, "tasks"), stop, row)
    {
        score.solved++;
        if (number_in(row, "par")) {
            score.best_steps = number_in(row, "steps");
            score.par = number_in(row, "par");
            score.has_switches = json_object_get(row, "switches");
            score.best_switches = number_in(row, "switches");
            score.switch_par = number_in(row, "switch_par");
        }
    }
    return score;
}

Score progress_entry_score(const CourseEntry *entry)
{
    g_autofree char *key = progress_entry_key(entry);
    return progress_score(key);
}

Score progress_drill_score(void)
{
    return (Score){.answered = number_in(progress.root, "drill_answered"),
                   .right_at_first = number_in(progress.root, "drill_right")};
}

static void answer_record_clear(void *record)
{
    g_free(((AnswerRecord *)record)->stop);
}

GArray *progress_answers(const char *key, const Lesson *lesson)
{
    GArray *records = g_array_new(FALSE, FALSE, sizeof(AnswerRecord));
    g_array_set_clear_func(records, answer_record_clear);
    const char *stop;
    json_t *question;
    json_object_foreach(json_object_get(lesson_named(key), "questions"), stop, question)
    {
        AnswerRecord record = {
            .stop = g_strdup(stop),
            .section = lesson ? progress_section_of(lesson, stop) : -1,
            .right_at_first = json_is_true(json_object_get(question, "first")),
            .missed = json_is_false(json_object_get(question, "latest")),
            .day = day_in(question),
        };
        g_array_append_val(records, record);
    }
    return records;
}

const char *progress_latest_lesson(void)
{
    return json_string_value(json_object_get(progress.root, "latest"));
}

const char *progress_place(const char *lesson)
{
    return json_string_value(json_object_get(lesson_named(lesson), "place"));
}

const char *progress_newest_finished(void)
{
    return json_string_value(json_object_get(progress.root, "newest_tick"));
}

bool progress_follows_track(void)
{
    return json_is_true(json_object_get(progress.root, "short_track"));
}

GPtrArray *progress_lessons(void)
{
    GPtrArray *keys = g_ptr_array_new_with_free_func(g_free);
    const char *key;
    json_t *record;
    json_object_foreach(json_object_get(progress.root, "lessons"), key, record)
    {
        g_ptr_array_add(keys, g_strdup(key));
    }
    return keys;
}

ProgressNotice progress_take_notice(void)
{
    ProgressNotice notice = progress.notice;
    progress.notice = (ProgressNotice){0};
    return notice;
}
