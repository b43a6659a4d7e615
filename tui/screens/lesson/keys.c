#include "tui/screens/jvm/jvm_screen.h"
#include "tui/screens/lesson/internal.h"
#include "tui/screens/lesson/present.h"
#include "tui/widgets/page.h"

static bool in_what_if(void *self)
{
    return lesson_in_what_if(self);
}

static bool is_trying(void *self)
{
    const LessonScreen *screen = self;
    return lesson_in_task(screen) && screen->attempt.state == TASK_OPEN;
}

static void return_to_stop(void *self)
{
    LessonScreen *screen = self;
    if (lesson_section(screen)->is_mend) {
        lesson_mend_edit(screen);
        return;
    }
    int page = lesson_in_task(screen) ? 0 : screen->page;
    lesson_jump(screen, screen->section);
    screen->page = page;
}

// A clicker has only this key, so it never waits for an answer or a solved task.
static void click_on(void *self)
{
    LessonScreen *screen = self;
    if (is_trying(screen) && !lesson_has_more_pages(screen))
        lesson_task_demonstrate(screen);
    else if (screen->attempt.state == TASK_DEMONSTRATING)
        stage_jump(screen->stage, screen->attempt.solution_end);
    else
        lesson_go_on(screen);
}

static void go_on(void *self)
{
    LessonScreen *screen = self;
    if (lesson_is_asking(screen) && lesson_submit_draft(screen))
        return;
    if (lesson_is_asking(screen) && !stage_presenting())
        lesson_tell_how_to_answer(screen);
    else
        click_on(screen);
}

// In a task, Enter is the stage's: it moves the run on.
static bool can_go_on(void *self)
{
    return !in_what_if(self) && (!is_trying(self) || lesson_has_more_pages(self));
}

static const char *go_on_label(void *self)
{
    const LessonScreen *screen = self;
    if (lesson_is_asking(screen))
        return lesson_submit_label(screen);
    if (stage_presenting())
        return NULL;
    if (screen->travelling || screen->attempt.state == TASK_DEMONSTRATING)
        return N_("skip ahead");
    if (lesson_has_more_pages(screen))
        return N_("read on");
    if (!lesson_is_last(screen))
        return N_("go on");
    if (!screen->next.path || lesson_has_ending(screen))
        return N_("finish");
    if (screen->options.next_label)
        return screen->options.next_label;
    return lesson_is_challenge(screen->lesson) ? N_("next challenge") : N_("next lesson");
}

static const char *click_label(void *self)
{
    return stage_presenting() ? present_click_label(self) : NULL;
}

static void go_back(void *self)
{
    if (stage_presenting())
        present_click_back(self);
    else
        lesson_go_back(self);
}

static bool has_hint(void *self)
{
    return is_trying(self) && (lesson_section(self)->hints->len > 0 || lesson_offers_turns(self));
}

static bool in_task(void *self)
{
    return lesson_in_task(self);
}

static bool can_start_over(void *self)
{
    const LessonScreen *screen = self;
    return lesson_in_task(screen) && !lesson_section(screen)->is_mend &&
           (screen->branched || screen->attempt.state != TASK_OPEN ||
            (lesson_section(screen)->goal &&
             stage_view(screen->stage)->step != screen->attempt.start));
}

// A presenter's screen is the class's too.
static bool has_notes(void *self)
{
    return !stage_presenting() &&
           (lesson_section(self)->notes->len > 0 || ((LessonScreen *)self)->options.hooks.notes);
}

static char *write_notes(void *self)
{
    const LessonScreen *screen = self;
    const LessonHooks *hooks = &screen->options.hooks;
    const GString *own =
        lesson_words(screen->lesson, i18n_language())->sections[screen->section].notes;
    g_autofree char *general = hooks->notes ? hooks->notes(hooks->self) : NULL;
    return g_strstrip(g_strjoin("\n\n", general ? general : "", own->str, NULL));
}

static void show_notes(void *self)
{
    page_open_written(N_("Teacher's notes"), write_notes, self);
}

static bool is_on_disk(void *self)
{
    const LessonFile *file = &((LessonScreen *)self)->file;
    return !file->entry && !file->text;
}

static bool offers_race(void *self)
{
    return ((LessonScreen *)self)->lesson->header.offers_race;
}

static void force_race(void *self G_GNUC_UNUSED)
{
    jvm_screen_force_rollback();
}

static const UiAction lesson_actions[] = {
    {.keys = {KEY_BACKSPACE, KEY_PAGE_DOWN, KEY_PAGE_UP},
     .label = N_("back to the lesson"),
     .help = N_("Leave the what-if, and return to the stop"),
     .footer = FOOTER_ALWAYS,
     .enabled = in_what_if,
     .run = return_to_stop},
    {.keys = {KEY_ENTER},
     .current_label = go_on_label,
     .help = N_("Go on to the next page or stop"),
     .footer = FOOTER_ALWAYS,
     .enabled = can_go_on,
     .run = go_on},
    {.keys = {KEY_PAGE_DOWN},
     .current_label = click_label,
     .help = N_("Go on without answering or solving"),
     .footer = FOOTER_ALWAYS,
     .run = click_on},
    {.keys = {KEY_PAGE_UP},
     .label = N_("previous"),
     .help = N_("Go back to the page or stop before"),
     .footer = FOOTER_NORMAL,
     .run = go_back},
    {.keys = {'H'},
     .label = N_("hint"),
     .help = N_("Show a hint, then a stronger one"),
     .footer = FOOTER_ALWAYS,
     .enabled = has_hint,
     .run = lesson_task_hint},
    {.keys = {'A'},
     .label = N_("solution"),
     .help = N_("Watch a solution to the task"),
     .footer = FOOTER_LOW,
     .enabled = in_task,
     .run = lesson_task_demonstrate},
    {.keys = {KEY_BACKSPACE},
     .label = N_("start over"),
     .help = N_("Start the task again"),
     .footer = FOOTER_ALWAYS,
     .enabled = can_start_over,
     .run = return_to_stop},
    {.keys = {'J'},
     .label = N_("on your JVM"),
     .help = N_("Force the roll-back race on your own JVM"),
     .enabled = offers_race,
     .run = force_race},
    {.keys = {'N'},
     .label = N_("notes"),
     .help = N_("Show the teacher's notes, unless presenting"),
     .footer = FOOTER_LOW,
     .enabled = has_notes,
     .run = show_notes},
    {.keys = {KEY_CTRL('R')},
     .label = N_("reload"),
     .help = N_("Read the lesson's file again, and check it"),
     .footer = FOOTER_HIGH,
     .enabled = is_on_disk,
     .run = lesson_reload},
};

