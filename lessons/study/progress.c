#include "lessons/study/progress.h"

#include "lessons/study/progress_file.h"

#include <string.h>

static const char FILE_PREFIX[] = "file:";

static struct {
    json_t *root;
    GArray *unsaved; // of Deed, with interned strings
    ProgressNotice notice;
    bool has_warned;
} progress;

char *progress_entry_key(const CourseEntry *entry)
{
    return g_strconcat(course_kind_name(entry->kind), ":", entry->name, NULL);
}

char *progress_lesson_key(const LessonFile *file)
{
    if (file->entry)
        return progress_entry_key(file->entry);
    g_autofree char *whole = g_canonicalize_filename(file->path, NULL);
    g_autofree char *valid = g_utf8_make_valid(whole, -1);
    return g_strconcat(FILE_PREFIX, valid, NULL);
}

char *progress_heading(const Lesson *lesson, int section)
{
    const char *title = lesson->sections[section].title;
    int namesakes = 0;
    for (int i = 0; i < section; i++)
        namesakes += g_str_equal(lesson->sections[i].title, title);
    return namesakes ? g_strdup_printf("%s (%d)", title, namesakes + 1) : g_strdup(title);
}

int progress_section_of(const Lesson *lesson, const char *stop)
{
    for (int i = 0; stop && i < lesson->section_count; i++) {
        g_autofree char *title = progress_heading(lesson, i);
        if (g_str_equal(title, stop))
            return i;
    }
    for (int i = 0; stop && i < lesson->section_count; i++)
        if (g_ptr_array_find_with_equal_func(lesson->sections[i].former_titles, stop, g_str_equal,
                                             NULL))
            return i;
    return -1;
}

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

LessonFile progress_lesson_file(const char *key)
{
    if (g_str_has_prefix(key, FILE_PREFIX)) {
        const char *path = key + strlen(FILE_PREFIX);
        return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? lesson_file_at(path) : (LessonFile){0};
    }
    const char *colon = strchr(key, ':');
    const CourseEntry *entry = colon ? course_find(colon + 1) : NULL;
    g_autofree char *own = entry ? progress_entry_key(entry) : NULL;
    return g_strcmp0(own, key) == 0 ? lesson_file_built_in(entry) : (LessonFile){0};
}

static json_t *made_child(json_t *object, const char *key)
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

static void note_answer(json_t *question, const Deed *deed)
{
    if (!json_object_get(question, "first")) {
        json_object_set_new(question, "first", json_boolean(deed->right));
        json_object_set_new(question, "day", json_string(deed->day.text));
    }
    json_object_set_new(question, "latest", json_boolean(deed->right));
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

static void note_solution(json_t *task, const Deed *deed)
{
    if (!deed->par)
        return;
    note_best(task, "steps", deed->steps, "par", deed->par);
    note_best(task, "switches", deed->switches, "switch_par", deed->switch_par);
}

static void note_in_lesson(json_t *root, const Deed *deed)
{
    json_t *lesson = made_child(made_child(root, "lessons"), deed->lesson);
    if (deed->kind != DEED_EXCUSED)
        json_object_set_new(lesson, "day", json_string(deed->day.text));
    if (deed->kind == DEED_REACHED) {
        json_object_set_new(root, "latest", json_string(deed->lesson));
        json_object_set_new(lesson, "place", json_string(deed->stop));
    } else if (deed->kind == DEED_ANSWERED) {
        note_answer(made_child(made_child(lesson, "questions"), deed->stop), deed);
        if (!deed->right)
            json_object_del(json_object_get(root, "learnt"), deed->lesson);
    } else if (deed->kind == DEED_EXCUSED) {
        json_object_del(json_object_get(json_object_get(lesson, "questions"), deed->stop),
                        "latest");
    } else if (deed->kind == DEED_SOLVED) {
        note_solution(made_child(made_child(lesson, "tasks"), deed->stop), deed);
    } else {
        if (!json_object_get(lesson, "finished"))
            json_object_set_new(root, "newest_tick", json_string(deed->lesson));
        json_object_set_new(lesson, "finished", json_true());
        json_object_del(lesson, "place");
    }
}

// A right answer also settles the questions that were missed in the lesson.
static void note_variant(json_t *root, const Deed *deed)
{
    set_number(root, "drill_answered", number_in(root, "drill_answered") + 1);
    set_number(root, "drill_right", number_in(root, "drill_right") + deed->right);
    if (!deed->lesson)
        return;
    if (!deed->right) {
        json_object_del(json_object_get(root, "learnt"), deed->lesson);
        return;
    }
    json_object_set_new(made_child(root, "learnt"), deed->lesson, json_string(deed->day.text));
    json_t *lesson = json_object_get(json_object_get(root, "lessons"), deed->lesson), *question;
    const char *stop;
    json_object_foreach(json_object_get(lesson, "questions"), stop, question)
    {
        json_object_set_new(question, "latest", json_true());
    }
}

static void note_unsaved(json_t *root, void *context G_GNUC_UNUSED)
{
    for (guint i = 0; progress.unsaved && i < progress.unsaved->len; i++) {
        const Deed *deed = &g_array_index(progress.unsaved, Deed, i);
        if (deed->kind == DEED_DRILLED)
            note_variant(root, deed);
        else if (deed->kind == DEED_JOINED_TRACK || deed->kind == DEED_LEFT_TRACK)
            json_object_set_new(root, "short_track", json_boolean(deed->kind == DEED_JOINED_TRACK));
        else
            note_in_lesson(root, deed);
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

void progress_note(Deed deed)
{
    deed.lesson = g_intern_string(deed.lesson);
    deed.stop = g_intern_string(deed.stop);
    deed.day = today();
    if (!progress.unsaved)
        progress.unsaved = g_array_new(FALSE, FALSE, sizeof(Deed));
    g_array_append_val(progress.unsaved, deed);
}

void progress_save(void)
{
    if (!progress.unsaved)
        return;
    ProgressFile file = progress_file_update(note_unsaved, NULL);
    if (!file.problem.message)
        g_clear_pointer(&progress.unsaved, g_array_unref);
    adopt(&file);
}

void progress_record(Deed deed)
{
    progress_note(deed);
    progress_save();
}

void progress_refresh(void)
{
    ProgressFile file = progress_file_read();
    note_unsaved(file.root, NULL);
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

const char *progress_newest_tick(void)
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
