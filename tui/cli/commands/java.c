#include "engine/scenario/scanner.h"
#include "tui/cli/reports/recorded.h"
#include "tui/cli/usage.h"
#include "tui/screens/jvm/jvm_screen.h"
#include "tui/widgets/ui.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { OPTION_JSON, OPTION_FOR, OPTION_SAVE, OPTION_STEP, OPTION_SUMMARY };

static volatile sig_atomic_t last_signal;

static void note_signal(int number)
{
    last_signal = number;
}

static ExitStatus refuse(const Problem *problem)
{
    g_autofree char *message = i18n_problem(problem);
    return output_error("%s", message);
}

// Ctrl-C reaches the JVM too, and the report then tells how it ended.
static ExitStatus run_without_screen(const JvmSetup *setup, RecordedReportSetup form)
{
    g_autoptr(RecordedReport) report = recorded_report_new(form);
    Recording *recording = recorded_report_recording(report);
    Problem problem = {0};
    Jvm *jvm = jvm_start(setup, recording, &problem);
    if (!jvm)
        return refuse(&problem);
    signal(SIGINT, note_signal);
    signal(SIGTERM, note_signal);
    while (jvm_wait(jvm) && last_signal != SIGTERM)
        if (last_signal == SIGINT)
            jvm_stop(jvm);
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
    bool is_saved = jvm_close(jvm, &problem);
    if (last_signal == SIGTERM)
        raise(SIGTERM);
    if (form.echoes) // standard output is the program's
        dup2(STDERR_FILENO, STDOUT_FILENO);
    recorded_report_print(report);
    return is_saved ? (ExitStatus)recording_state(recording)->exit_status : refuse(&problem);
}

// What is piped in is for the program, so the keys then come from the terminal itself.
static ExitStatus run_on_screen(JvmSetup *setup)
{
    setup->launch.has_input_pipe = isatty(STDIN_FILENO);
    int keyboard = setup->launch.has_input_pipe ? -1 : open("/dev/tty", O_RDWR | O_CLOEXEC);
    Problem problem = {0};
    int status = STATUS_DONE;
    bool is_open = jvm_screen_open(setup, &status, &problem);
    if (keyboard >= 0) {
        dup2(keyboard, STDIN_FILENO);
        close(keyboard);
    }
    if (!is_open)
        return refuse(&problem);
    ExitStatus shown = ui_run();
    return shown ? shown : (ExitStatus)status;
}

static bool read_limit(const char *text, Nanos *limit)
{
    Scanner scanner = {.text = text, .at = text, .line = 1, .problem = &(Problem){0}};
    if (!text || (scan_nanos(&scanner, DURATION_LIMIT, limit) && scan_end(&scanner) && *limit > 0))
        return true;
    output_error(_("--for takes a duration such as 500ms, 10s or 2min, not \"%s\""), text);
    return false;
}

static ExitStatus run(const Arguments *arguments)
{
    const OptionValues *options = arguments->options;
    JvmSetup setup = {.launch = {.arguments = arguments->operands,
                                 .holds_threads = options[OPTION_STEP].value,
                                 .input = STDIN_FILENO},
                      .save_path = options[OPTION_SAVE].value};
    if (!read_limit(options[OPTION_FOR].value, &setup.limit))
        return STATUS_BAD_INPUT;
    bool is_json = options[OPTION_JSON].value;
    if (!is_json && isatty(STDOUT_FILENO))
        return run_on_screen(&setup);
    if (setup.launch.holds_threads)
        return usage_error(arguments->command, _("--step needs a terminal"));
    return run_without_screen(&setup,
                              (RecordedReportSetup){.form = is_json ? REPORT_JSON : REPORT_TEXT,
                                                    .is_summary = options[OPTION_SUMMARY].value,
                                                    .echoes = !is_json});
}

const Command java_command = {
    .name = "java",
    .summary = N_("Run your own Java program, and watch its real pools"),
    .description = N_("It runs `java ARGUMENT...` from JAVA_HOME, or else from PATH, and needs no "
                      "change to the program. Options for poolscope come first. If the output is "
                      "not a terminal, the program's output goes there, and a report to standard "
                      "error. The exit status is the program's."),
    .operands = "ARGUMENT...",
    .min_operands = 1,
    .max_operands = OPERANDS_UNLIMITED,
    .passes_rest_on = true,
    .options =
        {
            [OPTION_JSON] = JSON_OPTION,
            [OPTION_FOR] = {.name = "for",
                            .value = "D",
                            .help = N_("Stop the JVM after this long, such as 10s")},
            [OPTION_SAVE] = {.name = "save",
                             .value = "FILE",
                             .help = N_("Save a recording, which play and run open with no Java")},
            [OPTION_STEP] = {.name = "step",
                             .help = N_("Hold the real threads, and pick who takes each step"),
                             .exclusive = ONE_FORMAT},
            [OPTION_SUMMARY] = {.name = "summary", .help = N_("Leave out the row for each task")},
        },
    .examples =
        {
            {.arguments = "Main.java", .help = N_("Watch a program of one file")},
            {.arguments = "--for 30s --save app.rec -jar app.jar",
             .help = N_("Record half a minute of a server")},
            {.arguments = "--step -cp out Main", .help = N_("Step the JDK's own pool by hand")},
        },
    .run = run,
};
