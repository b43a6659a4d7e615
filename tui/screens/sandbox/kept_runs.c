#include "tui/screens/sandbox/kept_runs.h"

#include "engine/base/read_file.h"
#include "engine/base/store.h"
#include "tui/screens/sandbox/save.h"
#include "tui/widgets/ui.h"

#define KEPT_FOLDER "runs"

// The new file's path, or NULL and a problem.
static char *write_kept(const char *text, Problem *problem)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *name = g_date_time_format(now, KEPT_FOLDER "/%Y-%m-%d-%H%M%S");
    g_autofree char *stem = store_state_path(name);
    StoreResult result = store_make_folders(stem, problem) ? STORE_NAME_TAKEN : STORE_FAILED;
    for (int number = 1; result == STORE_NAME_TAKEN; number++) {
        g_autofree char *path = save_numbered_path(stem, number);
        result = store_create(path, text, problem);
        if (result == STORE_WRITTEN)
            return g_steal_pointer(&path);
    }
    return NULL;
}

void kept_runs_add(const Session *session)
{
    g_autofree char *text = session_save(session);
    g_autofree char *caveat = save_cut_to_fit(text);
    Problem problem = {0};
    g_autofree char *path = write_kept(text, &problem);
    if (!path) {
        g_autofree char *reason = i18n_problem(&problem);
        ui_toast(ROLE_BAD, _("Your run could not be kept: %s. It will be printed when you quit."),
                 reason);
        ui_print_on_exit(_("Your run could not be kept: %s. Copy it from here:\n\n%s"), reason,
                         text);
        return;
    }
    g_autofree char *message = g_strdup_printf(_("Your run is kept in %s"), path);
    g_autofree char *whole = g_strjoin("\n", message, caveat, NULL);
    ui_toast(ROLE_ACCENT, "%s", whole);
    ui_print_on_exit("%s", whole);
}

GPtrArray *kept_runs_list(void)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *folder = store_state_path(KEPT_FOLDER);
    g_autoptr(GPtrArray) names = folder_list(folder);
    for (guint i = names ? names->len : 0; i-- > 0;)
        if (path_has_extension(names->pdata[i], SAVE_EXTENSION))
            g_ptr_array_add(paths, g_build_filename(folder, names->pdata[i], NULL));
    return paths;
}
