#include "engine/explore/fingerprint.h"
#include "engine/explore/seen.h"
#include "engine/explore/snapshot.h"
#include "engine/explore/stride.h"
#include "engine/runtime/host.h"

enum {
    // Once the states that wait take this share of the memory, the search goes deep for a while.
    WAITING_SHARE = 4,
    NODE_PAGE = 4096,
};

// How a state was first reached. The start is number 0.
typedef struct {
    uint32_t parent;
    Stride stride;
} Node;

typedef struct {
    Link link;
    Snapshot *snapshot;
    void *watcher;
    uint32_t node;
} Waiting;

typedef struct {
    uint64_t key;
    Node way;
} Reached;

struct Explorer {
    ExploreOptions options;
    Reduction reduction;
    Run *run;
    Trial trial;
    Trail *opening;
    Seen states, outcome_keys;
    GPtrArray *node_pages;
    Chain waiting;
    GArray *outcomes;
    Node found;
    ExploreProgress progress;
};

static Node *node_at(const Explorer *explorer, uint32_t number)
{
    return (Node *)explorer->node_pages->pdata[number / NODE_PAGE] + number % NODE_PAGE;
}

static void note_outcome(Explorer *explorer, Node way)
{
    const Trial *trial = &explorer->trial;
    Reached outcome = {.key = monitor_outcome(&trial->monitor, &trial->subject) | 1, .way = way};
    if (seen_add(&explorer->outcome_keys, outcome.key) &&
        explorer->progress.outcome_count++ < EXPLORE_OUTCOME_LIMIT)
        g_array_append_val(explorer->outcomes, outcome);
}

static void drop_watcher(const Explorer *explorer, void *watcher)
{
    if (watcher)
        explorer->options.goal.free(watcher);
}

// Takes the watcher over.
static void arrive(Explorer *explorer, Node way, void *watcher)
{
    uint64_t name = fingerprint(&explorer->trial, &explorer->reduction);
    if (watcher && explorer->options.goal.memory)
        name = hash_mix(name, explorer->options.goal.memory(watcher)) | 1;
    if (!seen_add(&explorer->states, name)) {
        drop_watcher(explorer, watcher);
        return;
    }
    uint32_t number = (uint32_t)explorer->progress.states++;
    if (number % NODE_PAGE == 0)
        g_ptr_array_add(explorer->node_pages, g_new(Node, NODE_PAGE));
    *node_at(explorer, number) = way;
    if (runtime_next_time(explorer->trial.subject.runtime) == FOREVER)
        note_outcome(explorer, way);

    Waiting *waiting = g_new(Waiting, 1);
    *waiting =
        (Waiting){.snapshot = snapshot_take(&explorer->trial), .watcher = watcher, .node = number};
    chain_append(&explorer->waiting, &waiting->link);
}

static void free_waiting(Explorer *explorer, Waiting *waiting)
{
    snapshot_free(waiting->snapshot, &explorer->trial);
    drop_watcher(explorer, waiting->watcher);
    g_free(waiting);
}

// Returns how many places the stride offers.
static int try_stride(Explorer *explorer, const Waiting *from, Stride stride)
{
    const ExploreOptions *options = &explorer->options;
    void *watcher = from->watcher ? options->goal.copy(from->watcher) : NULL;
    StrideResult result =
        stride_make(&explorer->trial, &explorer->reduction, options, watcher, &stride);
    Node way = {.parent = from->node, .stride = stride};
    PropertySet forbidden = result.broken & ~options->allowed;
    explorer->progress.seen |= result.broken & options->allowed;
    if (!result.too_large && !forbidden && !result.reached_goal) {
        arrive(explorer, way, watcher);
        return result.places;
    }
    drop_watcher(explorer, watcher);
    explorer->found = way;
    explorer->progress.status = result.too_large ? EXPLORE_TOO_LARGE : EXPLORE_FOUND;
    explorer->progress.property = forbidden ? (Property)__builtin_ctz(forbidden) : PROPERTY_COUNT;
    return 0;
}

static void search_from(Explorer *explorer, const Waiting *from)
{
    Stride strides[EXPLORE_THREAD_LIMIT + 1];
    snapshot_restore(from->snapshot, &explorer->trial);
    // Trying the thread that moved last first makes for schedules with few switches.
    int count = stride_choices(&explorer->trial, &explorer->reduction,
                               node_at(explorer, from->node)->stride.thread, strides);
    for (int i = 0; i < count; i++) {
        for (int places = 1; strides[i].place < places; strides[i].place++) {
            if (i > 0 || strides[i].place > 0)
                snapshot_restore(from->snapshot, &explorer->trial);
            places = try_stride(explorer, from, strides[i]);
            if (explorer->progress.status != EXPLORE_SEARCHING)
                return;
        }
    }
}

static size_t waiting_bytes(const Explorer *explorer)
{
    return explorer->trial.bytes +
           (size_t)explorer->waiting.length * (sizeof(Waiting) + explorer->options.goal.weight);
}

