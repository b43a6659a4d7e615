#include "engine/scenario/options.h"

#include <pthread.h>

// clang-format off
#define SETTING_WORDS                                       \
    {"core", SETTING_CORE, false},                          \
    {"max", SETTING_MAX, false},                            \
    {"keepalive", SETTING_KEEP_ALIVE, false},               \
    {"coretimeout", SETTING_CORE_TIMEOUT, false},           \
    {"policy", SETTING_POLICY, false},                      \
    {"corePoolSize", SETTING_CORE, true},                   \
    {"maximumPoolSize", SETTING_MAX, true},                 \
    {"maxPoolSize", SETTING_MAX, true},                     \
    {"keepAliveTime", SETTING_KEEP_ALIVE, true},            \
    {"allowCoreThreadTimeOut", SETTING_CORE_TIMEOUT, true}, \
    {"handler", SETTING_POLICY, true},                      \
    {"rejectedExecutionHandler", SETTING_POLICY, true}
// clang-format on

const Keyword setting_words[] = {
    SETTING_WORDS,
    {"name", SETTING_FACTORY, false},
    {"daemon", SETTING_FACTORY, false},
    {0},
};

const Keyword option_words[] = {
    SETTING_WORDS,
    {"queue", OPTION_QUEUE, false},
    {"name", OPTION_NAME, false},
    {"daemon", OPTION_DAEMON, false},
    {"startup", OPTION_STARTUP, false},
    {"factory", OPTION_FACTORY, false},
    {"hooks", OPTION_HOOKS, false},
    {"keep-delayed", OPTION_KEEP_DELAYED, true},
    {"keep-periodic", OPTION_KEEP_PERIODIC, true},
    {"remove-on-cancel", OPTION_REMOVE_ON_CANCEL, true},
    {"removeOnCancelPolicy", OPTION_REMOVE_ON_CANCEL, true},
    {"workQueue", OPTION_QUEUE, true},
    {"threadFactory", OPTION_FACTORY, true},
    {0},
};

static Keyword *policies;

static void list_policies(void)
{
    policies = g_new0(Keyword, 2 * POLICY_TYPE_COUNT + 1);
    for (int kind = 0; kind < POLICY_TYPE_COUNT; kind++) {
        policies[kind] = (Keyword){policy_types[kind].word, kind, false};
        policies[POLICY_TYPE_COUNT + kind] = (Keyword){policy_types[kind].java_class, kind, true};
    }
}

const Keyword *policy_words(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, list_policies);
    return policies;
}

bool parse_policy(Scanner *scanner, PolicySpec *policy)
{
    int kind = POLICY_ABORT;
    if (!scan_keyword(scanner, policy_words(), &kind))
        return false;
    *policy = (PolicySpec){.kind = (PolicyKind)kind};
    if (policy_types[kind].takes_period)
        return scan_symbol(scanner, "(") && scan_period(scanner, &policy->period) &&
               scan_symbol(scanner, ")");
    scan_try_empty_brackets(scanner);
    return true;
}

static bool parse_queue(Scanner *scanner, PoolSpec *pool)
{
    enum { EAGER = -1 };
    static const Keyword queues[] = {
        {"sync", QUEUE_SYNC, false},
        {"linked", QUEUE_LINKED, false},
        {"array", QUEUE_ARRAY, false},
        {"eager", EAGER, false},
        {"SynchronousQueue", QUEUE_SYNC, true},
        {"LinkedBlockingQueue", QUEUE_LINKED, true},
        {"ArrayBlockingQueue", QUEUE_ARRAY, true},
        {0},
    };
    int kind = QUEUE_LINKED;
    if (!scan_keyword(scanner, queues, &kind))
        return false;
    pool->grows_first = kind == EAGER;
    pool->queue = kind == EAGER ? QUEUE_LINKED : (QueueKind)kind;
    pool->capacity = kind == QUEUE_SYNC ? 0 : UNBOUNDED;
    scan_try_symbol(scanner, "<>");
    bool bare = scan_try_empty_brackets(scanner) || scan_at_end(scanner) || *scanner->at != '(';
    if (bare && kind == QUEUE_ARRAY)
        return PROBLEM(scanner->problem, scan_place(scanner),
                       N_("an array queue needs its capacity, as in array(10)"));
    if (!bare && kind == QUEUE_SYNC)
        return PROBLEM(scanner->problem, scan_place(scanner),
                       N_("a sync queue holds nothing, so it takes no capacity"));
    return bare || scan_bracketed_int(scanner, 1, &pool->capacity);
}

