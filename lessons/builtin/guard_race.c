#include "lessons/builtin/guard_race.h"

#include "lessons/builtin/builtin.h"

const char *guard_race_text(Guard guard)
{
    g_autofree char *path = g_strdup_printf("lessons/content/guards/%s.pool", guard_name(guard));
    return builtin_find(path)->text;
}
