// ui_run(): sleeps until a key, a signal or a frame is due. Input is handled and painted
// before any tick, so animation never delays a key.
#include "tui/widgets/ui.h"

#include "tui/terminal/decoder.h"
#include "tui/terminal/display.h"
#include "tui/terminal/output.h"
#include "tui/terminal/terminal.h"
#include "tui/widgets/toast.h"

#include <stdio.h>

enum {
    MS = G_TIME_SPAN_MILLISECOND,
    LATE_TICK = 250 * MS, // lateness beyond this, as after Ctrl-Z, does not count as time passing
    WORK_FRAME = 50 * MS,
    READ_BYTES = 4096,
};

typedef struct {
    Decoder *decoder;
    int64_t last_input;
    int64_t clock; // screens have been told of the time up to here
    int64_t last_shown_tick;
} Loop;

static bool mouse_wanted;
static bool input_since_paint;
static GString *exit_text;

bool ui_mouse(void)
{
    return mouse_wanted;
}

void ui_set_mouse(bool on)
{
    mouse_wanted = on;
}

void ui_print_on_exit(const char *format, ...)
{
    if (!exit_text)
        exit_text = g_string_new(NULL);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(exit_text, format, arguments);
    va_end(arguments);
    g_string_append_c(exit_text, '\n');
}

static void print_exit_text(void)
{
    if (!exit_text)
        return;
    output_print("%s", exit_text->str);
    fflush(stdout);
    g_string_free(g_steal_pointer(&exit_text), TRUE);
}

static void handle_input(const Input *input)
{
    // Each of several inputs that come together meets the layout that the one before it made.
    if (input_since_paint)
        ui_draw(display_canvas());
    input_since_paint = true;
    if (input->key == KEY_CTRL('L'))
        display_reset();
    else if (input->kind == INPUT_CLICK)
        ui_click(display_canvas(), input->x, input->y);
    else
        ui_input(input);
}

static void paint(void)
{
    terminal_report_mouse(mouse_wanted);
    ui_draw(display_canvas());
    display_show();
    input_since_paint = false;
}

static void read_keys(Loop *loop)
{
    char bytes[READ_BYTES];
    ssize_t length = terminal_read(bytes, sizeof bytes);
    if (length > 0)
        decoder_feed(loop->decoder, bytes, length);
    else if (length < 0)
        ui_quit();
    loop->last_input = g_get_monotonic_time();
}

// A frame on the heels of a key's would never be seen apart from it, so it waits for half a frame.
// A stream of keys can hold it back by no more than that.
static int64_t frame_deadline(const Loop *loop)
{
    int64_t frame = (int64_t)ui_frame_ms() * MS;
    if (frame == 0)
        return INT64_MAX;
    int64_t due = loop->clock + frame;
    return CLAMP(loop->last_input + frame / 2, due, due + frame / 2);
}

static int64_t decoder_deadline(const Loop *loop)
{
    int timeout_ms = decoder_timeout_ms(loop->decoder);
    return timeout_ms > 0 ? loop->last_input + (int64_t)timeout_ms * MS : INT64_MAX;
}

static Waking wait_for_something(Loop *loop)
{
    int64_t now = g_get_monotonic_time();
    int64_t next_frame = frame_deadline(loop);
    int64_t deadline = MIN(next_frame, MIN(decoder_deadline(loop), toast_deadline()));

    Waking waking =
        terminal_wait(deadline == INT64_MAX ? -1 : (int)((MAX(deadline - now, 0) + MS - 1) / MS));
    if (next_frame == INT64_MAX)
        loop->clock = g_get_monotonic_time();
    return waking;
}

// Returns whether the user or the terminal did anything.
static bool handle_terminal(Loop *loop, Waking waking)
{
    if (waking == WOKEN_BY_SIGNAL) {
        if (!terminal_handle_signals())
            ui_quit();
        return true;
    }
    if (waking == WOKEN_BY_KEYS)
        read_keys(loop);
    else if (g_get_monotonic_time() >= decoder_deadline(loop))
        decoder_flush(loop->decoder);
    else
        return false;
    return true;
}

// Returns whether to paint.
static bool handle_time(Loop *loop)
{
    int64_t now = g_get_monotonic_time();
    bool toast_expired = now >= toast_deadline();
    if (toast_expired)
        toast_dismiss();
    if (now < frame_deadline(loop))
        return toast_expired;
    int64_t elapsed = MIN(now - loop->clock, (int64_t)ui_frame_ms() * MS + LATE_TICK);
    loop->clock = now;
    ui_tick((double)elapsed / G_TIME_SPAN_SECOND);
    // Long work ticks without a pause, and a picture after each slice would slow it down.
    if (ui_frame_ms() == 1 && !toast_expired && now - loop->last_shown_tick < WORK_FRAME)
        return false;
    loop->last_shown_tick = now;
    return true;
}

static void run_until_closed(void)
{
    Loop loop = {.decoder = decoder_new(handle_input), .clock = g_get_monotonic_time()};
    paint();
    while (ui_top()) {
        if (handle_terminal(&loop, wait_for_something(&loop)) && ui_top())
            paint();
        if (handle_time(&loop) && ui_top())
            paint();
    }
    decoder_free(loop.decoder);
}

ExitStatus ui_run(void)
{
    TerminalResult result = terminal_open();
    if (result == TERMINAL_OPENED) {
        run_until_closed();
        terminal_close();
    }
    ui_quit();
    if (result == TERMINAL_ABSENT)
        return output_error(
            _("this command needs a terminal. For output that can go to a file or a "
              "pipe, use `poolscope run FILE`"));
    if (result == TERMINAL_UNKNOWN)
        return output_error(_("cannot draw on a terminal of type \"%s\". Set TERM to match your "
                              "terminal, such as TERM=xterm-256color"),
                            g_getenv("TERM") ? g_getenv("TERM") : "");
    print_exit_text();
    terminal_pass_on_signal();
    return STATUS_DONE;
}
