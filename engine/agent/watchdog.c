#include "engine/agent/agent.h"

#include <poll.h>
#include <pthread.h>
#include <unistd.h>

enum { WATCH_MS = 20, LOCAL_REFERENCES = 16 };

static void record_dumped_thread(JNIEnv *jni, jthread thread, uint32_t me)
{
    jvmtiThreadInfo info;
    jint state;
    if ((*jvmti)->GetThreadState(jvmti, thread, &state) != JVMTI_ERROR_NONE ||
        (*jvmti)->GetThreadInfo(jvmti, thread, &info) != JVMTI_ERROR_NONE)
        return;
    bool waits = state & (JVMTI_THREAD_STATE_WAITING_INDEFINITELY |
                          JVMTI_THREAD_STATE_BLOCKED_ON_MONITOR_ENTER);
    write_record(
        (Record){.kind = RECORD_DUMP_THREAD,
                 .thread = me,
                 .owner = thread_id_of(jni, thread),
                 .subject = line_of_thread(jni, thread, me),
                 .value = (info.is_daemon ? DUMPED_DAEMON : 0) | (waits ? DUMPED_WAITING : 0)},
        info.name ? info.name : "");
    (*jvmti)->Deallocate(jvmti, (void *)info.name);
}

// The watchdog is attached to the JVM only during the dump.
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
        record_dumped_thread(jni, threads[i], native_thread_id());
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
