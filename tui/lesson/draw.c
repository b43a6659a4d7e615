#include "tui/lesson/inside.h"
#include "tui/widgets/prose.h"

// Longer lines are hard to read.
enum { WIDEST_TEXT = 110, ENDLESS_ROWS = 1 << 24 };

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

static void write_ending(const LessonScreen *screen, Pages *pages)
{
    int right = 0, answered = 0;
    for (int i = 0; i < screen->lesson->section_count; i++) {
        answered += screen->answers[i] != NO_ANSWER;
        right += screen->answers[i] != NO_ANSWER &&
                 screen->answers[i] == screen->lesson->sections[i].question.right;
    }
    g_autoptr(GString) line = g_string_new(NULL);
    if (answered)
        g_string_printf(line, _("You predicted %d of %d.  "), right, answered);
    const CourseEntry *next = screen->next.entry;
    if (next) {
        g_autofree char *title = prose_escape(course_header(next, i18n_language())->title);
        g_string_append_printf(line, _("Next: **%d · %s**"), next->number, title);
    }
    if (line->len)
        pages_add(pages, ROLE_TEXT, line->str);
}

static bool is_at_dead_end(const LessonScreen *screen)
{
    return stage_setup(screen->stage)->schedule_only && screen->attempt.state == TASK_OPEN &&
           session_next_time(stage_session(screen->stage)) == FOREVER;
}

static Pages *write_pages(const LessonScreen *screen, int width, int rows)
{
    Pages *pages = pages_new(MIN(width, WIDEST_TEXT), rows);
    if (lesson_in_what_if(screen)) {
        pages_add(pages, ROLE_WARNING,
                  _("**What if?** Try anything. **Backspace** returns to this stop, as it was."));
        return pages;
    }
    g_autofree char *advice = lesson_task_advice(screen);
    Reading reading = {
        .earlier_answer = screen->section > 0 ? screen->answers[screen->section - 1] : NO_ANSWER,
        .selected = screen->selected,
        .hint = advice ? 0 : screen->attempt.hint,
        .is_busy = stage_picked(screen->stage) && screen->branched &&
                   (screen->attempt.hint || advice || is_at_dead_end(screen)),
        .task = screen->attempt.state,
    };
    lesson_write_section(pages, screen->lesson, screen->section, reading);
    if (advice)
        pages_add(pages, ROLE_WARNING, advice);
    else if (is_at_dead_end(screen))
        pages_add(
            pages, ROLE_WARNING,
            _("Nothing more can happen. `←` takes a step back, and **Backspace** starts over."));
    if (lesson_section(screen)->kind == SECTION_RECAP && lesson_is_last(screen))
        write_ending(screen, pages);
    return pages;
}

static void click_answer(void *self, Click click)
{
    if (lesson_is_asking(self))
        lesson_answer(self, click.id - 1);
}

static void draw_pages(LessonScreen *screen, Area area)
{
    g_autoptr(Pages) pages = write_pages(screen, area.width, area.height);
    if (!lesson_in_what_if(screen)) {
        screen->page_count = pages_count(pages);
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

static int opening_rows(const Lesson *lesson, int section, int width)
{
    g_autoptr(Pages) pages = pages_new(MIN(width, WIDEST_TEXT), ENDLESS_ROWS);
    lesson_write_section(pages, lesson, section,
                         (Reading){.earlier_answer = NO_ANSWER, .selected = NO_ANSWER});
    return pages_height(pages);
}

// Stops that show the same panels ask for the same rows, so that the picture holds still.
static int steady_rows(const LessonScreen *screen, int width)
{
    const Lesson *lesson = screen->lesson;
    int rows = 0;
    for (int i = 0; i < lesson->section_count && rows < LESSON_PANE_ROWS; i++) {
        PanelSet panels;
        lesson_panels(lesson, i, &panels, &(Problem){0});
        if (lesson->sections[i].kind == SECTION_STOP &&
            panels == stage_setup(screen->stage)->panels)
            rows = MAX(rows, opening_rows(lesson, i, width));
    }
    return rows;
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
    g_autoptr(Pages) whole = write_pages(screen, width, ENDLESS_ROWS);
    int most = MAX(LESSON_PANE_ROWS, area.height / 3);
    int goal_rows =
        goal ? MIN(prose_measure(goal, width), most / 2) + (pages_height(whole) > 0) : 0;
    int rows = goal_rows + pages_height(whole);
    if (goal)
        rows = MAX(rows, goal_rows + opening_rows(screen->lesson, screen->section, width));
    else if (!screen->branched)
        rows = MAX(rows, steady_rows(screen, width));

    Area pane = stage_draw(screen->stage, area, 1 + MIN(rows, most));
    Area heading = area_take_top(&pane, 1);
    pane = area_inset(pane, 1, 0);
    if (goal)
        draw_prose(area_take_top(&pane, goal_rows), ROLE_ACCENT, goal);
    draw_pages(screen, pane);
    draw_heading(screen, heading);
}
