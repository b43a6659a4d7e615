#include "engine/agent/agent.h"

#include <sched.h>
#include <string.h>
#include <time.h>

enum {
    SPINS = 4,
    BACK_OFF_NANOS = 3000,
    PREFETCH_SLOTS = 16,
    YIELDS = 200,
    NAP_MICROSECONDS = 200,
    // The limits count naps and not time, so that Ctrl-Z cannot exceed them. The lock's holder may
    // be paused by a long garbage collection.
    NAPS_FOR_LOCK = 50000,
    NAPS_FOR_ROOM = 8000,
};

static struct {
    _Alignas(CHANNEL_LINE) _Atomic uint32_t holder;
    int depth;
    int64_t time;
    uint64_t written, room_until;
} writer;

void stop_recording(RecordingCut reason)
{
    atomic_compare_exchange_strong(&channel->cut, &(int){CUT_NONE}, (int)reason);
}

int64_t clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

void pause_for(int microseconds)
{
    nanosleep(&(struct timespec){.tv_nsec = microseconds * 1000L}, NULL);
}

uint32_t native_thread_id(void)
{
    static _Atomic uint32_t last = UINT32_MAX;
    static _Thread_local uint32_t id;
    if (!id)
        id = last--;
    return id;
}

static bool is_held_by(uint32_t thread)
{
    return atomic_load_explicit(&writer.holder, memory_order_relaxed) == thread;
}

// Handing the lock to and fro for each record costs more than letting its holder write several.
static void back_off(void)
{
    for (int64_t until = clock_now() + BACK_OFF_NANOS; clock_now() < until;)
        continue;
}

bool writer_lock(uint32_t thread)
{
    for (int tries = 0; is_recording(); tries++) {
        uint32_t holder = 0;
        if (atomic_compare_exchange_strong(&writer.holder, &holder, thread) || holder == thread) {
            writer.depth++;
            return true;
        }
        if (tries > NAPS_FOR_LOCK)
            stop_recording(CUT_STALLED);
        else if (tries > YIELDS)
            pause_for(NAP_MICROSECONDS);
        else if (tries > SPINS)
            sched_yield();
        else
            back_off();
    }
    return false;
}

void writer_unlock(uint32_t thread)
{
    if (is_held_by(thread) && --writer.depth == 0)
        atomic_store_explicit(&writer.holder, 0, memory_order_release);
}

static bool wait_for_room(uint64_t slots)
{
    for (int naps = 0; writer.written + slots > writer.room_until; naps++) {
        if (naps > NAPS_FOR_ROOM)
            stop_recording(CUT_STALLED);
        if (!is_recording())
            return false;
        if (naps > 0)
            pause_for(NAP_MICROSECONDS);
        writer.room_until = channel->read + CHANNEL_RECORDS;
    }
    return true;
}

static void append(const void *slot)
{
    memcpy(&channel->ring[writer.written++ % CHANNEL_RECORDS], slot, sizeof(Record));
}

static void append_text(const char *text)
{
    char padded[CHANNEL_TEXT_LIMIT] = "";
    size_t length = strnlen(text, sizeof padded - 1);
    memcpy(padded, text, length);
    for (size_t at = 0; at <= length; at += sizeof(Record))
        append(padded + at);
}

void write_record_at(const Record *record, const char *text)
{
    bool was_held = is_held_by(record->thread);
    if (!was_held && !writer_lock(record->thread))
        return;
    if (wait_for_room(1 + CHANNEL_TEXT_LIMIT / sizeof(Record))) {
        if (record->time != SAME_TIME)
            writer.time = clock_now();
        Record *slot = &channel->ring[writer.written++ % CHANNEL_RECORDS];
        __builtin_prefetch(&channel->ring[(writer.written + PREFETCH_SLOTS) % CHANNEL_RECORDS], 1);
        *slot = (Record){.time = writer.time,
                         .value = record->value,
                         .thread = record->thread,
                         .owner = record->owner,
                         .subject = record->subject,
                         .kind = record->kind,
                         .phase = record->phase,
                         .extra = record->extra,
                         .has_text = text != NULL};
        if (text)
            append_text(text);
        atomic_store_explicit(&channel->written, writer.written, memory_order_release);
    }
    if (!was_held)
        writer_unlock(record->thread);
}
