// The JDK's own source: finding it, finding a step's line, and the pane. The Java here is made up.
#include "engine/driver/driver.h"
#include "tests/screen/screens.h"
#include "tests/support/home.h"
#include "tests/support/stage_screen.h"
#include "tests/support/test.h"
#include "tui/stage/source/jdk_place.h"

#include <glib/gstdio.h>
#include <unistd.h>
#include <zip.h>

static const char STAND_IN[] = "class ThreadPoolExecutor {\r\n"
                               "    /** execute(Runnable) { corePoolSize } */\r\n"
                               "    void execute(Runnable job) {\r\n"
                               "        log(\"corePoolSize }\", '{'); // corePoolSize\r\n"
                               "        if (fewerThan(corePoolSize))\r\n"
                               "            hire(job);\r\n"
                               "    }\r\n"
                               "    void addWorker() {\r\n"
                               "        look(maximumPoolSize);\r\n"
                               "        lookAgain(maximumPoolSize);\r\n"
                               "    }\r\n"
                               "}\r\n";

// Names and texts in turn.
static void write_zip(const char *name, const char *const *entries)
{
    zipFile zip = zipOpen(home_write(name, ""), APPEND_STATUS_CREATE);
    for (; *entries; entries += 2) {
        zipOpenNewFileInZip(zip, entries[0], NULL, NULL, 0, NULL, 0, NULL, Z_DEFLATED, 1);
        zipWriteInFileInZip(zip, entries[1], (unsigned)strlen(entries[1]));
        zipCloseFileInZip(zip);
    }
    assert_int_equal(zipClose(zip, NULL), ZIP_OK);
}

static void install_without_source(void)
{
    home_write("jdk/bin/java", "");
    home_write("jdk/release", "JAVA_VERSION_DATE=\"2024\"\nJAVA_VERSION=\"17.0.9\"\n");
    g_setenv("JAVA_HOME", home_file("jdk"), TRUE);
}

static void install(void)
{
    install_without_source();
    write_zip("jdk/lib/src.zip",
              WORDS("java.base/java/util/concurrent/ThreadPoolExecutor.java", STAND_IN));
}

static int uninstall(void **state)
{
    g_unsetenv("JAVA_HOME");
    g_setenv("PATH", home_file("bin"), TRUE);
    return close_screens(state);
}

static int line_of(const char *text, const char *method, JavaUse use)
{
    g_autoptr(JavaFile) file = java_file_new(text);
    return java_file_find(file, java_file_method(file, method), use);
}

TEST(a_line_is_found_by_its_method_and_a_whole_name)
{
    static const char text[] = "class A {\n"
                               "  Object field = get();\n"
                               "  int get() { return taken + take(); }\n"
                               "  int get(long wait) throws X, Y {\n"
                               "    take(); /* take() */\n"
                               "    return take();\n"
                               "  }\n"
                               "  class In { int get() { return take(); } }\n"
                               "}\n";
    assert_int_equal(line_of(text, "get()", (JavaUse){.name = "take"}), 2);
    assert_int_equal(line_of(text, "get(long", (JavaUse){.name = "take", .nth = 2, .of = 2}), 5);
    assert_int_equal(line_of(text, "In.get", (JavaUse){.name = "poll|take"}), 7);

    assert_int_equal(line_of(text, "get", (JavaUse){.name = "take"}), NO_LINE);
    assert_int_equal(line_of(text, "get(long", (JavaUse){.name = "take"}), NO_LINE);
    assert_int_equal(line_of(text, "Out.get", (JavaUse){.name = "take"}), NO_LINE);
}

TEST(a_file_that_is_cut_short_never_gives_another_line)
{
    for (size_t length = 0; length < sizeof STAND_IN; length++) {
        g_autofree char *text = g_strndup(STAND_IN, length);
        bool has_method = strstr(text, "hire(job);\r\n    }");
        assert_int_equal(line_of(text, "execute", (JavaUse){.name = "corePoolSize"}),
                         has_method ? 4 : NO_LINE);
    }
}

