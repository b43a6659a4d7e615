#include "tui/screens/study/tracking.h"

#include "tui/stage/stage.h"
#include "tui/widgets/ui.h"

char *tracking_take_notice(void)
{
    ProgressNotice notice = progress_take_notice();
    if (!notice.problem.message)
        return NULL;
    g_autofree char *what = i18n_problem(&notice.problem);
    return g_strdup_printf(notice.stops_saving ? _("Progress is not saved: %s") : "%s", what);
}

void tracking_show_notice(void)
{
    g_autofree char *notice = tracking_take_notice();
    if (notice)
        ui_toast(ROLE_WARNING, "%s", notice);
}

void tracking_record(Deed deed)
{
    progress_record(deed);
    tracking_show_notice();
}

static bool is_place(const char *key, const Lesson *lesson, int section)
{
    return progress_section_of(lesson, progress_place(key)) == section;
}

static void record_at(LessonStop at, Deed deed)
{
    if (stage_presenting() || at.file->text)
        return;
    g_autofree char *key = progress_lesson_key(at.file);
    g_autofree char *stop = progress_stop_key(key, at.lesson, at.section);
    deed.lesson = key;
    deed.stop = stop;
    tracking_record(deed);
}

static void answered(void *self G_GNUC_UNUSED, LessonStop at, bool right)
{
    record_at(at, (Deed){.kind = DEED_ANSWERED, .right = right});
}

// The last of several stops is no place to go on from, unless it is a task.
static void reached(void *self G_GNUC_UNUSED, LessonStop at)
{
    int last = at.lesson->section_count - 1;
    if (!at.file->end_section &&
        (at.section < last || last == 0 || at.lesson->sections[last].kind == SECTION_TASK))
        record_at(at, (Deed){.kind = DEED_REACHED});
}

static void solved(void *self G_GNUC_UNUSED, LessonStop at, StepCount count)
{
    record_at(at, (Deed){.kind = DEED_SOLVED, .steps = (int)count.steps, .par = (int)count.par});
}

// Looking up the last stop, or watching a challenge's solution, finishes nothing.
static bool has_earned_end(LessonStop at)
{
    g_autofree char *key = progress_lesson_key(at.file);
    if (lesson_is_challenge(at.lesson))
        return progress_score(key).solved > 0;
    return is_place(key, at.lesson, at.section) ||
           (at.section > 0 && is_place(key, at.lesson, at.section - 1));
}

static void finished(void *self G_GNUC_UNUSED, LessonStop at)
{
    if (!at.file->end_section && has_earned_end(at))
        record_at(at, (Deed){.kind = DEED_FINISHED});
}

LessonHooks tracking_hooks(void)
{
    return (LessonHooks){
        .answered = answered, .reached = reached, .solved = solved, .finished = finished};
}

int tracking_place(const LessonFile *file)
{
    g_autofree char *key = progress_lesson_key(file);
    g_autoptr(Lesson) lesson = progress_place(key) ? lesson_file_peek(file) : NULL;
    return lesson ? MAX(progress_section_of(lesson, progress_place(key)), 0) : 0;
}

void tracking_open(const CourseEntry *entry)
{
    g_auto(LessonFile) file = lesson_file_built_in(entry);
    lesson_screen_open(
        entry, (LessonOptions){.section = tracking_place(&file), .hooks = tracking_hooks()});
}

static const CourseEntry *unfinished_from(const CourseEntry *entry)
{
    while (entry && progress_entry_score(entry).finished)
        entry = course_next(entry);
    return entry;
}

LessonFile tracking_next_to_take(void)
{
    const char *latest = progress_latest_lesson();
    LessonFile file = latest ? progress_lesson_file(latest) : (LessonFile){0};
    if (file.path && progress_place(latest))
        return file;
    const CourseEntry *entry = unfinished_from(file.entry);
    lesson_file_clear(&file);
    for (LessonKind kind = 0; kind < KIND_COUNT && !entry; kind++)
        entry = unfinished_from(course_order(kind).entries[0]);
    return entry ? lesson_file_built_in(entry) : (LessonFile){0};
}

ScoreText score_text(Score score)
{
    ScoreText result = {""};
    if (score.par)
        g_snprintf(result.text, sizeof result.text, _("%d · par %d"), score.best_steps, score.par);
    else if (score.answered)
        g_snprintf(result.text, sizeof result.text, "%d/%d", score.right_at_first, score.answered);
    return result;
}
