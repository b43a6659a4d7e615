// From the top: the header, the scene, its caption, the panes with the host's text, the scrub bar.
#include "tui/narration/blanks.h"
#include "tui/stage/internal.h"
#include "tui/stage/layout.h"
#include "tui/stage/panes/panes.h"
#include "tui/stage/scene/lanes.h"
#include "tui/widgets/prose.h"

static Part first_of(PartSet parts)
{
    return (Part)(parts & -parts);
}

// The panes that must be seen, if need be in the place of the road.
static PartSet panes_asked_for(const Stage *stage)
{
    PartSet parts = stage->setup.parts;
    return parts & PART_UNNAMED ? 0 : parts & PARTS_IN_PANES;
}

static Part next_pane(const Stage *stage, PartSet left)
{
    bool follows_steps = stage->picked || stage->playback.level != DETAIL_STORY;
    const PartSet wishes[] = {
        stage->preferred,
        panes_asked_for(stage),
        stage->picked || (follows_steps && stage->setup.has_text) ? PART_SOURCE : 0,
        PART_PROGRAM,
        follows_steps ? PART_SOURCE : 0,
        PART_TIMELINE};
    for (size_t i = 0; i < G_N_ELEMENTS(wishes); i++)
        if (wishes[i] & left)
            return first_of(wishes[i] & left);
    return first_of(left);
}

static void draw_pane(Stage *stage, const Scene *scene, Part pane, Area area)
{
    stage->panes_shown |= pane;
    if (pane == PART_PROGRAM)
        java_pane_draw(scene, area);
    else if (pane & PARTS_OF_PROGRAM)
        program_panes_draw(scene, area, pane);
    else if (pane == PART_SOURCE && stage->jdk_source)
        jdk_pane_draw(area, scene->session, stage->jdk_source,
                      (JdkPane){.step = scene->focus, .picked = scene->picked});
    else if (pane == PART_SOURCE)
        executor_pane_draw(scene, area, stage->setup.source_language);
    else if (pane == PART_TIMELINE)
        timeline_pane_draw(scene, area);
    else if (pane == PART_LOG)
        log_pane_draw(scene, area);
    else
        charts_pane_draw(scene, area);
}

static Scene scene_for(Stage *stage, Area area)
{
    static const Event nothing;
    const StageSetup *setup = &stage->setup;
    StepNumber focus = caption_focus(stage);
    Scene scene = {
        .session = stage->session,
        .view = stage_view(stage),
        .now = session_now(stage->session) -
               (Nanos)((double)stage->clock_lag * motion_ease(stage->lag_left)),
        .area = area,
        .shown = setup->parts,
        .plan = setup->plan,
        .focus = focus ? session_event(stage->session, focus) : &nothing,
        .focus_step = focus ? focus : stage_view(stage)->step + 1,
        .pool = scene_pool_at(stage->session, focus ? focus : stage_view(stage)->step),
        .progress = motion_ease(1 - stage->beat_left),
        .picked = stage->picked,
        .lost_at = setup->lost_at,
        .aim = setup->aim,
        .program = stage->program,
        .placements = &stage->placements,
    };
    scene.plan.parts |= setup->parts;
    if (stage->playback.level == DETAIL_STEP)
        scene.shown |= PART_LOCKS;
    else if (setup->parts & PART_UNNAMED && stage->playback.level == DETAIL_STORY)
        scene.shown &= ~(PartSet)PART_LOCKS;
    scene_plan_add(&scene.plan, scene.view->header);
    return scene;
}

static void click_lane(void *self, Click click)
{
    stage_pick(self, (ThreadId)click.id);
}

// What takes the road's place: lanes, or a pane that has no room under the scene.
static Part inset_of(const Stage *stage, const Layout *layout)
{
    PartSet parts = stage->setup.parts, asked = panes_asked_for(stage);
    if (stage->preferred && layout->pane_count == 0)
        return (Part)stage->preferred;
    if (stage->picked || parts & PART_LANES)
        return PART_LANES;
    bool is_subject = asked & (PART_CHARTS | PART_TIMELINE) && !(parts & PARTS_OF_MACHINE);
    if (is_subject)
        return asked & PART_CHARTS ? PART_CHARTS : PART_TIMELINE;
    return layout->pane_count == 0 ? first_of(asked) : 0;
}

static void draw_scene(Stage *stage, Scene *scene, Part inset)
{
    bool is_narrow = scene->area.width < WIDE_SCREEN;
    if (inset == PART_LANES && is_narrow)
        scene->shown &= ~(PartSet)(PART_CTL | PART_STATES);
    if (inset) {
        bool needs_width = inset == PART_LANES ? is_narrow : !scene_shows(scene, PART_WORKERS);
        scene->inset = needs_width ? INSET_MACHINE : INSET_ROAD;
    }
    Area area = scene_draw(scene);
    if (inset == PART_LANES)
        lanes_draw(scene, area, click_lane, stage);
    else if (inset)
        draw_pane(stage, scene, inset, area);
}

