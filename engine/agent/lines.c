// Under a framework, the first frame outside the JDK is not the user's. So frames are ranked, and
// the innermost of the best rank counts.
#include "engine/agent/agent.h"

#include <stdio.h>
#include <string.h>

typedef enum { RANK_JDK, RANK_LIBRARY, RANK_UNKNOWN, RANK_USER } Rank;

enum {
    OWN_FRAMES = 3, // the native method, its wrapper, and the JDK's method
    FIRST_FRAMES = 2,
    MORE_FRAMES = 6,
    MOST_FRAMES = 64,
    PLACES = 1 << 16,
    PROBES = 16,
};

// One instruction of one method. `method` is written last, and then nothing changes.
typedef struct {
    _Atomic(jmethodID) method;
    jlocation location;
    Rank rank;
    _Atomic uint32_t line; // 0 until it is recorded
} Place;

static Place places[PLACES];
static char home_package[CHANNEL_TEXT_LIMIT]; // the first two parts of the main class's
static _Atomic bool knows_home;

static bool has_prefix_among(const char *name, const char *const *prefixes)
{
    for (; *prefixes; prefixes++)
        if (strncmp(name, *prefixes, strlen(*prefixes)) == 0)
            return true;
    return false;
}

// Of a class, with slashes.
static Rank rank_of(const char *name)
{
    static const char *const jdk[] = {"java/", "javax/", "jdk/", "sun/", "com/sun/", NULL};
    static const char *const libraries[] = {"org/springframework/",
                                            "org/apache/",
                                            "org/eclipse/",
                                            "org/junit/",
                                            "org/gradle/",
                                            "com/google/common/",
                                            "com/intellij/",
                                            "io/netty/",
                                            "io/micrometer/",
                                            "io/reactivex/",
                                            "reactor/",
                                            "jakarta/",
                                            "kotlin/",
                                            "kotlinx/",
                                            "scala/",
                                            NULL};
    if (has_prefix_among(name, jdk))
        return RANK_JDK;
    if (has_prefix_among(name, libraries))
        return RANK_LIBRARY;
    bool is_home =
        knows_home && *home_package && strncmp(name, home_package, strlen(home_package)) == 0;
    return is_home || !strchr(name, '/') ? RANK_USER : RANK_UNKNOWN;
}

static int package_length(const char *name)
{
    const char *slash = strrchr(name, '/');
    return slash ? (int)(slash + 1 - name) : 0;
}

void lines_note_class(const char *name)
{
    static atomic_flag is_taken = ATOMIC_FLAG_INIT;
    if (knows_home || rank_of(name) < RANK_UNKNOWN || atomic_flag_test_and_set(&is_taken))
        return;
    const char *first = strchr(name, '/'), *second = first ? strchr(first + 1, '/') : NULL;
    snprintf(home_package, sizeof home_package, "%.*s",
             second ? (int)(second + 1 - name) : package_length(name), name);
    knows_home = true;
}

static uint32_t record_line(const char *class_name, const char *file, int line, uint32_t me)
{
    static _Atomic uint32_t last;
    uint32_t number = last < RECORDED_LINE_LIMIT ? ++last : RECORDED_LINE_LIMIT;
    if (number >= RECORDED_LINE_LIMIT)
        return 0;
    char path[CHANNEL_TEXT_LIMIT];
    snprintf(path, sizeof path, "%.*s%s", package_length(class_name), class_name,
             file ? file : class_name + package_length(class_name));
    write_record((Record){.kind = RECORD_LINE, .thread = me, .subject = number, .value = line},
                 path);
    return number;
}

// Fills in its name, with slashes. NULL if the JVM does not tell.
static jclass class_of_method(jmethodID method, char name[CHANNEL_TEXT_LIMIT])
{
    jclass class;
    bool is_known = (*jvmti)->GetMethodDeclaringClass(jvmti, method, &class) == JVMTI_ERROR_NONE &&
                    read_class_name(class, name, CHANNEL_TEXT_LIMIT);
    return is_known ? class : NULL;
}

