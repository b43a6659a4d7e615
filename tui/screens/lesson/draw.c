#include "engine/driver/driver.h"
#include "tui/screens/lesson/internal.h"
#include "tui/screens/lesson/turn_menu.h"
#include "tui/text/text.h"
#include "tui/widgets/prose.h"
#include "tui/widgets/ui.h"

enum {
    TEXT_SHARE = 4,
    JAVA_LEAST_ROWS = 4,
    ROWS_FOR_GAP = 5,
    LEAST_ROWS_UNDER_GOAL = 2,
    HEADING_MARGINS = 6,
    OUTLINE_MARGINS = 3,
    SCENE_OVER_RECAP_ROWS = 9
};

static const Lesson *words_of(const LessonScreen *screen)
{
    return lesson_words(screen->lesson, i18n_language());
}

static void update_title(LessonScreen *screen)
{
    const CourseEntry *entry = screen->file.entry;
    const char *title = words_of(screen)->header.title;
    g_free(screen->title);
    screen->title = !entry
                        ? g_strdup(title)
                        : g_strdup_printf(entry->kind == KIND_LESSON     ? "%d · %s"
                                          : entry->kind == KIND_INCIDENT ? _("Incident %d · %s")
                                                                         : _("Challenge %d · %s"),
                                          entry->number, title);
    StageSetup *setup = stage_setup(screen->stage);
    setup->title = screen->title;
    const LessonHooks *hooks = &screen->options.hooks;
    g_free(screen->label);
    screen->label = hooks->label ? hooks->label(hooks->self, &screen->file) : NULL;
    setup->label = lesson_in_what_if(screen) ? _("what if") : screen->label;
}

static void click_answer(void *self, Click click)
{
    if (lesson_is_asking(self) && click.id != QUESTION_NUMBER_FIELD)
        lesson_choose_answer(self, click.id - 1);
    else if (lesson_is_restoring(self))
        lesson_restore_toggle(self, click.id - 1);
}

// Returns the rows that the page leaves unused.
static Area draw_pages(LessonScreen *screen, Area area)
{
    Pages *pages = lesson_pane_pages(screen, area.width);
    int count = pages_split(pages, area.height);
    if (!lesson_in_what_if(screen)) {
        screen->page_count = count;
        screen->page = MIN(screen->page, screen->page_count - 1);
    }
    pages_draw(pages, area, lesson_in_what_if(screen) ? 0 : screen->page, click_answer, screen);
    if (ui_mouse() && lesson_is_asking(screen))
        question_draw_keypad(pages_place(pages, area, screen->page, QUESTION_NUMBER_FIELD));
    if (screen->travelling)
        draw_restyle(area, ROLE_DIM);
    area_take_top(&area, pages_rows_on(pages, lesson_in_what_if(screen) ? 0 : screen->page));
    return area;
}

static char *progress_text(const LessonScreen *screen, bool is_short)
{
    GString *text = g_string_new(NULL);
    const Attempt *attempt = &screen->attempt;
    StepNumber step = stage_view(screen->stage)->step;
    if (attempt->score.step_par)
        g_string_printf(text, _("thread switches %d · par %d"),
                        attempt->state == TASK_SOLVED
                            ? attempt->score.switches
                            : switches_between(stage_session(screen->stage), attempt->start, step),
                        attempt->score.switch_par);
    else if (!is_short && screen->lesson->section_count > 1)
        g_string_printf(text, _("stop %d of %d"), screen->section + 1,
                        screen->lesson->section_count);
    if (screen->page_count > 1 && !lesson_in_what_if(screen))
        g_string_append_printf(text, _(" · page %d of %d"), screen->page + 1, screen->page_count);
    if (g_str_has_prefix(text->str, " · "))
        g_string_erase(text, 0, strlen(" · "));
    return g_string_free(text, FALSE);
}

static char *title_of(const LessonScreen *screen, int section)
{
    g_auto(GStrv) parts = g_strsplit(words_of(screen)->sections[section].title, "`", -1);
    return g_strjoinv("", parts);
}

// The section's title on a rule.
static void draw_heading(const LessonScreen *screen, Area row)
{
    g_autofree char *title = title_of(screen, screen->section);
    g_autofree char *progress = progress_text(screen, false);
    if (text_width(title) + text_width(progress) + HEADING_MARGINS > row.width) {
        g_free(progress);
        progress = progress_text(screen, true);
    }
    draw_fill(row, ROLE_BORDER, "─");
    int right =
        *progress ? draw_right(area_inset(row, 1, 0), 0, ROLE_DIM, " %s ", progress) : row.width;
    if (*title)
        draw_textf(area_take_left(&row, right), 1, 0, ROLE_ACCENT | STYLE_BOLD, " %s ", title);
}

