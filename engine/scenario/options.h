// Reads the options of a ThreadPoolExecutor, for the pool line, `set` and sweeps.
#pragma once

#include "engine/scenario/scanner.h"
#include "engine/scenario/scenario.h"

// The pool's options: the settings, and then those that have no setter of their own.
typedef enum {
    OPTION_QUEUE = SETTING_COUNT,
    OPTION_NAME,
    OPTION_DAEMON,
    OPTION_STARTUP,
    OPTION_FACTORY,
    OPTION_HOOKS,
    OPTION_KEEP_DELAYED, // the rest are for a scheduled pool
    OPTION_KEEP_PERIODIC,
    OPTION_REMOVE_ON_CANCEL,
    OPTION_COUNT
} PoolOption;

extern const Keyword setting_words[], option_words[];
const Keyword *policy_words(void);

// False and a problem if that kind of thread pool has no such option.
bool check_option(const PoolSpec *pool, int option, Place place, Problem *problem);

// The value of a Setting or a PoolOption.
bool parse_option(Scanner *scanner, PoolSpec *pool, int option);
bool parse_policy(Scanner *scanner, PolicySpec *policy);

// What allowCoreThreadTimeOut() would refuse.
bool check_time_out(const PoolSpec *pool, Place place, Problem *problem);

// Reads and checks the value of the option that one of option_words names.
bool parse_pool_option(Scanner *scanner, PoolSpec *pool, const char *name);
