#include "tui/terminal/output.h"

#include "tui/terminal/terminal.h"
#include "tui/text/encoding.h"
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
    encoding_write(printable, out);
}

G_GNUC_PRINTF(1, 2) static void print_to_stderr(const char *format, ...)
{
    fflush(stdout); // keeps the order when both go to one place
    va_list arguments;
    va_start(arguments, format);
    print_safely(stderr, format, arguments);
    va_end(arguments);
}

void output_print(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_safely(stdout, format, arguments);
    va_end(arguments);
}

void output_status(const char *format, ...)
{
    fputc('\r', stderr);
    va_list arguments;
    va_start(arguments, format);
    print_safely(stderr, format, arguments);
    va_end(arguments);
    fputs("\033[K", stderr);
}

ExitStatus output_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    print_to_stderr("poolscope: %s\n", message);
    return STATUS_BAD_INPUT;
}

ExitStatus output_fault(const char *line)
{
    print_to_stderr("%s\n", line);
    return STATUS_BAD_INPUT;
}

ExitStatus output_problem(const char *path, const Problem *problem)
{
    g_autofree char *line = i18n_problem_in(path, problem);
    return output_fault(line);
}

// GLib tells of a failed allocation only through its log. Nothing here may allocate.
static void on_fatal_error(const char *domain, GLogLevelFlags level, const char *message,
                           gpointer data)
{
    if (!strstr(message, "failed to allocate")) {
        g_log_default_handler(domain, level, message, data);
        return;
    }
    terminal_emergency_restore();
    encoding_write(
        _("poolscope: out of memory. Let fewer tasks or threads wait at once, or end the "
          "run sooner with a line such as: memory heap=256MB\n"),
        stderr);
    _Exit(STATUS_BAD_INPUT);
}

void output_report_lack_of_memory(void)
{
    static const char *const domains[] = {"GLib", NULL}; // NULL is our own
    for (size_t i = 0; i < G_N_ELEMENTS(domains); i++)
        g_log_set_handler(domains[i], G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_fatal_error, NULL);
}

ExitStatus output_finish(ExitStatus status)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    return output_error(_("the output could not be written in full: %s"), strerror(errno));
}
