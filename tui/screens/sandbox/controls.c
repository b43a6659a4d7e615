#include "tui/screens/sandbox/controls.h"

#include "engine/base/platform.h"
#include "engine/driver/driver.h"
#include "tui/screens/sandbox/form.h"
#include "tui/screens/sandbox/sandbox.h"
#include "tui/screens/sandbox/save.h"
#include "tui/screens/sandbox/statement.h"
#include "tui/screens/sandbox/target.h"
#include "tui/widgets/ui.h"

enum { MOST_STEPS_SKIPPED = 2000 };

typedef enum { ONE_TASK, BURST, FAILING_TASK, SHUTDOWN, SHUTDOWN_NOW } Shortcut;

static bool is_pool_busy(const View *view)
{
    for (int i = 0; i < view_thread_count(view); i++) {
        const ThreadView *thread = view_thread_at(view, i);
        if (thread_may_step(thread) && thread_role(thread->id) != THREAD_SCRIPT)
            return true;
    }
    return false;
}

bool controls_act(Stage *stage, const char *statement, Problem *problem)
{
    Session *session = stage_session(stage);
    bool is_playing_out = stage_is_moving(stage) && session_edits(session) > 0 &&
                          session_view(session)->step == session_last(session);
    for (int left = is_playing_out ? MOST_STEPS_SKIPPED : 0; left > 0; left--) {
        if (!is_pool_busy(session_view(session)) || !session_forward(session))
            break;
    }
    return stage_act(stage, statement, problem);
}

void controls_refuse(const Problem *problem)
{
    g_autofree char *reason = i18n_problem(problem);
    ui_toast(ROLE_WARNING, _("That cannot be done: %s"), reason);
}

static void act(void *self, int shortcut)
{
    static const char *const statements[] = {
        [ONE_TASK] = "execute sleep 2s",  [BURST] = "burst 5 x sleep 2s",
        [FAILING_TASK] = "execute throw", [SHUTDOWN] = "shutdown",
        [SHUTDOWN_NOW] = "shutdownNow",
    };
    Problem problem = {0};
    g_autofree char *statement = target_statement(self, statements[shortcut]);
    if (!controls_act(self, statement, &problem))
        controls_refuse(&problem);
}

bool controls_have_parameters(void *self)
{
    return target_pool(self)->settings.executor == EXECUTOR_THREAD_POOL;
}

void controls_say_no_parameters(void *self G_GNUC_UNUSED)
{
    ui_toast(ROLE_WARNING, "%s",
             _("Only a ThreadPoolExecutor has parameters and guards to change here."));
}

static bool has_several_pools(void *self)
{
    return stage_view(self)->header->pool_count > 1;
}

static void turn_to_next_pool(void *self)
{
    target_next_pool(self);
    ui_toast(ROLE_ACCENT, _("The keys now act on the pool %s."),
             pool_label(&target_pool(self)->settings));
}

static void open_form(void *self)
{
    form_open(self);
}

static void open_statement(void *self)
{
    statement_prompt_open(self);
}

static void open_save(void *self)
{
    save_prompt_open(self, SAVE_AND_STAY);
}

static const UiAction actions[] = {
    {.keys = {'e'},
     .label = NC_("key", "execute"),
     .help = N_("Execute one task that takes 2 s"),
     .footer = FOOTER_NORMAL,
     .run_with = act,
     .argument = ONE_TASK},
    {.keys = {'E'},
     .label = NC_("key", "burst"),
     .help = N_("Execute a burst of five such tasks"),
     .run_with = act,
     .argument = BURST},
    {.keys = {'x'},
     .label = NC_("key", "throw"),
     .help = N_("Execute a task that throws"),
     .run_with = act,
     .argument = FAILING_TASK},
    {.keys = {'s'},
     .label = "shutdown",
     .help = N_("shutdown(): finish the tasks, take no more"),
     .run_with = act,
     .argument = SHUTDOWN},
    {.keys = {'S'},
     .label = "shutdownNow",
     .help = N_("shutdownNow(): interrupt, and empty the queue"),
     .run_with = act,
     .argument = SHUTDOWN_NOW},
    {.keys = {'o'},
     .label = NC_("key", "parameters"),
     .help = N_("Change the pool's seven parameters"),
     .footer = FOOTER_LOW,
     .enabled = controls_have_parameters,
     .run = open_form},
    {.keys = {':'},
     .label = NC_("key", "type"),
     .help = N_("Type any statement of the scenario language"),
     .run = open_statement},
    {.keys = {'o'}, .run = controls_say_no_parameters}, // reached only if the other is not enabled
};

const ActionTable controls_actions = {.group = N_("The pool"), ACTIONS(actions)};

static const UiAction pool_actions[] = {
    {.keys = {'a'},
     .label = NC_("key", "next pool"),
     .help = N_("Choose the pool that these keys act on"),
     .footer = FOOTER_HIGH,
     .enabled = has_several_pools,
     .run = turn_to_next_pool},
};

const ActionTable controls_pool_actions = {.group = N_("The pool"), ACTIONS(pool_actions)};

static const UiAction file_actions[] = {
    {.keys = {KEY_CTRL('S')},
     .label = NC_("key", "save"),
     .help = N_("Save this run as a file that replays it"),
     .run = open_save},
};

const ActionTable controls_file_actions = {.group = N_("This run"), ACTIONS(file_actions)};

static const char *other_runtime(void *self)
{
    return session_is_live(stage_session(self)) ? N_("simulate") : N_("real threads");
}

static bool has_threads(void *self G_GNUC_UNUSED)
{
    return platform.has_threads;
}

static void switch_runtime(void *self)
{
    bool live = !session_is_live(stage_session(self));
    if (stage_set_live(self, live)) {
        ui_toast(ROLE_ACCENT, "%s",
                 live ? _("Real threads: the operating system decides who runs.")
                      : _("Simulated: the same run every time."));
        return;
    }
    ui_toast(ROLE_WARNING, "%s", _("Too long to replay on real threads, so it starts again."));
    sandbox_restart(self, scenario_copy(session_scenario(stage_session(self))), live);
}

static const UiAction runtime_actions[] = {
    {.keys = {'r'},
     .current_label = other_runtime,
     .help = N_("Switch between real threads and simulation"),
     .footer = FOOTER_LOW,
     .enabled = has_threads,
     .run = switch_runtime},
};

const ActionTable controls_runtime_actions = {.group = N_("Threads"), ACTIONS(runtime_actions)};