// Beside the host's text stands the Java if it is not the subject or fits there, or else the
// console.
static void draw_program_on_stage(Stage *stage, const Scene *scene, const Layout *layout)
{
    PartSet wanted = program_on_stage(stage);
    if (layout->is_under_card) {
        program_card_draw(scene, scene->area, wanted);
        stage->panes_shown = wanted | PART_PROGRAM;
        return;
    }
    if (layout->pane_count) {
        Area area = layout->panes[0];
        for (int i = 1; i < layout->pane_count; i++)
            area.width += layout->panes[i].width;
        bool fits = program_pane_rows(stage->program, stage->session, area.width) < area.height;
        bool is_java = !(wanted & PART_PROGRAM) || (wanted != PART_PROGRAM && fits);
        stage->panes_shown = is_java ? PART_PROGRAM : PART_CONSOLE;
        program_panes_draw(scene, area, stage->panes_shown);
        wanted &= ~stage->panes_shown;
    }
    if (stage->preferred) {
        draw_pane(stage, scene, (Part)stage->preferred, scene->area);
        return;
    }
    program_panes_draw(scene, scene->area, wanted);
    stage->panes_shown |= wanted;
}

static void draw_scene_and_panes(Stage *stage, Scene *scene, const Layout *layout)
{
    draw_scene(stage, scene, inset_of(stage, layout));
    for (int i = 0; i < layout->pane_count; i++)
        draw_pane(stage, scene, next_pane(stage, stage_panes(stage) & ~stage->panes_shown),
                  layout->panes[i]);
}

static bool has_two_caption_rows(const Stage *stage, int width)
{
    const TraceHeader *header = stage_view(stage)->header;
    bool has_long_beats = (header->has_task_names && !stage->setup.plan.keeps_machine) ||
                          header->pool_count > 1 || header->local_count ||
                          pool_is_scheduled(&header->pools[0]);
    has_long_beats &= !(stage->setup.parts & PART_BASIC); // its captions give no reasons
    return width >= WIDE_SCREEN || stage->playback.level != DETAIL_STORY || stage->picked ||
           has_long_beats || stage->setup.plan.parts & (PART_SOURCE | PART_LANES | PART_LOCKS);
}

static bool is_long(const Caption *caption, int width)
{
    return caption->text && prose_measure(caption->text, width - 2) > 1;
}

// The names of tasks give way before the scene has to.
static Caption caption_within(const Stage *stage, int width)
{
    Caption caption = stage->setup.hides_caption ? (Caption){0} : caption_of(stage);
    if (!has_two_caption_rows(stage, width) && is_long(&caption, width)) {
        g_autofree char *whole = caption.text;
        caption.text = blanks_without_names(whole);
    }
    return caption;
}

static int caption_rows_for(const Stage *stage, const Caption *caption, int width)
{
    if (stage->setup.hides_caption)
        return 0;
    if (program_on_stage(stage))
        return stage->notice ? prose_measure(stage->notice, width - 2) : 0;
    return has_two_caption_rows(stage, width) || is_long(caption, width) ? 2 : 1;
}

Area stage_draw(Stage *stage, Area area, int text_rows)
{
    const StageSetup *setup = &stage->setup;
    Area whole = area;
    if (!setup->hides_header)
        header_draw(stage, area_take_top(&area, 1));
    if (!setup->hides_scrub_bar && !stage_presenting())
        scrub_bar_draw(stage, area_take_bottom(&area, 1));
    Caption caption = caption_within(stage, area.width);
    int caption_rows = caption_rows_for(stage, &caption, area.width);
    Layout layout = layout_take(stage, whole, &area, text_rows, caption_rows);
    Area words = area_inset(area_take_bottom(&area, caption_rows), 1, 0);
    if (caption.text && words.height > 1 && area.width >= WIDE_SCREEN &&
        prose_measure(caption.text, words.width) == 1)
        area_take_top(&words, 1);
    if (caption.text)
        draw_wrapped(words, caption.style, caption.text);
    g_free(caption.text);

    stage->motion.cut |= area.width != stage->area.width || area.height != stage->area.height;
    stage->area = area;
    placements_reset(&stage->placements);
    Scene scene = scene_for(stage, area);
    stage->panes_shown = 0;
    // A printout that is shown alone is evidence to read, and the tasks' fates would explain it.
    PartSet subject = program_on_stage(stage);
    program_pane_hide_tasks(stage->program, subject && !(subject & PART_PROGRAM));
    if (program_on_stage(stage))
        draw_program_on_stage(stage, &scene, &layout);
    else
        draw_scene_and_panes(stage, &scene, &layout);
    motion_draw(&stage->motion, &scene);
    selection_offer(stage, &scene);
    if (stage_is_moving(stage))
        throttle_count(&stage->throttle, whole);
    else
        throttle_clear(&stage->throttle);
    return layout.text;
}

Area stage_scene_area(const Stage *stage)
{
    return stage->area;
}

bool stage_fill(Stage *stage, Area area)
{
    Scene scene = scene_for(stage, area);
    bool lacks_java = !(stage->panes_shown & PART_PROGRAM);
    if (lacks_java && program_on_stage(stage))
        program_panes_draw(&scene, area, PART_PROGRAM);
    else if (lacks_java)
        java_pane_draw(&scene, area);
    else if (!program_on_stage(stage) && !(stage->panes_shown & PART_TIMELINE))
        timeline_pane_draw(&scene, area);
    else
        return false;
    return true;
}
