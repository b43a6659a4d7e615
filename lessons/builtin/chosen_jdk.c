#include "lessons/builtin/chosen_jdk.h"

#include "engine/base/read_file.h"
#include "engine/base/store.h"
#include "engine/scenario/scenario.h"

static const char FILE_NAME[] = "jdk";

static Jdk chosen = DEFAULT_JDK;

Jdk chosen_jdk(void)
{
    return chosen;
}

void chosen_jdk_set(Jdk jdk)
{
    chosen = jdk;
}

void chosen_jdk_load(void)
{
    g_autofree char *path = store_state_path(FILE_NAME);
    size_t size;
    g_autofree char *text =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? file_read(path, &size, &(Problem){0}) : NULL;
    Jdk saved = jdk_numbered(text ? g_ascii_strtoll(text, NULL, 10) : 0);
    if (saved)
        chosen = saved;
}

bool chosen_jdk_save(Problem *problem)
{
    g_autofree char *path = store_state_path(FILE_NAME);
    g_autofree char *text = g_strdup_printf("%d\n", chosen);
    return store_make_folders(path, problem) && store_replace(path, text, problem);
}
