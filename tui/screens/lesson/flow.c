#include "engine/driver/driver.h"
#include "tui/screens/lesson/internal.h"
#include "tui/screens/lesson/show.h"
#include "tui/screens/play/play.h"

static void open_branch(void *self)
{
    LessonScreen *screen = self;
    screen->branched = true;
    screen->travelling = false;
    stage_setup(screen->stage)->fenced = false;
    stage_setup(screen->stage)->point = (StopPoint){0};
    if (screen->attempt.state == TASK_DEMONSTRATING)
        screen->attempt.state = TASK_DEMONSTRATED;
}

static void show_session(LessonScreen *screen, Session *session, Position position)
{
    if (screen->stage) {
        session_free(stage_swap_session(screen->stage, session));
    } else {
        screen->stage = stage_new(session);
        stage_setup(screen->stage)->open_what_if = play_screen_open_what_if;
    }
    stage_setup(screen->stage)->host =
        (StageHost){.self = screen, .before_edit = open_branch, .moved = lesson_follow_stage};
    stage_setup(screen->stage)->plan = screen->plan;
    stage_setup(screen->stage)->has_text = stage_setup(screen->stage)->hides_scrub_bar = true;
    player_seek(session, position);
    screen->session = session;
    screen->branched = false;
}

void lesson_show_task_run(LessonScreen *screen, Session *session, Position position)
{
    show_session(screen, session, position);
    screen->pool_section = NO_SECTION;
    screen->page = 0;
}

// Puts the cursor at this position in the run that the section belongs to.
static void take_position(LessonScreen *screen, int section, Position position)
{
    int pool_section = screen->lesson->sections[section].pool_section;
    if (pool_section == screen->pool_section && !screen->branched) {
        StageSetup *setup = stage_setup(screen->stage);
        StageHost host = setup->host;
        setup->host = (StageHost){0};
        stage_pick(screen->stage, 0);
        stage_jump(screen->stage, position.step);
        session_pass_time(stage_session(screen->stage), position.time);
        setup->host = host;
    } else {
        // Played to its last stop first, so that the beats on the way to each can be counted.
        int last = section;
        while (last + 1 < screen->lesson->section_count &&
               screen->lesson->sections[last + 1].pool_section == pool_section)
            last++;
        show_session(screen, player_open(screen->lesson, section, screen->positions[last]),
                     position);
    }
    screen->pool_section = pool_section;
}

static bool next_shares_run(const LessonScreen *screen)
{
    const Section *section = lesson_section(screen);
    return !lesson_is_last(screen) && section->kind == SECTION_STOP &&
           section[1].kind != SECTION_RECAP && section[1].pool_section == section->pool_section;
}

static bool is_unanswered(const LessonScreen *screen)
{
    return lesson_section(screen)->question.text && !screen->revealed[screen->section] &&
           response_is_empty(&screen->responses[screen->section]);
}

// Stepping may reach the next stop but not pass it, nor give a question's answer away.
static void configure_stage(LessonScreen *screen)
{
    const Lesson *lesson = screen->lesson;
    StageSetup *setup = stage_setup(screen->stage);
    setup->parts = screen->parts[screen->section + screen->travelling];
    setup->flows = setup->parts & PART_CHARTS; // holding beats would stall the curves
    stage_set_level(screen->stage, lesson_level(lesson, setup->parts));
    if (screen->plan.parts & PART_SOURCE)
        setup->parts |= PART_LOCKS;

    bool holds_back = is_unanswered(screen) && !screen->travelling;
    setup->fenced = screen->travelling || holds_back || next_shares_run(screen);
    if (setup->fenced)
        setup->fence = screen->positions[screen->section + !holds_back].step;

    Position here = screen->positions[screen->section];
    setup->point =
        screen->travelling ? (StopPoint){0} : (StopPoint){.at = here.step, .step = here.point};
    setup->stop = screen->section;
    setup->stop_count = lesson->section_count;
}

static void tell_arrival(const LessonScreen *screen)
{
    const LessonHooks *hooks = &screen->options.hooks;
    if (hooks->reached)
        hooks->reached(hooks->self, lesson_stop(screen));
    if (hooks->finished && lesson_is_last(screen) && !lesson_in_task(screen))
        hooks->finished(hooks->self, lesson_stop(screen));
}

