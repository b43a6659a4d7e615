#include "tui/screens/sandbox/sandbox.h"

#include "engine/scenario/format.h"
#include "tui/screens/sandbox/controls.h"
#include "tui/screens/sandbox/kept_runs.h"
#include "tui/screens/sandbox/save.h"
#include "tui/widgets/dialog.h"
#include "tui/widgets/ui.h"

#include <string.h>

typedef struct {
    Stage *stage;
    unsigned saved_edits;
    bool is_rebuilt; // since it was saved: another queue, guard or declaration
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

void sandbox_note_saved(Stage *stage)
{
    Sandbox *sandbox = sandbox_of(stage);
    if (sandbox)
        *sandbox = (Sandbox){.stage = stage, .saved_edits = session_edits(stage_session(stage))};
}

void sandbox_begin(Stage *stage)
{
    Sandbox *sandbox = g_new(Sandbox, 1);
    *sandbox = (Sandbox){.stage = stage};
    open_sandboxes = g_slist_prepend(open_sandboxes, sandbox);
}

void sandbox_end(Stage *stage)
{
    if (has_unsaved_work(stage))
        kept_runs_add(stage_session(stage));
    Sandbox *sandbox = sandbox_of(stage);
    open_sandboxes = g_slist_remove(open_sandboxes, sandbox);
    g_free(sandbox);
}

static void save_and_leave(void *self)
{
    save_prompt_open(self, SAVE_AND_LEAVE);
}

static void discard(void *self)
{
    sandbox_note_saved(self);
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
    g_autofree char *first = scenario_text_with(one, &one->pool, one->guards_off);
    g_autofree char *second = scenario_text_with(other, &other->pool, other->guards_off);
    return !g_str_equal(first, second);
}

void sandbox_restart(Stage *stage, Scenario *scenario)
{
    bool live = session_is_live(stage_session(stage));
    if (stage_setup(stage)->open_what_if) {
        stage_pause(stage);
        stage_setup(stage)->open_what_if(scenario, live);
        return;
    }
    Sandbox *sandbox = sandbox_of(stage);
    bool is_rebuilt =
        sandbox && (sandbox->is_rebuilt || differ(stage_view(stage)->scenario, scenario));
    if (has_unsaved_moves(stage))
        kept_runs_add(stage_session(stage));
    session_free(stage_swap_session(stage, session_new(scenario, live)));
    sandbox_note_saved(stage);
    if (is_rebuilt)
        sandbox->is_rebuilt = true;
    stage_jump(stage, 0); // tells the host
}

void sandbox_restart_with(Stage *stage, const PoolSpec *pool, GuardSet guards_off)
{
    g_autofree char *text = scenario_text_with(stage_view(stage)->scenario, pool, guards_off);
    Problem problem = {0};
    Scenario *scenario = scenario_parse_text(text, &problem);
    if (scenario)
        sandbox_restart(stage, scenario);
    else
        controls_refuse(&problem);
}

const char *sandbox_restart_warning(Stage *stage)
{
    if (stage_setup(stage)->open_what_if)
        return _("It opens as a \"what if\", and `q` brings you back here.");
    return has_unsaved_moves(stage) ? _("What you have done so far is kept in a file.")
                                    : _("The run goes back to its first step.");
}
