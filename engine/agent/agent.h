// The agent's insides. It is a library of its own, which poolscope carries and the JVM loads.
//
//   agent.c      loading, and the JVM's events
//   writer.c     the lock that puts records in one order, and the ring
//   natives.c    what the wrappers call
//   objects.c    reading pools, queues and futures
//   lines.c      which line of the user's a thread is on
//   output.c     when the program prints
//   watchdog.c   thread dumps, and noticing that poolscope is gone
//
// Nothing here may end the program, or keep it waiting for long. When in doubt, it stops recording.
#pragma once

#include "engine/agent/channel.h"
#include "engine/bytecode/probes.h"

#include <jvmti.h>

extern jvmtiEnv *jvmti;
extern Channel *channel;

static inline bool is_recording(void)
{
    return !atomic_load_explicit(&channel->cut, memory_order_relaxed);
}

void stop_recording(RecordingCut reason);
int64_t clock_now(void);
void pause_for(int microseconds);

// The lock is reentrant, by Java's thread id. False if recording has stopped.
bool writer_lock(uint32_t thread);
// Does nothing unless that thread holds it.
void writer_unlock(uint32_t thread);
// A record whose time is 0 gets the time now, and one with SAME_TIME that of the record before.
enum { SAME_TIME = -1 };
void write_record_at(const Record *record, const char *text);

static inline void write_record(Record record, const char *text)
{
    write_record_at(&record, text);
}

// Stands in for the id of a thread that has none yet. Each native thread has its own.
uint32_t native_thread_id(void);

// Java's id of the thread.
uint32_t thread_id_of(JNIEnv *jni, jthread thread);
// The same for the running thread, whose name is recorded if it is new.
uint32_t register_thread(JNIEnv *jni, jthread thread);
bool thread_is_daemon(JNIEnv *jni, jthread thread);
// With slashes. False, and an empty name, if the JVM does not tell.
bool read_class_name(jclass class, char *name, size_t size);
// Of an object's class, with dots, as Java prints it.
void class_name_of(JNIEnv *jni, jobject object, char *name, size_t size);
uint32_t number_of(JNIEnv *jni, jobject owner);
// Gives a FutureTask a number if it has none. 0 for any other task.
uint32_t number_future(JNIEnv *jni, jobject task);
uint32_t hash_of(jobject object);
jthread thread_of_worker(JNIEnv *jni, jobject worker);
int32_t ctl_of_pool(JNIEnv *jni, jobject pool);
int32_t state_of_future(JNIEnv *jni, jobject future);
bool is_of_subclass(uint32_t pool);
void record_pool(JNIEnv *jni, jobject pool, Record record);
void record_setting(JNIEnv *jni, jobject pool, Record record);
void record_schedule(JNIEnv *jni, jobject future, Record record);

// Call it for each class that a loader defines. The first that is no library's marks the user's
// package.
void lines_note_class(const char *name);
// The number of the user's line that the thread is on, or 0. NULL is the running thread, and `me`
// is always that thread's id.
uint32_t line_of_thread(JNIEnv *jni, jthread thread, uint32_t me);
void record_throwable(JNIEnv *jni, jthrowable thrown, uint32_t me);
// The JDK times the waits of virtual threads with a pool of its own, which must never be held or
// slowed.
bool is_called_for_virtual_threads(JNIEnv *jni);

void watchdog_start(JavaVM *vm);
void JNICALL on_native_bound(jvmtiEnv *env, JNIEnv *jni, jthread thread, jmethodID method,
                             void *address, void **new_address);
