// A thread that goes from worker to worker, trying each one's lock and interrupting it.
#include "tui/narration/names.h"
#include "tui/stage/scene/machine.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"

enum { STEPS_SEARCHED = 6 * MOST_SEATS, LONG_ARM = 30 };

// A worker also takes its own lock for each task, and sets its own flag at STOP. Those are not it.
static bool is_visit(const Event *event)
{
    bool is_own = event->other == event->thread;
    if (thread_role(event->other) != THREAD_WORKER)
        return false;
    if (event->kind == FACT_WORKER_LOCK)
        return !is_own || event->worker_lock.is_refused ||
               event->worker_lock.found == WORKER_LOCKED;
    if (event->kind == FACT_INTERRUPTED)
        return !is_own || event->interrupt.source != INTERRUPT_STOP;
    return event->kind == NOTE_WORKER_LOCK;
}

static bool is_busy(const Event *visit)
{
    return visit->kind == FACT_WORKER_LOCK && visit->worker_lock.is_refused;
}

// Back through this call. For each seat, the step that settled it, or else the latest.
static bool find_visits(const Machine *machine, const ThreadView *actor,
                        const Event *visits[MOST_SEATS])
{
    const Scene *scene = machine->scene;
    bool tries_lock = false;
    StepNumber last = scene->focus->statement ? actor->last_step : scene->focus_step;
    const Event *event = session_event(scene->session, last);
    for (int i = 0; event && i < STEPS_SEARCHED; i++) {
        bool is_this_call = event->statement == scene->focus->statement;
        bool begins = event->statement
                          ? event->kind == FACT_STATE && run_state_of(event->ctl) <= STATE_STOP
                          : event->kind == FACT_MAIN_LOCK && i > 0;
        if (is_this_call && begins)
            break;
        const Seat *seat = is_this_call && is_visit(event) ? seat_of(machine, event->other) : NULL;
        const Event **visit = seat ? &visits[seat - machine->seating.seats] : NULL;
        if (visit && (!*visit || event->kind == FACT_INTERRUPTED ||
                      (is_busy(event) && (*visit)->kind != FACT_INTERRUPTED)))
            *visit = event;
        tries_lock |= visit && event->kind == FACT_WORKER_LOCK;
        event = session_event(scene->session, event->previous);
    }
    return tries_lock;
}

bool is_interrupting(const Machine *machine)
{
    const Event *focus = machine->scene->focus;
    bool shuts_down = focus->kind == FACT_STATE && run_state_of(focus->ctl) <= STATE_STOP;
    const ThreadView *actor = view_thread(machine->scene->view, focus->thread);
    if (focus->pool != machine->pool->id || !as_thread_pool(machine->pool) || !actor ||
        !(is_visit(focus) || shuts_down))
        return false;
    const Event *visits[MOST_SEATS] = {0};
    find_visits(machine, actor, visits);
    for (int i = 0; i < machine->seating.count; i++)
        if (visits[i])
            return true;
    return false;
}

// With no queue in the way, the arms are long enough to carry their own words.
static int rail_of(const Machine *machine)
{
    bool has_queue = scene_shows(machine->scene, PART_QUEUE) && machine->pool->queued > 0;
    return has_queue || machine->is_band ? machine->gutter_x : machine->road_x;
}

static void draw_words(const Machine *machine, const Event *visit, bool tries_lock, Style style)
{
    const Seat *seat = seat_of(machine, visit->other);
    bool interrupts = visit->kind == FACT_INTERRUPTED, is_refused = is_busy(visit);
    const char *words = is_refused ? _("busy: left alone") : interrupts ? _("interrupt") : "";
    int x = rail_of(machine) + 2, y = centre_of(seat->area).y;
    Area arm = scene_area(machine->scene, x, y, machine->frame.x - 3 - x, 1);
    if (arm.width >= LONG_ARM) {
        if (tries_lock)
            draw_text(arm, 0, 0, ROLE_ACCENT | STYLE_BOLD,
                      is_refused ? _(" tryLock fails ") : " tryLock ");
        if (*words)
            draw_right(arm, 0, style, " %s ", words);
    } else if (seat->area.height > 1 && *words) {
        draw_fitting(area_inset(seat->area, 1, 0), 0, seat->area.height - 1, style,
                     label_of(" %s ", words).text, is_refused ? _(" busy ") : " ↯ ");
    }
}

static void draw_arm(const Machine *machine, Point from, const Event *visit, bool tries_lock)
{
    const Scene *scene = machine->scene;
    int x = rail_of(machine), y = seat_y(machine, visit->other), wall = machine->frame.x - 1;
    bool interrupts = visit->kind == FACT_INTERRUPTED, is_refused = is_busy(visit);
    const Path *path = PATH(from, {x, from.y}, {x, y}, {wall, y});
    Style style = (is_refused ? ROLE_BAD : interrupts ? ROLE_WARNING : ROLE_ACCENT) | STYLE_BOLD;
    track_draw(scene, path, ROLE_ACCENT, STROKE_HEAVY);
    track_draw(scene, PATH({x + 1, y}, {wall, y}), style, STROKE_HEAVY);
    draw_words(machine, visit, tries_lock, style);
    scene_text(scene, (Point){wall, y}, style, is_refused ? "✗" : "▶");
    if (interrupts && visit->other == scene->focus->other && scene->progress < 1)
        scene_text(scene, path_point(path, scene->progress), ROLE_CHANGED, "↯");
}

void interrupts_draw(const Machine *machine)
{
    const Scene *scene = machine->scene;
    const ThreadView *actor = view_thread(scene->view, scene->focus->thread);
    const Caller *caller = machine->is_band ? NULL : caller_of(machine, scene->focus->thread);
    int rail = rail_of(machine);
    Point from = {rail, machine->road.y};
    if (!caller) {
        from.y += machine->caller_box.width > 0; // clear of the caller, who has no part in it
        Label name = label_of(" %s ", name_of_thread(scene->view->header, actor->id).text);
        scene_text(scene, (Point){rail - text_width(name.text), from.y}, ROLE_TITLE | STYLE_REVERSE,
                   name.text);
    } else if (rail == machine->gutter_x) {
        from = (Point){rail - machine->clearance, caller->doing.y};
    } else if (caller->name.x > rail && !machine->caller_box.width) {
        from = (Point){caller->name.x - 1, caller->name.y};
    } else if (machine->caller_box.width) {
        from.y--;
    }

    const Event *visits[MOST_SEATS] = {0};
    bool tries_lock = find_visits(machine, actor, visits);
    for (int i = machine->seating.count; i-- > 0;)
        if (visits[i])
            draw_arm(machine, from, visits[i], tries_lock && scene_shows(scene, PART_LOCKS));
}
