#include "tests/support/process.h"
#include "tests/support/sample_lesson.h"
#include "tests/support/test.h"

TEST(all_that_is_built_in_is_proved)
{
    g_auto(Finished) run = RUN("check");
    assert_string_equal(run.err, "");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "03-execute.md: ok");
}

TEST(an_untruth_is_status_1_and_a_malformed_file_status_2)
{
    g_autofree char *untrue = sample_lesson("workers = 1 and", "workers = 2 and");
    g_auto(Finished) failed = RUN("check", home_write("untrue.md", untrue));
    assert_int_equal(failed.status, 1);
    assert_contains(failed.err, "untrue.md:18:8: this claim is false");
    assert_contains(failed.err, "workers = 1");

    g_auto(Finished) bad = RUN("check", home_write("bad.pool", "pool core=1\nexceute\n"));
    assert_int_equal(bad.status, 2);
    assert_contains(bad.err, "bad.pool:2:1");
}

TEST(a_folder_is_checked_with_each_pair_once)
{
    home_write("class/race.md", SAMPLE_CHALLENGE);
    home_write("class/race.zh.md", "# 竞争\n让 rival 失败。\n\n> 提示：先改 ctl\n\n> 解析：变了\n");
    home_write("class/more/small.pool", "pool core=1\nexecute\n");
    home_write("class/README.md", "Not a lesson.\n");
    g_auto(Finished) run = RUN("check", "--standard", home_file("class"));
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "translated");
    assert_contains(run.out, "2 checked, 0 with problems");
}

TEST(an_unknown_panel_and_text_that_cannot_fit_are_found)
{
    g_autofree char *panel = sample_lesson("queue, workers", "queue, wokers");
    g_auto(Finished) misspelt = RUN("check", home_write("panel.md", panel));
    assert_contains(misspelt.err, "panel.md:17:23");

    g_autofree char *wall = g_strnfill(800, 'x');
    g_autofree char *text = sample_lesson("The only worker", wall);
    g_auto(Finished) tall = RUN("check", "--standard", home_write("tall.md", text));
    assert_contains(tall.err, "too tall for 80×24");
}

TEST(lessons_are_listed_in_either_language)
{
    g_auto(Finished) english = RUN("lessons");
    assert_contains(english.out, "execute(): four ways in");
    g_auto(Finished) chinese = RUN("lessons", "--lang", "zh");
    assert_contains(chinese.out, "任务的四条路");
}

TEST(each_unknown_panel_is_reported)
{
    const char *text = "# Two\n\n```pool\npool core=1\nexecute 2 x sleep 1s\n```\n\n"
                       "## A\n\n```stop\nat: task 1 is running\nshow: qeue\n```\n\nOne.\n\n"
                       "## B\n\n```stop\nat: task 2 is running\nshow: wrkers\n```\n\nTwo.\n";
    g_auto(Finished) run = RUN("check", home_write("two.md", text));
    assert_contains(run.err, "two.md:12:7");
    assert_contains(run.err, "two.md:21:7");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_that_is_built_in_is_proved),
        cmocka_unit_test(an_untruth_is_status_1_and_a_malformed_file_status_2),
        cmocka_unit_test(a_folder_is_checked_with_each_pair_once),
        cmocka_unit_test(an_unknown_panel_and_text_that_cannot_fit_are_found),
        cmocka_unit_test(lessons_are_listed_in_either_language),
        cmocka_unit_test(each_unknown_panel_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