static bool is_scheduling(void *self)
{
    const LessonScreen *screen = self;
    return is_trying(self) && lesson_section(screen)->goal && stage_picked(screen->stage) &&
           !lesson_has_more_pages(screen);
}

static void step_picked(void *self)
{
    stage_step(((LessonScreen *)self)->stage);
}

static void undo(void *self)
{
    stage_step_back(((LessonScreen *)self)->stage);
}

// The stage's own keys, under the names that a puzzle gives them.
static const UiAction challenge_actions[] = {
    {.keys = {KEY_RIGHT, 'n', KEY_WHEEL_DOWN},
     .label = N_("step it"),
     .help = N_("Let the picked thread take one step"),
     .footer = FOOTER_ALWAYS,
     .enabled = is_scheduling,
     .run = step_picked},
    {.keys = {KEY_LEFT, 'p', KEY_WHEEL_UP},
     .label = N_("undo"),
     .help = N_("Take your last step back"),
     .footer = FOOTER_ALWAYS,
     .enabled = is_scheduling,
     .run = undo},
    // Not in the footer, which has no room; undo leads to the same place.
    {.keys = {KEY_BACKSPACE}, .enabled = is_scheduling, .run = return_to_stop},
};

static const ActionTable challenge_table = {.group = N_("Lesson"), ACTIONS(challenge_actions)};
static const ActionTable lesson_table = {.group = N_("Lesson"), ACTIONS(lesson_actions)};

// Of all the stage's keys, few matter at any one place in a lesson.
static void choose_footer(LessonScreen *screen, ActionSet *set, int first_of_stage)
{
    if (screen->section == 0 && screen->page == 0 && !lesson_in_what_if(screen))
        actions_set_footer(set, KEY_PAGE_UP, FOOTER_NEVER);
    if (offers_race(screen) && lesson_is_last(screen))
        actions_set_footer(set, 'J', FOOTER_ALWAYS);
    bool picks_steps = is_scheduling(screen) && !lesson_offers_turns(screen);
    if (lesson_in_what_if(screen) || (picks_steps && !stage_presenting()))
        return;
    actions_limit_footer(set, first_of_stage, FOOTER_LOW);
    if (stage_presenting()) {
        actions_limit_footer(set, 0, FOOTER_LOW);
        actions_set_footer(set, KEY_PAGE_DOWN, FOOTER_ALWAYS);
        actions_set_footer(set, KEY_PAGE_UP, FOOTER_ALWAYS);
    } else if (lesson_offers_turns(screen)) {
        actions_set_footer(set, KEY_RIGHT, FOOTER_NEVER);
    } else if (lesson_is_restoring(screen)) {
        actions_set_footer(set, KEY_LEFT, FOOTER_ALWAYS);
        actions_set_footer(set, KEY_RIGHT, FOOTER_ALWAYS);
    } else if (is_trying(screen) && !lesson_section(screen)->is_mend) {
        actions_set_footer(set, solution_rebuilds(lesson_section(screen)) ? 'o' : 'e',
                           FOOTER_ALWAYS);
        actions_set_footer(set, ' ', FOOTER_ALWAYS);
    } else if (!lesson_is_asking(screen) && !screen->travelling && !lesson_is_editing(screen)) {
        actions_set_footer(set, KEY_LEFT, FOOTER_HIGH);
        actions_set_footer(set, KEY_RIGHT, FOOTER_HIGH);
        actions_set_footer(set, 'w', FOOTER_HIGH);
    }
}

void lesson_add_actions(void *self, ActionSet *set)
{
    LessonScreen *screen = self;
    lesson_add_answer_actions(screen, set);
    lesson_add_mend_actions(screen, set);
    lesson_add_restore_actions(screen, set);
    lesson_add_turn_actions(screen, set);
    actions_add(set, &challenge_table, screen);
    actions_add(set, &lesson_table, screen);
    int first_of_stage = set->count;
    if (lesson_section(screen)->kind != SECTION_RECAP && !lesson_is_editing(screen))
        stage_add_actions(screen->stage, set);
    choose_footer(screen, set, first_of_stage);
}

bool lesson_take_input(void *self G_GNUC_UNUSED, const Input *input)
{
    // What a clicker's "blank the screen" and "start the show" buttons send.
    bool from_clicker = input->key == 'b' || input->key == '.' || input->key == KEY_F5;
    return input->kind == INPUT_KEY && from_clicker && stage_presenting();
}