// The latest stops, each with how its question went, in as few columns as the rows allow.
static void draw_outline(const LessonScreen *screen, Area area)
{
    area_take_top(&area, area.height > screen->section + 1 && area.canvas->height > UI_MIN_HEIGHT);
    int first = screen->file.first_section, rows = area.height - 1, widest = 0;
    for (int i = first; i < screen->section; i++) {
        g_autofree char *title = title_of(screen, i);
        widest = MAX(widest, text_width(title) + OUTLINE_MARGINS);
    }
    if (rows < 1 || widest == 0)
        return;
    int columns = CLAMP(area.width / widest, 1, (screen->section - first + rows - 1) / rows);
    first = MAX(first, screen->section - rows * columns);
    int count = screen->section - first;
    Area rule = area_take_top(&area, 1);
    draw_fill(rule, ROLE_BORDER, "─");
    draw_textf(rule, 0, 0, ROLE_DIM, "%s ", _("In this lesson"));
    for (int i = 0; i < count; i++) {
        bool is_right = lesson_was_right(screen, first + i);
        Area cell = area_row(area_column(area, i / rows, columns), i % rows);
        g_autofree char *title = title_of(screen, first + i);
        if (response_is_empty(&screen->responses[first + i]))
            draw_text(cell, 0, 0, ROLE_ACCENT, "●");
        else
            draw_text(cell, 0, 0, is_right ? ROLE_GOOD : ROLE_BAD, is_right ? "✓" : "✗");
        draw_text(cell, 2, 0, ROLE_TEXT, title);
    }
}

Area lesson_draw_scene_alone(LessonScreen *screen, Area area, int text_rows)
{
    StageSetup *setup = stage_setup(screen->stage);
    setup->hides_panes = setup->hides_caption = true;
    Area rest = stage_draw(screen->stage, area, text_rows);
    setup->hides_panes = setup->hides_caption = false;
    return rest;
}

static void draw_recap(LessonScreen *screen, Area area)
{
    // A tall screen keeps the scene in sight.
    int rows = pages_height(lesson_pane_pages(screen, area.width - 2)) + 1;
    if (area.height > rows + SCENE_OVER_RECAP_ROWS)
        area = lesson_draw_scene_alone(screen, area, rows);
    else
        draw_text(area_take_top(&area, 1), 1, 0, ROLE_TITLE, screen->title);
    Area heading = area_take_top(&area, 1);
    draw_outline(screen, draw_pages(screen, area_inset(area, 1, 0)));
    draw_heading(screen, heading);
}

static void draw_editing(LessonScreen *screen, Area area)
{
    int rows = pages_height(lesson_pane_pages(screen, area.width - 2));
    area = lesson_mend_draw(screen, area, 1 + CLAMP(rows, LESSON_MEND_ROWS, LESSON_PANE_ROWS));
    Area heading = area_take_top(&area, 1);
    Area unused = draw_pages(screen, area_inset(area, 1, 0));
    if (unused.height >= ROWS_FOR_GAP)
        draw_outline(screen, area_take_bottom(&unused, unused.height - 1));
    draw_heading(screen, heading);
}

void lesson_draw(void *self, Area area)
{
    LessonScreen *screen = self;
    if (stage_session(screen->stage) != screen->session || session_is_live(screen->session))
        lesson_follow_stage(screen);
    update_title(screen);
    lesson_aim_at_track(screen);
    if (lesson_section(screen)->kind == SECTION_RECAP) {
        draw_recap(screen, area);
        return;
    }
    if (lesson_is_editing(screen)) {
        draw_editing(screen, area);
        return;
    }
    lesson_restore_tell_verdict(screen);
    int width = stage_text_width(screen->stage, area) - 2;
    g_autofree char *goal =
        lesson_section(screen)->goal ? lesson_goal_markup(screen->lesson, screen->section) : NULL;
    int rows = MAX(LESSON_PANE_ROWS, area.height / TEXT_SHARE);
    int goal_rows = goal ? MIN(prose_measure(goal, width), rows / 2) + 1 : 0;
    if (lesson_offers_turns(screen)) {
        lesson_challenge_draw(screen, area_take_bottom(&area, TURN_MENU_ROWS));
        goal_rows--;
        rows = MAX(rows - TURN_MENU_ROWS, goal_rows + LEAST_ROWS_UNDER_GOAL);
    }
    Area pane = stage_draw(screen->stage, area, 1 + rows);
    Area heading = area_take_top(&pane, 1);
    pane = area_inset(pane, 1, 0);
    if (goal)
        draw_prose(area_take_top(&pane, goal_rows), ROLE_ACCENT, goal);
    Area unused = draw_pages(screen, pane);
    draw_heading(screen, heading);
    if (unused.height >= JAVA_LEAST_ROWS) {
        area_take_top(&unused, unused.height >= ROWS_FOR_GAP);
        Area rest = {unused.canvas, heading.x, unused.y, heading.width, unused.height};
        // A taller screen has margins, which these rows join.
        if (!stage_fill(screen->stage, rest) && area.canvas->height == UI_MIN_HEIGHT &&
            unused.height >= ROWS_FOR_GAP)
            draw_outline(screen, unused);
    }
}
