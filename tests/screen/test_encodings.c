// Terminals whose locale is not UTF-8. The locales are made here, in the test's home.
#include "tests/support/demo_screen.h"
#include "tests/support/pty.h"
#include "tests/support/test.h"
#include "tui/cli/command.h"

typedef struct {
    const char *locale, *encoding;
    const char *word; // with awkward bytes: in GBK and Big5 it ends in a backslash
} Terminal;

static const Terminal gbk = {.locale = "zh_CN.GBK", .encoding = "GBK", .word = "线程誠"};
static const Terminal gb18030 = {.locale = "zh_CN.GB18030", .encoding = "GB18030", .word = "线ñ㐀"};
static const Terminal big5 = {.locale = "zh_TW.BIG5", .encoding = "BIG5", .word = "線程功"};
static const Terminal latin1 = {
    .locale = "zh_CN.ISO-8859-1", .encoding = "ISO-8859-1", .word = "größe"};
static const Terminal posix = {.locale = "POSIX", .encoding = "UTF-8"};
static const Terminal not_installed = {.locale = "zh_SG.GBK", .encoding = "UTF-8"};

#define EACH(terminal, ...)                                                                   \
    for (const Terminal *const *at = (const Terminal *const[]){__VA_ARGS__, NULL}, *terminal; \
         (terminal = *at); at++)

// Only the encoding matters, and C's rules are much quicker to compile than China's.
static int make_locales(void **state G_GNUC_UNUSED)
{
    EACH(terminal, &gbk, &gb18030, &big5, &latin1)
    {
        g_auto(Finished) made = process_run(&(Invocation){
            .program = "localedef",
            .arguments = WORDS("-i", "C", "-f", terminal->encoding, home_file(terminal->locale))});
        if (made.status != 0)
            fail_msg("%s", made.err);
    }
    return 0;
}

static Pty *start(const Terminal *terminal, const char *program, const char *const *arguments)
{
    g_autofree char *folder = g_strconcat("LOCPATH=", home_path(), NULL);
    g_autofree char *locale = g_strconcat("LANG=", terminal->locale, NULL);
    return pty_start(&(PtyOptions){.program = program,
                                   .arguments = arguments,
                                   .environment = WORDS(folder, locale),
                                   .encoding = terminal->encoding});
}

static char *encoded(const Terminal *terminal, const char *text)
{
    return g_convert(text, -1, terminal->encoding, "UTF-8", NULL, NULL, NULL);
}

static char *printed_by(Pty *pty)
{
    pty_wait_for_exit(pty);
    GString *text = g_string_new(pty_output(pty));
    g_string_replace(text, "\r\n", "\n", 0);
    return g_string_free(text, FALSE);
}

static const char *write_scenario(void)
{
    return home_write("a.pool",
                      "pool core=1 name=线程-\nthread 调用方\n  execute sleep 1s\nend\nstats\n");
}

TEST(a_screen_is_the_same_as_in_utf8)
{
    g_autoptr(Pty) usual = PTY("lesson", "3", "--stop", "2", "--lang", "zh", "--ascii");
    pty_wait_for(usual, "? 更多");
    EACH(terminal, &gbk, &gb18030)
    {
        g_autoptr(Pty) pty = start(terminal, NULL, WORDS("lesson", "3", "--stop", "2"));
        for (int y = 0; y < 24; y++) {
            g_autofree char *row = g_strdup(pty_row(usual, y));
            pty_wait_for(pty, row);
        }
    }
}

TEST(typed_and_pasted_text_is_read_in_the_encoding)
{
    EACH(terminal, &gbk, &gb18030, &big5, &latin1)
    {
        g_autofree char *word = encoded(terminal, terminal->word);
        g_autoptr(Pty) pty = start(terminal, NULL, WORDS("play", "--lang", "en"));
        pty_wait_for(pty, "? more");
        pty_press(pty, ":");
        pty_type(pty, word);
        pty_type(pty, "=");
        pty_paste(pty, word);
        g_autofree char *both = g_strconcat(terminal->word, "=", terminal->word, NULL);
        pty_wait_for(pty, both);
    }
}

TEST(a_broken_character_costs_no_key)
{
    g_autoptr(Pty) pty = start(&gbk, KIT_DEMO, NULL);
    pty_wait_for(pty, "? 更多");
    pty_type(pty, "\xFF\xCF\033[C");
    pty_wait_for(pty, "count 1;");
}

