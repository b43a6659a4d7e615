// Learners copy the Java of a lesson into their own programs, so it has to be safe there.
#include "lessons/builtin/builtin.h"
#include "tests/support/patterns.h"
#include "tests/support/test.h"

#include <glib.h>

static const struct {
    const char *pattern, *example, *harm;
} hazards[] = {
    {"ofPlatform\\(\\)(?![^;]*\\.daemon\\()[^;]*\\.factory\\(", "Thread.ofPlatform().factory();",
     "inherits daemon status"},
    {"(?s)addShutdownHook.*(::close|\\.close\\()", "addShutdownHook(new Thread(pool::close));",
     "can hang the JVM in a hook"},
    {"(?m)^ *\\w+\\.submit\\(", "pool.submit(task);", "drops a Future"},
    {"(?s)execute\\(store\\.poll(?!.*timer\\.awaitTermination.*pool\\.shutdown\\(\\))",
     "pool.execute(store.poll());", "loses a stored task at shutdown"},
    {"(?s)instanceof Future(?!.*CompletableFuture)", "if (task instanceof Future<?> f) f.cancel();",
     "misses a CompletableFuture, and does not say so"},
};

static char *java_of(const BuiltinFile *file)
{
    return pattern_replaced(file->text, "(?s).*?(?:```java\n(.*?)```|\\z)", "\\1");
}

TEST(no_lesson_shows_java_that_is_unsafe_to_copy)
{
    BuiltinFolder course = builtin_folder("lessons/content/course");
    assert_true(course.count > 0);
    for (size_t i = 0; i < G_N_ELEMENTS(hazards); i++) {
        assert_true(g_regex_match_simple(hazards[i].pattern, hazards[i].example, 0, 0));
        for (const BuiltinFile *file = course.files; file < course.files + course.count; file++) {
            g_autofree char *java = java_of(file);
            if (g_regex_match_simple(hazards[i].pattern, java, 0, 0))
                fail_msg("%s %s:\n%s", file->path, hazards[i].harm, java);
        }
    }
}

static char *code_without_prose(const BuiltinFile *file)
{
    g_autofree char *java = java_of(file);
    return pattern_replaced(java, "//.*|\"[^\"]*\"|\\s", "");
}

TEST(both_languages_show_the_same_java)
{
    BuiltinFolder english = builtin_folder("lessons/content/course/en");
    BuiltinFolder chinese = builtin_folder("lessons/content/course/zh");
    assert_int_equal(english.count, chinese.count);
    g_autofree char *first = code_without_prose(&english.files[0]);
    assert_contains(first, "newThread(task).start();");
    for (size_t i = 0; i < english.count; i++) {
        g_autofree char *original = code_without_prose(&english.files[i]);
        g_autofree char *translated = code_without_prose(&chinese.files[i]);
        assert_string_equal(original, translated);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_lesson_shows_java_that_is_unsafe_to_copy),
        cmocka_unit_test(both_languages_show_the_same_java),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
