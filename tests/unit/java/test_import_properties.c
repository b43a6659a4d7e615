#include "tests/unit/java/imported.h"

static const char POOL[] =
    "pool core=4 max=16 keepalive=10s queue=linked(100) policy=abort coretimeout=on name=task-";

TEST(every_form_gives_the_same_pool)
{
    assert_imports_as("# spring.task.execution.pool.core-size=99\n"
                      "server.port=8080\n"
                      "spring.task.scheduling.pool.size=2\n"
                      "spring.task.execution.pool.core-size=4\n"
                      "spring.task.execution.pool.maxSize = 16\n"
                      "spring.task.execution.pool.queue_capacity: 100\n"
                      "spring.task.execution.pool.keep-alive 10s\n"
                      "spring.task.execution.shutdown.await-termination=true\n",
                      POOL);
    assert_imports_as("spring:\n"
                      "  datasource:\n"
                      "    pool:\n"
                      "      max-size: 3\n"
                      "  task:\n"
                      "    execution:   # for @Async\n"
                      "      pool:\n"
                      "        core-size: 4 # was 8\n"
                      "        max-size: \"16\"\n"
                      "        queue-capacity: 100\n"
                      "      pool.keep-alive: 'PT10S'\n"
                      "    scheduling:\n"
                      "      thread-name-prefix: cron-\n",
                      POOL);
    assert_imports_as("environment:\n"
                      "  - SPRING_TASK_EXECUTION_POOL_CORESIZE=4\n"
                      "export SPRING_TASK_EXECUTION_POOL_MAX_SIZE=16\n"
                      "  -Dspring.task.execution.pool.queue-capacity=100 \\\n"
                      "  --spring.task.execution.pool.keep-alive=10000\n",
                      POOL);
    assert_imports_as("spring:\n  task.execution: {pool: {core-size: 4, max-size: 16,\n"
                      "    queue-capacity: 100, keep-alive: 10s}, mode: auto}\n",
                      POOL);
    assert_imports_as(
        "java -Dspring.task.execution.pool.core-size=4 -Dspring.task.execution.pool.max-size=16 "
        "-Xmx1g -Dspring.task.execution.pool.queue-capacity=100 -jar a.jar "
        "--spring.task.execution.pool.keep-alive=10s --debug\n",
        POOL);
}

TEST(tabs_and_spaces_may_mix)
{
    assert_import_says("spring:\n  task:\n\texecution:\n\t  pool:\n\t\tcore-size: 3\n",
                       "pool core=3 ");
    assert_import_refused("server:\n  tomcat:\n\taccept-count: 1\n    threads.max: 3\n",
                          "not tabs");
}

TEST(boots_defaults_fill_the_gaps)
{
    const char *text = "spring.task.execution.pool.max-size=64\n";
    assert_imports_as(text, "pool core=8 max=64 keepalive=60s queue=linked policy=abort "
                            "coretimeout=on name=task-");
    assert_import_says(text, "pool.core-size is not set; Spring Boot's default is 8");
    assert_import_says(text, "max is never reached");
    assert_imports_as("spring.task.execution.pool.queue-capacity=0\n"
                      "spring.task.execution.pool.keep-alive=PT1M30.5S\n"
                      "spring.task.execution.thread-name-prefix=mail-\n"
                      "spring.task.execution.pool.allow-core-thread-timeout=false\n",
                      "pool core=8 max=unbounded keepalive=90s queue=sync policy=abort name=mail-");
}

TEST(what_cannot_be_known_is_named)
{
    assert_import_says("spring.task.execution.pool.core-size=${CORE:12}",
                       "the setting CORE; without that setting it is 12");
    assert_import_unknown("spring.task.execution.pool.core-size=${CORE}", "core");
    assert_import_unknown("spring.task.execution.pool.core-size=${n}\nn=3", "");
    assert_import_unknown(
        "spring.task.execution.pool.core-size: ${n:2}\n---\nspring.profiles: a\nn: 3", "core");
    assert_import_unknown("server.tomcat.max-threads=50", "max");
    assert_import_says("spring.task.execution.pool.core-size: 2\n"
                       "spring.task.execution.pool.core-size: 3\n",
                       "the last value, 3, is used");
}

TEST(mistakes_are_refused_with_their_place)
{
    assert_import_refused("\nspring.task.execution.pool.core-szie=4",
                          "2:1: Spring ignores core-szie here; did you mean "
                          "spring.task.execution.pool.core-size?");
    assert_import_refused("spring.task.execution.max-size=4", "execution.pool.max-size?");
    assert_import_refused("spring.task.execution.pool.max-size=4", "for core 8 and max 4");
    assert_import_refused("spring.task.execution.pool.max-size=4294967304", "cannot read");
    assert_import_refused("spring.task.execution.pool.max-size=1,000", "cannot read \"1,000\"");
    assert_import_refused("spring.task.execution.pool.keep-alive=soon", "cannot read \"soon\"");
    assert_import_refused("spring.task.execution.pool.keep-alive=500ms", "give 1s or more");
}

TEST(virtual_threads_replace_the_pool)
{
    assert_imports_as("spring.threads.virtual.enabled=true\n", "pool virtual");
    assert_imports_as(
        "spring.task.execution.pool.core-size=4\nspring.threads.virtual.enabled=true\n",
        "pool virtual");
}

