#include "engine/explore/search_state.h"

#include "engine/explore/hash.h"
#include "engine/runtime/host.h"

static uint64_t *shapes_of_scripts(const Scenario *scenario)
{
    uint64_t *shapes = g_new0(uint64_t, scenario->scripts->len);
    for (guint i = 0; i < scenario->scripts->len; i++) {
        const Script *script = scenario->scripts->pdata[i];
        shapes[i] = hash_mix(i == 0, script->is_exit_hook);
        for (guint line = 0; line < script->statements->len; line++) {
            const Statement *statement = script->statements->pdata[line];
            // A random draw depends on where the statement stands.
            if (statement->duration.kind != DURATION_FIXED)
                shapes[i] += statement->number;
            for (const char *letter = statement->text; *letter; letter++)
                shapes[i] = hash_mix(shapes[i], (uint8_t)*letter);
            shapes[i] = hash_mix(shapes[i], 0);
        }
    }
    return shapes;
}

void search_state_start(SearchState *search, const Scenario *scenario, const Run *run)
{
    Runtime *runtime = run_runtime(run);
    *search = (SearchState){.explored = {.scenario = scenario,
                                         .runtime = runtime,
                                         .interpreter = runtime->visitor.context,
                                         .script_shapes = shapes_of_scripts(scenario)}};
    monitor_start(&search->monitor, &search->explored);
}

void search_state_clear(SearchState *search)
{
    g_free(search->explored.script_shapes);
}

ThreadRecord *search_state_thread(SearchState *search, ThreadId id)
{
    for (int i = 0; i < search->thread_count; i++)
        if (search->threads[i].id == id)
            return &search->threads[i];
    return NULL;
}

// Threads keep their order, so one pass drops those that ended and adds the new ones.
bool search_state_update(SearchState *search)
{
    const RuntimeState *state = &search->explored.runtime->state;
    if (state->living.length > EXPLORE_THREAD_LIMIT || state->arena.blocks.length > 1)
        return false;
    int kept = 0, old = 0;
    for (ListNode *link = state->living.head; link; link = link->next) {
        Thread *thread = thread_of_living(link);
        while (old < search->thread_count && search->threads[old].id != thread->id)
            old++;
        search->threads[kept++] = old < search->thread_count
                                      ? search->threads[old++]
                                      : (ThreadRecord){.thread = thread, .id = thread->id};
    }
    search->thread_count = kept;
    return true;
}

// A load's last arrival depends on when it began.
static bool begins_load(const SearchState *search, const Event *event)
{
    const Statement *statement = scenario_statement(search->explored.scenario, event->statement);
    return statement && statement->kind == STATEMENT_LOAD &&
           site_is(event->step.site, STEP_OPENS_STATEMENT);
}

PropertySet search_state_follow(SearchState *search, const Reduction *reduction, const Event *event)
{
    ThreadRecord *record = search_state_thread(search, event->thread);
    if (record && event->kind == FACT_WORKER_MADE)
        record->building = event->other;
    else if (record && (event->kind == FACT_WORKER_STARTED || event->kind == FACT_WORKER_LEFT))
        record->building = 0;
    if (record && reduction->forgets_nothing)
        record->history = HASH_PARTS(record->history, event->step.site, event->step.result,
                                     event->task, event->other, (int64_t)hash_values(event));
    if (record && reduction->reads_clock && begins_load(search, event))
        record->history = hash_mix(record->history, (uint64_t)event->time);
    return monitor_step(&search->monitor, &search->explored, event);
}