bool check_option(const PoolSpec *pool, int option, Place place, Problem *problem)
{
    if (option >= OPTION_KEEP_DELAYED && !pool_is_scheduled(pool))
        return PROBLEM(problem, place,
                       N_("\"%s\" needs a scheduled pool, such as: pool scheduled(1)"),
                       keyword_name(option_words, option));
    return option != OPTION_QUEUE || !pool_is_scheduled(pool) ||
           PROBLEM(problem, place,
                   N_("a scheduled pool has a queue of its own, which cannot be changed"));
}

bool parse_option(Scanner *scanner, PoolSpec *pool, int option)
{
    static const Keyword factories[] = {{"fails", 0, false}, {0}};
    enum { OFF, LOG, THROW };
    static const Keyword hooks[] = {
        {"log", LOG, false}, {"throw", THROW, false}, {"off", OFF, false}, {0}};
    Word name = {{0}};
    int choice = 0;
    bool found;
    switch (option) {
    case SETTING_CORE:
        return scan_int(scanner, 0, &pool->core);
    case SETTING_MAX:
        return scan_int(scanner, 1, &pool->max);
    case SETTING_KEEP_ALIVE:
        pool->has_jdk_keep_alive = false;
        return scan_duration(scanner, &pool->keep_alive);
    case SETTING_CORE_TIMEOUT:
        return scan_switch(scanner, &pool->core_times_out);
    case SETTING_POLICY:
        return parse_policy(scanner, &pool->policy);
    case OPTION_QUEUE:
        return parse_queue(scanner, pool);
    case OPTION_DAEMON:
        return scan_switch(scanner, &pool->daemon);
    case OPTION_KEEP_DELAYED:
        return scan_switch(scanner, &pool->keeps_delayed);
    case OPTION_KEEP_PERIODIC:
        return scan_switch(scanner, &pool->keeps_periodic);
    case OPTION_REMOVE_ON_CANCEL:
        return scan_switch(scanner, &pool->removes_on_cancel);
    case OPTION_STARTUP:
        return scan_duration(scanner, &pool->startup);
    case OPTION_FACTORY:
        return scan_keyword(scanner, factories, &choice) &&
               scan_bracketed_int(scanner, 0, &pool->factory_limit);
    case OPTION_NAME:
        found = scan_name(scanner, &name);
        g_strlcpy(pool->name, name.text, sizeof pool->name);
        return found;
    default:
        found = scan_keyword(scanner, hooks, &choice);
        pool->logs_hooks = choice != OFF;
        pool->hook_throws = choice == THROW;
        return found;
    }
}

bool check_time_out(const PoolSpec *pool, Place place, Problem *problem)
{
    return !pool->core_times_out || pool->keep_alive.mean > 0 ||
           PROBLEM(problem, place,
                   N_("Java refuses coretimeout=on with a keepalive of 0; give a longer one"));
}

bool parse_pool_option(Scanner *scanner, PoolSpec *pool, const char *name)
{
    int option = keyword_find(option_words, name)->value;
    return check_option(pool, option, scan_place(scanner), scanner->problem) &&
           parse_option(scanner, pool, option) &&
           check_time_out(pool, scan_place(scanner), scanner->problem);
}
