// The turns that a challenge offers, so that one key says both who runs and how far. Each thread is
// run ahead by itself, on a copy, and may stop wherever it has decided or changed something.
#pragma once

#include "lessons/player/route.h"
#include "lessons/player/solution.h"

enum { TURN_LIMIT = 9, TURNS_PER_THREAD = 4, TURN_THREAD_LIMIT = 4 };

typedef struct {
    Turn turn;
    Event point; // the step that it is known by: its last that matters
} TurnOffer;

typedef struct {
    int count;
    TurnOffer
        offers[TURN_LIMIT]; // by thread, and the shortest first; a thread's last is all it can do
    bool has_timer;
    Event timer;
} TurnMenu;

// The sites at which the solution leaves a thread, as a set. A turn may always end at one of them.
GHashTable *turns_landmarks(const Solution *solution);

TurnMenu turns_at_cursor(const Session *session, GHashTable *landmarks);

// The offer that best follows the map's cheapest way, or -1 if none does.
int turns_best(const TurnMenu *menu, const RouteMap *map, const Session *session);
