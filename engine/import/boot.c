// The pools that Spring Boot builds from its settings: the task executor, the scheduler and
// Tomcat's, under each profile.
#include "engine/base/spelling.h"
#include "engine/import/importers.h"
#include "engine/import/profiles.h"

#include <math.h>
#include <string.h>

typedef struct Family Family;

typedef struct {
    const Properties *properties;
    const Profiles *profiles;
    const Family *family;
    const char *root; // the family's, relaxed
    ImportedPool *pool;
    Place place; // of the first setting
} Boot;

typedef struct {
    const char *name; // after the family's root
    PoolOptions option;
    const char *standard;
} Key;

// The settings of one pool.
struct Family {
    const char *root;
    const char *verdict;
    const Key *keys; // ended by one with no name
    void (*read)(Boot *boot);
    PoolOptions options; // that a setting could change
};

static const char NO_LIMIT[] = "2147483647";
static const char VIRTUAL_THREADS[] = "spring.threads.virtual.enabled";

enum { CORE, MAXIMUM, CAPACITY, KEEP_ALIVE, CORE_TIMEOUT, PREFIX };
static const Key EXECUTOR_KEYS[] = {
    [CORE] = {"pool.core-size", OPT_CORE, "8"},
    [MAXIMUM] = {"pool.max-size", OPT_MAX, NO_LIMIT},
    [CAPACITY] = {"pool.queue-capacity", OPT_QUEUE, NO_LIMIT},
    [KEEP_ALIVE] = {"pool.keep-alive", OPT_KEEP_ALIVE, "60s"},
    [CORE_TIMEOUT] = {"pool.allow-core-thread-timeout", OPT_CORE_TIMEOUT, "true"},
    [PREFIX] = {"thread-name-prefix", OPT_NAME, "task-"},
    {0},
};

enum { OLD_CORE = CAPACITY + 1, OLD_MAXIMUM, BACKLOG };
static const Key TOMCAT_KEYS[] = {
    [CORE] = {"threads.min-spare", OPT_CORE, "10"},
    [MAXIMUM] = {"threads.max", OPT_MAX, "200"},
    [CAPACITY] = {"threads.max-queue-capacity", OPT_QUEUE, NO_LIMIT},
    [OLD_CORE] = {"min-spare-threads", OPT_CORE, "10"},
    [OLD_MAXIMUM] = {"max-threads", OPT_MAX, "200"},
    [BACKLOG] = {"accept-count"},
    {0},
};

enum { POOL_SIZE, SCHEDULER_PREFIX };
static const Key SCHEDULER_KEYS[] = {
    [POOL_SIZE] = {"pool.size", OPT_CORE, "1"},
    [SCHEDULER_PREFIX] = {"thread-name-prefix", OPT_NAME, "scheduling-"},
    {0},
};

// The one in force: a later document overrides an earlier one.
static const Property *find_whole(Boot *boot, const char *name, PoolOptions option)
{
    g_autofree char *relaxed = properties_relax(name);
    const Property *found = NULL, *property;
    bool is_repeated = false;
    for (guint i = 0; (property = property_at(boot->properties, i)); i++) {
        if (!g_str_equal(property->relaxed, relaxed))
            continue;
        const char *setting = profiles_open_setting(boot->profiles, property->document);
        if (setting)
            DOUBT(boot->pool, option,
                  N_("%s differs by profile, and the active profiles depend on the setting %s"),
                  name, setting);
        if (!profiles_hold(boot->profiles, property->document))
            continue;
        is_repeated = found && found->document == property->document &&
                      (is_repeated || found->value != property->value);
        found = property;
    }
    if (is_repeated)
        DOUBT(boot->pool, option, N_("%s is set more than once; the last value, %s, is used"), name,
              found->value);
    return found;
}

static const Property *find(Boot *boot, int key)
{
    const Key *known = &boot->family->keys[key];
    g_autofree char *name = g_strconcat(boot->family->root, ".", known->name, NULL);
    return find_whole(boot, name, known->option);
}

