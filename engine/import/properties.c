// Reads Spring Boot's spring.task.execution settings: as properties, YAML, environment variables
// or command-line options.
#include "engine/base/source.h"
#include "engine/base/spelling.h"
#include "engine/import/importers.h"

#include <math.h>
#include <string.h>

typedef enum { CORE, MAXIMUM, CAPACITY, KEEP_ALIVE, CORE_TIMEOUT, PREFIX, PROPERTY_COUNT } Property;

enum { DEEPEST_YAML = 32, LONGEST_KEY = 200 };

static const char ROOT[] = "springtaskexecution";

static const struct {
    const char *name;
    const char *standard;
} PROPERTIES[] = {
    [CORE] = {"pool.core-size", "8"},
    [MAXIMUM] = {"pool.max-size", "2147483647"},
    [CAPACITY] = {"pool.queue-capacity", "2147483647"},
    [KEEP_ALIVE] = {"pool.keep-alive", "60s"},
    [CORE_TIMEOUT] = {"pool.allow-core-thread-timeout", "true"},
    [PREFIX] = {"thread-name-prefix", "task-"},
};

typedef struct {
    Import *import;
    Problem *problem;
    Place first; // line 0 until a key under the root is seen
    bool uses_virtual_threads;
    struct {
        char *value;
        Place place;
        bool changed;
    } given[PROPERTY_COUNT];
    struct {
        int column;
        size_t length; // of the path before this key
    } open[DEEPEST_YAML];
    int depth;
    GString *path;
} Properties;

// Spring matches names in any letter case, with or without their dashes and underscores.
static void append_relaxed(GString *path, const char *key)
{
    for (; *key && path->len < LONGEST_KEY; key++) {
        if (g_ascii_isalnum(*key))
            g_string_append_c(path, g_ascii_tolower(*key));
    }
}

// Spring would ignore a misspelt or misplaced setting in silence, which its writer never meant.
static void refuse_unknown(Properties *properties, const char *key, Place place)
{
    const char *last = strrchr(key, '.') ? strrchr(key, '.') + 1 : key;
    for (Property i = 0; i < PROPERTY_COUNT; i++) {
        Spelling spelling = {.word = last};
        spelling_consider(&spelling, PROPERTIES[i].name + (i == PREFIX ? 0 : strlen("pool.")));
        if (spelling.best)
            PROBLEM(properties->problem, place,
                    N_("Spring ignores %s here; did you mean spring.task.execution.%s?"), last,
                    PROPERTIES[i].name);
    }
}

static void take(Properties *properties, const char *path, const char *key, const char *value,
                 Place place)
{
    if (g_str_equal(path, "springthreadsvirtualenabled"))
        properties->uses_virtual_threads = g_ascii_strcasecmp(value, "true") == 0;
    if (!g_str_has_prefix(path, ROOT))
        return;
    if (!properties->first.line)
        properties->first = place;
    for (Property i = 0; i < PROPERTY_COUNT; i++) {
        g_autoptr(GString) name = g_string_new(NULL);
        append_relaxed(name, PROPERTIES[i].name);
        if (g_str_equal(name->str, path + strlen(ROOT))) {
            char *earlier = properties->given[i].value;
            properties->given[i].changed |= earlier && !g_str_equal(earlier, value);
            properties->given[i].value = g_strdup(value);
            properties->given[i].place = place;
            g_free(earlier);
            return;
        }
    }
    refuse_unknown(properties, key, place);
}

static void read_entry(Properties *properties, const char *key, const char *value, Place place)
{
    while (properties->depth > 0 && properties->open[properties->depth - 1].column >= place.column)
        g_string_truncate(properties->path, properties->open[--properties->depth].length);
    size_t length = properties->path->len;
    append_relaxed(properties->path, key);
    if (!*value && properties->depth < DEEPEST_YAML) {
        properties->open[properties->depth].column = place.column;
        properties->open[properties->depth++].length = length;
        return;
    }
    // A whole name stands for itself, whatever it is nested in: a container's environment, say.
    const char *own = properties->path->str + length;
    take(properties, g_str_has_prefix(own, ROOT) ? own : properties->path->str, key, value, place);
    g_string_truncate(properties->path, length);
}

