#include "engine/jvm/rollback.h"

#include "engine/base/store.h"

#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

static bool has_counted_worker(const Event *event)
{
    return event->kind == FACT_COUNTED;
}

static bool has_rechecked(const Event *event)
{
    return event_asks(event, GATE_RECHECK);
}

static bool has_ended(const Event *event)
{
    return event->has_ended;
}

static const struct {
    const char *thread;
    bool (*is_done)(const Event *event);
} turns[] = {
    {"a", has_counted_worker}, {"b", has_rechecked}, {"closer", has_ended}, {"a", has_ended}};

enum { TURN_COUNT = G_N_ELEMENTS(turns), RACERS = 3 };

// Only JDK 8 has this file, and only its `java` cannot run a source file.
static bool needs_compiling(const char *javac)
{
    g_autofree char *real = realpath(javac, NULL);
    g_autofree char *bin = g_path_get_dirname(real ? real : javac);
    g_autofree char *tools = g_build_filename(bin, "..", "lib", "tools.jar", NULL);
    return g_file_test(tools, G_FILE_TEST_EXISTS);
}

static void compile(char *javac, char *path)
{
    g_auto(GStrv) environment = g_get_environ();
    pid_t compiler;
    if (posix_spawn(&compiler, javac, NULL, NULL, (char *[]){javac, path, NULL}, environment) == 0)
        waitpid(compiler, NULL, 0);
}

char **rollback_prepare(const char *source, Problem *problem)
{
    g_autofree char *folder = g_build_filename(g_get_user_cache_dir(), "poolscope", NULL);
    g_autofree char *path = g_build_filename(folder, "Rollback.java", NULL);
    g_autofree char *javac = java_tool_path("javac");
    if (!store_make_folders(path, problem) || !store_replace(path, source, problem))
        return NULL;
    if (!javac || !needs_compiling(javac))
        return g_strdupv((char *[]){path, NULL});
    compile(javac, path);
    return g_strdupv((char *[]){(char[]){"-cp"}, folder, (char[]){"Rollback"}, NULL});
}

void rollback_note(RollbackRace *race, const Event *event)
{
    if (race->turn < TURN_COUNT && event->thread == race->thread &&
        turns[race->turn].is_done(event))
        *race = (RollbackRace){.turn = race->turn + 1};
}

bool rollback_step(RollbackRace *race, Jvm *jvm, const Recording *recording)
{
    const TraceHeader *header = recording_header(recording);
    if (race->turn == TURN_COUNT)
        return jvm_release(jvm, 0);
    for (uint32_t i = 1; i <= RACERS && header->scripts->len > RACERS; i++)
        if (strcmp(header_thread_name(header, thread_id(THREAD_SCRIPT, i)).text,
                   turns[race->turn].thread) == 0)
            race->thread = thread_id(THREAD_SCRIPT, i);
    return race->thread && jvm_release(jvm, race->thread);
}
