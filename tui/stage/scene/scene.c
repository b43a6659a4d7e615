// Shares the scene's rows. Each part has a small, a usual and a large form, and gets the largest
// that fits, the lesson's subject first.
#include "tui/stage/scene/scene.h"

#include "tui/stage/scene/bands.h"
#include "tui/stage/scene/status.h"

enum { MACHINE, CHAINS, GATES, CTL, LIFE_CYCLE, STRIP_COUNT };
enum { SIDE_BY_SIDE_FROM = 160, CTL_WIDTH = 76, FULL_FORMS_FROM = 80, NARROW_NAME = 12 };
enum { ROWS_FOR_FULL_FORMS = 28, STEPS_SEARCHED = 200 };

typedef struct {
    int forms[FORM_COUNT]; // their rows; all 0 if the part is not planned
    bool is_subject;
    int rows;
} Strip;

static bool is_about_pool(const Event *event)
{
    return thread_role(event->thread) >= THREAD_SERVICE || event->pool || event->task ||
           event->ctl || event->kind == FACT_MAIN_LOCK || event->kind == FACT_SETTING;
}

const PoolView *scene_pool_at(const Session *session, StepNumber step)
{
    const View *view = session_view(session);
    const Event *event;
    for (StepNumber age = 0; age < STEPS_SEARCHED && (event = session_event(session, step - age));
         age++)
        if (is_about_pool(event))
            return &view->pools[event->pool];
    return view_first_pool(view);
}

static void grow(Strip *strip, int form, int *free_rows)
{
    int more = strip->forms[form] - strip->rows;
    if (more > 0 && more <= *free_rows) {
        strip->rows += more;
        *free_rows -= more;
    }
}

static void share_rows(Strip strips[STRIP_COUNT], int free_rows)
{
    for (int i = 0; i < STRIP_COUNT; i++)
        free_rows -= strips[i].rows = strips[i].forms[0];
    for (int i = 0; i < STRIP_COUNT; i++)
        if (strips[i].is_subject)
            grow(&strips[i], 1, &free_rows);
    Strip *machine = &strips[MACHINE];
    for (int form = 1; form < FORM_COUNT; form++) {
        grow(machine, form, &free_rows);
        for (int i = 0; i < STRIP_COUNT; i++)
            if (strips[i].is_subject)
                grow(&strips[i], form, &free_rows);
    }
    // What is not the subject grows only once the machine has all that it can use.
    for (int form = 1; form < FORM_COUNT && machine->rows == machine->forms[FORM_COUNT - 1]; form++)
        for (int i = 0; i < STRIP_COUNT; i++)
            grow(&strips[i], form, &free_rows);
}

static bool has_thread_pool(const TraceHeader *header, bool with_gates)
{
    for (int i = 0; i < header->pool_count; i++)
        if (header->pools[i].executor == EXECUTOR_THREAD_POOL &&
            !(with_gates && pool_is_scheduled(&header->pools[i])))
            return true;
    return false;
}

static Strip strip_for(const Scene *scene, Part part, const int forms[FORM_COUNT], int width)
{
    Strip strip = {.is_subject = !(scene->plan.parts & PART_UNNAMED)};
    bool serves = part == PART_STATES || has_thread_pool(scene->view->header, part == PART_GATES);
    bool stays_small = width < FULL_FORMS_FROM || (!strip.is_subject && scene_has_bands(scene) &&
                                                   scene->area.height < ROWS_FOR_FULL_FORMS);
    for (int form = 0; form < FORM_COUNT && scene->plan.parts & part && serves; form++)
        strip.forms[form] = forms[stays_small ? 0 : form];
    return strip;
}

// Pools that are short of rows take those of the details that nobody asked for.
static void give_way(Strip strips[STRIP_COUNT], int rows)
{
    static const int least_first[] = {LIFE_CYCLE, GATES};
    int lacking = strips[MACHINE].forms[1] - rows;
    for (int i = MACHINE + 1; i < STRIP_COUNT; i++)
        lacking += strips[i].forms[0];
    for (size_t i = 0; i < G_N_ELEMENTS(least_first) && lacking > 0; i++) {
        Strip *strip = &strips[least_first[i]];
        if (!strip->is_subject) {
            lacking -= strip->forms[0];
            *strip = (Strip){0};
        }
    }
}

