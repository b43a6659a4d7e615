#include "tui/narration/names.h"
#include "tui/stage/scene/machine.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"

enum { TALL_BOX_ROWS = 5, SEATS_OF_OPEN_POOL = 4, SEATS_OF_OTHER_POOL = 3 };

bool is_seated(const PoolView *pool, const ThreadView *thread)
{
    return thread_is_worker(thread) && thread->pool == pool->id && !thread->ended &&
           (thread->counted || thread->in_set);
}

static bool names_limits(const Machine *machine)
{
    return as_thread_pool(machine->pool) && !scene_shows(machine->scene, PART_BASIC);
}

// Every seat up to max if they fit, or else those that have been needed, with an open end.
static int seats_wanted(const Machine *machine, int rows, bool *is_open)
{
    const PoolView *pool = machine->pool;
    int used = MAX(MAX(pool->largest, worker_count_of(pool->ctl)), machine->seating.workers);
    int most = MAX(pool->settings.max, machine->seating.workers);
    *is_open = most > MIN(rows, MOST_SEATS);
    if (!*is_open)
        return most;
    int count = MAX(MAX(used, pool->settings.core), MIN(SEATS_OF_OPEN_POOL, rows - 1));
    count += count == used && count + 1 < rows;
    return count < MIN(rows, MOST_SEATS) ? count : 0;
}

static void seat_workers(Machine *machine)
{
    const View *view = machine->scene->view;
    Seating *seating = &machine->seating;
    for (int i = 0; i < view_thread_count(view); i++) {
        const ThreadView *thread = view_thread_at(view, i);
        if (is_seated(machine->pool, thread) && seating->workers++ < MOST_SEATS)
            seating->seats[seating->workers - 1].worker = thread;
    }
}

// A band has no row to spare for an open end, and its frame gives the limit.
static int seats_in_band(const Machine *machine, int rows)
{
    const PoolView *pool = machine->pool;
    int workers = MAX(machine->seating.workers, worker_count_of(pool->ctl));
    int planned = seats_planned(&pool->settings), room = MIN(rows, MOST_SEATS);
    if (workers > room)
        return 0;
    return MIN(MAX(MAX(workers, pool->largest), planned), room);
}

int seats_planned(const PoolSpec *pool)
{
    if (pool_is_scheduled(pool))
        return MAX(pool->core, 1);
    if (pool->executor != EXECUTOR_THREAD_POOL)
        return pool->executor == EXECUTOR_THREAD_PER_TASK ? SEATS_OF_OTHER_POOL
                                                          : MIN(pool->max, SEATS_OF_OTHER_POOL);
    return pool->max <= MOST_SEATS ? pool->max : MAX(pool->core, SEATS_OF_OPEN_POOL);
}

void pool_place_seats(Machine *machine, int top_margin)
{
    Seating *seating = &machine->seating;
    int core = machine->pool->settings.core;
    bool has_line = names_limits(machine) && core > 0 && core < machine->pool->settings.max;
    Area inside = area_inset(machine->frame, 1, 0);
    area_take_top(&inside, 1 + top_margin);
    area_take_bottom(&inside, machine->has_floor);
    seating->inside = inside;
    seating->core_y = NO_Y;
    seat_workers(machine);
    if (pool_is_bare_threads(&machine->pool->settings)) {
        grid_place_seats(machine);
        return;
    }
    if (machine->is_band) {
        seating->count = seats_in_band(machine, inside.height);
        has_line &=
            !machine->pool->schedule && core < seating->count && seating->count < inside.height;
    } else {
        seating->count = seats_wanted(machine, inside.height - has_line, &seating->is_open);
    }
    if (seating->count == 0)
        return;

    int rows = inside.height - has_line - seating->is_open;
    int pitch = MIN(rows / seating->count, TALL_BOX_ROWS + 1);
    int height = pitch >= TALL_BOX_ROWS ? TALL_BOX_ROWS : pitch >= BOX_ROWS ? BOX_ROWS : 1;
    int spare = rows - (seating->count * pitch - (pitch - height)), gap = pitch - height;
    int y = spare / 2;
    bool keeps_gap = machine->scene->plan.has_locals || machine->scene->plan.name_width;
    for (int i = 0; i < seating->count; i++) {
        seating->seats[i].area = area_part(inside, 1, y, inside.width - 2, height);
        if (gap > 0 && keeps_gap)
            seating->seats[i].below = area_part(inside, 1, y + height, inside.width - 2, 1);
        y += pitch;
        if (has_line && i + 1 == core)
            seating->core_y = inside.y + y++ - (gap + !keeps_gap) / 2;
    }
}

