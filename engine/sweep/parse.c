// The parameter of a sweep, and its values.
#include "engine/base/source.h"
#include "engine/forkjoin/forkjoin.h"
#include "engine/scenario/format.h"
#include "engine/scenario/parser.h"
#include "engine/sweep/sweep.h"

#include <math.h>
#include <string.h>

// Without a step, a range of whole numbers takes every one, and any other is cut into about 40.
enum { USUAL_STEPS = 40, MOST_UNIT_STEPS = 1000 };

static const Keyword parameter_words[] = {
    {"core", PARAMETER_CORE, false},
    {"max", PARAMETER_MAX, false},
    {"threads", PARAMETER_THREADS, false},
    {"queue", PARAMETER_QUEUE, false},
    {"keepalive", PARAMETER_KEEP_ALIVE, false},
    {"policy", PARAMETER_POLICY, false},
    {"coretimeout", PARAMETER_CORE_TIMEOUT, false},
    {"startup", PARAMETER_STARTUP, false},
    {"name", PARAMETER_NAME, false},
    {"daemon", PARAMETER_DAEMON, false},
    {"factory", PARAMETER_FACTORY, false},
    {"hooks", PARAMETER_HOOKS, false},
    {"async", PARAMETER_ASYNC, false},
    {"rate", PARAMETER_RATE, false},
    {"cpus", PARAMETER_CPUS, false},
    {"corePoolSize", PARAMETER_CORE, true},
    {"maximumPoolSize", PARAMETER_MAX, true},
    {"maxPoolSize", PARAMETER_MAX, true},
    {"parallelism", PARAMETER_THREADS, true},
    {"capacity", PARAMETER_QUEUE, true},
    {"queueCapacity", PARAMETER_QUEUE, true},
    {"keepAliveTime", PARAMETER_KEEP_ALIVE, true},
    {"allowCoreThreadTimeOut", PARAMETER_CORE_TIMEOUT, true},
    {"workQueue", PARAMETER_QUEUE, true},
    {"handler", PARAMETER_POLICY, true},
    {0},
};

const char *sweep_parameter_word(Parameter parameter)
{
    return keyword_name(parameter_words, (int)parameter);
}

const char *sweep_parameter_name(const Sweep *sweep)
{
    return sweep->parameter == PARAMETER_PERMITS ? sweep->scenario->resources[sweep->resource].name
                                                 : sweep_parameter_word(sweep->parameter);
}

static bool has_meaning(Parameter parameter, const PoolSpec *pool)
{
    ExecutorKind executor = pool->executor;
    if (parameter == PARAMETER_STARTUP && pool_is_bare_threads(pool))
        return true;
    if (parameter == PARAMETER_CORE || parameter == PARAMETER_THREADS)
        return executor != EXECUTOR_VIRTUAL && executor != EXECUTOR_THREAD_PER_TASK;
    return parameter >= PARAMETER_ASYNC || executor == EXECUTOR_THREAD_POOL;
}

static bool scan_parameter(Scanner *scanner, Sweep *sweep)
{
    const Scenario *scenario = sweep->scenario;
    Keyword words[G_N_ELEMENTS(parameter_words) + RESOURCE_LIMIT] = {{0}};
    size_t count = G_N_ELEMENTS(parameter_words) - 1;
    memcpy(words, parameter_words, sizeof parameter_words);
    for (int i = 0; i < scenario->resource_count; i++)
        words[count++] =
            (Keyword){.name = scenario->resources[i].name, .value = PARAMETER_PERMITS + i};

    Prefix prefix = scan_prefix(scanner);
    Place place = scan_place(scanner);
    int found = 0;
    if (!find_named_pool(scenario, &prefix, &sweep->pool, scanner->problem) ||
        !scan_keyword(scanner, words, &found))
        return false;
    const PoolSpec *pool = sweep_pool(sweep);
    sweep->parameter = (Parameter)MIN(found, PARAMETER_PERMITS);
    sweep->resource = found - PARAMETER_PERMITS;
    if (!has_meaning(sweep->parameter, pool))
        return refuse_for_executor(scanner->problem, place, sweep_parameter_name(sweep), pool);
    if (sweep->parameter == PARAMETER_QUEUE &&
        !check_option(pool, OPTION_QUEUE, place, scanner->problem))
        return false;
    if (sweep->parameter == PARAMETER_ASYNC && pool->executor != EXECUTOR_FORK_JOIN)
        return PROBLEM(scanner->problem, place, N_("only pool forkjoin has \"async\""));
    if (sweep->parameter == PARAMETER_RATE && !scenario->load_count)
        return PROBLEM(scanner->problem, place,
                       N_("the scenario has no load whose rate could vary"));
    return scan_symbol(scanner, "=");
}

