// Every panel that a stage can show, and sets of them.
#pragma once

#include "tui/stage/panels/panel.h"

// They are drawn in this order, and the `v` key goes through them in it. Outside presenter
// mode it begins at SOURCE, since the ones before always have room; so add a new one after that.
// clang-format off
#define PANELS(X) \
    X(CTL,      ctl_panel) \
    X(STATES,   states_panel) \
    X(EXECUTE,  execute_panel) \
    X(QUEUE,    queue_panel) \
    X(TREE,     tree_panel) \
    X(PARKED,   parked_panel) \
    X(WORKERS,  workers_panel) \
    X(DEQUES,   deques_panel) \
    X(CARRIERS, carriers_panel) \
    X(OUTCOMES, outcomes_panel) \
    X(SOURCE,   source_panel) \
    X(TIMELINE, timeline_panel) \
    X(LOG,      log_panel) \
    X(CHARTS,   charts_panel)
// clang-format on

#define PANEL_ENUMERATOR(id, panel) PANEL_##id,
typedef enum { PANELS(PANEL_ENUMERATOR) PANEL_COUNT } PanelId;

const Panel *panel_of(PanelId id);

// A bit for each panel, and above those one for each part that was asked for by name.
typedef uint64_t PanelSet;

#define PANEL_BIT(id) ((PanelSet)1 << (id))

// All but those that are shown only by name.
PanelSet panels_all(void);
// Those that serve this run's executor.
PanelSet panels_for(const View *view);
PanelSet panels_in(Band band);
// What a word of a `show:` line stands for, in any letter case. Empty if it names nothing.
PanelSet panels_named(const char *name);
// Every such word, up to a NULL. Free the array with g_free().
const char **panels_names(void);

// PANEL_COUNT if the set is empty.
PanelId panels_first(PanelSet set);
// Which of this panel's parts the set has, as Scene.parts wants them.
unsigned panels_parts(PanelSet set, PanelId id);
