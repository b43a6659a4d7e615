#include "tui/screens/explorer/screen.h"

#include "engine/driver/driver.h"
#include "engine/scenario/format.h"
#include "tui/narration/explorer_words.h"
#include "tui/screens/play/play.h"
#include "tui/stage/stage.h"
#include "tui/widgets/list.h"
#include "tui/widgets/prose.h"
#include "tui/widgets/ui.h"

#define SLICE (12 * MILLISECOND)
enum { SEARCH_FRAME_MS = 1, MOST_LIST_ROWS = 7 };

typedef struct {
    Scenario *scenario;
    ExploreSearch *search;
    List findings; // the violation, if there is one, and then the outcomes
    int first_step;
    int step_rows, hidden_steps; // in the last frame
    const Witness *scrolled;
    const Witness *played; // the search stands still meanwhile, so this lasts
} ExploreScreen;

static const Witness *finding(const ExploreScreen *screen, int item)
{
    const ExploreSearch *search = screen->search;
    if (search->violation && item-- == 0)
        return search->violation;
    return item < 0 ? NULL : search->outcomes->pdata[item];
}

static void draw_finding(void *self, Area row, int item, bool selected G_GNUC_UNUSED)
{
    const ExploreScreen *screen = self;
    const Witness *witness = finding(screen, item);
    int x = witness == screen->search->violation
                ? draw_textf(row, 0, 0, ROLE_BAD | STYLE_BOLD, "✗ %s  ",
                             property_name(screen->search->deciding.property))
                : draw_textf(row, 0, 0, ROLE_DIM, "%d  ", item + !screen->search->violation);
    g_autofree char *summary = witness_summary(witness, screen->search->header);
    draw_text(row, x, 0, ROLE_TEXT, summary);
}

static char *write_conclusion(const void *self)
{
    const ExploreScreen *screen = self;
    return search_conclusion(screen->search, screen->played);
}

static void play_finding(void *self, int item)
{
    ExploreScreen *screen = self;
    Scenario *copy = scenario_copy(screen->scenario);
    Problem problem = {0};
    const Witness *witness = finding(screen, item);
    screen->played = witness;
    if (scenario_set_schedule(copy, witness->schedule, &problem))
        play_screen_open(copy,
                         (PlayOptions){.title = N_("What the explorer found"),
                                       .plays_to = witness->events->len,
                                       .conclusion = {.write = write_conclusion, .self = screen}});
    else
        scenario_free(copy);
}

static void draw_verdict(const ExploreScreen *screen, Area *area)
{
    static const Style styles[] = {[VERDICT_PENDING] = ROLE_ACCENT,
                                   [VERDICT_SAFE] = ROLE_GOOD,
                                   [VERDICT_VIOLATION] = ROLE_BAD,
                                   [VERDICT_INCOMPLETE] = ROLE_WARNING};
    const ExploreSearch *search = screen->search;
    Area header = area_inset(area_take_top(area, 1), 1, 0);
    int x = draw_textf(header, 0, 0, ROLE_TITLE, "%s  ", _("Explorer"));
    int end = draw_right(header, 0, ROLE_DIM, " JDK %d", screen->scenario->jdk);
    g_autofree char *headline = search_headline(search);
    draw_textf(area_part(header, 0, 0, end, 1), x, 0, styles[search->verdict] | STYLE_REVERSE,
               " %s ", headline);
    if (screen->scenario->guards_off) {
        g_autofree char *guards = search_guards_off(search);
        draw_textf(area_inset(area_take_top(area, 1), 1, 0), 0, 0, ROLE_WARNING, "✂ %s", guards);
    }

    g_autofree char *explanation = search_explanation(search);
    int rows = prose_measure(explanation, header.width);
    draw_prose(area_inset(area_take_top(area, rows), 1, 0), ROLE_TEXT, explanation);
}

static void draw_steps(ExploreScreen *screen, Area area, const Witness *witness)
{
    Area inside = draw_box(area, ROLE_BORDER, _("Its steps, a column for each thread"));
    g_autoptr(GPtrArray) lines = witness_columns(witness, screen->search->header, inside.width);
    draw_text(area_take_top(&inside, 1), 0, 0, ROLE_TITLE, lines->pdata[0]);
    int steps = (int)lines->len - 1;
    if (screen->scrolled != witness)
        screen->first_step = 0;
    screen->scrolled = witness;
    screen->step_rows = inside.height;
    screen->hidden_steps = MAX(steps - inside.height, 0);
    screen->first_step = CLAMP(screen->first_step, 0, screen->hidden_steps);
    for (int y = 0; y < inside.height && screen->first_step + y < steps; y++) {
        const Event *event = &g_array_index(witness->events, Event, screen->first_step + y);
        bool is_minor = site_is(event->step.site, STEP_LOCKS | STEP_UNLOCKS);
        draw_text(inside, 0, y, is_minor ? ROLE_DIM : ROLE_TEXT,
                  lines->pdata[screen->first_step + y + 1]);
    }
    draw_scrollbar(inside, screen->first_step, steps);
}

