// The task of mending a program: change it, run it, and see how its checks come out.
#include "engine/driver/driver.h"
#include "tui/screens/lesson/internal.h"
#include "tui/screens/lesson/mend_editor.h"

#include <string.h>

enum { SCENE_ROWS = 15 };

static const Choices *choices_of(const LessonScreen *screen)
{
    return lesson_section(screen)->choices;
}

// Where there is room, the scene shows the pool that the program would now build.
static void edit(LessonScreen *screen)
{
    Mending *mending = &screen->mending;
    mend_run_clear(&mending->run);
    mend_listing_free(mending->listing);
    mending->listing = mend_listing_new(screen->lesson, screen->section, mending->picks);
    Scenario *scenario =
        lesson_mended_scenario(screen->lesson, screen->section, mending->picks, &(Problem){0});
    lesson_show_task_run(screen, session_open(scenario, false), (Position){0});
}

void lesson_mend_begin(LessonScreen *screen)
{
    screen->mending = (Mending){.picks = choices_of(screen)->start};
    edit(screen);
}

void lesson_mend_end(LessonScreen *screen)
{
    mend_run_clear(&screen->mending.run);
    mend_listing_free(screen->mending.listing);
    screen->mending = (Mending){0};
}

void lesson_mend_edit(void *self)
{
    LessonScreen *screen = self;
    screen->attempt.state = TASK_OPEN;
    edit(screen);
}

static void run(void *self)
{
    LessonScreen *screen = self;
    Mending *mending = &screen->mending;
    Problem problem = {0};
    if (!mend_run_play(&mending->run, screen->lesson, screen->section, mending->picks, &problem)) {
        g_autofree char *why = i18n_problem(&problem);
        ui_toast(ROLE_BAD, "%s", why);
        return;
    }
    g_clear_pointer(&mending->listing, mend_listing_free);
    lesson_show_task_run(screen, mending->run.session, (Position){0});
    screen->attempt.hint = 0;
    stage_animate_to(screen->stage, (Goal){.step = mending->run.end.step});
    lesson_mend_follow(screen);
}

void lesson_mend_follow(LessonScreen *screen)
{
    Mending *mending = &screen->mending;
    if (screen->branched)
        mend_run_clear(&mending->run);
    if (!mending->run.session || screen->attempt.state != TASK_OPEN)
        return;
    for (int i = 0; i < mending->run.check_count; i++)
        mending->checks[i] = mend_run_check(&mending->run, i);
    if (mend_run_first_unmet(&mending->run) == NO_ANSWER)
        lesson_task_conclude(screen, mending->was_shown ? TASK_DEMONSTRATED : TASK_SOLVED);
}

static bool is_solution(const LessonScreen *screen)
{
    return memcmp(&screen->mending.picks, &choices_of(screen)->solution, sizeof(Picks)) == 0;
}

static bool is_playing(void *self)
{
    const LessonScreen *screen = self;
    return screen->mending.run.session && stage_is_moving(screen->stage);
}

static void skip_to_end(void *self)
{
    LessonScreen *screen = self;
    stage_jump(screen->stage, screen->mending.run.end.step);
}

// Each call takes it one stage further, so that a class can read the change before it runs.
void lesson_mend_demonstrate(LessonScreen *screen)
{
    Mending *mending = &screen->mending;
    bool is_under_way = mending->was_shown && is_solution(screen) && !screen->branched &&
                        screen->attempt.state == TASK_OPEN;
    if (is_under_way && mending->listing) {
        run(screen);
    } else if (is_under_way) {
        skip_to_end(screen);
    } else {
        mending->was_shown = true;
        mending->picks = choices_of(screen)->solution;
        mending->focus = 0;
        while (mending->focus < choices_of(screen)->count - 1 &&
               mending->picks.of[mending->focus] == choices_of(screen)->start.of[mending->focus])
            mending->focus++;
        memset(mending->checks, 0, sizeof mending->checks);
        screen->attempt.hint = 0;
        lesson_mend_edit(screen);
    }
}

MendReading lesson_mend_reading(const LessonScreen *screen)
{
    const Mending *mending = &screen->mending;
    MendReading reading = {.phase = !mending->listing                           ? MEND_RUNNING
                                    : mending->was_shown && is_solution(screen) ? MEND_SHOWN
                                                                                : MEND_EDITING};
    memcpy(reading.checks, mending->checks, sizeof reading.checks);
    return reading;
}

static void pick(LessonScreen *screen, int option)
{
    screen->mending.picks.of[screen->mending.focus] = option;
    memset(screen->mending.checks, 0, sizeof screen->mending.checks);
    edit(screen);
}

