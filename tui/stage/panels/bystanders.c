#include "tui/stage/panels/bystanders.h"

#include "tui/narration/narrate.h"

enum { NAME_END = 6 };

static bool keeps_jvm_alive(const View *view, const ThreadView *thread)
{
    ThreadRole role = thread_role(thread->id);
    return thread->started && !thread->ended &&
           (role == THREAD_SCRIPT ||
            (role == THREAD_WORKER && !view_first_pool(view)->settings.daemon));
}

static char *jvm_status(const View *view)
{
    enum { MOST_NAMED = 3 };
    if (view->ending)
        return g_strdup(_("has exited"));
    if (view->jvm_exiting)
        return g_strdup(_("is exiting"));
    g_autoptr(GString) names = g_string_new(NULL);
    int count = 0;
    for (int i = 0; i < view_thread_count(view) && count <= MOST_NAMED; i++) {
        const ThreadView *thread = view_thread_at(view, i);
        if (keeps_jvm_alive(view, thread))
            g_string_append_printf(names, ", %s",
                                   count++ < MOST_NAMED ? view_thread_name(view, thread->id).text
                                                        : "…");
    }
    if (count == 0)
        return g_strdup(_("is running"));
    return g_strdup_printf(_("kept alive by %s"), names->str + strlen(", "));
}

static void draw_jvm(Area row, const View *view)
{
    draw_text(area_take_left(&row, NAME_END), 1, 0, ROLE_TEXT | STYLE_BOLD, "JVM");
    g_autofree char *status = jvm_status(view);
    int x = draw_text(row, 0, 0, ROLE_WARNING, status);
    if (view_first_pool(view)->settings.daemon)
        x = draw_textf(row, x, 0, ROLE_TEXT, " · %s", _("workers are daemons"));
    if (view->header->has_exit_hook && !view->jvm_exiting && !view->ending)
        draw_textf(row, x, 0, ROLE_TEXT, " · %s", _("shutdown hook not started"));
}

static void draw_waiting_caller(Area row, const Scene *scene, const ThreadView *caller)
{
    int end = draw_selectable_thread(row, scene, caller->id);
    g_autofree char *wait = narrate_wait(scene->view, caller);
    draw_text(row, MAX(end + 1, NAME_END), 0, ROLE_WARNING, wait);
}

void bystanders_draw(Area *area, const Scene *scene, int rows_kept)
{
    const View *view = scene->view;
    if ((scene->details.shows_jvm || view->header->watches_jvm) && area->height > rows_kept)
        draw_jvm(area_take_bottom(area, 1), view);
    for (int i = 0; i < view_thread_count(view) && area->height > rows_kept; i++) {
        const ThreadView *thread = view_thread_at(view, i);
        if (!thread_is_worker(thread) && !thread->ended &&
            (thread->waits == WAIT_FUTURE || thread->waits == WAIT_TERMINATION))
            draw_waiting_caller(area_take_bottom(area, 1), scene, thread);
    }
}
