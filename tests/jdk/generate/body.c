// What a random task does.
#include "tests/jdk/generate/generator.h"

enum { DEEPEST_BODY = 3, LAST_SPECIAL_RUN = 4 };

static void write_timed(Generator *generator)
{
    put_one_of(generator, "sleep |sleep |cpu ");
    put_duration(generator);
}

static void write_io(Generator *generator)
{
    put(generator, "io ");
    put_duration(generator);
}

static void write_throw(Generator *generator)
{
    put(generator, "throw");
}

static void write_throw_checked(Generator *generator)
{
    put(generator, "throw checked");
}

static void write_use(Generator *generator)
{
    put_number(generator, "use r%d ", below(generator, RESOURCES));
    put_duration(generator);
}

static void write_inner_body(Generator *generator)
{
    if (++generator->depth < DEEPEST_BODY)
        write_body(generator);
    generator->depth--;
    put(generator, ")");
}

static void write_child(Generator *generator, const char *call)
{
    int own = generator->pool;
    put_pool(generator, below(generator, generator->pools), own);
    put(generator, call);
    if (has_topic(generator, TOPIC_NAMES) && one_in(generator, 4))
        put(generator, "\"child\" ");
    write_inner_body(generator);
    generator->pool = own;
}

static void write_join(Generator *generator)
{
    write_child(generator, "join(");
}

static void write_execute(Generator *generator)
{
    write_child(generator, "execute(");
}

static void write_shutdown(Generator *generator)
{
    int own = generator->pool;
    put_pool(generator, below(generator, generator->pools), own);
    put(generator, "shutdown");
    generator->pool = own;
}

static void write_on_run(Generator *generator)
{
    if (!generator->in_periodic_task || generator->depth > 0) {
        write_timed(generator);
        return;
    }
    put_number(generator, "on-run(%d, ", 1 + below(generator, LAST_SPECIAL_RUN));
    put_one_of(generator, "throw|sleep 700ms|sleep 100ms|cpu 400ms");
    put(generator, one_in(generator, 3) ? ", " : ")");
    if (g_str_has_suffix(generator->text->str, " ")) {
        write_join(generator);
        put(generator, ")");
    }
}

void write_local(Generator *generator)
{
    bool stores = one_in(generator, 3);
    put_one_of(generator, stores ? "store " : "read |read |read |clear ");
    put_one_of(generator, "user|user|trace");
    if (stores)
        put_number(generator, "=v%d", (int)generator->text->len);
}

void write_body(Generator *generator)
{
    static const Choice actions[] = {{10, write_timed, TOPIC_CORE},
                                     {2, write_throw, TOPIC_CORE},
                                     {3, write_use, TOPIC_CORE},
                                     {2, write_join, TOPIC_CORE},
                                     {1, write_join, TOPIC_POOLS},
                                     {2, write_execute, TOPIC_POOLS},
                                     {1, write_shutdown, TOPIC_POOLS},
                                     {3, write_io, TOPIC_CALLS},
                                     {1, write_throw_checked, TOPIC_CALLS},
                                     {4, write_on_run, TOPIC_SCHEDULED},
                                     {12, write_local, TOPIC_LOCALS}};
    int length = one_in(generator, 8) ? 0 : one_in(generator, 3) ? 2 + below(generator, 2) : 1;
    for (int i = 0; i < length; i++) {
        put(generator, i > 0 ? ", " : "");
        choose(generator, actions, G_N_ELEMENTS(actions));
    }
}