static void change_option(void *self, int direction)
{
    LessonScreen *screen = self;
    const Mending *mending = &screen->mending;
    int count = choices_option_count(choices_of(screen), mending->focus);
    int option = mending->picks.of[mending->focus];
    do
        option = (option + direction + count) % count;
    while (!mending->listing->spots[mending->focus].labels[option]);
    pick(screen, option);
}

static void move_focus(void *self, int direction)
{
    Mending *mending = &((LessonScreen *)self)->mending;
    int count = mending->listing->spot_count;
    mending->focus = (mending->focus + direction + count) % count;
}

static void click_choice(void *self, Click click)
{
    ((LessonScreen *)self)->mending.focus = click.id;
}

static void click_option(void *self, Click click)
{
    pick(self, click.id);
}

Area lesson_mend_draw(LessonScreen *screen, Area area, int text_rows)
{
    const Mending *mending = &screen->mending;
    int code_rows = mend_editor_rows(mending->listing, area.width);
    if (area.height > code_rows + text_rows + SCENE_ROWS)
        area = lesson_draw_scene_alone(screen, area, 1 + code_rows + text_rows);
    else
        draw_text(area_take_top(&area, 1), 1, 0, ROLE_TITLE, screen->title);
    Area rule = area_take_top(&area, 1);
    draw_fill(rule, ROLE_BORDER, "─");
    draw_text(rule, 1, 0, ROLE_DIM, " Main.java ");
    MendEditor editor = {.listing = mending->listing,
                         .picks = mending->picks,
                         .focus = mending->focus,
                         .self = screen,
                         .choice_clicked = click_choice,
                         .option_clicked = click_option};
    mend_editor_draw(
        &editor, area_take_top(&area, MIN(code_rows + MEND_EDITOR_GAPS, area.height - text_rows)));
    return area;
}

static bool has_places(void *self)
{
    return choices_of(self)->count > 1;
}

static bool has_stopped(void *self)
{
    return ((LessonScreen *)self)->attempt.state == TASK_OPEN && lesson_is_on_last_page(self);
}

static const UiAction editing_actions[] = {
    {.keys = {KEY_LEFT},
     .label = N_("change"),
     .help = N_("Put the option before in this place"),
     .footer = FOOTER_ALWAYS,
     .run_with = change_option,
     .argument = -1},
    {.keys = {KEY_RIGHT, ' '},
     .label = N_("change"),
     .help = N_("Put the next option in this place"),
     .footer = FOOTER_ALWAYS,
     .run_with = change_option,
     .argument = 1},
    {.keys = {KEY_UP, KEY_BACK_TAB},
     .label = N_("other place"),
     .help = N_("Go to the place before in the program"),
     .footer = FOOTER_ALWAYS,
     .enabled = has_places,
     .run_with = move_focus,
     .argument = -1},
    {.keys = {KEY_DOWN, KEY_TAB},
     .label = N_("other place"),
     .help = N_("Go to the next place in the program"),
     .footer = FOOTER_ALWAYS,
     .enabled = has_places,
     .run_with = move_focus,
     .argument = 1},
    {.keys = {KEY_ENTER},
     .label = N_("run it"),
     .help = N_("Run the program, and see its checks"),
     .footer = FOOTER_ALWAYS,
     .enabled = lesson_is_on_last_page,
     .run = run},
};

static const UiAction running_actions[] = {
    {.keys = {KEY_ENTER},
     .label = N_("skip ahead"),
     .help = N_("Go straight to the end of the run"),
     .footer = FOOTER_ALWAYS,
     .enabled = is_playing,
     .run = skip_to_end},
    {.keys = {KEY_ENTER},
     .label = N_("change the program"),
     .footer = FOOTER_ALWAYS,
     .enabled = has_stopped,
     .run = lesson_mend_edit},
    {.keys = {KEY_BACKSPACE},
     .label = N_("change the program"),
     .help = N_("Go back to the program, to change it"),
     .footer = FOOTER_NORMAL,
     .run = lesson_mend_edit},
};

void lesson_add_mend_actions(LessonScreen *screen, ActionSet *set)
{
    static const ActionTable editing = {.group = N_("Lesson"), ACTIONS(editing_actions)};
    static const ActionTable running = {.group = N_("Lesson"), ACTIONS(running_actions)};
    if (!lesson_section(screen)->is_mend || lesson_in_what_if(screen))
        return;
    actions_add(set, lesson_is_editing(screen) ? &editing : &running, screen);
    if (!lesson_is_editing(screen) && !is_playing(screen) && has_stopped(screen))
        actions_set_footer(set, KEY_BACKSPACE, FOOTER_NEVER);
}
