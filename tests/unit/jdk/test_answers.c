// The model against what real JDKs did, from stored answers. `make test-jdk` asks them again.
#include "tests/support/test.h"
#include "tests/unit/jdk/answer.h"

static void assert_same_answer(const char *scenario, const char *expected, const char *actual)
{
    g_autofree char *difference = answer_difference(expected, actual);
    if (difference)
        fail_msg("%s in\n%s", difference, scenario);
}

TEST(the_named_cases_match)
{
    g_autoptr(GPtrArray) paths = answer_scenario_files(CASES_FOLDER);
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *scenario = answer_read_file(paths->pdata[i]);
        g_autofree char *expected = answer_stored(paths->pdata[i], WITH_TIMES);
        g_autofree char *actual = answer_of_model(scenario, WITH_TIMES);
        assert_same_answer(scenario, expected, actual);
    }
}

TEST(whole_programs_and_random_scenarios_match_on_each_jdk)
{
    static const int versions[] = {8, 11, 17, 21, 25};
    for (size_t i = 0; i < G_N_ELEMENTS(versions); i++) {
        g_autoptr(GArray) rows = answers_stored_for(versions[i]);
        assert_true(rows->len > 0);
        for (guint k = 0; k < rows->len; k++) {
            const StoredAnswer *row = &g_array_index(rows, StoredAnswer, k);
            g_autofree char *actual = answer_of_model_as(row->scenario, versions[i]);
            assert_same_answer(row->scenario, row->answer, actual);
        }
    }
}

TEST(a_difference_is_noticed_and_named)
{
    g_autofree char *quick = answer_of_model("pool core=1\nexecute sleep 1s\n", WITH_TIMES);
    g_autofree char *slow = answer_of_model("pool core=1\nexecute sleep 2s\n", WITH_TIMES);
    g_autofree char *difference = answer_difference(quick, slow);
    assert_string_equal(
        difference, "expected \"#1 completed pool 0 1000\", found \"#1 completed pool 0 2000\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_named_cases_match),
        cmocka_unit_test(whole_programs_and_random_scenarios_match_on_each_jdk),
        cmocka_unit_test(a_difference_is_noticed_and_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
