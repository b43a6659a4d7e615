#include "engine/driver/driver.h"
#include "tui/screens/lesson/inside.h"
#include "tui/widgets/prose.h"

static const Lesson *words_of(const LessonScreen *screen)
{
    return lesson_words(screen->lesson, i18n_language());
}

static void update_title(LessonScreen *screen)
{
    const CourseEntry *entry = screen->file.entry;
    const char *title = words_of(screen)->header.title;
    g_free(screen->title);
    screen->title = !entry ? g_strdup(title)
                    : entry->kind == KIND_LESSON
                        ? g_strdup_printf("%d · %s", entry->number, title)
                        : g_strdup_printf(_("Challenge %d · %s"), entry->number, title);
    StageSetup *setup = stage_setup(screen->stage);
    setup->title = screen->title;
    const LessonHooks *hooks = &screen->options.hooks;
    g_free(screen->label);
    screen->label = hooks->label ? hooks->label(hooks->self) : NULL;
    setup->label = lesson_in_what_if(screen) ? _("what if") : screen->label;
}

static void click_answer(void *self, Click click)
{
    if (lesson_is_asking(self))
        lesson_answer(self, click.id - 1);
}

static void draw_pages(LessonScreen *screen, Area area)
{
    Pages *pages = lesson_pane_pages(screen, area.width);
    int count = pages_deal(pages, area.height);
    if (!lesson_in_what_if(screen)) {
        screen->page_count = count;
        screen->page = MIN(screen->page, screen->page_count - 1);
    }
    pages_draw(pages, area, lesson_in_what_if(screen) ? 0 : screen->page, click_answer, screen);
    if (screen->travelling)
        draw_restyle(area, ROLE_DIM);
}

static char *progress_text(const LessonScreen *screen)
{
    GString *text = g_string_new(NULL);
    const Attempt *attempt = &screen->attempt;
    StepNumber step = stage_view(screen->stage)->step;
    if (attempt->par)
        g_string_printf(text, _("steps %u · par %u"),
                        attempt->state == TASK_SOLVED ? attempt->steps
                                                      : step - MIN(step, attempt->start),
                        attempt->par);
    else
        g_string_printf(text, _("stop %d of %d"), screen->section + 1,
                        screen->lesson->section_count);
    if (screen->page_count > 1 && !lesson_in_what_if(screen))
        g_string_append_printf(text, _(" · page %d of %d"), screen->page + 1, screen->page_count);
    return g_string_free(text, FALSE);
}

// The section's title on a rule.
static void draw_heading(const LessonScreen *screen, Area row)
{
    draw_fill(row, ROLE_BORDER, "─");
    g_autofree char *progress = progress_text(screen);
    int right = draw_right(area_inset(row, 1, 0), 0, ROLE_DIM, " %s ", progress);
    g_auto(GStrv) parts = g_strsplit(words_of(screen)->sections[screen->section].title, "`", -1);
    g_autofree char *title = g_strjoinv("", parts);
    if (*title)
        draw_textf(area_take_left(&row, right), 1, 0, ROLE_ACCENT | STYLE_BOLD, " %s ", title);
}

static void draw_recap(LessonScreen *screen, Area area)
{
    draw_text(area_take_top(&area, 1), 1, 0, ROLE_TITLE, screen->title);
    Area heading = area_take_top(&area, 1);
    area_take_top(&area, 1);
    draw_pages(screen, area_inset(area, 1, 0));
    draw_heading(screen, heading);
}

void lesson_draw(void *self, Area area)
{
    LessonScreen *screen = self;
    if (stage_session(screen->stage) != screen->session || session_is_live(screen->session))
        lesson_follow_stage(screen);
    update_title(screen);
    if (lesson_section(screen)->kind == SECTION_RECAP) {
        draw_recap(screen, area);
        return;
    }
    int width = area.width - 2;
    g_autofree char *goal =
        lesson_in_task(screen) ? lesson_goal_markup(screen->lesson, screen->section) : NULL;
    int text_rows = pages_height(lesson_pane_pages(screen, width));
    int most = MAX(LESSON_PANE_ROWS, area.height / 3);
    int goal_rows = goal ? MIN(prose_measure(goal, width), most / 2) + (text_rows > 0) : 0;
    int rows = goal_rows + MAX(text_rows, lesson_pane_least_rows(screen));

    Area pane = stage_draw(screen->stage, area, 1 + MIN(rows, most));
    Area heading = area_take_top(&pane, 1);
    pane = area_inset(pane, 1, 0);
    if (goal)
        draw_prose(area_take_top(&pane, goal_rows), ROLE_ACCENT, goal);
    draw_pages(screen, pane);
    draw_heading(screen, heading);
}