TEST(jdk_8_is_found_through_a_link_to_its_jre)
{
    g_chmod(home_write("eight/jre/bin/java", ""), 0700);
    home_write("bin/other", "");
    assert_int_equal(symlink(home_file("eight/jre/bin/java"), home_file("bin/java")), 0);
    write_zip("eight/src.zip", WORDS("java/util/concurrent/ThreadPoolExecutor.java", STAND_IN,
                                     "sun/misc/Version.java", "java_version =\n \"1.8.0_392\";"));
    g_setenv("JAVA_HOME", home_file("removed"), TRUE);
    g_autoptr(JdkSource) on_path = jdk_source_open();
    assert_int_equal(on_path->status, JDK_SOURCE_READ);
    assert_string_equal(on_path->version, "1.8.0_392");
    assert_int_equal(on_path->feature, 8);

    install();
    g_autoptr(JdkSource) named = jdk_source_open();
    assert_string_equal(named->version, "17.0.9");
}

TEST(the_key_says_what_to_install_and_finds_it_once_it_is_there)
{
    stage_screen_open("pool single\nexecute");
    assert_contains(settled_after("j"), "No JDK was found");

    install_without_source();
    home_write("jdk/lib/other", "");
    assert_int_equal(symlink("../nowhere.zip", home_file("jdk/lib/src.zip")), 0);
    assert_contains(settled_after("Esc j"), "sudo apt install openjdk-17-source");

    g_unlink(home_file("jdk/lib/src.zip"));
    home_write("jdk/lib/src.zip", "no zip");
    assert_contains(settled_after("Esc j"), "cannot be read from");

    install();
    assert_contains(settled_after("Esc j"), "JDK 17.0.9 · ThreadPoolExecutor.java");
    assert_lacks(settled_after("j"), "ThreadPoolExecutor.java");
}

TEST(the_pane_lights_the_line_of_the_step_or_says_that_it_has_none)
{
    install();
    Stage *stage = stage_screen_open("pool single\nexecute");
    stage_screen_go_to(stage, SITE_EXECUTE_CORE, 1);
    assert_contains(settled_after("j"), "▶    5   if (fewerThan(corePoolSize))");
    assert_contains(offscreen_text(), "but this run follows JDK 21");

    stage_screen_go_to(stage, SITE_ADD_CHECK, 1);
    assert_contains(stage_screen_settled(), "no line that fits this step");
    assert_lacks(offscreen_text(), "│▶  ");
    stage_screen_go_to(stage, SITE_SCRIPT_TASK, 1);
    assert_contains(stage_screen_settled(), "in the caller's own code");

    stage_pick(stage, thread_id(THREAD_SCRIPT, 0));
    assert_contains(stage_screen_settled(), "▷    5");

    stage_screen_open("jdk 17\npool single\nexecute");
    assert_lacks(settled_after("j"), "this run follows");
}

TEST(a_step_outside_the_jdks_classes_says_where_it_is)
{
    install();
    Stage *stage =
        stage_screen_open("pool single\nautotune core=1..2 every=1s\nhorizon 3s\nexecute sleep 9s");
    stage_screen_go_to(stage, SITE_AUTOTUNE_WAIT, 1);
    assert_contains(settled_after("j"), "in the caller's own code");
    assert_contains(settled_after("End"), "the end of the run");

    stage_screen_go_to(stage_screen_open("pool single\nexit"), SITE_JVM_EXIT, 1);
    assert_contains(settled_after("j"), "in the JVM itself");
}

// For each step at that site, its method and the use that is looked for, or "-".
static void assert_places(const char *text, Site site, const char *expected)
{
    Problem problem = {0};
    Scenario *scenario = scenario_parse_text(text, &problem);
    if (!scenario)
        fail_msg("%s in %s", problem.message, text);
    g_autoptr(Session) session = session_open(scenario, false);
    g_autoptr(GString) found = g_string_new(NULL);
    while (session_forward(session)) {
        const Event *event = &session_view(session)->last;
        if (event->step.site != site)
            continue;
        const JdkPlace *place = jdk_place_of(session, event);
        g_string_append_printf(found, "%s%s", found->len ? ", " : "", place ? place->method : "-");
        if (place && place->use.name)
            g_string_append_printf(found, " %s", place->use.name);
        if (place && place->use.nth)
            g_string_append_printf(found, " %d", place->use.nth);
    }
    assert_string_equal(found->str, expected);
}