// The value in force, with a note on where it came from. Free with g_free.
static char *value_in_force(Boot *boot, int key)
{
    const Key *known = &boot->family->keys[key];
    const Property *property = find(boot, key);
    if (!property) {
        NOTE(boot->pool, NOTE_FACT, N_("%s is not set; Spring Boot's default is %s"), known->name,
             known->standard == NO_LIMIT ? "Integer.MAX_VALUE" : known->standard);
        return g_strdup(known->standard);
    }
    Resolved resolved = properties_value(boot->properties, property);
    if (!resolved.is_settled)
        import_doubt_setting(boot->pool, known->option, known->name, resolved.key, resolved.value);
    return resolved.value ? resolved.value : g_strdup(known->standard);
}

static void refuse(Boot *boot, int key, const char *value, const char *sample)
{
    PROBLEM(&boot->pool->refusal, find(boot, key)->place,
            N_("Spring cannot read \"%s\" as %s; write it like %s"), value,
            boot->family->keys[key].name, sample);
}

static int read_size(Boot *boot, int key)
{
    g_autofree char *value = value_in_force(boot, key);
    gint64 number = 0;
    // YAML takes 010 for 8, and a properties file for 10.
    if (!g_ascii_string_to_signed(value, 10, INT32_MIN, INT32_MAX, &number, NULL))
        refuse(boot, key, value, EXECUTOR_KEYS[CORE].standard);
    else if (value[0] == '0' && value[1])
        DOUBT(boot->pool, boot->family->keys[key].option, N_("%s is %s, which YAML reads as octal"),
              boot->family->keys[key].name, value);
    return (int)number;
}

