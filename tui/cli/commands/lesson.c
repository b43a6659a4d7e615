// poolscope lesson: a lesson, a challenge or a playlist on screen.
#include "tui/screens/lesson/lesson.h"

#include "engine/base/platform.h"
#include "tui/cli/named_lessons.h"
#include "tui/cli/usage.h"
#include "tui/screens/study/agenda.h"
#include "tui/screens/study/tracking.h"
#include "tui/terminal/output.h"
#include "tui/widgets/ui.h"

enum { OPTION_PRESENT, OPTION_STUDY, OPTION_STOP };
enum { ONE_USE = 1 };

static ExitStatus take_playlist(const Arguments *arguments)
{
    const char *wanted = arguments->operands[0];
    if (arguments->options[OPTION_STOP].value)
        return usage_error(arguments->command, _("--stop is for a single lesson"));

    Playlist *playlist = cli_load_playlist(wanted);
    if (!playlist)
        return STATUS_BAD_INPUT;
    if (arguments->options[OPTION_PRESENT].value)
        playlist->use = PLAYLIST_PRESENT;
    if (arguments->options[OPTION_STUDY].value)
        playlist->use = PLAYLIST_STUDY;
    agenda_open(playlist);
    return ui_run();
}

static ExitStatus take_lesson(const Arguments *arguments)
{
    const char *wanted = arguments->operands[0];
    if (playlist_is_meant(wanted))
        return take_playlist(arguments);
    int64_t stop = 1;
    if (!option_integer(arguments, OPTION_STOP, 1, SECTION_LIMIT, &stop))
        return STATUS_BAD_INPUT;
    LessonFile file = cli_find_lesson(wanted);
    if (!file.path)
        return STATUS_BAD_INPUT;

    LessonOptions options = {
        .presenting = arguments->options[OPTION_PRESENT].value,
        .section = (int)stop - 1,
        .hooks = tracking_hooks(),
    };
    g_autofree char *fault = lesson_screen_open_file(file, options);
    if (fault)
        return output_fault(fault);
    if (options.presenting)
        ui_toast(ROLE_ACCENT, "%s",
                 platform.has_shell
                     ? _("For your notes, run poolscope notes --follow in a second terminal.")
                     : _("The menu, on m, opens your notes in a second window."));
    return ui_run();
}

const Command lesson_command = {
    .name = "lesson",
    .summary = N_("Take a lesson or a challenge"),
    .description =
        N_("A FILE may also be a .playlist or a folder of lessons. Two playlists are built in: "
           "short, the track for newcomers, and class, for 45 minutes on a projector."),
    .operands = "NUMBER|NAME|FILE",
    .min_operands = 1,
    .max_operands = 1,
    .options =
        {
            [OPTION_PRESENT] = {.name = "present",
                                .help = N_("Enlarge it for a projector, driven by a clicker"),
                                .exclusive = ONE_USE},
            [OPTION_STUDY] = {.name = "study",
                              .help = N_("Take a playlist yourself, and save your progress"),
                              .exclusive = ONE_USE},
            [OPTION_STOP] = {.name = "stop", .value = "N", .help = N_("Open at this stop")},
        },
    .examples = {{.arguments = "3", .help = N_("Take lesson 3")},
                 {.arguments = "c1", .help = N_("Try the first challenge")},
                 {.arguments = "class", .help = N_("Teach the 45-minute class")},
                 {.arguments = "monday.playlist --study", .help = N_("Do a playlist as homework")},
                 {.arguments = "my-lesson.md --present", .help = N_("Show your own to a class")}},
    .saved_jdk = SAVED_JDK_UPDATED,
    .run = take_lesson,
};
