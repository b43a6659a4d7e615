// What the learner has done. A lesson is known by its name and a stop by its original heading, so
// both outlast renumbering, new stops and changes to the executor. A stop that was renamed still
// answers to the headings in its `was:` lines.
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
    DEED_DRILLED, // a fresh variant of that lesson's idea was answered
    DEED_JOINED_TRACK,
    DEED_LEFT_TRACK,
} DeedKind;

// A local day, such as "2027-01-31". Empty for what an earlier release recorded.
typedef struct {
    char text[sizeof "2027-01-31"];
} Day;

typedef struct {
    DeedKind kind;
    const char *lesson; // from progress_lesson_key()
    const char *stop;   // from progress_stop_key()
    bool right;
    int steps, par; // par is 0 unless it is a challenge
    int switches, switch_par;
    Day day; // filled in as it is noted
} Deed;

typedef struct {
    bool started, finished;
    bool learnt; // the latest fresh variant was right, and nothing has been missed since
    int answered, right_at_first, missed; // missed: the latest answer was wrong
    int solved;
    int best_steps, par;
    bool has_switches; // a challenge that was solved before 1.2 has only its steps
    int best_switches, switch_par;
    Day latest_day; // of any deed
} Score;

// How a question was first answered.
typedef struct {
    char *stop;  // the heading that it is stored under
    int section; // that has, or had, that heading; -1 if none does
    bool right_at_first, missed;
    Day day;
} AnswerRecord;

// Free these with g_free.
char *progress_entry_key(const CourseEntry *entry);
char *progress_lesson_key(const LessonFile *file);
// A stop's heading, with a number after it if an earlier stop has the same.
char *progress_heading(const Lesson *lesson, int section);
// The heading that the stop has a record under, or else its own.
char *progress_stop_key(const char *key, const Lesson *lesson, int section);
// The section that a stop's key stands for, or -1.
int progress_section_of(const Lesson *lesson, const char *stop);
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
// A lesson's AnswerRecords, in the order of answering. `lesson` may be NULL. Free the array with
// g_array_unref.
GArray *progress_answers(const char *key, const Lesson *lesson);
// The lesson last worked on, and the stop reached in an unfinished one. NULL if there is none.
const char *progress_latest_lesson(void);
const char *progress_place(const char *lesson);
// The lesson that was most recently finished for the first time, or NULL.
const char *progress_newest_tick(void);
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
