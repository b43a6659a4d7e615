// A challenge: the turns on offer, the score, and the step at which the goal was lost.
#include "tui/narration/names.h"
#include "tui/narration/narrate.h"
#include "tui/screens/lesson/internal.h"
#include "tui/screens/lesson/turn_menu.h"
#include "tui/widgets/prose.h"

typedef struct {
    StepNumber from, to;
} TakenTurn;

// The thread that has just been started or woken goes first, as it would if left alone.
static ThreadId opening_thread(const View *view)
{
    const ThreadView *woken = view_thread(view, view->last.woke);
    if (woken && thread_may_step(woken))
        return woken->id;
    for (int i = 0; i < view_thread_count(view); i++)
        if (thread_may_step(view_thread_at(view, i)))
            return view_thread_at(view, i)->id;
    return 0;
}

void lesson_challenge_begin(LessonScreen *screen, const Solution *solution)
{
    StageSetup *setup = stage_setup(screen->stage);
    Session *session = stage_session(screen->stage);
    TaskScore *score = &screen->attempt.score;
    setup->floor = screen->attempt.start;
    setup->schedule_only = !solution->acts;
    setup->parts |= PART_LANES;
    score->step_par = solution->solved.step - solution->start.step;
    score->switch_par =
        switches_between(solution->session, solution->start.step, solution->solved.step);
    stage_pick(screen->stage, opening_thread(session_view(session)));
    if (solution->acts)
        return;
    screen->challenge = (Challenge){.map = route_map_new(session, lesson_section(screen)->goal),
                                    .landmarks = turns_landmarks(solution),
                                    .taken = g_array_new(FALSE, FALSE, sizeof(TakenTurn)),
                                    .is_stale = true};
    Route best = route_find(screen->challenge.map, session);
    if (best.status == ROUTE_FOUND) {
        score->step_par = MIN(score->step_par, best.fewest_steps);
        score->switch_par = MIN(score->switch_par, best.switches);
    }
}

void lesson_challenge_end(LessonScreen *screen)
{
    if (!screen->challenge.map)
        return;
    route_map_free(screen->challenge.map);
    g_hash_table_unref(screen->challenge.landmarks);
    g_array_unref(screen->challenge.taken);
    screen->challenge = (Challenge){0};
    stage_setup(screen->stage)->lost_at = 0;
}

static TakenTurn *latest_turn(const Challenge *challenge)
{
    GArray *taken = challenge->taken;
    return taken->len ? &g_array_index(taken, TakenTurn, taken->len - 1) : NULL;
}

void lesson_challenge_follow(LessonScreen *screen)
{
    Challenge *challenge = &screen->challenge;
    if (!challenge->map)
        return;
    challenge->is_stale = true;
    challenge->advises = false;
    const Session *session = stage_session(screen->stage);
    StepNumber step = session_view(session)->step;
    stage_setup(screen->stage)->lost_at =
        lesson_offers_turns(screen) ? route_lost_at(challenge->map, session) : 0;
    while (latest_turn(challenge) && latest_turn(challenge)->from >= step)
        g_array_set_size(challenge->taken, challenge->taken->len - 1);
    if (latest_turn(challenge))
        latest_turn(challenge)->to = MIN(latest_turn(challenge)->to, step);
}

static const TurnMenu *menu_of(LessonScreen *screen)
{
    Challenge *challenge = &screen->challenge;
    if (challenge->is_stale)
        challenge->menu = turns_at_cursor(stage_session(screen->stage), challenge->landmarks);
    challenge->is_stale = false;
    return &challenge->menu;
}

static StepNumber lost_at(const LessonScreen *screen)
{
    return stage_setup(screen->stage)->lost_at;
}

static bool is_lost(void *self)
{
    return lost_at(self);
}

void lesson_challenge_advise(LessonScreen *screen)
{
    Route route = route_find(screen->challenge.map, stage_session(screen->stage));
    screen->challenge.advises = true;
    if (route.status == ROUTE_FOUND && !route.fires_timer)
        stage_pick(screen->stage, route.first.thread);
}

char *lesson_challenge_advice(LessonScreen *screen)
{
    const Challenge *challenge = &screen->challenge;
    const Session *session = stage_session(screen->stage);
    Route route = challenge->advises ? route_find(challenge->map, session) : (Route){0};
    if (route.status != ROUTE_FOUND)
        return NULL;
    int offer = turns_best(menu_of(screen), challenge->map, session);
    if (route.fires_timer || offer >= 0)
        return g_strdup_printf(_("**From here**, press `%c`. Thread switches still needed: %d."),
                               route.fires_timer ? 'T' : '1' + offer, route.switches);
    g_autofree char *name =
        prose_escape(name_of_thread(session_header(session), route.first.thread).text);
    return g_strdup_printf(_("**From here**, step %s with `→`. Steps to give it: %u."), name,
                           route.first.steps);
}

