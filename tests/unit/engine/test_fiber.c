#include "engine/runtime/fiber.h"
#include "tests/support/test.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static Fiber *driver, *running;
static int finished;

static void finish_at_once(void)
{
    finished++;
    fiber_finish(running, driver);
}

static void run(Fiber *fiber)
{
    running = fiber;
    fiber_switch(driver, fiber);
}

// As in a comparison of four runs, of which one is dropped.
TEST(stacks_outnumber_the_mappings_that_linux_allows)
{
    enum { RUNS = 4, FIBERS = RUNS * 10000 };
    driver = fiber_for_caller();
    g_autofree Fiber **fibers = g_new(Fiber *, FIBERS);
    for (int i = 0; i < FIBERS; i++)
        fibers[i] = fiber_new(finish_at_once, 0);
    for (int first = 0; first < RUNS; first++) {
        for (int i = first; i < FIBERS; i += RUNS) {
            run(fibers[i]);
            fiber_free(fibers[i]);
        }
    }
    fiber_free(driver);
    assert_int_equal(finished, FIBERS);
}

static const char *neighbour;

static void note_stack(void)
{
    neighbour = __builtin_frame_address(0);
    finish_at_once();
}

// Goes on until it writes to the stack of the fiber that was made before this one.
__attribute__((noinline)) static int descend(void)
{
    volatile int depth = 1;
    if ((uintptr_t)__builtin_frame_address(0) > (uintptr_t)neighbour)
        depth += descend();
    return depth;
}

static void overflow(void)
{
    descend();
    finish_at_once();
}

TEST(an_overflow_ends_the_program_before_another_fiber_runs)
{
    pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        driver = fiber_for_caller();
        run(fiber_new(note_stack, 0));
        run(fiber_new(overflow, 0));
        _exit(0);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status));
    assert_true(WTERMSIG(status) == SIGTRAP || WTERMSIG(status) == SIGABRT); // g_error() has both
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stacks_outnumber_the_mappings_that_linux_allows),
        cmocka_unit_test(an_overflow_ends_the_program_before_another_fiber_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
