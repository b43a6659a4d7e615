// The lesson screen: a lesson or a challenge, stop by stop, under the animated picture.
#pragma once

#include "lessons/library/lesson_file.h"

// What solving a task took. Only a challenge has pars: the fewest that are known to do it.
typedef struct {
    StepNumber steps, step_par;
    int switches, switch_par;
} TaskScore;

// Where the learner is, in the lesson as it was loaded.
typedef struct {
    const LessonFile *file;
    const Lesson *lesson;
    int section;
} LessonStop;

// For a screen that comes between a lesson and what follows. It lasts as long as the lesson screen.
typedef struct {
    const LessonFile *file;
    const LessonFile *next; // no path if nothing follows
    void (*go_on)(void *screen);
    void *screen;
} LessonEnd;

// What whoever keeps progress, or runs a playlist, may want to know. All are optional.
typedef struct {
    void *self;
    // The first answer to that section's question.
    void (*answered)(void *self, LessonStop stop, bool right);
    void (*reached)(void *self, LessonStop stop);
    // The learner met a task's goal.
    void (*solved)(void *self, LessonStop stop, TaskScore score);
    void (*finished)(void *self, LessonStop stop);
    // Whether leaving this lesson opens an ending, and if so the way to open it.
    bool (*has_ending)(const LessonFile *file);
    void (*open_ending)(LessonEnd end);
    // In place of course_next().
    const CourseEntry *(*after)(const CourseEntry *entry);
    // What follows, in place of the course's order; a file with no path if nothing does. It is
    // asked once for each lesson, as that opens.
    LessonFile (*next)(void *self, const LessonFile *file);
    // What comes before, for a presenter who goes back. With `next` and without this, nothing does.
    LessonFile (*previous)(void *self);
    // That lesson has been loaded, and `next` is about to be asked for it.
    void (*went_back)(void *self);
    // A badge beside the title, and markup for the top of the teacher's notes. Both are freed.
    char *(*label)(void *self, const LessonFile *file);
    char *(*notes)(void *self);
    void (*closed)(void *self);
} LessonHooks;

typedef struct {
    bool presenting;        // a clicker's two keys drive everything
    int section;            // where to open, from 0
    const char *next_label; // N_(): what the footer calls going on, in place of "next lesson"
    LessonHooks hooks;
} LessonOptions;

// Pushes the screen for a built-in lesson or challenge.
void lesson_screen_open(const CourseEntry *entry, LessonOptions options);

// The same for any lesson; it takes the file over.
void lesson_screen_show(LessonFile file, LessonOptions options);

// The same again, but a lesson that cannot be played is not shown in a window: its problem comes
// back as "FILE:LINE:COLUMN: what", to be freed with g_free. Otherwise NULL.
char *lesson_screen_open_file(LessonFile file, LessonOptions options);

typedef struct {
    LessonStop stop;
    bool is_in_series;                   // such as a playlist or a drill
    const struct Stage *unchanged_stage; // NULL while the learner tries a "what if"
} LessonOnScreen;

// The uppermost lesson among the screens. False if there is none.
bool lesson_screen_find(LessonOnScreen *found);
