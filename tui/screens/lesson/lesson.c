#include "lessons/player/verify.h"
#include "tui/screens/lesson/internal.h"
#include "tui/screens/lesson/present.h"
#include "tui/widgets/page.h"
#include "tui/widgets/prose.h"

#include <string.h>

static void unload(LessonScreen *screen)
{
    lesson_task_end(screen);
    g_clear_pointer(&screen->lesson, lesson_free);
    g_clear_pointer(&screen->positions, g_free);
    g_clear_pointer(&screen->parts, g_free);
    lesson_pane_clear(&screen->pane);
    present_forget_cue();
}

// The course holds on every version. A teacher's own lesson may hold only on the default, and must
// not mark an answer as right while the pool does something else.
static void fall_back_to_default_jdk(Lesson *lesson, const LessonFile *file)
{
    if (file->entry || file->text || lesson->jdk == DEFAULT_JDK)
        return;
    g_auto(Verdict) verdict = verify_lesson(lesson, NULL, NULL);
    if (verdict.problems->len)
        lesson->jdk = MAX(DEFAULT_JDK, lesson->header.lowest_jdk);
}

// Returns what is wrong with the file, and then leaves the screen as it was.
static char *load(LessonScreen *screen, const LessonFile *file, int section)
{
    Fault fault = {0};
    g_autoptr(Lesson) lesson = lesson_file_load(file, &fault);
    if (lesson)
        fall_back_to_default_jdk(lesson, file);
    g_autofree PartSet *parts = lesson ? lesson_parts(lesson, &fault.problem) : NULL;
    Position *positions = parts ? player_locate(lesson, NULL, NULL, &fault.problem) : NULL;
    if (!positions)
        return i18n_problem_in(fault.path, &fault.problem);

    unload(screen);
    screen->lesson = g_steal_pointer(&lesson);
    screen->positions = positions;
    screen->parts = g_steal_pointer(&parts);
    screen->plan = lesson_plan(screen->lesson, screen->parts);
    screen->pool_section = NO_SECTION;
    memset(screen->responses, 0, sizeof screen->responses);
    memset(screen->revealed, 0, sizeof screen->revealed);
    screen->section =
        CLAMP(MAX(section, file->first_section), 0, screen->lesson->section_count - 1);
    return NULL;
}

static void show_fault(char *fault)
{
    g_autofree char *markup = prose_escape(fault);
    page_open(N_("The lesson cannot be played"), markup);
    g_free(fault);
}

static void find_next(LessonScreen *screen)
{
    const LessonHooks *hooks = &screen->options.hooks;
    const CourseEntry *entry = screen->file.entry;
    if (entry)
        entry = hooks->after ? hooks->after(entry) : course_next(entry);
    screen->next = hooks->next ? hooks->next(hooks->self, &screen->file)
                   : entry     ? lesson_file_built_in(entry)
                               : (LessonFile){0};
}

void lesson_reload(void *self)
{
    LessonScreen *screen = self;
    char *fault = load(screen, &screen->file, screen->section);
    if (fault) {
        show_fault(fault);
        return;
    }
    lesson_jump(screen, screen->section);

    g_auto(Verdict) verdict = verify_lesson(screen->lesson, NULL, NULL);
    g_autoptr(GString) markup = g_string_new(NULL);
    for (guint i = 0; i < verdict.problems->len; i++) {
        g_autofree char *line =
            i18n_problem_in(screen->file.path, &g_array_index(verdict.problems, Problem, i));
        g_autofree char *escaped = prose_escape(line);
        g_string_append_printf(markup, "- %s\n", escaped);
    }
    if (markup->len)
        page_open(N_("Reloaded, but the engine disagrees"), markup->str);
    else
        ui_toast(ROLE_GOOD, "%s", _("Reloaded. Every claim and answer holds."));
}

static void open_next(void *self)
{
    LessonScreen *screen = self;
    if (!screen->next.path) {
        if (ui_depth() > 1 && !stage_presenting())
            ui_pop();
        else
            ui_toast(ROLE_ACCENT, "%s", _("That is the end. Press q to leave."));
        return;
    }
    char *fault = load(screen, &screen->next, 0);
    if (fault) {
        show_fault(fault);
        return;
    }
    lesson_file_clear(&screen->file);
    screen->file = screen->next;
    find_next(screen);
    lesson_jump(screen, screen->section);
}

