#include "tui/cli/output.h"

#include "tui/terminal/terminal.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

G_GNUC_PRINTF(2, 0) static void print_safely(FILE *out, const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    g_autofree char *printable = text_printable(text);
    fputs(printable, out);
}

G_GNUC_PRINTF(1, 2) static void complain(const char *format, ...)
{
    fflush(stdout); // keeps the order when both go to one place
    va_list arguments;
    va_start(arguments, format);
    print_safely(stderr, format, arguments);
    va_end(arguments);
}

G_GNUC_PRINTF(1, 0) static void complain_as_program(const char *format, va_list arguments)
{
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    complain("poolscope: %s\n", message);
}

void cli_print(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_safely(stdout, format, arguments);
    va_end(arguments);
}

ExitStatus cli_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    complain_as_program(format, arguments);
    va_end(arguments);
    return STATUS_BAD_INPUT;
}

ExitStatus cli_fault(const char *line)
{
    complain("%s\n", line);
    return STATUS_BAD_INPUT;
}

ExitStatus cli_misuse(const Command *command, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    complain_as_program(format, arguments);
    va_end(arguments);
    complain(_("See `poolscope %s%s--help` for examples.\n"), command ? command->name : "",
             command ? " " : "");
    return STATUS_BAD_INPUT;
}

ExitStatus cli_problem(const char *path, const Problem *problem)
{
    g_autofree char *line = i18n_problem_in(path, problem);
    return cli_fault(line);
}

// GLib tells of a failed allocation only through its log. Nothing here may allocate.
static void on_fatal_error(const char *domain, GLogLevelFlags level, const char *message,
                           gpointer data)
{
    if (!strstr(message, "failed to allocate")) {
        g_log_default_handler(domain, level, message, data);
        return;
    }
    terminal_give_back_in_haste();
    fputs(_("poolscope: out of memory. Let fewer tasks or threads wait at once, or end the "
            "run sooner with a line such as: memory heap=256MB\n"),
          stderr);
    _Exit(STATUS_BAD_INPUT);
}

void cli_report_lack_of_memory(void)
{
    static const char *const domains[] = {"GLib", NULL}; // NULL is our own
    for (size_t i = 0; i < G_N_ELEMENTS(domains); i++)
        g_log_set_handler(domains[i], G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_fatal_error, NULL);
}

ExitStatus cli_finish(ExitStatus status)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    return cli_error(_("the output could not be written in full: %s"), strerror(errno));
}
