#include "engine/base/store.h"
#include "tests/support/home.h"
#include "tests/support/test.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static void assert_holds(const char *path, const char *expected)
{
    g_autofree char *text = contents_of(path);
    assert_string_equal(text, expected);
}

TEST(creating_never_overwrites)
{
    Problem problem = {0};
    assert_int_equal(store_create(home_file("a"), "first", &problem), STORE_WRITTEN);
    assert_int_equal(store_create(home_file("a"), "second", &problem), STORE_NAME_TAKEN);
    assert_null(problem.message);
    assert_holds(home_file("a"), "first");
}

TEST(replacing_keeps_a_link_and_the_permissions)
{
    const char *target = home_write("private", "old");
    assert_int_equal(chmod(target, S_IRUSR | S_IWUSR), 0);
    assert_int_equal(symlink(target, home_file("link")), 0);
    assert_true(store_replace(home_file("link"), "new", &(Problem){0}));
    assert_holds(target, "new");
    struct stat status;
    assert_int_equal(stat(target, &status), 0);
    assert_int_equal(status.st_mode & ~S_IFMT, S_IRUSR | S_IWUSR);
}

TEST(a_failed_write_leaves_everything_as_it_was)
{
    home_clear();
    const char *path = home_write("kept", "old");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){.rlim_cur = 4, .rlim_max = usual.rlim_max});
    Problem problem = {0};
    bool replaced = store_replace(path, "more than fits", &problem);
    StoreResult created = store_create(home_file("new"), "more than fits", &(Problem){0});
    setrlimit(RLIMIT_FSIZE, &usual);

    assert_false(replaced);
    assert_non_null(problem.message);
    assert_int_equal(created, STORE_FAILED);
    assert_holds(path, "old");
    g_autoptr(GDir) folder = g_dir_open(home_path(), 0, NULL);
    assert_string_equal(g_dir_read_name(folder), "kept");
    assert_null(g_dir_read_name(folder));
}

TEST(only_an_absolute_state_folder_counts)
{
    g_autofree char *usual = g_build_filename(g_get_home_dir(), ".local/state/poolscope/a", NULL);
    for (const char *const *folder = WORDS("/state", "state", "./state", "~/state", ""); *folder;
         folder++) {
        g_setenv("XDG_STATE_HOME", *folder, TRUE);
        g_autofree char *path = store_state_path("a");
        assert_string_equal(path, **folder == '/' ? "/state/poolscope/a" : usual);
    }
}

TEST(says_what_is_wrong_with_a_path)
{
    Problem missing = {0}, folder = {0};
    assert_int_equal(store_create(home_file("no/such"), "", &missing), STORE_FAILED);
    assert_string_equal(missing.message, "there is no such folder");
    assert_true(store_make_folders(home_file("no/such"), &folder));
    assert_false(store_replace(home_file("no"), "", &folder));
    assert_contains(folder.message, "folder or a device");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(creating_never_overwrites),
        cmocka_unit_test(replacing_keeps_a_link_and_the_permissions),
        cmocka_unit_test(a_failed_write_leaves_everything_as_it_was),
        cmocka_unit_test(only_an_absolute_state_folder_counts),
        cmocka_unit_test(says_what_is_wrong_with_a_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
