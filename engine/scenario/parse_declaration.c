// What holds for the whole run, besides the pool.
#include "engine/scenario/parser.h"

#define DEFAULT_AUTOTUNE_PERIOD (5 * SECOND)
enum { DEFAULT_TASK_BYTES = 1024 };

bool parse_resource(Parser *parser, Statement *statement)
{
    (void)statement;
    Place place = scan_place(&parser->scanner);
    int index = 0;
    if (!parse_resource_name(parser, &index))
        return false;
    ResourceSpec *resource = &parser->scenario->resources[index];
    if (resource->permits >= 0)
        return said_twice(parser->scanner.problem, place, resource->name);
    return scan_int(&parser->scanner, 0, &resource->permits);
}

bool parse_guard(Parser *parser, Statement *statement)
{
    (void)statement;
    Scanner *scanner = &parser->scanner;
    GuardSet *off = &parser->scenario->guards_off;
#define GUARD_WORD(id, name) {name, GUARD_##id, false},
    static const Keyword guards[] = {GUARDS(GUARD_WORD){0}};
    int guard = 0;
    bool on = false;
    if (!scan_keyword(scanner, guards, &guard) || !scan_switch(scanner, &on))
        return false;
    *off = on ? *off & ~guard_bit((Guard)guard) : *off | guard_bit((Guard)guard);
    return true;
}

bool parse_cpus(Parser *parser, Statement *statement)
{
    (void)statement;
    return scan_int(&parser->scanner, 1, &parser->scenario->cpus);
}

bool parse_memory(Parser *parser, Statement *statement)
{
    (void)statement;
    Scanner *scanner = &parser->scanner;
    MemorySpec *memory = &parser->scenario->memory;
    enum { HEAP, TASK, THREADS };
    static const Keyword parts[] = {
        {"heap", HEAP, false}, {"task", TASK, false}, {"threads", THREADS, false}, {0}};
    memory->task = DEFAULT_TASK_BYTES;
    do {
        int part = HEAP;
        if (!scan_keyword(scanner, parts, &part) || !scan_symbol(scanner, "="))
            return false;
        if (part == THREADS ? !scan_int(scanner, 1, &memory->threads)
                            : !scan_bytes(scanner, part == HEAP ? &memory->heap : &memory->task))
            return false;
        scan_try_symbol(scanner, ",");
    } while (!scan_at_statement_end(scanner));
    return true;
}

bool parse_autotune(Parser *parser, Statement *statement)
{
    (void)statement;
    Scanner *scanner = &parser->scanner;
    AutotuneSpec *autotune = &parser->scenario->autotune;
    autotune->every = duration_fixed(DEFAULT_AUTOTUNE_PERIOD);
    return scan_symbol(scanner, "core") && scan_symbol(scanner, "=") &&
           scan_int(scanner, 0, &autotune->least) && scan_symbol(scanner, "..") &&
           scan_int(scanner, MAX(autotune->least, 1), &autotune->most) &&
           (scan_at_statement_end(scanner) ||
            (scan_symbol(scanner, "every") && scan_symbol(scanner, "=") &&
             scan_period(scanner, &autotune->every)));
}

bool parse_horizon(Parser *parser, Statement *statement)
{
    (void)statement;
    return scan_nanos(&parser->scanner, DURATION_LIMIT, &parser->scenario->horizon);
}

bool parse_open_ended(Parser *parser, Statement *statement)
{
    (void)statement;
    parser->scenario->is_open_ended = true;
    return true;
}

bool parse_jdk(Parser *parser, Statement *statement)
{
    (void)statement;
    Scanner *scanner = &parser->scanner;
    Place place = scan_place(scanner);
    int64_t number = 0;
    scan_try_symbol(scanner, "1."); // as in 1.8
    Jdk jdk = scan_at_digit(scanner) && scan_int64(scanner, 0, INT_MAX, &number)
                  ? jdk_numbered(number)
                  : 0;
    if (!jdk)
        return PROBLEM(scanner->problem, place, N_("the JDK can be 8, 11, 17, 21 or 25"));
    parser->scenario->jdk = parser->scenario->source.jdk = jdk;
    return true;
}

bool parse_seed(Parser *parser, Statement *statement)
{
    (void)statement;
    return scan_int64(&parser->scanner, 0, INT64_MAX, (int64_t *)&parser->scenario->seed);
}

bool parse_version(Parser *parser, Statement *statement)
{
    (void)statement;
    Scanner *scanner = &parser->scanner;
    Place place = scan_place(scanner);
    int *version = &parser->version;
    return scan_int(scanner, 1, version) &&
           (*version <= SCENARIO_VERSION ||
            PROBLEM(scanner->problem, place,
                    N_("a later poolscope wrote this file; upgrade to open it")));
}
