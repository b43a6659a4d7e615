// What the learner has done. A lesson is known by its name and a stop by its original heading, so
// both outlast renumbering, new stops and changes to the executor.
//
// Each deed is saved at once, on top of whatever other copies have saved. Deeds that cannot be
// saved are remembered, and tried again with the next.
#pragma once

#include "lessons/library/lesson_file.h"

typedef enum {
    DEED_REACHED,
    DEED_ANSWERED,
    DEED_EXCUSED, // the lesson no longer asks a question that was missed
    DEED_SOLVED,
    DEED_FINISHED,
    DEED_DRILLED,
} DeedKind;

typedef struct {
    DeedKind kind;
    const char *lesson; // from progress_lesson_key()
    const char *stop;   // from progress_stop_key()
    bool right;
    int steps, par; // par is 0 unless it is a challenge
} Deed;

typedef struct {
    bool started, finished;
    int answered, right_at_first, missed; // missed: the latest answer was wrong
    int solved;
    int best_steps, par;
} Score;

// Free these with g_free.
char *progress_lesson_key(const LessonFile *file);
char *progress_stop_key(const Lesson *lesson, int section);
// The lesson that a key stands for; no path if it is no longer there.
LessonFile progress_lesson_file(const char *key);

void progress_record(Deed deed);
// The same in two halves, to save many deeds at once.
void progress_note(Deed deed);
void progress_save(void);
// Takes in what other copies have saved. The questions below read nothing from disk, and the
// strings that they give last until the next deed or refresh.
void progress_refresh(void);

Score progress_score(const char *lesson);
Score progress_entry_score(const CourseEntry *entry);
Score progress_drill_score(void);
// The stops whose questions are missed. Free the array with g_ptr_array_unref.
GPtrArray *progress_missed_stops(const char *lesson);
// The lesson last worked on, and the stop reached in an unfinished one. NULL if there is none.
const char *progress_latest_lesson(void);
const char *progress_place(const char *lesson);
// The keys of all lessons that were started. Free the array with g_ptr_array_unref.
GPtrArray *progress_lessons(void);

// What the learner should be told about the file.
typedef struct {
    Problem problem; // no message if there is nothing to tell
    bool stops_saving;
} ProgressNotice;

// Each is given once.
ProgressNotice progress_take_notice(void);
