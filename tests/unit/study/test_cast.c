// A recording is the same however busy the machine is.
#include "tests/support/process.h"
#include "tests/support/test.h"
#include "tui/cli/teaching/cast.h"
#include "tui/screens/features.h"

#include <fcntl.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

// In this program a minute passes between any two looks at the clock.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the library's are reserved
int clock_gettime(clockid_t clock G_GNUC_UNUSED, struct timespec *now)
{
    static time_t minutes;
    *now = (struct timespec){.tv_sec = ++minutes * 60};
    return 0;
}

static char *cast_on_a_busy_machine(const CourseEntry *entry)
{
    const char *path = home_write("a.cast", "");
    fflush(stdout);
    int usual = dup(STDOUT_FILENO), file = open(path, O_WRONLY);
    dup2(file, STDOUT_FILENO);
    g_autofree char *fault = cast_lesson(lesson_file_built_in(entry));
    fflush(stdout);
    dup2(usual, STDOUT_FILENO);
    close(file);
    close(usual);
    assert_null(fault);
    return contents_of(path);
}

TEST(every_lesson_and_challenge_gives_one_recording)
{
    for (LessonKind kind = 0; kind < KIND_COUNT; kind++) {
        CourseList list = course_list(kind);
        for (const CourseEntry *entry = list.entries; entry < list.entries + list.count; entry++) {
            g_auto(Finished) usual = RUN("export", course_label(entry).text, "--cast");
            g_autofree char *busy = cast_on_a_busy_machine(entry);
            if (strcmp(busy, usual.out) != 0)
                fail_msg("the recordings of %s differ", entry->name);
        }
    }
}

int main(void)
{
    features_register();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_lesson_and_challenge_gives_one_recording),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
