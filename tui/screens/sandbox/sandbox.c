#include "tui/screens/sandbox/sandbox.h"

#include "engine/driver/driver.h"
#include "engine/scenario/format.h"
#include "tui/screens/sandbox/controls.h"
#include "tui/screens/sandbox/kept_runs.h"
#include "tui/screens/sandbox/save.h"
#include "tui/widgets/dialog.h"
#include "tui/widgets/ui.h"

#include <string.h>

typedef struct {
    Stage *stage;
    KeptRun kept;
    unsigned saved_edits;
    // Statements are numbered as they are typed. Up to this one, they are in a file that stays.
    uint32_t safe_statements;
    bool is_rebuilt;  // since it was saved: another queue, guard or declaration
    char *saved_path; // or NULL
} Sandbox;

static GSList *open_sandboxes;

static Sandbox *sandbox_of(const Stage *stage)
{
    const GSList *link = open_sandboxes;
    while (link && ((Sandbox *)link->data)->stage != stage)
        link = link->next;
    return link ? link->data : NULL;
}

static bool has_unsaved_moves(const Stage *stage)
{
    const Sandbox *sandbox = sandbox_of(stage);
    return sandbox && session_edits(stage_session(stage)) != sandbox->saved_edits;
}

static bool has_unsaved_work(const Stage *stage)
{
    const Sandbox *sandbox = sandbox_of(stage);
    return has_unsaved_moves(stage) || (sandbox && sandbox->is_rebuilt);
}

static void keep_before_dropping(void *self, const Statement *last)
{
    Sandbox *sandbox = self;
    if (last->number <= sandbox->safe_statements)
        return;
    kept_run_finish(&sandbox->kept, stage_session(sandbox->stage));
    sandbox->safe_statements = last->number;
}

// Nothing in the stage's session so far needs keeping.
static void start_afresh(Sandbox *sandbox)
{
    Session *session = stage_session(sandbox->stage);
    kept_run_discard(&sandbox->kept);
    sandbox->saved_edits = session_edits(session);
    sandbox->safe_statements = session_scenario(session)->statements->len;
    sandbox->is_rebuilt = false;
    session_on_dropping_actions(session, keep_before_dropping, sandbox);
}

void sandbox_note_saved(Stage *stage, const char *path)
{
    Sandbox *sandbox = sandbox_of(stage);
    if (!sandbox)
        return;
    start_afresh(sandbox);
    g_free(sandbox->saved_path);
    sandbox->saved_path = g_strdup(path);
}

const char *sandbox_saved_path(const Stage *stage)
{
    const Sandbox *sandbox = sandbox_of(stage);
    return sandbox ? sandbox->saved_path : NULL;
}

void sandbox_keep_all(void)
{
    for (const GSList *link = open_sandboxes; link; link = link->next) {
        Sandbox *sandbox = link->data;
        if (has_unsaved_work(sandbox->stage))
            kept_run_update(&sandbox->kept, stage_session(sandbox->stage));
    }
}

void sandbox_begin(Stage *stage)
{
    Sandbox *sandbox = g_new(Sandbox, 1);
    *sandbox = (Sandbox){.stage = stage};
    start_afresh(sandbox);
    open_sandboxes = g_slist_prepend(open_sandboxes, sandbox);
}

void sandbox_end(Stage *stage)
{
    Sandbox *sandbox = sandbox_of(stage);
    if (!sandbox)
        return;
    if (has_unsaved_work(stage))
        kept_run_finish(&sandbox->kept, stage_session(stage));
    session_on_dropping_actions(stage_session(stage), NULL, NULL);
    open_sandboxes = g_slist_remove(open_sandboxes, sandbox);
    g_free(sandbox->saved_path);
    g_free(sandbox);
}

static void save_and_leave(void *self)
{
    save_prompt_open(self, SAVE_AND_LEAVE);
}

static void discard(void *self)
{
    start_afresh(sandbox_of(self));
    ui_pop();
}

bool sandbox_may_close(Stage *stage)
{
    if (!has_unsaved_work(stage))
        return true;
    dialog_open(&(Dialog){
        .title = N_("Leave this run?"),
        .text = N_("What you did here is **not saved**."),
        .self = stage,
        .choices = {{.label = N_("Stay here"), .key = 'n'},
                    {.label = N_("Save it, then leave"), .key = 's', .run = save_and_leave},
                    {.label = N_("Leave without saving"), .key = 'y', .run = discard}},
    });
    return false;
}

static bool differ(const Scenario *one, const Scenario *other)
{
    g_autofree char *first = scenario_text(one);
    g_autofree char *second = scenario_text(other);
    return !g_str_equal(first, second);
}

void sandbox_restart(Stage *stage, Scenario *scenario, bool live)
{
    if (stage_setup(stage)->open_what_if) {
        stage_pause(stage);
        stage_setup(stage)->open_what_if(scenario, live);
        return;
    }
    Sandbox *sandbox = sandbox_of(stage);
    bool is_rebuilt = sandbox && (sandbox->is_rebuilt ||
                                  differ(session_scenario(stage_session(stage)), scenario));
    if (has_unsaved_moves(stage))
        kept_run_finish(&sandbox->kept, stage_session(stage));
    session_free(stage_swap_session(stage, session_open(scenario, live)));
    if (sandbox) {
        start_afresh(sandbox);
        sandbox->is_rebuilt = is_rebuilt;
    }
    stage_jump(stage, 0); // tells the host
}

void sandbox_restart_with(Stage *stage, const PoolSpec *pool, GuardSet guards_off)
{
    const Session *session = stage_session(stage);
    Problem problem = {0};
    Scenario *scenario = scenario_with(session_scenario(session), pool, guards_off, &problem);
    if (scenario)
        sandbox_restart(stage, scenario, session_is_live(session));
    else
        controls_refuse(&problem);
}

const char *sandbox_restart_warning(Stage *stage)
{
    if (stage_setup(stage)->open_what_if)
        return _("It opens as a \"what if\", and `q` brings you back here.");
    if (has_unsaved_moves(stage))
        return _("What you have done so far is kept in a file.");
    const Session *session = stage_session(stage);
    const GArray *schedule = session_scenario(session)->schedule;
    if (session_edits(session) > 0 || (schedule && schedule->len > 0))
        return _("This run's moves are dropped. A saved file stays as it is.");
    return _("The run goes back to its first step.");
}
