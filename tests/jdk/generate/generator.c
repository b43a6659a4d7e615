#include "tests/jdk/generate/generator.h"

void choose(Generator *generator, const Choice *choices, int count)
{
    int total = 0;
    const Choice *chosen = choices;
    for (int i = 0; i < count; i++) {
        bool is_muted =
            i > 0 && !choices[i].topic && hash_mix(generator->muted, i * count) % 4 == 0;
        if (is_muted || !has_topic(generator, choices[i].topic))
            continue;
        total += choices[i].weight;
        if (below(generator, total) < choices[i].weight)
            chosen = &choices[i];
    }
    chosen->write(generator);
}

bool has_topic(const Generator *generator, Topic topic)
{
    return (generator->topics & topic) == topic;
}

int below(Generator *generator, int bound)
{
    return (int)random_below(&generator->random, bound);
}

bool one_in(Generator *generator, int count)
{
    return below(generator, count) == 0;
}

void put(Generator *generator, const char *text)
{
    g_string_append(generator->text, text);
}

void put_number(Generator *generator, const char *format, int number)
{
    g_string_append_printf(generator->text, format, number);
}

void put_one_of(Generator *generator, const char *words_between_bars)
{
    g_auto(GStrv) list = g_strsplit(words_between_bars, "|", -1);
    put(generator, list[below(generator, (int)g_strv_length(list))]);
}

void put_ticks(Generator *generator, int ticks)
{
    put_number(generator, "%dms", ticks * TICK_MS);
}

void put_duration(Generator *generator)
{
    put_ticks(generator, one_in(generator, 10) ? 0 : 1 + below(generator, generator->longest));
}

void put_policy(Generator *generator)
{
    put(generator, " policy=");
    if (has_topic(generator, TOPIC_CALLS) && one_in(generator, 2))
        put(generator, "block");
    else
        put_one_of(generator, "abort|caller-runs|discard|discard-oldest");
}

void put_pool(Generator *generator, int pool, int default_pool)
{
    generator->pool = pool;
    if (pool == COMMON_POOL)
        put(generator, "common.");
    else if (pool != default_pool || (has_topic(generator, TOPIC_POOLS) && one_in(generator, 2)))
        put_number(generator, "p%d.", pool);
}

void put_any_pool(Generator *generator)
{
    put_pool(generator, below(generator, generator->pools), 0);
}
