#include "lessons/study/path.h"

#include <string.h>

// Reading only the names spares the home screen from parsing the lessons.
CourseOrder path_short_track(void)
{
    static const char FIELD[] = "\nlesson: ";
    static GPtrArray *track;
    if (!track) {
        track = g_ptr_array_new();
        const char *at = builtin_find("lessons/content/playlists/short.playlist")->text;
        while ((at = strstr(at, FIELD))) {
            at += strlen(FIELD);
            g_autofree char *name = g_strndup(at, strcspn(at, "\n"));
            g_ptr_array_add(track, (void *)course_find(name));
        }
    }
    return (CourseOrder){.entries = (const CourseEntry *const *)track->pdata,
                         .count = (int)track->len};
}

bool path_is_on_track(const CourseEntry *entry)
{
    return progress_follows_track() && course_place_in(path_short_track(), entry) >= 0;
}

// The first after `entry` that is not finished, coming round to those before it. An entry that is
// not in the order stands before its start.
static const CourseEntry *unfinished_after(CourseOrder order, const CourseEntry *entry)
{
    int place = course_place_in(order, entry);
    for (int i = 1; i <= order.count; i++) {
        const CourseEntry *other = order.entries[(place + i) % order.count];
        if (other != entry && !progress_entry_score(other).finished)
            return other;
    }
    return NULL;
}

// `entry` may be NULL.
static const CourseEntry *next_unfinished(const CourseEntry *entry)
{
    bool is_challenge = entry && entry->kind == KIND_CHALLENGE;
    const CourseEntry *next =
        is_challenge ? unfinished_after(course_order(KIND_CHALLENGE), entry) : NULL;
    if (!next && progress_follows_track())
        next = unfinished_after(path_short_track(), entry);
    if (next)
        return next;
    // Once the track is done, the course goes on from its start.
    CourseOrder course = course_order(KIND_LESSON);
    next = unfinished_after(course, path_is_on_track(entry) ? course.entries[0] : entry);
    return next ? next : unfinished_after(course_order(KIND_CHALLENGE), entry);
}

// Whoever goes through finished lessons again takes them in order, as challenges always are.
const CourseEntry *path_after(const CourseEntry *entry)
{
    bool keeps_order = entry->kind == KIND_CHALLENGE ||
                       (progress_entry_score(entry).finished && !path_is_on_track(entry));
    return keeps_order ? course_next(entry) : next_unfinished(entry);
}

LessonFile path_next_to_take(void)
{
    const char *latest = progress_latest_lesson();
    LessonFile file = latest ? progress_lesson_file(latest) : (LessonFile){0};
    if (file.path && (progress_place(latest) || (file.entry && !progress_score(latest).finished)))
        return file;
    const CourseEntry *entry = next_unfinished(file.entry);
    lesson_file_clear(&file);
    return entry ? lesson_file_built_in(entry) : (LessonFile){0};
}

static bool is_complete(CourseOrder order)
{
    return !unfinished_after(order, NULL);
}

Milestone path_milestone(const CourseEntry *entry)
{
    g_autofree char *key = progress_entry_key(entry);
    if (g_strcmp0(key, progress_newest_finished()) != 0)
        return MILESTONE_NONE;
    if (is_complete(course_order(entry->kind)))
        return MILESTONE_COURSE;
    if (path_is_on_track(entry) && is_complete(path_short_track()))
        return MILESTONE_TRACK;
    return is_complete(course_chapter(entry)) ? MILESTONE_CHAPTER : MILESTONE_NONE;
}

bool path_is_due(const CourseEntry *entry)
{
    Score score = progress_entry_score(entry);
    return entry->kind == KIND_LESSON && !score.learnt && (score.finished || score.missed);
}

PathTally path_tally(CourseOrder order)
{
    PathTally tally = {0};
    for (int i = 0; i < order.count; i++) {
        Score score = progress_entry_score(order.entries[i]);
        bool is_lesson = order.entries[i]->kind == KIND_LESSON;
        tally.finished += score.finished;
        tally.learnt += score.finished && score.learnt;
        tally.due += path_is_due(order.entries[i]);
        tally.lessons += is_lesson;
        tally.lessons_finished += is_lesson && score.finished;
        tally.answered += score.answered;
        tally.right_at_first += score.right_at_first;
    }
    return tally;
}