ExploreProgress explorer_work(Explorer *explorer, uint64_t states)
{
    ExploreProgress *progress = &explorer->progress;
    size_t limit = explorer->options.memory_limit;
    for (; states > 0 && progress->status == EXPLORE_SEARCHING; states--) {
        size_t bytes = waiting_bytes(explorer) + seen_bytes(&explorer->states) +
                       progress->states * sizeof(Node);
        if (!explorer->waiting.length || bytes > limit) {
            progress->status = explorer->waiting.length ? EXPLORE_OUT_OF_MEMORY : EXPLORE_COMPLETE;
            break;
        }
        progress->bytes = MAX(progress->bytes, bytes);
        bool goes_deep = waiting_bytes(explorer) > limit / WAITING_SHARE;
        Link *link = goes_deep ? explorer->waiting.newest : explorer->waiting.oldest;
        chain_remove(link);
        search_from(explorer, CONTAINER_OF(link, Waiting, link));
        free_waiting(explorer, CONTAINER_OF(link, Waiting, link));
    }
    progress->waiting = (uint64_t)explorer->waiting.length;
    return *progress;
}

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

static void follow_opening(void *context, const Event *event)
{
    Explorer *explorer = context;
    bool too_many = event->site == SITE_SCRIPT_TASK && event->task > EXPLORE_TASK_LIMIT;
    if (too_many || !trial_take_stock(&explorer->trial))
        explorer->progress.status = EXPLORE_TOO_LARGE;
    if (explorer->progress.status == EXPLORE_SEARCHING)
        trial_follow(&explorer->trial, &explorer->reduction, event);
}

bool explorer_accepts(const Scenario *scenario, Problem *problem)
{
    return scenario->pool.executor == EXECUTOR_THREAD_POOL ||
           PROBLEM(problem, ((Place){scenario->pool_line, 1}),
                   N_("the explorer searches a ThreadPoolExecutor only, not forkjoin or virtual"));
}

Explorer *explorer_new(const Scenario *scenario, ExploreOptions options)
{
    const ExploreGoal *goal = &options.goal;
    if (!options.memory_limit)
        options.memory_limit = (size_t)EXPLORE_MEMORY_MB << 20;
    if (goal->watcher)
        options.allowed = ~(PropertySet)0;
    Explorer *explorer = g_new0(Explorer, 1);
    explorer->options = options;
    explorer->reduction = reduction_for(scenario, options.pruning, goal->watcher);
    explorer->run = run_new(scenario, (RunOptions){.snapshots = true});
    explorer->opening = options.from ? g_array_copy((Trail *)options.from) : trail_new();
    explorer->node_pages = g_ptr_array_new_with_free_func(g_free);
    explorer->outcomes = g_array_new(FALSE, FALSE, sizeof(Reached));

    Trial *trial = &explorer->trial;
    Runtime *runtime = run_runtime(explorer->run);
    trial->subject = (Subject){.scenario = scenario,
                               .runtime = runtime,
                               .jvm = runtime->visitor.context,
                               .script_shapes = shapes_of_scripts(scenario)};
    monitor_start(&trial->monitor, &trial->subject);
    trail_replay(explorer->opening, explorer->run,
                 (Observer){.on_event = follow_opening, .context = explorer});
    if (!trial_take_stock(trial))
        explorer->progress.status = EXPLORE_TOO_LARGE;
    if (explorer->progress.status == EXPLORE_SEARCHING)
        arrive(explorer, (Node){0}, goal->watcher ? goal->copy(goal->watcher) : NULL);
    return explorer;
}

void explorer_free(Explorer *explorer)
{
    for (Link *link = explorer->waiting.oldest, *newer; link; link = newer) {
        newer = link->newer;
        free_waiting(explorer, CONTAINER_OF(link, Waiting, link));
    }
    run_free(explorer->run);
    seen_clear(&explorer->states);
    seen_clear(&explorer->outcome_keys);
    g_ptr_array_unref(explorer->node_pages);
    g_array_unref(explorer->outcomes);
    g_array_unref(explorer->opening);
    g_free(explorer->trial.subject.script_shapes);
    g_free(explorer);
}

// The strides are played on a fresh run, to learn at which step each place was chosen.
static Trail *trail_to(const Explorer *explorer, Node way)
{
    g_autoptr(GArray) strides = g_array_new(FALSE, FALSE, sizeof(Stride));
    for (; way.stride.steps; way = *node_at(explorer, way.parent))
        g_array_append_val(strides, way.stride);

    Trail *trail = g_array_copy(explorer->opening);
    g_autoptr(Run) run = run_new(explorer->trial.subject.scenario, (RunOptions){0});
    trail_replay(trail, run, (Observer){0});
    for (guint i = strides->len; i-- > 0;) {
        Stride stride = g_array_index(strides, Stride, i);
        for (int step = 0; step < stride.steps; step++) {
            Move move = {.kind = stride.thread ? MOVE_THREAD : MOVE_TIMER,
                         .thread = stride.thread,
                         .place = stride.place};
            Event event = {0};
            run_move(run, move, &event);
            move.place = event.site == SITE_ADD_JOIN ? move.place : 0;
            trail_append(trail, move);
        }
    }
    return trail;
}

Trail *explorer_found(Explorer *explorer)
{
    return trail_to(explorer, explorer->found);
}

Trail *explorer_outcome(Explorer *explorer, int index)
{
    return trail_to(explorer, g_array_index(explorer->outcomes, Reached, index).way);
}

uint64_t explorer_outcome_key(const Explorer *explorer, int index)
{
    return g_array_index(explorer->outcomes, Reached, index).key;
}