// 60s, 2m, a bare number of milliseconds, or ISO 8601 such as PT1M30S.
static void read_keep_alive(Boot *boot)
{
    static const struct {
        const char *suffix;
        Nanos length;
    } units[] = {{"ns", 1},     {"us", MICROSECOND}, {"ms", MILLISECOND},     {"s", SECOND},
                 {"m", MINUTE}, {"h", 60 * MINUTE},  {"d", MINUTE * 60 * 24}, {"", MILLISECOND}};
    ImportedPool *pool = boot->pool;
    g_autofree char *value = value_in_force(boot, KEEP_ALIVE);
    if (!g_regex_match_simple("^(\\d+ ?([num]?s|[mhd])?|P(\\d+D)?(T(\\d+(\\.\\d+)?[HMS]){1,3})?)$",
                              value, G_REGEX_CASELESS | G_REGEX_RAW, 0)) {
        refuse(boot, KEEP_ALIVE, value, EXECUTOR_KEYS[KEEP_ALIVE].standard);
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
    import_keep_alive(pool, (int64_t)MIN(seconds, INT32_MAX), SECOND);
    if (pool->unknown & (OPT_KEEP_ALIVE | OPT_CORE_TIMEOUT))
        return;
    if (seconds > 0 && seconds < 1 && pool->spec.core_times_out)
        PROBLEM(&pool->refusal, find(boot, KEEP_ALIVE)->place,
                N_("Spring Boot cuts the keep-alive %s to 0 seconds, which Java refuses while core "
                   "threads time out; give 1s or more"),
                value);
    else if (seconds > floor(seconds))
        NOTE(pool, NOTE_FACT, N_("Spring Boot cuts the keep-alive %s to %s"), value,
             nanos_text(pool->spec.keep_alive.mean).text);
}

static bool is_on(const char *value)
{
    return g_regex_match_simple("^(true|on|yes|1)$", value, G_REGEX_CASELESS, 0);
}

static bool read_switch(Boot *boot, int key)
{
    g_autofree char *value = value_in_force(boot, key);
    if (!g_regex_match_simple("^(true|on|yes|1|false|off|no|0)$", value, G_REGEX_CASELESS, 0))
        refuse(boot, key, value, boot->family->keys[key].standard);
    return is_on(value);
}

static const Key *key_of(const Family *family, const char *relaxed)
{
    for (const Key *key = family->keys; key->name; key++) {
        g_autofree char *name = properties_relax(key->name);
        if (g_str_equal(name, relaxed))
            return key;
    }
    return NULL;
}

// What follows the root, if the setting bears on this family's pool; otherwise NULL.
static const char *below_root(const Boot *boot, const Property *property)
{
    const Family *family = boot->family;
    if (family->keys == EXECUTOR_KEYS &&
        g_str_equal(property->relaxed, "springthreadsvirtualenabled"))
        return g_ascii_strcasecmp(property->value, "false") == 0 ? NULL : "virtual";
    if (!g_str_has_prefix(property->relaxed, boot->root))
        return NULL;
    const char *rest = property->relaxed + strlen(boot->root);
    bool is_other = family->keys == TOMCAT_KEYS && *rest && !key_of(family, rest) &&
                    !g_str_has_prefix(rest, "thread");
    return is_other || (!*rest && !*property->value) ? NULL : rest;
}

// Names the settings under the root that are not read, and makes unknown what they could change.
static void doubt_unread(Boot *boot)
{
    enum { MOST_NAMED = 20 };
    ImportedPool *pool = boot->pool;
    bool is_virtual = pool->spec.executor == EXECUTOR_VIRTUAL;
    // These bear on which beans there are, or on how the program stops.
    g_autoptr(GRegex) harmless =
        g_regex_new("^(virtual$|mode$|(pool)?shutdown)", G_REGEX_RAW, 0, NULL);
    const Property *property;
    for (guint i = 0, named = 0; (property = property_at(boot->properties, i)); i++) {
        const char *rest = below_root(boot, property);
        bool may_hold = profiles_hold(boot->profiles, property->document) ||
                        profiles_open_setting(boot->profiles, property->document);
        if (!rest || !may_hold || !*property->value || key_of(boot->family, rest) ||
            g_regex_match(harmless, rest, 0, NULL))
            continue;
        if (!is_virtual && g_str_has_prefix(rest, "simple")) {
            if (named++ < MOST_NAMED)
                NOTE(pool, NOTE_FACT, N_("%s has an effect only with virtual threads"),
                     property->key);
            continue;
        }
        pool->unknown |= !is_virtual                                   ? boot->family->options
                         : g_str_equal(rest, "simpleconcurrencylimit") ? OPT_MAX
                                                                       : OPT_MAX | OPT_POLICY;
        if (named++ < MOST_NAMED)
            NOTE(pool, NOTE_UNKNOWN, N_("import does not read %s, which may change how tasks run"),
                 property->key);
    }
}

static void finish(Boot *boot, bool prestarts)
{
    doubt_unread(boot);
    import_finish(boot->pool, prestarts, boot->place);
}

// Finishes the pool, if its tasks get virtual threads.
static bool read_virtual(Boot *boot)
{
    const Property *property = find_whole(boot, VIRTUAL_THREADS, OPT_THREAD_POOL);
    if (!property)
        return false;
    Resolved resolved = properties_value(boot->properties, property);
    g_autofree char *value = resolved.value;
    if (!resolved.is_settled)
        import_doubt_setting(boot->pool, OPT_THREAD_POOL, VIRTUAL_THREADS, resolved.key, value);
    if (boot->pool->unknown || !is_on(value))
        return false;
    NOTE(boot->pool, NOTE_FACT,
         N_("spring.threads.virtual.enabled is true, so on Java 21 each task gets a virtual "
            "thread and the pool's settings are ignored"));
    boot->pool->spec.executor = EXECUTOR_VIRTUAL;
    finish(boot, false);
    return true;
}

static void read_executor(Boot *boot)
{
    PoolSpec *spec = &boot->pool->spec;
    NOTE(boot->pool, NOTE_ASSUMED,
         N_("the program declares no Executor bean of its own; if it does, Boot by default builds "
            "none"));
    if (read_virtual(boot))
        return;
    spec->core = read_size(boot, CORE);
    spec->max = read_size(boot, MAXIMUM);
    import_spring_queue(spec, read_size(boot, CAPACITY));
    spec->core_times_out = read_switch(boot, CORE_TIMEOUT);
    read_keep_alive(boot);
    g_autofree char *prefix = value_in_force(boot, PREFIX);
    import_name(boot->pool, prefix);
    finish(boot, false);
}

static int read_tomcat_size(Boot *boot, int key, int old_key)
{
    const Key *keys = boot->family->keys;
    if (old_key != key && find(boot, old_key) && !find(boot, key)) {
        DOUBT(boot->pool, keys[key].option,
              N_("%s is an old name, which Spring Boot 3 ignores; write %s"), keys[old_key].name,
              keys[key].name);
        key = old_key;
    }
    int size = read_size(boot, key);
    if (size <= 0 && !(boot->pool->unknown & keys[key].option))
        NOTE(boot->pool, NOTE_FACT, N_("Spring Boot ignores %s unless it is above 0"),
             keys[key].name);
    return size > 0 ? size : (int)g_ascii_strtoll(keys[key].standard, NULL, 10);
}

static void read_tomcat(Boot *boot)
{
    PoolSpec *spec = &boot->pool->spec;
    if (read_virtual(boot))
        return;
    spec->core = read_tomcat_size(boot, CORE, OLD_CORE);
    spec->max = read_tomcat_size(boot, MAXIMUM, OLD_MAXIMUM);
    if (!(boot->pool->unknown & OPT_MAX))
        spec->core = MIN(spec->core, spec->max);
    spec->capacity = read_tomcat_size(boot, CAPACITY, CAPACITY);
    spec->grows_first = spec->daemon = true;
    if (find(boot, BACKLOG))
        NOTE(boot->pool, NOTE_FACT,
             N_("accept-count is the socket's backlog of connections, not the pool's queue of "
                "tasks"));
    finish(boot, true);
}

static void read_scheduler(Boot *boot)
{
    const Property *virtual = find_whole(boot, VIRTUAL_THREADS, OPT_CORE);
    if (virtual && g_ascii_strcasecmp(virtual->value, "false") != 0)
        PROBLEM(&boot->pool->refusal, virtual->place,
                N_("with virtual threads Spring Boot schedules tasks without a pool, and ignores "
                   "its size"));
    NOTE(boot->pool, NOTE_ASSUMED,
         N_("the program enables scheduling, and declares no scheduler of its own"));
    boot->pool->spec = pool_spec_scheduled(read_size(boot, POOL_SIZE));
    if (boot->pool->spec.core < 1 && !boot->pool->unknown)
        refuse(boot, POOL_SIZE, number_text(boot->pool->spec.core).text,
               SCHEDULER_KEYS[POOL_SIZE].standard);
    g_autofree char *prefix = value_in_force(boot, SCHEDULER_PREFIX);
    import_name(boot->pool, prefix);
    finish(boot, false);
}

static const Family FAMILIES[] = {
    {"spring.task.execution", N_("The task executor that Spring Boot builds from these settings."),
     EXECUTOR_KEYS, read_executor, OPT_THREAD_POOL},
    {"server.tomcat",
     N_("Tomcat's pool for requests. Unlike a plain pool, it grows to max before it queues."),
     TOMCAT_KEYS, read_tomcat, OPT_THREAD_POOL},
    {"spring.task.scheduling", N_("The scheduler that Spring Boot builds from these settings."),
     SCHEDULER_KEYS, read_scheduler, OPT_CORE | OPT_POLICY | OPT_FACTORY | OPT_SCHEDULING},
};

// Spring would ignore a misspelt or misplaced setting in silence, which its writer never meant.
static void refuse_unknown(Boot *boot, const Property *property, const char *rest)
{
    const char *dot = strrchr(property->key, '.');
    const char *last = dot ? dot + 1 : property->key;
    if (*property->value && (!*rest || g_str_equal(rest, "pool") || g_str_equal(rest, "threads")))
        PROBLEM(&boot->pool->refusal, property->place,
                N_("%s holds the text \"%s\" in place of settings; YAML needs a space after each "
                   "colon"),
                property->key, property->value);
    for (const Key *key = boot->family->keys; key->name && !key_of(boot->family, rest); key++) {
        Spelling spelling = {.word = last};
        spelling_consider(&spelling,
                          strchr(key->name, '.') ? strchr(key->name, '.') + 1 : key->name);
        if (spelling.best)
            PROBLEM(&boot->pool->refusal, property->place,
                    N_("Spring ignores %s here; did you mean %s.%s?"), last, boot->family->root,
                    key->name);
    }
}

static void add_pool(Import *import, Boot boot, const char *profile)
{
    g_autoptr(Profiles) profiles = profiles_read(boot.properties, profile);
    boot.profiles = profiles;
    g_autofree char *label =
        g_strdup_printf(profile ? "%s (%s)" : "%s", boot.family->root, profile);
    if (!(boot.pool = import_add(import, IMPORT_PROPERTIES, label)))
        return;
    NOTE(boot.pool, NOTE_VERDICT, boot.family->verdict);
    if (profiles_name(profiles) && (profile || boot.properties->document > 0))
        NOTE(boot.pool, NOTE_VERDICT, N_("This is the pool under the profile %s."),
             profiles_name(profiles));
    const Property *property;
    for (guint i = 0; !boot.pool->refusal.message && (property = property_at(boot.properties, i));
         i++) {
        const char *rest = below_root(&boot, property);
        if (rest && profiles_hold(boot.profiles, property->document))
            refuse_unknown(&boot, property, rest);
    }
    NOTE(boot.pool, NOTE_ASSUMED,
         N_("no other file or environment variable overrides these settings"));
    boot.family->read(&boot);
}

// With `is_default`, the pool under the profiles that the text makes active; else all the others.
static void add_pools(Import *import, Boot boot, bool is_default)
{
    g_autofree char *root = properties_relax(boot.family->root);
    boot.root = root;
    g_autoptr(GHashTable) added = g_hash_table_new(g_str_hash, g_str_equal);
    const Property *property;
    for (guint i = 0; !import->has_more && (property = property_at(boot.properties, i)); i++) {
        if (!below_root(&boot, property) ||
            profiles_hold(boot.profiles, property->document) != is_default)
            continue;
        const char *profile =
            is_default ? NULL : profiles_condition(boot.profiles, property->document);
        boot.place = property->place;
        if (g_hash_table_add(added, (char *)(profile ? profile : "")))
            add_pool(import, boot, profile);
    }
}

// Whether it is the source of an alias, which stands at the same place under another key.
static bool is_aliased(const Properties *properties, const Property *source)
{
    const Property *other;
    for (guint i = 0; (other = property_at(properties, i)); i++) {
        if (other->place.line == source->place.line &&
            other->place.column == source->place.column &&
            g_str_has_prefix(other->relaxed, "springtask"))
            return true;
    }
    return false;
}

static void name_other_pools(Import *import, const Properties *properties)
{
    g_autoptr(GRegex) size = g_regex_new(
        "^(?!springtask).+core(pool|thread)?(size|threads)$|^dubbo.*threads$|^threadpool.*size$|"
        "^server(jetty|undertow)(threadsmax|threadsworker|maxthreads|workerthreads)$|"
        "threadpoolthreadcount$",
        G_REGEX_RAW, 0, NULL);
    g_autoptr(GHashTable) named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const Property *property;
    for (guint i = 0;
         g_hash_table_size(named) <= IMPORT_POOL_LIMIT && (property = property_at(properties, i));
         i++) {
        const char *dot = strrchr(property->key, '.');
        if (!dot || strchr(property->value, ';') ||
            !g_regex_match(size, property->relaxed, 0, NULL))
            continue;
        g_autofree char *prefix = g_strndup(property->key, dot - property->key);
        if (!g_hash_table_add(named, g_strdup(prefix)) || is_aliased(properties, property))
            continue;
        ImportedPool *pool = import_add(import, IMPORT_PROPERTIES, prefix);
        if (pool)
            PROBLEM(&pool->refusal, property->place,
                    N_("%s looks like a pool's settings, but import reads only spring.task and "
                       "server.tomcat; give the code that builds the pool together with them"),
                    prefix);
    }
}

void import_boot(Import *import, const Properties *properties)
{
    bool has_code = import->pools->len > 0;
    g_autoptr(Profiles) profiles = profiles_read(properties, NULL);
    for (int is_default = true; is_default >= false; is_default--) {
        for (size_t i = 0; i < G_N_ELEMENTS(FAMILIES); i++)
            add_pools(import, (Boot){properties, profiles, &FAMILIES[i]}, is_default);
    }
    ImportedPool *broken =
        properties->fault.message ? import_add(import, IMPORT_PROPERTIES, "YAML") : NULL;
    if (broken)
        broken->refusal = properties->fault;
    if (!has_code)
        name_other_pools(import, properties);
}
