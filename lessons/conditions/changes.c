#include "lessons/conditions/changes.h"

enum { SHORT_LIST = 1024, ENTRIES_EACH = 4 };

void changes_add(Changes *changes, uint32_t id)
{
    if (id)
        g_array_append_val(changes->ids, id);
}

void changes_restart(Changes *changes)
{
    if (!changes->ids)
        changes->ids = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    changes->dropped += changes->ids->len;
    g_array_set_size(changes->ids, 0);
}

bool changes_are_long(const Changes *changes, uint32_t population)
{
    return changes->ids->len > SHORT_LIST + ENTRIES_EACH * population;
}

void changes_clear(Changes *changes)
{
    g_clear_pointer(&changes->ids, g_array_unref);
}

uint32_t changes_at(const Changes *changes, uint64_t *bookmark)
{
    *bookmark = MAX(*bookmark, changes->dropped);
    uint64_t index = *bookmark - changes->dropped;
    return index < changes->ids->len ? g_array_index(changes->ids, uint32_t, index) : 0;
}
