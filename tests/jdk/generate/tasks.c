// Random statements that make tasks, or name one that was made.
#include "tests/jdk/generate/generator.h"

enum { NAMES = 4 };

static int put_copies(Generator *generator)
{
    int copies = one_in(generator, 2) ? 1 : 2 + below(generator, 4);
    if (copies > 1)
        put_number(generator, "%d x ", copies);
    return copies;
}

static void put_name(Generator *generator, const MadeTask *task)
{
    g_string_append_printf(generator->text, "\"%c%d\"", task->handle, task->name);
}

static void write_tasks(Generator *generator, Handle handle, int copies)
{
    MadeTask task = {.handle = handle, .pool = generator->pool};
    if (has_topic(generator, TOPIC_NAMES) && !one_in(generator, 5)) {
        task.name = 1 + below(generator, NAMES);
        put_name(generator, &task);
        put(generator, " ");
    }
    write_body(generator);
    while (copies-- > 0)
        g_array_append_val(generator->tasks, task);
}

// The index of a task with either handle, or -1.
static int pick_task(Generator *generator, Handle one, Handle other)
{
    int picked = -1;
    for (int i = 0, found = 0; i < (int)generator->tasks->len; i++) {
        Handle handle = g_array_index(generator->tasks, MadeTask, i).handle;
        if ((handle == one || handle == other) && one_in(generator, ++found))
            picked = i;
    }
    return picked;
}

static void put_task(Generator *generator, int index)
{
    const MadeTask *task = &g_array_index(generator->tasks, MadeTask, index);
    if (task->name && !one_in(generator, 5))
        put_name(generator, task);
    else
        put_number(generator, "%d", index + 1);
}

void write_offer(Generator *generator)
{
    bool submits = one_in(generator, 2);
    put_any_pool(generator);
    put(generator, submits ? "submit " : "execute ");
    write_tasks(generator, submits ? HANDLE_FUTURE : HANDLE_NONE, put_copies(generator));
}

void write_schedule(Generator *generator)
{
    int pool = below(generator, generator->pools);
    while (!generator->is_scheduled[pool])
        pool = (pool + 1) % generator->pools;
    put_pool(generator, pool, 0);
    generator->in_periodic_task = !one_in(generator, 3);
    generator->has_periodic_task |= generator->in_periodic_task;
    if (generator->in_periodic_task) {
        put_one_of(generator, "scheduleAtFixedRate |scheduleWithFixedDelay ");
        put_ticks(generator, 1 + below(generator, generator->longest));
    }
    if (!generator->in_periodic_task || one_in(generator, 2)) {
        put(generator, generator->in_periodic_task ? " after " : "delay ");
        put_duration(generator);
    }
    put(generator, ": ");
    write_tasks(generator, HANDLE_FUTURE, 1);
    generator->in_periodic_task = false;
}

static void put_pool_for_stage(Generator *generator)
{
    if (has_topic(generator, TOPIC_COMMON) && !one_in(generator, 4))
        put_pool(generator, COMMON_POOL, 0);
    else
        put_any_pool(generator);
}

void write_async(Generator *generator)
{
    put_pool_for_stage(generator);
    put(generator, "async ");
    write_tasks(generator, HANDLE_STAGE, put_copies(generator));
}

void write_then(Generator *generator)
{
    int source = pick_task(generator, HANDLE_STAGE, HANDLE_STAGE);
    if (source < 0) {
        write_async(generator);
        return;
    }
    bool is_async = one_in(generator, 2);
    if (is_async)
        put_pool_for_stage(generator);
    else
        generator->pool = g_array_index(generator->tasks, MadeTask, source).pool;
    put(generator, is_async ? "thenAsync " : "then ");
    put_task(generator, source);
    put(generator, ": ");
    write_tasks(generator, HANDLE_STAGE, 1);
}

void write_invoke_all(Generator *generator)
{
    int copies = 1 + below(generator, 5);
    put_any_pool(generator);
    put_number(generator, "invokeAll %d x ", copies);
    write_tasks(generator, HANDLE_FUTURE, copies);
    if (!one_in(generator, 3)) {
        put(generator, " within ");
        put_duration(generator);
    }
}

void write_about_future(Generator *generator)
{
    int task = pick_task(generator, HANDLE_FUTURE, HANDLE_STAGE);
    if (task < 0) {
        write_offer(generator);
        return;
    }
    bool cancels = one_in(generator, 2);
    put(generator, cancels ? "cancel " : "get ");
    put_task(generator, task);
    if (!cancels && !one_in(generator, 3)) {
        put(generator, " ");
        put_duration(generator);
    }
}

void write_removal(Generator *generator)
{
    if (generator->tasks->len == 0 || one_in(generator, 3)) {
        put_any_pool(generator);
        put(generator, "purge");
    } else {
        put(generator, "remove ");
        put_task(generator, below(generator, (int)generator->tasks->len));
    }
}
