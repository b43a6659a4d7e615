#include "tui/stage/panels/waits.h"

#include "tui/narration/names.h"
#include "tui/text/i18n.h"

#include <math.h>

enum { TIME_LEFT_WIDTH = 8, BAR_MIN_WIDTH = 12 };

static bool is_working(const ThreadView *thread)
{
    return thread->waits == WAIT_SLEEP || thread->waits == WAIT_COMPUTE;
}

bool is_held_up(const ThreadView *thread)
{
    return thread->waits > WAIT_TURN && !is_working(thread);
}

TimedWait timed_wait_of(const ThreadView *thread)
{
    return (TimedWait){.since = thread->since, .deadline = thread->deadline};
}

double wait_progress(const Scene *scene, TimedWait wait)
{
    if (wait.deadline <= wait.since)
        return 1;
    double progress = (double)(scene->now - wait.since) / (double)(wait.deadline - wait.since);
    return CLAMP(progress, 0, 1);
}

// In tenths of a second, so that it reads as a countdown and not as a blur.
static ShortText time_left_text(Nanos left)
{
    if (left < SECOND / 10 || left >= 2 * MINUTE)
        return name_of_duration(left / MILLISECOND * MILLISECOND);
    ShortText number, text;
    int tenths = (int)((left + SECOND / 20) / (SECOND / 10));
    g_snprintf(number.text, sizeof number.text, "%d.%d", tenths / 10, tenths % 10);
    g_snprintf(text.text, sizeof text.text, _("%s s"), number.text);
    return text;
}

void draw_countdown(Area row, const Scene *scene, TimedWait wait, Style style)
{
    Nanos left = wait.deadline - CLAMP(scene->now, wait.since, wait.deadline);
    draw_right(row, 0, style, "%s", time_left_text(left).text);
}

static void draw_hold_up(Area row, const Scene *scene, const ThreadView *thread)
{
    const char *what = name_of_wait(thread->waits);
    const TraceHeader *header = scene->view->header;
    if (thread->waits == WAIT_RESOURCE && thread->last.permit.resource < header->resource_count)
        what = header->resources[thread->last.permit.resource].name;
    if (thread->waits == WAIT_FUTURE)
        what = "get()";
    draw_textf(row, 0, 0, ROLE_WARNING, _("waits: %s"), what);
}

void draw_task_progress(Area row, const Scene *scene, const ThreadView *thread)
{
    bool working = is_working(thread);
    if (is_held_up(thread)) {
        draw_hold_up(row, scene, thread);
        return;
    }
    bool under_way = thread->task_running && scene->view->last.time > thread->task_since;
    if (!working && thread->task_running &&
        (thread->interrupt || thread->last.step.result == RESULT_INTERRUPTED)) {
        draw_text(row, 0, 0, ROLE_WARNING, name_of_fate(FATE_INTERRUPTED));
        return;
    }
    if (row.width >= BAR_MIN_WIDTH + TIME_LEFT_WIDTH) {
        Area left = area_take_right(&row, TIME_LEFT_WIDTH);
        if (working)
            draw_countdown(left, scene, timed_wait_of(thread), ROLE_DIM);
    }
    double filled = working ? wait_progress(scene, timed_wait_of(thread)) : under_way;
    draw_bar(row, 0, 0, row.width, style_of_thread(thread->id), filled);
}

void draw_thin_bar(Area row, Style style, double filled)
{
    draw_fill(row, ROLE_BORDER, "·");
    draw_repeat(row, 0, 0, style, "━", (int)ceil(filled * row.width));
}