TEST(a_task_is_run_from_the_line_of_whatever_calls_it)
{
    assert_places("pool core=1 max=1 queue=array(1) policy=caller-runs\n"
                  "execute sleep 1s\nsubmit sleep 1s\nexecute sleep 3s",
                  SITE_TASK_END,
                  "runWorker task.run, run call, CallerRunsPolicy.rejectedExecution run");
    assert_places("pool scheduled(1)\ndelay 1s: sleep 1ms\nscheduleAtFixedRate 1s after 2s: throw",
                  SITE_TASK_START, "run call, runAndReset call");
    assert_places("pool single\nasync sleep 1s", SITE_TASK_START, "-");
}

TEST(a_future_has_a_line_for_each_way_to_end_and_to_wait)
{
    static const char text[] = "pool fixed(3)\nsubmit sleep 1s\nsubmit sleep 2s, throw\n"
                               "submit sleep 9s\nget 1 1ms\nget 2\nshutdownNow";
    assert_places(text, SITE_FUTURE_COMPLETE,
                  "set COMPLETING, setException COMPLETING, set COMPLETING");
    assert_places(
        text, SITE_FUTURE_GET,
        "awaitDone LockSupport.parkNanos, get(long TimeoutException, awaitDone park, get() report");
    assert_places(
        "pool fixed(1) as a\npool forkjoin parallelism=2 as b\nb.submit sleep 1s\na.submit sleep "
        "2s\nget 1\nget 2",
        SITE_FUTURE_GET, "-, -, awaitDone park, get() report");
    assert_places(
        "pool forkjoin parallelism=2 as b\npool fixed(1) as a\nb.submit sleep 1s\na.submit sleep "
        "2s\ncancel 1\ncancel 2",
        SITE_CANCEL_CAS, "-, cancel compareAndSet|compareAndSwapInt");
}

TEST(a_stage_that_is_done_is_not_waited_for)
{
    assert_places("pool single\nasync sleep 1s\nget 1 1ms\nget 1\nget 1 1s", SITE_STAGE_GET,
                  "get(long timedGet, get(long timedGet, get() waitingGet, get() reportGet, "
                  "get(long reportGet");
}

TEST(only_the_policies_of_the_jdk_have_lines)
{
    assert_places("pool core=1 max=1 queue=array(1) policy=discard-oldest\nburst 3 x sleep 1s",
                  SITE_REJECT_STATE, "DiscardOldestPolicy.rejectedExecution isShutdown");
    assert_places("pool single\nshutdown\nexecute", SITE_REJECT_ABORT,
                  "AbortPolicy.rejectedExecution throw");
    assert_places("pool core=1 max=1 queue=eager(1) policy=caller-runs\nburst 3 x sleep 1s",
                  SITE_REJECT_STATE, "-, CallerRunsPolicy.rejectedExecution isShutdown");
    assert_places("pool forkjoin parallelism=1\nshutdown\nexecute", SITE_FJ_PUSH, "-");
}

TEST(setters_and_takers_find_their_own_lines)
{
    assert_places("pool core=1 max=2\nset core=3\nset max=4\nset keepalive=1s", SITE_SET_CHECK,
                  "setCorePoolSize maximumPoolSize, setMaximumPoolSize corePoolSize, "
                  "setKeepAliveTime allowsCoreThreadTimeOut");
    assert_places("pool scheduled(2)\ndelay 1s: sleep 1s\nprestartAll", SITE_GET_TAKE,
                  "DelayedWorkQueue.take awaitNanos, DelayedWorkQueue.take await 2, "
                  "DelayedWorkQueue.take finishPoll, DelayedWorkQueue.take await 1");
}

#define SOURCE_TEST(name) cmocka_unit_test_setup_teardown(name, uninstall, uninstall)

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_is_found_by_its_method_and_a_whole_name),
        cmocka_unit_test(a_file_that_is_cut_short_never_gives_another_line),
        SOURCE_TEST(jdk_8_is_found_through_a_link_to_its_jre),
        SOURCE_TEST(the_key_says_what_to_install_and_finds_it_once_it_is_there),
        SOURCE_TEST(the_pane_lights_the_line_of_the_step_or_says_that_it_has_none),
        SOURCE_TEST(a_step_outside_the_jdks_classes_says_where_it_is),
        cmocka_unit_test(a_task_is_run_from_the_line_of_whatever_calls_it),
        cmocka_unit_test(a_future_has_a_line_for_each_way_to_end_and_to_wait),
        cmocka_unit_test(a_stage_that_is_done_is_not_waited_for),
        cmocka_unit_test(only_the_policies_of_the_jdk_have_lines),
        cmocka_unit_test(setters_and_takers_find_their_own_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
