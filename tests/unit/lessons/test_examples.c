#include "engine/driver/driver.h"
#include "engine/session/session.h"
#include "lessons/builtin/examples.h"
#include "tests/support/test.h"

TEST(every_example_runs_and_is_titled_in_both_languages)
{
    enum { STEPS_TRIED = 5000 };
    ExampleList list = example_list();
    assert_true(list.count >= 10);
    for (int i = 0; i < list.count; i++) {
        const Example *example = &list.examples[i];
        assert_string_not_equal(example->english.summary, "");
        assert_string_not_equal(example->chinese.title, example->english.title);
        assert_string_not_equal(example->chinese.summary, example->english.summary);
        Problem problem = {0};
        Scenario *scenario = scenario_parse(example->file->text, example->file->size, &problem);
        assert_non_null(scenario);
        g_autoptr(Session) session = session_open(scenario, false);
        session_seek(session, STEPS_TRIED);
        assert_null(session_problem(session));
        assert_true(session_view(session)->tasks_created > 0);
    }
}

TEST(an_example_is_found_by_name)
{
    assert_string_equal(example_caption(example_find("basics"), LANGUAGE_ZH).title,
                        "七个任务，四条路");
    assert_null(example_find("basics.pool"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_example_runs_and_is_titled_in_both_languages),
        cmocka_unit_test(an_example_is_found_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
