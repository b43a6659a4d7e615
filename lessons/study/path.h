// The learner's way through the course, going by the progress as last refreshed.
//
// A newcomer takes the short track, and stays on it until it is done or a lesson off it is
// finished. Everyone else takes the course in its order.
#pragma once

#include "lessons/study/progress.h"

// The lessons of short.playlist.
CourseOrder path_short_track(void);
// Whether the learner follows the short track, and this is one of its lessons.
bool path_is_on_track(const CourseEntry *entry);

// What to take after this. NULL if nothing is left.
const CourseEntry *path_after(const CourseEntry *entry);
// The lesson last worked on or, once that is finished, the next that is not. No path if the whole
// course is done.
LessonFile path_next_to_take(void);

typedef enum { MILESTONE_NONE, MILESTONE_CHAPTER, MILESTONE_TRACK, MILESTONE_COURSE } Milestone;

// The greatest that the entry has completed, if it is the one that the learner finished last.
Milestone path_milestone(const CourseEntry *entry);

// Whether a lesson has been finished, or has a missed question, and is not learnt.
bool path_is_due(const CourseEntry *entry);

// Of some entries. Only lessons can be learnt.
typedef struct {
    int finished, learnt, due;
    int lessons, lessons_finished;
    int answered, right_at_first;
} PathTally;

PathTally path_tally(CourseOrder order);
