// What to tell the learner when the picture and a task's goal disagree. Each gives markup to free
// with g_free, or NULL if there is nothing to tell.
#pragma once

#include "lessons/conditions/watch.h"

// For an open task: that this run can no longer meet the goal, and why.
char *goal_status_if_lost(Watch *watch, const Condition *goal);

// For a solved one: that the picture shows another moment than the winning one.
char *goal_status_if_elsewhere(Watch *watch, const Condition *goal);
