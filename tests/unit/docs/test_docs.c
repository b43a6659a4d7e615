// The examples in the manual and the READMEs do what they say.
#include "tests/support/process.h"
#include "tests/support/sample_lesson.h"
#include "tests/support/stage_screen.h"
#include "tests/support/test.h"
#include "tests/unit/docs/pages.h"

#include <unistd.h>

typedef void BlockCheck(const Page *page, const char *text);

static void check_blocks(const char *language, BlockCheck *check)
{
    int count = 0;
    for (guint i = 0; i < pages_all()->len; i++) {
        const Page *page = pages_all()->pdata[i];
        for (guint j = 0; j < page->blocks->len; j++) {
            const CodeBlock *block = page->blocks->pdata[j];
            if (strcmp(block->language, language) == 0) {
                check(page, block->text->str);
                count++;
            }
        }
    }
    assert_true(count > 0);
}

static void assert_succeeds(const Page *page, const char *script, const char *example)
{
    g_auto(Finished) run = process_shell(script);
    if (run.status != STATUS_DONE)
        fail_msg("%s:\n%s\ngives status %d:\n%s%s", page->path, example, run.status, run.out,
                 run.err);
}

static void check_scenario(const Page *page, const char *text)
{
    home_write("block.pool", text);
    assert_succeeds(page, "poolscope run block.pool --summary", text);
}

static void check_unlabelled(const Page *page, const char *text)
{
    if (g_str_has_prefix(text, "pool "))
        check_scenario(page, text);
}

TEST(every_scenario_runs)
{
    check_blocks("", check_unlabelled);
    check_blocks("pool", check_scenario);
}

static void check_lesson(const Page *page, const char *text)
{
    home_write("block.md", text);
    assert_succeeds(page, "poolscope check block.md", text);
}

TEST(every_whole_lesson_is_proved)
{
    check_blocks("markdown", check_lesson);
}

static void link_to_checkout(const char *folder)
{
    g_autofree char *path = g_canonicalize_filename(folder, NULL);
    assert_int_equal(symlink(path, home_file(folder)), 0);
}

// The files that the examples take to be the reader's own.
static void write_readers_files(void)
{
    static const char scenario[] =
        "pool core=1 queue=array(1)\nload every=10ms for 20ms: cpu 5ms\n";
    g_autofree char *lesson = sample_lesson(NULL, NULL);
    g_autofree char *log = contents_of("tests/fuzz/seeds/import/rejection.txt");
    home_clear();
    home_write("my.pool", scenario);
    home_write("demo.pool", seven_tasks);
    home_write("saved.pool", seven_tasks);
    home_write("my-lesson.md", lesson);
    home_write("my-course/first.md", lesson);
    home_write("monday.playlist", "lesson: 3\n");
    home_write("ada.csv", "kind,id,status,answered,right_first_time\nlesson,3,finished,5,4\n");
    home_write("bo.csv", "kind,id,status,answered,right_first_time\nlesson,3,started,2,1\n");
    home_write("handed-in/cy.csv",
               "kind,id,status,answered,right_first_time\nlesson,3,started,3,1\n");
    home_write("poolscope.html",
               "<script id=\"course\" type=\"application/json\">null</script></html>");
    home_write("app.log", log);
    home_write("PoolConfig.java", "Executors.newFixedThreadPool(4)");
    link_to_checkout("lessons");
    link_to_checkout("tests");
    assert_int_equal(symlink("tests/jvm/recordings/Overload.rec", home_file("app.rec")), 0);
}

// A command that wants a screen has checked its arguments and read its files when it says so.
static bool went_as_documented(const char *line, const Finished *run)
{
    if (run->status == STATUS_FAILED)
        return g_str_has_prefix(line, "poolscope explore race-") || strstr(line, "status 1");
    return run->status == STATUS_DONE || strstr(run->err, "needs a terminal") ||
           strstr(run->err, "需要在终端");
}

static void check_commands(const Page *page, const char *text)
{
    static GHashTable *tried;
    if (!tried)
        tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    for (char **line = lines; *line; line++) {
        char *command = g_strstrip(g_strndup(*line, strcspn(*line, "#")));
        if (!g_hash_table_add(tried, command) || !g_str_has_prefix(*line, "poolscope"))
            continue;
        if (g_str_has_prefix(*line, "poolscope java ")) // these tests need no Java
            continue;
        g_auto(Finished) run = process_shell(*line);
        if (!went_as_documented(*line, &run))
            fail_msg("%s: %s\ngives status %d:\n%s", page->path, *line, run.status, run.err);
    }
}

TEST(every_command_line_works)
{
    write_readers_files();
    check_blocks("sh", check_commands);
}

static void check_program(const Page *page, const char *text)
{
    g_autofree char *root = g_get_current_dir();
    g_autofree char *quoted_root = g_shell_quote(root);
    g_autofree char *script = g_strdup_printf(
        "cd %s && " COMPILER " -Wall -Werror -I. ~/block.c " BUILD_DIR "/libpool.a -pthread "
        "-o ~/block && ~/block",
        quoted_root);
    home_write("block.c", text);
    assert_succeeds(page, script, text);
}

TEST(every_c_program_builds_with_the_plain_pool_and_runs)
{
    check_blocks("c", check_program);
}

TEST(the_page_of_commands_and_keys_is_up_to_date)
{
    g_auto(Finished) fresh =
        process_run(&(Invocation){.program = BUILD_DIR "/manual", .arguments = WORDS("md")});
    g_autofree char *committed = contents_of("docs/commands.md");
    assert_contains(fresh.out, "| `--json` |");
    if (strcmp(fresh.out, committed) != 0)
        fail_msg("%s", "docs/commands.md is stale: run `make docs`");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_scenario_runs),
        cmocka_unit_test(every_whole_lesson_is_proved),
        cmocka_unit_test(every_command_line_works),
        cmocka_unit_test(every_c_program_builds_with_the_plain_pool_and_runs),
        cmocka_unit_test(the_page_of_commands_and_keys_is_up_to_date),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
