// A thread's ThreadLocal values, as tags on the thread itself, where they outlast its tasks.
#include "tui/stage/scene/machine.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"

static Label note_of(const ThreadView *thread, const LocalView *local)
{
    if (local->leaked_to)
        return label_of(_("leaked to #%u"), local->leaked_to);
    if (local->is_inherited)
        return label_of("%s", _("inherited"));
    bool is_left = local->owner && (local->owner != thread->task || !thread->task_running);
    return is_left ? label_of(_("left by #%u"), (TaskId)local->owner) : (Label){""};
}

// The fullest form that fits. It has the colour of the task that stored it.
static int draw_tag(const Scene *scene, Area row, const ThreadView *thread, int key, int room)
{
    const LocalView *local = &thread->locals[key];
    const char *mark = local->leaked_to ? "⚠" : "◆", *value = g_quark_to_string(local->value);
    Label tag = label_of(" %s %s=%s ", mark, scene->view->header->locals[key].name, value);
    Label note = note_of(thread, local);
    note = *note.text ? label_of(" %s ", note.text) : note;
    if (text_width(tag.text) + text_width(note.text) > room)
        note = (Label){""};
    if (text_width(tag.text) > room)
        tag = label_of("%s%s", mark, value);
    if (text_width(tag.text) > room)
        tag = label_of("%s", mark);
    Style colour = local->leaked_to ? ROLE_BAD
                   : local->owner   ? style_of_task(local->owner)
                                    : ROLE_ACCENT;
    int width = MIN(text_width(tag.text) + text_width(note.text), room);
    Area cells = area_take_right(&row, width);
    int x = draw_text(cells, 0, 0, colour | STYLE_REVERSE | STYLE_BOLD, tag.text);
    draw_text(cells, x, 0, colour | (local->leaked_to ? STYLE_BOLD : 0), note.text);
    return width;
}

int locals_draw(const Scene *scene, Area row, const ThreadView *thread, int room)
{
    enum { LEAST_TAG = 12 };
    int keys[LOCAL_LIMIT], count = 0, used = 0;
    for (int leaked = 1; leaked >= 0; leaked--)
        for (int key = 0; key < scene->view->header->local_count; key++)
            if (thread->locals[key].value && (thread->locals[key].leaked_to != 0) == leaked)
                keys[count++] = key;
    int shown = MIN(count, MAX(room / LEAST_TAG, 1));
    if (shown < count && room > LEAST_TAG / 2)
        used = row.width - draw_right(row, 0, ROLE_TEXT, "+%d", count - shown);
    for (int i = shown; i > 0; i--)
        used += draw_tag(scene, area_part(row, 0, 0, row.width - used, 1), thread, keys[i - 1],
                         (room - used) / i - 1) +
                1;
    return used;
}