static int line_at(jmethodID method, jlocation location)
{
    jvmtiLineNumberEntry *table;
    jint count;
    if ((*jvmti)->GetLineNumberTable(jvmti, method, &count, &table) != JVMTI_ERROR_NONE)
        return 0;
    jvmtiLineNumberEntry best = {.start_location = -1};
    for (int i = 0; i < count; i++)
        if (table[i].start_location <= location && table[i].start_location > best.start_location)
            best = table[i];
    (*jvmti)->Deallocate(jvmti, (void *)table);
    return best.line_number;
}

static uint32_t line_of_place(JNIEnv *jni, Place *place, uint32_t me)
{
    char name[CHANNEL_TEXT_LIMIT], *file = NULL;
    jclass class = place->line ? NULL : class_of_method(place->method, name);
    if (!class)
        return place->line;
    (*jvmti)->GetSourceFileName(jvmti, class, &file);
    place->line = record_line(name, file, line_at(place->method, place->location), me);
    (*jvmti)->Deallocate(jvmti, (void *)file);
    (*jni)->DeleteLocalRef(jni, class);
    return place->line;
}

// A lambda's own class has no lines.
static Rank rank_of_method(JNIEnv *jni, jmethodID method)
{
    char name[CHANNEL_TEXT_LIMIT];
    jclass class = class_of_method(method, name);
    (*jni)->DeleteLocalRef(jni, class);
    return class && !strstr(name, "$$") ? rank_of(name) : RANK_JDK;
}

// NULL if the table has no room for it.
static Place *place_of(JNIEnv *jni, jvmtiFrameInfo frame, uint32_t me)
{
    uint64_t hash = ((uintptr_t)frame.method * 31 + (uint64_t)frame.location) * 0x9E3779B97F4A7C15U;
    for (int i = 0; i < PROBES; i++) {
        Place *place = &places[((hash >> 40) + i) % PLACES];
        if (!place->method) {
            Rank rank = rank_of_method(jni, frame.method);
            if (writer_lock(me) && !place->method) {
                place->location = frame.location;
                place->rank = rank;
                place->method = frame.method;
            }
            writer_unlock(me);
        }
        if (place->method == frame.method && place->location == frame.location)
            return place;
    }
    return NULL;
}

// Each frame costs time on every call of execute(), so the stack is read a little at a time.
uint32_t line_of_thread(JNIEnv *jni, jthread thread, uint32_t me)
{
    static const int batches[] = {FIRST_FRAMES, MORE_FRAMES, MOST_FRAMES};
    jvmtiFrameInfo frames[MOST_FRAMES];
    Place *best = NULL;
    int depth = thread ? 0 : OWN_FRAMES;
    for (size_t batch = 0; batch < sizeof batches / sizeof *batches; depth += batches[batch++]) {
        jint count = 0;
        (*jvmti)->GetStackTrace(jvmti, thread, depth, batches[batch], frames, &count);
        for (int i = 0; i < count; i++) {
            Place *place = place_of(jni, frames[i], me);
            if (place && place->rank == RANK_USER)
                return line_of_place(jni, place, me);
            if (place && place->rank > (best ? best->rank : RANK_JDK))
                best = place;
        }
        if (count < batches[batch])
            break;
    }
    return best ? line_of_place(jni, best, me) : 0;
}

bool is_called_for_virtual_threads(JNIEnv *jni)
{
    jvmtiFrameInfo frames[MOST_FRAMES];
    jint count = 0;
    char name[CHANNEL_TEXT_LIMIT] = CONCURRENT;
    (*jvmti)->GetStackTrace(jvmti, NULL, 0, MOST_FRAMES, frames, &count);
    for (int i = 0; i < count && strncmp(name, CONCURRENT, strlen(CONCURRENT)) == 0; i++)
        (*jni)->DeleteLocalRef(jni, class_of_method(frames[i].method, name));
    return strcmp(name, "java/lang/VirtualThread") == 0;
}

