// A task to restore guards: the explorer attacks the executor with some of its gaps filled.
#pragma once

#include "engine/explore/search.h"
#include "lessons/player/verify.h"

typedef struct {
    Scenario *scenario;
    ExploreSearch *search; // it is over
} Attack;

// The gaps that are not `restored` stay open. False and a problem if the explorer cannot search the
// scenario at all.
bool attack_make(Attack *attack, const Lesson *lesson, int section, GuardSet restored,
                 Problem *problem);
void attack_clear(Attack *attack);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Attack, attack_clear)

// A session at the end of the violation, or else of the default schedule.
Session *attack_open(const Attack *attack);

// It breaks as it starts, is safe with the marked lines, and breaks with any other choice of as
// many.
void verify_restore(const Lesson *lesson, int section, Verdict *verdict);
