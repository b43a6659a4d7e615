#include "engine/jvm/agent_file.h"

#include "engine/base/store.h"

#include <glib.h>
#include <string.h>
#include <zlib.h>

static const unsigned char library[] = {
#ifdef AGENT_BYTES
#include AGENT_BYTES
#endif
    0};

static const size_t library_size = sizeof library - 1;

bool agent_is_built_in(void)
{
    return library_size > 0;
}

char *agent_file_install(Problem *problem)
{
    g_autofree char *path = g_strdup_printf("%s/poolscope/agent-%08lx.so", g_get_user_cache_dir(),
                                            crc32_z(0, library, library_size));
    g_autofree char *there = NULL;
    gsize size = 0;
    if (g_file_get_contents(path, &there, &size, NULL) && size == library_size &&
        memcmp(there, library, size) == 0)
        return g_steal_pointer(&path);
    // Java would take what follows an = for the agent's options.
    if (!strchr(path, '=') && store_make_folders(path, &(Problem){0}) &&
        g_file_set_contents(path, (const char *)library, (gssize)library_size, NULL))
        return g_steal_pointer(&path);
    PROBLEM(problem, (Place){0},
            N_("the recorder cannot be put in %s. Set XDG_CACHE_HOME to a folder that you can "
               "write to"),
            g_get_user_cache_dir());
    return NULL;
}
