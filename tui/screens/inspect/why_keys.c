#include "tui/screens/inspect/why_keys.h"

#include "tui/screens/inspect/breakpoint.h"
#include "tui/screens/inspect/log.h"
#include "tui/screens/inspect/why.h"
#include "tui/text/i18n.h"

static void ask(void *self)
{
    why_ask(self);
}

static void open_log(void *self)
{
    log_open(self);
}

static void choose_breakpoint(void *self)
{
    breakpoint_choose(self);
}

static void repeat_breakpoint(void *self)
{
    breakpoint_repeat(self);
}

// A presenter's clicker sends b or B to blank a slide, which must not disturb the run.
static bool is_presenting(void *self G_GNUC_UNUSED)
{
    return stage_presenting();
}

static bool is_not_presenting(void *self)
{
    return !is_presenting(self);
}

static bool can_repeat(void *self)
{
    return is_not_presenting(self) && breakpoint_can_repeat();
}

static const UiAction actions[] = {
    {.keys = {'w'},
     .label = N_("why?"),
     .help = N_("Ask why, about what is selected or from a list"),
     .footer = FOOTER_HIGH,
     .run = ask},
    {.keys = {'b'},
     .label = N_("run until"),
     .help = N_("Run until a rejection, a line, a task…"),
     .footer = FOOTER_LOW,
     .enabled = is_not_presenting,
     .run = choose_breakpoint},
    {.help = N_("Run until a rejection, a line, a task…"),
     .enabled = is_presenting,
     .run = choose_breakpoint},
    {.keys = {'B'},
     .label = N_("again"),
     .help = N_("Run until the same thing happens again"),
     .footer = FOOTER_ALWAYS,
     .enabled = can_repeat,
     .run = repeat_breakpoint},
    {.keys = {'/'},
     .label = N_("log"),
     .help = N_("Search the log of steps, and jump to one"),
     .footer = FOOTER_LOW,
     .run = open_log},
};

const ActionTable why_actions = {.group = N_("Why?"), ACTIONS(actions)};
