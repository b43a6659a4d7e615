// The JVM finds these by their names. `code` is a probe's number, with a phase below it.
#include "engine/agent/agent.h"
#include "engine/bytecode/wrappers.h"

#define NATIVE(type, name, ...)                                                              \
    JNIEXPORT type JNICALL Java_java_util_concurrent_PoolscopeAgent_##name(JNIEnv *, jclass, \
                                                                           __VA_ARGS__);     \
    JNIEXPORT type JNICALL Java_java_util_concurrent_PoolscopeAgent_##name(                  \
        JNIEnv *jni __attribute__((unused)), jclass agent __attribute__((unused)), __VA_ARGS__)

enum { TURN_MICROSECONDS = 1000, RETRY_MICROSECONDS = 20 };

static bool holds_at(const Probe *probe, jint number)
{
    return channel->holds_threads && !(probe->flags & PROBE_FREE) && number <= RECORDED_POOL_LIMIT;
}

static void wait_for_turn(const Probe *probe, uint32_t me, jint pool)
{
    write_record((Record){.kind = probe->kind, .phase = PHASE_HELD, .thread = me, .owner = pool},
                 NULL);
    while (is_recording() && !atomic_compare_exchange_strong(&channel->turn, &(uint32_t){me}, 0))
        pause_for(TURN_MICROSECONDS);
}

NATIVE(void, arrive, jint code, jthread thread, jint number)
{
    if (!is_recording())
        return;
    const Probe *probe = probe_numbered(code >> PHASE_BITS);
    uint32_t me = register_thread(jni, thread);
    if (holds_at(probe, number))
        wait_for_turn(probe, me, number);
    if (probe->style != PROBE_AFTER)
        writer_lock(me);
}

// Whether a failed tryLock() is repeated in place of blocking, which keeps the records in exact
// order. An interrupter holds a Worker's lock only for a moment.
NATIVE(jboolean, retries, jint code, jint number)
{
    const Probe *probe = probe_numbered(code >> PHASE_BITS);
    if (!is_recording() || !(probe->kind == RECORD_WORKER_LOCK || holds_at(probe, number)))
        return false;
    pause_for(RETRY_MICROSECONDS);
    return true;
}

NATIVE(jint, numberOf, jobject owner)
{
    return is_recording() ? (jint)number_of(jni, owner) : 0;
}

// What a wrapper passes.
typedef struct {
    jobject owner, subject;
    jlong argument, result;
} Passed;

// False if there is nothing more to write.
static bool look_up(JNIEnv *jni, Lookup lookup, const Passed *passed, Record *record)
{
    jobject subject = passed->subject;
    switch (lookup) {
    case LOOKUP_NOTHING:
        return true;
    case LOOKUP_PRESENCE:
        record->subject = subject != NULL;
        return true;
    case LOOKUP_HASH:
        // The task that is being offered is known, and a queue or a unit is no task.
        if (record->kind > RECORD_REPEAT_OFFER && record->phase == PHASE_DONE)
            record->subject = hash_of(subject);
        return true;
    case LOOKUP_WORKER:
        record->subject = thread_id_of(jni, thread_of_worker(jni, subject));
        return true;
    case LOOKUP_THREAD:
        record->subject = thread_id_of(jni, subject);
        if (record->kind == RECORD_ADD_NEW)
            record->value = thread_is_daemon(jni, subject);
        return true;
    case LOOKUP_CTL:
        record->subject = (uint32_t)passed->argument;
        record->extra = passed->result != 0;
        record->value = ctl_of_pool(jni, passed->owner);
        return true;
    case LOOKUP_TASK:
        record->value = (int64_t)((uint64_t)number_future(jni, subject) << 32 | hash_of(subject));
        record->subject = line_of_thread(jni, NULL, record->thread);
        return subject;
    case LOOKUP_LINE:
        record->subject = line_of_thread(jni, NULL, record->thread);
        return true;
    case LOOKUP_THROWABLE:
        record_throwable(jni, subject, record->thread);
        return true;
    case LOOKUP_FUTURE_STATE:
        record->value = state_of_future(jni, passed->owner);
        return true;
    case LOOKUP_POOL:
        record_pool(jni, passed->owner, *record);
        break;
    case LOOKUP_SETTING:
        record_setting(jni, passed->owner, *record);
        break;
    case LOOKUP_SCHEDULE:
        record_schedule(jni, passed->owner, *record);
        break;
    }
    return false;
}

// A plain pool's hooks do nothing.
static bool is_empty_hook(const Probe *probe, jint pool)
{
    return (probe->kind == RECORD_WORKER_BEFORE || probe->kind == RECORD_WORKER_AFTER) &&
           !is_of_subclass((uint32_t)pool);
}

static bool runs_users_code(RecordKind kind)
{
    return kind == RECORD_RUN || kind == RECORD_FUTURE_CALL || kind == RECORD_REJECT ||
           kind == RECORD_WORKER_BEFORE || kind == RECORD_WORKER_AFTER;
}

NATIVE(void, record, jint code, jthread thread, jint number, jobject owner, jobject subject,
       jlong argument, jlong result)
{
    const Probe *probe = probe_numbered(code >> PHASE_BITS);
    RecordPhase phase = code & ((1 << PHASE_BITS) - 1);
    if (!is_recording() || is_empty_hook(probe, number))
        return;
    uint32_t me = register_thread(jni, thread);
    bool has_result = phase == PHASE_DONE && probe_wraps(probe);
    bool is_brief = probe->flags & PROBE_BRIEF && !channel->holds_threads;
    Record record = {.time = is_brief ? SAME_TIME : 0,
                     .value = has_result ? result : argument,
                     .thread = me,
                     .owner = (uint32_t)number,
                     .kind = probe->kind,
                     .phase = phase};
    if (probe->style == PROBE_LOCK && phase == PHASE_BEGIN) { // it has waited, and has it now
        record.phase = PHASE_DONE;
        record.value = true;
    } else if (phase == PHASE_BEGIN && holds_at(probe, number)) {
        wait_for_turn(probe, me, number);
    } else if (probe->style == PROBE_AROUND && phase != PHASE_BEGIN) {
        record.time = probe->kind == RECORD_EXECUTE_OFFER ? record.time : 0;
    }
    if (probe->kind == RECORD_WORKER_AFTER)
        record.subject = subject != NULL;
    if (phase == PHASE_THREW && runs_users_code(probe->kind))
        record_throwable(jni, subject, me);

    Passed passed = {.owner = owner, .subject = subject, .argument = argument, .result = result};
    if (phase == PHASE_THREW || look_up(jni, probe->lookup, &passed, &record))
        write_record_at(&record, NULL);
    if (probe->style <= PROBE_LOCK && phase != PHASE_BEGIN)
        writer_unlock(me);
}
