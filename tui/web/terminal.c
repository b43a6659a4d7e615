// The page's terminal, which has no modes to restore. Its one signal says to paint afresh.
#include "tui/terminal/terminal.h"

#include "tui/terminal/display.h"
#include "tui/widgets/ui.h"

#include <emscripten.h>

// clang-format off
EM_ASYNC_JS(void, sleep_until_woken, (int ms), { await Module.sleep(ms); })
EM_JS(bool, has_signal, (void), { return Module.terminal.changed; })
EM_JS(bool, has_keys, (void), { return Module.keys.length > 0; })
EM_JS(int, take_keys, (char *bytes, size_t size), {
    const keys = Module.keys.splice(0, size);
    HEAPU8.set(keys, bytes);
    return keys.length;
})
// clang-format on

TerminalResult terminal_open(void)
{
    ui_set_mouse(true);
    return display_open() ? TERMINAL_OPENED : TERMINAL_UNKNOWN;
}

void terminal_close(void)
{
    display_close();
}

void terminal_emergency_restore(void)
{
}

bool terminal_was_interrupted(void)
{
    return false;
}

void terminal_pass_on_signal(void)
{
}

// The page tells a click from a drag, so it can always report the one and select with the other.
void terminal_report_mouse(bool report G_GNUC_UNUSED)
{
}

Waking terminal_wait(int ms)
{
    sleep_until_woken(ms);
    return has_signal() ? WOKEN_BY_SIGNAL : has_keys() ? WOKEN_BY_KEYS : WOKEN_BY_TIME;
}

ssize_t terminal_read(char *bytes, size_t size)
{
    return take_keys(bytes, size);
}

bool terminal_handle_signals(void)
{
    display_reset();
    return true;
}
