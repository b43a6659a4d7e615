#include "tui/stage/panel_list.h"

#define PANEL_DECLARATION(id, panel) extern const Panel panel;
#define PANEL_ADDRESS(id, panel) &panel,

PANELS(PANEL_DECLARATION)
static const Panel *const panels[PANEL_COUNT] = {PANELS(PANEL_ADDRESS)};

static const char all[] = "all";

const Panel *panel_of(PanelId id)
{
    return panels[id];
}

typedef struct {
    PanelSet all, serving[EXECUTOR_COUNT], in_band[BAND_COUNT];
} Groups;

// Worked out once, since the layout asks dozens of times in each frame.
static const Groups *groups(void)
{
    static Groups known;
    if (known.all)
        return &known;
    for (PanelId id = 0; id < PANEL_COUNT; id++) {
        const Panel *panel = panels[id];
        known.all |= panel->only_by_name ? 0 : PANEL_BIT(id);
        known.in_band[panel->band] |= PANEL_BIT(id);
        for (int executor = 0; executor < EXECUTOR_COUNT; executor++) {
            if (!panel->only_for || panel->only_for & EXECUTOR_BIT(executor))
                known.serving[executor] |= PANEL_BIT(id);
        }
    }
    return &known;
}

PanelSet panels_all(void)
{
    return groups()->all;
}

PanelSet panels_for(const View *view)
{
    return groups()->serving[view_first_pool(view)->settings.executor];
}

PanelSet panels_in(Band band)
{
    return groups()->in_band[band];
}

static int part_count(PanelId id)
{
    int count = 0;
    while (panels[id]->parts && panels[id]->parts[count])
        count++;
    return count;
}

static int first_part_bit(PanelId id)
{
    return id == 0 ? PANEL_COUNT : first_part_bit(id - 1) + part_count(id - 1);
}

static const char *usual_name(PanelId id)
{
    return panels[id]->instead_of ? panels[id]->instead_of : panels[id]->name;
}

// This panel, and those that take its place for the other executors.
static PanelSet with_stand_ins(PanelId id)
{
    PanelSet set = 0;
    for (PanelId other = 0; other < PANEL_COUNT; other++)
        set |= g_str_equal(usual_name(other), usual_name(id)) ? PANEL_BIT(other) : 0;
    return set;
}

PanelSet panels_named(const char *name)
{
    for (PanelId id = 0; id < PANEL_COUNT; id++) {
        if (g_ascii_strcasecmp(name, panels[id]->name) == 0)
            return with_stand_ins(id);
        for (int part = 0; part < part_count(id); part++) {
            if (g_ascii_strcasecmp(name, panels[id]->parts[part]) == 0)
                return PANEL_BIT(id) | PANEL_BIT(first_part_bit(id) + part);
        }
    }
    return g_ascii_strcasecmp(name, all) == 0 ? panels_all() : 0;
}

const char **panels_names(void)
{
    GPtrArray *names = g_ptr_array_new();
    for (PanelId id = 0; id < PANEL_COUNT; id++) {
        g_ptr_array_add(names, (gpointer)panels[id]->name);
        for (int part = 0; part < part_count(id); part++)
            g_ptr_array_add(names, (gpointer)panels[id]->parts[part]);
    }
    g_ptr_array_add(names, (gpointer)all);
    g_ptr_array_add(names, NULL);
    return (const char **)g_ptr_array_free(names, FALSE);
}

PanelId panels_first(PanelSet set)
{
    return (PanelId)__builtin_ctzll(set | PANEL_BIT(PANEL_COUNT));
}

unsigned panels_parts(PanelSet set, PanelId id)
{
    if (!panels[id]->parts)
        return 0;
    return (unsigned)(set >> first_part_bit(id)) & ((1U << part_count(id)) - 1);
}
