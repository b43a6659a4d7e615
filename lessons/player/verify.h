// Proves a lesson against the engine: every stop is reached, every claim holds, each marked answer
// is the only true one, and each solution meets its goal.
#pragma once

#include "lessons/player/player.h"

typedef struct {
    GArray *problems; // of Problem, in the original
    int stops, claims, tasks;
    int predictions; // questions that the engine answers
    int conceptual;  // questions that it cannot
} Verdict;

// The visitor, if any, sees each stop as player_locate() shows it.
Verdict verify_lesson(const Lesson *lesson, StopVisitor *visit, void *context);

// Adds what the lesson lacks of the built-in course's standard, which asks less of an incident.
void verify_standard(const Lesson *lesson, bool is_incident, Verdict *verdict);

void verdict_clear(Verdict *verdict);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Verdict, verdict_clear)

// An empty problem at the end of the list, for PROBLEM() to fill.
Problem *verdict_add(Verdict *verdict);