TEST(plain_text_is_the_same_as_in_utf8)
{
    const char *path = write_scenario();
    const char *const *const commands[] = {
        WORDS("run", path),
        WORDS("run", path, "--trace"),
        WORDS("run", "basiks"),
        WORDS("lessons"),
        WORDS("progress"),
        WORDS("check", "3", "--stops"),
        WORDS("help", "lesson"),
        WORDS("worksheet", "3"),
        WORDS("template"),
        WORDS("import", home_write("a.java", "Executors.newFixedThreadPool(2);")),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
        g_strv_builder_addv(builder, (const char **)commands[i]);
        g_strv_builder_add_many(builder, "--lang", "zh", "--ascii", NULL);
        g_auto(GStrv) arguments = g_strv_builder_end(builder);
        g_autoptr(Pty) usual =
            pty_start(&(PtyOptions){.arguments = (const char *const *)arguments});
        g_autoptr(Pty) pty = start(&gb18030, NULL, commands[i]);
        g_autofree char *expected = printed_by(usual);
        g_autofree char *actual = printed_by(pty);
        assert_false(g_str_is_ascii(expected));
        assert_string_equal(actual, expected);
    }
}

TEST(data_and_code_stay_utf8_and_so_do_pipes)
{
    const char *path = write_scenario();
    const Terminal read_as_utf8 = {.locale = gbk.locale, .encoding = "UTF-8"};
    const char *const *const commands[] = {
        WORDS("run", path, "--json"),
        WORDS("run", path, "--csv"),
        WORDS("export", path, "--java"),
        WORDS("progress", "--csv"),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_auto(Finished) usual = process_run(
            &(Invocation){.arguments = commands[i], .environment = WORDS("LANGUAGE=zh")});
        g_autoptr(Pty) pty = start(&read_as_utf8, NULL, commands[i]);
        g_autofree char *actual = printed_by(pty);
        assert_string_equal(actual, usual.out);
    }
    g_autoptr(Pty) pty = start(&read_as_utf8, "/bin/sh", WORDS("-c", POOLSCOPE " template | cat"));
    g_autofree char *piped = printed_by(pty);
    assert_contains(piped, "我的课程");
}

TEST(without_chinese_it_says_so_and_speaks_english)
{
    EACH(terminal, &big5, &latin1)
    {
        g_autoptr(Pty) text = start(terminal, NULL, WORDS("--help", "--lang", "zh"));
        g_autofree char *help = printed_by(text);
        assert_contains(help, "Chinese needs an installed locale");
        assert_contains(help, "Commands:");

        g_autoptr(Pty) screen = start(terminal, NULL, WORDS("lesson", "3", "--stop", "2"));
        pty_wait_for(screen, "? more");
        pty_wait_for(screen, "--+");
        assert_lacks(pty_screen(screen), "??");
        pty_press(screen, "L");
        pty_wait_for(screen, "Chinese needs an installed locale");
    }
}

TEST(a_locale_that_states_no_encoding_gets_ascii_lines_and_chinese)
{
    EACH(terminal, &posix, &not_installed)
    {
        g_autoptr(Pty) screen = start(terminal, NULL, WORDS("play", "--lang", "zh"));
        pty_wait_for(screen, "? 更多");
        pty_wait_for(screen, "--+");
    }
}

TEST(a_character_that_the_encoding_lacks_keeps_its_columns)
{
    const char *path = write_scenario();
    EACH(terminal, &latin1)
    {
        g_autoptr(Pty) text = start(terminal, NULL, WORDS("run", path, "--lang", "en"));
        g_autofree char *report = printed_by(text);
        assert_contains(report, "name=????"
                                "-\n");
    }
    g_autoptr(Pty) screen = start(&big5, NULL, WORDS("play", path, "--lang", "en"));
    pty_wait_for(screen, "??用方");
}

int main(void)
{
#ifndef __GLIBC__
    return 0; // other systems have no such localedef
#endif
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_screen_is_the_same_as_in_utf8),
        cmocka_unit_test(typed_and_pasted_text_is_read_in_the_encoding),
        cmocka_unit_test(a_broken_character_costs_no_key),
        cmocka_unit_test(plain_text_is_the_same_as_in_utf8),
        cmocka_unit_test(data_and_code_stay_utf8_and_so_do_pipes),
        cmocka_unit_test(without_chinese_it_says_so_and_speaks_english),
        cmocka_unit_test(a_locale_that_states_no_encoding_gets_ascii_lines_and_chinese),
        cmocka_unit_test(a_character_that_the_encoding_lacks_keeps_its_columns),
    };
    return cmocka_run_group_tests(tests, make_locales, NULL);
}
