#include "tui/screens/sandbox/form_fields.h"

#include "engine/export/code.h"
#include "tui/text/i18n.h"

typedef struct {
    const char *name;    // Java's, or N_()
    const char *meaning; // N_(); NULL for the field's own
} Choice;

typedef enum { SHAPE_ARRAY, SHAPE_LINKED, SHAPE_SYNC, SHAPE_GROW_FIRST } QueueShape;
enum { FACTORY_NAMED = 1, FACTORY_DAEMON = 2 };
enum { USUAL_CAPACITY = 10, COUNTED_ONE_BY_ONE = 20 };

static const Nanos unit_lengths[] = {1, MICROSECOND, MILLISECOND, SECOND, MINUTE};
static const Choice units[] = {
    {.name = "NANOSECONDS"}, {.name = "MICROSECONDS"}, {.name = "MILLISECONDS"},
    {.name = "SECONDS"},     {.name = "MINUTES"},
};

static const Choice queues[] = {
    [SHAPE_ARRAY] = {"ArrayBlockingQueue", N_("always bounded")},
    [SHAPE_LINKED] = {"LinkedBlockingQueue", N_("bounded if you say so")},
    [SHAPE_SYNC] = {"SynchronousQueue", N_("only hands tasks over")},
    [SHAPE_GROW_FIRST] = {"GrowFirstQueue", N_("Tomcat's: grows first")},
};

static const Choice factories[] = {
    {NC_("factory", "default"), N_("makes the threads")},
    [FACTORY_NAMED] = {NC_("factory", "named"), N_("names them for dumps")},
    [FACTORY_DAEMON] = {NC_("factory", "daemon"), N_("lets the JVM exit")},
    [FACTORY_NAMED | FACTORY_DAEMON] = {NC_("factory", "named, daemon"), N_("lets the JVM exit")},
};

static const Choice switches[] = {
    {"false", N_("core threads stay")},
    {"true", N_("all idle threads leave")},
};

#define CHOICES(array) .choices = (array), .choice_count = G_N_ELEMENTS(array)

static const struct {
    const char *name;
    const char *meaning;
    const Choice *choices;
    int choice_count;
} fields[FIELD_COUNT] = {
    [FIELD_CORE] = {.name = "corePoolSize", .meaning = N_("threads kept when idle")},
    [FIELD_MAX] = {.name = "maximumPoolSize", .meaning = N_("once the queue is full")},
    [FIELD_KEEP_ALIVE] = {.name = "keepAliveTime", .meaning = N_("idle time, then leave")},
    [FIELD_UNIT] = {.name = "unit", .meaning = N_("of keepAliveTime"), CHOICES(units)},
    [FIELD_QUEUE] = {.name = "workQueue", CHOICES(queues)},
    [FIELD_CAPACITY] = {.name = "  capacity", .meaning = N_("tasks that may wait")},
    [FIELD_FACTORY] = {.name = "threadFactory", CHOICES(factories)},
    [FIELD_HANDLER] = {.name = "handler"},
    [FIELD_CORE_TIMEOUT] = {.name = "allowCoreThreadTimeOut", CHOICES(switches)},
};

// 0 for a number.
static int choice_count(FormField field)
{
    return field == FIELD_HANDLER ? POLICY_TYPE_COUNT : fields[field].choice_count;
}

static Choice chosen(const Draft *draft, FormField field)
{
    int value = draft->values[field];
    if (field == FIELD_QUEUE && pool_is_scheduled(&draft->base))
        return (Choice){"DelayedWorkQueue", N_("cannot be changed")};
    if (field == FIELD_HANDLER)
        return (Choice){policy_types[value].java_class, policy_types[value].meaning};
    return fields[field].choices[value];
}

static QueueShape shape_of(const PoolSpec *pool)
{
    if (pool->grows_first)
        return SHAPE_GROW_FIRST;
    if (pool->queue == QUEUE_SYNC)
        return SHAPE_SYNC;
    return pool->queue == QUEUE_ARRAY ? SHAPE_ARRAY : SHAPE_LINKED;
}

// Seconds where they will do, as most people write it, and otherwise the next finer unit that is
// exact, as long as the number fits.
static int unit_for(Nanos duration)
{
    int unit = G_N_ELEMENTS(unit_lengths) - 2;
    while (duration % unit_lengths[unit] != 0 && duration / unit_lengths[unit - 1] < UNBOUNDED)
        unit--;
    return unit;
}

