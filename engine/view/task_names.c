#include "engine/view/task_names.h"

typedef struct {
    TaskId first; // it holds up to the next entry's first
    GQuark name;
} Entry;

static const Entry *entry_at(const TaskNames *names, guint index)
{
    return &g_array_index(names->entries, Entry, index);
}

TaskNames task_names_copy(const TaskNames *names)
{
    return (TaskNames){.entries = names->entries ? g_array_ref(names->entries) : NULL,
                       .count = names->count};
}

void task_names_clear(TaskNames *names)
{
    g_clear_pointer(&names->entries, g_array_unref);
}

// Another copy may have gone further. If that was along another branch, the two must part.
static void append(TaskNames *names, Entry entry)
{
    bool is_behind = names->entries && names->count < names->entries->len;
    const Entry *there = is_behind ? entry_at(names, names->count) : NULL;
    if (!names->entries || (there && (there->first != entry.first || there->name != entry.name))) {
        GArray *own = g_array_new(FALSE, FALSE, sizeof(Entry));
        if (names->entries)
            g_array_append_vals(own, names->entries->data, names->count);
        task_names_clear(names);
        names->entries = own;
    }
    if (names->count++ == names->entries->len)
        g_array_append_val(names->entries, entry);
}

void task_names_add(TaskNames *names, const TraceHeader *header, const Event *offered)
{
    const Body *body = header->has_task_names ? header_body(header, offered->offer.body) : NULL;
    GQuark name = body ? body->name : 0;
    if (name != (names->count ? entry_at(names, names->count - 1)->name : 0))
        append(names, (Entry){.first = offered->task, .name = name});
}

const char *task_name_in(const TaskNames *names, TaskId task)
{
    guint low = 0;
    for (guint high = names->count; low < high;) {
        guint middle = (low + high) / 2;
        if (entry_at(names, middle)->first <= task)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? g_quark_to_string(entry_at(names, low - 1)->name) : NULL;
}

TaskId task_called_in(const TaskNames *names, const char *name, TaskId last)
{
    GQuark wanted = g_quark_try_string(name);
    for (guint i = names->count; wanted && i-- > 0; last = entry_at(names, i)->first - 1)
        if (entry_at(names, i)->name == wanted)
            return last;
    return 0;
}
