// Shares the scene's rows. Each part has a small, a usual and a large form, and gets the largest
// that fits, the lesson's subject first.
#include "tui/stage/scene/scene.h"

#include "tui/stage/scene/machine.h"
#include "tui/stage/scene/status.h"

enum { MACHINE, CTL, LIFE_CYCLE, STRIP_COUNT };
enum { SIDE_BY_SIDE_FROM = 160, CTL_WIDTH = 76 };

typedef struct {
    int forms[FORM_COUNT]; // their rows; all 0 if the part is not planned
    bool is_subject;
    int rows;
} Strip;

void scene_plan_add(ScenePlan *plan, const TraceHeader *header)
{
    plan->callers = MAX(plan->callers, callers_planned(header));
    plan->parts |= header->watches_jvm ? PART_JVM : 0;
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

static Strip strip_for(const Scene *scene, Part part, const int forms[FORM_COUNT])
{
    Strip strip = {.is_subject = !(scene->plan.parts & PART_UNNAMED)};
    bool serves = part != PART_CTL || as_thread_pool(view_first_pool(scene->view));
    if (scene->plan.parts & part && serves)
        memcpy(strip.forms, forms, sizeof strip.forms);
    return strip;
}

static void draw_status(const Scene *scene, Area *area)
{
    Strip strips[STRIP_COUNT] = {[CTL] = strip_for(scene, PART_CTL, ctl_rows),
                                 [LIFE_CYCLE] = strip_for(scene, PART_STATES, life_cycle_rows)};
    bool is_wide = area->width >= SIDE_BY_SIDE_FROM && strips[CTL].forms[0];
    bool is_beside = is_wide && strips[LIFE_CYCLE].forms[0];
    if (is_beside)
        strips[LIFE_CYCLE] = (Strip){0};
    for (int form = 0; form < FORM_COUNT; form++)
        strips[MACHINE].forms[form] = machine_rows(scene, form) * scene->view->header->pool_count;
    share_rows(strips, area->height - gauges_rows(scene));

    Area life_cycle = area_inset(area_take_bottom(area, strips[LIFE_CYCLE].rows), 1, 0);
    Area ctl = area_inset(area_take_bottom(area, strips[CTL].rows), 1, 0);
    if (is_beside) {
        life_cycle = area_take_right(&ctl, ctl.width - CTL_WIDTH);
        life_cycle = area_take_bottom(&life_cycle, life_cycle_rows[FORM_COUNT - 1]);
    }
    if (scene_shows(scene, PART_STATES))
        life_cycle_draw(scene, life_cycle);
    if (scene_shows(scene, PART_CTL) && ctl.height > 0)
        ctl_draw(scene, ctl);
    gauges_draw(scene, area_inset(area_take_bottom(area, gauges_rows(scene)), 1, 0));
}

Area scene_draw(const Scene *scene)
{
    Area area = scene->area, inset = {0};
    if (scene->inset == INSET_MACHINE && !scene_shows(scene, PART_CTL | PART_STATES))
        return area;
    draw_status(scene, &area);
    if (scene->inset == INSET_MACHINE)
        return area;
    for (int i = 0, count = scene->view->header->pool_count; i < count; i++) {
        Area road = machine_draw(scene, &scene->view->pools[i],
                                 area_take_top(&area, area.height / (count - i)));
        inset = i == 0 ? road : inset;
        inset.height = road.y + road.height - inset.y;
    }
    return inset;
}
