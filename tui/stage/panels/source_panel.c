// The source on the stage: one pane, or two where there is room.
#include "tui/stage/panels/panel.h"

enum { TWO_SOURCES_ROWS = 20 };

// Of the workers, or of the other threads, the one that stepped last. 0 if there is none.
static ThreadId latest_thread(const View *view, bool worker)
{
    const ThreadView *latest = NULL;
    for (int i = 0; i < view_thread_count(view); i++) {
        const ThreadView *thread = view_thread_at(view, i);
        if (thread_is_worker(thread) == worker && thread->started &&
            (!latest || thread->last_step > latest->last_step))
            latest = thread;
    }
    return latest ? latest->id : 0;
}

// A tall area shows both sides at once: a caller above, a worker below.
static void draw(Area area, const Scene *scene)
{
    const View *view = scene->view;
    SourcePane pane = {.language = scene->source_language};
    ThreadId caller = latest_thread(view, false);
    ThreadId worker = latest_thread(view, true);
    if (area.height >= TWO_SOURCES_ROWS && caller && worker && !scene->presenting) {
        pane.thread = worker;
        pane.focused = worker == view->last.thread;
        source_pane_draw(area_take_bottom(&area, area.height / 2), scene->session, pane);
        pane.thread = caller;
        pane.focused = !pane.focused;
    }
    source_pane_draw(area, scene->session, pane);
}

const Panel source_panel = {
    .name = "source",
    .draw = draw,
    .band = BAND_CODE,
    .least_width = 38,
    .weight = 1,
};