const Seat *seat_of(const Machine *machine, ThreadId worker)
{
    for (int i = 0; i < machine->seating.count; i++)
        if (machine->seating.seats[i].worker && machine->seating.seats[i].worker->id == worker)
            return &machine->seating.seats[i];
    return NULL;
}

int seat_y(const Machine *machine, ThreadId worker)
{
    const Seat *seat = seat_of(machine, worker);
    return seat ? centre_of(seat->area).y : NO_Y;
}

static Label limit_label(const Machine *machine)
{
    const PoolSpec *settings = &machine->pool->settings;
    ShortText max = limit_text(settings->max);
    if (settings->executor == EXECUTOR_THREAD_PER_TASK)
        return label_of("%s", _("a thread for each task"));
    if (as_virtual(machine->pool) && machine->is_band)
        return label_of("%s", _("carriers"));
    if (!as_thread_pool(machine->pool))
        return as_virtual(machine->pool) ? (Label){""}
                                         : label_of(_("parallelism %d"), settings->core);
    if (!names_limits(machine))
        return (Label){""};
    if (settings->core > settings->max)
        return label_of(_("⚠ core %d > max %s"), settings->core, max.text);
    if (machine->pool->schedule)
        return label_of(_("core %d"), settings->core);
    if (settings->core == settings->max)
        return label_of(_("core = max %s"), max.text);
    if (machine->seating.core_y == NO_Y)
        return label_of(_("core %d, max %s"), settings->core, max.text);
    return label_of(_("max %s"), max.text);
}

// Like a Worker's, the pool's frame is heavy while its lock is held.
static void draw_pool_frame(const Machine *machine)
{
    const Scene *scene = machine->scene;
    const PoolView *pool = machine->pool;
    ThreadId holder = shows_locks(machine) ? as_thread_pool(pool)->main_lock_owner : 0;
    RunState state = run_state_of(pool->ctl);
    Style style = holder ? ROLE_ACCENT : state == STATE_RUNNING ? ROLE_DIM : style_of_state(state);
    Area frame = machine->frame;
    draw_frame(frame, style, holder ? FRAME_HEAVY : FRAME_PLAIN);
    if (!machine->has_floor) {
        Area last = area_row(frame, frame.height - 1);
        draw_fill(last, style, holder ? "┃" : "│");
        draw_fill(area_inset(last, 1, 0), ROLE_TEXT, " ");
    }

    Area top = area_inset(area_row(machine->frame, 0), 1, 0);
    Label title = label_of(" %s ", as_virtual(pool) ? _("carriers") : _("pool"));
    if (pool_is_bare_threads(&pool->settings))
        title = label_of(" %s ", _("no pool"));
    if (*pool->settings.label)
        title = label_of(" %s ", pool->settings.label);
    if (!view_has_made(scene->view, pool)) {
        draw_restyle(frame, ROLE_BORDER);
        draw_textf(top, 0, 0, ROLE_DIM, "%s%s ", title.text, _("not made yet"));
        return;
    }
    bool has_state = state != STATE_RUNNING || (scene->plan.parts & (PART_STATES | PART_CTL) &&
                                                !pool_is_bare_threads(&pool->settings));
    int state_width = text_width(run_state_name(state)) + 2;
    has_state &= state != STATE_RUNNING || text_width(title.text) + state_width <= top.width;
    bool is_subject = scene->view->header->pool_count > 1 && pool == scene->pool;
    int x =
        draw_text(area_part(top, 0, 0, top.width - has_state * state_width, 1), 0, 0,
                  is_subject ? ROLE_ACCENT | STYLE_BOLD | STYLE_REVERSE : ROLE_TITLE, title.text);
    if (has_state) {
        bool needs_gap = is_subject || x < text_width(title.text);
        x = needs_gap && !is_in_focus(machine, FACT_STATE) ? draw_text(top, x, 0, style, " ") : x;
        Style lit = is_in_focus(machine, FACT_STATE) ? STYLE_REVERSE : 0;
        draw_textf(top, x, 0, style_of_state(state) | STYLE_BOLD | lit, lit ? " %s " : "%s ",
                   run_state_name(state));
    }
    if (!machine->has_floor)
        return;
    Area bottom = area_inset(area_row(machine->frame, machine->frame.height - 1), 1, 0);
    Label limit = limit_label(machine);
    bool is_set = is_in_focus(machine, FACT_SETTING) && scene->focus->setting.which <= SETTING_MAX;
    if (holder) {
        Label lock = label_of(" mainLock: %s ", name_of_thread(scene->view->header, holder).text);
        x = draw_fitting(bottom, 0, 0, ROLE_ACCENT | STYLE_BOLD, lock.text, " mainLock ");
        if (x + text_width(limit.text) + 2 > bottom.width)
            return;
    }
    draw_box_note(machine->frame, ROLE_WARNING | (is_set ? STYLE_REVERSE | STYLE_BOLD : 0),
                  limit.text);
}

