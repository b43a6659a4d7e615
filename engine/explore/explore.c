#include "engine/explore/fingerprint.h"
#include "engine/explore/snapshot.h"
#include "engine/explore/transition.h"
#include "engine/explore/visited_set.h"
#include "engine/runtime/host.h"

enum {
    // Once the states that wait take this share of the memory, the search goes deep for a while.
    WAITING_SHARE = 4,
    NODE_PAGE = 4096,
};

// How a state was first reached. The start is number 0.
typedef struct {
    uint32_t parent;
    Transition transition;
} Node;

typedef struct {
    ListNode link;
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
    SearchState search;
    MoveLog *opening;
    VisitedSet states, outcome_keys;
    GPtrArray *node_pages;
    LinkedList waiting;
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
    const SearchState *search = &explorer->search;
    Reached outcome = {.key = monitor_outcome(&search->monitor, &search->explored) | 1, .way = way};
    if (visited_set_add(&explorer->outcome_keys, outcome.key) &&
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
    uint64_t name = fingerprint(&explorer->search, &explorer->reduction);
    if (watcher && explorer->options.goal.memory)
        name = hash_mix(name, explorer->options.goal.memory(watcher)) | 1;
    bool is_dead_end =
        watcher && explorer->options.goal.arrive && !explorer->options.goal.arrive(watcher, name);
    if (is_dead_end || !visited_set_add(&explorer->states, name)) {
        drop_watcher(explorer, watcher);
        return;
    }
    uint32_t number = (uint32_t)explorer->progress.states++;
    if (number % NODE_PAGE == 0)
        g_ptr_array_add(explorer->node_pages, g_new(Node, NODE_PAGE));
    *node_at(explorer, number) = way;
    if (runtime_next_time(explorer->search.explored.runtime) == FOREVER)
        note_outcome(explorer, way);

    Waiting *waiting = g_new(Waiting, 1);
    *waiting =
        (Waiting){.snapshot = snapshot_take(&explorer->search), .watcher = watcher, .node = number};
    linked_list_append(&explorer->waiting, &waiting->link);
}

static void free_waiting(Explorer *explorer, Waiting *waiting)
{
    snapshot_free(waiting->snapshot, &explorer->search);
    drop_watcher(explorer, waiting->watcher);
    g_free(waiting);
}

// Returns how many places the transition offers.
static int try_transition(Explorer *explorer, const Waiting *from, Transition transition)
{
    const ExploreOptions *options = &explorer->options;
    void *watcher = from->watcher ? options->goal.copy(from->watcher) : NULL;
    TransitionResult result =
        transition_make(&explorer->search, &explorer->reduction, options, watcher, &transition);
    Node way = {.parent = from->node, .transition = transition};
    PropertySet forbidden = result.broken & ~options->allowed;
    explorer->progress.seen |= result.broken & options->allowed;
    if (!result.too_large && !forbidden && !result.reached_goal) {
        arrive(explorer, way, watcher);
        return result.places;
    }
    bool goes_on = result.reached_goal && options->goal.arrive;
    if (goes_on)
        options->goal.arrive(watcher, 0);
    drop_watcher(explorer, watcher);
    if (goes_on)
        return result.places;
    explorer->found = way;
    explorer->progress.status = result.too_large ? EXPLORE_TOO_LARGE : EXPLORE_FOUND;
    explorer->progress.property = forbidden ? (Property)__builtin_ctz(forbidden) : PROPERTY_COUNT;
    return 0;
}

static void search_from(Explorer *explorer, const Waiting *from)
{
    Transition transitions[EXPLORE_THREAD_LIMIT + 1];
    snapshot_restore(from->snapshot, &explorer->search);
    // Trying the thread that moved last first makes for schedules with few switches.
    int count = transition_choices(&explorer->search, &explorer->reduction,
                                   node_at(explorer, from->node)->transition.thread, transitions);
    for (int i = 0; i < count; i++) {
        for (int places = 1; transitions[i].place < places; transitions[i].place++) {
            if (i > 0 || transitions[i].place > 0)
                snapshot_restore(from->snapshot, &explorer->search);
            places = try_transition(explorer, from, transitions[i]);
            if (explorer->progress.status != EXPLORE_SEARCHING)
                return;
        }
    }
}

static size_t waiting_bytes(const Explorer *explorer)
{
    return explorer->search.bytes +
           (size_t)explorer->waiting.length * (sizeof(Waiting) + explorer->options.goal.weight);
}

ExploreProgress explorer_work(Explorer *explorer, uint64_t states)
{
    ExploreProgress *progress = &explorer->progress;
    size_t limit = explorer->options.memory_limit;
    for (; states > 0 && progress->status == EXPLORE_SEARCHING; states--) {
        size_t bytes = waiting_bytes(explorer) + visited_set_bytes(&explorer->states) +
                       progress->states * sizeof(Node);
        if (!explorer->waiting.length || bytes > limit) {
            progress->status = explorer->waiting.length ? EXPLORE_OUT_OF_MEMORY : EXPLORE_COMPLETE;
            break;
        }
        progress->bytes = MAX(progress->bytes, bytes);
        bool goes_deep = waiting_bytes(explorer) > limit / WAITING_SHARE;
        ListNode *link = goes_deep ? explorer->waiting.tail : explorer->waiting.head;
        linked_list_remove(link);
        search_from(explorer, CONTAINER_OF(link, Waiting, link));
        free_waiting(explorer, CONTAINER_OF(link, Waiting, link));
    }
    progress->waiting = (uint64_t)explorer->waiting.length;
    return *progress;
}

static void follow_opening(void *context, const Event *event)
{
    Explorer *explorer = context;
    bool too_many = event->kind == FACT_OFFERED && event->task > EXPLORE_TASK_LIMIT;
    if (too_many || !search_state_update(&explorer->search))
        explorer->progress.status = EXPLORE_TOO_LARGE;
    if (explorer->progress.status == EXPLORE_SEARCHING)
        search_state_follow(&explorer->search, &explorer->reduction, event);
}

bool explorer_accepts(const Scenario *scenario, Problem *problem)
{
    for (int i = 0; i < scenario->pool_count; i++)
        if (scenario->pools[i].executor != EXECUTOR_THREAD_POOL)
            return PROBLEM(problem, ((Place){scenario->source.pool_lines[i], 1}),
                           N_("the explorer searches thread pools and scheduled ones, not "
                              "forkjoin, virtual or common"));
    return true;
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
    explorer->run = reduction_new_run(&explorer->reduction, scenario);
    explorer->node_pages = g_ptr_array_new_with_free_func(g_free);
    explorer->outcomes = g_array_new(FALSE, FALSE, sizeof(Reached));

    SearchState *search = &explorer->search;
    search_state_start(search, scenario, explorer->run);
    Observer follower = {.on_event = follow_opening, .context = explorer};
    explorer->opening =
        options.from ? move_log_replay(options.from, options.from_steps, explorer->run, follower)
                     : move_log_new();
    if (!search_state_update(search))
        explorer->progress.status = EXPLORE_TOO_LARGE;
    if (explorer->progress.status == EXPLORE_SEARCHING)
        arrive(explorer, (Node){0}, goal->watcher ? goal->copy(goal->watcher) : NULL);
    return explorer;
}

void explorer_free(Explorer *explorer)
{
    for (ListNode *link = explorer->waiting.head, *next; link; link = next) {
        next = link->next;
        free_waiting(explorer, CONTAINER_OF(link, Waiting, link));
    }
    run_free(explorer->run);
    visited_set_clear(&explorer->states);
    visited_set_clear(&explorer->outcome_keys);
    g_ptr_array_unref(explorer->node_pages);
    g_array_unref(explorer->outcomes);
    move_log_free(explorer->opening);
    search_state_clear(&explorer->search);
    g_free(explorer);
}

// The transitions are played on a fresh run, to learn at which step each place was chosen.
static MoveLog *moves_to(const Explorer *explorer, Node way)
{
    g_autoptr(GArray) transitions = g_array_new(FALSE, FALSE, sizeof(Transition));
    for (; way.transition.steps; way = *node_at(explorer, way.parent))
        g_array_append_val(transitions, way.transition);

    g_autoptr(Run) run = run_new(explorer->search.explored.scenario, (RunOptions){0});
    MoveLog *moves =
        move_log_replay(explorer->opening, explorer->opening->steps, run, (Observer){0});
    for (guint i = transitions->len; i-- > 0;) {
        Transition transition = g_array_index(transitions, Transition, i);
        for (int step = 0; step < transition.steps; step++) {
            Move move = {.kind = transition.thread ? MOVE_THREAD : MOVE_TIMER,
                         .thread = transition.thread,
                         .place = transition.place};
            Event event = {0};
            run_move(run, &move, &event);
            move_log_append(moves, move, &event);
        }
    }
    return moves;
}

MoveLog *explorer_found(Explorer *explorer)
{
    return moves_to(explorer, explorer->found);
}

MoveLog *explorer_outcome(Explorer *explorer, int index)
{
    return moves_to(explorer, g_array_index(explorer->outcomes, Reached, index).way);
}

uint64_t explorer_outcome_key(const Explorer *explorer, int index)
{
    return g_array_index(explorer->outcomes, Reached, index).key;
}
