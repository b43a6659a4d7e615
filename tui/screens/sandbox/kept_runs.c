#include "tui/screens/sandbox/kept_runs.h"

#include "engine/base/platform.h"
#include "engine/base/read_file.h"
#include "engine/base/store.h"
#include "tui/screens/sandbox/save.h"
#include "tui/widgets/ui.h"

#define KEPT_FOLDER "runs"

static GSList *open_paths;

static Journal *create_journal(const Session *session, Problem *problem)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *name = g_date_time_format(now, KEPT_FOLDER "/%Y-%m-%d-%H%M%S");
    g_autofree char *stem = store_state_path(name);
    Journal *journal = NULL;
    store_make_folders(stem, problem);
    for (int number = 1; !journal && !problem->message; number++) {
        g_autofree char *path = save_numbered_path(stem, number);
        journal = journal_create(path, session, problem);
    }
    if (journal)
        open_paths = g_slist_prepend(open_paths, (char *)journal_path(journal));
    return journal;
}

static bool write_kept(KeptRun *kept, const Session *session, Problem *problem)
{
    if (kept->journal)
        return journal_update(kept->journal, session, problem);
    return (kept->journal = create_journal(session, problem));
}

static void say_not_kept(const Problem *problem)
{
    g_autofree char *reason = i18n_problem(problem);
    ui_toast(ROLE_BAD, _("Your run could not be kept: %s. It will be printed when you quit."),
             reason);
}

void kept_run_update(KeptRun *kept, const Session *session)
{
    if (kept->has_failed && kept->failed_edits == session_edits(session))
        return;
    Problem problem = {0};
    bool written = write_kept(kept, session, &problem);
    if (!written && !kept->has_failed)
        say_not_kept(&problem);
    kept->has_failed = !written;
    kept->failed_edits = session_edits(session);
}

static void end_journal(KeptRun *kept, void (*end)(Journal *journal))
{
    if (kept->journal) {
        open_paths = g_slist_remove(open_paths, journal_path(kept->journal));
        end(kept->journal);
    }
    *kept = (KeptRun){0};
}

void kept_run_finish(KeptRun *kept, const Session *session)
{
    Problem problem = {0};
    if (write_kept(kept, session, &problem)) {
        g_autofree char *message =
            platform.has_shell
                ? g_strdup_printf(_("Your run is kept in %s"), journal_path(kept->journal))
                : g_strdup(_("Your run is kept in this browser. The sandbox's menu opens it."));
        ui_toast(ROLE_ACCENT, "%s", message);
        ui_print_on_exit("%s", message);
    } else {
        g_autofree char *reason = i18n_problem(&problem);
        g_autofree char *text = session_save(session);
        say_not_kept(&problem);
        ui_print_on_exit(_("Your run could not be kept: %s. Copy it from here:\n\n%s"), reason,
                         text);
    }
    end_journal(kept, journal_close);
}

void kept_run_discard(KeptRun *kept)
{
    end_journal(kept, journal_delete);
}

GPtrArray *kept_runs_list(void)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *folder = store_state_path(KEPT_FOLDER);
    g_autoptr(GPtrArray) names = folder_list(folder);
    for (guint i = names ? names->len : 0; i-- > 0;) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        if (path_has_extension(path, SAVE_EXTENSION) &&
            !g_slist_find_custom(open_paths, path, (GCompareFunc)g_strcmp0))
            g_ptr_array_add(paths, g_steal_pointer(&path));
    }
    return paths;
}
