// A random script, and its statements about a pool as a whole.
#include "tests/jdk/generate/generator.h"

enum { LONGEST_BLOCK = 5, FIRST_JDK_WITH_CLOSE = 21 };

static void write_wait(Generator *generator)
{
    bool awaits = one_in(generator, 4);
    if (awaits)
        put_any_pool(generator);
    put(generator, awaits ? "await " : "wait ");
    put_duration(generator);
}

static void write_stats(Generator *generator)
{
    put_any_pool(generator);
    put(generator, "stats");
}

static void put_shutdown(Generator *generator)
{
    bool may_close = has_topic(generator, TOPIC_CALLS) && generator->jdk >= FIRST_JDK_WITH_CLOSE;
    put_one_of(generator, may_close ? "shutdown|shutdownNow|close" : "shutdown|shutdownNow");
}

static void write_shutdown(Generator *generator)
{
    put_any_pool(generator);
    put_shutdown(generator);
}

static void write_prestart(Generator *generator)
{
    put_any_pool(generator);
    put_one_of(generator, "prestart|prestartAll");
}

static void write_resize(Generator *generator)
{
    put_any_pool(generator);
    put_one_of(generator, "set core=|set max=");
    put_number(generator, "%d", below(generator, 6));
}

static void write_setting(Generator *generator)
{
    put_any_pool(generator);
    put(generator, "set");
    if (one_in(generator, 3)) {
        put_policy(generator);
    } else if (one_in(generator, 2)) {
        put_one_of(generator, " coretimeout=on| coretimeout=on| coretimeout=off");
    } else {
        put(generator, " keepalive=");
        put_duration(generator);
    }
}

static void write_thread(Generator *generator)
{
    if (generator->in_thread) {
        write_offer(generator);
        return;
    }
    put_number(generator, "thread t%d\n", ++generator->threads);
    generator->in_thread = true;
    write_script(generator, 1 + below(generator, LONGEST_BLOCK));
    generator->in_thread = false;
    put(generator, "end");
}

// The one way to interrupt a script. Its next statements then find the flag set.
static void write_cancel_of_caller(Generator *generator)
{
    if (generator->in_thread) {
        write_offer(generator);
        return;
    }
    put_number(generator, "thread t%d\n", ++generator->threads);
    put(generator, "wait 100ms\ncancel \"own\"\nend\n"
                   "set policy=caller-runs\nsubmit 5 x \"own\" cpu 200ms");
}

void write_script(Generator *generator, int length)
{
    static const Choice statements[] = {{14, write_offer, TOPIC_CORE},
                                        {9, write_wait, TOPIC_CORE},
                                        {4, write_stats, TOPIC_CORE},
                                        {2, write_shutdown, TOPIC_CORE},
                                        {2, write_prestart, TOPIC_CORE},
                                        {4, write_resize, TOPIC_CORE},
                                        {3, write_setting, TOPIC_CORE},
                                        {8, write_about_future, TOPIC_CORE},
                                        {3, write_removal, TOPIC_CORE},
                                        {2, write_thread, TOPIC_CORE},
                                        {18, write_schedule, TOPIC_SCHEDULED},
                                        {4, write_wait, TOPIC_SCHEDULED},
                                        {6, write_async, TOPIC_STAGES},
                                        {18, write_then, TOPIC_STAGES},
                                        {4, write_about_future, TOPIC_STAGES},
                                        {5, write_invoke_all, TOPIC_CALLS},
                                        {2, write_cancel_of_caller, TOPIC_CALLS},
                                        {8, write_local, TOPIC_LOCALS}};
    while (length-- > 0) {
        choose(generator, statements, G_N_ELEMENTS(statements));
        put(generator, "\n");
    }
}

void write_ending(Generator *generator)
{
    for (int pool = 0; pool < generator->pools; pool++) {
        if (one_in(generator, 2))
            continue;
        put_pool(generator, pool, 0);
        put_shutdown(generator);
        put(generator, "\n");
        put_pool(generator, pool, 0);
        put(generator, "stats\n");
        put_pool(generator, pool, 0);
        put(generator, "await 5s\n");
    }
}
