#include "engine/trace/java_program.h"

#include <string.h>

enum { LONGEST_OUTPUT_LINE = 2000, FAILURES_KEPT = 8192 };

static void free_failure(void *failure)
{
    g_free(((TaskFailure *)failure)->text);
    g_free(failure);
}

static void free_output_line(void *line)
{
    g_string_free(((OutputLine *)line)->text, TRUE);
    g_free(line);
}

JavaProgram *java_program_new(void)
{
    JavaProgram *program = g_new0(JavaProgram, 1);
    program->failures = g_hash_table_new_full(NULL, NULL, NULL, free_failure);
    return program;
}

void java_program_free(JavaProgram *program)
{
    for (void *line; (line = g_queue_pop_head(&program->output));)
        free_output_line(line);
    g_hash_table_unref(program->failures);
    g_free(program);
}

static OutputLine *open_line(JavaProgram *program, StepNumber step, bool is_error)
{
    OutputLine *line = g_queue_peek_tail(&program->output);
    if (line && line->is_open && line->is_error == is_error &&
        line->text->len < LONGEST_OUTPUT_LINE)
        return line;
    if (program->output.length == OUTPUT_LINES_KEPT)
        free_output_line(g_queue_pop_head(&program->output));
    line = g_new(OutputLine, 1);
    *line = (OutputLine){.step = step, .is_error = is_error, .text = g_string_new(NULL)};
    g_queue_push_tail(&program->output, line);
    return line;
}

// Takes a finished escape sequence, such as a log's colour, off the end. It may come in pieces, so
// this is false while more of it is due.
static bool drop_escape(GString *text)
{
    const char *start = strrchr(text->str, '\033');
    if (!start)
        return true;
    char last = text->str[text->len - 1];
    bool is_csi = start[1] == '[' && start[2] && last >= '@' && last <= '~';
    if (!is_csi && !(start[1] == ']' && last == '\a'))
        return false;
    g_string_truncate(text, (gsize)(start - text->str));
    return true;
}

static void put_byte(OutputLine *line, char byte)
{
    line->is_open = byte != '\n';
    if (byte == '\n' || byte == '\r') {
        line->starts_over = true;
        return;
    }
    if (line->starts_over) // as a progress bar does
        g_string_truncate(line->text, 0);
    line->starts_over = false;
    line->has_escape |= byte == '\033';
    if (byte == '\t')
        g_string_append(line->text, "    ");
    else
        g_string_append_c(line->text, byte ? byte : '\1');
    line->has_escape = line->has_escape && !drop_escape(line->text);
}

void java_program_print(JavaProgram *program, StepNumber step, bool is_error, const char *bytes,
                        size_t size)
{
    for (const char *end = bytes + size; bytes < end;) {
        OutputLine *line = open_line(program, step, is_error);
        line->is_open = true;
        for (; bytes < end && line->is_open && line->text->len < LONGEST_OUTPUT_LINE; bytes++)
            put_byte(line, *bytes);
    }
}

void java_program_note_failure(JavaProgram *program, TaskId task, TaskFailure failure)
{
    if (g_hash_table_size(program->failures) >= FAILURES_KEPT)
        return;
    failure.text = g_strdup(failure.text);
    g_hash_table_insert(program->failures, GUINT_TO_POINTER(task),
                        g_memdup2(&failure, sizeof failure));
}

const TaskFailure *java_program_failure(const JavaProgram *program, TaskId task)
{
    return g_hash_table_lookup(program->failures, GUINT_TO_POINTER(task));
}

const char *source_line_code(const SourceLine *line)
{
    if (!line || !line->file || line->number < 1 || line->number > line->file->line_count)
        return NULL;
    const char *code = line->file->lines[line->number - 1];
    return code + strspn(code, " ");
}