static bool scan_rate(Scanner *scanner, double *rate)
{
    Place place = scan_place(scanner);
    Nanos unit = SECOND;
    if (!scan_decimal(scanner, rate) ||
        (scan_try_symbol(scanner, "/") && !scan_time_unit(scanner, &unit)))
        return false;
    *rate *= (double)SECOND / (double)unit;
    return (*rate > 0 && *rate <= (double)SECOND) ||
           PROBLEM(scanner->problem, place,
                   N_("a rate must be above 0 and at most 1,000,000,000 a second"));
}

static bool scan_time(Scanner *scanner, bool may_be_zero, double *milliseconds)
{
    Place place = scan_place(scanner);
    Nanos time = 0;
    if (!scan_nanos(scanner, DURATION_LIMIT, &time))
        return false;
    *milliseconds = (double)time / (double)MILLISECOND;
    return time > 0 || may_be_zero ||
           PROBLEM(scanner->problem, place, N_("this duration must be above 0"));
}

static bool scan_value(Scanner *scanner, const Sweep *sweep, bool is_step, double *value)
{
    Parameter parameter = sweep->parameter;
    if (parameter == PARAMETER_RATE)
        return scan_rate(scanner, value);
    bool must_last = parameter == PARAMETER_KEEP_ALIVE && sweep_pool(sweep)->core_times_out;
    if (sweep_varies_time(sweep))
        return scan_time(scanner, !is_step && !must_last, value);
    bool is_thread_pool = sweep_pool(sweep)->executor == EXECUTOR_THREAD_POOL;
    bool may_be_zero =
        !is_step && is_thread_pool && (parameter == PARAMETER_CORE || parameter == PARAMETER_QUEUE);
    int whole = 0;
    int64_t workers = 0;
    bool found = is_thread_pool || parameter == PARAMETER_PERMITS
                     ? scan_int(scanner, may_be_zero ? 0 : 1, &whole)
                     : scan_int64(scanner, 1, PARALLELISM_LIMIT, &workers);
    *value = (double)(whole + workers);
    return found;
}

static double usual_step(const Sweep *sweep, double span)
{
    bool is_whole = sweep->parameter != PARAMETER_RATE && !sweep_varies_time(sweep);
    return span == 0 || (is_whole && span <= MOST_UNIT_STEPS) ? 1
                                                              : round_up_nicely(span / USUAL_STEPS);
}

static bool refuse_so_many(Problem *problem, Place place)
{
    return PROBLEM(problem, place,
                   N_("that is more than 10,000 runs; give a larger step, as in 1..50000:100"));
}

static bool scan_range(Scanner *scanner, Sweep *sweep)
{
    static const double ROUNDING = 1e-9;
    Place place = scan_place(scanner);
    double from = 0, step = 0;
    if (!scan_value(scanner, sweep, false, &from))
        return false;
    double to = from;
    if (scan_try_symbol(scanner, "~") && !scan_value(scanner, sweep, false, &to))
        return false;
    if (to < from)
        return PROBLEM(scanner->problem, place, N_("a range runs from low to high, as in 1..200"));
    if (!scan_try_symbol(scanner, ":") && !scan_try_word(scanner, "step"))
        step = usual_step(sweep, to - from);
    else if (!scan_value(scanner, sweep, true, &step))
        return false;

    double steps = floor((to - from) / step + ROUNDING);
    if (steps + sweep_count(sweep) >= SWEEP_LIMIT)
        return refuse_so_many(scanner->problem, place);
    for (int i = 0; i <= (int)steps; i++)
        g_array_append_vals(sweep->points, &(SweepPoint){.value = from + i * step}, 1);
    return true;
}