// The worker that has left lately, while that is still news.
static const ThreadView *latest_gone(const Machine *machine)
{
    const Scene *scene = machine->scene;
    const ThreadView *gone = NULL;
    for (int i = 0; i < view_thread_count(scene->view); i++) {
        const ThreadView *thread = view_thread_at(scene->view, i);
        if (thread->left_by && thread->pool == machine->pool->id &&
            !is_seated(machine->pool, thread) && (!gone || thread->left_step > gone->left_step))
            gone = thread;
    }
    bool is_news =
        gone && (gone->left_step >= scene->focus_step || gone->left_at == scene->focus->time);
    return is_news ? gone : NULL;
}

static void draw_seats(const Machine *machine)
{
    const Seating *seating = &machine->seating;
    const ThreadView *gone = latest_gone(machine);
    int reserved = worker_count_of(machine->pool->ctl);
    for (int i = 0; i < seating->count; i++) {
        const Seat *seat = &seating->seats[i];
        if (seat->worker) {
            reserved -= seat->worker->counted;
            seat_draw(machine, seat);
        } else if (gone || !pool_is_bare_threads(&machine->pool->settings)) {
            bool is_reserved = reserved-- > 0;
            seat_draw_empty(machine, seat, is_reserved ? NULL : g_steal_pointer(&gone),
                            is_reserved);
        }
    }
    Area last = area_row(seating->inside, seating->inside.height - 1);
    const Seat *lowest = &seating->seats[seating->count - 1];
    if (seating->is_open) {
        int max = machine->pool->settings.max;
        draw_centered(last, 0, ROLE_DIM, "%s",
                      max >= COUNT_MASK ? _("┆ no limit")
                                        : label_of(_("┆ up to %s"), count_text(max).text).text);
    } else if (gone && lowest->area.y + lowest->area.height <= last.y) {
        draw_centered(last, 0, ROLE_WARNING, "%s", departure_text(machine, gone, last.width).text);
    }
}

void pool_draw(const Machine *machine)
{
    const Seating *seating = &machine->seating;
    draw_pool_frame(machine);
    if (seating->count == 0)
        crowd_draw(machine);
    else
        draw_seats(machine);
    if (seating->core_y != NO_Y) {
        Area line = area_row(seating->inside, seating->core_y - seating->inside.y);
        bool is_set = is_in_focus(machine, FACT_SETTING) &&
                      machine->scene->focus->setting.which == SETTING_CORE;
        draw_fill(line, ROLE_WARNING, "╌");
        draw_box_note(line, ROLE_WARNING | (is_set ? STYLE_REVERSE | STYLE_BOLD : 0),
                      label_of(_("core %d"), machine->pool->settings.core).text);
    }
    if (!scene_shows(machine->scene, PART_WORKERS))
        draw_restyle(seating->inside, ROLE_DIM);
}
