// The keys that change what is shown.
#include "tui/stage/inside.h"
#include "tui/widgets/page.h"
#include "tui/widgets/ui.h"

#include <string.h>

static void select_next(void *self, int direction)
{
    stage_select_next(self, direction);
}

static bool has_selection(void *self)
{
    return stage_selection(self).kind != SELECTED_NOTHING;
}

static void deselect(void *self)
{
    stage_select(self, (Selection){0});
}

// A presenter goes through every panel. Otherwise only those from the source on ever lack room.
static void prefer_next_panel(void *self)
{
    Stage *stage = self;
    PanelSet choice = panels_all() & panels_for(stage_view(stage));
    if (stage->preferred)
        choice &= ~(2 * stage->preferred - 1);
    else if (!stage_presenting())
        choice &= ~(PANEL_BIT(PANEL_SOURCE) - 1) & ~(stage->setup.panels & PANEL_BIT(PANEL_SOURCE));
    stage->preferred = choice ? PANEL_BIT(panels_first(choice)) : 0;
    stage->motion.cut = true;
}

static void switch_source(void *self)
{
    StageSetup *setup = stage_setup(self);
    setup->source_language = setup->source_language == SOURCE_JAVA ? SOURCE_C : SOURCE_JAVA;
}

static void show_scenario(void *self)
{
    const char *text = stage_view(self)->header->source;
    // An opening comment that the stage shows by itself, as an example's is, is left out.
    while (stage_setup(self)->opening && *text == '#' && strchr(text, '\n'))
        text = strchr(text, '\n') + 1;
    g_autofree char *source = g_strchomp(g_strdup(text));
    g_autofree char *markup = g_strdup_printf("```\n%s\n```", source);
    page_open(N_("The scenario"), markup);
}

static void switch_presenting(void *self)
{
    Stage *stage = self;
    stage->preferred = 0;
    stage->motion.cut = true;
    stage_set_presenting(!stage_presenting());
}

static const UiAction view_actions[] = {
    {.keys = {'['},
     .label = N_("select"),
     .help = N_("Select the previous task, thread or state"),
     .footer = FOOTER_LOW,
     .run_with = select_next,
     .argument = -1},
    {.keys = {']', KEY_UP},
     .label = N_("select"),
     .help = N_("Select the next task, thread or state"),
     .footer = FOOTER_LOW,
     .run_with = select_next,
     .argument = 1},
    {.keys = {KEY_ESCAPE}, .enabled = has_selection, .run = deselect},
    {.keys = {'v'},
     .label = N_("panels"),
     .help = N_("Bring up another panel: source, timeline, steps"),
     .footer = FOOTER_LOW,
     .run = prefer_next_panel},
    {.keys = {'c'}, .help = N_("Switch the source between Java and C"), .run = switch_source},
    {.keys = {'t'},
     .label = N_("scenario"),
     .help = N_("Show the scenario's text"),
     .footer = FOOTER_LOW,
     .run = show_scenario},
    {.keys = {'P'},
     .help = N_("Presenter mode: one large panel at a time"),
     .run = switch_presenting},
};

const ActionTable stage_view_actions = {.group = N_("View"), ACTIONS(view_actions)};
