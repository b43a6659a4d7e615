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
    Place common_use;   // the first; the common pool gets its number when the rest are known
    Place stray_prefix; // the first NAME. that is no pool's
    Word stray_name;
    int version; // 0 if the text states none

    // Only while a file is read.
    Script *script;         // main, or the open block's
    const Statement *block; // the one that opened it; NULL outside one
    GArray *schedule_lines; // read last, when all the threads have their names
    GHashTable *copies;     // how often each thread name has been asked for
};

const Keyword *verb_words(void);
extern const Keyword action_words[];

Scenario *scenario_new(void);

// Zeroed memory, or a copy of text, that lasts as long as the scenario.
void *parser_alloc(Parser *parser, size_t size);
const char *parser_copy(Parser *parser, const char *text, size_t length);

// For the rest of the line, from the scanner's position.
Statement *parser_new_statement(Parser *parser);

// A name that is taken, or that a schedule would misread, gets a number after it.
Script *parser_new_script(Parser *parser, const char *wanted);

// Counts that many runs of the statement's body against the limit.
bool parser_count_tasks(Parser *parser, const Statement *statement, double copies);

// The values of a Verb's `parse`.
typedef bool ArgumentParser(Parser *parser, Statement *statement);
ArgumentParser parse_no_arguments, parse_duration_argument;
ArgumentParser parse_pool;
ArgumentParser parse_offers, parse_load, parse_task_number, parse_get, parse_set, parse_exit;
ArgumentParser parse_delay, parse_periodic, parse_async, parse_then, parse_invoke_all;
ArgumentParser parse_local_statement, parse_inheritable, parse_horizon, parse_open_ended, parse_jdk;
ArgumentParser parse_thread_block, parse_on_exit, parse_opener, parse_end;
ArgumentParser parse_resource, parse_guard, parse_cpus, parse_memory, parse_autotune, parse_seed,
    parse_version;

// NULL if it is wrong. `depth` is how many brackets it stands in.
const Body *parse_body(Parser *parser, const Statement *statement, int depth);
bool body_ends(Scanner *scanner);

// "3 x", or else 1.
bool scan_copies(Scanner *scanner, int *copies);

// The index of the resource that is named next. It may be declared further down.
bool parse_resource_name(Parser *parser, int *resource);

// "KEY", or for a store "KEY=VALUE".
bool parse_local_access(Parser *parser, LocalUse use, LocalAccess *access);

// The NAME. before a statement or an action.
typedef struct {
    Word name; // empty if there is none
    Place place;
} Prefix;

Prefix scan_prefix(Scanner *scanner);

// Leaves `pool` as it is if there is no prefix.
bool resolve_prefix(Parser *parser, const Prefix *prefix, int *pool);
// The same, in a scenario that has been read to its end.
bool find_named_pool(const Scenario *scenario, const Prefix *prefix, int *pool, Problem *problem);

// Once all is read: adds the common pool if it is used, and refuses the names of no pool.
bool finish_pools(Parser *parser);

// A statement for a thread of its own, up to the end of the line.
Statement *parse_action(Parser *parser);

// Adds the line's entries to the scenario's schedule.
bool parse_entries(Parser *parser);

// False and a problem if the statement has no meaning for its kind of pool, or on the JDK.
bool check_executor(const Scenario *scenario, const Statement *statement, Problem *problem);

// The part of that which needs its arguments to have been read.
bool check_body(const Scenario *scenario, const Statement *statement, Problem *problem);

// The `#` that opens the line's comment, or else the line's end.
const char *comment_in(const char *line);

// These record a problem with that word, and return false.
bool refuse_for_executor(Problem *problem, Place place, const char *word, const PoolSpec *pool);
bool said_twice(Problem *problem, Place place, const char *word);
