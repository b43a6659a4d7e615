#include "engine/recording/translator.h"

#include <string.h>

enum { MOST_PENDING_POOLS = 1024 };

JavaPool *pool_find(Recording *recording, uint32_t number)
{
    for (int i = 0; i < recording->header->pool_count; i++)
        if (recording->pools[i].number == number)
            return &recording->pools[i];
    return NULL;
}

static PolicyKind policy_of_class(const char *name)
{
    static const char outer[] = "java.util.concurrent.ThreadPoolExecutor$";
    for (PolicyKind kind = 0; kind < POLICY_CUSTOM && g_str_has_prefix(name, outer); kind++)
        if (strcmp(name + strlen(outer), policy_class(kind)) == 0)
            return kind;
    return (PolicyKind)POLICY_OWN;
}

static void take_queue(Recording *recording, JavaPool *pool, const Entry *entry)
{
    static const QueueKind kinds[RECORDED_QUEUE_COUNT] = {[RECORDED_ARRAY] = QUEUE_ARRAY,
                                                          [RECORDED_SYNC] = QUEUE_SYNC,
                                                          [RECORDED_DELAYED] = QUEUE_DELAYED};
    PoolSpec *spec = &pool->totals->settings;
    RecordedQueue kind = MIN(entry->record.subject, RECORDED_OTHER);
    const char *name = entry->text ? entry->text : "";
    spec->queue = kinds[kind];
    spec->capacity = kind == RECORDED_SYNC    ? 0
                     : kind <= RECORDED_ARRAY ? (int)CLAMP(entry->record.value, 1, UNBOUNDED)
                                              : UNBOUNDED;
    spec->keeps_delayed = kind == RECORDED_DELAYED;
    pool->has_marks = entry->record.extra && kind != RECORDED_SYNC;
    pool->is_plain = pool->has_marks && kind <= RECORDED_ARRAY &&
                     g_str_has_prefix(name, "java.util.concurrent.");
    pool->totals->has_own_queue = kind == RECORDED_OTHER || !g_str_has_prefix(name, "java.");
    if (kind == RECORDED_OTHER)
        add_notice(recording, NOTICE_OTHER_QUEUE, name);
}

void pool_take_setting(Recording *recording, JavaPool *pool, const Entry *entry)
{
    PoolSpec *spec = &pool->totals->settings;
    int64_t value = entry->record.value;
    switch ((RecordKind)entry->record.kind) {
    case RECORD_CORE:
        spec->core = (int)CLAMP(value, 0, UNBOUNDED);
        break;
    case RECORD_MAX:
        spec->max = (int)CLAMP(value, 1, UNBOUNDED);
        break;
    case RECORD_KEEP_ALIVE:
        spec->keep_alive = duration_fixed(bounded_time(value));
        break;
    case RECORD_CORE_TIMEOUT:
        spec->core_times_out = value;
        break;
    case RECORD_HANDLER:
        g_free(pool->totals->handler);
        pool->totals->handler = plain_name(entry->text, LONGEST_CLASS_NAME);
        spec->policy.kind = policy_of_class(pool->totals->handler);
        break;
    case RECORD_KEEP_DELAYED:
        spec->keeps_delayed = value;
        break;
    case RECORD_KEEP_PERIODIC:
        spec->keeps_periodic = value;
        break;
    case RECORD_REMOVE_ON_CANCEL:
        spec->removes_on_cancel = value;
        break;
    default:
        take_queue(recording, pool, entry);
    }
}

// The variable that the pool is assigned to, as a scenario can spell it. NULL if the source does
// not show it.
static char *variable_of(const SourceLine *line)
{
    const char *code = source_line_code(line);
    if (!code)
        return NULL;
    // Of an assignment on two lines, compilers may name either.
    int last = line->number + g_str_has_suffix(code, "=");
    const char *above = source_line_code(&(SourceLine){.number = last - 1, .file = line->file});
    g_autofree char *text =
        g_strconcat(above ? above : "", "\n",
                    source_line_code(&(SourceLine){.number = last, .file = line->file}), NULL);
    g_auto(GStrv) parts = g_regex_split_simple(
        "\\b_*+([A-Za-z]\\w*+)\\s*=\\s*(?:\\([\\w.]+\\)\\s*)?(?:new\\s+[\\w.]*Executor\\b|"
        "[\\w.]*\\bnew\\w+)\\s*\\([^\\n]*$",
        text, 0, 0);
    return g_strv_length(parts) > 2 ? plain_name(parts[1], NAME_LIMIT) : NULL;
}

// A scenario keeps "common" for the JVM's own pool.
static bool is_label_taken(const TraceHeader *header, const char *label)
{
    for (int i = 0; i < header->pool_count; i++)
        if (g_ascii_strcasecmp(header->pools[i].label, label) == 0)
            return true;
    return g_ascii_strcasecmp(label, "common") == 0;
}

static void name_pool(const TraceHeader *header, PoolSpec *spec, const SourceLine *line)
{
    enum { MOST_DIGITS = 2 };
    g_autofree char *variable = variable_of(line);
    g_strlcpy(spec->label, variable ? variable : "pool", sizeof spec->label);
    g_autofree char *stem = plain_name(spec->label, NAME_LIMIT - MOST_DIGITS);
    for (int number = header->pool_count + 1; is_label_taken(header, spec->label); number++)
        g_snprintf(spec->label, sizeof spec->label, "%s%d", stem, number);
}

// A session learns of a new pool with the next event, so the pool's first event is passed on at
// once.
static void add_pool(Recording *recording, JavaPool *made, const Entry *entry)
{
    TraceHeader *header = recording->header;
    PoolId id = (PoolId)header->pool_count;
    release_events(recording, recording->state.steps);
    if (id == 0)
        recording->state.origin = entry->record.time;
    const SourceLine *line = line_numbered(recording, entry->record.subject);
    recording->program->pools[id].made = line;
    PoolTotals *totals = &recording->state.pools[id];
    *totals = *made->totals;
    made->totals->handler = NULL;
    totals->ctl = ctl_of(STATE_RUNNING, 0);
    name_pool(header, &totals->settings, line);
    recording->pools[id] = (JavaPool){.id = id,
                                      .number = entry->record.owner,
                                      .totals = totals,
                                      .has_hooks = entry->record.value,
                                      .has_marks = made->has_marks,
                                      .is_plain = made->is_plain,
                                      .by_hash = g_hash_table_new(NULL, NULL)};
    header->pools[header->pool_count++] = totals->settings;
    Entry call = *entry;
    call.record.phase = PHASE_DONE;
    translate(recording, &call);
    release_events(recording, recording->state.steps);
}

void pool_take_part(Recording *recording, const Entry *entry)
{
    uint32_t number = entry->record.owner;
    void *key = GUINT_TO_POINTER(number);
    JavaPool *pool = g_hash_table_lookup(recording->pending_pools, key);
    if (!pool && g_hash_table_size(recording->pending_pools) < MOST_PENDING_POOLS) {
        pool = g_new0(JavaPool, 1);
        pool->totals = g_new(PoolTotals, 1);
        *pool->totals = (PoolTotals){.settings = pool_spec_default()};
        pool->totals->settings.max = 1;
        g_hash_table_insert(recording->pending_pools, key, pool);
    }
    if (!pool)
        return;
    if (entry->record.kind != RECORD_POOL) {
        pool_take_setting(recording, pool, entry);
        return;
    }
    if (recording->header->pool_count == RECORDED_POOL_LIMIT || pool_find(recording, number))
        recording->state.pools_unseen++;
    else
        add_pool(recording, pool, entry);
    g_hash_table_remove(recording->pending_pools, key);
}