static void arrive(LessonScreen *screen, int section)
{
    if (screen->travelling)
        screen->revealed[screen->section] = true;
    screen->travelling = false;
    screen->section = section;
    screen->page = 0;
    screen->page_count = 1;
    lesson_pane_invalidate(&screen->pane);
    screen->draft = (Draft){.response = screen->responses[section], .selected = NO_ANSWER};
    if (lesson_section(screen)->question.kind == ASK_TRACK)
        screen->task_to_send = lesson_task_to_send(stage_session(screen->stage));
    configure_stage(screen);
    if (lesson_in_task(screen))
        lesson_task_begin(screen);
    if (!screen->is_opening)
        tell_arrival(screen);
}

void lesson_finish_opening(LessonScreen *screen)
{
    if (screen->is_opening)
        tell_arrival(screen);
    screen->is_opening = false;
}

void lesson_jump(LessonScreen *screen, int section)
{
    lesson_task_end(screen);
    screen->travelling = false;
    take_position(screen, section, screen->positions[section]);
    arrive(screen, section);
}

static void advance(LessonScreen *screen)
{
    int next = screen->section + 1;
    const Section *section = &screen->lesson->sections[next];
    if (section->kind != SECTION_STOP || lesson_section(screen)->kind != SECTION_STOP) {
        lesson_jump(screen, next);
        return;
    }
    Position here = screen->positions[screen->section];
    if (section->pool_section != screen->pool_section)
        take_position(screen, next, (Position){0});
    else if (stage_view(screen->stage)->step < here.step)
        take_position(screen, next, here);
    screen->travelling = true;
    configure_stage(screen);
    if (stage_view(screen->stage)->step < screen->positions[next].step)
        stage_animate_to(screen->stage, (Goal){.step = screen->positions[next].step});
    else
        lesson_follow_stage(screen);
}

void lesson_follow_stage(void *self)
{
    LessonScreen *screen = self;
    Session *session = stage_session(screen->stage);
    bool is_new = session != screen->session;
    screen->session = session;
    if (is_new || (session_is_live(session) && !screen->branched))
        open_branch(screen);
    if (lesson_in_task(screen)) {
        lesson_task_follow(screen, is_new);
        return;
    }
    if (screen->branched || !(screen->travelling || next_shares_run(screen)))
        return;
    Position next = screen->positions[screen->section + 1];
    bool is_further = next.step > screen->positions[screen->section].step;
    if (session_view(session)->step < next.step || !(screen->travelling || is_further))
        return;
    stage_pause(screen->stage);
    session_pass_time(session, next.time);
    screen->travelling = true;
    arrive(screen, screen->section + 1);
}

bool lesson_is_asking(const LessonScreen *screen)
{
    return is_unanswered(screen) && !lesson_has_more_pages(screen) && !screen->travelling &&
           !screen->branched;
}

bool lesson_was_right(const LessonScreen *screen, int section)
{
    return response_is_right(&screen->lesson->sections[section].question,
                             &screen->responses[section]);
}

void lesson_answer(LessonScreen *screen, Response response)
{
    const LessonHooks *hooks = &screen->options.hooks;
    screen->responses[screen->section] = screen->draft.response = response;
    if (hooks->answered)
        hooks->answered(hooks->self, lesson_stop(screen),
                        lesson_was_right(screen, screen->section));
    advance(screen);
}

void lesson_go_on(LessonScreen *screen)
{
    if (screen->travelling) {
        screen->revealed[screen->section] = true;
        lesson_jump(screen, screen->section + 1);
    } else if (lesson_has_more_pages(screen)) {
        screen->page++;
    } else if (lesson_is_last(screen)) {
        lesson_leave(screen);
    } else {
        advance(screen);
    }
}

void lesson_go_back(LessonScreen *screen)
{
    if (screen->page > 0 && !screen->travelling) {
        screen->page--;
        return;
    }
    bool stays = screen->travelling || screen->section == 0;
    int page = screen->travelling ? screen->page : stays ? 0 : LAST_PAGE;
    lesson_jump(screen, screen->section - !stays);
    screen->page = page;
}
