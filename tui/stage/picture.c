#include "tui/stage/inside.h"

enum { ONE_ROW_SENTENCE_WIDTH = 164 };

static Scene scene_for(Stage *stage)
{
    Scene scene = scene_of(stage->session);
    scene.now -= (Nanos)((double)stage->clock_lag * motion_ease(stage->lag_left));
    scene.picked = stage->picked;
    scene.details = stage->setup.details;
    scene.source_language = stage->setup.source_language;
    scene.presenting = stage_presenting();
    scene.ctl_glows = stage->glow_left > 0;
    scene.placements = &stage->placements;
    g_array_set_size(stage->placements.chips, 0);
    g_array_set_size(stage->placements.targets, 0);
    stage->placements.entrance = stage->placements.wall = (Area){0};
    return scene;
}

static void draw_panel(Stage *stage, PanelId id, Area area, Scene *scene)
{
    if (area.height == 0 || area.width == 0)
        return;
    scene->parts = panels_parts(stage->setup.panels, id);
    if (id == PANEL_SOURCE && stage->picked)
        race_draw(stage, area);
    else
        panel_of(id)->draw(area, scene);
}

// Returns the rows that it took.
static int draw_panels(Stage *stage, Area area, Scene *scene)
{
    PanelSet favoured = stage->picked ? PANEL_BIT(PANEL_SOURCE) : stage->preferred;
    Layout layout =
        layout_panels(area, scene->view,
                      (LayoutWish){.shown = stage->setup.panels | stage->preferred | favoured,
                                   .favoured = favoured,
                                   .racing = stage->picked});
    for (PanelId id = 0; id < PANEL_COUNT; id++)
        draw_panel(stage, id, layout.panels[id], scene);
    return layout.rows;
}

// The enlarged panel comes last, so that a task which is also in another is shown in this one.
static void draw_spotlight(Stage *stage, Area area, Scene *scene)
{
    PanelId spotlit = spotlight_panel(stage);
    Layout around = layout_around(&area, scene->view, stage->setup.panels & ~PANEL_BIT(spotlit));
    for (PanelId id = 0; id < PANEL_COUNT; id++)
        draw_panel(stage, id, around.panels[id], scene);
    scene->enlarged = true;
    draw_panel(stage, spotlit, area, scene);
    stage->motion.cut |= spotlit != stage->spotlit;
    stage->spotlit = spotlit;
}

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
static void offer_targets(Stage *stage, const Scene *scene)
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

Area stage_draw(Stage *stage, Area area, int pane_rows)
{
    const StageSetup *setup = &stage->setup;
    Area whole = area;
    if (!setup->hides_header)
        chrome_draw_header(stage, area_take_top(&area, 1));
    if (!setup->hides_scrub_bar)
        chrome_draw_scrub_bar(stage, area_take_bottom(&area, 1));
    int sentence_rows = area.width >= ONE_ROW_SENTENCE_WIDTH ? 1 : 2;
    sentence_rows = setup->hides_sentence ? 0 : sentence_rows;

    Area picture =
        area_part(area, 0, 0, area.width, MAX(area.height - pane_rows - sentence_rows, 0));
    stage->motion.cut |= picture.width != stage->area.width || picture.height != stage->area.height;
    stage->area = picture;
    Scene scene = scene_for(stage);
    int rows = picture.height;
    if (stage_presenting() && !setup->flows)
        draw_spotlight(stage, picture, &scene);
    else
        rows = draw_panels(stage, picture, &scene);
    motion_draw(&stage->motion, picture, &stage->placements, scene.view->tasks_created);
    offer_targets(stage, &scene);

    area_take_top(&area, rows);
    chrome_draw_sentence(stage, area_take_top(&area, sentence_rows));
    if (stage_is_moving(stage))
        throttle_count(&stage->throttle, whole);
    else
        throttle_clear(&stage->throttle);
    return area;
}
