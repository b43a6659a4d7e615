// The parser's state, and what a statement's `parse` has to work with. parse.c reads the lines.
#pragma once

#include "engine/scenario/options.h"
#include "engine/scenario/verb.h"

struct Parser {
    Scenario *scenario;
    Scanner scanner;
    bool is_action; // typed into a run that has begun, so nothing may be declared
    int64_t tasks;  // that the statements so far will make
    Place first_uses[RESOURCE_LIMIT];
    bool has_seen[STATEMENT_KIND_COUNT];
    const Statement *needs_thread_pool; // the first that does; the pool may be declared below it

    // Only while a file is read.
    Script *script;         // main, or the open block's
    const Statement *block; // the one that opened it; NULL outside one
    GArray *entry_lines;    // of Scanner: read last, when all the threads have their names
    GHashTable *copies;     // how often each thread name has been asked for
};

const Keyword *verb_words(void);
extern const Keyword action_words[];

// An empty scenario, which takes the source over.
Scenario *scenario_new(char *source, int first_line);
bool thread_name_is_free(const Scenario *scenario, const char *name);

// Zeroed memory, or a copy of text, that lasts as long as the scenario.
void *parser_alloc(Parser *parser, size_t size);
const char *parser_copy(Parser *parser, const char *text, size_t length);

// For the rest of the line, from the scanner's position.
Statement *parser_new_statement(Parser *parser);

// A name that is taken, or that a schedule would misread, gets a number after it.
Script *parser_new_script(Parser *parser, const char *wanted);

// Counts that many runs of the statement's body against the limit.
bool parser_count_tasks(Parser *parser, const Statement *statement, double copies);

// The usual values of a Verb's `parse`.
bool parse_no_arguments(Parser *parser, Statement *statement);
bool parse_duration_argument(Parser *parser, Statement *statement);

// NULL if it is wrong. `depth` is how many brackets it stands in.
const Body *parse_body(Parser *parser, const Statement *statement, int depth);
bool body_ends(Scanner *scanner);

// "3 x", or else 1.
bool scan_copies(Scanner *scanner, int *copies);

// The index of the resource that is named next. It may be declared further down.
bool parse_resource_name(Parser *parser, int *resource);

// A statement for a thread of its own, up to the end of the line.
const Statement *parse_action(Parser *parser);

// Adds the line's entries to the scenario's schedule.
bool parse_entries(Parser *parser);

// These record a problem with that word, and return false.
bool refuse_for_executor(Problem *problem, Place place, const char *word, ExecutorKind executor);
bool said_twice(Problem *problem, Place place, const char *word);
