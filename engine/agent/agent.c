#include "engine/agent/agent.h"

#include "engine/bytecode/rewriter.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

jvmtiEnv *jvmti;
Channel *channel;

static JavaVM *java_vm;

static void notify(NoticeKind kind, const char *class_name)
{
    write_record((Record){.kind = RECORD_NOTICE, .thread = native_thread_id(), .subject = kind},
                 class_name);
}

static bool define_class(JNIEnv *jni, const char *name, const Bytes *file)
{
    jclass class = file->broken ? NULL
                                : (*jni)->DefineClass(jni, name, NULL, (const jbyte *)file->data,
                                                      (jsize)file->size);
    (*jni)->ExceptionClear(jni);
    return class;
}

static bool define_agent_class(JNIEnv *jni)
{
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    static bool is_defined;
    Bytes file = {0};
    pthread_mutex_lock(&mutex);
    if (!is_defined) {
        agent_class_write(&file);
        is_defined = define_class(jni, AGENT_CLASS, &file);
    }
    bool result = is_defined;
    pthread_mutex_unlock(&mutex);
    bytes_clear(&file);
    return result;
}

static void JNICALL on_class_file(jvmtiEnv *env, JNIEnv *jni, jclass redefined, jobject loader,
                                  const char *name, jobject domain, jint size,
                                  const unsigned char *bytes, jint *new_size,
                                  unsigned char **new_bytes)
{
    (void)env, (void)domain;
    if (loader && name)
        lines_note_class(name);
    const WatchedClass *watched = name && !loader && !redefined ? watched_class_named(name) : NULL;
    if (!watched)
        return;
    Rewritten result;
    if (class_rewrite(watched, bytes, (size_t)size, &result) && jni && define_agent_class(jni) &&
        define_class(jni, result.wrappers_name, &result.wrappers) &&
        (*jvmti)->Allocate(jvmti, (jlong)result.class_file.size, new_bytes) == JVMTI_ERROR_NONE) {
        memcpy(*new_bytes, result.class_file.data, result.class_file.size);
        *new_size = (jint)result.class_file.size;
    } else {
        notify(NOTICE_NOT_REWRITTEN, name);
    }
    rewritten_clear(&result);
}

static void JNICALL on_init(jvmtiEnv *env, JNIEnv *jni, jthread thread)
{
    (void)env;
    char *version = NULL;
    (*jvmti)->GetSystemProperty(jvmti, "java.vm.specification.version", &version);
    const char *feature = !version ? "0" : strncmp(version, "1.", 2) == 0 ? version + 2 : version;
    write_record((Record){.kind = RECORD_START,
                          .thread = register_thread(jni, thread),
                          .subject = (uint32_t)strtoul(feature, NULL, 10)},
                 NULL);
    (*jvmti)->Deallocate(jvmti, (void *)version);
    watchdog_start(java_vm);
}

// An executor that is not recorded gives itself away by the class of its threads.
static void JNICALL on_thread_start(jvmtiEnv *env, JNIEnv *jni, jthread thread)
{
    (void)env;
    static struct {
        const char *thread, *executor;
        atomic_bool is_told;
    } others[] = {
        {"ForkJoinWorkerThread", "ForkJoinPool"},
        {"CarrierThread", "VirtualThread"},
        {"java.util.TimerThread", "Timer"},
        {"org.apache.tomcat.util.threads.TaskThread", "Tomcat"},
        {"io.netty.util.concurrent.FastThreadLocalThread", "Netty"},
    };
    char name[CHANNEL_TEXT_LIMIT];
    class_name_of(jni, thread, name, sizeof name);
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        if (strstr(name, others[i].thread) && !atomic_exchange(&others[i].is_told, true))
            notify(NOTICE_OTHER_EXECUTOR, others[i].executor);
}

static void JNICALL on_thread_end(jvmtiEnv *env, JNIEnv *jni, jthread thread)
{
    (void)env;
    uint32_t id = thread_id_of(jni, thread);
    if (id)
        write_record((Record){.kind = RECORD_THREAD_END, .thread = id}, NULL);
}

static void JNICALL on_death(jvmtiEnv *env, JNIEnv *jni)
{
    (void)env, (void)jni;
    write_record((Record){.kind = RECORD_EXITING, .thread = native_thread_id()}, NULL);
}

static void listen_to_jvm(void)
{
    static const jvmtiEvent events[] = {
        JVMTI_EVENT_CLASS_FILE_LOAD_HOOK, JVMTI_EVENT_NATIVE_METHOD_BIND, JVMTI_EVENT_VM_INIT,
        JVMTI_EVENT_THREAD_START,         JVMTI_EVENT_THREAD_END,         JVMTI_EVENT_VM_DEATH};
    jvmtiEventCallbacks callbacks = {.ClassFileLoadHook = on_class_file,
                                     .NativeMethodBind = on_native_bound,
                                     .VMInit = on_init,
                                     .ThreadStart = on_thread_start,
                                     .ThreadEnd = on_thread_end,
                                     .VMDeath = on_death};
    (*jvmti)->AddCapabilities(jvmti,
                              &(jvmtiCapabilities){.can_get_line_numbers = 1,
                                                   .can_get_source_file_name = 1,
                                                   .can_generate_native_method_bind_events = 1});
    (*jvmti)->SetEventCallbacks(jvmti, &callbacks, sizeof callbacks);
    for (size_t i = 0; i < sizeof events / sizeof *events; i++)
        (*jvmti)->SetEventNotificationMode(jvmti, JVMTI_ENABLE, events[i], NULL);
}

// A program may start a second JVM with its own options, and so with this agent. That one has no
// channel, or finds it taken, and runs unrecorded.
// NOLINTNEXTLINE(readability-identifier-naming, readability-non-const-parameter)
JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options, void *reserved)
{
    (void)options, (void)reserved;
    if (lseek(CHANNEL_FD, 0, SEEK_END) != (off_t)sizeof *channel)
        return JNI_OK;
    channel = mmap(NULL, sizeof *channel, PROT_READ | PROT_WRITE, MAP_SHARED, CHANNEL_FD, 0);
    if (channel == MAP_FAILED || (*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_1_2) != JNI_OK ||
        atomic_exchange(&channel->has_connected, true))
        return JNI_OK;
    for (int fd = CHANNEL_FD; fd <= FIRST_STDERR_FD; fd++)
        fcntl(fd, F_SETFD, FD_CLOEXEC);
    java_vm = vm;
    listen_to_jvm();
    return JNI_OK;
}
