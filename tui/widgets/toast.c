#include "tui/widgets/toast.h"

#include "tui/text/text.h"
#include "tui/text/wrap.h"
#include "tui/widgets/prose.h"
#include "tui/widgets/ui.h"

enum { SHOWN_SECONDS = 5, MOST_LINES = 6 };

static struct {
    char *text;
    Style style;
    int64_t deadline;
} toast;

void ui_toast(Style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_free(toast.text);
    toast.text = text;
    toast.style = style;
    toast.deadline = g_get_monotonic_time() + SHOWN_SECONDS * G_TIME_SPAN_SECOND;
}

void toast_dismiss(void)
{
    g_clear_pointer(&toast.text, g_free);
}

int64_t toast_deadline(void)
{
    return toast.text ? toast.deadline : INT64_MAX;
}

void toast_draw(Area area)
{
    if (!toast.text)
        return;
    int width = MIN(text_width(toast.text), area.width - 2 * FRAME_COLUMNS);
    g_autoptr(GArray) lines = wrap_lines(toast.text, width);
    Area strip = area_take_bottom(&area, MIN((int)lines->len, MOST_LINES) + FRAME_ROWS);
    Area box = area_centered(strip, width + FRAME_COLUMNS, strip.height);
    draw_wrapped(area_inset(draw_box(box, toast.style, NULL), 1, 0), toast.style | STYLE_BOLD,
                 toast.text);
}