static bool is_on_offer(void *self, int offer)
{
    return !is_lost(self) && offer < menu_of(self)->count;
}

static void take_turn(void *self, int offer)
{
    LessonScreen *screen = self;
    Turn turn = menu_of(screen)->offers[offer].turn;
    TakenTurn taken = {.from = stage_view(screen->stage)->step};
    stage_pick(screen->stage, turn.thread);
    for (StepNumber i = 0; i < turn.steps && screen->attempt.state == TASK_OPEN; i++)
        stage_step(screen->stage);
    taken.to = stage_view(screen->stage)->step;
    g_array_append_val(screen->challenge.taken, taken);
}

static void click_turn(void *self, Click click)
{
    take_turn(self, click.id);
}

static void undo(void *self)
{
    LessonScreen *screen = self;
    const TakenTurn *turn = latest_turn(&screen->challenge);
    if (turn && turn->to == stage_view(screen->stage)->step)
        stage_jump(screen->stage, turn->from);
    else
        stage_step_back(screen->stage);
}

static void return_to_loss(void *self)
{
    LessonScreen *screen = self;
    stage_jump(screen->stage, lost_at(screen) - 1);
}

// Unlike opening the task again, this keeps the map.
static void start_over(void *self)
{
    LessonScreen *screen = self;
    stage_jump(screen->stage, screen->attempt.start);
    stage_pick(screen->stage, opening_thread(stage_view(screen->stage)));
}

static void draw_loss(const LessonScreen *screen, Area area)
{
    const View *view = stage_view(screen->stage);
    const Event *event = session_event(stage_session(screen->stage), lost_at(screen));
    g_autofree char *words = narrate_event_in(view, event);
    g_autofree char *step = prose_escape(words);
    g_autofree char *name = prose_escape(name_of_thread(view->header, event->thread).text);
    g_autofree char *loss = g_strdup_printf(
        _("**✗ The goal was lost at the step marked ✗** (%s: %s). After that, no order of the "
          "threads can reach it."),
        name, step);
    draw_fill(area_take_top(&area, 1), ROLE_BAD, "─");
    area = area_inset(area, 1, 0);
    draw_prose(area_take_top(&area, prose_measure(loss, area.width)), ROLE_BAD, loss);
    draw_prose(area, ROLE_TEXT,
               _("**Enter** goes back to just before that step. **Backspace** starts over."));
}

void lesson_challenge_draw(LessonScreen *screen, Area area)
{
    if (is_lost(screen))
        draw_loss(screen, area);
    else
        turn_menu_draw(menu_of(screen), stage_view(screen->stage), area, click_turn, screen);
}

#define TURN(digit, text)                                                                      \
    {                                                                                          \
        .keys = {digit}, .label = N_("run to there"), .help = (text), .footer = FOOTER_ALWAYS, \
        .run_with = take_turn, .argument = (digit) - '1', .enabled_with = is_on_offer          \
    }

static const UiAction turn_actions[] = {
    TURN('1', N_("Run a thread as far as that step")),
    TURN('2', NULL),
    TURN('3', NULL),
    TURN('4', NULL),
    TURN('5', NULL),
    TURN('6', NULL),
    TURN('7', NULL),
    TURN('8', NULL),
    TURN('9', NULL),
};

static const UiAction undoing_actions[] = {
    {.keys = {KEY_ENTER},
     .label = N_("back to that step"),
     .help = N_("Go back to just before the goal was lost"),
     .footer = FOOTER_ALWAYS,
     .enabled = is_lost,
     .run = return_to_loss},
    {.keys = {KEY_LEFT, 'p', KEY_WHEEL_UP},
     .label = N_("undo"),
     .footer = FOOTER_ALWAYS,
     .run = undo},
    {.keys = {KEY_BACKSPACE}, .run = start_over},
};

void lesson_add_turn_actions(LessonScreen *screen, ActionSet *set)
{
    static const ActionTable turns = {
        .group = N_("Lesson"), ACTIONS(turn_actions), .not_in_menu = true};
    static const ActionTable undoing = {.group = N_("Lesson"), ACTIONS(undoing_actions)};
    if (!lesson_offers_turns(screen))
        return;
    actions_add(set, &turns, screen);
    actions_add(set, &undoing, screen);
}