Draft draft_of(const PoolSpec *pool)
{
    int unit = unit_for(pool->keep_alive.mean);
    return (Draft){
        .base = *pool,
        .values = {
            [FIELD_CORE] = pool->core,
            [FIELD_MAX] = pool->max,
            [FIELD_KEEP_ALIVE] = (int)MIN(pool->keep_alive.mean / unit_lengths[unit], UNBOUNDED),
            [FIELD_UNIT] = unit,
            [FIELD_QUEUE] = (int)shape_of(pool),
            [FIELD_CAPACITY] = pool->queue == QUEUE_SYNC ? USUAL_CAPACITY : pool->capacity,
            [FIELD_FACTORY] =
                (*pool->name ? FACTORY_NAMED : 0) | (pool->daemon ? FACTORY_DAEMON : 0),
            [FIELD_HANDLER] = (int)pool->policy.kind,
            [FIELD_CORE_TIMEOUT] = pool->core_times_out,
        }};
}

// Rows that are untouched keep the pool's own value, which may be finer than they can show.
static Duration keep_alive_of(const Draft *draft)
{
    const int *values = draft->values;
    Draft untouched = draft_of(&draft->base);
    if (values[FIELD_KEEP_ALIVE] == untouched.values[FIELD_KEEP_ALIVE] &&
        values[FIELD_UNIT] == untouched.values[FIELD_UNIT])
        return draft->base.keep_alive;
    Nanos unit = unit_lengths[values[FIELD_UNIT]];
    return duration_fixed(MIN(values[FIELD_KEEP_ALIVE], FOREVER / unit) * unit);
}

PoolSpec draft_pool(const Draft *draft)
{
    const int *values = draft->values;
    QueueShape shape = (QueueShape)values[FIELD_QUEUE];
    PoolSpec pool = draft->base;
    pool.core = values[FIELD_CORE];
    pool.max = values[FIELD_MAX];
    pool.keep_alive = keep_alive_of(draft);
    pool.has_jdk_keep_alive &= pool.keep_alive.mean == draft->base.keep_alive.mean;
    pool.queue = pool_is_scheduled(&pool) ? QUEUE_DELAYED
                 : shape == SHAPE_ARRAY   ? QUEUE_ARRAY
                 : shape == SHAPE_SYNC    ? QUEUE_SYNC
                                          : QUEUE_LINKED;
    pool.grows_first = shape == SHAPE_GROW_FIRST;
    pool.capacity = shape == SHAPE_SYNC ? 0 : values[FIELD_CAPACITY];
    pool.daemon = values[FIELD_FACTORY] & FACTORY_DAEMON;
    if (!(values[FIELD_FACTORY] & FACTORY_NAMED))
        *pool.name = '\0';
    else if (!*pool.name)
        g_strlcpy(pool.name, "app-", sizeof pool.name);
    pool.policy.kind = (PolicyKind)values[FIELD_HANDLER];
    pool.core_times_out = values[FIELD_CORE_TIMEOUT];
    return pool;
}

const char *form_field_name(FormField field)
{
    return fields[field].name;
}

static bool is_unused(const Draft *draft, FormField field)
{
    return field == FIELD_CAPACITY && draft->values[FIELD_QUEUE] == SHAPE_SYNC;
}

static bool is_fixed(const Draft *draft, FormField field)
{
    return pool_is_scheduled(&draft->base) && (field == FIELD_QUEUE || field == FIELD_CAPACITY);
}

bool draft_is_number(const Draft *draft, FormField field)
{
    return choice_count(field) == 0 && !is_fixed(draft, field) && !is_unused(draft, field);
}

const char *draft_meaning(const Draft *draft, FormField field)
{
    const char *meaning = fields[field].meaning;
    return _(meaning ? meaning : chosen(draft, field).meaning);
}

char *draft_value_text(const Draft *draft, FormField field)
{
    if (choice_count(field) > 0)
        return g_strdup(_(chosen(draft, field).name));
    return java_size(is_unused(draft, field) ? 0 : draft->values[field]);
}

static int next_number(int number, int direction)
{
    static const int strides[] = {
        COUNTED_ONE_BY_ONE, 30, 50, 60, 100, 200, 500, 1000, 10000, 100000, UNBOUNDED};
    if (number <= COUNTED_ONE_BY_ONE - (direction > 0))
        return MAX(number + direction, 0);
    size_t at = 0;
    while (at + 1 < G_N_ELEMENTS(strides) && strides[at] - (direction > 0) < number)
        at++;
    return strides[direction > 0 ? at : at - 1];
}

void draft_adjust(Draft *draft, FormField field, int direction)
{
    int *value = &draft->values[field];
    int count = is_fixed(draft, field) ? 0 : choice_count(field);
    if (count > 0)
        *value = (*value + direction + count) % count;
    else if (draft_is_number(draft, field))
        *value = next_number(*value, direction);
    // Java would allocate every slot of the array at once.
    int *capacity = &draft->values[FIELD_CAPACITY];
    if (field == FIELD_QUEUE && *value == SHAPE_ARRAY && *capacity == UNBOUNDED)
        *capacity = USUAL_CAPACITY;
}
