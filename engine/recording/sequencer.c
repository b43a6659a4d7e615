#include "engine/recording/sequencer.h"

#include "engine/base/nanos.h"

#include <stdbool.h>
#include <string.h>

enum { CALL_SLOTS = 1 << 12, POOL_SLOTS = 1 << 12, FIRST_ROOM = 64, MOST_WAITING = 1 << 20 };

static const Nanos longest_kept = SECOND;

typedef enum { SLOT_READY, SLOT_KEPT, SLOT_DROPPED } SlotState;

typedef struct {
    Entry entry; // it owns the text
    SlotState state;
} Slot;

// A thread's call of a queue. Places are numbered from 1, and 0 is none.
typedef struct {
    uint32_t thread; // 0 between calls
    uint32_t offerer, task;
    RecordKind kind;
    uint64_t place;
    bool is_decided; // a mark has fixed its place
} OpenCall;

// The half of a hand-off that has come first.
typedef struct {
    uint32_t pool, task, taker; // no taker if it is the offer
    uint64_t place;             // of the offer
} HandOff;

struct Sequencer {
    EntrySink *sink;
    void *context;
    Slot *slots; // a ring
    uint64_t room, first, end;
    OpenCall calls[CALL_SLOTS]; // by thread. After a collision, a call counts where it ends
    bool is_synchronous[POOL_SLOTS];
    GArray *hand_offs;
};

Sequencer *sequencer_new(EntrySink *sink, void *context)
{
    Sequencer *sequencer = g_new0(Sequencer, 1);
    sequencer->sink = sink;
    sequencer->context = context;
    sequencer->room = FIRST_ROOM;
    sequencer->slots = g_new(Slot, FIRST_ROOM);
    sequencer->first = sequencer->end = 1;
    sequencer->hand_offs = g_array_new(FALSE, FALSE, sizeof(HandOff));
    return sequencer;
}

static Slot *slot_at(const Sequencer *sequencer, uint64_t place)
{
    return &sequencer->slots[place & (sequencer->room - 1)];
}

void sequencer_free(Sequencer *sequencer)
{
    for (uint64_t place = sequencer->first; place < sequencer->end; place++)
        g_free((char *)slot_at(sequencer, place)->entry.text);
    g_free(sequencer->slots);
    g_array_unref(sequencer->hand_offs);
    g_free(sequencer);
}

static uint64_t append(Sequencer *sequencer, const Entry *entry, SlotState state)
{
    if (sequencer->end - sequencer->first == sequencer->room) {
        sequencer->slots = g_renew(Slot, sequencer->slots, 2 * sequencer->room);
        memcpy(sequencer->slots + sequencer->room, sequencer->slots,
               sequencer->room * sizeof(Slot));
        sequencer->room *= 2;
    }
    Slot *slot = slot_at(sequencer, sequencer->end);
    *slot = (Slot){.entry = *entry, .state = state};
    if (entry->text)
        slot->entry.text = g_memdup2(entry->text, entry->length + 1);
    return sequencer->end++;
}

static void pass_on(Sequencer *sequencer, const Entry *entry)
{
    if (sequencer->first == sequencer->end)
        sequencer->sink(sequencer->context, entry);
    else
        append(sequencer, entry, SLOT_READY);
}

// The task has moved, even if its call is slow to end or the recording stops first.
static bool counts_alone(RecordKind kind)
{
    return kind == RECORD_EXECUTE_OFFER || kind == RECORD_MARK_ADDED || kind == RECORD_MARK_TAKEN;
}

void sequencer_pass_time(Sequencer *sequencer, int64_t now)
{
    for (; sequencer->first < sequencer->end; sequencer->first++) {
        const Slot *slot = slot_at(sequencer, sequencer->first);
        const Record *record = &slot->entry.record;
        if (slot->state == SLOT_KEPT && now - record->time < longest_kept &&
            sequencer->end - sequencer->first < MOST_WAITING)
            return;
        if (slot->state == SLOT_READY || (slot->state == SLOT_KEPT && counts_alone(record->kind)))
            sequencer->sink(sequencer->context, &slot->entry);
        if (slot->entry.text)
            g_free((char *)slot->entry.text);
    }
}

// The record takes the place, and its time. If the place has been given up, it goes at the end.
static void put_in_place(Sequencer *sequencer, uint64_t place, Record record)
{
    if (place < sequencer->first) {
        pass_on(sequencer, &(Entry){.record = record});
        return;
    }
    Slot *slot = slot_at(sequencer, place);
    record.time = slot->entry.record.time;
    *slot = (Slot){.entry.record = record, .state = SLOT_READY};
}

static void drop_place(Sequencer *sequencer, OpenCall *call)
{
    if (call->place >= sequencer->first)
        slot_at(sequencer, call->place)->state = SLOT_DROPPED;
    call->place = 0;
}

// A linked queue's drainTo() reads the count, and lowers it later. A task that is added in between
// stays in the queue, so then the call took effect at the first of those.
static bool is_overtaken_drain(const Sequencer *sequencer, const OpenCall *call, const Record *mark)
{
    if (call->kind != RECORD_STOP_DRAIN || call->place < sequencer->first)
        return false;
    for (uint64_t place = call->place; place < sequencer->end; place++) {
        const Record *record = &slot_at(sequencer, place)->entry.record;
        bool adds =
            record->kind == RECORD_MARK_ADDED ||
            (record->kind == RECORD_EXECUTE_OFFER && record->phase == PHASE_DONE && record->value);
        if (adds && record->owner == mark->owner)
            return true;
    }
    return false;
}

