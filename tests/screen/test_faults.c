// What the machine does to a program: closed pipes, full disks, no more threads, and a kill.
#include "tests/screen/screens.h"
#include "tests/support/process.h"
#include "tests/support/stage_screen.h"
#include "tests/support/test.h"

#include "engine/sweep/parallel.h"
#include "lessons/study/progress.h"
#include "tests/support/scenarios.h"
#include "tui/screens/home/home.h"
#include "tui/screens/sandbox/kept_runs.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *const printing_commands[] = {
    "--help",
    "run basics",
    "run basics --json",
    "run basics --csv",
    "run basics --trace",
    "explore race --json",
    "sweep basics core=1..3",
    "compare basics race",
    "export basics --java",
    "import Pool.java",
    "lessons",
    "worksheet",
    "progress",
    "export basics --cast",
};

static void assert_each_command_ends(const char *script, int status, const char *complaint)
{
    home_write("Pool.java", "Executors.newFixedThreadPool(2)");
    for (size_t i = 0; i < G_N_ELEMENTS(printing_commands); i++) {
        g_autofree char *line = g_strdup_printf(script, printing_commands[i]);
        g_auto(Finished) run = process_shell(line);
        assert_string_equal(run.err, complaint);
        assert_int_equal(run.status, status);
    }
}

TEST(a_closed_pipe_ends_every_command_quietly)
{
    assert_each_command_ends("trap '' PIPE; rm -f pipe; mkfifo pipe; "
                             "exec 3<> pipe 4> pipe 3<&-; poolscope %s >&4",
                             STATUS_BY_SIGNAL + SIGPIPE, "");
}

TEST(a_full_disk_is_reported_by_every_command)
{
    if (access("/dev/full", W_OK) != 0)
        skip();
    assert_each_command_ends(
        "poolscope %s > /dev/full", STATUS_BAD_INPUT,
        "poolscope: the output could not be written in full: No space left on device\n");
}

static atomic_int threads_left = G_MAXINT;

// Takes the C library's place in this program.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*body)(void *),
                   void *argument)
{
    typeof(pthread_create) *create = dlsym(RTLD_NEXT, "pthread_create");
    return threads_left-- > 0 ? create(thread, attributes, body, argument) : EAGAIN;
}

static int allow_threads(void **state)
{
    threads_left = G_MAXINT;
    return close_screens(state);
}

TEST(a_live_run_with_no_more_threads_ends_as_a_jvm_does)
{
    for (int allowed = 0; allowed < 3; allowed++) {
        for (const char *const *pool = WORDS("pool cached", "pool forkjoin parallelism=8"); *pool;
             pool++) {
            threads_left = allowed;
            g_autofree char *text =
                g_strconcat(*pool, "\nresource none 0\nexecute 5 x use none 1s", NULL);
            g_auto(Played) played = play_text(text, (RunOptions){.live = true});
            assert_int_equal(played.summary.ending, ENDING_OUT_OF_THREADS);
        }
    }
}

static void count_round(void *rounds, int index)
{
    ((atomic_int *)rounds)[index]++;
}

TEST(parallel_work_is_all_done_with_few_threads_or_none)
{
    enum { ROUNDS = 50 };
    for (int allowed = 0; allowed < 2; allowed++) {
        threads_left = allowed;
        atomic_int rounds[ROUNDS] = {0};
        parallel_for(&(Loop){.count = ROUNDS, .run = count_round, .context = rounds});
        for (int i = 0; i < ROUNDS; i++)
            assert_int_equal(rounds[i], 1);
    }
}

TEST(screens_work_without_threads)
{
    threads_left = 0;
    home_screen_open();
    offscreen_pass(1);
    assert_contains(offscreen_text(), "q quit");
    open_sandbox(true);
    assert_contains(settled_after("e End"), "done 1");
    assert_contains(offscreen_text(), "simulated");
}

// The kernel kills the child when it has written the first few bytes of any file.
static void be_killed_while(void (*writing)(void))
{
    pid_t child = fork();
    if (child == 0) {
        signal(SIGXFSZ, SIG_DFL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){.rlim_cur = 8, .rlim_max = 8});
        writing();
        _exit(0);
    }
    int status;
    waitpid(child, &status, 0);
    assert_int_equal(process_shell_status(status), STATUS_BY_SIGNAL + SIGXFSZ);
}

static void save_over_the_old_run(void)
{
    offscreen_press("C-s C-u");
    offscreen_type("~/mine.pool");
    offscreen_press("Enter y");
}

TEST(a_kill_while_a_run_is_saved_leaves_the_old_file_whole)
{
    const char *path = home_write("mine.pool", seven_tasks);
    open_sandbox(false);
    settled_after("e");
    be_killed_while(save_over_the_old_run);
    g_autofree char *kept = contents_of(path);
    assert_string_equal(kept, seven_tasks);

    save_over_the_old_run();
    g_autofree char *saved = contents_of(path);
    assert_contains(saved, "do execute sleep 2s");
}

static void act_first(void)
{
    offscreen_press("e");
}

TEST(a_kill_while_a_run_is_kept_leaves_no_broken_run_to_open)
{
    open_sandbox(false);
    be_killed_while(act_first);
    g_autoptr(GPtrArray) kept = kept_runs_list();
    assert_int_equal(kept->len, 0);
}

static void finish_a_lesson(void)
{
    progress_record((ProgressUpdate){.kind = PROGRESS_FINISHED, .lesson = "second"});
}

TEST(a_kill_while_progress_is_saved_loses_nothing_earlier)
{
    progress_record((ProgressUpdate){.kind = PROGRESS_FINISHED, .lesson = "first"});
    be_killed_while(finish_a_lesson);
    finish_a_lesson(); // the killed copy's lock has gone with it
    progress_refresh();
    assert_true(progress_score("first").finished && progress_score("second").finished);
    assert_null(progress_take_notice().problem.message);
}

#define FAULT_TEST(name) cmocka_unit_test_teardown(name, allow_threads)

int main(void)
{
    const struct CMUnitTest tests[] = {
        FAULT_TEST(a_closed_pipe_ends_every_command_quietly),
        FAULT_TEST(a_full_disk_is_reported_by_every_command),
        FAULT_TEST(a_live_run_with_no_more_threads_ends_as_a_jvm_does),
        FAULT_TEST(parallel_work_is_all_done_with_few_threads_or_none),
        FAULT_TEST(screens_work_without_threads),
        FAULT_TEST(a_kill_while_a_run_is_saved_leaves_the_old_file_whole),
        FAULT_TEST(a_kill_while_a_run_is_kept_leaves_no_broken_run_to_open),
        FAULT_TEST(a_kill_while_progress_is_saved_loses_nothing_earlier),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
