// What the learner has done.
//
// Each update is saved at once, on top of whatever other copies have saved. Updates that cannot be
// saved are remembered, and tried again with the next.
#pragma once

#include "lessons/study/progress_key.h"

typedef enum {
    PROGRESS_REACHED,
    PROGRESS_ANSWERED,
    PROGRESS_QUESTION_GONE, // the lesson no longer asks a question that was missed
    PROGRESS_SOLVED,
    PROGRESS_FINISHED,
    PROGRESS_DRILLED, // a fresh variant of that lesson's idea was answered
    PROGRESS_JOINED_TRACK,
    PROGRESS_LEFT_TRACK,
} ProgressKind;

// A local day, such as "2027-01-31". Empty for what an earlier release recorded.
typedef struct {
    char text[sizeof "2027-01-31"];
} Day;

typedef struct {
    ProgressKind kind;
    const char *lesson; // from progress_lesson_key()
    const char *stop;   // from progress_stop_key()
    bool right;
    int steps, par; // par is 0 unless it is a challenge
    int switches, switch_par;
    Day day; // filled in as it is noted
} ProgressUpdate;

typedef struct {
    bool started, finished;
    bool learnt; // the latest fresh variant was right, and nothing has been missed since
    int answered, right_at_first, missed; // missed: the latest answer was wrong
    int solved;
    int best_steps, par;
    bool has_switches; // a challenge that was solved before 1.2 has only its steps
    int best_switches, switch_par;
    Day latest_day; // of any update
} Score;

// How a question was first answered.
typedef struct {
    char *stop;  // the heading that it is stored under
    int section; // that has, or had, that heading; -1 if none does
    bool right_at_first, missed;
    Day day;
} AnswerRecord;

// The heading that the stop has a record under, or else its own. Free it with g_free.
char *progress_stop_key(const char *key, const Lesson *lesson, int section);

void progress_record(ProgressUpdate update);
// The same in two halves, to save many updates at once.
void progress_note(ProgressUpdate update);
void progress_save(void);
// Takes in what other copies have saved. The questions below read nothing from disk, and the
// strings that they give last until the next update or refresh.
void progress_refresh(void);

Score progress_score(const char *lesson);
Score progress_entry_score(const CourseEntry *entry);
Score progress_drill_score(void);
// A lesson's AnswerRecords, in the order of answering. `lesson` may be NULL. Free the array with
// g_array_unref.
GArray *progress_answers(const char *key, const Lesson *lesson);
// The lesson last worked on, and the stop reached in an unfinished one. NULL if there is none.
const char *progress_latest_lesson(void);
const char *progress_place(const char *lesson);
// The lesson that was most recently finished for the first time, or NULL.
const char *progress_newest_finished(void);
// Whether the learner has chosen the short track.
bool progress_follows_track(void);
// The keys of all lessons that were started. Free the array with g_ptr_array_unref.
GPtrArray *progress_lessons(void);

// What the learner should be told about the file.
typedef struct {
    Problem problem; // no message if there is nothing to tell
    bool stops_saving;
} ProgressNotice;

// Each is given once.
ProgressNotice progress_take_notice(void);
