#include "tui/screens/sandbox/statement.h"

#include "engine/base/source.h"
#include "engine/driver/driver.h"
#include "engine/scenario/format.h"
#include "tui/screens/sandbox/completion.h"
#include "tui/screens/sandbox/controls.h"
#include "tui/screens/sandbox/sandbox.h"
#include "tui/screens/sandbox/settings.h"
#include "tui/screens/sandbox/target.h"
#include "tui/widgets/dialog.h"
#include "tui/widgets/prompt.h"
#include "tui/widgets/prose.h"
#include "tui/widgets/ui.h"

#include <string.h>

typedef struct {
    Stage *stage;
    Scenario *scenario;
} Restart;

// What the line declares, in lower case: "cpus", "resource db", "pool mail". NULL for any other
// line.
static char *subject_of(const char *line)
{
    g_autofree char *narrow = source_narrow(line);
    g_autofree char *lower = g_ascii_strdown(g_strstrip(narrow), -1);
    size_t length = strcspn(lower, " ");
    g_autofree char *verb = g_strndup(lower, length);
    g_auto(GStrv) declarations = g_strsplit(COMPLETION_DECLARATIONS, " ", 0);
    if (!g_strv_contains((const char *const *)declarations, verb))
        return NULL;
    lower[strcspn(lower, "#")] = '\0';
    const char *label = g_str_equal(verb, "pool") ? strstr(lower, " as ") : NULL;
    if (label)
        length = (size_t)(label - lower) + strlen(" as");
    else if (!g_strv_contains((const char *[]){"resource", "guard", "inheritable", NULL}, verb))
        return g_steal_pointer(&verb);
    const char *name = g_strchug(lower + length);
    return g_strdup_printf("%s %.*s", verb, (int)strcspn(name, " "), name);
}

// The old line's comment stays, unless the new one brings its own.
static void append_in_place_of(GString *text, const char *declaration, const char *old)
{
    const char *comment = *line_comment(declaration) ? "" : line_comment(old);
    g_string_append_printf(text, "%s%s%s\n", declaration, *comment ? "  " : "", comment);
}

// The scenario with this line in place of the one on the same subject, or else after its last.
static char *text_declaring(const Stage *stage, const char *declaration, const char *subject)
{
    g_autoptr(Scenario) now = scenario_copy(session_scenario(stage_session(stage)));
    now->pools[target_pool(stage)->id] = settings_for_restart(stage);
    g_autofree char *old = scenario_text(now);
    GString *text = g_string_new(NULL);
    for (char *rest = old; *rest;) {
        const char *line = strsep(&rest, "\n");
        g_autofree char *declared = subject_of(line);
        if (declaration && g_strcmp0(declared, subject) == 0)
            append_in_place_of(text, g_steal_pointer(&declaration), line);
        else
            g_string_append_printf(text, "%s\n", line);
    }
    if (declaration)
        g_string_append_printf(text, "%s\n", declaration);
    return g_string_free(text, FALSE);
}

static void restart(void *self)
{
    Restart *asked = self;
    sandbox_restart(asked->stage, g_steal_pointer(&asked->scenario),
                    session_is_live(stage_session(asked->stage)));
}

static void forget_restart(void *self)
{
    scenario_free(((Restart *)self)->scenario);
    g_free(self);
}

static bool declare(Stage *stage, const char *line, const char *subject, Problem *problem)
{
    g_autofree char *text = text_declaring(stage, line, subject);
    Scenario *scenario = scenario_parse_text(text, problem);
    if (!scenario)
        return false;
    Restart *asked = g_new(Restart, 1);
    *asked = (Restart){.stage = stage, .scenario = scenario};
    g_autofree char *shown = prose_escape(line);
    g_autofree char *question =
        g_strdup_printf(_("**%s** holds for a whole run, so it takes a new one. %s"), shown,
                        sandbox_restart_warning(stage));
    dialog_open(&(Dialog){
        .title = N_("Start again?"),
        .text = question,
        .self = asked,
        .destroy = forget_restart,
        .choices = {{.label = N_("Start again with this line"), .key = 'y', .run = restart},
                    {.label = N_("Go on with this run"), .key = 'n'}},
    });
    return true;
}

static bool accept(void *self, const char *line, Problem *problem)
{
    if (!line[strspn(line, " ")])
        return true;
    g_autofree char *subject = subject_of(line);
    return subject ? declare(self, line, subject, problem) : controls_act(self, line, problem);
}

static void complete(void *self, const char *typed, GPtrArray *lines)
{
    completion_add(session_scenario(stage_session(self)), typed, lines);
}

void statement_prompt_open(Stage *stage)
{
    static GPtrArray *history; // one for all screens, so that it outlasts a restart
    if (!history)
        history = g_ptr_array_new_with_free_func(g_free);
    prompt_open(&(Prompt){
        .title = N_("Type a statement"),
        .hint = N_("Such as `execute 3 x sleep 1s`, `submit throw`, `set core=3`, `stats`"),
        .history = history,
        .self = stage,
        .complete = complete,
        .accept = accept,
    });
}
