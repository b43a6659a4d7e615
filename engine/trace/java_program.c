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

void java_program_print(JavaProgram *program, StepNumber step, bool is_error, const char *bytes,
                        size_t size)
{
    for (const char *end = bytes + size; bytes < end;) {
        OutputLine *line = open_line(program, step, is_error);
        line->is_open = true;
        for (; bytes < end && line->is_open && line->text->len < LONGEST_OUTPUT_LINE; bytes++) {
            line->is_open = *bytes != '\n';
            if (*bytes == '\t')
                g_string_append(line->text, "    ");
            else if (*bytes != '\n' && *bytes != '\r')
                g_string_append_c(line->text, *bytes ? *bytes : '\1');
        }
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
