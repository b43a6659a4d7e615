#include "tui/screens/home/home.h"

#include "engine/driver/driver.h"
#include "tui/screens/home/home_entries.h"
#include "tui/screens/play/play.h"
#include "tui/screens/study/practice.h"
#include "tui/stage/panels/scene.h"
#include "tui/stage/stage.h"
#include "tui/widgets/list.h"
#include "tui/widgets/prose.h"
#include "tui/widgets/ui.h"

enum {
    LIST_WIDTH = 40,
    WIDE_LIST_WIDTH = 52,
    BESIDE_WIDTH = LIST_WIDTH + UI_MIN_WIDTH, // from here on the list stands beside the pool
    LEAST_POOL_ROWS = 9,
    LEAST_LIST_ROWS = 12,
    DETAIL_ROWS = 7,
    LABEL_WIDTH = 4,
};

// Busy enough to queue, grow and now and then reject, and calm enough for workers to leave.
static const char demo[] = "pool core=2 max=4 keepalive=2s queue=array(4)\n"
                           "execute 7 x sleep uniform(1s, 3500ms)\n"
                           "load rate=1.2/s for 10min: sleep uniform(1s, 3500ms)\n";

typedef struct {
    Stage *stage;
    GArray *entries;
    Language language; // of the entries
    List list;
} Home;

// The first frame shows a pool at work. The rest of the opening rush waits for the second, since
// every step on real threads costs two wake-ups.
static Session *start_demo(void)
{
    Session *session = session_open(play_builtin_scenario(demo), true);
    while (session_view(session)->last.waits != WAIT_SLEEP && session_forward(session))
        continue;
    return session;
}

static void start_again(void *self)
{
    Home *home = self;
    session_free(stage_swap_session(home->stage, start_demo()));
    stage_play(home->stage);
}

static const HomeEntry *entry_at(const Home *home, int item)
{
    return &g_array_index(home->entries, HomeEntry, item);
}

// Entries come and go with the learner's progress, and the mark stays on the one that it was on.
static void select_again(Home *home, const HomeEntry *before)
{
    for (int item = 0; item < home->list.count; item++) {
        const HomeEntry *entry = entry_at(home, item);
        if (entry->open == before->open && entry->data == before->data &&
            entry->is_aside == before->is_aside) {
            list_select(&home->list, item);
            return;
        }
    }
    list_select(&home->list, entry_at(home, 0)->is_aside);
}

static void refresh_entries(Home *home)
{
    HomeEntry before = {.is_aside = true};
    if (home->entries)
        before = *entry_at(home, list_selected(&home->list));
    g_clear_pointer(&home->entries, g_array_unref);
    home->entries = home_entries();
    home->language = i18n_language();
    home->list.count = (int)home->entries->len;
    select_again(home, &before);
}

static bool is_heading(void *self, int item)
{
    return !entry_at(self, item)->open;
}

static void choose(void *self, int item)
{
    const HomeEntry *entry = entry_at(self, item);
    entry->open(entry->data);
}

static void draw_entry(void *self, Area row, int item, bool selected)
{
    const HomeEntry *entry = entry_at(self, item);
    if (!entry->open) {
        int x = entry->part ? draw_textf(row, 0, 0, ROLE_ACCENT, "%s · ", entry->part) : 0;
        x = draw_text(row, x, 0, ROLE_ACCENT | STYLE_BOLD, entry->title) + 1;
        draw_repeat(row, x, 0, ROLE_BORDER, "─", row.width - x);
        return;
    }
    if (entry->done)
        draw_text(area_take_right(&row, 2), 1, 0, ROLE_GOOD | STYLE_BOLD, "✓");
    if (*entry->score.text)
        row.width = draw_right(row, 0, ROLE_DIM, " %s", entry->score.text);
    if (*entry->label)
        draw_right(area_part(area_take_left(&row, LABEL_WIDTH), 0, 0, LABEL_WIDTH - 1, 1), 0,
                   ROLE_DIM, "%s", entry->label);
    draw_text(row, 0, 0,
              selected          ? ROLE_TITLE
              : entry->is_aside ? ROLE_WARNING
                                : ROLE_TEXT,
              entry->title);
}

static void draw_detail(Home *home, Area area)
{
    const HomeEntry *entry = entry_at(home, list_selected(&home->list));
    Area inside = area_inset(draw_box(area, ROLE_BORDER, NULL), 1, 0);
    Area bottom = area_take_bottom(&inside, 1);
    int x = draw_text(bottom, 0, 0, ROLE_KEY | STYLE_REVERSE, " Enter ");
    area_take_left(&bottom, draw_text(bottom, x + 1, 0, ROLE_TEXT, _("to begin")) + 2);

    area_take_top(&inside,
                  draw_wrapped(inside, ROLE_TITLE, entry->title) + (inside.height > DETAIL_ROWS));
    draw_prose(inside, ROLE_TEXT, entry->summary);
    if (entry->command) {
        const char *operand = *entry->label ? entry->label : entry->operand;
        g_autofree char *command = g_strjoin(" ", "poolscope", entry->command, operand, NULL);
        draw_box_note(area, ROLE_DIM, command);
    }
}

