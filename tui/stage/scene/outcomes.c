#include "tui/narration/names.h"
#include "tui/stage/scene/chip.h"
#include "tui/stage/scene/machine.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"

enum { INDENT = 2, MOST_PILE_ROWS = 5 };

// Those that did not come out of a seat are with their caller or in the bin, and only listed here.
static bool comes_from_seat(const Outcome *outcome)
{
    return outcome->fate <= FATE_INTERRUPTED && thread_role(outcome->thread) == THREAD_WORKER;
}

static void light_way_out(const Machine *machine, int y)
{
    const Scene *scene = machine->scene;
    int wall = machine->outcomes.x - 1, from = seat_y(machine, scene->focus->thread);
    Fate fate = scene->focus->fate;
    Style style = fate == FATE_COMPLETED ? style_of_task(scene->focus->task) : style_of_fate(fate);
    from = from == NO_Y ? y : from;
    track_draw(scene,
               PATH({machine->frame.x + machine->frame.width - 2, from}, {wall, from}, {wall, y},
                    {wall + 1, y}),
               style, STROKE_HEAVY);
    scene_text(scene, (Point){wall + 1, y}, style | STYLE_BOLD, "▶");
}

// The newest is first, nearest to the pool.
static void draw_chips(const Machine *machine, Area area, Fate fate)
{
    const Scene *scene = machine->scene;
    int named = scene_named_chip_width(scene);
    int width = named <= area.width ? named : machine->chip_width;
    int pitch = width + 1, columns = (area.width + 1) / pitch, place = 0;
    const Outcome *outcome;
    for (int age = 0; (outcome = pool_outcome(machine->pool, age)); age++) {
        if (outcome->fate != fate || place == columns * area.height)
            continue;
        Area chip = area_part(area, place % columns * pitch, place / columns, width, 1);
        place++;
        if (!comes_from_seat(outcome)) {
            draw_task_in(scene, chip, outcome->task);
            continue;
        }
        scene_place(scene,
                    (Chip){.task = outcome->task, .area = chip, .ways = WAY_OUT, .holder = fate});
        if (outcome->step == scene->focus_step)
            light_way_out(machine, area.y);
    }
}

static void draw_pile(const Machine *machine, Area area, Fate fate)
{
    const Scene *scene = machine->scene;
    int64_t count = machine->pool->fate_counts[fate];
    bool is_lit = scene->focus->fate == fate && scene->focus->pool == machine->pool->id;
    Style style =
        count ? style_of_fate(fate) | (is_lit ? STYLE_BOLD | STYLE_REVERSE : 0) : ROLE_DIM;
    const char *glyph = glyph_of_fate(fate);
    const char *name = fate == FATE_COMPLETED ? C_("fate", "done") : name_of_fate(fate);
    ShortText number = count_text(count);
    Area title = area_take_top(&area, 1);
    title = area_inset(title, 1, 0);
    area_take_right(&area, 1);
    area_take_left(&area, INDENT);
    Label whole = label_of("%s %s %s", glyph, name, number.text);
    Label bare = label_of("%s %s", name, number.text);
    if (text_width(bare.text) > title.width && area.height > 0) {
        draw_text(title, 0, 0, style, name);
        Area count_cell = area_take_left(&area, text_width(number.text) + 1);
        draw_text(count_cell, 0, 0, style, number.text);
    } else {
        draw_fitting(title, 0, 0, style, whole.text, bare.text,
                     label_of("%s %s", glyph, number.text).text);
    }
    Point head = {area.x + machine->chip_width / 2, area.y};
    track_lay(scene, PATH({machine->outcomes.x - 1, area.y}, head), WAY_OUT);
    if (fate == FATE_COMPLETED && area.height > 0)
        scene_text(scene, (Point){machine->outcomes.x, area.y}, ROLE_BORDER, "▶");
    draw_chips(machine, area, fate);
}

// With fewer rows than piles, each is only its mark and its count.
static void draw_counts(const Machine *machine, Area area)
{
    Area row = {0};
    for (int fate = FATE_COMPLETED; fate < FATE_COUNT; fate++) {
        int64_t count = machine->pool->fate_counts[fate];
        Label text = label_of("%s%s", glyph_of_fate(fate), count_text(count).text);
        if (count && text_width(text.text) > row.width)
            row = area_take_top(&area, 1);
        if (count)
            area_take_left(&row, draw_text(row, 0, 0, style_of_fate(fate), text.text) + 1);
    }
}

void outcomes_draw(const Machine *machine)
{
    Area area = machine->outcomes;
    if (!scene_shows(machine->scene, PART_OUTCOMES))
        return;
    track_lay(machine->scene, PATH({area.x - 1, area.y}, {area.x - 1, area.y + area.height - 1}),
              WAY_OUT);
    int piles = 1;
    for (int fate = FATE_FAILED; fate < FATE_COUNT; fate++)
        piles += machine->pool->fate_counts[fate] > 0;
    if (piles > area.height) {
        draw_counts(machine, area_inset(area, 1, 0));
        return;
    }
    int rows = CLAMP(area.height / MAX(piles, machine->is_band ? 1 : 3), 1, MOST_PILE_ROWS);
    for (int fate = FATE_COMPLETED; fate < FATE_COUNT; fate++)
        if (fate == FATE_COMPLETED || machine->pool->fate_counts[fate] > 0)
            draw_pile(machine, area_take_top(&area, rows), fate);
}
