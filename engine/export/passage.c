// Makes a passage, and wraps its lines.
#include "engine/export/line_break.h"
#include "engine/export/passage_writer.h"

#include <string.h>

enum {
    INDENT = 4,
    DEEPEST = 5,         // deeper blocks are indented no further
    NAME_ROOM = 6,       // " ◀main"
    CHIP_ROOM = 4,       // " #4 "
    MARKED_COLUMNS = 37, // the rest of a full line holds a chip and the longest word
};

static int first_line_columns(const PassageWriter *writer, Room room)
{
    switch (writer->columns == PASSAGE_UNWRAPPED ? ROOM_NONE : room) {
    case ROOM_FOR_NAME:
        return writer->columns - (writer->header->scripts->len > 1 ? NAME_ROOM : 0);
    case ROOM_FOR_CHIP:
        return writer->columns - CHIP_ROOM;
    case ROOM_FOR_TASKS:
        return MIN(writer->columns - CHIP_ROOM, MARKED_COLUMNS);
    case ROOM_IN_LOOP:
        return MIN(writer->columns, MARKED_COLUMNS);
    default:
        return writer->columns;
    }
}

int passage_write(PassageWriter *writer, Room room, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *code = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    int first = passage_length(writer->passage), call = -1;
    int indent = MIN(writer->depth, DEEPEST) * INDENT, hanging = indent + INDENT;
    int columns = first_line_columns(writer, room);
    for (const char *rest = code; *rest; indent = hanging, columns = writer->columns) {
        size_t length = java_line_break(rest, columns - indent, writer->columns - hanging);
        int width = java_width(rest, length);
        if (indent + width >
            MAX(PASSAGE_COLUMNS, writer->columns)) // a very long name gives up its indent
            indent = MAX(PASSAGE_COLUMNS - width, 0);
        JavaLine line = {.code = g_strdup_printf("%*s%.*s", indent, "", (int)length, rest),
                         .width = indent + width};
        if (call < 0 && writer->callee && strstr(line.code, writer->callee))
            call = passage_length(writer->passage);
        g_array_append_val(writer->passage->lines, line);
        rest += length + (rest[length] == ' ');
    }
    return MAX(call, first);
}

char *java_task_lookup(const PassageWriter *writer, const char *helper)
{
    const StatementInfo *statement = header_statement(writer->header, writer->part->statement);
    if (!statement->task_name)
        return g_strdup_printf("%s(%u)", helper, statement->task);
    g_autofree char *name = java_string(JAVA_ON_SCREEN, g_quark_to_string(statement->task_name));
    return g_strdup_printf("%s(%s)", helper, name);
}

char *java_pool(const PassageWriter *writer, int pool)
{
    return pool == UNKNOWN_POOL ? java_task_lookup(writer, "poolOf")
                                : g_strdup(writer->outline->pools[pool].variable);
}

static bool starts_thread(const PassageWriter *writer, int pool)
{
    return pool != UNKNOWN_POOL && pool_is_bare_threads(&writer->header->pools[pool]);
}

char *java_execute_opening(const PassageWriter *writer, int pool)
{
    g_autofree char *variable = java_pool(writer, pool);
    return starts_thread(writer, pool) ? g_strdup("new Thread(")
                                       : g_strconcat(variable, ".execute(", NULL);
}

const char *java_execute_closing(const PassageWriter *writer, int pool)
{
    return starts_thread(writer, pool) ? ").start()" : ")";
}

void passage_count_thread(PassageWriter *writer, bool opens)
{
    writer->passage->lambda_count +=
        opens == javac_numbers_outer_lambdas_first(writer->header->jdk);
}

static void write_opener(PassageWriter *writer, const ThreadBlock *block)
{
    passage_count_thread(writer, true);
    if (block->hook)
        passage_write(writer, ROOM_NONE, "Thread hook%s = new Thread(() -> {",
                      block->hook > 1 ? number_text(block->hook).text : "");
    else
        passage_write(writer, ROOM_NONE, "new Thread(() -> {");
    writer->depth = 1;
    if (block->needs_try)
        passage_write(writer, ROOM_NONE, "try {");
}

static void write_closer(PassageWriter *writer, const ThreadBlock *block, int script)
{
    g_autofree char *name = java_string(
        JAVA_ON_SCREEN,
        header_thread_name(writer->header, thread_id(THREAD_SCRIPT, (uint32_t)script)).text);
    writer->depth = 1;
    if (block->needs_try && writer->columns < PASSAGE_COLUMNS) {
        passage_write(writer, ROOM_NONE, "} catch (Exception e) {");
        passage_write(writer, ROOM_NONE, "    e.printStackTrace(); }");
    } else if (block->needs_try) {
        passage_write(writer, ROOM_NONE, "} catch (Exception e) { e.printStackTrace(); }");
    }
    writer->depth = 0;
    passage_count_thread(writer, false);
    passage_write(writer, ROOM_NONE, block->hook ? "}, %s);" : "}, %s).start();", name);
    if (block->hook)
        passage_write(writer, ROOM_NONE, "Runtime.getRuntime().addShutdownHook(hook%s);",
                      block->hook > 1 ? number_text(block->hook).text : "");
}

static void clear_line(void *line)
{
    g_free(((JavaLine *)line)->code);
    g_free(((JavaLine *)line)->comment);
}

Passage *passage_new(const Outline *outline, int part, int columns)
{
    Passage *passage = g_new(Passage, 1);
    *passage = (Passage){.lines = g_array_new(FALSE, FALSE, sizeof(JavaLine)),
                         .lambdas = g_array_new(FALSE, FALSE, sizeof(Lambda))};
    g_array_set_clear_func(passage->lines, clear_line);
    PassageWriter writer = {.outline = outline,
                            .header = outline->header,
                            .passage = passage,
                            .columns = columns,
                            .part = outline_part(outline, part)};
    int script = outline_part(outline, part)->script;
    const ThreadBlock *block = &outline->blocks[script];
    switch (outline_part(outline, part)->kind) {
    case PART_POOLS:
        passage_write_pools(&writer);
        break;
    case PART_SETUP:
        passage_write_setup(&writer);
        break;
    case PART_STATEMENT:
        writer.depth = (script != 0) + block->needs_try;
        passage_write_statement(&writer, part);
        break;
    case PART_OPENER:
        write_opener(&writer, block);
        break;
    case PART_CLOSER:
        write_closer(&writer, block, script);
        break;
    }
    return passage;
}

void passage_free(Passage *passage)
{
    if (!passage)
        return;
    g_array_unref(passage->lines);
    g_array_unref(passage->lambdas);
    g_free(passage);
}

const Lambda *passage_lambda(const Passage *passage, int body)
{
    for (guint i = 0; i < passage->lambdas->len; i++)
        if (g_array_index(passage->lambdas, Lambda, i).body == body)
            return &g_array_index(passage->lambdas, Lambda, i);
    return NULL;
}

int passage_line_of(const Passage *passage, const Action *action)
{
    for (int line = 0; action && line < passage_length(passage); line++)
        if (passage_line(passage, line)->action == action)
            return line;
    return -1;
}

char *passages_text(const Outline *outline, int columns)
{
    GString *text = g_string_new(NULL);
    for (int part = 0; part < outline->scripted; part++) {
        Passage *passage = passage_new(outline, part, columns);
        for (int i = 0; i < passage_length(passage); i++) {
            const JavaLine *line = passage_line(passage, i);
            g_string_append_printf(text, "%s%s%s\n", line->code, line->comment ? " " : "",
                                   line->comment ? line->comment : "");
        }
        passage_free(passage);
    }
    return g_string_free(text, FALSE);
}
