#include "tui/screens/home/home.h"

#include "engine/driver/driver.h"
#include "lessons/builtin/chosen_jdk.h"
#include "tui/screens/home/contents.h"
#include "tui/screens/home/start_panel.h"
#include "tui/screens/play/play.h"
#include "tui/screens/study/jdk_picker.h"
#include "tui/screens/study/tools.h"
#include "tui/stage/stage.h"
#include "tui/widgets/ui.h"

// Busy enough to queue, grow and now and then reject, and calm enough for workers to leave.
static const char demo[] = "pool core=2 max=4 keepalive=2s queue=array(3)\n"
                           "execute 7 x sleep uniform(1s, 3500ms)\n"
                           "load rate=1.2/s for 10min: sleep uniform(1s, 3500ms)\n";

typedef struct {
    Stage *stage;
    StartPanel panel;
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

static void draw_banner(const Home *home, Area row)
{
    bool moving = stage_is_moving(home->stage);
    const char *running =
        session_is_live(stage_session(home->stage)) ? _("live, on real threads") : _("simulated");
    row = area_inset(row, 1, 0);
    int end = draw_right(row, 0, moving ? ROLE_GOOD : ROLE_DIM, "%s %s", moving ? "●" : "○",
                         moving ? running : _("paused"));
    row = area_take_left(&row, end - 1);
    end = draw_right(row, 0, ROLE_DIM, "JDK %d ·", stage_view(home->stage)->header->jdk);
    row = area_take_left(&row, end - 1);
    int x = draw_text(row, 0, 0, ROLE_ACCENT | STYLE_BOLD | STYLE_REVERSE, " poolscope ");
    draw_text(row, x + 1, 0, ROLE_TITLE, _("Inside Java's ThreadPoolExecutor"));
}

static void draw(void *self, Area area)
{
    Home *home = self;
    if (stage_view(home->stage)->header->jdk != chosen_jdk())
        start_again(home);
    draw_banner(home, area_take_top(&area, 1));
    Area foot = area_take_bottom(&area, START_PANEL_ROWS);
    stage_draw(home->stage, area, 0);
    start_panel_draw(&home->panel, foot);
}

static void toggle(void *self)
{
    stage_toggle(((Home *)self)->stage);
}

static const char *begin_label(void *self)
{
    return ((Home *)self)->panel.is_begun ? NC_("home", "continue") : NC_("home", "begin");
}

static void begin(void *self G_GNUC_UNUSED)
{
    tools_continue();
}

static void open_contents(void *self G_GNUC_UNUSED)
{
    contents_screen_open();
}

static void choose_jdk(void *self G_GNUC_UNUSED)
{
    jdk_picker_open();
}

static const UiAction home_actions[] = {
    {.keys = {KEY_ENTER},
     .current_label = begin_label,
     .help = N_("Begin the course, or go on where you stopped"),
     .footer = FOOTER_ALWAYS,
     .run = begin},
    {.keys = {KEY_TAB, KEY_RIGHT},
     .label = N_("all lessons and tools"),
     .help = N_("List the lessons, challenges, tools and examples"),
     .footer = FOOTER_ALWAYS,
     .run = open_contents},
    {.keys = {'j'},
     .help = N_("Choose the JDK that lessons and the sandbox follow"),
     .run = choose_jdk},
    {.keys = {' '}, .help = N_("Play or pause"), .run = toggle},
};

static void add_actions(void *self, ActionSet *set)
{
    static const ActionTable table = {.group = N_("Home"), ACTIONS(home_actions)};
    actions_add(set, &table, self);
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
        start_panel_refresh(&((Home *)self)->panel);
}

static void destroy(void *self)
{
    Home *home = self;
    stage_free(home->stage);
    start_panel_clear(&home->panel);
    g_free(home);
}

static const ScreenType home_screen = {
    .about = N_("The pool on this screen is a real one, and it follows "
                "the same steps as the ThreadPoolExecutor of the JDK. `j` chooses the version."),
    .is_home = true,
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
    *home = (Home){.stage = stage_new(start_demo())};
    *stage_setup(home->stage) = (StageSetup){
        .parts = PARTS_OF_MACHINE,
        .hides_panes = true,
        .hides_header = true,
        .hides_caption = true,
        .hides_scrub_bar = true,
        .flows = true,
        .host = {.self = home, .ended = start_again},
    };
    stage_set_level(home->stage, DETAIL_STORY);
    start_panel_refresh(&home->panel);
    stage_play(home->stage);
    ui_push(&home_screen, home);
}
