#include "engine/agent/agent.h"

#include <dlfcn.h>
#include <poll.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

enum { WATCH_MS = 20, LOCAL_REFERENCES = 16 };

typedef void JNICALL WriteBytes(JNIEnv *jni, jobject stream, jbyteArray bytes, jint offset,
                                jint length, jboolean append);

static WriteBytes *jdk_write_bytes;

// The output goes to files, which never make the program wait. A record of how long they are puts
// each line between the right two steps.
static void JNICALL write_bytes(JNIEnv *jni, jobject stream, jbyteArray bytes, jint offset,
                                jint length, jboolean append)
{
    static _Atomic off_t lengths[STDERR_FILENO + 1];
    jdk_write_bytes(jni, stream, bytes, offset, length, append);
    for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO && is_recording(); fd++) {
        off_t end = lseek(fd, 0, SEEK_CUR);
        if (end > 0 && atomic_exchange(&lengths[fd], end) != end)
            write_record((Record){.kind = RECORD_OUTPUT,
                                  .thread = native_thread_id(),
                                  .subject = (uint32_t)fd,
                                  .value = end},
                         NULL);
    }
}

// This is bound too early for the JVM to tell the method's name.
void JNICALL on_native_bound(jvmtiEnv *env, JNIEnv *jni, jthread thread, jmethodID method,
                             void *address, void **new_address)
{
    (void)env, (void)jni, (void)thread, (void)method;
    Dl_info symbol;
    if (jdk_write_bytes || !dladdr(address, &symbol) || !symbol.dli_sname ||
        strcmp(symbol.dli_sname, "Java_java_io_FileOutputStream_writeBytes") != 0)
        return;
    jdk_write_bytes = (WriteBytes *)address;
    *new_address = (void *)write_bytes;
    (*jvmti)->SetEventNotificationMode(jvmti, JVMTI_DISABLE, JVMTI_EVENT_NATIVE_METHOD_BIND, NULL);
}

static void record_sighting(JNIEnv *jni, jthread thread, uint32_t me)
{
    jvmtiThreadInfo info;
    jint state;
    if ((*jvmti)->GetThreadState(jvmti, thread, &state) != JVMTI_ERROR_NONE ||
        (*jvmti)->GetThreadInfo(jvmti, thread, &info) != JVMTI_ERROR_NONE)
        return;
    bool waits = state & (JVMTI_THREAD_STATE_WAITING_INDEFINITELY |
                          JVMTI_THREAD_STATE_BLOCKED_ON_MONITOR_ENTER);
    write_record(
        (Record){.kind = RECORD_SIGHTING,
                 .thread = me,
                 .owner = thread_id_of(jni, thread),
                 .subject = line_of_thread(jni, thread, me),
                 .value = (info.is_daemon ? SIGHTED_DAEMON : 0) | (waits ? SIGHTED_WAITING : 0)},
        info.name ? info.name : "");
    (*jvmti)->Deallocate(jvmti, (void *)info.name);
}

// This thread is part of the JVM only for as long as that takes.
static void dump_threads(JavaVM *vm)
{
    JNIEnv *jni;
    JavaVMAttachArgs arguments = {.version = JNI_VERSION_1_8, .name = (char[]){"poolscope"}};
    if ((*vm)->AttachCurrentThreadAsDaemon(vm, (void **)&jni, &arguments) != JNI_OK)
        return;
    jthread *threads = NULL;
    jint count = 0;
    (*jvmti)->GetAllThreads(jvmti, &count, &threads);
    for (int i = 0; i < count && (*jni)->PushLocalFrame(jni, LOCAL_REFERENCES) == JNI_OK; i++) {
        record_sighting(jni, threads[i], native_thread_id());
        (*jni)->PopLocalFrame(jni, NULL);
    }
    (*jvmti)->Deallocate(jvmti, (void *)threads);
    write_record((Record){.kind = RECORD_DUMP_END, .thread = native_thread_id()}, NULL);
    (*vm)->DetachCurrentThread(vm);
}

static void *watch(void *vm)
{
    struct pollfd lifeline = {.fd = LIFELINE_FD, .events = POLLIN};
    while (poll(&lifeline, 1, WATCH_MS) <= 0)
        if (atomic_exchange(&channel->wants_dump, false) && is_recording())
            dump_threads(vm);
    stop_recording(CUT_STALLED);
    dup2(FIRST_STDOUT_FD, STDOUT_FILENO);
    dup2(FIRST_STDERR_FD, STDERR_FILENO);
    return NULL;
}

void watchdog_start(JavaVM *vm)
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, watch, (void *)vm) == 0)
        pthread_detach(thread);
}
