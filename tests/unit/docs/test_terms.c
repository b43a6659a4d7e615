// The Chinese keeps to its table of terms.
#include "tests/support/test.h"

#include <glib.h>
#include <glob.h>
#include <stdio.h>

#define TABLE "docs/zh/terms.md"

typedef struct {
    char *wrong;
    char *right;
} Term;

static GStrv lines_of(const char *path)
{
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return g_strsplit(text, "\n", -1);
}

static void term_clear(void *term)
{
    g_free(((Term *)term)->wrong);
    g_free(((Term *)term)->right);
}

static GArray *read_terms(void)
{
    GArray *terms = g_array_new(FALSE, FALSE, sizeof(Term));
    g_array_set_clear_func(terms, term_clear);
    g_auto(GStrv) lines = lines_of(TABLE);
    for (char **line = lines; *line; line++) {
        if (!g_str_has_prefix(*line, "| ") || g_str_has_prefix(*line, "| English |"))
            continue;
        g_auto(GStrv) cells = g_strsplit(*line, "|", -1);
        assert_int_equal(g_strv_length(cells), 5);
        g_auto(GStrv) forms = g_strsplit(g_strstrip(cells[3]), "、", -1);
        for (char **form = forms; *form; form++) {
            Term term = {g_strdup(*form), g_strdup(g_strstrip(cells[2]))};
            g_array_append_val(terms, term);
        }
    }
    return terms;
}

// Keywords are exempt, because people search by every name that a thing has.
static char *complaints_about(const GArray *terms, const char *path, char *const *lines)
{
    GString *complaints = g_string_new(NULL);
    for (guint number = 0; lines[number]; number++) {
        if (g_str_has_prefix(lines[number], "keywords:"))
            continue;
        for (guint i = 0; i < terms->len; i++) {
            const Term *term = &g_array_index(terms, Term, i);
            if (strstr(lines[number], term->wrong))
                g_string_append_printf(complaints, "%s:%u: %s -> %s\n", path, number + 1,
                                       term->wrong, term->right);
        }
    }
    return g_string_free(complaints, FALSE);
}

TEST(a_wrong_form_is_named_with_its_place_and_the_right_one)
{
    g_autoptr(GArray) terms = read_terms();
    g_auto(GStrv) lines = g_strsplit("keywords: 反压\n这就是反压。\n这就是背压。", "\n", -1);
    g_autofree char *complaints = complaints_about(terms, "a.md", lines);
    assert_string_equal(complaints, "a.md:2: 反压 -> 背压\n");
}

TEST(no_chinese_text_uses_a_form_that_the_table_forbids)
{
    static const char *const patterns[] = {
        "tui/po/zh/*.po",
        "tui/narration/phrases/*.txt",
        "lessons/content/*/zh/*",
        "lessons/content/examples/*.pool",
        "lessons/content/playlists/*",
        "README.zh.md",
        "docs/zh/*.md",
    };
    g_autoptr(GArray) terms = read_terms();
    guint faulty_files = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++) {
        glob_t found;
        assert_int_equal(glob(patterns[i], 0, NULL, &found), 0);
        for (char **path = found.gl_pathv; *path; path++) {
            if (strcmp(*path, TABLE) == 0)
                continue;
            g_auto(GStrv) lines = lines_of(*path);
            g_autofree char *complaints = complaints_about(terms, *path, lines);
            fputs(complaints, stderr);
            faulty_files += *complaints != '\0';
        }
        globfree(&found);
    }
    if (faulty_files > 0)
        fail_msg("%u files depart from " TABLE, faulty_files);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_form_is_named_with_its_place_and_the_right_one),
        cmocka_unit_test(no_chinese_text_uses_a_form_that_the_table_forbids),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
