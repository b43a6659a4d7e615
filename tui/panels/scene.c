#include "tui/panels/scene.h"

#include "tui/words/names.h"

#include <math.h>

enum { CHIP_MIN_WIDTH = 4, TIME_LEFT_WIDTH = 8, BAR_MIN_WIDTH = 12 };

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
    return thread_role(thread) == ROLE_WORKER ? theme_thread(thread_number(thread)) : ROLE_ACCENT;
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

int draw_thread_name(Area row, const Scene *scene, ThreadId thread)
{
    Style style = style_of_thread(thread) | STYLE_BOLD;
    if (scene->view->last.thread == thread)
        draw_text(row, 0, 0, style, "▶");
    else if (scene->picked == thread)
        draw_text(row, 0, 0, style, "▷");
    if (scene->picked == thread)
        style |= STYLE_UNDERLINE;
    return draw_text(row, 1, 0, style, scenario_thread_name(scene->view->scenario, thread).text);
}

int draw_selectable_thread(Area row, const Scene *scene, ThreadId thread)
{
    int end = draw_thread_name(row, scene, thread);
    scene_offer(scene, area_part(row, 0, 0, end, 1),
                (Selection){.kind = SELECTED_THREAD, .thread = thread});
    return end;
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
    ShortText text;
    g_snprintf(text.text, sizeof text.text, "%.1f s", (double)left / SECOND);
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
    const Scenario *scenario = scene->view->scenario;
    if (thread->waits == WAIT_RESOURCE && thread->last.a < scenario->resource_count)
        what = scenario->resources[thread->last.a].name;
    if (thread->waits == WAIT_FUTURE)
        what = "get()";
    draw_textf(row, 0, 0, ROLE_WARNING, _("waits: %s"), what);
}

void draw_task_progress(Area row, const Scene *scene, const ThreadView *thread)
{
    bool working = thread->waits == WAIT_SLEEP || thread->waits == WAIT_COMPUTE;
    if (!working && thread->waits > WAIT_TURN) {
        draw_hold_up(row, scene, thread);
        return;
    }
    bool under_way = thread->task_running && scene->view->last.time > thread->task_since;
    if (!working && thread->task_running &&
        (thread->interrupt || thread->last.result == RESULT_INTERRUPTED)) {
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

void draw_box_note(Area box, Style style, const char *note)
{
    if (*note)
        draw_right(area_inset(area_row(box, box.height - 1), 1, 0), 0, style, " %s ", note);
}

char *resources_text(const View *view)
{
    const Scenario *scenario = view->scenario;
    GString *text = g_string_new(NULL);
    for (int i = 0; i < scenario->resource_count; i++)
        g_string_append_printf(text, "%s%s %d/%d", i ? " · " : "", scenario->resources[i].name,
                               view->resources[i].in_use, scenario->resources[i].permits);
    return g_string_free(text, FALSE);
}

bool step_is_notable(const Event *event)
{
    if (event->fate || site_is(event->site, SITE_SETS_CTL) || event->result == RESULT_TIMED_OUT)
        return true;
    switch (event->site) {
    case SITE_EXECUTE_OFFER:
    case SITE_REJECT_FORCE:
    case SITE_FJ_PUSH:
    case SITE_JOIN_HELP:
    case SITE_SERVICE_STATE:
    case SITE_SERVICE_TERMINATE:
        return event->result == RESULT_YES;
    case SITE_FJ_STEAL:
        return event->result == RESULT_WON && event->other;
    case SITE_JOIN_WAIT:
        return event->result == RESULT_WAITS;
    case SITE_VIRTUAL_MOUNT:
        return event->a;
    case SITE_VIRTUAL_PARK:
    case SITE_TASK_START:
    case SITE_REJECT_STORE:
    case SITE_IDLE_INTERRUPT:
    case SITE_STOP_INTERRUPT:
    case SITE_CANCEL_INTERRUPT:
    case SITE_SET_STORE:
    case SITE_SCRIPT_RESULT:
    case SITE_JVM_EXIT:
    case SITE_JVM_HALT:
        return true;
    default:
        return false;
    }
}

const char *scene_no_threads_text(const View *view)
{
    return is_running(view->ctl) ? _("no threads yet") : _("no threads");
}
