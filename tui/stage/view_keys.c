// The keys that change what is shown.
#include "tui/stage/internal.h"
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

// From the first pane that is not on show, through the rest, and back to the usual.
static void prefer_next_pane(void *self)
{
    Stage *stage = self;
    PartSet choice = stage_panes(stage) & ~(PartSet)(PART_CHARTS | PART_CONSOLE);
    choice &= stage->preferred ? ~(2 * stage->preferred - 1) : ~stage->panes_shown;
    if (stage->preferred && !stage->setup.has_text)
        choice &= ~(PartSet)PART_PROGRAM;
    stage->preferred = choice & -choice;
    stage->motion.cut = true;
}

static void zoom(void *self)
{
    stage_set_level(self, (stage_level(self) + 1) % DETAIL_LEVELS);
}

static const char *zoom_label(void *self)
{
    return stage_level(self) == DETAIL_STEP ? N_("zoom out") : N_("zoom in");
}

static void switch_source(void *self)
{
    Stage *stage = self;
    StageSetup *setup = stage_setup(stage);
    setup->source_language = setup->source_language == SOURCE_JAVA ? SOURCE_C : SOURCE_JAVA;
    g_clear_pointer(&stage->jdk_source, jdk_source_free);
    // In a lesson the pane could take the place of the scene.
    if (!(stage->panes_shown & PART_SOURCE) && !setup->has_text) {
        stage->preferred = PART_SOURCE;
        stage->motion.cut = true;
    }
}

// It is looked for afresh each time, so that one that has just been installed is found.
static void switch_jdk_source(void *self)
{
    Stage *stage = self;
    bool was_shown = stage->jdk_source && stage->panes_shown & PART_SOURCE;
    g_autoptr(JdkSource) source = was_shown ? NULL : jdk_source_open();
    if (source && source->status != JDK_SOURCE_READ) {
        g_autofree char *advice = jdk_source_advice(source);
        page_open(N_("The JDK's own source"), advice);
        return;
    }
    jdk_source_free(stage->jdk_source);
    stage->jdk_source = g_steal_pointer(&source);
    stage->preferred = was_shown ? 0 : PART_SOURCE;
    stage->motion.cut = true;
}

static bool has_scenario(void *self)
{
    return !stage_view(self)->header->program;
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
    {.keys = {'z'},
     .current_label = zoom_label,
     .help = N_("Zoom: the story, each method, or every step"),
     .footer = FOOTER_NORMAL,
     .run = zoom},
    {.keys = {'v'},
     .label = N_("source"),
     .help = N_("Show the executor's source, a timeline, the log or a thread dump"),
     .footer = FOOTER_NORMAL,
     .run = prefer_next_pane},
    {.keys = {'c'}, .help = N_("Switch the source between Java and C"), .run = switch_source},
    {.keys = {'j'},
     .label = N_("JDK source"),
     .help = N_("Show or hide your JDK's own source, at this step's line"),
     .footer = FOOTER_LOW,
     .run = switch_jdk_source},
    {.keys = {'t'},
     .label = N_("scenario"),
     .help = N_("Show the scenario's text"),
     .footer = FOOTER_LOW,
     .enabled = has_scenario,
     .run = show_scenario},
    {.keys = {'P'},
     .help = N_("Presenter mode: the scene alone, for a projector"),
     .run = switch_presenting},
};

const ActionTable stage_view_actions = {.group = N_("View"), ACTIONS(view_actions)};
