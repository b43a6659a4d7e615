#include "tui/stage/panels/scene.h"

#include "tui/narration/names.h"
#include "tui/text/text.h"

enum { CHIP_MIN_WIDTH = 4, LEAST_NAME_WIDTH = 6, MOST_NAME_WIDTH = 14 };

Scene scene_of(const Session *session)
{
    return (Scene){.session = session, .view = session_view(session), .now = session_now(session)};
}

int scene_chip_width(const Scene *scene)
{
    int width = 2;
    for (TaskId rest = scene->view->tasks_created; rest >= 10; rest /= 10)
        width++;
    return MAX(width, CHIP_MIN_WIDTH);
}

void chip_draw(const Chip *chip)
{
    Style style = chip->style | STYLE_REVERSE | STYLE_BOLD;
    draw_fill(chip->area, style, " ");
    ShortText label;
    int length = g_snprintf(label.text, sizeof label.text, "#%u", chip->task);
    draw_text(chip->area, MAX(chip->area.width - length + 1, 0) / 2, 0, style, label.text);
}

int scene_place_task(const Scene *scene, Area area, int x, int y, Chip chip)
{
    int width = scene_chip_width(scene);
    chip.area = area_part(area, x, y, width, 1);
    if (chip.area.width == 0 || chip.area.height == 0)
        return x + width;
    if (!scene->placements) {
        chip_draw(&chip);
        return x + width;
    }
    GArray *chips = scene->placements->chips;
    for (guint i = 0; i < chips->len; i++) {
        if (g_array_index(chips, Chip, i).task == chip.task) {
            g_array_remove_index(chips, i);
            break;
        }
    }
    g_array_append_val(chips, chip);
    return x + width;
}

void scene_offer(const Scene *scene, Area area, Selection what)
{
    Selectable target = {.what = what, .area = area};
    if (scene->placements && area.width > 0 && area.height > 0)
        g_array_append_val(scene->placements->targets, target);
}

bool selection_equal(Selection a, Selection b)
{
    return a.kind == b.kind && a.task == b.task && a.thread == b.thread && a.state == b.state;
}

Style style_of_thread(ThreadId thread)
{
    return thread_role(thread) == THREAD_WORKER ? theme_thread(thread_number(thread)) : ROLE_ACCENT;
}

Style style_of_state(RunState state)
{
    return state < STATE_RUNNING ? ROLE_BAD : (Style)(ROLE_RUNNING + state - STATE_RUNNING);
}

Style style_of_fate(Fate fate)
{
    if (fate == FATE_COMPLETED)
        return ROLE_GOOD;
    return fate == FATE_FAILED || fate == FATE_REJECTED ? ROLE_BAD : ROLE_WARNING;
}

const char *glyph_of_fate(Fate fate)
{
    static const char *const glyphs[FATE_COUNT] = {
        [FATE_NONE] = " ",        [FATE_COMPLETED] = "✓", [FATE_FAILED] = "!",
        [FATE_INTERRUPTED] = "↯", [FATE_REJECTED] = "✗",  [FATE_DISCARDED] = "↓",
        [FATE_DRAINED] = "←",     [FATE_CANCELLED] = "×", [FATE_REMOVED] = "−",
    };
    return glyphs[fate];
}

int scene_name_width(const View *view)
{
    int width = LEAST_NAME_WIDTH;
    for (int i = 0, count = view_thread_count(view); i < count; i++) {
        const ThreadView *thread = view_thread_at(view, i);
        if (!thread_is_worker(thread) || i == count - 1) // the newest worker stands for all
            width = MAX(width, text_width(view_thread_name(view, thread->id).text));
    }
    return MIN(width, MOST_NAME_WIDTH);
}

int draw_thread_name(Area row, const Scene *scene, ThreadId thread)
{
    Style style = style_of_thread(thread) | STYLE_BOLD;
    if (scene->view->last.thread == thread)
        draw_text(row, 0, 0, style, "▶");
    else if (scene->picked == thread)
        draw_text(row, 0, 0, style, "▷");
    if (scene->picked == thread)
        style |= STYLE_UNDERLINE;
    return draw_text(row, 1, 0, style, view_thread_name(scene->view, thread).text);
}

int draw_selectable_thread(Area row, const Scene *scene, ThreadId thread)
{
    int end = draw_thread_name(row, scene, thread);
    scene_offer(scene, area_part(row, 0, 0, end, 1),
                (Selection){.kind = SELECTED_THREAD, .thread = thread});
    return end;
}

void draw_box_note(Area box, Style style, const char *note)
{
    if (*note)
        draw_right(area_inset(area_row(box, box.height - 1), 1, 0), 0, style, " %s ", note);
}

char *resources_text(const View *view)
{
    const TraceHeader *header = view->header;
    GString *text = g_string_new(NULL);
    for (int i = 0; i < header->resource_count; i++)
        g_string_append_printf(text, "%s%s %d/%d", i ? " · " : "", header->resources[i].name,
                               view->resources[i].in_use, header->resources[i].permits);
    return g_string_free(text, FALSE);
}

const char *scene_no_threads_text(const View *view)
{
    return is_running(view_first_pool(view)->ctl) ? _("no threads yet") : _("no threads");
}
