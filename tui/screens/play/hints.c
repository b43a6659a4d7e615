#include "tui/screens/play/hints.h"

#include "tui/screens/sandbox/controls.h"
#include "tui/screens/sandbox/target.h"
#include "tui/text/text.h"
#include "tui/widgets/footer.h"
#include "tui/widgets/prose.h"
#include "tui/widgets/ui.h"

enum { GAP = 2 };

static bool has_script(const View *view)
{
    const GArray *main_script = view->header->scripts->pdata[0];
    return main_script->len > 0;
}

int hints_rows(const Stage *stage)
{
    return has_script(stage_view(stage)) ? 1 : 2;
}

// From the picture alone, so that a step always has the same advice. Each fits one row.
static const char *advice(const View *view, const PoolView *pool)
{
    RunState state = run_state_of(pool->ctl);
    int64_t ended = pool->fate_counts[FATE_COMPLETED] + pool->fate_counts[FATE_FAILED];
    if (state == STATE_TERMINATED)
        return _("A pool never runs again. `R` builds a new one, and `←` goes back in time.");
    if (state != STATE_RUNNING)
        return _("What happens to a task now? Try `e`. `Space` lets the pool wind down.");
    if (view->tasks_created == 0)
        return _("Press `e` to hand the pool its first task.");
    if (ended == 0 && pool->rejection_count == 0)
        return _("Where will the next task go? Guess, then press `e`. `Space` lets time pass.");
    if (ended == 0)
        return _("The pool is full. `Space` lets time pass, and `o` changes its parameters.");
    if (pool->fate_counts[FATE_FAILED] == 0)
        return _("What becomes of a worker whose task throws? Try `x`.");
    return _("Fill the queue with `E`, then compare `s` with `S`. `Home` takes it all back.");
}

// Whichever feature they come from, these are the keys that act on the pool, and the one that
// saves.
static bool is_hinted(const BoundAction *bound)
{
    return g_strcmp0(bound->table->group, controls_actions.group) == 0 ||
           bound->table == &controls_file_actions;
}

static void draw_keys(Stage *stage, Area row)
{
    ActionSet set = {0};
    stage_add_actions(stage, &set);
    if (stage_view(stage)->header->pool_count > 1)
        area_take_left(&row, draw_textf(row, 0, 0, ROLE_ACCENT | STYLE_BOLD,
                                        "%s:", pool_label(&target_pool(stage)->settings)) +
                                 1);
    for (const BoundAction *bound = set.items; bound < set.items + set.count; bound++) {
        const UiAction *action = bound->action;
        if (!action->label || !is_hinted(bound) || !bound_action_enabled(bound))
            continue;
        KeyName key = key_name(action->keys[0]);
        int width = text_width(key.text) + 1 + text_width(_(action->label));
        if (width > row.width)
            return;
        footer_draw_hint(area_take_left(&row, width + GAP), key.text, _(action->label),
                         action->keys[0]);
    }
}

void hints_draw(Stage *stage, Area area)
{
    area = area_inset(area, 1, 0);
    draw_keys(stage, area_take_bottom(&area, 1));
    if (has_script(stage_view(stage)))
        return;
    Area row = area_take_bottom(&area, 1);
    draw_text(area_take_left(&row, GAP), 0, 0, ROLE_KEY, "▶");
    draw_prose(row, STYLE_BOLD, advice(stage_view(stage), target_pool(stage)));
}