bool lesson_has_ending(const LessonScreen *screen)
{
    const LessonHooks *hooks = &screen->options.hooks;
    return hooks->has_ending && hooks->has_ending(&screen->file);
}

void lesson_leave(LessonScreen *screen)
{
    if (lesson_has_ending(screen))
        screen->options.hooks.open_ending((LessonEnd){
            .file = &screen->file, .next = &screen->next, .go_on = open_next, .screen = screen});
    else
        open_next(screen);
}

static LessonFile find_previous(const LessonScreen *screen)
{
    const LessonHooks *hooks = &screen->options.hooks;
    if (hooks->previous)
        return hooks->previous(hooks->self);
    const CourseEntry *entry =
        screen->file.entry && !hooks->next ? course_previous(screen->file.entry) : NULL;
    return entry ? lesson_file_built_in(entry) : (LessonFile){0};
}

bool lesson_open_previous(LessonScreen *screen)
{
    LessonFile file = find_previous(screen);
    if (!file.path)
        return false;
    char *fault = load(screen, &file, SECTION_LIMIT);
    if (fault) {
        lesson_file_clear(&file);
        show_fault(fault);
        return true;
    }
    lesson_file_clear(&screen->file);
    lesson_file_clear(&screen->next);
    screen->file = file;
    if (screen->options.hooks.went_back)
        screen->options.hooks.went_back(screen->options.hooks.self);
    find_next(screen);
    lesson_jump(screen, screen->section);
    screen->page = LAST_PAGE;
    return true;
}

// Only drawing tells how many pages there are, and so what the next click does.
static void draw(void *self, Area area)
{
    lesson_draw(self, area);
    present_post_cue(self);
}

static void tick(void *self, double seconds)
{
    lesson_finish_opening(self);
    stage_tick(((LessonScreen *)self)->stage, seconds);
}

static int frame_ms(void *self)
{
    const LessonScreen *screen = self;
    return screen->is_opening ? UI_FRAME_MS : stage_frame_ms(screen->stage);
}

static bool take_input(void *self, const Input *input)
{
    lesson_finish_opening(self);
    return lesson_take_input(self, input);
}

static void destroy(void *self)
{
    LessonScreen *screen = self;
    lesson_finish_opening(screen);
    unload(screen);
    present_withdraw_cue();
    stage_free(screen->stage);
    lesson_file_clear(&screen->file);
    lesson_file_clear(&screen->next);
    g_free(screen->title);
    g_free(screen->label);
    if (screen->options.hooks.closed)
        screen->options.hooks.closed(screen->options.hooks.self);
    g_free(screen);
}

static const ScreenType lesson_screen = {
    .about = N_("A lesson plays a real executor, and pauses where there is something to see. "
                "**Enter** goes on, and `←` `→` take one step at a time. Predict before you "
                "look: a wrong guess teaches more than none.\n\n"
                "You may try anything at any stop. That opens a **what if** branch, and "
                "**Backspace** returns to the lesson.\n\n"
                "For a class, `P` turns on presenter mode. Run `poolscope notes --follow` in a "
                "second terminal to see your notes and the answers."),
    .draw = draw,
    .actions = lesson_add_actions,
    .input = take_input,
    .frame_ms = frame_ms,
    .tick = tick,
    .destroy = destroy,
};

char *lesson_screen_open_file(LessonFile file, LessonOptions options)
{
    LessonScreen *screen = g_new0(LessonScreen, 1);
    screen->file = file;
    screen->options = options;
    char *fault = load(screen, &file, options.section);
    if (fault) {
        destroy(screen);
        return fault;
    }
    if (options.presenting)
        stage_set_presenting(true);
    find_next(screen);
    screen->is_opening = true;
    lesson_jump(screen, screen->section);
    ui_push(&lesson_screen, screen);
    return NULL;
}

void lesson_screen_show(LessonFile file, LessonOptions options)
{
    char *fault = lesson_screen_open_file(file, options);
    if (fault)
        show_fault(fault);
}

void lesson_screen_open(const CourseEntry *entry, LessonOptions options)
{
    lesson_screen_show(lesson_file_built_in(entry), options);
}

bool lesson_screen_find(LessonOnScreen *found)
{
    const LessonScreen *screen = ui_find(&lesson_screen);
    if (screen)
        *found = (LessonOnScreen){
            .stop = lesson_stop(screen),
            .is_in_series = screen->options.hooks.next,
            .unchanged_stage = screen->branched ? NULL : screen->stage,
        };
    return screen;
}
