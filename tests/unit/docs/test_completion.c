// The completions, as the shells themselves answer. A shell that is not installed is skipped.
#include "tests/support/process.h"
#include "tests/support/test.h"

static const struct {
    const char *typed;
    const char *offered;
} cases[] = {
    {.typed = "swe", .offered = "sweep"},
    {.typed = "run --js", .offered = "--json"},
    {.typed = "--theme dark run --tra", .offered = "--trace"},
    {.typed = "run --lang z", .offered = "zh"},
    {.typed = "explore race --allow jdk-r", .offered = "jdk-rollback-race"},
    {.typed = "lesson get-t", .offered = "get-task"},
    {.typed = "lesson clas", .offered = "class"},
    {.typed = "lesson c12", .offered = "c12"},
    {.typed = "lesson 17", .offered = "17"},
    {.typed = "sweep --seed 2 lab-sizing thr", .offered = "threads="},
    {.typed = "play basi", .offered = "basics"},
    {.typed = "check my", .offered = "my file.pool"},
    {.typed = "pack course my", .offered = "my file.pool"},
    {.typed = "java my", .offered = "my file.pool"},
    {.typed = "help expl", .offered = "explore"},
};

static void write_completion(const char *shell)
{
    g_autofree char *program = g_find_program_in_path(shell);
    if (!program)
        skip();
    g_autofree char *path = g_strconcat("tui/cli/shells/poolscope.", shell, NULL);
    g_autofree char *script = contents_of(path);
    home_write("completion", script);
    home_write("my file.pool", "");
}

// `script` prints what is offered for the words in its %s, one a line.
static void assert_completes(const char *script)
{
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *line = g_strdup_printf(script, cases[i].typed);
        g_auto(Finished) run = process_shell(line);
        assert_string_equal(run.err, "");
        assert_string_equal(g_strchomp(run.out), cases[i].offered);
    }
}

TEST(bash_offers_the_one_word_that_fits)
{
    write_completion("bash");
    assert_completes("bash -c '. ./completion; COMP_WORDS=(poolscope %s); "
                     "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); "
                     "_poolscope poolscope ${COMP_WORDS[COMP_CWORD]} ${COMP_WORDS[COMP_CWORD-1]}; "
                     "echo \"${COMPREPLY[@]}\"'");
}

TEST(fish_offers_the_one_word_that_fits)
{
    write_completion("fish");
    assert_completes("fish --no-config -c 'source completion; complete -C \"poolscope %s\"' | "
                     "cut -f 1 | head -n 1");
}

// zsh completes only in its line editor, so its two functions are replaced by ones that print.
TEST(zsh_offers_the_one_word_that_fits)
{
    write_completion("zsh");
    assert_completes("zsh -fc '_describe() { print -l -- ${offered%%%%:*} }; "
                     "_files() { print -l -- $words[-1]*(N) }; words=(poolscope %s); "
                     "CURRENT=$#words; () { source ./completion }' | grep .");
}

TEST(a_value_may_follow_an_equals_sign)
{
    g_auto(Finished) whole = RUN("__complete", "run", "--lang=z");
    assert_string_equal(whole.out, "--lang=zh\n");
    g_auto(Finished) split = RUN("__complete", "run", "--lang", "=");
    assert_string_equal(split.out, "en\nzh\n");
}

TEST(each_operand_is_offered_only_in_its_place)
{
    g_auto(Finished) value = RUN("__complete", "sweep", "lab-sizing", "queue", "=", "a");
    assert_string_equal(value.out, "");
    g_auto(Finished) second_lesson = RUN("__complete", "lesson", "3", "");
    assert_string_equal(second_lesson.out, "");
    g_auto(Finished) further = RUN("__complete", "handout", "3", "4", "i");
    assert_contains(further.out, "\ni1\t");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bash_offers_the_one_word_that_fits),
        cmocka_unit_test(fish_offers_the_one_word_that_fits),
        cmocka_unit_test(zsh_offers_the_one_word_that_fits),
        cmocka_unit_test(a_value_may_follow_an_equals_sign),
        cmocka_unit_test(each_operand_is_offered_only_in_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
