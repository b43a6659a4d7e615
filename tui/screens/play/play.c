#include "tui/screens/play/play.h"

#include "engine/driver/driver.h"
#include "lessons/builtin/chosen_jdk.h"
#include "tui/screens/dashboard/dashboard.h"
#include "tui/screens/play/hints.h"
#include "tui/screens/play/run_picker.h"
#include "tui/screens/sandbox/sandbox.h"
#include "tui/screens/sandbox/settings.h"
#include "tui/widgets/ui.h"

#include <string.h>

// Slow enough to follow the steps between two captions.
static const double race_speed = 0.5;

typedef struct {
    Stage *stage;
    char *file_name;
    const Example *example;
    const char *title;
    bool what_if;
    Conclusion conclusion;        // of the run that it opened with
    Language conclusion_language; // in which it was last told
    const Session *conclusion_session;
    StepNumber conclusion_step;
} Play;

static const char *title_of(const Play *play)
{
    if (play->example)
        return example_caption(play->example, i18n_language()).title;
    return play->file_name ? play->file_name : _(play->title);
}

static const char *opening_of(const Play *play)
{
    if (play->example)
        return example_caption(play->example, i18n_language()).summary;
    const char *summary = stage_view(play->stage)->header->summary;
    return *summary ? summary : NULL;
}

static void show_conclusion(void *self)
{
    Play *play = self;
    const Session *session = stage_session(play->stage);
    if (session != play->conclusion_session || session_edits(session) > 0)
        play->conclusion.write = NULL;
    StepNumber step = session_view(session)->step;
    if (!play->conclusion.write || step >= play->conclusion_step)
        stage_setup(play->stage)->fenced = false;
    play->conclusion_language = i18n_language();
    if (play->conclusion.write && step == play->conclusion_step) {
        g_autofree char *words = play->conclusion.write(play->conclusion.self);
        stage_notify(play->stage, words);
    }
}

static void draw(void *self, Area area)
{
    Play *play = self;
    StageSetup *setup = stage_setup(play->stage);
    setup->title = title_of(play);
    setup->label = play->what_if ? _("what if") : NULL;
    setup->opening = opening_of(play);
    if (play->conclusion.write && play->conclusion_language != i18n_language())
        show_conclusion(play);
    hints_draw(play->stage, stage_draw(play->stage, area, hints_rows(play->stage)));
}

static void start_again(void *self)
{
    const View *view = stage_view(self);
    PoolSpec pool = settings_for_restart(self);
    sandbox_restart_with(self, &pool, view->header->guards_off);
}

static void open_kept_runs(void *self G_GNUC_UNUSED)
{
    run_picker_open();
}

static const UiAction actions[] = {
    {.keys = {'R'}, .help = N_("Start again with a new pool like this one"), .run = start_again},
    {.help = N_("Open a run that was kept for you"), .run = open_kept_runs},
};

static void add_actions(void *self, ActionSet *set)
{
    static const ActionTable table = {.group = N_("This run"), ACTIONS(actions)};
    Stage *stage = ((Play *)self)->stage;
    stage_add_actions(stage, set);
    actions_add(set, &table, stage);
}

static bool may_close(void *self)
{
    return sandbox_may_close(((Play *)self)->stage);
}

static int frame_ms(void *self)
{
    return stage_frame_ms(((Play *)self)->stage);
}

static void tick(void *self, double seconds)
{
    stage_tick(((Play *)self)->stage, seconds);
}

static void destroy(void *self)
{
    Play *play = self;
    sandbox_end(play->stage);
    stage_free(play->stage);
    g_free(play->file_name);
    g_free(play);
}

#define PLAY_SCREEN(text)                                                                          \
    {                                                                                              \
        .about = (text), .draw = draw, .actions = add_actions, .frame_ms = frame_ms, .tick = tick, \
        .may_close = may_close, .destroy = destroy                                                 \
    }

static const ScreenType play_screens[] = {
    [EXECUTOR_THREAD_POOL] = PLAY_SCREEN(
        N_("A ThreadPoolExecutor at work. A caller hands a task to `execute()`, whose three "
           "questions send it to a new worker, into the queue, or to the policy. The way that "
           "it took is lit. Under the picture is `ctl`, the one int that holds the pool's state "
           "and its worker count.\n\nEach step is one access to shared state. `z` zooms out to "
           "the story, and in again.")),
    [EXECUTOR_FORK_JOIN] =
        PLAY_SCREEN(N_("A ForkJoinPool at work. Each worker has a deque: it takes its own newest "
                       "task from the top, and when that is empty it steals the oldest from the "
                       "base of another. The tree shows who ran each part.")),
    [EXECUTOR_VIRTUAL] =
        PLAY_SCREEN(N_("Virtual threads at work. Each task has a thread of its own, which runs "
                       "only while it is mounted on a carrier. A thread that waits is parked and "
                       "frees its carrier, unless it is pinned.")),
    [EXECUTOR_THREAD_PER_TASK] =
        PLAY_SCREEN(N_("A new thread for each task. Nothing waits in a queue and no thread is used "
                       "twice, so only the JVM's memory limits how many there are.")),
};

static void play_to_conclusion(Play *play, StepNumber step, Conclusion conclusion)
{
    play->conclusion = conclusion;
    play->conclusion_session = stage_session(play->stage);
    play->conclusion_step = step;
    StageSetup *setup = stage_setup(play->stage);
    setup->host = (StageHost){.self = play, .moved = show_conclusion, .ended = show_conclusion};
    // A fence stops it there at an even pace, where animating to the step would hurry.
    setup->fenced = true;
    setup->parts |= PART_LANES;
    setup->fence = step;
    stage_set_speed(play->stage, race_speed);
    stage_play(play->stage);
}

void play_screen_open(Scenario *scenario, PlayOptions options)
{
    Play *play = g_new(Play, 1);
    *play = (Play){.stage = stage_new(session_open(scenario, options.live)),
                   .file_name = options.path ? g_filename_display_basename(options.path) : NULL,
                   .example = options.example,
                   .title = options.title ? options.title : N_("Sandbox"),
                   .what_if = options.what_if};
    if (!options.what_if)
        sandbox_begin(play->stage);
    ui_push(&play_screens[scenario->pools[0].executor], play);
    if (options.opens_at || options.opens_at_step)
        stage_run_to(play->stage,
                     (Goal){.reached = options.opens_at, .step = options.opens_at_step});
    if (options.plays_to)
        play_to_conclusion(play, options.plays_to, options.conclusion);
    if (options.opens_lab || (scenario->load_count && !scenario->schedule))
        dashboard_open_in_front(play->stage, title_of(play), play->example);
}

Scenario *play_builtin_scenario(const char *text)
{
    Problem problem = {0};
    Scenario *scenario = scenario_parse_text(text, &problem);
    g_assert(scenario);
    scenario_prefer_jdk(scenario, chosen_jdk());
    return scenario;
}

void play_screen_open_example(const Example *example)
{
    play_screen_open(play_builtin_scenario(example->file->text), (PlayOptions){.example = example});
}

void play_screen_open_what_if(Scenario *scenario, bool live)
{
    play_screen_open(scenario, (PlayOptions){.live = live, .what_if = true});
}

Scenario *play_sandbox_scenario(void)
{
    return play_builtin_scenario("pool core=2 max=4 keepalive=5s queue=array(2) policy=abort\n");
}
