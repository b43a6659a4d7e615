#include "engine/agent/agent.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#define POOL CONCURRENT "ThreadPoolExecutor"
#define SCHEDULED_POOL CONCURRENT "ScheduledThreadPoolExecutor"
#define SCHEDULED_FUTURE SCHEDULED_POOL "$ScheduledFutureTask"
#define FUTURE CONCURRENT "FutureTask"

enum { THREADS_REMEMBERED = 1 << 14, POOLS_REMEMBERED = 1 << 12 };

// A class of the JDK's and perhaps one of its fields, which are looked up once.
typedef struct {
    const char *class_name, *name, *type;
    _Atomic(jclass) class;
    _Atomic(jfieldID) id;
    _Atomic bool is_known;
} Field;

#define FIELD(variable, in, called, of) \
    static Field variable = {.class_name = (in), .name = (called), .type = (of)}

FIELD(pool_number, POOL, NUMBER_FIELD, "I");
FIELD(future_number, FUTURE, NUMBER_FIELD, "I");

static _Atomic bool subclassed[POOLS_REMEMBERED];

// False if this JDK lacks it. That leaves no exception behind.
static bool find(JNIEnv *jni, Field *field)
{
    if (field->is_known)
        return field->id;
    jclass class = (*jni)->FindClass(jni, field->class_name);
    if (class) {
        field->class = (*jni)->NewGlobalRef(jni, class);
        field->id = (*jni)->GetFieldID(jni, class, field->name, field->type);
        (*jni)->DeleteLocalRef(jni, class);
    }
    (*jni)->ExceptionClear(jni);
    field->is_known = true;
    return field->id;
}

static bool has_field(JNIEnv *jni, jobject object, Field *field)
{
    return object && find(jni, field) && (*jni)->IsInstanceOf(jni, object, field->class);
}

// These two give 0 or NULL for a field that is missing.
static int64_t read_number(JNIEnv *jni, jobject object, Field *field)
{
    if (!object || !find(jni, field))
        return 0;
    if (*field->type == 'J')
        return (*jni)->GetLongField(jni, object, field->id);
    return *field->type == 'Z' ? (*jni)->GetBooleanField(jni, object, field->id)
                               : (*jni)->GetIntField(jni, object, field->id);
}

static jobject read_object(JNIEnv *jni, jobject object, Field *field)
{
    return object && find(jni, field) ? (*jni)->GetObjectField(jni, object, field->id) : NULL;
}

uint32_t thread_id_of(JNIEnv *jni, jthread thread)
{
    FIELD(id, "java/lang/Thread", "tid", "J");
    return (uint32_t)read_number(jni, thread, &id);
}

bool thread_is_daemon(JNIEnv *jni, jthread thread)
{
    jvmtiThreadInfo info;
    if (!thread || (*jvmti)->GetThreadInfo(jvmti, thread, &info) != JVMTI_ERROR_NONE)
        return false;
    (*jvmti)->Deallocate(jvmti, (void *)info.name);
    (*jni)->DeleteLocalRef(jni, info.thread_group);
    (*jni)->DeleteLocalRef(jni, info.context_class_loader);
    return info.is_daemon;
}

uint32_t register_thread(JNIEnv *jni, jthread thread)
{
    FIELD(name_field, "java/lang/Thread", "name", "Ljava/lang/String;");
    static _Atomic uint32_t known[THREADS_REMEMBERED];
    uint32_t id = thread_id_of(jni, thread);
    if (atomic_load_explicit(&known[id % THREADS_REMEMBERED], memory_order_relaxed) == id)
        return id;
    known[id % THREADS_REMEMBERED] = id;
    jstring name = read_object(jni, thread, &name_field);
    const char *text = name ? (*jni)->GetStringUTFChars(jni, name, NULL) : NULL;
    write_record((Record){.kind = RECORD_THREAD, .thread = id}, text ? text : "");
    if (text)
        (*jni)->ReleaseStringUTFChars(jni, name, text);
    return id;
}

