// The learner as scheduler: the source of each thread in the race, side by side.
#include "engine/base/order.h"
#include "tui/narration/narrate.h"
#include "tui/stage/inside.h"

enum { PANE_LEAST_WIDTH = 40, MOST_PANES = 4, ROWS_FOR_ROLL_CALL = 6 };

// The lower, the more a thread deserves a pane.
typedef enum { RANK_PICKED, RANK_LATEST, RANK_READY, RANK_BLOCKED, RANK_NONE } Rank;

static Rank rank_of(const Stage *stage, const ThreadView *thread)
{
    if (thread->id == stage->picked)
        return RANK_PICKED;
    if (thread->ended || !thread->started)
        return RANK_NONE;
    if (!thread_may_step(thread))
        return RANK_BLOCKED;
    return thread->id == stage_view(stage)->last.thread ? RANK_LATEST : RANK_READY;
}

// In the order of their ids, so that panes keep their places from step to step.
static int choose_threads(const Stage *stage, ThreadId chosen[MOST_PANES], int room)
{
    const View *view = stage_view(stage);
    int count = 0;
    for (Rank rank = 0; rank < RANK_NONE; rank++) {
        for (int i = 0; i < view_thread_count(view) && count < room; i++) {
            if (rank_of(stage, view_thread_at(view, i)) == rank)
                chosen[count++] = view_thread_at(view, i)->id;
        }
    }
    qsort(chosen, count, sizeof *chosen, compare_uint32);
    return count;
}

static void click_thread(void *self, Click click)
{
    stage_pick(self, (ThreadId)click.id);
}

static void draw_pane(Stage *stage, Area area, ThreadId id)
{
    source_pane_draw(area, stage->session,
                     (SourcePane){.thread = id,
                                  .language = stage->setup.source_language,
                                  .shows_next = true,
                                  .focused = id == stage->picked});
    area_on_click(area, click_thread, stage, (int)id);
}

// The threads that have no pane, and what each waits for.
static void draw_roll_call(Stage *stage, Area row, const ThreadId *shown, int shown_count)
{
    const View *view = stage_view(stage);
    int x = 1;
    for (Rank rank = RANK_LATEST; rank < RANK_NONE; rank++) {
        for (int i = 0; i < view_thread_count(view) && x < row.width; i++) {
            const ThreadView *thread = view_thread_at(view, i);
            if (rank_of(stage, thread) != rank ||
                bsearch(&thread->id, shown, shown_count, sizeof *shown, compare_uint32))
                continue;
            g_autofree char *wait = narrate_wait(view, thread);
            int start = x;
            x = draw_text(row, x, 0, style_of_thread(thread->id) | STYLE_BOLD,
                          view_thread_name(view, thread->id).text);
            x = draw_text(row, x + 1, 0, wait ? ROLE_DIM : ROLE_GOOD, wait ? wait : _("can step"));
            area_on_click(area_part(row, start, 0, x - start, 1), click_thread, stage,
                          (int)thread->id);
            x += 3;
        }
    }
}

void race_draw(Stage *stage, Area area)
{
    const View *view = stage_view(stage);
    ThreadId chosen[MOST_PANES];
    int count = choose_threads(stage, chosen, CLAMP(area.width / PANE_LEAST_WIDTH, 1, MOST_PANES));
    int racers = 0;
    for (int i = 0; i < view_thread_count(view); i++)
        racers += rank_of(stage, view_thread_at(view, i)) != RANK_NONE;
    if (racers > count && area.height >= ROWS_FOR_ROLL_CALL)
        draw_roll_call(stage, area_take_bottom(&area, 1), chosen, count);
    for (int i = 0; i < count; i++)
        draw_pane(stage, area_column(area, i, count), chosen[i]);
}
