// A scenario, a lesson and an import give the same output, however an editor has saved them.
#include "tests/support/patterns.h"
#include "tests/support/process.h"
#include "tests/support/sample_lesson.h"
#include "tests/support/test.h"
#include "tui/cli/command.h"

typedef struct {
    const char *name;
    const char *command;
    const char *text;
    const char *word, *misspelt;
} Kind;

static Kind kinds[] = {
    {.name = "a.md", .command = "check", .word = "chapter", .misspelt = "chaptr"},
    {.name = "a.pool",
     .command = "run",
     .text = "pool core=1 max=2 queue=array(1) policy=caller-runs\nresource db 1\n"
             "thread other\n  load every=1s for 3s: use db 1s\nend\n"
             "execute 4 x sleep 1.5s, join(cpu 1s)\nschedule\n  main until execute.core\nend\n",
     .word = "policy",
     .misspelt = "polcy"},
    {.name = "a.java",
     .command = "import",
     .text = "pool = new ThreadPoolExecutor(2, 4,\n  5, TimeUnit.SECONDS,\n"
             "  new ArrayBlockingQueue<>(8));\n",
     .word = "SECONDS",
     .misspelt = "SECNODS"},
    {.name = "a.properties",
     .command = "import",
     .text = "spring.task.execution.pool.core-size=4\nspring.task.execution.pool.max-size = 9\n",
     .word = "core-size",
     .misspelt = "core-sise"},
};

static Finished run_on(const Kind *kind, const char *text)
{
    return RUN(kind->command, home_write(kind->name, text));
}

// Reports quote the file's own words and line numbers.
static char *without_spelling(const char *report)
{
    g_autofree char *lower = g_utf8_strdown(report, -1);
    return pattern_replaced(lower, "lines? \\d+|\\s", "");
}

TEST(every_form_gives_the_same_result)
{
    static const char *const forms[][2] = {
        {"\n", "\r\n"},   {"\n", "\r"},   {"\\A", "\uFEFF"}, {"\n\\z", ""},       {".+", "\\U\\0"},
        {".+", "\\L\\0"}, {"\\b ", "\t"}, {"^  ", "\t"},     {"\n(?! )", "\n\n"}, {"\n", " \t\n"},
        {"\\b ", "　"},   {",", "，"},    {":", "："},       {"=", "＝"},         {"\\(", "（"},
        {"\\)", "）"},    {"4", "４"},
    };
    for (const Kind *kind = kinds; kind < kinds + G_N_ELEMENTS(kinds); kind++) {
        g_auto(Finished) clean = run_on(kind, kind->text);
        assert_int_equal(clean.status, STATUS_DONE);
        g_autofree char *expected = without_spelling(clean.out);
        for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
            g_autofree char *saved = pattern_replaced(kind->text, forms[i][0], forms[i][1]);
            g_auto(Finished) run = run_on(kind, saved);
            g_autofree char *actual = without_spelling(run.out);
            if (strcmp(actual, expected) != 0)
                fail_msg("%s\ngives\n%s%s", saved, run.out, run.err);
        }
    }
}

TEST(another_encoding_is_named_as_the_cause)
{
    for (const Kind *kind = kinds; kind < kinds + G_N_ELEMENTS(kinds); kind++) {
        g_autofree char *text = g_strconcat(kind->text, "# 线程池\n", NULL);
        for (const char *const *encoding = WORDS("GBK", "UTF-16"); *encoding; encoding++) {
            gsize size;
            g_autofree char *bytes = g_convert(text, -1, *encoding, "UTF-8", NULL, &size, NULL);
            assert_true(g_file_set_contents(home_file(kind->name), bytes, (gssize)size, NULL));
            g_auto(Finished) run = RUN(kind->command, home_file(kind->name));
            // Import needs only the ASCII of a file.
            bool is_read = g_str_equal(kind->command, "import") && g_str_equal(*encoding, "GBK");
            assert_contains(is_read ? run.out : run.err,
                            is_read ? "\npool core=" : "save the file as UTF-8");
            assert_int_equal(run.status, is_read ? STATUS_DONE : STATUS_BAD_INPUT);
        }
    }
}

TEST(a_misspelt_word_gets_the_right_one)
{
    for (const Kind *kind = kinds; kind < kinds + G_N_ELEMENTS(kinds); kind++) {
        g_autofree char *text = pattern_replaced(kind->text, kind->word, kind->misspelt);
        g_auto(Finished) run = run_on(kind, text);
        g_autofree char *said = g_strconcat(run.out, run.err, NULL);
        g_autofree char *offer = pattern_replaced(said, "(?is)\\A.*did you mean", "");
        assert_string_not_equal(offer, said);
        assert_contains(offer, kind->word);
    }
}

TEST(a_misspelt_example_gets_the_right_one)
{
    g_auto(Finished) run = RUN("run", "basiks");
    assert_contains(run.err, "did you mean \"basics\"");
    assert_int_equal(run.status, STATUS_BAD_INPUT);
}

int main(void)
{
    g_autofree char *lesson = sample_lesson(NULL, NULL);
    kinds[0].text = lesson;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_gives_the_same_result),
        cmocka_unit_test(another_encoding_is_named_as_the_cause),
        cmocka_unit_test(a_misspelt_word_gets_the_right_one),
        cmocka_unit_test(a_misspelt_example_gets_the_right_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
