#include "engine/base/read_file.h"
#include "engine/base/source.h"
#include "tests/support/process.h"
#include "tests/support/test.h"
#include "tui/cli/cli.h"
#include "tui/cli/commands/list.h"
#include "tui/text/text.h"

static void assert_refused(const char *const *arguments, const char *message)
{
    g_auto(Finished) run = process_run(&(Invocation){.arguments = arguments});
    assert_int_equal(run.status, STATUS_BAD_INPUT);
    assert_string_equal(run.out, "");
    assert_contains(run.err, message);
}

static void assert_help_has(const char *const *settings, const char *text)
{
    g_auto(Finished) run =
        process_run(&(Invocation){.arguments = WORDS("--help"), .environment = settings});
    assert_contains(run.out, text);
}

TEST(the_version_is_one_line)
{
    g_auto(Finished) run = RUN("--version");
    g_autofree char *expected = g_strdup_printf("poolscope %s\n", cli_version);
    assert_string_equal(run.out, expected);
    assert_int_equal(run.status, STATUS_DONE);
}

TEST(every_command_has_help_with_examples)
{
    for (CommandList command = cli_commands; *command; command++) {
        g_auto(Finished) english = RUN((*command)->name, "--help");
        g_auto(Finished) chinese = RUN("--lang=zh", "help", (*command)->name);
        assert_contains(english.out, "Examples:");
        assert_contains(english.out, (*command)->summary);
        assert_contains(chinese.out, "示例：");
        assert_int_equal(english.status, STATUS_DONE);
    }
}

TEST(the_overview_fits_eighty_columns)
{
    for (const char *const *language = WORDS("en", "zh"); *language; language++) {
        g_auto(Finished) run = RUN("-h", "--lang", *language);
        assert_contains(run.out, "worksheet");
        g_auto(GStrv) lines = g_strsplit(run.out, "\n", 0);
        for (char **line = lines; *line; line++)
            assert_in_range(text_width(*line), 0, 80);
    }
}

TEST(the_locale_picks_the_language)
{
    assert_help_has(WORDS("LANG=zh_CN.UTF-8"), "命令：");
    assert_help_has(WORDS("LANG=zh_CN.UTF-8", "LC_ALL=C"), "Commands:");
    assert_help_has(WORDS("LANG=C", "LANGUAGE=zh_CN:en"), "命令：");
    assert_help_has(WORDS("LANG"), "Commands:");
}

TEST(mistakes_are_named)
{
    assert_refused(WORDS("hlep"), "Did you mean `poolscope help`?");
    assert_refused(WORDS("demo.pool"), "Did you mean `poolscope play demo.pool`?");
    assert_refused(WORDS("help", "--lagn=zh"), "Did you mean --lang?");
    assert_refused(WORDS("help", "-x"), "there is no option -x");
    assert_refused(WORDS("help", "--lang"), "--lang needs a value");
    assert_refused(WORDS("--lang", "fr"), "--lang takes en|zh, not \"fr\"");
    assert_refused(WORDS("help", "a", "--", "--b"), "\"--b\" is one argument too many");
    assert_refused(WORDS("hlep", "--lang", "ZH"), "没有“hlep”这个命令");
    assert_refused(WORDS("\033[2J"), "\"�[2J\"");
}

TEST(numbers_are_checked)
{
    static const Command command = {.options = {{.name = "seed", .value = "N"}}};
    Arguments arguments = {.command = &command};
    int64_t whole = 7;
    double real = 0;
    assert_true(option_integer(&arguments, 0, 0, 9, &whole) && whole == 7);
    arguments.options[0].value = "2.5";
    assert_true(option_real(&arguments, 0, 0, 9, &real) && real == 2.5);
    assert_false(option_integer(&arguments, 0, 0, 9, &whole));
    for (const char *const *bad = WORDS("", "nan", "3x", "99999999999999999999"); *bad; bad++) {
        arguments.options[0].value = *bad;
        assert_false(option_integer(&arguments, 0, 0, INT64_MAX, &whole));
        assert_false(option_real(&arguments, 0, 0, 9, &real));
    }
}

TEST(reading_stops_past_the_limit_and_names_what_is_wrong)
{
    size_t size = 0;
    Problem missing = {0};
    Problem folder = {0};
    g_autofree char *endless = file_read("/dev/zero", &size, &missing);
    assert_non_null(endless);
    assert_int_equal(size, SOURCE_SIZE_LIMIT + 1);
    assert_null(file_read(home_file("absent.pool"), &size, &missing));
    assert_contains(missing.message, "no such file");
    assert_null(file_read(home_path(), &size, &folder));
    assert_contains(folder.message, "a folder");
}

TEST(the_explorer_tells_of_every_pool_and_of_a_run_that_is_cut_off)
{
    const char *path = home_write("a.pool", "pool single as a\npool scheduled(1) as b\n"
                                            "b.scheduleAtFixedRate 1min:\na.shutdown\n");
    g_auto(Finished) run = RUN("explore", path);
    assert_contains(run.out, "cut off at the horizon · [a] TERMINATED · [b] RUNNING · 1 worker");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_version_is_one_line),
        cmocka_unit_test(every_command_has_help_with_examples),
        cmocka_unit_test(the_overview_fits_eighty_columns),
        cmocka_unit_test(the_locale_picks_the_language),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(numbers_are_checked),
        cmocka_unit_test(reading_stops_past_the_limit_and_names_what_is_wrong),
        cmocka_unit_test(the_explorer_tells_of_every_pool_and_of_a_run_that_is_cut_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
