// A map of all the ways from a session's cursor to a goal, by picks and timers alone, as the
// explorer finds them. It gives a challenge its par and its strongest hint, and the step at which
// it was lost. It is made once, and answers without searching again.
#pragma once

#include "lessons/conditions/watch.h"

typedef struct RouteMap RouteMap;

typedef enum { ROUTE_UNKNOWN, ROUTE_FOUND, ROUTE_IMPOSSIBLE } RouteStatus;

// So many steps of one thread in a row.
typedef struct {
    ThreadId thread;
    StepNumber steps;
} Turn;

// The way with the fewest thread switches, and among those the fewest steps.
typedef struct {
    RouteStatus status;
    int switches;
    StepNumber steps;
    StepNumber fewest_steps; // of any way, however often it switches
    bool fires_timer;        // first, in place of the turn
    Turn first;
} Route;

// The search is bounded by states, not by time, so the map is the same on every machine.
RouteMap *route_map_new(Session *session, const Condition *goal);
void route_map_free(RouteMap *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RouteMap, route_map_free)

// These take a session of the same run, with its cursor at the map's start or later.
Route route_find(const RouteMap *map, const Session *session);
// The same for a way that begins with this turn. It gives only the status and the counts.
Route route_find_after(const RouteMap *map, const Session *session, Turn turn);
// The first step up to the cursor after which no way is left. 0 if there is none, or none is
// proved.
StepNumber route_lost_at(const RouteMap *map, const Session *session);

// How often the thread changes among the steps after `from`, up to `to`. A timer belongs to the
// thread that it wakes.
int switches_between(const Session *session, StepNumber from, StepNumber to);
