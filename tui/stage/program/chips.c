#include "tui/stage/program/chips.h"

#include "tui/narration/names.h"
#include "tui/terminal/draw.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"

#include <string.h>

enum { MOST_CHIPS = 6, MOST_ROWS = 2, UNKNOWN = -1 };

typedef struct {
    const char *word; // may be empty
    Style style;
} Status;

typedef struct {
    TaskId task;
    char text[16];
    int width;
    Status status;
} Chip;

// Newest first.
typedef struct {
    Chip chips[MOST_CHIPS];
    int count;
    int total; // that the line has made, or UNKNOWN
} Chips;

static Status status_of_fate(Fate fate)
{
    if (fate == FATE_COMPLETED)
        return (Status){C_("task", "done"), ROLE_DIM};
    bool threw = fate == FATE_FAILED || fate == FATE_REJECTED;
    return (Status){name_of_fate(fate), threw ? ROLE_BAD : ROLE_WARNING};
}

static bool has_come(StepNumber step, const View *view)
{
    return step && step <= view->step;
}

static const ThreadView *runner_of(const View *view, TaskId task)
{
    for (int i = 0; i < view_thread_count(view); i++) {
        const ThreadView *thread = view_thread_at(view, i);
        if (thread->task == task && (thread->task_running || thread_is_worker(thread)))
            return thread;
    }
    return NULL;
}

static Status status_of_started(const View *view, const TaskNote *task, bool is_queued)
{
    const ThreadView *runner = is_queued ? NULL : runner_of(view, task->id);
    if (as_virtual(&view->pools[task->pool]) && task->stage != STAGE_THEN) {
        if (!runner)
            return (Status){is_queued ? _("ready") : C_("task", "parked"), ROLE_QUEUED};
        return runner->pinned ? (Status){_("pinned"), ROLE_WARNING}
                              : (Status){C_("task", "runs"), ROLE_GOOD};
    }
    const Span *span = runner ? thread_span(runner, 0) : NULL;
    return span && span->activity == ACTIVITY_BLOCKED && span->task == task->id
               ? (Status){C_("task", "blocked"), ROLE_WARNING}
               : (Status){C_("task", "runs"), ROLE_GOOD};
}

// NULL unless the task is in that scheduled pool's queue.
static const Due *due_of(const PoolView *pool, TaskId task)
{
    int index = queue_view_find(pool_queue(pool, 0), task);
    return index < 0 ? NULL : queue_view_due(pool_queue(pool, 0), index);
}

static Status status_of(const Sheet *sheet, const TaskNote *task)
{
    const View *view = sheet->view;
    const PoolView *pool = &view->pools[task->pool];
    if (has_come(task->ended, view))
        return status_of_fate(task->fate);
    if (has_come(task->attached, view) && !has_come(task->fired, view))
        return (Status){C_("stage", "pending"), ROLE_QUEUED};
    if (pool_has_stored(pool, task->id))
        return (Status){C_("task", "stored"), ROLE_WARNING};
    bool is_scheduled = pool_is_scheduled(&pool->settings);
    const Due *due = is_scheduled ? due_of(pool, task->id) : NULL;
    if (due)
        return (Status){due->at > view->last.time ? C_("task", "not due") : C_("task", "waits"),
                        ROLE_QUEUED};
    bool has_started = has_come(task->started, view);
    bool is_queued =
        !is_scheduled && (!has_started || as_virtual(pool)) && pool_has_queued(pool, task->id);
    if (has_started)
        return status_of_started(view, task, is_queued);
    // An older task may have ended out of the history's sight.
    if (task->offered <= sheet->history->start && !is_queued)
        return (Status){"", ROLE_DIM};
    if (has_come(task->placed, view) && is_queued)
        return (Status){C_("task", "waits"), ROLE_QUEUED};
    return (Status){C_("task", "now"), ROLE_TEXT | STYLE_BOLD};
}

static bool is_loop_over(const Sheet *sheet, const Part *part)
{
    const ThreadView *thread =
        view_thread(sheet->view, thread_id(THREAD_SCRIPT, (uint32_t)part->script));
    bool is_scripted = part < outline_part(sheet->outline, 0) + sheet->outline->scripted;
    return is_scripted && thread && thread->last.statement > part->statement;
}

// In a long run, the history has not seen them all.
static int total_of(const Sheet *sheet, const Part *part, const Lambda *lambda, Batch batch)
{
    if (!sheet->history->start || (!lambda->outer && batch.count == part->copies))
        return batch.count;
    if (!lambda->outer && part->copies && is_loop_over(sheet, part))
        return part->copies;
    if (!lambda->outer && part->first_task && !sheet->outline->first_typed_tasks)
        return (int)(batch.tasks[batch.count - 1] - part->first_task) + 1;
    return UNKNOWN;
}

