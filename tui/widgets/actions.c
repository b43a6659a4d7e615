#include "tui/widgets/actions.h"

#include <string.h>

void actions_add(ActionSet *set, const ActionTable *table, void *self)
{
    g_assert(set->count + table->count <= ACTION_SET_CAPACITY);
    for (size_t i = 0; i < table->count; i++)
        set->items[set->count++] = (BoundAction){.action = &table->actions[i],
                                                 .table = table,
                                                 .self = self,
                                                 .footer = table->actions[i].footer};
}

static bool has_key(const UiAction *action, Key key)
{
    for (int i = 0; i < ACTION_MAX_KEYS && action->keys[i]; i++) {
        if (action->keys[i] == key)
            return true;
    }
    return false;
}

const BoundAction *actions_find(const ActionSet *set, Key key)
{
    for (int i = 0; i < set->count; i++) {
        if (has_key(set->items[i].action, key) && bound_action_enabled(&set->items[i]))
            return &set->items[i];
    }
    return NULL;
}

void actions_set_footer(ActionSet *set, Key key, FooterPriority priority)
{
    const BoundAction *found = actions_find(set, key);
    if (found)
        set->items[found - set->items].footer = priority;
}

void actions_limit_footer(ActionSet *set, int first, FooterPriority priority)
{
    for (int i = first; i < set->count; i++)
        set->items[i].footer = MIN(set->items[i].footer, priority);
}

bool actions_have_key(const ActionSet *set, Key key)
{
    for (int i = 0; i < set->count; i++) {
        if (has_key(set->items[i].action, key))
            return true;
    }
    return false;
}

Key actions_key_of(const ActionSet *set, const BoundAction *bound)
{
    const Key *keys = bound->action->keys;
    for (int i = 0; i < ACTION_MAX_KEYS && keys[i]; i++) {
        const BoundAction *owner = actions_find(set, keys[i]);
        if (owner && owner->action == bound->action)
            return keys[i];
    }
    return KEY_NONE;
}

void actions_sort_by_group(ActionSet *set)
{
    BoundAction *items = set->items;
    for (int placed = 1; placed < set->count; placed++) {
        int next = placed;
        while (next < set->count &&
               g_strcmp0(items[next].table->group, items[placed - 1].table->group) != 0)
            next++;
        if (next == set->count)
            continue;
        BoundAction moved = items[next];
        memmove(&items[placed + 1], &items[placed], (next - placed) * sizeof *items);
        items[placed] = moved;
    }
}

bool bound_action_enabled(const BoundAction *bound)
{
    const UiAction *action = bound->action;
    if (action->enabled_with)
        return action->enabled_with(bound->self, action->argument);
    return !action->enabled || action->enabled(bound->self);
}

void bound_action_run(const BoundAction *bound)
{
    const UiAction *action = bound->action;
    if (action->run_with)
        action->run_with(bound->self, action->argument);
    else
        action->run(bound->self);
}
