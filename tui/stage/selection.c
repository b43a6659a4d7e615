// Pointing at a task, a thread or a state in the scene.
#include "tui/stage/internal.h"
#include "tui/stage/scene/chip.h"
#include "tui/stage/scene/marks.h"

static int compare_targets(const void *a, const void *b)
{
    const Selectable *first = a;
    const Selectable *second = b;
    if (first->what.kind != second->what.kind)
        return (int)first->what.kind - (int)second->what.kind;
    if (first->what.task != second->what.task)
        return first->what.task > second->what.task ? -1 : 1;
    if (first->what.thread != second->what.thread)
        return first->what.thread < second->what.thread ? -1 : 1;
    return first->what.state - second->what.state;
}

static void click_target(void *self, Click click)
{
    Stage *stage = self;
    Selection what = g_array_index(stage->placements.targets, Selectable, click.id).what;
    stage_select(stage, selection_equal(what, stage->selection) ? (Selection){0} : what);
}

static void mark_selected(Area stage, Area target)
{
    draw_emphasis(target, STYLE_BOLD | STYLE_UNDERLINE | STYLE_SELECTED);
    if (target.width == 1)
        draw_emphasis(target, STYLE_REVERSE);
    else
        draw_text(stage, target.x + target.width - stage.x, target.y - stage.y, ROLE_KEY, "◀");
}

// In the order that the keys go through them: tasks from the newest, threads, then states.
void selection_offer(Stage *stage, const Scene *scene)
{
    const GArray *chips = stage->placements.chips;
    for (guint i = 0; i < chips->len; i++) {
        const Chip *chip = &g_array_index(chips, Chip, i);
        scene_offer(scene, chip->area, (Selection){.kind = SELECTED_TASK, .task = chip->task});
    }
    GArray *targets = stage->placements.targets;
    g_array_sort(targets, compare_targets);
    for (guint i = 0; i < targets->len; i++) {
        const Selectable *target = &g_array_index(targets, Selectable, i);
        area_on_click(target->area, click_target, stage, (int)i);
        if (selection_equal(target->what, stage->selection))
            mark_selected(stage->area, target->area);
    }
}

Selection stage_selection(const Stage *stage)
{
    return stage->selection;
}

void stage_select(Stage *stage, Selection selection)
{
    stage->selection = selection;
}

void stage_select_next(Stage *stage, int direction)
{
    const GArray *targets = stage->placements.targets;
    int count = (int)targets->len;
    int at = 0;
    while (at < count &&
           !selection_equal(g_array_index(targets, Selectable, at).what, stage->selection))
        at++;
    // A refused task stands in two places.
    do
        at = (at + direction + count + 1) % (count + 1);
    while (at < count &&
           selection_equal(g_array_index(targets, Selectable, at).what, stage->selection));
    stage->selection = at < count ? g_array_index(targets, Selectable, at).what : (Selection){0};
}