static int word_width(const Chip *chip)
{
    return *chip->status.word ? 1 + text_width(chip->status.word) : 0;
}

// Neighbours that are doing alike share the word after the newest of them.
static bool shows_word(const Chips *chips, int index, int newest)
{
    return index == newest ||
           chips->chips[index].status.word != chips->chips[index - 1].status.word;
}

static int width_in_row(const Chips *chips, int index, int newest)
{
    const Chip *chip = &chips->chips[index];
    return 1 + chip->width + (shows_word(chips, index, newest) ? word_width(chip) : 0);
}

static ShortText earlier_text(const Chips *chips, int shown)
{
    ShortText text = {"…"};
    if (chips->total != UNKNOWN)
        g_snprintf(text.text, sizeof text.text, "+%s", count_text(chips->total - shown).text);
    return text;
}

// Fills the rows from the last one up. Row r gets the chips from `from[r + 1]` to `from[r]`.
static int share_out(const Chips *chips, Margin margin, int kept_in_first, int from[MOST_ROWS + 1])
{
    int shown = from[margin.area.height] = 0;
    for (int row = margin.area.height - 1; row >= 0; row--) {
        int room = margin.area.width - margin.ends[row] - (row == 0 ? kept_in_first : 0);
        while (shown < chips->count && (room -= width_in_row(chips, shown, from[row + 1])) >= 0)
            shown++;
        from[row] = shown;
    }
    return shown;
}

static int draw_chip(Area row, int x, const Chip *chip)
{
    const char *text = chip->text;
    return area_put_text(row, x, 0, theme_thread(chip->task) | STYLE_REVERSE | STYLE_BOLD, &text,
                         text + chip->width);
}

static void draw_row(Margin margin, int y, const Chips *chips, const int *from, const char *earlier)
{
    Area row = area_row(margin.area, y);
    int newest = from[y + 1], width = *earlier ? 1 + text_width(earlier) : 0;
    for (int i = newest; i < from[y]; i++)
        width += width_in_row(chips, i, newest);
    int last = newest < from[y] ? width_in_row(chips, newest, newest) : width;
    int x = MAX(MIN(margin.column - 1 - (width - last), row.width - width), margin.ends[y]);
    if (*earlier)
        x = draw_text(row, x + 1, 0, ROLE_DIM, earlier);
    for (int i = from[y] - 1; i >= newest; i--) {
        const Chip *chip = &chips->chips[i];
        x = draw_chip(row, x + 1, chip);
        if (shows_word(chips, i, newest) && *chip->status.word)
            x = draw_text(row, x + 1, 0, chip->status.style, chip->status.word);
    }
}

static void draw_bare_chip(Margin margin, const Chip *chip)
{
    for (int y = margin.area.height - 1; y >= 0; y--) {
        if (margin.ends[y] + chip->width <= margin.area.width) {
            draw_chip(area_row(margin.area, y), margin.area.width - chip->width, chip);
            return;
        }
    }
}

static void lay_out(Margin margin, const Chips *chips)
{
    int from[MOST_ROWS + 1];
    int shown = share_out(chips, margin, 0, from);
    ShortText earlier = {""};
    if (shown == 0) {
        draw_bare_chip(margin, &chips->chips[0]);
        return;
    }
    if (shown != chips->total) {
        int kept = 1 + text_width(earlier_text(chips, 1).text);
        if (margin.ends[0] + kept <= margin.area.width &&
            (shown = share_out(chips, margin, kept, from)) > 0)
            earlier = earlier_text(chips, shown);
        else
            share_out(chips, margin, 0, from);
    }
    for (int y = 0; y < margin.area.height; y++)
        draw_row(margin, y, chips, from, y == 0 ? earlier.text : "");
}

void chips_draw(Margin margin, const Sheet *sheet, int part, const Lambda *lambda)
{
    Batch batch = history_batch(sheet->history, part, lambda->body, sheet->view);
    if (batch.count == 0 || margin.area.height == 0)
        return;
    Chips chips = {.count = MIN(batch.count, MOST_CHIPS),
                   .total = total_of(sheet, outline_part(sheet->outline, part), lambda, batch)};
    for (int i = 0; i < chips.count; i++) {
        Chip *chip = &chips.chips[i];
        chip->task = batch.tasks[batch.count - 1 - i];
        char *end = stpcpy(stpcpy(stpcpy(chip->text, " #"), number_text(chip->task).text), " ");
        chip->width = (int)(end - chip->text);
        chip->status = status_of(sheet, history_task(sheet->history, chip->task));
    }
    margin.ends += area_take_top(&margin.area, margin.area.height - MOST_ROWS).height;
    lay_out(margin, &chips);
}
