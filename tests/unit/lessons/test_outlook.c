#include "engine/driver/driver.h"
#include "lessons/conditions/outlook.h"
#include "lessons/library/lesson_file.h"
#include "lessons/player/solution.h"
#include "tests/support/home.h"
#include "tests/support/test.h"
#include "tests/unit/narration/tour.h"

static Condition *parse(const Session *session, const char *text)
{
    g_autofree char *copy = g_strdup(text);
    return condition_parse((Excerpt){.text = copy}, session_header(session), &(Problem){0});
}

static void assert_obstacle(const char *scenario, const char *goal, const char *expected)
{
    g_autoptr(Session) session = tour_session(scenario);
    while (session_forward(session))
        continue;
    g_autoptr(Condition) condition = parse(session, goal);
    assert_non_null(condition);
    g_autoptr(Watch) watch = watch_new(session);
    const Condition *obstacle = outlook_obstacle(watch, condition);
    assert_string_equal(obstacle ? obstacle->text : "", expected);
}

TEST(what_has_passed_is_out_of_reach)
{
    static const char *const lost[] = {
        "rejected = 0",          "largest < 4",         "time <= 1s",
        "task 7 is completed",   "task 1 is running",   "task 7 has started",
        "no task is rejected",   "not ever queued = 2", "count ( execute.offer ) = 1",
        "task 1 start = 2s",     "task 7 start < 1min", "tasks = 3 or rejected = 0",
        "ever task 1 is failed",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(lost); i++)
        assert_obstacle(FOUR_WAYS, lost[i], lost[i]);
    assert_obstacle(FOUR_WAYS, "workers = 3 and rejected = 0", "rejected = 0");
    assert_obstacle(FOUR_WAYS "shutdown", "state is RUNNING", "state is RUNNING");
    assert_obstacle(FOUR_WAYS "shutdown", "w1 is idle", "w1 is idle");
    assert_obstacle(FOUR_WAYS "shutdown", "completed = 7", "completed = 7");
}

TEST(what_a_learner_could_still_do_is_not)
{
    static const char *const open[] = {
        "rejected = 1",  "rejected = 5",       "workers = 1",
        "core = 9",      "task 8 is rejected", "tasks = 3 or queued = 1",
        "state is STOP", "w9 is busy",         "not every task exists or task 9 start > 1s",
        "queued = 2",    "ever queued = 2",    "completed = rejected",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(open); i++)
        assert_obstacle(FOUR_WAYS, open[i], "");
    assert_obstacle(FOUR_WAYS "shutdown", "rejected = 2", "");
    assert_obstacle("pool core=1\nguard ctl-cas off\nshutdown", "state is RUNNING", "");
}

static void add_claims(GPtrArray *claims, const Session *session, const char *subject,
                       const Trait *traits)
{
    static const char *const endings[][4] = {
        [UNIT_TRUTH] = {"", " #2", " w1", " execute.offer"},
        [UNIT_NUMBER] = {" = 0", " = 1", " = 2", " = 3"},
        [UNIT_TIME] = {" = 0s", " = 1s", " < 2s", " > 0s"},
        [UNIT_STATE] = {" = RUNNING", " = SHUTDOWN", " = STOP", " = TIDYING"},
    };
    for (const Trait *trait = traits; trait->phrase; trait++) {
        for (size_t i = 0; trait->trends && i < 2 * G_N_ELEMENTS(*endings); i++) {
            g_autofree char *text = g_strconcat(i % 2 ? "not " : "", subject, trait->phrase,
                                                endings[trait->unit][i / 2], NULL);
            Condition *claim = parse(session, text);
            if (claim)
                g_ptr_array_add(claims, claim);
        }
    }
}

static struct {
    Watch *watch;
    GPtrArray *claims;
    GHashTable *ruled_out;
} trial;

static void end_trial(void)
{
    g_clear_pointer(&trial.watch, watch_free);
    g_clear_pointer(&trial.claims, g_ptr_array_unref);
    g_clear_pointer(&trial.ruled_out, g_hash_table_unref);
}

static void begin_trial(Session *session)
{
    end_trial();
    trial.watch = watch_new(session);
    trial.claims = g_ptr_array_new_with_free_func((GDestroyNotify)condition_free);
    trial.ruled_out = g_hash_table_new(NULL, NULL);
    add_claims(trial.claims, session, "", pool_traits);
    for (const char *const *task = WORDS("#1 ", "#2 ", "#3 ", "a task "); *task; task++)
        add_claims(trial.claims, session, *task, task_traits);
    for (const char *const *thread = WORDS("main ", "w1 ", "w2 "); *thread; thread++)
        add_claims(trial.claims, session, *thread, thread_traits);
}

static void check_claims(Session *session)
{
    if (session_view(session)->step == 0)
        begin_trial(session);
    for (guint i = 0; i < trial.claims->len; i++) {
        Condition *claim = trial.claims->pdata[i];
        if (outlook_obstacle(trial.watch, claim))
            g_hash_table_add(trial.ruled_out, claim);
        if (g_hash_table_contains(trial.ruled_out, claim) && watch_holds(trial.watch, claim))
            fail_msg("\"%s\" was ruled out, and holds at step %u", claim->text,
                     session_view(session)->step);
    }
}

TEST(nothing_that_was_ruled_out_ever_holds)
{
    tour(0, 6, check_claims);
    tour(guard_bit(GUARD_COUNT) - 1, 6, check_claims);
    end_trial();
}

static void assert_solutions_stay_in_reach(const CourseEntry *entry)
{
    g_auto(LessonFile) file = lesson_file_built_in(entry);
    g_autoptr(Lesson) lesson = lesson_file_peek(&file);
    assert_non_null(lesson);
    g_autofree Position *positions = player_locate(lesson, NULL, NULL, &(Problem){0});
    for (int i = 0; i < lesson->section_count; i++) {
        if (!lesson->sections[i].goal)
            continue;
        Solution solution;
        assert_true(solution_play(lesson, i, positions[i], &solution, &(Problem){0}));
        g_autoptr(Session) session = solution.session;
        g_autoptr(Watch) watch = watch_new(session);
        for (StepNumber step = solution.start.step; step <= solution.solved.step; step++) {
            session_seek(session, step);
            if (outlook_obstacle(watch, lesson->sections[i].goal))
                fail_msg("%s is called lost at step %u of its solution", entry->name, step);
        }
    }
}

TEST(no_solution_in_the_course_is_called_lost_on_its_way)
{
    for (LessonKind kind = 0; kind < KIND_COUNT; kind++)
        for (int i = 0; i < course_list(kind).count; i++)
            assert_solutions_stay_in_reach(&course_list(kind).entries[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_has_passed_is_out_of_reach),
        cmocka_unit_test(what_a_learner_could_still_do_is_not),
        cmocka_unit_test(nothing_that_was_ruled_out_ever_holds),
        cmocka_unit_test(no_solution_in_the_course_is_called_lost_on_its_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