// With several pools, the details stand beside the name of the one that they are about.
static int name_columns(const Scene *scene)
{
    if (scene->view->header->pool_count == 1)
        return 0;
    int most = scene->area.width < SIDE_BY_SIDE_FROM / 2 + NAME_LIMIT ? NARROW_NAME : NAME_LIMIT;
    return MIN(pools_name_width(scene->view->header), most) + 2;
}

static void draw_details(const Scene *scene, Area area, const Strip strips[STRIP_COUNT],
                         bool is_beside)
{
    area = area_inset(area, 1, 0);
    Area name = area_take_left(&area, name_columns(scene));
    area_take_right(&name, 1);
    draw_fill(area_part(name, name.width - 1, 0, 1, name.height), ROLE_ACCENT, "┃");
    area_take_right(&name, 1);
    draw_text(name, 0, 0, ROLE_ACCENT | STYLE_BOLD, pool_label(&scene->pool->settings));

    Area gates = area_take_top(&area, strips[GATES].rows);
    Area ctl = area_take_top(&area, strips[CTL].rows), life_cycle = area;
    if (is_beside) {
        life_cycle = area_take_right(&ctl, ctl.width - CTL_WIDTH);
        life_cycle = area_take_bottom(&life_cycle, life_cycle_rows[FORM_COUNT - 1]);
    }
    if (scene_shows(scene, PART_GATES) && gates.height > 0)
        gates_draw_in_line(scene, gates);
    if (scene_shows(scene, PART_STATES))
        life_cycle_draw(scene, life_cycle);
    if (scene_shows(scene, PART_CTL) && ctl.height > 0)
        ctl_draw(scene, ctl);
}

static void draw_status(const Scene *scene, Area *area)
{
    static const int gates_rows[FORM_COUNT] = {1, 1, 1};
    int width = area->width - name_columns(scene), rows = area->height - gauges_rows(scene);
    bool in_bands = scene_has_bands(scene), has_machine = scene->inset == INSET_NONE;
    Strip strips[STRIP_COUNT] = {[CTL] = strip_for(scene, PART_CTL, ctl_rows, width),
                                 [LIFE_CYCLE] =
                                     strip_for(scene, PART_STATES, life_cycle_rows, width)};
    if (in_bands && has_machine)
        strips[GATES] = strip_for(scene, PART_GATES, gates_rows, width);
    bool is_wide = width >= SIDE_BY_SIDE_FROM && strips[CTL].forms[0];
    bool is_beside = is_wide && strips[LIFE_CYCLE].forms[0];
    if (is_beside)
        strips[LIFE_CYCLE] = (Strip){0};
    for (int form = 0; form < FORM_COUNT; form++) {
        strips[MACHINE].forms[form] = (in_bands ? bands_rows : machine_rows)(scene, form);
        strips[CHAINS].forms[form] = has_machine ? chains_rows(scene, form) : 0;
    }
    strips[CHAINS].is_subject = true;
    if (in_bands)
        give_way(strips, rows);
    share_rows(strips, rows);

    int details = strips[GATES].rows + strips[CTL].rows + strips[LIFE_CYCLE].rows;
    draw_details(scene, area_take_bottom(area, details), strips, is_beside);
    gauges_draw(scene, area_inset(area_take_bottom(area, gauges_rows(scene)), 1, 0));
    chains_draw(scene, area_inset(area_take_bottom(area, strips[CHAINS].rows), 1, 0));
}

Area scene_draw(const Scene *scene)
{
    Area area = scene->area;
    if (scene->inset == INSET_MACHINE && !scene_shows(scene, PART_CTL | PART_STATES))
        return area;
    draw_status(scene, &area);
    if (scene->inset == INSET_MACHINE)
        return area;
    return scene_has_bands(scene) ? bands_draw(scene, area) : machine_draw(scene, area);
}
