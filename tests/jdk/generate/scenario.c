// A scenario's topics and declarations. Its statements come from script.c.
#include "tests/jdk/generate/scenario.h"

#include "tests/jdk/generate/generator.h"

enum { LONGEST_SCRIPT = 16, NEAREST_HORIZON = 5, HORIZON_SPREAD = 50 };

static void pick_topics(Generator *generator)
{
    static const struct {
        unsigned topics;
        int one_in;
    } chances[] = {{TOPIC_POOLS, 3},
                   {TOPIC_NAMES, 3},
                   {TOPIC_SCHEDULED, 3},
                   {TOPIC_STAGES | TOPIC_NAMES, 4},
                   {TOPIC_CALLS, 3},
                   {TOPIC_LOCALS, 5},
                   {TOPIC_COMMON | TOPIC_STAGES | TOPIC_NAMES | TOPIC_POOLS, 12}};
    for (size_t i = 0; i < G_N_ELEMENTS(chances); i++)
        generator->topics |= one_in(generator, chances[i].one_in) ? chances[i].topics : 0;
}

static void put_keep_alive(Generator *generator)
{
    put(generator, " keepalive=");
    put_duration(generator);
    if (!g_str_has_suffix(generator->text->str, "=0ms") && one_in(generator, 4))
        put(generator, " coretimeout=on");
}

static void put_thread_pool(Generator *generator)
{
    int core = below(generator, 4);
    int max = MAX(1, core + below(generator, 3));
    put_number(generator, "core=%d", core);
    put_number(generator, " max=%d queue=", max);
    put_one_of(generator, "sync|sync|linked|linked|linked(1)|linked(3)|array(1)|array(2)|array(4)");
    put_keep_alive(generator);
}

static void put_scheduled_pool(Generator *generator)
{
    put_one_of(generator, "scheduled(0)|scheduled(1)|scheduled(1)|scheduled(2)|scheduled(3)");
    put_one_of(generator, "|| keep-delayed=off");
    put_one_of(generator, "|| keep-periodic=on");
    put_one_of(generator, "|| remove-on-cancel=on");
    if (one_in(generator, 4))
        put_keep_alive(generator);
}

static void write_pool(Generator *generator, int pool)
{
    put(generator, "pool ");
    if (generator->is_scheduled[pool])
        put_scheduled_pool(generator);
    else
        put_thread_pool(generator);
    put_policy(generator);
    if (has_topic(generator, TOPIC_CALLS))
        put_one_of(generator, "|| hooks=log| hooks=throw");
    if (has_topic(generator, TOPIC_POOLS))
        put_number(generator, " as p%d", pool);
    put(generator, "\n");
}

// A ForkJoinPool gives tasks to its workers at random, so what those keep has no single answer.
static void write_cpus(Generator *generator)
{
    enum { FIRST_JDK_WITHOUT_FALLBACK = 25, MOST_FOR_FALLBACK = 2 };
    int cpus = 1 + below(generator, 4);
    put_number(generator, "cpus %d\n", cpus);
    if (cpus > MOST_FOR_FALLBACK || generator->jdk >= FIRST_JDK_WITHOUT_FALLBACK)
        generator->topics &= ~TOPIC_LOCALS;
}

static void write_declarations(Generator *generator)
{
    generator->pools = has_topic(generator, TOPIC_POOLS) ? 2 + one_in(generator, 4) : 1;
    for (int i = 0; has_topic(generator, TOPIC_SCHEDULED) && i < 1 + generator->pools / 3; i++)
        generator->is_scheduled[below(generator, generator->pools)] = true;
    for (int pool = 0; pool < generator->pools; pool++)
        write_pool(generator, pool);
    for (int i = 0; i < RESOURCES; i++)
        g_string_append_printf(generator->text, "resource r%d %d\n", i, i + 1);
    if (has_topic(generator, TOPIC_COMMON))
        write_cpus(generator);
    if (has_topic(generator, TOPIC_LOCALS) && one_in(generator, 2))
        put(generator, "inheritable user\n");
}

char *generate_scenario(uint64_t seed, int jdk)
{
    g_autoptr(GArray) tasks = g_array_new(FALSE, FALSE, sizeof(MadeTask));
    Generator generator = {
        .random = random_seeded(seed), .text = g_string_new(NULL), .jdk = jdk, .tasks = tasks};
    generator.muted = random_next(&generator.random);
    generator.longest = one_in(&generator, 2) ? 3 : 12;
    pick_topics(&generator);
    write_declarations(&generator);
    write_script(&generator, 2 + below(&generator, LONGEST_SCRIPT));
    write_ending(&generator);
    if (generator.has_periodic_task) {
        g_autofree char *horizon = g_strdup_printf(
            "horizon %dms\n", (NEAREST_HORIZON + below(&generator, HORIZON_SPREAD)) * TICK_MS);
        g_string_prepend(generator.text, horizon);
    }
    return g_string_free(generator.text, FALSE);
}
