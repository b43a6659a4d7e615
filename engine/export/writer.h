// Writes a scenario's statements as Java, and notes which of the template's helpers they call.
#pragma once

#include "engine/export/code.h"
#include "engine/scenario/verb.h"

typedef struct {
    const Scenario *scenario;
    GHashTable *needs; // a set of the names in the template's conditions
    const char *pools[POOL_LIMIT], *locals[LOCAL_LIMIT]; // their variables
    Nanos horizon;  // at which the model's run is cut off, if it is
    Nanos lateness; // that the program may have by then, without seeing what the model did not
    GString *code;
    int depth;
} Writer;

void writer_need(Writer *writer, const char *name);
bool writer_needs(const Writer *writer, const char *name);

// One whole line, at the current depth.
void writer_line(Writer *writer, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Nothing for a declaration.
void writer_statement(Writer *writer, const Statement *statement);

// A statement's line. Each takes its `call` over.
void writer_log(Writer *writer, const Statement *statement, char *call);
void writer_then_give_way(Writer *writer, char *call);

// The scripts, as the rest of main().
void writer_main(Writer *writer);

// Pieces of a line; free them with g_free. `key` holds the arguments of the template's Draw.
char *writer_call(Writer *writer, const char *helper, char *arguments); // takes them over
char *writer_lambda(Writer *writer, const Statement *statement);        // of its tasks
char *writer_sleep(Writer *writer, const Duration *duration, const char *key);
char *writer_shutdown(const Writer *writer, const char *pool);
char *writer_duration(Writer *writer, Nanos length);
char *writer_drawn_duration(Writer *writer, const Duration *duration, const char *key);