bool read_class_name(jclass class, char *name, size_t size)
{
    char *signature;
    *name = '\0';
    if ((*jvmti)->GetClassSignature(jvmti, class, &signature, NULL) != JVMTI_ERROR_NONE)
        return false;
    snprintf(name, size, "%.*s", (int)strcspn(signature + 1, ";"), signature + 1);
    (*jvmti)->Deallocate(jvmti, (void *)signature);
    return true;
}

void class_name_of(JNIEnv *jni, jobject object, char *name, size_t size)
{
    jclass class = (*jni)->GetObjectClass(jni, object);
    read_class_name(class, name, size);
    for (char *slash = name; (slash = strchr(slash, '/'));)
        *slash = '.';
    (*jni)->DeleteLocalRef(jni, class);
}

uint32_t number_of(JNIEnv *jni, jobject owner)
{
    FIELD(workers_pool, POOL "$Worker", "this$0", "L" POOL ";");
    if (has_field(jni, owner, &pool_number))
        return (uint32_t)read_number(jni, owner, &pool_number);
    if (has_field(jni, owner, &future_number))
        return (uint32_t)read_number(jni, owner, &future_number);
    return has_field(jni, owner, &workers_pool)
               ? number_of(jni, read_object(jni, owner, &workers_pool))
               : 0;
}

// A completion service queues a future of its own around the one that its caller gets.
uint32_t number_future(JNIEnv *jni, jobject task)
{
    FIELD(inner, CONCURRENT "ExecutorCompletionService$QueueingFuture", "task",
          "L" CONCURRENT "Future;");
    static _Atomic uint32_t last;
    if (!has_field(jni, task, &future_number))
        return 0;
    if (has_field(jni, task, &inner))
        return number_future(jni, read_object(jni, task, &inner));
    uint32_t number = (uint32_t)read_number(jni, task, &future_number);
    if (!number) {
        number = ++last;
        (*jni)->SetIntField(jni, task, future_number.id, (jint)number);
    }
    return number;
}

uint32_t hash_of(jobject object)
{
    jint hash = 0;
    if (object)
        (*jvmti)->GetObjectHashCode(jvmti, object, &hash);
    return object && !hash ? 1 : (uint32_t)hash;
}

jthread thread_of_worker(JNIEnv *jni, jobject worker)
{
    FIELD(thread, POOL "$Worker", "thread", "Ljava/lang/Thread;");
    return read_object(jni, worker, &thread);
}

int32_t ctl_of_pool(JNIEnv *jni, jobject pool)
{
    FIELD(ctl, POOL, "ctl", "L" CONCURRENT "atomic/AtomicInteger;");
    FIELD(value, CONCURRENT "atomic/AtomicInteger", "value", "I");
    return (int32_t)read_number(jni, read_object(jni, pool, &ctl), &value);
}

int32_t state_of_future(JNIEnv *jni, jobject future)
{
    FIELD(state, FUTURE, "state", "I");
    return (int32_t)read_number(jni, future, &state);
}

bool is_of_subclass(uint32_t pool)
{
    return subclassed[pool % POOLS_REMEMBERED];
}

void record_setting(JNIEnv *jni, jobject pool, Record record)
{
    static Field fields[] = {
        {POOL, "corePoolSize", "I"},
        {POOL, "maximumPoolSize", "I"},
        {POOL, "keepAliveTime", "J"},
        {POOL, "allowCoreThreadTimeOut", "Z"},
        {POOL, "handler", "L" CONCURRENT "RejectedExecutionHandler;"},
        {SCHEDULED_POOL, "executeExistingDelayedTasksAfterShutdown", "Z"},
        {SCHEDULED_POOL, "continueExistingPeriodicTasksAfterShutdown", "Z"},
        {SCHEDULED_POOL, "removeOnCancel", "Z"},
    };
    Field *field = &fields[record.kind - RECORD_CORE];
    char name[CHANNEL_TEXT_LIMIT] = "";
    jobject handler = record.kind == RECORD_HANDLER ? read_object(jni, pool, field) : NULL;
    if (handler)
        class_name_of(jni, handler, name, sizeof name);
    else if (record.kind != RECORD_HANDLER)
        record.value = read_number(jni, pool, field);
    write_record(record, handler ? name : NULL);
}