static void draw_banner(const Home *home, Area row)
{
    bool moving = stage_is_moving(home->stage);
    row = area_inset(row, 1, 0);
    int end = draw_right(row, 0, moving ? ROLE_GOOD : ROLE_DIM, "%s %s", moving ? "●" : "○",
                         moving ? _("live, on real threads") : _("paused"));
    row = area_take_left(&row, end - 1);
    int x = draw_text(row, 0, 0, ROLE_ACCENT | STYLE_BOLD | STYLE_REVERSE, " poolscope ");
    draw_text(row, x + 1, 0, ROLE_TITLE, _("Inside Java's ThreadPoolExecutor"));
}

static void draw(void *self, Area area)
{
    Home *home = self;
    if (home->language != i18n_language())
        refresh_entries(home);
    draw_banner(home, area_take_top(&area, 1));

    Area list;
    Area detail;
    if (area.width >= BESIDE_WIDTH) {
        int spare = area.width - BESIDE_WIDTH;
        list = area_take_left(&area, MIN(LIST_WIDTH + spare / 3, WIDE_LIST_WIDTH));
        detail = area_take_bottom(&list, DETAIL_ROWS + 1);
        stage_draw(home->stage, area, 0);
    } else {
        int pool_rows = MAX(MIN(area.height - LEAST_LIST_ROWS, area.height / 2), LEAST_POOL_ROWS);
        detail = stage_draw(home->stage, area, area.height - pool_rows);
        list = area_take_left(&detail, area.width * 9 / 16);
    }
    list_draw(&home->list, area_inset(draw_box(list, ROLE_ACCENT, _("Start here")), 1, 0));
    draw_detail(home, detail);
}

static const char *toggle_label(void *self)
{
    return stage_is_moving(((Home *)self)->stage) ? N_("pause") : N_("play");
}

static void toggle(void *self)
{
    stage_toggle(((Home *)self)->stage);
}

// To the first entry under the next heading in this direction, round and round.
static void change_section(void *self, int direction)
{
    Home *home = self;
    int count = home->list.count;
    int item = list_selected(&home->list) - (direction < 0);
    do
        item = (item + direction + count) % count;
    while (!is_heading(home, item));
    list_select(&home->list, item);
    home->list.scroll.top = item;
}

static const UiAction section_actions[] = {
    {.keys = {KEY_LEFT, KEY_BACK_TAB},
     .label = N_("section"),
     .help = N_("Go to the section before"),
     .footer = FOOTER_HIGH,
     .run_with = change_section,
     .argument = -1},
    {.keys = {KEY_RIGHT, KEY_TAB},
     .label = N_("section"),
     .help = N_("Go to the next section"),
     .footer = FOOTER_HIGH,
     .run_with = change_section,
     .argument = 1},
};

static const ActionTable section_table = {
    .group = N_("Moving"), ACTIONS(section_actions), .not_in_menu = true};

static const UiAction home_actions[] = {
    {.keys = {' '},
     .current_label = toggle_label,
     .help = N_("Play or pause"),
     .footer = FOOTER_LOW,
     .run = toggle},
};

static const ActionTable home_table = {.group = N_("Time"), ACTIONS(home_actions)};

static void take_tour(void *self G_GNUC_UNUSED)
{
    practice_open_tour();
}

static const UiAction tour_actions[] = {
    {.keys = {'t'}, .help = N_("Take a tour of the screen"), .run = take_tour},
};

static const ActionTable tour_table = {.group = N_("General"), ACTIONS(tour_actions)};

static void add_actions(void *self, ActionSet *set)
{
    actions_add(set, &list_actions, &((Home *)self)->list);
    actions_add(set, &section_table, self);
    actions_add(set, &home_table, self);
    actions_add(set, &tour_table, self);
}

static int frame_ms(void *self)
{
    return stage_frame_ms(((Home *)self)->stage);
}

static void tick(void *self, double seconds)
{
    stage_tick(((Home *)self)->stage, seconds);
}

static void covered(void *self, bool is_covered)
{
    if (!is_covered)
        refresh_entries(self);
}

static void destroy(void *self)
{
    Home *home = self;
    stage_free(home->stage);
    g_array_unref(home->entries);
    g_free(home);
}

static const ScreenType home_screen = {
    .about =
        N_("The pool on this screen is a real one, at work on real threads, and it follows "
           "the same steps as the ThreadPoolExecutor of JDK 21.\n\nLessons explain it one idea "
           "at a time. Examples are runs to watch and take apart."),
    .draw = draw,
    .actions = add_actions,
    .frame_ms = frame_ms,
    .tick = tick,
    .covered = covered,
    .destroy = destroy,
};

void home_screen_open(void)
{
    Home *home = g_new(Home, 1);
    *home = (Home){
        .stage = stage_new(start_demo()),
        .list = {.self = home, .draw_row = draw_entry, .choose = choose, .is_heading = is_heading},
    };
    *stage_setup(home->stage) = (StageSetup){
        .panels = panels_all() & ~PANEL_BIT(PANEL_SOURCE),
        .hides_header = true,
        .hides_sentence = true,
        .hides_scrub_bar = true,
        .flows = true,
        .host = {.self = home, .ended = start_again},
    };
    refresh_entries(home);
    stage_play(home->stage);
    ui_push(&home_screen, home);
}
