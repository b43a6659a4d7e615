// What `pack` puts into a page. tests/web opens the result in a browser.
#include "tests/support/process.h"
#include "tests/support/sample_lesson.h"
#include "tests/support/test.h"

#include <jansson.h>
#include <string.h>

#define BEFORE "<html><script id=\"course\" type=\"application/json\">"
#define AFTER "</script><script>main()</script></html>"

static void write_course(void)
{
    g_autofree char *lesson = sample_questions(NULL, NULL);
    home_clear();
    home_write("page.html", BEFORE "null" AFTER);
    home_write("week/<b>.md", lesson);
    home_write("week/more/two.md", lesson);
    home_write("week/marks.txt", "Not for the class");
    home_write("week/monday.playlist", "lesson: execute\nlesson: more/two.md\n");
}

// What the page opens, then each file that it holds.
static char *contents_after(const char *script)
{
    g_auto(Finished) run = process_shell(script);
    assert_string_equal(run.err, "");
    assert_true(g_str_has_prefix(run.out, BEFORE) && g_str_has_suffix(run.out, AFTER));
    g_autofree char *json =
        g_strndup(run.out + strlen(BEFORE), strlen(run.out) - strlen(BEFORE AFTER));
    assert_lacks(json, "<");
    json_auto_t *course = json_loads(json, 0, NULL);
    GString *names = g_string_new(json_string_value(json_object_get(course, "open")));
    const char *name;
    json_t *data;
    json_object_foreach(json_object_get(course, "files"), name, data)
    {
        size_t size;
        g_autofree guchar *packed = g_base64_decode(json_string_value(data), &size);
        g_autofree char *original = contents_of(home_file(name));
        assert_int_equal(size, strlen(original));
        assert_memory_equal(packed, original, size);
        g_string_append_printf(names, " + %s", name);
    }
    return g_string_free(names, FALSE);
}

TEST(only_the_course_is_packed_under_its_own_folder)
{
    static const char *const cases[][2] = {
        {"poolscope pack week/ page.html", "week + week/<b>.md"},
        {"cd week && poolscope pack . ../page.html", "week + week/<b>.md"},
        {"cd week && poolscope pack monday.playlist ../page.html",
         "week/monday.playlist + week/more/two.md + week/monday.playlist"},
        {"poolscope pack week page.html > first.html && poolscope pack week/?b?.md first.html",
         "week/<b>.md + week/<b>.md"},
    };
    write_course();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *contents = contents_after(cases[i][0]);
        assert_string_equal(contents, cases[i][1]);
    }
}

TEST(a_wrong_course_or_page_is_named)
{
    static const char *const cases[][2] = {
        {"poolscope pack week week/marks.txt", "week/marks.txt: this is not poolscope's web page"},
        {"poolscope pack week gone.html", "gone.html: "},
        {"poolscope pack gone/a.md page.html", "gone/a.md: "},
        {"head -c 70 page.html > cut.html; poolscope pack week cut.html", "cut.html: this is not"},
        {"echo 'lesson: gone.md' > a.playlist; poolscope pack a.playlist page.html",
         "a.playlist:1:9: there is no lesson"},
    };
    write_course();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Finished) run = process_shell(cases[i][0]);
        assert_int_equal(run.status, 2);
        assert_contains(run.err, cases[i][1]);
        assert_string_equal(run.out, "");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_course_is_packed_under_its_own_folder),
        cmocka_unit_test(a_wrong_course_or_page_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
