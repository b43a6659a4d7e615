#include "tui/screens/play/paste.h"

#include "engine/scenario/format.h"
#include "lessons/builtin/chosen_jdk.h"
#include "tui/narration/import_words.h"
#include "tui/screens/play/play.h"
#include "tui/widgets/dialog.h"
#include "tui/widgets/page.h"
#include "tui/widgets/prose.h"
#include "tui/widgets/ui.h"

#include <string.h>

enum { SUMMARY_CHARACTERS = 480 };

typedef struct {
    Scenario *scenario;
    char *notes; // prose, if it was imported
    bool is_incident;
} Offer;

// A log's scenario may first run through millions of tasks that were completed earlier.
static bool is_rejection(void *context G_GNUC_UNUSED, const View *view)
{
    return view->last.fate == FATE_REJECTED;
}

static void open_offered(void *self)
{
    Offer *offer = self;
    play_screen_open(g_steal_pointer(&offer->scenario),
                     (PlayOptions){.title = N_("Pasted scenario"),
                                   .opens_at = offer->is_incident ? is_rejection : NULL});
}

static void open_with_notes(void *self)
{
    open_offered(self);
    page_open(N_("What you pasted"), ((Offer *)self)->notes);
}

static void offer_free(void *self)
{
    scenario_free(((Offer *)self)->scenario);
    g_free(((Offer *)self)->notes);
    g_free(self);
}

static char *summary_prose(const Scenario *scenario)
{
    glong length = MIN(g_utf8_strlen(scenario->source.summary, -1), SUMMARY_CHARACTERS);
    g_autofree char *summary = g_utf8_substring(scenario->source.summary, 0, length);
    return prose_escape(summary);
}

// `import` is NULL for a scenario that was pasted as such.
static void ask(Scenario *scenario, const Import *import)
{
    Offer *offer = g_new(Offer, 1);
    *offer = (Offer){.scenario = scenario,
                     .is_incident = import && import->kind == IMPORT_LOG,
                     .notes = import ? import_prose(import, NOTE_REMEDY) : NULL};
    g_autofree char *found = import ? import_prose(import, NOTE_VERDICT) : summary_prose(scenario);
    g_autofree char *pool = pool_spec_text(&scenario->pools[0]);
    g_autofree char *text = g_strdup_printf("%s%s`%s`", found, *found ? "\n\n" : "", pool);
    // No letter answers it, and nothing is replaced, so keys that follow a paste do no harm.
    dialog_open(&(Dialog){
        .title = N_("Open what you pasted?"),
        .text = text,
        .self = offer,
        .destroy = offer_free,
        .choices = {{.label = import ? N_("Open it, with its notes") : N_("Open it"),
                     .run = import ? open_with_notes : open_offered},
                    {.label = N_("Ignore it")}},
    });
}

static void explain(const Problem *problem)
{
    g_autofree char *reason = i18n_problem(problem);
    if (problem->line > 0)
        ui_toast(ROLE_WARNING, _("The pasted text was not opened. Line %d, column %d: %s"),
                 problem->line, problem->column, reason);
    else
        ui_toast(ROLE_WARNING, _("The pasted text was not opened: %s"), reason);
}

static bool is_saved_run(const Scenario *scenario)
{
    const GByteArray *roles = scenario->source.line_roles;
    return memchr(roles->data, LINE_SCHEDULE, roles->len);
}

void paste_offer(const char *text)
{
    size_t size = strlen(text);
    Problem as_scenario = {0}, as_import = {0};
    Scenario *scenario = scenario_parse(text, size, &as_scenario);
    g_autoptr(Import) import = scenario ? NULL : import_read(text, size, 1, &as_import);
    g_autofree char *imported = import ? import_text(import, &as_import) : NULL;
    if (imported)
        scenario = scenario_parse_text(imported, &as_import);
    // A saved run with no `jdk` line was made on the default.
    if (scenario && !is_saved_run(scenario))
        scenario_prefer_jdk(scenario, chosen_jdk());
    if (scenario)
        ask(scenario, import);
    else
        explain(import_is_needless(text) ? &as_scenario : &as_import);
}