static void take_mark(Sequencer *sequencer, OpenCall *call, const Record *mark)
{
    if (mark->phase == PHASE_THREW) // an interrupt has ended the wait, and the call ends next
        return;
    if (mark->kind == RECORD_MARK_WAITS) {
        Record wait = *mark;
        wait.kind = call->kind;
        wait.phase = PHASE_WAITS;
        put_in_place(sequencer, call->place, wait);
        call->place = 0;
    } else if (!call->is_decided && !is_overtaken_drain(sequencer, call, mark)) {
        drop_place(sequencer, call);
        call->place = append(sequencer, &(Entry){.record = *mark}, SLOT_KEPT);
        call->is_decided = mark->kind != RECORD_MARK_LOOKED;
    }
}

// Takes out the other half of this hand-off. Its place is 0 if this half is the first.
static HandOff take_other_half(Sequencer *sequencer, HandOff half)
{
    for (guint i = 0; i < sequencer->hand_offs->len;) {
        HandOff other = g_array_index(sequencer->hand_offs, HandOff, i);
        bool is_stale = other.place < sequencer->first;
        bool fits =
            other.pool == half.pool && other.task == half.task && !other.taker != !half.taker;
        if (is_stale || fits)
            g_array_remove_index(sequencer->hand_offs, i);
        else
            i++;
        if (fits && !is_stale)
            return other;
    }
    return (HandOff){0};
}

static void hand_off(Sequencer *sequencer, const OpenCall *call, Record record)
{
    enum { MOST_HAND_OFFS = 1024 };
    bool is_offer = record.kind == RECORD_EXECUTE_OFFER;
    HandOff half = {.pool = record.owner,
                    .task = is_offer ? call->task : record.subject,
                    .taker = is_offer ? 0 : record.thread};
    HandOff other = take_other_half(sequencer, half);
    if (!other.place && sequencer->hand_offs->len < MOST_HAND_OFFS) {
        Record kept = is_offer ? record : (Record){.time = record.time};
        half.place = append(sequencer, &(Entry){.record = kept}, SLOT_KEPT);
        g_array_append_val(sequencer->hand_offs, half);
    } else if (is_offer) {
        record.subject = other.taker;
        put_in_place(sequencer, other.place, record);
    } else if (other.place) {
        slot_at(sequencer, other.place)->entry.record.subject = half.taker;
        slot_at(sequencer, other.place)->state = SLOT_READY;
    }
    if (!is_offer)
        pass_on(sequencer, &(Entry){.record = record});
}

static void end_call(Sequencer *sequencer, OpenCall *call, const Record *record)
{
    bool is_take = record->kind == RECORD_GET_TAKE || record->kind == RECORD_GET_POLL;
    bool moves_task =
        is_take ? record->subject : record->kind == RECORD_EXECUTE_OFFER && record->value;
    if (record->phase == PHASE_THREW)
        drop_place(sequencer, call);
    if (moves_task && sequencer->is_synchronous[record->owner % POOL_SLOTS])
        hand_off(sequencer, call, *record);
    else
        put_in_place(sequencer, call->place, *record);
    call->thread = 0;
    call->place = 0;
}

static void take_queue_record(Sequencer *sequencer, const Entry *entry)
{
    const Record *record = &entry->record;
    OpenCall *call = &sequencer->calls[record->thread % CALL_SLOTS];
    bool is_open = call->thread && call->thread == record->thread;
    if (record->kind >= RECORD_MARK_LOOKED && is_open) {
        take_mark(sequencer, call, record);
    } else if (record->kind < RECORD_MARK_LOOKED && record->phase == PHASE_BEGIN) {
        drop_place(sequencer, call);
        *call = (OpenCall){.thread = record->thread,
                           .kind = record->kind,
                           .task = call->offerer == record->thread ? call->task : 0,
                           .offerer = call->offerer};
        pass_on(sequencer, entry);
    } else if (is_open && record->phase != PHASE_HELD) {
        end_call(sequencer, call, record);
    } else if (record->kind != RECORD_MARK_LOOKED) {
        pass_on(sequencer, entry);
    }
}

void sequencer_take(Sequencer *sequencer, const Entry *entry)
{
    const Record *record = &entry->record;
    if (record->kind == RECORD_QUEUE)
        sequencer->is_synchronous[record->owner % POOL_SLOTS] = record->subject == RECORDED_SYNC;
    if (record->kind == RECORD_CALL_EXECUTE) {
        OpenCall *call = &sequencer->calls[record->thread % CALL_SLOTS];
        call->offerer = record->thread;
        call->task = (uint32_t)record->value;
    }
    if (record->kind >= RECORD_EXECUTE_OFFER && record->kind <= RECORD_MARK_WAITS)
        take_queue_record(sequencer, entry);
    else
        pass_on(sequencer, entry);
    if (sequencer->first < sequencer->end)
        sequencer_pass_time(sequencer, record->time);
}
