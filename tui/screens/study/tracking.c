#include "tui/screens/study/tracking.h"

#include "lessons/study/path.h"
#include "tui/screens/study/ending.h"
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

void tracking_record(ProgressUpdate update)
{
    progress_record(update);
    tracking_show_notice();
}

static bool is_place(const char *key, const Lesson *lesson, int section)
{
    return progress_section_of(lesson, progress_place(key)) == section;
}

static void record_at(LessonStop at, ProgressUpdate update)
{
    if (stage_presenting() || at.file->text)
        return;
    g_autofree char *key = progress_lesson_key(at.file);
    g_autofree char *stop = progress_stop_key(key, at.lesson, at.section);
    update.lesson = key;
    update.stop = stop;
    tracking_record(update);
}

static void answered(void *self G_GNUC_UNUSED, LessonStop at, bool right)
{
    record_at(at, (ProgressUpdate){.kind = PROGRESS_ANSWERED, .right = right});
}

// The last of several stops is no place to go on from, unless it is a task.
static void reached(void *self G_GNUC_UNUSED, LessonStop at)
{
    int last = at.lesson->section_count - 1;
    if (!at.file->end_section &&
        (at.section < last || last == 0 || at.lesson->sections[last].kind == SECTION_TASK))
        record_at(at, (ProgressUpdate){.kind = PROGRESS_REACHED});
}

static void solved(void *self G_GNUC_UNUSED, LessonStop at, TaskScore score)
{
    record_at(at, (ProgressUpdate){.kind = PROGRESS_SOLVED,
                                   .steps = (int)score.steps,
                                   .par = (int)score.step_par,
                                   .switches = score.switches,
                                   .switch_par = score.switch_par});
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

static bool is_of_course(const LessonFile *file)
{
    return file->entry && file->entry->kind != KIND_CHALLENGE && !file->end_section &&
           !stage_presenting();
}

static void finished(void *self G_GNUC_UNUSED, LessonStop at)
{
    if (at.file->end_section || !has_earned_end(at))
        return;
    if (is_of_course(at.file) && progress_follows_track() && !path_is_on_track(at.file->entry))
        progress_note((ProgressUpdate){.kind = PROGRESS_LEFT_TRACK});
    record_at(at, (ProgressUpdate){.kind = PROGRESS_FINISHED});
}

static bool has_ending(const LessonFile *file)
{
    return is_of_course(file) && progress_entry_score(file->entry).finished;
}

static const CourseEntry *after(const CourseEntry *entry)
{
    if (stage_presenting())
        return course_next(entry);
    progress_refresh();
    return path_after(entry);
}

static char *place_on_track(void *self G_GNUC_UNUSED, const LessonFile *file)
{
    CourseOrder track = path_short_track();
    if (!is_of_course(file) || !path_is_on_track(file->entry))
        return NULL;
    return g_strdup_printf(_("short track %d/%d"), course_place_in(track, file->entry) + 1,
                           track.count);
}

LessonHooks tracking_hooks(void)
{
    return (LessonHooks){
        .answered = answered,
        .reached = reached,
        .solved = solved,
        .finished = finished,
        .has_ending = has_ending,
        .open_ending = ending_open,
        .after = after,
        .label = place_on_track,
    };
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

ShortText score_text(Score score)
{
    ShortText result = {""};
    if (score.has_switches)
        g_snprintf(result.text, sizeof result.text, _("%d · par %d"), score.best_switches,
                   score.switch_par);
    else if (score.par)
        g_snprintf(result.text, sizeof result.text, P_("%d step", "%d steps", score.best_steps),
                   score.best_steps);
    else if (score.answered)
        g_snprintf(result.text, sizeof result.text, "%d/%d", score.right_at_first, score.answered);
    return result;
}
