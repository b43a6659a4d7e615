#include "engine/driver/driver.h"
#include "lessons/builtin/examples.h"
#include "lessons/conditions/reach.h"
#include "tests/support/home.h"
#include "tests/support/scenarios.h"
#include "tests/support/test.h"

static const char FULL_POOL[] = "pool core=1 max=2 keepalive=5s queue=array(1)\n"
                                "execute 4 x sleep 1s\n"
                                "stats\n"
                                "wait 10s\n"
                                "shutdown\n"
                                "await 1s\n";

typedef struct {
    Session *session;
    Watch *watch;
    GPtrArray *conditions;
    Problem problem;
} Bench;

static Bench bench_new(const char *text)
{
    Bench bench = {.conditions = g_ptr_array_new_with_free_func((GDestroyNotify)condition_free)};
    bench.session = session_open(must_parse(text), false);
    bench.watch = watch_new(bench.session);
    return bench;
}

static void bench_clear(Bench *bench)
{
    watch_free(bench->watch);
    session_free(bench->session);
    g_ptr_array_unref(bench->conditions);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Bench, bench_clear)

static const Condition *parse(Bench *bench, const char *text)
{
    bench->problem = (Problem){0};
    Condition *condition = condition_parse((Excerpt){(char *)text, {1, 1}},
                                           session_header(bench->session), &bench->problem);
    g_ptr_array_add(bench->conditions, condition);
    return condition;
}

static bool holds(Bench *bench, const char *text)
{
    const Condition *condition = parse(bench, text);
    if (!condition)
        fail_msg("%s: %s", text, bench->problem.message);
    return watch_holds(bench->watch, condition);
}

static bool reach(Bench *bench, const char *text)
{
    g_autoptr(Moment) moment = moment_parse((Excerpt){(char *)text, {1, 1}},
                                            session_header(bench->session), &bench->problem);
    assert_non_null(moment);
    g_autoptr(Watch) watch = watch_new(bench->session);
    return watch_reach(watch, moment, &bench->problem);
}

TEST(figures_tasks_and_threads_are_read_from_the_run)
{
    g_auto(Bench) bench = bench_new(FULL_POOL);
    assert_true(reach(&bench, "task 4 is rejected then all waiting"));
    const char *const truths[] = {
        "workers = 2 and workers = max and workers > core",
        "state is RUNNING and state < STOP and state is not SHUTDOWN",
        "ctl = 0xE0000002 and ctl < 0",
        "queued = 1 and running = 2 and rejected = 1 and refused = 1 and tasks = 4",
        "keepalive = 5 s and time < 1ms",
        "task 1 took core and #2 took queue and #3 took extra and #4 took reject",
        "task 3 ran on w2 and task 3 started before task 2 and task 3 start = 0s",
        "task 2 is queued and task 2 is pending and task 2 is not running",
        "a task is rejected and no task is completed and a task is not queued",
        "every worker is busy and w1 lock = 1 and w1 holds #1 and w1 has timer",
        "not main is blocked and not w3 is alive and not w3 is gone",
        "\"stats\" gives \"pool size = 2\"",
        "ever execute.offer full and count(add-worker.cas won) = 2",
        "workers = 9 or (queued = 1 and not settled) or the state is running",
        "ＷＯＲＫＥＲＳ　＝　２",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(truths); i++)
        if (!holds(&bench, truths[i]))
            fail_msg("%s", truths[i]);
    const char *const falsehoods[] = {
        "workers = 3",
        "every task is running",
        "task 9 is pending",
        "task 2 start != 0s",
        "at rest",
        "\"await\" gives true",
        "ever get-task.cas",
        "task 2 started before 3",
        "workers = 2 and queued = 0",
        "a task was interrupted",
        "\"stats\" gives \"pool size = 22\"",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(falsehoods); i++)
        if (holds(&bench, falsehoods[i]))
            fail_msg("%s", falsehoods[i]);
}

TEST(moments_are_found_by_what_happens)
{
    g_auto(Bench) bench = bench_new(FULL_POOL);
    assert_true(reach(&bench, "execute.core x3"));
    assert_int_equal(session_view(bench.session)->last.task, 3);
    assert_true(reach(&bench, "1.5s"));
    assert_true(holds(&bench, "time = 1500ms and completed = 2"));
    assert_true(reach(&bench, "a worker before get-task.cas"));
    assert_true(holds(&bench, "time = 6s and workers = 2"));
    assert_true(reach(&bench, "state is TIDYING then end"));
    assert_true(holds(&bench, "state is TERMINATED and \"await\" gives true and w1 is gone"));
    assert_false(reach(&bench, "task 1 is completed"));
    assert_contains(bench.problem.message, "does not come about");
}

