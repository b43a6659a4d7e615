// What a thread has read of the pool and is about to act on. In a race it goes stale meanwhile.
#pragma once

#include "engine/session/session.h"

typedef enum { BELIEF_NONE, BELIEF_STATE, BELIEF_COUNT, BELIEF_EMPTY_QUEUE } BeliefKind;

typedef struct {
    BeliefKind kind;
    Ctl ctl;
    StepNumber read_at;
    bool is_stale;
} Belief;

// At the session's cursor. Of several things that the thread relies on, a stale one comes first.
Belief belief_of(const Session *session, const ThreadView *thread);

// "RUNNING", "2 workers", "queue empty". Free with g_free.
char *belief_text(Belief belief);
