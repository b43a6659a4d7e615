// The pool line, for each of the three executors.
#include "engine/scenario/options.h"
#include "engine/scenario/parser.h"

#include <string.h>

#define DEFAULT_KEEP_ALIVE (60 * SECOND)

static bool parse_preset(Scanner *scanner, PoolSpec *pool)
{
    enum { FORK_JOIN = -EXECUTOR_FORK_JOIN, VIRTUAL = -EXECUTOR_VIRTUAL };
    static const Keyword presets[] = {
        {"fixed", PRESET_FIXED, false},
        {"cached", PRESET_CACHED, false},
        {"single", PRESET_SINGLE, false},
        {"forkjoin", FORK_JOIN, false},
        {"virtual", VIRTUAL, false},
        {"ForkJoinPool", FORK_JOIN, true},
        {"newVirtualThreadPerTaskExecutor", VIRTUAL, true},
        {"newFixedThreadPool", PRESET_FIXED, true},
        {"newCachedThreadPool", PRESET_CACHED, true},
        {"newSingleThreadExecutor", PRESET_SINGLE, true},
        {0},
    };
    Scanner ahead = *scanner;
    Word word = scan_peek(&ahead);
    ahead.at += strlen(word.text);
    if (!*word.text || scan_try_symbol(&ahead, "=") || keyword_find(option_words, word.text))
        return true;
    int preset = PRESET_NONE;
    if (!scan_keyword(scanner, presets, &preset))
        return false;
    if (preset < 0) {
        pool->executor = (ExecutorKind)-preset;
        scan_try_empty_brackets(scanner);
        return true;
    }
    pool->preset = (PoolPreset)preset;
    if (preset == PRESET_CACHED) {
        pool->max = UNBOUNDED;
        pool->queue = QUEUE_SYNC;
        pool->capacity = 0;
    } else {
        pool->core = 1;
        pool->keep_alive = duration_fixed(0);
    }
    if (preset == PRESET_FIXED)
        return scan_bracketed_int(scanner, 1, &pool->core);
    scan_try_empty_brackets(scanner);
    return true;
}

static bool scan_parallelism(Scanner *scanner, PoolSpec *pool)
{
    int64_t parallelism = 0;
    bool found = scan_int64(scanner, 1, PARALLELISM_LIMIT, &parallelism);
    pool->core = (int)parallelism;
    return found;
}

static bool parse_executor_options(Scanner *scanner, PoolSpec *pool)
{
    enum { PARALLELISM, ASYNC, COUNT };
    static const Keyword options[] = {{"parallelism", PARALLELISM, false},
                                      {"async", ASYNC, false},
                                      {"asyncMode", ASYNC, true},
                                      {0}};
    bool given[COUNT] = {false};
    while (!body_ends(scanner)) {
        Place place = scan_place(scanner);
        Word word = scan_peek(scanner);
        int option = 0;
        if (keyword_find(option_words, word.text))
            return refuse_for_executor(scanner->problem, place, word.text, pool->executor);
        if (pool->executor == EXECUTOR_VIRTUAL)
            return PROBLEM(scanner->problem, place,
                           N_("pool virtual takes no options; a line such as \"cpus 4\" sets the "
                              "number of carriers"));
        if (!scan_keyword(scanner, options, &option))
            return false;
        if (given[option])
            return said_twice(scanner->problem, place, word.text);
        given[option] = true;
        if (!scan_symbol(scanner, "=") || !(option == ASYNC ? scan_switch(scanner, &pool->async)
                                                            : scan_parallelism(scanner, pool)))
            return false;
        scan_try_symbol(scanner, ",");
    }
    return true;
}

// What Java's constructor and allowCoreThreadTimeOut() would refuse.
static bool check_pool(const PoolSpec *pool, const Place *given, Place line, Problem *problem)
{
    if (!pool->preset && !given[SETTING_CORE].column)
        return PROBLEM(problem, line, N_("the pool needs a core size, as in: pool core=2"));
    if (pool->max == 0)
        return PROBLEM(problem, given[SETTING_CORE],
                       N_("max defaults to core, and Java refuses a max of 0; add max=1 or more"));
    if (pool->max < pool->core)
        return PROBLEM(problem, given[SETTING_MAX],
                       N_("Java refuses a max below core; raise it to %s or more"),
                       number_text(pool->core).text);
    return check_time_out(pool, given[SETTING_CORE_TIMEOUT], problem);
}

bool parse_pool(Parser *parser, Statement *statement)
{
    Scanner *scanner = &parser->scanner;
    PoolSpec *pool = &parser->scenario->pools[parser->scenario->pool_count++];
    parser->scenario->source.pool_line = statement->place.line;
    *pool = (PoolSpec){.keep_alive = duration_fixed(DEFAULT_KEEP_ALIVE),
                       .queue = QUEUE_LINKED,
                       .capacity = UNBOUNDED,
                       .factory_limit = UNBOUNDED};
    if (!parse_preset(scanner, pool))
        return false;
    if (pool->executor != EXECUTOR_THREAD_POOL)
        return parse_executor_options(scanner, pool);
    Place given[OPTION_COUNT] = {{0}};
    while (!scan_at_end(scanner) && *scanner->at != ';') {
        Place place = scan_place(scanner);
        Word word = scan_peek(scanner);
        int option = 0;
        if (!scan_keyword(scanner, option_words, &option))
            return false;
        if (given[option].column)
            return said_twice(scanner->problem, place, word.text);
        given[option] = place;
        if (!scan_symbol(scanner, "=") || !parse_option(scanner, pool, option))
            return false;
        scan_try_symbol(scanner, ",");
    }
    if (pool->max == 0)
        pool->max = pool->core;
    return check_pool(pool, given, statement->place, scanner->problem);
}