// One line may hold several entries: options after a command, or YAML's {a: 1, b: 2}.
static void read_line(Properties *properties, const GRegex *entries, const char *line, int number)
{
    enum { KEY = 1, VALUE };
    Place place = {.line = number, .column = (int)strspn(line, " ") + 1};
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(entries, line, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *key = g_match_info_fetch(match, KEY);
        g_autofree char *value = g_match_info_fetch(match, VALUE);
        if (!key || !*key) {
            place.column--;
            continue;
        }
        bool opens = g_str_equal(value, "{");
        g_strstrip(g_strdelimit(value, "\"'", ' '));
        read_entry(properties, key, opens ? "" : value, place);
        place.column += opens;
    }
}

static void read_lines(Properties *properties, const char *text)
{
    g_autoptr(GRegex) entries = g_regex_new(
        "(?: (?:^\\ *+ (?:export\\ +|-\\ +|--|-D)? | \\ (?:--|-D) | (?<=[{,])\\ *+)"
        "    [\"']? ([\\w.-]++) [\"']? (?:\\ *+[:=] | \\ (?!-) | $) \\ *+"
        "    (\\{ | (?: \\$\\{[^}]*+\\}? | [^,}\\\\\\ ]++ | \\ (?!-) | ,(?=\\d) )*+) ) | \\}",
        G_REGEX_CASELESS | G_REGEX_RAW | G_REGEX_EXTENDED, 0, NULL);
    // Where an editor has mixed tabs and spaces, a tab is deeper than the spaces beside it.
    g_auto(GStrv) pieces = g_strsplit(text, "\t", -1);
    g_autofree char *untabbed = g_strjoinv("        ", pieces);
    g_autofree char *narrowed = source_narrow(untabbed);
    g_auto(GStrv) lines = g_strsplit(narrowed, "\n", -1);
    for (int i = 0; lines[i] && !properties->problem->message; i++) {
        lines[i][strcspn(lines[i], "#!")] = '\0';
        read_line(properties, entries, lines[i], i + 1);
    }
}

// The value in force, with a note on where it came from.
static const char *value_in_force(Properties *properties, Property property)
{
    const char *name = PROPERTIES[property].name;
    const char *standard = PROPERTIES[property].standard;
    char *value = properties->given[property].value;
    if (!value) {
        NOTE(properties->import, NOTE_FACT, N_("%s is not set; Spring Boot's default is %s"), name,
             g_str_equal(standard, PROPERTIES[MAXIMUM].standard) ? "Integer.MAX_VALUE" : standard);
        return standard;
    }
    if (properties->given[property].changed)
        NOTE(properties->import, NOTE_ASSUMED,
             N_("%s is set more than once; the last value, %s, is used"), name, value);
    if (!strstr(value, "${") && *value != '@')
        return value;
    g_autofree char *placeholder = g_strdup(value);
    value[strcspn(value, "}")] = '\0';
    const char *stand_in = strrchr(value, ':') ? strrchr(value, ':') + 1 : standard;
    NOTE(properties->import, NOTE_ASSUMED,
         N_("%s is %s, which this text does not settle; %s stands in"), name, placeholder,
         stand_in);
    return stand_in;
}

static void refuse(Properties *properties, Property property, const char *value, const char *sample)
{
    PROBLEM(properties->problem, properties->given[property].place,
            N_("Spring cannot read \"%s\" as %s; write it like %s"), value,
            PROPERTIES[property].name, sample);
}

static int read_size(Properties *properties, Property property)
{
    const char *value = value_in_force(properties, property);
    gint64 number = 0;
    if (!g_ascii_string_to_signed(value, 10, INT32_MIN, INT32_MAX, &number, NULL))
        refuse(properties, property, value, PROPERTIES[CORE].standard);
    return (int)number;
}

