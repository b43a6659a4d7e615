// Reads a dump of the JVM's threads: is the program stuck, and which pools keep it from exiting?
#include "engine/recording/translator.h"

#include <string.h>

static bool has_delayed_tasks(const JavaPool *pool)
{
    return pool_is_scheduled(&pool->totals->settings) && pool->queue.length > 0;
}

// The JVM's own threads are daemons on no line of the program, but for the one that waits to exit.
void dump_add_thread(Recording *recording, const Entry *entry)
{
    const Record *record = &entry->record;
    const JavaThread *thread = thread_find(recording, record->owner);
    const SourceLine *line = line_numbered(recording, record->subject);
    const JavaPool *home = thread ? thread->home : NULL;
    bool is_daemon = record->value & DUMPED_DAEMON;
    if (g_strcmp0(entry->text, "DestroyJavaVM") == 0 || (is_daemon && !line && !home))
        return;
    recording->dump.has_caller |= !is_daemon && !home;
    if (home && !thread->frames->len) {
        recording->dump.can_go_on |= has_delayed_tasks(home);
        return;
    }
    recording->dump.can_go_on |= !(record->value & DUMPED_WAITING);
    Standstill *found = &recording->dump.found;
    if (!line || (is_daemon && !home))
        return;
    if (home && found->pool == 0)
        found->pool = home->id;
    if (found->count < STUCK_THREADS_KEPT) {
        g_autofree char *name = plain_name(entry->text, NAME_LIMIT);
        g_strlcpy(found->some[found->count].name, name, sizeof found->some->name);
        found->some[found->count].line = line;
    }
    found->count++;
}

// What is not recorded might yet wake a thread.
static bool has_unrecorded_executor(const RecordingState *state)
{
    bool has = state->pools_unseen > 0;
    for (guint i = 0; i < state->notices->len; i++)
        has |= g_array_index(state->notices, Notice, i).kind != NOTICE_OTHER_QUEUE;
    return has;
}

void dump_end(Recording *recording, const Record *record)
{
    bool stands = !recording->dump.can_go_on && !has_unrecorded_executor(&recording->state);
    recording->program->standstill = stands ? recording->dump.found : (Standstill){0};
    recording->program->is_quiet =
        record->time - recording->state.origin - recording->state.time > QUIET_TIME &&
        !recording_held_thread(recording, 0);
    for (int i = 0; i < recording->header->pool_count; i++) {
        const JavaPool *pool = &recording->pools[i];
        const PoolSpec *settings = &pool->totals->settings;
        recording->program->pools[i].holds_jvm =
            recording->state.main_has_ended && !recording->dump.has_caller &&
            pool->non_daemons > 0 && is_running(pool->totals->ctl) && settings->core > 0 &&
            !settings->core_times_out;
    }
    memset(&recording->dump, 0, sizeof recording->dump);
}
