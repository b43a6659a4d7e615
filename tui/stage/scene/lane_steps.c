#include "tui/stage/scene/lane_steps.h"

#include "engine/base/order.h"
#include "tui/narration/beats.h"

enum { STEPS_SEARCHED = 120, RECENT_STEPS = 2 };

// The lower, the more it deserves its place.
typedef enum { RANK_NEEDED, RANK_HIGH, RANK_MIDDLE, RANK_LOW, RANK_NONE } Rank;

static Rank rank_of_thread(const Scene *scene, const ThreadView *thread)
{
    const Event *loss = session_event(scene->session, scene->lost_at);
    if ((loss && thread->id == loss->thread) || thread->id == scene->picked ||
        thread->id == scene->focus->thread)
        return RANK_NEEDED;
    if (thread_may_step(thread))
        return RANK_HIGH;
    if (thread->started && !thread->ended)
        return RANK_MIDDLE;
    bool is_recent = thread->last_step + STEPS_SEARCHED > scene->view->step;
    return is_recent && (thread->last_step || thread_role(thread->id) == THREAD_SCRIPT) ? RANK_LOW
                                                                                        : RANK_NONE;
}

static void choose_threads(Lanes *lanes, const Scene *scene, int room)
{
    const View *view = scene->view;
    ThreadId chosen[MOST_LANES];
    size_t count = 0;
    for (Rank rank = 0; rank < RANK_NONE; rank++)
        for (int i = 0; i < view_thread_count(view) && (int)count < room; i++)
            if (rank_of_thread(scene, view_thread_at(view, i)) == rank)
                chosen[count++] = view_thread_at(view, i)->id;
    qsort(chosen, count, sizeof *chosen, compare_uint32);
    for (size_t i = 0; i < count; i++) {
        const ThreadView *thread = view_thread(view, chosen[i]);
        lanes->lanes[lanes->count++] =
            (Lane){.thread = thread, .belief = belief_of(scene->session, thread)};
    }
}

static int lane_of(const Lanes *lanes, ThreadId thread)
{
    for (int i = 0; i < lanes->count; i++)
        if (lanes->lanes[i].thread->id == thread)
            return i;
    return -1;
}

static Rank rank_of_step(const Lanes *lanes, const Scene *scene, StepNumber step)
{
    const Event *event = session_event(scene->session, step);
    int lane = lane_of(lanes, event->thread);
    if (lane < 0)
        return RANK_NONE;
    if (step == scene->view->step || step == scene->focus_step || step == scene->lost_at ||
        step == lanes->lanes[lane].belief.read_at)
        return RANK_NEEDED;
    if (event_changes_ctl(event) || event->fate || event->kind == NOTE_LOST_CAS ||
        event->kind == FACT_QUEUED || event->kind == FACT_DEQUEUED ||
        event->kind == FACT_INTERRUPTED)
        return RANK_HIGH;
    if (step + RECENT_STEPS > scene->view->step || event->kind == FACT_ASKED ||
        event->kind == NOTE_QUEUE || event->kind == FACT_STARTED ||
        event->kind == FACT_WORKER_FAILED ||
        (event->kind == FACT_WAIT && event->wait.outcome == RESULT_TIMED_OUT))
        return RANK_MIDDLE;
    return RANK_LOW;
}

void lanes_choose(Lanes *lanes, const Scene *scene, int most_lanes, int rows)
{
    choose_threads(lanes, scene, CLAMP(most_lanes, 1, MOST_LANES));
    StepNumber last = scene->view->step;
    int known = (int)MIN(last - session_first(scene->session), STEPS_SEARCHED);
    Rank ranks[STEPS_SEARCHED];
    bool is_kept[STEPS_SEARCHED] = {false};
    for (int age = 0; age < known; age++)
        ranks[age] = rank_of_step(lanes, scene, last - (StepNumber)age);
    int room = MIN(rows, MOST_LANE_STEPS);
    for (Rank rank = 0; rank < RANK_NONE; rank++)
        for (int age = 0; age < known && room > 0; age++)
            if (ranks[age] == rank) {
                is_kept[age] = true;
                room--;
            }
    for (int age = known; age-- > 0;) {
        StepNumber step = last - (StepNumber)age;
        if (is_kept[age])
            lanes->steps[lanes->step_count++] =
                (LaneStep){.step = step,
                           .lane = lane_of(lanes, session_event(scene->session, step)->thread),
                           .is_minor = ranks[age] == RANK_LOW};
    }
}
