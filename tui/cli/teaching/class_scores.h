// The files that a class hands in, from `progress --csv`, merged by question.
#pragma once

#include "engine/base/problem.h"

#include <glib.h>

// Adds a heading to the list that a file keeps in one cell.
void question_list_add(GString *list, const char *heading);

typedef struct {
    char *name, *path;
    char *date; // of the latest work; empty in a file from before 1.2
    int finished, answered, right;
} Learner;

typedef enum { GRADE_NONE, GRADE_RIGHT, GRADE_WRONG } Grade;

typedef struct {
    char *kind, *id, *heading;
    int answered, missed;
    GHashTable *grades; // a Grade for each Learner who answered
} QuestionTally;

typedef struct {
    GPtrArray *learners, *questions;
    GHashTable *question_named;
} ClassScores;

ClassScores *class_scores_new(void);
void class_scores_free(ClassScores *scores);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClassScores, class_scores_free)

// False and a problem if the file cannot be read, is not one of scores, or repeats a name. A file
// without a name in it gives its own.
bool class_scores_add(ClassScores *scores, const char *path, Problem *problem);

// The learners by name, and the questions with the most missed first.
void class_scores_sort(ClassScores *scores);

static inline Grade tally_grade(const QuestionTally *question, const Learner *learner)
{
    return (Grade)GPOINTER_TO_INT(g_hash_table_lookup(question->grades, learner));
}