// Leaves it empty for null.
static void read_text(JNIEnv *jni, jobject object, jclass class, const char *name, char *text)
{
    jfieldID field = (*jni)->GetFieldID(jni, class, name, "Ljava/lang/String;");
    jstring string = field ? (*jni)->GetObjectField(jni, object, field) : NULL;
    const char *chars = string ? (*jni)->GetStringUTFChars(jni, string, NULL) : NULL;
    (*jni)->ExceptionClear(jni);
    snprintf(text, CHANNEL_TEXT_LIMIT, "%s", chars ? chars : "");
    if (chars)
        (*jni)->ReleaseStringUTFChars(jni, string, chars);
    (*jni)->DeleteLocalRef(jni, string);
}

// A storm of exceptions from one line must not use up the numbers.
static uint32_t line_of_element(JNIEnv *jni, jobject element, const char *class_name, uint32_t me)
{
    enum { REMEMBERED = 1024 };
    static _Atomic uint64_t known[REMEMBERED]; // a hash, and below it a line's number
    jclass class = (*jni)->GetObjectClass(jni, element);
    char file[CHANNEL_TEXT_LIMIT];
    read_text(jni, element, class, "fileName", file);
    jfieldID field = (*jni)->GetFieldID(jni, class, "lineNumber", "I");
    int line = field ? (*jni)->GetIntField(jni, element, field) : 0;
    uint64_t hash = (uint64_t)line;
    for (const char *letter = class_name; *letter; letter++)
        hash = (hash ^ (uint8_t)*letter) * 0x9E3779B97F4A7C15U;
    hash = (hash >> 16) * RECORDED_LINE_LIMIT;
    _Atomic uint64_t *slot = &known[(hash >> 48) % REMEMBERED];
    uint64_t entry = *slot;
    if (entry - entry % RECORDED_LINE_LIMIT != hash)
        *slot = entry = hash + record_line(class_name, *file ? file : NULL, line, me);
    return entry % RECORDED_LINE_LIMIT;
}

// Throwable's own method is called, so that none of the program's code runs.
static uint32_t line_that_threw(JNIEnv *jni, jthrowable thrown, jclass throwable, uint32_t me)
{
    jmethodID method =
        (*jni)->GetMethodID(jni, throwable, "getStackTrace", "()[Ljava/lang/StackTraceElement;");
    jobjectArray trace =
        method ? (*jni)->CallNonvirtualObjectMethod(jni, thrown, throwable, method) : NULL;
    (*jni)->ExceptionClear(jni);
    int count = trace ? (*jni)->GetArrayLength(jni, trace) : 0;
    jobject best = NULL;
    char name[CHANNEL_TEXT_LIMIT], best_name[CHANNEL_TEXT_LIMIT] = "java/";
    for (int i = 0; i < count && i < MOST_FRAMES && rank_of(best_name) < RANK_USER; i++) {
        jobject element = (*jni)->GetObjectArrayElement(jni, trace, i);
        if (!element)
            break;
        read_text(jni, element, (*jni)->GetObjectClass(jni, element), "declaringClass", name);
        for (char *dot = name; (dot = strchr(dot, '.'));)
            *dot = '/';
        if (rank_of(name) > rank_of(best_name)) {
            best = element;
            memcpy(best_name, name, sizeof name);
        }
    }
    return best ? line_of_element(jni, best, best_name, me) : 0;
}

void record_throwable(JNIEnv *jni, jthrowable thrown, uint32_t me)
{
    if (thrown && (*jni)->PushLocalFrame(jni, 3 * MOST_FRAMES) == JNI_OK) {
        char name[CHANNEL_TEXT_LIMIT], message[CHANNEL_TEXT_LIMIT],
            text[2 * CHANNEL_TEXT_LIMIT + 2];
        jclass throwable = (*jni)->FindClass(jni, "java/lang/Throwable");
        if (throwable) {
            class_name_of(jni, thrown, name, sizeof name);
            read_text(jni, thrown, throwable, "detailMessage", message);
            snprintf(text, sizeof text, "%s%s%s", name, *message ? ": " : "", message);
            write_record((Record){.kind = RECORD_THROWABLE,
                                  .thread = me,
                                  .subject = line_that_threw(jni, thrown, throwable, me)},
                         text);
        }
        (*jni)->PopLocalFrame(jni, NULL);
    }
    (*jni)->ExceptionClear(jni);
}