// A queue may be given by its capacity or by its kind.
static bool at_choice(Scanner *scanner, Parameter parameter)
{
    if (parameter == PARAMETER_QUEUE)
        return !scan_at_digit(scanner) && g_ascii_strcasecmp(scan_peek(scanner).text, "unbounded");
    return parameter >= PARAMETER_POLICY && parameter <= PARAMETER_ASYNC;
}

static bool scan_choice(Scanner *scanner, Sweep *sweep)
{
    SweepPoint point = {.pool = *sweep_pool(sweep)};
    const char *start = scanner->at;
    if (sweep_count(sweep) == SWEEP_LIMIT)
        return refuse_so_many(scanner->problem, scan_place(scanner));
    if (!(sweep->parameter == PARAMETER_ASYNC
              ? scan_switch(scanner, &point.pool.async)
              : parse_pool_option(scanner, &point.pool, sweep_parameter_name(sweep))))
        return false;
    if (sweep->parameter == PARAMETER_POLICY)
        point.choice = policy_text(&point.pool.policy);
    else if (sweep->parameter == PARAMETER_QUEUE)
        point.choice = queue_text(&point.pool);
    else
        point.choice = g_strstrip(g_strndup(start, (size_t)(scanner->at - start)));
    sweep->has_choices = true;
    g_array_append_val(sweep->points, point);
    return true;
}

// Finding this out by running would take as long as all the runs.
static bool stays_within_task_limit(const Sweep *sweep, Problem *problem)
{
    if (sweep->parameter != PARAMETER_RATE)
        return true;
    const Statement *load = sweep_leading_load(sweep);
    double rate = sweep_point(sweep, sweep_count(sweep) - 1)->value;
    return rate * (double)load->lasts.mean / (double)SECOND <= TASK_LIMIT ||
           PROBLEM(problem, load->place, N_("the scenario makes more than 20,000,000 tasks"));
}

static int compare_points(const void *left, const void *right)
{
    double a = ((const SweepPoint *)left)->value, b = ((const SweepPoint *)right)->value;
    return (a > b) - (a < b);
}

static void sort_without_repeats(Sweep *sweep)
{
    g_array_sort(sweep->points, compare_points);
    int kept = 1;
    for (int i = 1; i < sweep_count(sweep); i++)
        if (sweep_point(sweep, i)->value != sweep_point(sweep, kept - 1)->value)
            *sweep_point(sweep, kept++) = *sweep_point(sweep, i);
    g_array_set_size(sweep->points, (guint)kept);
}

// The scanner would take a dot or a comma after digits as part of the number, so ".." becomes "~"
// and "," becomes ";". A comma that may group thousands, as in 1..2,000 or 1,000, stays, and the
// scanner refuses it.
static void replace_separators(char *line)
{
    bool has_range = strstr(line, "..");
    int depth = 0;
    for (char *at = line; *at; at++) {
        depth += (*at == '(') - (*at == ')');
        if (at[0] == '.' && at[1] == '.') {
            at[0] = '~';
            at[1] = ' ';
        } else if (at[0] == ',' && depth == 0 &&
                   !(has_range ? g_ascii_isdigit(at[1]) : at[1] == '0')) {
            at[0] = ';';
        }
    }
}

Sweep *sweep_parse(const Scenario *scenario, const char *text, Problem *problem)
{
    g_autofree char *decoded = source_decode(text, strlen(text), problem);
    if (!decoded)
        return NULL;
    g_autofree char *line = source_narrow(decoded);
    replace_separators(line);
    Scanner scanner = {.text = line, .at = line, .line = 1, .problem = problem};
    g_autoptr(Sweep) sweep = g_new(Sweep, 1);
    *sweep = (Sweep){.scenario = scenario, .points = g_array_new(FALSE, FALSE, sizeof(SweepPoint))};
    if (!scan_parameter(&scanner, sweep))
        return NULL;
    do {
        if (!(at_choice(&scanner, sweep->parameter) ? scan_choice : scan_range)(&scanner, sweep))
            return NULL;
    } while (scan_try_symbol(&scanner, ";"));
    if (!scan_end(&scanner))
        return NULL;
    if (!sweep->has_choices)
        sort_without_repeats(sweep);
    return stays_within_task_limit(sweep, problem) ? g_steal_pointer(&sweep) : NULL;
}
