#include "tui/screens/study/follower.h"

#include "lessons/study/cue.h"
#include "tui/widgets/prose.h"
#include "tui/widgets/scroll.h"
#include "tui/widgets/ui.h"

enum { LOOK_MS = 200, WIDEST = 100, WAITING_WIDTH = 66 };

typedef struct {
    Cue cue;
    bool has_cue;
    Scroll scroll;
} Follower;

static void look(void *self, double seconds G_GNUC_UNUSED)
{
    Follower *follower = self;
    g_auto(Cue) before = follower->cue;
    follower->has_cue = cue_read(&follower->cue);
    if (g_strcmp0(before.in[0].notes, follower->cue.in[0].notes) != 0)
        follower->scroll.top = 0;
}

static void draw_waiting(Area area)
{
    const char *text = _("# Waiting for the presenter\n\n"
                         "Start a lesson in the terminal that is on the projector:\n\n"
                         "  `poolscope lesson class`\n"
                         "  `poolscope lesson 3 --present`\n\n"
                         "This window then follows it, with your notes, the answer to each "
                         "question, and what the next click does.");
    draw_prose(area_centered(area, WAITING_WIDTH, prose_measure(text, WAITING_WIDTH)), ROLE_TEXT,
               text);
}

static void draw(void *self, Area area)
{
    Follower *follower = self;
    if (!follower->has_cue) {
        draw_waiting(area);
        return;
    }
    const CueWords *words = &follower->cue.in[i18n_language()];
    area = area_centered(area, MIN(area.width, WIDEST), area.height);
    Area top = area_inset(area_take_top(&area, 1), 1, 0);
    int minutes = (int)(MAX(g_get_real_time() - follower->cue.began, 0) / G_TIME_SPAN_MINUTE);
    top.width = draw_right(top, 0, ROLE_DIM, _(" %d min so far"), minutes);
    draw_text(top, 0, 0, ROLE_TITLE, words->lesson);

    // The next click stands above the notes, so that it is always in one place.
    Area inside = area_inset(draw_box(area, ROLE_ACCENT, words->stop), 1, 0);
    area_take_top(&inside, draw_prose(inside, ROLE_WARNING, words->next_click));
    draw_fill(area_take_top(&inside, 1), ROLE_BORDER, "─");
    g_autoptr(Prose) notes = prose_new(*words->notes ? words->notes : _("This stop has no notes."),
                                       inside.width - SCROLLBAR_COLUMNS);
    scroll_fit(&follower->scroll, &inside, prose_height(notes));
    prose_draw(notes, inside, -follower->scroll.top, *words->notes ? ROLE_TEXT : ROLE_DIM);
}

static void add_actions(void *self, ActionSet *set)
{
    actions_add(set, &scroll_actions, &((Follower *)self)->scroll);
}

static int frame_ms(void *self G_GNUC_UNUSED)
{
    return LOOK_MS;
}

static void destroy(void *self)
{
    cue_clear(&((Follower *)self)->cue);
    g_free(self);
}

void follower_open(void)
{
    static const ScreenType type = {
        .about = N_("This window follows the lesson that you present from another terminal on "
                    "this computer. Keep it off the projector."),
        .draw = draw,
        .actions = add_actions,
        .frame_ms = frame_ms,
        .tick = look,
        .destroy = destroy,
    };
    Follower *follower = g_new0(Follower, 1);
    look(follower, 0);
    ui_push(&type, follower);
}
