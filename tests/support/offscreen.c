#include "tests/support/offscreen.h"

#include "tests/support/home.h"
#include "tests/support/key_names.h"
#include "tests/support/test.h"
#include "tui/screens/features.h"
#include "tui/terminal/decoder.h"

#include <string.h>

static Canvas *canvas;
static char *canvas_as_text;

// Screens keep runs and progress, which must not land among the user's own.
__attribute__((constructor)) static void move_into_test_home(void)
{
    g_setenv("HOME", home_path(), TRUE);
    g_unsetenv("XDG_STATE_HOME");
}

__attribute__((constructor)) static void register_features(void)
{
    features_register();
}

void offscreen_resize(int width, int height)
{
    canvas_free(canvas);
    canvas = canvas_new(width, height);
}

const Canvas *offscreen_canvas(void)
{
    if (!canvas)
        offscreen_resize(UI_MIN_WIDTH, UI_MIN_HEIGHT);
    ui_draw(canvas);
    return canvas;
}

const char *offscreen_text(void)
{
    g_free(canvas_as_text);
    canvas_as_text = canvas_text(offscreen_canvas());
    return canvas_as_text;
}

static void handle(const Input *input)
{
    offscreen_canvas();
    if (input->kind == INPUT_CLICK)
        ui_click(canvas, input->x, input->y);
    else
        ui_input(input);
}

void offscreen_type(const char *text)
{
    Decoder *decoder = decoder_new(handle);
    decoder_feed(decoder, text, strlen(text));
    decoder_flush(decoder);
    decoder_free(decoder);
}

void offscreen_press(const char *keys)
{
    g_autofree char *bytes = key_names_to_bytes(keys);
    offscreen_type(bytes);
}

void offscreen_press_until(const char *key, const char *text)
{
    enum { MOST_PRESSES = 1000 };
    for (int i = 0; i < MOST_PRESSES && !strstr(offscreen_text(), text); i++) {
        offscreen_press(key);
        offscreen_finish_work();
    }
    assert_contains(offscreen_text(), text);
}

void offscreen_select(const char *label)
{
    g_autofree char *marked = g_strconcat("▶ ", label, NULL);
    offscreen_press_until("Down", marked);
}

void offscreen_pass(double seconds)
{
    while (seconds > 0 && ui_frame_ms() > 0) {
        double frame = (double)ui_frame_ms() * G_TIME_SPAN_MILLISECOND / G_TIME_SPAN_SECOND;
        ui_tick(MIN(frame, seconds));
        seconds -= frame;
    }
}

void offscreen_finish_work(void)
{
    while (ui_frame_ms() == 1)
        ui_tick(0);
}
