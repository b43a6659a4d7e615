#include "tests/support/scenarios.h"

#include "tests/support/test.h"

Scenario *must_parse(const char *text)
{
    Problem problem = {0};
    Scenario *scenario = scenario_parse_text(text, &problem);
    if (!scenario)
        fail_msg("%d:%d: %s [%s] in\n%s", problem.line, problem.column, problem.message,
                 problem.args[0], text);
    assert_non_null(scenario);
    return scenario;
}

static void record(void *ledger, const Event *event)
{
    ledger_apply(ledger, event);
}

Played play_text(const char *text, RunOptions options)
{
    Played played = {.scenario = must_parse(text), .ledger = ledger_new(true)};
    g_autoptr(Run) run = run_new(played.scenario, options);
    run_play(run, played.scenario, (Observer){.on_event = record, .context = played.ledger},
             &played.problem);
    played.summary = run_summary(run);
    played.summary.problem = NULL;
    return played;
}

void played_clear(Played *played)
{
    ledger_free(played->ledger);
    scenario_free(played->scenario);
}

const char *played_outcomes(const Played *played)
{
    static GString *text;
    text = text ? g_string_truncate(text, 0) : g_string_new("");
    for (TaskId id = 1; id <= played->ledger->rows->len; id++)
        g_string_append_printf(text, id > 1 ? " %s" : "%s",
                               task_row_outcome(ledger_row(played->ledger, id)));
    return text->str;
}

#define ONE_OF(random, ...) \
    ((const char *[]){      \
        __VA_ARGS__})[random_below(random, G_N_ELEMENTS(((const char *[]){__VA_ARGS__})))]

static void add_statements(GString *text, Random *random)
{
    for (uint32_t left = 1 + random_below(random, 5); left > 0; left--) {
        if (random_below(random, 2)) {
            g_string_append(text,
                            ONE_OF(random, "execute ", "submit ", "execute 3 x ", "burst 2 x "));
            g_string_append(text, ONE_OF(random, "", "sleep 1s", "cpu 700ms", "throw", "use db 1s",
                                         "join(sleep 1s)", "sleep exp(1s), throw"));
        } else {
            g_string_append(text, ONE_OF(random, "wait 500ms", "wait 3s", "stats", "shutdown",
                                         "shutdownNow", "await 2s", "prestartAll", "set core=2",
                                         "set core=0", "set max=1", "set coretimeout=on", "purge",
                                         "set keepalive=1s", "cancel 1", "remove 1", "get 1 1s"));
        }
        g_string_append_c(text, '\n');
    }
}

char *random_scenario(Random *random)
{
    GString *text = g_string_new("");
    g_string_append_printf(text, "pool core=%u max=2 keepalive=2s", random_below(random, 3));
    g_string_append(text, ONE_OF(random, " queue=sync", " queue=linked", " queue=array(1)",
                                 " queue=linked(2)", " queue=eager(2)"));
    g_string_append(text, ONE_OF(random, "", " policy=caller-runs", " policy=discard",
                                 " policy=discard-oldest", " policy=retry(1s)"));
    g_string_append(text, ONE_OF(random, "", "", " startup=10ms", " factory=fails(2)", " hooks=log",
                                 " daemon=on"));
    g_string_append(text, "\nresource db 1\nsubmit sleep 1s\n");
    for (uint32_t threads = random_below(random, 3); threads > 0; threads--) {
        g_string_append(text, "thread other\n");
        add_statements(text, random);
        g_string_append(text, "end\n");
    }
    add_statements(text, random);
    return g_string_free(text, FALSE);
}

static void add_program_statements(GString *text, Random *random)
{
    for (uint32_t left = 1 + random_below(random, 6); left > 0; left--) {
        if (random_below(random, 3)) {
            g_string_append(text, ONE_OF(random, "execute 2 x ", "submit \"s\" ", "b.submit \"s\" ",
                                         "b.execute 3 x ", "async \"f\" ", "b.async \"f\" ",
                                         "common.async \"f\" ", "clock.async \"f\" ",
                                         "then \"f\": ", "then \"f\": \"f\" ",
                                         "thenAsync \"f\": ", "b.thenAsync \"f\": \"f\" ",
                                         "clock.delay 1s: \"s\" ", "clock.execute ",
                                         "clock.scheduleAtFixedRate 700ms: \"s\" ",
                                         "clock.scheduleWithFixedDelay 1s after 1s: \"s\" ",
                                         "invokeAll 2 x ", "b.invokeAll 2 x "));
            g_string_append(text,
                            ONE_OF(random, "", "sleep 1s", "cpu 700ms", "io 1s", "throw",
                                   "use db 1s", "on-run(2, throw checked)", "b.join(use db 1s)",
                                   "pool.join(sleep 1s)", "clock.join(throw)", "b.execute(read k)",
                                   "common.join(io 1s)", "read k, store k=v", "clock.shutdown"));
        } else {
            g_string_append(text,
                            ONE_OF(random, "wait 1500ms", "b.stats", "shutdown", "b.shutdownNow",
                                   "shutdownNow", "clock.shutdown", "clock.shutdownNow",
                                   "clock.purge", "purge", "clock.set core=2", "cancel \"s\"",
                                   "cancel \"f\"", "get \"f\" 2s", "get \"s\" 1s", "store k=w",
                                   "b.close", "clock.invokeAll 3 x sleep 1s within 1500ms",
                                   "b.invokeAll 3 x sleep 1s within 500ms"));
        }
        g_string_append_c(text, '\n');
    }
}

char *random_program(Random *random)
{
    GString *text = g_string_new("pool core=1 max=2 keepalive=2s");
    g_string_append(text, ONE_OF(random, " queue=sync", " queue=linked(1)", " queue=array(1)", ""));
    g_string_append(text, ONE_OF(random, "", " policy=block", " policy=caller-runs",
                                 " policy=discard-oldest", " hooks=throw"));
    g_string_append_printf(text, "\npool %s as b\n",
                           ONE_OF(random, "fixed(1)", "forkjoin parallelism=2", "virtual",
                                  "core=1 queue=array(1) policy=retry(1s)"));
    g_string_append(text, ONE_OF(random, "pool scheduled(1)", "pool scheduled(2)",
                                 "pool scheduled(0) keepalive=0s"));
    g_string_append(
        text, ONE_OF(random, "", " keep-delayed=off", " keep-periodic=on", " remove-on-cancel=on"));
    g_string_append(text, " as clock\nresource db 1\nhorizon 8s\n");
    g_string_append(text, ONE_OF(random, "", "cpus 2\n", "inheritable k\n", "jdk 25\n"));
    g_string_append(text, "submit \"s\" sleep 1s\nasync \"f\" sleep 1s\n");
    if (random_below(random, 2)) {
        g_string_append(text, "thread other\n");
        add_program_statements(text, random);
        g_string_append(text, "end\n");
    }
    add_program_statements(text, random);
    return g_string_free(text, FALSE);
}
