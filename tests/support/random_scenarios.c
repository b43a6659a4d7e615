#include "tests/support/random_scenarios.h"

#include "engine/trace/guards.h"

#include <glib.h>

// What a script is made of. Bars separate the choices, here and in add_one_of().
typedef struct {
    uint32_t most_statements;
    uint32_t other_one_in; // the rest are offers, each with a body
    const char *offers, *bodies, *others;
} Vocabulary;

static const Vocabulary scenario_words = {
    .most_statements = 5,
    .other_one_in = 2,
    .offers = "execute |submit |execute 3 x |burst 2 x ",
    .bodies = "|sleep 1s|cpu 700ms|throw|use db 1s|join(sleep 1s)|sleep exp(1s), throw",
    .others = "wait 500ms|wait 3s|stats|shutdown|shutdownNow|await 2s|prestartAll|set core=2|"
              "set core=0|set max=1|set coretimeout=on|purge|set keepalive=1s|cancel 1|remove 1|"
              "get 1 1s",
};

static const Vocabulary program_words = {
    .most_statements = 6,
    .other_one_in = 3,
    .offers = "execute 2 x |submit \"s\" |b.submit \"s\" |b.execute 3 x |async \"f\" |"
              "b.async \"f\" |common.async \"f\" |clock.async \"f\" |then \"f\": |"
              "then \"f\": \"f\" |thenAsync \"f\": |b.thenAsync \"f\": \"f\" |"
              "clock.delay 1s: \"s\" |clock.execute |clock.scheduleAtFixedRate 700ms: \"s\" |"
              "clock.scheduleWithFixedDelay 1s after 1s: \"s\" |invokeAll 2 x |b.invokeAll 2 x ",
    .bodies = "|sleep 1s|cpu 700ms|io 1s|throw|use db 1s|on-run(2, throw checked)|"
              "b.join(use db 1s)|pool.join(sleep 1s)|clock.join(throw)|b.execute(read k)|"
              "common.join(io 1s)|read k, store k=v|clock.shutdown",
    .others = "wait 1500ms|b.stats|shutdown|b.shutdownNow|shutdownNow|clock.shutdown|"
              "clock.shutdownNow|clock.purge|purge|clock.set core=2|cancel \"s\"|cancel \"f\"|"
              "get \"f\" 2s|get \"s\" 1s|store k=w|b.close|"
              "clock.invokeAll 3 x sleep 1s within 1500ms|b.invokeAll 3 x sleep 1s within 500ms",
};

static const Vocabulary tiny_scenario_words = {
    .most_statements = 2,
    .other_one_in = 2,
    .offers = "execute |execute |submit |execute 2 x |submit 2 x ",
    .bodies = "|||throw|sleep 1s|cpu 1s, sleep 1s|use db 1s|join(throw)|fork(2 x )|shutdown",
    .others = "shutdown|shutdown|shutdownNow|shutdownNow|await 1s|wait 1s|stats|purge|prestart|"
              "prestartAll|cancel 1|remove 1|get 1 1s|exit|set core=0|set core=2|set max=1|"
              "set keepalive=2s|set coretimeout=on|set daemon=on|set policy=caller-runs",
};

static const Vocabulary tiny_program_words = {
    .most_statements = 2,
    .other_one_in = 2,
    .offers = "execute |a.execute |a.submit |async |a.async |then 1: |thenAsync 1: |"
              "a.thenAsync 1: |invokeAll 2 x |a.delay 1s: |a.scheduleAtFixedRate 1s: |"
              "a.scheduleWithFixedDelay 1s: ",
    .bodies = "|||throw|on-run(2, throw)|sleep 1s|io 1s|a.join()|pool.execute()|a.shutdown|"
              "read k, store k=v",
    .others = "shutdown|a.shutdown|a.shutdown|a.shutdownNow|a.close|wait 1s|a.purge|cancel 1|"
              "cancel 1|remove 1|get 1 1s|store k=w|invokeAll sleep 2s within 1s",
};

static void add_one_of(GString *text, Random *random, const char *choices)
{
    g_auto(GStrv) each = g_strsplit(choices, "|", 0);
    g_string_append(text, each[random_below(random, g_strv_length(each))]);
}

static void add_statements(GString *text, Random *random, const Vocabulary *words)
{
    for (uint32_t left = 1 + random_below(random, words->most_statements); left > 0; left--) {
        if (random_below(random, words->other_one_in)) {
            add_one_of(text, random, words->offers);
            add_one_of(text, random, words->bodies);
        } else {
            add_one_of(text, random, words->others);
        }
        g_string_append_c(text, '\n');
    }
}

static void add_thread(GString *text, Random *random, const Vocabulary *words)
{
    g_string_append(text, "thread other\n");
    add_statements(text, random, words);
    g_string_append(text, "end\n");
}