// 60s, 2m, a bare number of milliseconds, or ISO 8601 such as PT1M30S.
static void read_keep_alive(Properties *properties, PoolSpec *pool)
{
    static const struct {
        const char *suffix;
        Nanos length;
    } units[] = {{"ns", 1},     {"us", MICROSECOND}, {"ms", MILLISECOND},     {"s", SECOND},
                 {"m", MINUTE}, {"h", 60 * MINUTE},  {"d", MINUTE * 60 * 24}, {"", MILLISECOND}};
    const char *value = value_in_force(properties, KEEP_ALIVE);
    if (!g_regex_match_simple("^(\\d+ ?([num]?s|[mhd])?|P(\\d+D)?(T(\\d+(\\.\\d+)?[HMS]){1,3})?)$",
                              value, G_REGEX_CASELESS | G_REGEX_RAW, 0)) {
        refuse(properties, KEEP_ALIVE, value, PROPERTIES[KEEP_ALIVE].standard);
        return;
    }
    double nanos = 0;
    for (const char *at = value; *(at += strcspn(at, "0123456789"));) {
        char *suffix = NULL;
        double count = g_ascii_strtod(at, &suffix);
        at = suffix + (*suffix == ' ');
        int unit = 0;
        while (g_ascii_strncasecmp(at, units[unit].suffix, strlen(units[unit].suffix)) != 0)
            unit++;
        nanos += count * (double)units[unit].length;
    }
    double seconds = nanos / (double)SECOND;
    // Boot hands the executor whole seconds.
    import_keep_alive(properties->import, pool, (int64_t)MIN(seconds, INT32_MAX), SECOND);
    if (seconds > 0 && seconds < 1 && pool->core_times_out)
        PROBLEM(properties->problem, properties->given[KEEP_ALIVE].place,
                N_("Spring Boot cuts the keep-alive %s to 0 seconds, which Java refuses while core "
                   "threads time out; give 1s or more"),
                value);
    else if (seconds > floor(seconds))
        NOTE(properties->import, NOTE_FACT, N_("Spring Boot cuts the keep-alive %s to %s"), value,
             nanos_text(pool->keep_alive.mean).text);
}

static bool read_switch(Properties *properties, Property property)
{
    const char *value = value_in_force(properties, property);
    if (!g_regex_match_simple("^(true|on|yes|1|false|off|no|0)$", value, G_REGEX_CASELESS, 0))
        refuse(properties, property, value, PROPERTIES[property].standard);
    return g_regex_match_simple("^(true|on|yes|1)$", value, G_REGEX_CASELESS, 0);
}

static bool build_pool(Properties *properties)
{
    Import *import = properties->import;
    import->kind = IMPORT_PROPERTIES;
    NOTE(import, NOTE_VERDICT,
         N_("The task executor that Spring Boot builds from these settings."));
    if (!import_can_pick(import, 1, properties->problem))
        return false;
    if (properties->uses_virtual_threads) {
        NOTE(import, NOTE_FACT,
             N_("spring.threads.virtual.enabled is true, so on Java 21 each task gets a virtual "
                "thread and the pool's settings are ignored"));
        import_virtual(import);
        return !properties->problem->message;
    }
    PoolSpec pool = import_plain_pool(read_size(properties, CORE));
    pool.max = read_size(properties, MAXIMUM);
    import_spring_queue(&pool, read_size(properties, CAPACITY));
    pool.core_times_out = read_switch(properties, CORE_TIMEOUT);
    read_keep_alive(properties, &pool);
    import_name(import, &pool, value_in_force(properties, PREFIX));
    return !properties->problem->message &&
           import_pool(import, &pool, false, properties->first, properties->problem);
}

bool import_properties(Import *import, const char *text, Problem *problem)
{
    g_autoptr(GString) path = g_string_new(NULL);
    Properties properties = {.import = import, .problem = problem, .path = path};
    read_lines(&properties, text);
    bool read =
        (properties.first.line > 0 || properties.uses_virtual_threads) && build_pool(&properties);
    for (Property i = 0; i < PROPERTY_COUNT; i++)
        g_free(properties.given[i].value);
    return read;
}
