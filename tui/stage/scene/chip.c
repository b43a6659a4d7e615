#include "tui/stage/scene/chip.h"

#include "tui/text/text.h"

#include <string.h>

enum { CHIP_LEAST_WIDTH = 4, LARGE_CHIP_WIDTH = 6, LARGE_CHIPS_FROM = 160 };
enum { COLUMNS_PER_LETTER = 10 };

int scene_chip_width(const Scene *scene)
{
    int width = 2;
    for (TaskId rest = scene->view->tasks_created; rest >= 10; rest /= 10)
        width++;
    return MAX(width, scene->area.width >= LARGE_CHIPS_FROM ? LARGE_CHIP_WIDTH : CHIP_LEAST_WIDTH);
}

int scene_task_name_width(const Scene *scene)
{
    return MIN(scene->plan.name_width, scene->area.width / COLUMNS_PER_LETTER);
}

static int width_with_name(const Scene *scene, int name_width)
{
    int number = (int)strlen(number_text(scene->view->tasks_created).text);
    int named = name_width ? number + name_width + (int)strlen(" #  ") : 0;
    return MAX(named, scene_chip_width(scene));
}

int scene_named_chip_width(const Scene *scene)
{
    return width_with_name(scene, scene_task_name_width(scene));
}

int chip_width_within(const Scene *scene, TaskId task, int room)
{
    const char *name = view_task_name(scene->view, task);
    int whole = width_with_name(scene, name ? text_width(name) : 0);
    int width = whole <= room ? whole : MIN(whole, scene_named_chip_width(scene));
    return width <= room ? width : scene_chip_width(scene);
}

// Of a name such as Main.java:12, the line's number is the last to go.
static Label name_to_fit(const char *name, int width)
{
    const char *line = text_width(name) > width ? g_strrstr(name, ".java:") : NULL;
    if (!line)
        return label_of("%s", name);
    const char *number = strchr(line, ':');
    Label label = label_of("%.*s%s", (int)(line - name), name, number);
    while (text_width(label.text) > width && (line = g_utf8_find_prev_char(name, line)))
        label = label_of("%.*s…%s", (int)(line - name), name, number);
    return label;
}

// A tall chip has its name under its number.
void chip_draw(const Chip *chip)
{
    Style colour = chip->is_cancelled ? ROLE_DIM : style_of_task(chip->task);
    Style style = colour | STYLE_REVERSE | STYLE_BOLD;
    Area area = chip->area;
    int middle = area.height / 2;
    if (middle > 0) {
        draw_fill(area_row(area, 0), colour, "▄");
        draw_fill(area_row(area, area.height - 1), colour, "▀");
    }
    draw_fill(area_inset(area, 0, middle > 0), style, " ");
    Label number = label_of("%s%u", chip->is_cancelled ? "×" : "#", chip->task);
    int x = MAX(area.width - text_width(number.text) + 1, 0) / 2;
    if (chip->name && middle > 0) {
        draw_fill(area_row(area, middle - 1), style, " ");
        draw_text(area, x, middle - 1, style, number.text);
        draw_centered(area, middle, style, "%s", name_to_fit(chip->name, area.width).text);
    } else if (chip->name) {
        draw_textf(area, 1, 0, style, "%s %s", number.text,
                   name_to_fit(chip->name, area.width - text_width(number.text) - 2).text);
    } else {
        draw_text(area, x, middle, style, number.text);
    }
}

static const char *name_within(const Scene *scene, TaskId task, Area area)
{
    const char *name = view_task_name(scene->view, task);
    if (!name)
        return NULL;
    int least = MIN(text_width(name), scene_task_name_width(scene));
    return area.width >= (area.height > 1 ? least : width_with_name(scene, least)) ? name : NULL;
}

const Chip *scene_chip_of(const Scene *scene, TaskId task)
{
    const GArray *chips = scene->placements->chips;
    for (guint i = 0; i < chips->len; i++)
        if (g_array_index(chips, Chip, i).task == task)
            return &g_array_index(chips, Chip, i);
    return NULL;
}

void scene_place(const Scene *scene, Chip chip)
{
    if (chip.area.width == 0 || chip.area.height == 0)
        return;
    chip.name = name_within(scene, chip.task, chip.area);
    GArray *chips = scene->placements->chips;
    const Chip *before = scene_chip_of(scene, chip.task);
    if (before)
        g_array_remove_index(chips, (guint)(before - &g_array_index(chips, Chip, 0)));
    g_array_append_val(chips, chip);
}

void draw_task_in(const Scene *scene, Area area, TaskId task)
{
    chip_draw(&(Chip){.task = task, .area = area, .name = name_within(scene, task, area)});
    scene_offer(scene, area, (Selection){.kind = SELECTED_TASK, .task = task});
}

int draw_task(const Scene *scene, Area area, int x, int y, TaskId task)
{
    int width = scene_chip_width(scene);
    draw_task_in(scene, area_part(area, x, y, width, 1), task);
    return x + width;
}