static void draw(void *self, Area area)
{
    ExploreScreen *screen = self;
    const ExploreSearch *search = screen->search;
    draw_verdict(screen, &area);
    g_autofree char *heading =
        search->explorer ? search_progress(search) : search_outcomes_heading(search);
    int rows = CLAMP(screen->findings.count, 1, MIN(MOST_LIST_ROWS, area.height / 4));
    list_draw(&screen->findings,
              draw_box(area_take_top(&area, rows + FRAME_ROWS), ROLE_ACCENT, heading));
    if (screen->findings.count)
        draw_steps(screen, area, finding(screen, list_selected(&screen->findings)));
}

static bool is_searching(void *self)
{
    return ((ExploreScreen *)self)->search->explorer;
}

static int frame_ms(void *self)
{
    return is_searching(self) ? SEARCH_FRAME_MS : 0;
}

static void count_findings(ExploreScreen *screen)
{
    screen->findings.count = (int)screen->search->outcomes->len + !!screen->search->violation;
}

static void tick(void *self, double seconds G_GNUC_UNUSED)
{
    search_work(((ExploreScreen *)self)->search, SLICE);
    count_findings(self);
}

static void stop(void *self)
{
    search_stop(((ExploreScreen *)self)->search);
    count_findings(self);
}

static bool has_finding(void *self)
{
    return ((ExploreScreen *)self)->findings.count > 0;
}

static void play_selected(void *self)
{
    play_finding(self, list_selected(&((ExploreScreen *)self)->findings));
}

static bool has_more_steps(void *self)
{
    return ((ExploreScreen *)self)->hidden_steps > 0;
}

static void turn_page(void *self, int pages)
{
    ExploreScreen *screen = self;
    screen->first_step += pages * MAX(screen->step_rows - 1, 1);
}

static const UiAction screen_actions[] = {
    {.keys = {KEY_ENTER},
     .label = N_("watch it"),
     .help = N_("Play this order of steps"),
     .footer = FOOTER_ALWAYS,
     .enabled = has_finding,
     .run = play_selected},
    {.keys = {KEY_LEFT},
     .label = N_("more steps"),
     .help = N_("Show earlier steps"),
     .footer = FOOTER_HIGH,
     .enabled = has_more_steps,
     .run_with = turn_page,
     .argument = -1},
    {.keys = {KEY_RIGHT},
     .label = N_("more steps"),
     .help = N_("Show later steps"),
     .footer = FOOTER_HIGH,
     .enabled = has_more_steps,
     .run_with = turn_page,
     .argument = 1},
    {.keys = {' '},
     .label = N_("stop searching"),
     .help = N_("Stop, and show what has been found"),
     .footer = FOOTER_ALWAYS,
     .enabled = is_searching,
     .run = stop},
};

static void add_actions(void *self, ActionSet *set)
{
    static const ActionTable table = {.group = N_("Explorer"), ACTIONS(screen_actions)};
    actions_add(set, &table, self);
    actions_add(set, &list_actions, &((ExploreScreen *)self)->findings);
}

static void destroy(void *self)
{
    ExploreScreen *screen = self;
    search_free(screen->search);
    scenario_free(screen->scenario);
    g_free(screen);
}

void explore_screen_open(Scenario *scenario, ExploreOptions options)
{
    static const ScreenType type = {
        .about = N_("The explorer tries every order in which the threads could take their steps. "
                    "It lists a short way to go wrong, if there is one, and each way to end."),
        .draw = draw,
        .actions = add_actions,
        .frame_ms = frame_ms,
        .tick = tick,
        .destroy = destroy,
    };
    ExploreScreen *screen = g_new(ExploreScreen, 1);
    *screen = (ExploreScreen){
        .scenario = scenario,
        .search = search_new(scenario, options, true),
        .findings = {.self = screen, .draw_row = draw_finding, .choose = play_finding}};
    screen->search->prefers_guard_race = true;
    ui_push(&type, screen);
}

// A learner's statements become threads of the scenario, free to run in any order.
static char *text_with_actions(const Session *session)
{
    g_autofree char *own = scenario_text(session_scenario(session));
    GString *text = g_string_new(own);
    const MoveLog *log = session_moves(session);
    StepNumber steps = 0;
    for (guint i = 0; i < log->moves->len && steps < session_view(session)->step; i++) {
        Move move = move_log_at(log, i)->move;
        steps += move_log_at(log, i)->steps;
        if (move.kind == MOVE_ACT)
            g_string_append_printf(text, "thread caller\n  %s\nend\n", move.statement->text);
    }
    return g_string_free(text, FALSE);
}

static void explore_stage(void *stage)
{
    stage_pause(stage);
    g_autofree char *text = text_with_actions(stage_session(stage));
    Problem problem = {0};
    g_autoptr(Scenario) scenario = scenario_parse_text(text, &problem);
    if (scenario && explorer_accepts(scenario, &problem)) {
        explore_screen_open(g_steal_pointer(&scenario), (ExploreOptions){0});
        return;
    }
    g_autofree char *message = i18n_problem(&problem);
    ui_toast(ROLE_WARNING, "%s", message);
}

static const UiAction stage_actions[] = {
    {.keys = {'X'},
     .label = N_("explore"),
     .help = N_("Try every order of the threads' steps"),
     .run = explore_stage},
};

const ActionTable explore_actions = {.group = N_("Explorer"), ACTIONS(stage_actions)};
