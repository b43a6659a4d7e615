#include "tui/stage/scene/marks.h"

#include "tui/narration/names.h"
#include "tui/stage/scene/chip.h"
#include "tui/text/text.h"

enum { LEAST_NAME_WIDTH = 6, MOST_NAME_WIDTH = 14 };

void placements_init(Placements *placements)
{
    *placements = (Placements){.chips = g_array_new(FALSE, FALSE, sizeof(Chip)),
                               .targets = g_array_new(FALSE, FALSE, sizeof(Selectable)),
                               .tracks = g_array_new(FALSE, FALSE, sizeof(Segment)),
                               .entrances = g_array_new(FALSE, FALSE, sizeof(Entrance))};
}

void placements_reset(Placements *placements)
{
    g_array_set_size(placements->chips, 0);
    g_array_set_size(placements->targets, 0);
    g_array_set_size(placements->tracks, 0);
    g_array_set_size(placements->entrances, 0);
}

void placements_clear(Placements *placements)
{
    g_array_unref(placements->chips);
    g_array_unref(placements->targets);
    g_array_unref(placements->tracks);
    g_array_unref(placements->entrances);
}

void scene_offer(const Scene *scene, Area area, Selection what)
{
    Selectable target = {.what = what, .area = area};
    if (area.width > 0 && area.height > 0)
        g_array_append_val(scene->placements->targets, target);
}

bool selection_equal(Selection a, Selection b)
{
    return a.kind == b.kind && a.task == b.task && a.thread == b.thread && a.state == b.state;
}

Style style_of_task(TaskId task)
{
    return theme_thread(task);
}

Style style_of_thread(ThreadId thread)
{
    uint32_t number = thread_number(thread);
    if (thread_role(thread) == THREAD_WORKER)
        return theme_thread(number);
    // From the other end, so that the first few callers and workers all differ.
    if (thread_role(thread) == THREAD_SCRIPT && number > 0)
        return theme_thread(THREAD_COLOURS - 1 - number % THREAD_COLOURS);
    return ROLE_ACCENT;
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

int draw_first_fitting(Area area, int x, int y, Style style, const char *const *texts)
{
    while (texts[1] && text_width(*texts) > area.width - x)
        texts++;
    return draw_text(area, x, y, style, *texts);
}

Label label_of(const char *format, ...)
{
    Label label;
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(label.text, sizeof label.text, format, arguments);
    va_end(arguments);
    return label;
}

Label task_label(const Scene *scene, TaskId task)
{
    const char *name = view_task_name(scene->view, task);
    return name ? label_of("#%u %s", task, name) : label_of("#%u", task);
}

ShortText limit_text(int limit)
{
    return limit >= COUNT_MASK ? (ShortText){"∞"} : count_text(limit);
}

int scene_name_width(const View *view)
{
    int width = LEAST_NAME_WIDTH;
    for (int i = 0, count = view_thread_count(view); i < count; i++) {
        const ThreadView *thread = view_thread_at(view, i);
        if (!thread_is_worker(thread) || i == count - 1) // the newest worker stands for all
            width = MAX(width, text_width(name_of_thread(view->header, thread->id).text));
    }
    return MIN(width, MOST_NAME_WIDTH);
}
