#include "lessons/builtin/builtin.h"
#include "tests/support/test.h"

static void assert_folder_matches_the_tree(const char *path)
{
    BuiltinFolder folder = builtin_folder(path);
    assert_true(folder.count > 0);
    for (size_t i = 0; i < folder.count; i++) {
        const BuiltinFile *file = &folder.files[i];
        g_autofree char *text = NULL;
        size_t size = 0;
        assert_true(g_file_get_contents(file->path, &text, &size, NULL));
        assert_int_equal(file->size, size);
        assert_string_equal(file->text, text);
        assert_ptr_equal(builtin_find(file->path), file);
        assert_null(strchr(builtin_name(file), '/'));
    }
}

TEST(files_are_built_in_byte_for_byte)
{
    assert_folder_matches_the_tree("lessons");
    assert_folder_matches_the_tree("engine/pool");
    assert_null(builtin_find("lessons/builtin/builtin.c"));
}

TEST(only_whole_names_match)
{
    assert_non_null(builtin_find("engine/pool/executor.c"));
    assert_null(builtin_find("engine/pool/executor"));
    assert_int_equal(builtin_folder("engine/po").count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_are_built_in_byte_for_byte),
        cmocka_unit_test(only_whole_names_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
