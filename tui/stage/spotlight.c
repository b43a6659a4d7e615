#include "tui/stage/inside.h"

enum { LOOK_BACK_STEPS = 200 };

static bool presenting;

bool stage_presenting(void)
{
    return presenting;
}

void stage_set_presenting(bool wanted)
{
    if (wanted == presenting)
        return;
    presenting = wanted;
    theme_set_default(presenting ? THEME_CONTRAST : THEME_AUTO);
}

// PANEL_COUNT if the step changes nothing that is worth a change of panel.
static PanelId panel_for_step(PanelSet allowed, const View *view, const Event *event)
{
    for (PanelId id = 0; id < PANEL_COUNT; id++) {
        const Panel *panel = panel_of(id);
        if (allowed & PANEL_BIT(id) && panel->spotlights && panel->spotlights(view, event))
            return id;
    }
    return PANEL_COUNT;
}

PanelId spotlight_panel(const Stage *stage)
{
    const View *view = stage_view(stage);
    PanelSet serving = panels_for(view);
    if (stage->picked)
        return PANEL_SOURCE;
    if (stage->preferred & serving)
        return panels_first(stage->preferred);
    PanelSet allowed =
        serving & (stage->setup.panels & serving ? stage->setup.panels : panels_all());

    PanelId id = PANEL_COUNT;
    StepNumber oldest =
        MAX(session_first(stage->session), view->step - MIN(view->step, LOOK_BACK_STEPS));
    for (StepNumber step = view->step; step > oldest && id == PANEL_COUNT; step--)
        id = panel_for_step(allowed, view, session_event(stage->session, step));
    if (id == PANEL_COUNT)
        id = panel_for_step(allowed, view, &(Event){0});
    return id == PANEL_COUNT ? panels_first(allowed) : id;
}
