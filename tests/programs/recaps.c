// recaps VERSION FOLDER [LESSON...]: writes the Java of each lesson's recap for that JDK's javac,
// as FOLDER/NAME/Recap.java. It stands in a method, or in place of "// RECAP" in
// tests/jdk/recaps/NAME.java, which declares what the recap takes as given.
#include "lessons/builtin/chosen_jdk.h"
#include "lessons/library/lesson_file.h"

#include <stdio.h>
#include <string.h>

static const char imports[] = "import java.util.*;\n"
                              "import java.util.concurrent.*;\n"
                              "import java.util.concurrent.atomic.*;\n"
                              "import java.util.concurrent.locks.*;\n"
                              "import static java.util.concurrent.TimeUnit.*;\n";
static const char plain_frame[] = "class Recap {\n"
                                  "    Runnable task;\n"
                                  "    ThreadPoolExecutor pool;\n"
                                  "    void run() throws Exception {\n"
                                  "// RECAP\n"
                                  "    }\n"
                                  "}\n";

static char *java_of_recap(const Lesson *lesson)
{
    static const char opening[] = "```java\n";
    const Section *recap = &lesson->sections[lesson->section_count - 1];
    GString *java = g_string_new(NULL);
    for (const char *at = recap->prose->str; (at = strstr(at, opening));) {
        at += strlen(opening);
        g_string_append_len(java, at, strstr(at, "```") - at);
    }
    return g_string_free(java, FALSE);
}

static bool write_recap(const CourseEntry *entry, const char *folder)
{
    g_auto(LessonFile) file = lesson_file_built_in(entry);
    g_autoptr(Lesson) lesson = lesson_file_peek(&file);
    if (!lesson)
        return false;
    if (lesson->jdk != chosen_jdk() || lesson_is_challenge(lesson))
        return true;
    g_autofree char *frame_path = g_strdup_printf("tests/jdk/recaps/%s.java", entry->name);
    g_autofree char *frame = NULL;
    g_file_get_contents(frame_path, &frame, NULL, NULL);
    g_autofree char *java = java_of_recap(lesson);
    g_autoptr(GString) text = g_string_new(imports);
    g_string_append(text, frame ? frame : plain_frame);
    g_autofree char *package =
        g_strdelimit(g_strdup_printf("package of_%s;\n", entry->name), "-", '_');
    g_string_prepend(text, package);

    g_autofree char *own = g_build_filename(folder, entry->name, NULL);
    g_autofree char *path = g_build_filename(own, "Recap.java", NULL);
    return g_string_replace(text, "// RECAP", java, 0) == 1 &&
           g_mkdir_with_parents(own, 0777) == 0 && g_file_set_contents(path, text->str, -1, NULL);
}

int main(int argc, char **argv)
{
    if (argc < 3)
        return 2;
    chosen_jdk_set(jdk_numbered(g_ascii_strtoll(argv[1], NULL, 10)));
    int status = 0;
    for (LessonKind kind = 0; kind < KIND_COUNT; kind++) {
        CourseList list = course_list(kind);
        for (const CourseEntry *entry = list.entries; entry < list.entries + list.count; entry++) {
            bool is_wanted = argc == 3 || g_strv_contains((const char *const *)argv + 3,
                                                          course_label(entry).text);
            if (is_wanted && !write_recap(entry, argv[2])) {
                fprintf(stderr, "The recap of %s cannot be written.\n", entry->name);
                status = 1;
            }
        }
    }
    return status;
}
