#include "tui/widgets/toast.h"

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

bool toast_draw(Canvas *canvas)
{
    if (!toast.text)
        return false;
    Area area = canvas_area(canvas);
    g_autoptr(GArray) lines = wrap_lines(toast.text, area.width - 2);
    int rows = MIN((int)lines->len, MOST_LINES);
    if (rows > 1)
        canvas_push_up(canvas, rows - 1);
    Area strip = area_take_bottom(&area, rows);
    Style style = toast.style | STYLE_REVERSE;
    draw_fill(strip, style, " ");
    draw_wrapped(area_inset(strip, 1, 0), style, toast.text);
    return true;
}