// Compares the names of its class and superclasses, since FindClass() would load each candidate.
static RecordedQueue kind_of_queue(JNIEnv *jni, jobject queue, int64_t *capacity)
{
    static struct {
        RecordedQueue kind;
        Field capacity;
    } kinds[] = {
        {RECORDED_LINKED, {CONCURRENT "LinkedBlockingQueue", "capacity", "I"}},
        {RECORDED_LINKED, {CONCURRENT "LinkedBlockingDeque", "capacity", "I"}},
        {RECORDED_ARRAY, {CONCURRENT "ArrayBlockingQueue", "items", "[Ljava/lang/Object;"}},
        {RECORDED_SYNC, {CONCURRENT "SynchronousQueue"}},
        {RECORDED_DELAYED, {SCHEDULED_POOL "$DelayedWorkQueue"}},
    };
    *capacity = INT_MAX;
    for (jclass class = (*jni)->GetObjectClass(jni, queue); class;
         class = (*jni)->GetSuperclass(jni, class)) {
        char name[CHANNEL_TEXT_LIMIT];
        read_class_name(class, name, sizeof name);
        for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
            Field *field = &kinds[i].capacity;
            if (strcmp(name, field->class_name) != 0)
                continue;
            jarray items = kinds[i].kind == RECORDED_ARRAY ? read_object(jni, queue, field) : NULL;
            if (items)
                *capacity = (*jni)->GetArrayLength(jni, items);
            else if (kinds[i].kind == RECORDED_LINKED)
                *capacity = read_number(jni, queue, field);
            return kinds[i].kind;
        }
    }
    return RECORDED_OTHER;
}

static void record_queue(JNIEnv *jni, jobject pool, Record record)
{
    FIELD(work_queue, POOL, "workQueue", "L" CONCURRENT "BlockingQueue;");
    jobject queue = read_object(jni, pool, &work_queue);
    if (!queue)
        return;
    jfieldID number =
        (*jni)->GetFieldID(jni, (*jni)->GetObjectClass(jni, queue), NUMBER_FIELD, "I");
    (*jni)->ExceptionClear(jni);
    if (number)
        (*jni)->SetIntField(jni, queue, number, (jint)record.owner);
    char name[CHANNEL_TEXT_LIMIT];
    class_name_of(jni, queue, name, sizeof name);
    record.kind = RECORD_QUEUE;
    record.subject = kind_of_queue(jni, queue, &record.value);
    record.extra = number != NULL;
    write_record(record, name);
}

void record_pool(JNIEnv *jni, jobject pool, Record record)
{
    enum { LOCAL_REFERENCES = 64 };
    static _Atomic uint32_t last;
    if (!find(jni, &pool_number) || is_called_for_virtual_threads(jni) ||
        (*jni)->PushLocalFrame(jni, LOCAL_REFERENCES) != JNI_OK)
        return;
    char name[CHANNEL_TEXT_LIMIT];
    class_name_of(jni, pool, name, sizeof name);
    record.owner = ++last;
    record.phase = PHASE_BEGIN;
    for (record.kind = RECORD_CORE; record.kind <= RECORD_HANDLER; record.kind++)
        record_setting(jni, pool, record);
    record_queue(jni, pool, record);

    record.kind = RECORD_POOL;
    record.subject = line_of_thread(jni, NULL, record.thread);
    record.value = strncmp(name, "java.", 5) != 0;
    subclassed[record.owner % POOLS_REMEMBERED] = record.value;
    write_record(record, NULL);
    (*jni)->SetIntField(jni, pool, pool_number.id, (jint)record.owner);
    (*jni)->PopLocalFrame(jni, NULL);
}

void record_schedule(JNIEnv *jni, jobject future, Record record)
{
    FIELD(period, SCHEDULED_FUTURE, "period", "J");
    FIELD(time, SCHEDULED_FUTURE, "time", "J");
    record.owner = number_future(jni, future);
    if (record.kind == RECORD_FUTURE_PERIOD) {
        record.value = read_number(jni, future, &period);
        write_record(record, NULL);
    }
    record.kind = RECORD_FUTURE_DUE;
    record.value = (int64_t)((uint64_t)read_number(jni, future, &time) - (uint64_t)clock_now());
    write_record(record, NULL);
}
