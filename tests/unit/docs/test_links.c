// Every link in the manual leads somewhere, and every page can be found from the READMEs.
#include "tests/support/home.h"
#include "tests/support/test.h"
#include "tests/unit/docs/pages.h"

static bool has_anchor(const char *path, const char *anchor)
{
    for (guint i = 0; i < pages_all()->len; i++) {
        const Page *page = pages_all()->pdata[i];
        g_autofree char *own_path = g_canonicalize_filename(page->path, NULL);
        if (strcmp(own_path, path) == 0)
            return g_ptr_array_find_with_equal_func(page->anchors, anchor, g_str_equal, NULL);
    }
    return false;
}

static bool resolves(const Page *page, const char *link)
{
    g_auto(GStrv) parts = g_strsplit(link, "#", 2);
    g_autofree char *folder = g_path_get_dirname(page->path);
    g_autofree char *target = g_build_filename(folder, parts[0], NULL);
    g_autofree char *path = g_canonicalize_filename(*parts[0] ? target : page->path, NULL);
    return parts[1] ? has_anchor(path, parts[1]) : g_file_test(path, G_FILE_TEST_EXISTS);
}

TEST(every_relative_link_resolves)
{
    g_autoptr(GString) broken = g_string_new(NULL);
    for (guint i = 0; i < pages_all()->len; i++) {
        const Page *page = pages_all()->pdata[i];
        for (guint j = 0; j < page->links->len; j++) {
            const char *link = page->links->pdata[j];
            if (!g_uri_peek_scheme(link) && !resolves(page, link))
                g_string_append_printf(broken, "%s: %s\n", page->path, link);
        }
    }
    assert_string_equal(broken->str, "");
}

TEST(both_readmes_list_every_page)
{
    for (const char *const *path = WORDS("README.md", "README.zh.md"); *path; path++) {
        g_autofree char *readme = contents_of(*path);
        for (guint i = 0; i < pages_all()->len; i++) {
            const Page *page = pages_all()->pdata[i];
            // The English README leads to the Chinese pages by way of the Chinese one.
            if (g_str_has_prefix(page->path, "docs/zh/") && strcmp(*path, "README.md") == 0)
                continue;
            if (g_str_has_prefix(page->path, "docs/") && !strstr(readme, page->path))
                fail_msg("%s has no link to %s", *path, page->path);
        }
    }
}

TEST(the_manual_links_to_no_folder_that_is_not_installed)
{
    for (guint i = 0; i < pages_all()->len; i++) {
        const Page *page = pages_all()->pdata[i];
        for (guint j = 0; j < page->links->len; j++) {
            const char *link = page->links->pdata[j];
            if (g_regex_match_simple("^\\.\\./[^#]*/", link, 0, 0))
                fail_msg("%s: %s is not installed", page->path, link);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_relative_link_resolves),
        cmocka_unit_test(both_readmes_list_every_page),
        cmocka_unit_test(the_manual_links_to_no_folder_that_is_not_installed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