TEST(the_past_is_forgotten_on_rewinding)
{
    g_auto(Bench) bench = bench_new(FULL_POOL);
    const Condition *ever_full = parse(&bench, "ever execute.offer full");
    assert_true(reach(&bench, "end"));
    assert_true(watch_holds(bench.watch, ever_full));
    session_seek(bench.session, 1);
    assert_false(watch_holds(bench.watch, ever_full));
}

TEST(an_interrupt_is_traced_to_its_sender)
{
    g_auto(Bench) bench =
        bench_new("pool core=1\nguard trylock-before-interrupt off\nexecute sleep 1s\nshutdown\n");
    assert_true(reach(&bench, "end"));
    assert_true(holds(&bench, "a task was interrupted by shutdown"));
    assert_false(holds(&bench, "task 1 was interrupted by shutdownNow"));
}

TEST(a_mistake_is_placed_and_the_right_word_offered)
{
    const struct {
        const char *text;
        int column;
        const char *offered;
    } mistakes[] = {
        {"wrokers = 2", 1, "workers"},
        {"queued = 1 and task 2 is rejcted", 23, "is rejected"},
        {"w1 at get-task.cass", 7, "get-task.cas"},
        {"state is TIDING", 10, "TIDYING"},
        {"queued = 1 adn workers = 1", 12, "and"},
        {"time > 5", 8, "5"},
    };
    g_auto(Bench) bench = bench_new(FULL_POOL);
    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        assert_null(parse(&bench, mistakes[i].text));
        assert_int_equal(bench.problem.column, mistakes[i].column);
        assert_string_equal(bench.problem.args[1], mistakes[i].offered);
    }
}

TEST(a_line_that_is_cut_short_or_too_deep_is_refused)
{
    const char whole[] = "not (count(w1 at task.end yes for task 1) >= 1 or \"get\" gives ok)";
    g_auto(Bench) bench = bench_new(FULL_POOL);
    assert_non_null(parse(&bench, whole));
    for (size_t length = 0; length < strlen(whole); length++) {
        g_autofree char *part = g_strndup(whole, length);
        assert_null(parse(&bench, part));
        assert_non_null(bench.problem.message);
    }
    g_autofree char *deep = g_strnfill(100000, '(');
    assert_null(parse(&bench, deep));
}

static void add_group_conditions(Bench *bench, const char *group, const Trait *traits)
{
    static const char *const objects[] = {
        [OBJECT_NONE] = "",   [OBJECT_TASK] = "2",        [OBJECT_THREAD] = "w1",
        [OBJECT_LOCAL] = "k", [OBJECT_SITE] = "task.end", [OBJECT_STEP] = "task.start"};
    for (const Trait *trait = traits; trait->phrase; trait++) {
        for (int every = 0; every < 2 && trait->unit == UNIT_TRUTH; every++) {
            g_autofree char *text = g_strjoin(" ", every ? "every" : "a", group, trait->phrase,
                                              objects[trait->object], NULL);
            assert_non_null(parse(bench, text));
        }
    }
}

// A fork has no bookmarks, so it asks each task and thread afresh.
static void assert_bookmarks_miss_nothing(const char *scenario)
{
    enum { MOST_STEPS = 600 };
    g_autofree char *with_key = g_strconcat(scenario, "\nclear k\n", NULL);
    g_auto(Bench) bench = bench_new(with_key);
    add_group_conditions(&bench, "task", task_traits);
    add_group_conditions(&bench, "worker", thread_traits);
    add_group_conditions(&bench, "thread", thread_traits);
    for (int step = 1; step <= MOST_STEPS && session_forward(bench.session); step++) {
        watch_holds(bench.watch, bench.conditions->pdata[0]);
        g_autoptr(Watch) fresh = watch_fork(bench.watch);
        for (guint i = 0; i < bench.conditions->len; i++) {
            const Condition *condition = bench.conditions->pdata[i];
            if (watch_holds(bench.watch, condition) != watch_holds(fresh, condition))
                fail_msg("\"%s\" at step %d of\n%s", condition->text, step, scenario);
        }
    }
}

