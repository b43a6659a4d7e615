#include "tests/jdk/oracle.h"

#include <stdlib.h>

static _Noreturn void give_up(const char *reason)
{
    fprintf(stderr, "The reference runner %s.\n", reason);
    exit(2);
}

Oracle oracle_start(const char *java, int jdk)
{
    g_autofree char *runner = g_strdup_printf(BUILD_DIR "/jdk/%d/runner.jar", jdk);
    // Small stacks overflow sooner, as discard-oldest on a sync queue needs them to.
    const char *arguments[] = {
        java,   "-Xmx256m", "-Xss256k", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1",
        "-jar", runner,     NULL};
    int input = -1;
    int output = -1;
    if (!g_spawn_async_with_pipes(NULL, (char **)arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                                  NULL, &input, &output, NULL, NULL))
        give_up("did not start");
    return (Oracle){.requests = fdopen(input, "w"), .replies = g_io_channel_unix_new(output)};
}

Reply oracle_ask(const Oracle *oracle, const char *scenario, int trials, Detail detail)
{
    static const char *const words[] = {[VERDICT_THREAD_ORDER] = "thread-order\n",
                                        [VERDICT_HASH_ORDER] = "hash-order\n",
                                        [VERDICT_INVALID] = "invalid\n"};
    g_autofree char *request = g_strdelimit(g_strdelimit(g_strdup(scenario), ";", ' '), "\n", ';');
    fprintf(oracle->requests, "%d;%s\n", trials, request);
    fflush(oracle->requests);
    g_autofree char *line = NULL;
    if (g_io_channel_read_line(oracle->replies, &line, NULL, NULL, NULL) != G_IO_STATUS_NORMAL)
        give_up("ended early");
    for (Verdict verdict = VERDICT_THREAD_ORDER; verdict < VERDICT_COUNT; verdict++) {
        if (g_str_equal(line, words[verdict]))
            return (Reply){.verdict = verdict};
    }
    return (Reply){.verdict = VERDICT_ANSWERED, .answer = answer_from_json(line, detail)};
}

void oracle_stop(const Oracle *oracle)
{
    fclose(oracle->requests);
    g_io_channel_unref(oracle->replies);
}
