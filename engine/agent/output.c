// Hooks FileOutputStream's native write, to record when the program prints.
#include "engine/agent/agent.h"

#include <dlfcn.h>
#include <string.h>
#include <unistd.h>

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

// writeBytes() is bound too early for the JVM to tell a method's name, so it is known by its
// symbol.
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
