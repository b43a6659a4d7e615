// The pool line, for each kind of pool.
#include "engine/scenario/options.h"
#include "engine/scenario/parser.h"

#include <string.h>

static bool options_end(Scanner *scanner)
{
    return scan_at_statement_end(scanner) || g_ascii_strcasecmp(scan_peek(scanner).text, "as") == 0;
}

static bool parse_preset(Scanner *scanner, PoolSpec *pool)
{
    enum {
        FORK_JOIN = -EXECUTOR_FORK_JOIN,
        VIRTUAL = -EXECUTOR_VIRTUAL,
        THREAD_PER_TASK = -EXECUTOR_THREAD_PER_TASK,
        SCHEDULED = PRESET_SINGLE + 1,
        SINGLE_SCHEDULED
    };
    static const Keyword presets[] = {
        {"fixed", PRESET_FIXED, false},
        {"cached", PRESET_CACHED, false},
        {"single", PRESET_SINGLE, false},
        {"scheduled", SCHEDULED, false},
        {"forkjoin", FORK_JOIN, false},
        {"virtual", VIRTUAL, false},
        {"thread-per-task", THREAD_PER_TASK, false},
        {"ForkJoinPool", FORK_JOIN, true},
        {"newVirtualThreadPerTaskExecutor", VIRTUAL, true},
        {"ScheduledThreadPoolExecutor", SCHEDULED, true},
        {"newScheduledThreadPool", SCHEDULED, true},
        {"newSingleThreadScheduledExecutor", SINGLE_SCHEDULED, true},
        {"newFixedThreadPool", PRESET_FIXED, true},
        {"newCachedThreadPool", PRESET_CACHED, true},
        {"newSingleThreadExecutor", PRESET_SINGLE, true},
        {0},
    };
    Scanner ahead = *scanner;
    Word word = scan_peek(&ahead);
    ahead.at += strlen(word.text);
    if (!*word.text || options_end(scanner) || scan_try_symbol(&ahead, "=") ||
        keyword_find(option_words, word.text))
        return true;
    int preset = PRESET_NONE;
    if (!scan_keyword(scanner, presets, &preset))
        return false;
    if (preset < 0) {
        pool->executor = (ExecutorKind)-preset;
        scan_try_empty_brackets(scanner);
        return true;
    }
    if (preset >= SCHEDULED) {
        *pool = pool_spec_scheduled(1);
        if (preset == SINGLE_SCHEDULED)
            scan_try_empty_brackets(scanner);
        return preset == SINGLE_SCHEDULED || scan_bracketed_int(scanner, 0, &pool->core);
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

static bool parse_startup(Scanner *scanner, PoolSpec *pool)
{
    if (scan_try_word(scanner, "startup") &&
        !(scan_symbol(scanner, "=") && scan_duration(scanner, &pool->startup)))
        return false;
    return options_end(scanner) ||
           PROBLEM(scanner->problem, scan_place(scanner),
                   N_("pool thread-per-task takes one option, as in: startup=500ms"));
}

static bool parse_executor_options(Scanner *scanner, PoolSpec *pool)
{
    if (pool->executor == EXECUTOR_THREAD_PER_TASK)
        return parse_startup(scanner, pool);
    enum { PARALLELISM, ASYNC, COUNT };
    static const Keyword options[] = {{"parallelism", PARALLELISM, false},
                                      {"async", ASYNC, false},
                                      {"asyncMode", ASYNC, true},
                                      {0}};
    bool given[COUNT] = {false};
    while (!options_end(scanner)) {
        Place place = scan_place(scanner);
        Word word = scan_peek(scanner);
        int option = 0;
        if (keyword_find(option_words, word.text))
            return refuse_for_executor(scanner->problem, place, word.text, pool);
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
    if (!pool->preset && !pool_is_scheduled(pool) && !given[SETTING_CORE].column)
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

static bool parse_thread_pool_options(Scanner *scanner, PoolSpec *pool, Place line)
{
    Place given[OPTION_COUNT] = {{0}};
    while (!options_end(scanner)) {
        Place place = scan_place(scanner);
        Word word = scan_peek(scanner);
        int option = 0;
        if (!scan_keyword(scanner, option_words, &option) ||
            !check_option(pool, option, place, scanner->problem))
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
    return check_pool(pool, given, line, scanner->problem);
}

// "as NAME", for the latest pool.
static bool parse_label(Parser *parser, PoolSpec *pool, Place line)
{
    const PoolSpec *first = parser->scenario->pools;
    Scanner *scanner = &parser->scanner;
    if (!scan_try_word(scanner, "as"))
        return pool == first ||
               PROBLEM(scanner->problem, line,
                       N_("a further pool needs a name; end its line with, say: as mail"));
    Place place = scan_place(scanner);
    Word name;
    if (!scan_name(scanner, &name))
        return false;
    if (strchr(name.text, '.'))
        return PROBLEM(scanner->problem, place,
                       N_("a name is needed here: up to 24 letters, digits, - and _"));
    if (g_ascii_strcasecmp(name.text, "common") == 0)
        return PROBLEM(scanner->problem, place,
                       N_("\"common\" is the JVM's own pool; choose another name"));
    for (const PoolSpec *other = first; other < pool; other++)
        if (g_ascii_strcasecmp(pool_label(other), name.text) == 0)
            return said_twice(scanner->problem, place, name.text);
    g_strlcpy(pool->label, name.text, sizeof pool->label);
    return true;
}

bool parse_pool(Parser *parser, Statement *statement)
{
    Scenario *scenario = parser->scenario;
    Scanner *scanner = &parser->scanner;
    if (scenario->pool_count == DECLARED_POOL_LIMIT)
        return PROBLEM(scanner->problem, statement->place, N_("there can be at most 16 pools"));
    statement->pool = (PoolId)scenario->pool_count++;
    scenario->source.pool_lines[statement->pool] = statement->place.line;
    PoolSpec *pool = &scenario->pools[statement->pool];
    *pool = pool_spec_default();
    return parse_preset(scanner, pool) &&
           (pool->executor == EXECUTOR_THREAD_POOL
                ? parse_thread_pool_options(scanner, pool, statement->place)
                : parse_executor_options(scanner, pool)) &&
           parse_label(parser, pool, statement->place);
}
