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
    Import *import; // NULL for a scenario that was pasted as such
    int pick;
    const char *path; // of the file that it came from, if it was not pasted
} Offer;

// A log's scenario may first run through millions of tasks that were completed earlier.
static bool is_rejection(void *context G_GNUC_UNUSED, const View *view)
{
    return view->last.fate == FATE_REJECTED;
}

static void open_offered(void *self)
{
    Offer *offer = self;
    bool is_incident =
        offer->import && import_pick(offer->import, offer->pick, &(Problem){0})->kind == IMPORT_LOG;
    play_screen_open(g_steal_pointer(&offer->scenario),
                     (PlayOptions){.path = offer->path,
                                   .title = N_("Pasted scenario"),
                                   .opens_at = is_incident ? is_rejection : NULL});
}

static void open_with_notes(void *self)
{
    Offer *offer = self;
    g_autofree char *notes = import_prose(offer->import, offer->pick, NOTE_REMEDY);
    open_offered(offer);
    page_open(offer->path ? offer->path : N_("What you pasted"), notes);
}

static void offer_free(void *self)
{
    scenario_free(((Offer *)self)->scenario);
    g_clear_pointer(&((Offer *)self)->import, import_free);
    g_free(self);
}

static char *summary_prose(const Scenario *scenario)
{
    glong length = MIN(g_utf8_strlen(scenario->source.summary, -1), SUMMARY_CHARACTERS);
    g_autofree char *summary = g_utf8_substring(scenario->source.summary, 0, length);
    return prose_escape(summary);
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

static void offer_next(void *self);

// Takes over the scenario and the import.
static void ask(Offer offered)
{
    // A saved run with no `jdk` line was made on the default.
    if (!is_saved_run(offered.scenario))
        scenario_prefer_jdk(offered.scenario, chosen_jdk());
    const Import *import = offered.import;
    g_autofree char *found = import ? import_prose(import, offered.pick, NOTE_STAND_INS)
                                    : summary_prose(offered.scenario);
    g_autofree char *pool = pool_spec_text(&offered.scenario->pools[0]);
    g_autofree char *text = g_strdup_printf("%s%s`%s`", found, *found ? "\n\n" : "", pool);
    bool has_next = import && import_pick(import, 2, &(Problem){0});
    // No letter answers it, and nothing is replaced, so keys that follow a paste do no harm.
    dialog_open(&(Dialog){
        .title = offered.path ? offered.path : N_("Open what you pasted?"),
        .text = text,
        .self = g_memdup2(&offered, sizeof offered),
        .destroy = offer_free,
        .choices = {{.label = import ? N_("Open it, with its notes") : N_("Open it"),
                     .run = import ? open_with_notes : open_offered},
                    {.label = N_("Ignore it")},
                    {.label = has_next ? N_("Show the next pool") : NULL, .run = offer_next}},
    });
}

// Takes over the import.
static void offer_import(Import *import, int pick, const char *path)
{
    Problem problem = {0};
    g_autofree char *text = import_text(import, pick, &problem);
    Scenario *scenario = text ? scenario_parse_text(text, &problem) : NULL;
    if (scenario) {
        ask((Offer){.scenario = scenario, .import = import, .pick = pick, .path = path});
    } else {
        explain(&problem);
        import_free(import);
    }
}

static void offer_next(void *self)
{
    Offer *offer = self;
    int next = import_pick(offer->import, offer->pick + 1, &(Problem){0}) ? offer->pick + 1 : 1;
    offer_import(g_steal_pointer(&offer->import), next, offer->path);
}

void paste_offer_import(Import *import, const char *path)
{
    offer_import(import, 1, path);
}

void paste_offer(const char *text)
{
    size_t size = strlen(text);
    Problem as_scenario = {0}, as_import = {0};
    Scenario *scenario = scenario_parse(text, size, &as_scenario);
    Import *import = scenario ? NULL : import_read(text, size, &as_import);
    if (scenario)
        ask((Offer){.scenario = scenario});
    else if (import)
        offer_import(import, 1, NULL);
    else
        explain(import_is_needless(text) ? &as_scenario : &as_import);
}
