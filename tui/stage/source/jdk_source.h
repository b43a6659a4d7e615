// The source of the JDK that is installed here, read from its src.zip.
#pragma once

#include "tui/stage/source/java_file.h"

// The classes of java.util.concurrent that steps can be shown in.
typedef enum { JDK_POOL, JDK_FUTURE_TASK, JDK_SCHEDULED_POOL, JDK_STAGE, JDK_CLASS_COUNT } JdkClass;

// "FutureTask.java"
const char *jdk_file_name(JdkClass which);

typedef enum {
    JDK_SOURCE_READ,
    JDK_SOURCE_NO_JAVA,
    JDK_SOURCE_NO_ZIP,
    JDK_SOURCE_NO_MINIZIP,
    JDK_SOURCE_BAD_ZIP, // it does not give up a ThreadPoolExecutor.java
} JdkSourceStatus;

typedef struct {
    JdkSourceStatus status;
    char *home, *zip;                 // NULL if it got no further
    char *version;                    // "17.0.9" or "1.8.0_392"; NULL if it does not say
    int feature;                      // 17 or 8; 0 likewise
    JavaFile *files[JDK_CLASS_COUNT]; // any but the first may be NULL
} JdkSource;

// That of $JAVA_HOME, or else of the `java` on PATH. It runs no program.
JdkSource *jdk_source_open(void);
void jdk_source_free(JdkSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JdkSource, jdk_source_free)
