#include "tui/stage/source/jdk_source.h"

#include "engine/base/source.h"
#include "tui/stage/source/minizip.h"

#include <stdlib.h>
#include <string.h>

enum { NAME_LIMIT = 512 };

// From JDK 9 on, the zip has a folder for each module.
static const char MODULE[] = "java.base/", PACKAGE[] = "java/util/concurrent/";

const char *jdk_file_name(JdkClass which)
{
    static const char *const names[JDK_CLASS_COUNT] = {
        [JDK_POOL] = "ThreadPoolExecutor.java",
        [JDK_FUTURE_TASK] = "FutureTask.java",
        [JDK_SCHEDULED_POOL] = "ScheduledThreadPoolExecutor.java",
        [JDK_STAGE] = "CompletableFuture.java",
    };
    return names[which];
}

static char *find_java(void)
{
    const char *home = g_getenv("JAVA_HOME");
    g_autofree char *named = home && *home ? g_build_filename(home, "bin", "java", NULL) : NULL;
    return named && g_file_test(named, G_FILE_TEST_EXISTS) ? g_steal_pointer(&named)
                                                           : g_find_program_in_path("java");
}

// `java` is often a link to HOME/bin/java, or on JDK 8 to HOME/jre/bin/java.
static char *find_home(void)
{
    g_autofree char *java = find_java();
    g_autofree char *real = java ? realpath(java, NULL) : NULL;
    if (!real)
        return NULL;
    return g_canonicalize_filename(g_str_has_suffix(real, "/jre/bin/java") ? "../../.." : "../..",
                                   real);
}

// NULL unless it is there. Debian's src.zip is a link to nothing until its package is installed.
static char *file_in(const char *home, const char *name)
{
    g_autofree char *path = g_build_filename(home, name, NULL);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path) : NULL;
}

// Takes the version from an assignment to a name that fits this pattern.
static void read_version(JdkSource *source, const char *text, const char *name)
{
    g_autofree char *pattern =
        g_strdup_printf("\\b%s\\s*=\\s*\"((?:1\\.)?(\\d{1,3})[\\d._]{0,12})", name);
    g_auto(GStrv) parts = g_regex_split_simple(pattern, text, G_REGEX_RAW, 0);
    if (g_strv_length(parts) < 3)
        return;
    source->version = g_strdup(parts[1]);
    source->feature = (int)g_ascii_strtoll(parts[2], NULL, 10);
}

// The text of the entry that the zip stands at, or NULL if it is damaged or too large.
static char *read_entry(const Minizip *minizip, unzFile zip)
{
    if (minizip->unzOpenCurrentFile(zip) != UNZ_OK)
        return NULL;
    g_autofree char *bytes = g_malloc(SOURCE_SIZE_LIMIT + 1);
    int size = minizip->unzReadCurrentFile(zip, bytes, SOURCE_SIZE_LIMIT + 1);
    bool is_sound = minizip->unzCloseCurrentFile(zip) == UNZ_OK && size > 0;
    return is_sound ? source_decode(bytes, (size_t)size, &(Problem){0}) : NULL;
}

static void take_if_wanted(JdkSource *source, const Minizip *minizip, unzFile zip, const char *name)
{
    // Some builds have no `release` file. JDK 8 has the first of these, and later ones the second.
    if (!source->version && (g_str_equal(name, "sun/misc/Version.java") ||
                             g_str_equal(name, "java/lang/VersionProps.java"))) {
        g_autofree char *text = read_entry(minizip, zip);
        read_version(source, text ? text : "", "(?:java_version|VERSION_NUMBER)");
    }
    for (JdkClass which = 0; which < JDK_CLASS_COUNT && g_str_has_prefix(name, PACKAGE); which++) {
        if (source->files[which] || !g_str_equal(name + strlen(PACKAGE), jdk_file_name(which)))
            continue;
        g_autofree char *text = read_entry(minizip, zip);
        source->files[which] = text ? java_file_new(text) : NULL;
    }
}

static bool is_complete(const JdkSource *source)
{
    for (JdkClass which = 0; which < JDK_CLASS_COUNT; which++)
        if (!source->files[which])
            return false;
    return source->version;
}

// In one pass, since the zip's directory has no index and some 15,000 entries.
static void read_zip(JdkSource *source, const Minizip *minizip)
{
    unzFile zip = minizip->unzOpen64(source->zip);
    if (!zip)
        return;
    for (int status = minizip->unzGoToFirstFile(zip); status == UNZ_OK && !is_complete(source);
         status = minizip->unzGoToNextFile(zip)) {
        char name[NAME_LIMIT + 1] = "";
        minizip->unzGetCurrentFileInfo64(zip, NULL, name, NAME_LIMIT, NULL, 0, NULL, 0);
        take_if_wanted(source, minizip, zip,
                       name + (g_str_has_prefix(name, MODULE) ? strlen(MODULE) : 0));
    }
    minizip->unzClose(zip);
}

JdkSource *jdk_source_open(void)
{
    JdkSource *source = g_new(JdkSource, 1);
    *source = (JdkSource){.status = JDK_SOURCE_NO_JAVA, .home = find_home()};
    if (!source->home)
        return source;
    g_autofree char *release = file_in(source->home, "release");
    g_autofree char *text = NULL;
    if (release && g_file_get_contents(release, &text, NULL, NULL))
        read_version(source, text, "JAVA_VERSION");

    source->zip = file_in(source->home, "lib/src.zip");
    if (!source->zip)
        source->zip = file_in(source->home, "src.zip");
    const Minizip *minizip = source->zip ? minizip_load() : NULL;
    if (minizip)
        read_zip(source, minizip);
    source->status = !source->zip              ? JDK_SOURCE_NO_ZIP
                     : !minizip                ? JDK_SOURCE_NO_MINIZIP
                     : source->files[JDK_POOL] ? JDK_SOURCE_READ
                                               : JDK_SOURCE_BAD_ZIP;
    return source;
}

void jdk_source_free(JdkSource *source)
{
    if (!source)
        return;
    for (JdkClass which = 0; which < JDK_CLASS_COUNT; which++)
        java_file_free(source->files[which]);
    g_free(source->home);
    g_free(source->zip);
    g_free(source->version);
    g_free(source);
}
