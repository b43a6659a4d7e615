#include "engine/base/random.h"
#include "engine/export/code.h"
#include "engine/export/snippet.h"
#include "tests/support/test.h"

TEST(the_constructor_has_all_seven_parameters)
{
    PoolSpec pool = {.core = 2,
                     .max = UNBOUNDED,
                     .keep_alive = duration_fixed(1500 * MILLISECOND),
                     .queue = QUEUE_ARRAY,
                     .capacity = 8,
                     .policy.kind = POLICY_CALLER_RUNS,
                     .core_times_out = true,
                     .name = "io-"};
    g_autofree char *code = java_constructor(&pool, JDK_21);
    assert_string_equal(code, "var pool = new ThreadPoolExecutor(\n"
                              "    2, Integer.MAX_VALUE, 1500, TimeUnit.MILLISECONDS,\n"
                              "    new ArrayBlockingQueue<>(8),\n"
                              "    Thread.ofPlatform().name(\"io-\", 1).daemon(false).factory(),\n"
                              "    new ThreadPoolExecutor.CallerRunsPolicy());\n"
                              "pool.allowCoreThreadTimeOut(true);\n");
}

TEST(a_named_scheduled_pool_is_written_for_jdk_8)
{
    PoolSpec pool = pool_spec_scheduled(2), larger;
    g_strlcpy(pool.label, "my-clock", sizeof pool.label);
    pool_spec_set_factory(&pool, "tick-", false);
    pool.removes_on_cancel = true;
    g_autofree char *code = java_constructor(&pool, JDK_8);
    assert_string_equal(code, "AtomicInteger n = new AtomicInteger();\n"
                              "ScheduledThreadPoolExecutor myClock =\n"
                              "  new ScheduledThreadPoolExecutor(\n"
                              "    2,\n"
                              "    r -> new Thread(r, \"tick-\" + n.incrementAndGet()),\n"
                              "    new ThreadPoolExecutor.AbortPolicy());\n"
                              "myClock.setRemoveOnCancelPolicy(true);\n");
    larger = pool;
    larger.core = 4;
    g_autofree char *setters = java_setters(&pool, &larger, JDK_8);
    assert_string_equal(setters, "myClock.setCorePoolSize(4);\n");
}

TEST(max_grows_first_and_shrinks_last)
{
    PoolSpec small = {.core = 2, .max = 4};
    PoolSpec large = {.core = 8, .max = 16};
    g_autofree char *up = java_setters(&small, &large, JDK_21);
    g_autofree char *down = java_setters(&large, &small, JDK_21);
    g_autofree char *same = java_setters(&small, &small, JDK_21);
    assert_string_equal(up, "pool.setMaximumPoolSize(16);\npool.setCorePoolSize(8);\n");
    assert_string_equal(down, "pool.setCorePoolSize(2);\npool.setMaximumPoolSize(4);\n");
    assert_string_equal(same, "");
}

static PoolSpec random_pool(Random *random)
{
    PoolSpec pool = {.max = 1 + (int)random_below(random, 5)};
    pool.core = (int)random_below(random, pool.max + 1);
    pool.keep_alive = duration_fixed(random_below(random, 3) * SECOND);
    pool.core_times_out = pool.keep_alive.mean > 0 && random_below(random, 2);
    return pool;
}

TEST(no_setter_passes_through_a_state_that_java_refuses)
{
    Random random = random_seeded(1);
    for (int round = 0; round < 2000; round++) {
        PoolSpec now = random_pool(&random);
        PoolSpec goal = random_pool(&random);
        Setting order[SETTING_COUNT];
        int count = java_setter_order(&now, &goal, order);
        for (int i = 0; i < count; i++) {
            if (order[i] == SETTING_CORE)
                now.core = goal.core;
            else if (order[i] == SETTING_MAX)
                now.max = goal.max;
            else if (order[i] == SETTING_KEEP_ALIVE)
                now.keep_alive = goal.keep_alive;
            else
                now.core_times_out = goal.core_times_out;
            assert_true(now.core <= now.max);
            assert_true(!now.core_times_out || now.keep_alive.mean > 0);
        }
        assert_true(now.core == goal.core && now.max == goal.max);
        assert_true(now.keep_alive.mean == goal.keep_alive.mean);
        assert_true(now.core_times_out == goal.core_times_out);
        assert_int_equal(java_setter_order(&now, &goal, order), 0);
    }
}

TEST(text_cannot_leave_a_string_literal)
{
    g_autofree char *literal = java_string(JAVA_IN_FILE, "\");\n\\u0022 池😀");
    assert_string_equal(literal, "\"\\\");\\012\\\\u0022 \\u6c60\\ud83d\\ude00\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_constructor_has_all_seven_parameters),
        cmocka_unit_test(a_named_scheduled_pool_is_written_for_jdk_8),
        cmocka_unit_test(max_grows_first_and_shrinks_last),
        cmocka_unit_test(no_setter_passes_through_a_state_that_java_refuses),
        cmocka_unit_test(text_cannot_leave_a_string_literal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
