#include "tui/screens/home/start_panel.h"

#include "tui/screens/study/practice.h"
#include "tui/screens/study/tracking.h"
#include "tui/widgets/prose.h"
#include "tui/widgets/ui.h"

enum { WIDEST = 100, BUTTON_COLUMNS = 9 };

void start_panel_clear(StartPanel *panel)
{
    lesson_file_clear(&panel->next);
}

void start_panel_refresh(StartPanel *panel)
{
    progress_refresh();
    tracking_show_notice();
    start_panel_clear(panel);
    *panel = (StartPanel){.next = path_next_to_take(),
                          .is_begun = progress_latest_lesson(),
                          .tally = path_tally(course_order(KIND_LESSON)),
                          .due = practice_due_count()};
}

static char *headline(const StartPanel *panel)
{
    const CourseEntry *entry = panel->next.entry;
    if (!panel->next.path)
        return g_strdup(_("You have finished the course. Keep sharp with the drill"));
    if (!entry) {
        g_autofree char *name = g_filename_display_basename(panel->next.path);
        return g_strdup_printf(_("Continue: %s"), name);
    }
    return g_strdup_printf(entry->kind == KIND_CHALLENGE  ? _("Continue with challenge %d: %s")
                           : entry->kind == KIND_INCIDENT ? _("Continue with incident %d: %s")
                           : panel->is_begun              ? _("Continue with lesson %d: %s")
                                                          : _("Begin with lesson %d: %s"),
                           entry->number, course_header(entry, i18n_language())->title);
}

static const char *summary(const StartPanel *panel)
{
    if (panel->next.entry)
        return course_header(panel->next.entry, i18n_language())->summary;
    return panel->next.path ? _("Go on from where you stopped.")
                            : _("What happens next? Endless small pools to predict.");
}

static void draw_progress(const StartPanel *panel, Area edge)
{
    if (!panel->is_begun)
        return;
    PathTally tally = panel->tally;
    int start = draw_right(edge, 0, ROLE_DIM, _(" %d of %d lessons done, %d learnt "),
                           tally.lessons_finished, tally.lessons, tally.learnt);
    if (panel->due)
        draw_right(area_take_left(&edge, start - 1), 0, ROLE_WARNING, _(" %d to review "),
                   panel->due);
}

static void draw_track(const StartPanel *panel, Area edge)
{
    const CourseEntry *next = panel->next.entry;
    if (panel->is_begun && !path_is_on_track(next))
        return;
    CourseOrder track = path_short_track();
    int x = draw_textf(edge, 0, 0, ROLE_ACCENT | STYLE_BOLD, " %s ", _("The short track"));
    for (int i = 0; i < track.count; i++) {
        bool is_done = progress_entry_score(track.entries[i]).finished;
        if (track.entries[i] == next)
            x = draw_text(edge, x, 0, ROLE_TITLE, "◆");
        else
            x = draw_text(edge, x, 0, is_done ? ROLE_ACCENT : ROLE_DIM, is_done ? "●" : "○");
    }
    draw_textf(edge, x, 0, ROLE_DIM, " %d/%d ", course_place_in(track, next) + 1, track.count);
}

void start_panel_draw(const StartPanel *panel, Area area)
{
    area = area_centered(area, MIN(area.width, WIDEST), area.height);
    area_presses_key(area, KEY_ENTER);
    Area inside = area_inset(draw_box(area, ROLE_ACCENT, NULL), 1, 0);
    Area edge = area_row(area_inset(area, 2, 0), area.height - 1);
    draw_textf(edge, draw_text(edge, 0, 0, ROLE_KEY, " j "), 0, ROLE_DIM, "%s ",
               _("choose your JDK"));
    draw_progress(panel, edge);
    draw_track(panel, area_row(area_inset(area, 2, 0), 0));
    draw_text(area_take_left(&inside, BUTTON_COLUMNS), 0, 0, ROLE_KEY | STYLE_REVERSE, " Enter ");
    g_autofree char *title = headline(panel);
    draw_text(area_take_top(&inside, 1), 0, 0, ROLE_TITLE, title);
    draw_prose(inside, ROLE_TEXT, summary(panel));
}
