#include "tui/stage/scene/waits.h"

#include "tui/narration/names.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"

#include <math.h>

enum { TIME_WIDTH = 7, BAR_LEAST_WIDTH = 6 };

static bool is_working(const ThreadView *thread)
{
    return thread->waits == WAIT_SLEEP || thread->waits == WAIT_COMPUTE;
}

bool is_held_up(const ThreadView *thread)
{
    return thread->waits > WAIT_TURN && !is_working(thread);
}

// How much of the wait is over, from 0 to 1.
static double wait_progress(const Scene *scene, TimedWait wait)
{
    if (wait.deadline <= wait.since)
        return 1;
    double progress = (double)(scene->now - wait.since) / (double)(wait.deadline - wait.since);
    return CLAMP(progress, 0, 1);
}

// In tenths of a second, so that it reads as a countdown and not as a blur.
ShortText time_left_text(const Scene *scene, TimedWait wait)
{
    Nanos left = wait.deadline - CLAMP(scene->now, wait.since, wait.deadline);
    if (left < SECOND / 10 || left >= 2 * MINUTE)
        return name_of_duration(left / MILLISECOND * MILLISECOND);
    ShortText number, text;
    int tenths = (int)((left + SECOND / 20) / (SECOND / 10));
    g_snprintf(number.text, sizeof number.text, "%d.%d", tenths / 10, tenths % 10);
    g_snprintf(text.text, sizeof text.text, _("%s s"), number.text);
    return text;
}

void draw_countdown(Area row, const Scene *scene, TimedWait wait, Style style, const char *words,
                    const char *fewer_words)
{
    ShortText left = time_left_text(scene, wait);
    int time_width = MAX(text_width(left.text) + 1, TIME_WIDTH);
    if (row.width >= text_width(fewer_words) + time_width)
        draw_right(area_take_right(&row, time_width), 0, style, "%s", left.text);
    area_take_left(&row, draw_fitting(row, 0, 0, style, words, fewer_words) + 1);
    draw_fill(row, ROLE_BORDER, "·");
    draw_repeat(row, 0, 0, style, "━", (int)ceil((1 - wait_progress(scene, wait)) * row.width));
}

// No interrupt ends it.
static void draw_socket_read(Area row, const Scene *scene, const ThreadView *thread)
{
    if (thread->interrupt)
        draw_countdown(row, scene, timed_wait_of(thread), ROLE_BAD | STYLE_BOLD,
                       _("↯ ignored: stuck in io"), _("↯ stuck"));
    else
        draw_countdown(row, scene, timed_wait_of(thread), ROLE_WARNING, "io", "io");
}

static void draw_hold_up(Area row, const Scene *scene, const ThreadView *thread)
{
    if (thread->waits == WAIT_IO) {
        draw_socket_read(row, scene, thread);
        return;
    }
    const Event *last = &thread->last;
    Label what = label_of("%s", name_of_wait(thread->waits));
    if (last->kind == FACT_PERMIT)
        what = label_of("%s", header_resource(scene->view->header, last->permit.resource).name);
    else if (thread->waits == WAIT_FUTURE)
        what = label_of("#%u", thread->awaited);
    Label named = thread->waits == WAIT_FUTURE ? task_label(scene, thread->awaited) : what;
    draw_fitting(row, 0, 0, ROLE_WARNING, label_of(_("waits for %s"), named.text).text,
                 label_of(_("waits for %s"), what.text).text,
                 label_of(_("needs %s"), what.text).text, C_("task", "waits"), "▲");
}

void draw_task_progress(Area row, const Scene *scene, const ThreadView *thread)
{
    bool working = is_working(thread);
    if (thread->pinned) {
        draw_fitting(row, 0, 0, ROLE_WARNING | STYLE_BOLD, _("pinned: the carrier waits too"),
                     _("pinned"));
        return;
    }
    if (is_held_up(thread)) {
        draw_hold_up(row, scene, thread);
        return;
    }
    if (thread->interrupt && thread->task_running)
        area_take_left(&row, draw_text(row, 0, 0, ROLE_WARNING | STYLE_BOLD, "↯ "));
    if (!working && thread->interrupt && thread->task_running) {
        draw_fitting(row, 0, 0, ROLE_WARNING, name_of_fate(FATE_INTERRUPTED), "");
        return;
    }
    if (row.width >= BAR_LEAST_WIDTH + TIME_WIDTH) {
        Area left = area_take_right(&row, TIME_WIDTH);
        if (working)
            draw_right(left, 0, ROLE_DIM, "%s", time_left_text(scene, timed_wait_of(thread)).text);
    }
    bool under_way = thread->task_running && scene->view->last.time > thread->task_since;
    double filled = working ? wait_progress(scene, timed_wait_of(thread)) : under_way;
    draw_bar(row, 0, 0, row.width, style_of_task(thread->task), filled);
}

Nanos round_step(Nanos least)
{
    Nanos power = 1;
    while (power * 5 < least && power < FOREVER / 100)
        power *= 10;
    if (power >= least)
        return power;
    return power * 2 >= least ? power * 2 : power * 5;
}