char *random_scenario(Random *random)
{
    GString *text = g_string_new(NULL);
    add_one_of(text, random, "pool core=0|pool core=1|pool core=2");
    g_string_append(text, " max=2 keepalive=2s queue=");
    add_one_of(text, random, "sync|linked|array(1)|linked(2)|eager(2)");
    add_one_of(text, random,
               "| policy=caller-runs| policy=discard| policy=discard-oldest| policy=retry(1s)");
    add_one_of(text, random, "|| startup=10ms| factory=fails(2)| hooks=log| daemon=on");
    g_string_append(text, "\nresource db 1\nsubmit sleep 1s\n");
    for (uint32_t threads = random_below(random, 3); threads > 0; threads--)
        add_thread(text, random, &scenario_words);
    add_statements(text, random, &scenario_words);
    return g_string_free(text, FALSE);
}

char *random_program(Random *random)
{
    GString *text = g_string_new("pool core=1 max=2 keepalive=2s");
    add_one_of(text, random, " queue=sync| queue=linked(1)| queue=array(1)|");
    add_one_of(text, random,
               "| policy=block| policy=caller-runs| policy=discard-oldest| hooks=throw");
    g_string_append(text, "\npool ");
    add_one_of(text, random,
               "fixed(1)|forkjoin parallelism=2|virtual|core=1 queue=array(1) policy=retry(1s)");
    g_string_append(text, " as b\npool ");
    add_one_of(text, random, "scheduled(1)|scheduled(2)|scheduled(0) keepalive=0s");
    add_one_of(text, random, "| keep-delayed=off| keep-periodic=on| remove-on-cancel=on");
    g_string_append(text, " as clock\nresource db 1\nhorizon 8s\n");
    add_one_of(text, random, "|cpus 2\n|inheritable k\n|jdk 25\n");
    g_string_append(text, "submit \"s\" sleep 1s\nasync \"f\" sleep 1s\n");
    if (random_below(random, 2))
        add_thread(text, random, &program_words);
    add_statements(text, random, &program_words);
    return g_string_free(text, FALSE);
}

char *tiny_scenario(Random *random)
{
    GString *text = g_string_new("resource db 1\npool keepalive=1s");
    add_one_of(text, random, " core=0 max=1| core=1| core=1| core=1 max=2| core=2");
    add_one_of(text, random, " queue=sync| queue=linked| queue=array(1)| queue=eager(1)");
    add_one_of(text, random,
               "|| policy=caller-runs| policy=discard| policy=discard-oldest| policy=retry(1s)");
    add_one_of(text, random,
               "||| startup=10ms| factory=fails(0)| factory=fails(1)| hooks=log| daemon=on");
    add_one_of(text, random, "\n|\n|\n|\n|\nguard ctl-cas off\n|\nautotune core=1..2 every=1s\n");
    if (random_below(random, 4))
        add_thread(text, random, &tiny_scenario_words);
    add_statements(text, random, &tiny_scenario_words);
    return g_string_free(text, FALSE);
}

char *tiny_program(Random *random)
{
    GString *text = g_string_new("pool core=1");
    add_one_of(text, random, " queue=sync| queue=linked| queue=array(1)| queue=linked(1)");
    add_one_of(text, random, "| policy=block| policy=block| policy=caller-runs");
    add_one_of(text, random,
               "\npool scheduled(1)|\npool scheduled(2)|\npool scheduled(0) keepalive=600ms");
    add_one_of(text, random, "|| keep-delayed=off| keep-periodic=on| remove-on-cancel=on");
    add_one_of(text, random, " as a\n| as a\n| as a\ninheritable k\n");
    add_one_of(text, random, "||async\n|async\n|a.delay 1s:\n");
    if (random_below(random, 2))
        add_thread(text, random, &tiny_program_words);
    add_statements(text, random, &tiny_program_words);
    return g_string_free(text, FALSE);
}

char *tiny_shutdown(Random *random)
{
    GString *text = g_string_new("resource db 1\n");
    if (random_below(random, 2))
        g_string_append_printf(text, "guard %s off\n",
                               guard_name((Guard)random_below(random, GUARD_COUNT)));
    add_one_of(text, random, "pool core=0 max=1|pool core=1|pool core=1 max=2|pool core=2");
    add_one_of(text, random, " queue=sync| queue=linked| queue=array(1)");
    add_one_of(text, random, "|| policy=caller-runs| policy=discard-oldest| policy=retry(1s)");
    g_string_append_c(text, '\n');
    add_thread(text, random, &tiny_scenario_words);
    add_one_of(text, random, "|prestart\n|execute\n|submit sleep 1s\n");
    add_one_of(text, random, "shutdown\n|shutdown\n|shutdownNow\n|close\n");
    return g_string_free(text, FALSE);
}
