#include "tui/cli/manual/reference.h"

#include "tui/cli/cli.h"
#include "tui/cli/commands/list.h"
#include "tui/cli/usage.h"
#include "tui/screens/home/contents.h"
#include "tui/screens/home/home.h"
#include "tui/screens/lesson/lesson.h"
#include "tui/screens/play/play.h"
#include "tui/widgets/help.h"
#include "tui/widgets/ui.h"

static void write_options(const Notation *notation, const Option *options, int count)
{
    if (count > 0)
        notation->begin_table("Option");
    for (int i = 0; i < count; i++) {
        g_autofree char *usage = usage_of_option(&options[i]);
        notation->row(usage, options[i].help);
    }
}

static void write_command(const Notation *notation, const Command *command)
{
    g_autofree char *usage = usage_line(command);
    g_autofree char *about = g_strconcat(command->summary, command->description ? ". " : ".",
                                         command->description, NULL);
    notation->subsection(command->name);
    notation->usage(usage);
    notation->paragraph(about);
    write_options(notation, command->options, command_option_count(command));
    notation->begin_examples();
    for (int i = 0; i < COMMAND_MAX_EXAMPLES && command->examples[i].arguments; i++) {
        g_autofree char *line = usage_of_example(command->name, &command->examples[i]);
        notation->example(line, command->examples[i].help);
    }
    notation->end_examples();
}

static void write_commands(const Notation *notation)
{
    notation->section("Commands");
    notation->paragraph("Without a command, poolscope opens its home screen. Where FILE is a "
                        "scenario, the name of a built-in example will do. Where no screen is "
                        "shown, FILE may be \"-\" for standard input.");
    for (CommandList command = cli_commands; *command; command++)
        write_command(notation, *command);
    notation->section("Options for every command");
    write_options(notation, cli_global_options, GLOBAL_OPTION_COUNT);
}

static void open_bare_screen(void)
{
    static const ScreenType bare = {0};
    ui_push(&bare, NULL);
}

static void open_sandbox(void)
{
    play_screen_open(play_sandbox_scenario(), (PlayOptions){0});
}

static void open_lesson(void)
{
    lesson_screen_open(course_list(KIND_LESSON).entries, (LessonOptions){0});
}

// An action with no key stands in for the one before it while that one's key is taken.
static bool is_menu_twin(const ActionSet *set, const BoundAction *bound)
{
    return bound > set->items && g_strcmp0(bound[-1].action->help, bound->action->help) == 0;
}

// Lists the top screen's actions, but for those that an earlier screen had too.
static void write_new_actions(const Notation *notation, GHashTable *listed)
{
    ActionSet set;
    ui_actions(0, &set);
    actions_sort_by_group(&set);
    notation->begin_table("Keys");
    for (const BoundAction *bound = set.items; bound < set.items + set.count; bound++) {
        if (!bound->action->help || !g_hash_table_add(listed, (gpointer)bound->action) ||
            is_menu_twin(&set, bound))
            continue;
        g_autofree char *keys = help_keys(bound->action);
        notation->row(keys, _(bound->action->help));
    }
}

static void write_keys(const Notation *notation)
{
    static const struct {
        const char *title;
        void (*open)(void);
    } screens[] = {
        {.title = "On every screen", .open = open_bare_screen},
        {.title = "On the home screen", .open = home_screen_open},
        {.title = "In the lists of lessons and tools", .open = contents_screen_open},
        {.title = "Wherever a run is shown", .open = open_sandbox},
        {.title = "In a lesson or a challenge", .open = open_lesson},
    };
    notation->section("Keys");
    notation->paragraph(
        "The footer shows up to five keys that matter now, and \"?\" lists all of them. "
        "Where a key stands twice, it does whichever fits the moment.");
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    open_bare_screen(); // so that q goes back on each of them, and does not quit
    for (size_t i = 0; i < G_N_ELEMENTS(screens); i++) {
        screens[i].open();
        notation->subsection(screens[i].title);
        write_new_actions(notation, listed);
    }
    ui_quit();
}

static void write_surroundings(const Notation *notation)
{
    notation->section("Exit status");
    notation->begin_table("Status");
    notation->row("0", "Done");
    notation->row("1", "A violation, an incomplete search or a failed check");
    notation->row("2", "Bad input or use, or output that could not be written");

    notation->section("Environment");
    notation->begin_table("Variable");
    notation->row("LANGUAGE LC_ALL LC_MESSAGES LANG", "Chinese, if the first that is set says zh");
    notation->row("LC_ALL LC_CTYPE LANG",
                  "The terminal's encoding. Drawing is in ASCII unless that is UTF-8");
    notation->row("NO_COLOR", "No colours, unless --theme or the menu chooses some");
    notation->row("COLORFGBG", "Tells a light background from a dark one");
    notation->row("XDG_STATE_HOME",
                  "Progress and kept runs are in its folder poolscope; unless it is an absolute "
                  "path, in ~/.local/state/poolscope");
}

void reference_write(const Notation *notation)
{
    write_commands(notation);
    write_keys(notation);
    write_surroundings(notation);
}