TEST(a_group_is_followed_step_by_step_as_if_it_were_asked_afresh)
{
    enum { SCENARIOS = 60 };
    Random random = random_seeded(1);
    for (int i = 0; i < SCENARIOS; i++) {
        g_autofree char *scenario = random_scenario(&random);
        assert_bookmarks_miss_nothing(scenario);
        g_autofree char *program = random_program(&random);
        assert_bookmarks_miss_nothing(program);
        for (const char *const *pool = WORDS("pool forkjoin parallelism=2", "pool virtual"); *pool;
             pool++) {
            g_autofree char *other = g_strconcat(*pool, strchr(scenario, '\n'), NULL);
            g_autoptr(Scenario) valid = scenario_parse_text(other, &(Problem){0});
            if (valid)
                assert_bookmarks_miss_nothing(other);
        }
    }
    // In one step, these take tasks out of the queue that the step does not name.
    assert_bookmarks_miss_nothing("pool core=0 max=1 startup=1s\nsubmit 3 x\ncancel 1\npurge\n");
    assert_bookmarks_miss_nothing("pool core=0 max=1 startup=1s\nsubmit 3 x\nshutdownNow\n");
    ExampleList list = example_list();
    for (int i = 0; i < list.count; i++)
        assert_bookmarks_miss_nothing(list.examples[i].file->text);
}

TEST(a_group_of_many_is_watched_within_the_limit_of_work)
{
    g_auto(Bench) tasks = bench_new("pool fixed(8)\nburst 10000 x sleep 1s\nexecute throw\n");
    assert_true(reach(&tasks, "a task is failed"));
    assert_true(holds(&tasks, "task 10001 is failed"));
}

TEST(a_watch_without_a_limit_counts_on)
{
    enum { TERMS = 1000 };
    g_auto(Bench) bench = bench_new("pool fixed(8)\nburst 4000 x sleep 1s\n");
    g_autoptr(GString) text = g_string_new("count(");
    for (int i = 0; i < TERMS; i++)
        g_string_append(text, "1 = 1 and ");
    const Condition *all_ended = parse(&bench, g_string_append(text, "task.end) = 4000")->str);
    session_seek(bench.session, REACH_STEP_LIMIT);
    watch_holds(bench.watch, all_ended);
    assert_true(watch_is_exhausted(bench.watch));
    g_autoptr(Watch) patient = watch_new(bench.session);
    watch_lift_limit(patient);
    assert_true(watch_holds(patient, all_ended));
}

TEST(the_guide_lists_every_phrase)
{
    g_autofree char *guide = contents_of("docs/writing-lessons.md");
    const Trait *const tables[] = {pool_traits, task_traits, thread_traits};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        for (const Trait *trait = tables[i]; trait->phrase; trait++) {
            g_autofree char *quoted = g_strconcat("`", trait->phrase, NULL);
            if (!strstr(guide, quoted))
                fail_msg("docs/writing-lessons.md lacks \"%s\"", trait->phrase);
        }
    }
}

TEST(pools_and_tasks_can_be_named)
{
    g_auto(Bench) bench = bench_new("pool single as time\npool scheduled(2) as clock\n"
                                    "execute store user=ann\nexecute \"late\" read user\n"
                                    "clock.scheduleAtFixedRate 1s: \"report\" sleep 100ms\n"
                                    "async \"mail\" io 1min\nthen \"mail\": \"mail\"\n");
    assert_true(reach(&bench, "task \"report\" runs = 3 then all waiting then 2500ms"));
    const char *const truths[] = {
        "workers = 1 and time workers = 1 and clock workers = 2 and time = 2500ms",
        "clock queued = 1 and queued = 0 and clock completed count = 3",
        "task \"report\" due = 3s and task \"report\" is queued and task \"report\" is not running",
        "task \"mail\" is pending and not task \"mail\" has started and waiting stages = 1",
        "task \"late\" saw a leak and leaks = 1 and \"read user\" gives ann and w1 keeps user",
        "a worker is leader and a worker waits for io and not task \"other\" exists",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(truths); i++)
        if (!holds(&bench, truths[i]))
            fail_msg("%s", truths[i]);
    assert_true(reach(&bench, "at horizon"));
    assert_null(parse(&bench, "clock running = 0"));
    assert_contains(bench.problem.message, "covers all pools");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(figures_tasks_and_threads_are_read_from_the_run),
        cmocka_unit_test(moments_are_found_by_what_happens),
        cmocka_unit_test(the_past_is_forgotten_on_rewinding),
        cmocka_unit_test(an_interrupt_is_traced_to_its_sender),
        cmocka_unit_test(a_mistake_is_placed_and_the_right_word_offered),
        cmocka_unit_test(a_line_that_is_cut_short_or_too_deep_is_refused),
        cmocka_unit_test(a_group_is_followed_step_by_step_as_if_it_were_asked_afresh),
        cmocka_unit_test(a_group_of_many_is_watched_within_the_limit_of_work),
        cmocka_unit_test(a_watch_without_a_limit_counts_on),
        cmocka_unit_test(the_guide_lists_every_phrase),
        cmocka_unit_test(pools_and_tasks_can_be_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