TEST(the_active_profile_comes_first)
{
    const char *text =
        "spring.profiles.active: live\nversion: @project.version@\n"
        "spring.task.execution.pool.core-size: 1\n"
        "---\nspring.config.activate.on-profile: test\nspring.task.execution.pool.core-size: 2\n"
        "---\nspring.profiles: [live, eu]\nspring.task.execution.pool.core-size: 3\n";
    assert_import_says(text, "pool core=3 ");
    assert_import_says(text, "--pick 2 reads spring.task.execution (test)");
    assert_import_says(
        "spring.task.execution.pool.core-size=1\n#---\nspring.config.activate.on-profile=!live\n"
        "spring.task.execution.pool.core-size=2\n",
        "pool core=2 ");
}

TEST(yaml_is_read_as_yaml)
{
    assert_import_says(
        "a: &a {core-size: 1, max-size: 9}\nspring.task.execution.pool: {core-size: 2, <<: *a}",
        "pool core=2 max=9 ");
    assert_import_says(
        "```yaml\nenv:\n- name: SPRING_TASK_EXECUTION_POOL_CORESIZE\n  value: '5'\n```\n",
        "pool core=5 ");
    assert_import_refused("spring:\n  task:\n    execution:\n      pool:\n        core-size:4\n",
                          "needs a space after");
    assert_import_refused("spring:\n  task:\n    execution: [\n", "this is not valid YAML");
    assert_import_refused("spring: &a\n  execution: [*a, *a, *a, *a]\n", "past the limits");
}

TEST(the_scheduler_is_a_pool_of_its_own)
{
    assert_imports_as("spring.task.scheduling.pool.size=3\n", "pool scheduled(3) name=scheduling-");
    assert_import_refused("spring.task.scheduling.pool.size=0\n", "cannot read");
}

#define CORE_UNDER(profile, size)                        \
    "\n#---\nspring.config.activate.on-profile=" profile \
    "\nspring.task.execution.pool.core-size=" size
#define CORE_4_OR_BIG "\nspring.task.execution.pool.core-size=4" CORE_UNDER("big", "64")

TEST(groups_and_includes_make_profiles_active)
{
    static const char *const big[] = {
        "spring:\n  profiles: {active: live, group: {live: [db, big]}}\n"
        "  task.execution.pool.core-size: 4\n---\nspring.config.activate.on-profile: big\n"
        "spring.task.execution.pool.core-size: 64\n",
        "spring.profiles.active=a\nspring.profiles.group.b[0]=big\nspring.profiles.group.a=a,"
        "b" CORE_4_OR_BIG,
        "spring.profiles.active=a\nspring.profiles.include=big" CORE_4_OR_BIG,
        "spring.profiles.default=big" CORE_4_OR_BIG,
        "spring.profiles.active=a,c" CORE_UNDER("(a | b) & !(c & d)", "64"),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(big); i++) {
        assert_import_says(big[i], "pool core=64 ");
        assert_import_unknown(big[i], "");
    }
    assert_import_says("spring.profiles.group.live=big" CORE_4_OR_BIG, "pool core=4 ");
    assert_import_says(CORE_4_OR_BIG "\n#---\nspring.profiles=live\nspring.profiles.include=big",
                       "pool core=4 ");
}

TEST(a_profile_that_is_chosen_outside_the_text_is_unknown)
{
    const char *text =
        "spring.profiles.active=${PROFILE:dev}" CORE_UNDER("dev", "2") CORE_UNDER("prod", "64");
    assert_import_unknown(text, "core");
    assert_import_says(text, "under the profile dev.");
    assert_import_says(text, "the active profiles depend on the setting PROFILE");
    assert_import_unknown("spring.profiles.active=@env@" CORE_4_OR_BIG, "core");
    assert_import_unknown("spring.profiles.include=${MORE:}" CORE_4_OR_BIG, "core");
    assert_import_unknown(
        "spring.profiles.active=${PROFILE}\nspring.task.execution.pool.core-size=4", "");
}

TEST(a_setting_that_is_not_read_is_named)
{
    const char *limited =
        "spring.threads.virtual.enabled=true\nspring.task.execution.simple.concurrency-limit=10\n";
    assert_import_unknown(limited, "max");
    assert_import_says(limited, "does not read spring.task.execution.simple.concurrency-limit,");
    assert_import_says(strchr(limited, '\n'), "has an effect only with virtual threads");
    assert_import_unknown(strchr(limited, '\n'), "");
    assert_import_unknown("spring.task.execution.pool.rejection=caller-runs",
                          "core, max, keepalive, queue, policy, coretimeout, name, daemon");
    assert_import_says("server.tomcat.threads.idle-timeout=5s",
                       "does not read server.tomcat.threads.idle-timeout,");
    assert_import_unknown("spring.task.scheduling.shutdown.await-termination=true", "");
}

TEST(tomcat_keeps_its_default_for_a_size_of_zero)
{
    const char *text = "server.tomcat.threads.max-queue-capacity=0";
    assert_import_says(text, " queue=eager ");
    assert_import_says(text, "ignores threads.max-queue-capacity unless it is above 0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_gives_the_same_pool),
        cmocka_unit_test(tabs_and_spaces_may_mix),
        cmocka_unit_test(boots_defaults_fill_the_gaps),
        cmocka_unit_test(what_cannot_be_known_is_named),
        cmocka_unit_test(mistakes_are_refused_with_their_place),
        cmocka_unit_test(the_active_profile_comes_first),
        cmocka_unit_test(groups_and_includes_make_profiles_active),
        cmocka_unit_test(a_profile_that_is_chosen_outside_the_text_is_unknown),
        cmocka_unit_test(a_setting_that_is_not_read_is_named),
        cmocka_unit_test(tomcat_keeps_its_default_for_a_size_of_zero),
        cmocka_unit_test(yaml_is_read_as_yaml),
        cmocka_unit_test(the_scheduler_is_a_pool_of_its_own),
        cmocka_unit_test(virtual_threads_replace_the_pool),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
