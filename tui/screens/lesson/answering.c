// The keys with which a learner answers each kind of question.
#include "tui/screens/lesson/internal.h"

#include <string.h>

static const Question *question_of(const LessonScreen *screen)
{
    return &lesson_section(screen)->question;
}

static bool takes_one_answer(const LessonScreen *screen)
{
    return question_of(screen)->kind == ASK_ONE || question_of(screen)->kind == ASK_TRACK;
}

void lesson_choose_answer(void *self, int answer)
{
    LessonScreen *screen = self;
    if (takes_one_answer(screen)) {
        screen->draft.selected = answer;
        lesson_answer(screen, question_response_with(question_of(screen), answer));
        return;
    }
    response_toggle(&screen->draft.response, answer);
    screen->draft.selected = NO_ANSWER;
}

static Response drafted(const LessonScreen *screen)
{
    bool is_marked = takes_one_answer(screen) && screen->draft.selected != NO_ANSWER;
    return is_marked ? question_response_with(question_of(screen), screen->draft.selected)
                     : screen->draft.response;
}

// Where there is more than one to choose, Enter takes the marked answer before it hands all in.
static bool has_answer_to_take(const LessonScreen *screen)
{
    return !takes_one_answer(screen) && screen->draft.selected != NO_ANSWER;
}

static bool is_complete(const LessonScreen *screen)
{
    Response response = drafted(screen);
    return response_is_complete(question_of(screen), &response);
}

bool lesson_submit_draft(LessonScreen *screen)
{
    if (has_answer_to_take(screen))
        lesson_choose_answer(screen, screen->draft.selected);
    else if (is_complete(screen))
        lesson_answer(screen, drafted(screen));
    else
        return false;
    return true;
}

const char *lesson_submit_label(const LessonScreen *screen)
{
    if (screen->draft.selected != NO_ANSWER)
        return question_of(screen)->kind == ASK_TRACK ? N_("send it") : N_("choose");
    return is_complete(screen) ? N_("see what happens") : NULL;
}

void lesson_tell_how_to_answer(const LessonScreen *screen)
{
    int count = question_of(screen)->answer_count;
    switch (question_of(screen)->kind) {
    case ASK_NUMBER:
        ui_toast(ROLE_ACCENT, "%s", _("Type a number first. PgDn skips the question."));
        break;
    case ASK_ORDER:
        ui_toast(ROLE_ACCENT, _("Press all of 1-%d, the earliest event first. PgDn skips it."),
                 count);
        break;
    default:
        ui_toast(ROLE_ACCENT, _("Choose an answer first: 1-%d, or ↑ ↓ and Enter. PgDn skips it."),
                 count);
    }
}

static TaskId undecided_task(const ThreadView *thread)
{
    return thread && thread->call.taken == BRANCH_UNDECIDED ? thread->call.task : 0;
}

TaskId lesson_task_to_send(const Session *session)
{
    g_autoptr(View) view = view_copy(session_view(session));
    TaskId task = 0;
    for (const Event *event; !task && (event = session_event(session, view->step + 1));) {
        task = undecided_task(view_thread(view, event->thread));
        view_apply(view, event);
    }
    return task ? task : session_view(session)->tasks_created + 1;
}

void lesson_aim_at_track(const LessonScreen *screen)
{
    const Question *question = question_of(screen);
    bool aims = lesson_is_asking(screen) && question->kind == ASK_TRACK;
    stage_setup(screen->stage)->aim =
        (Aim){.is_open = aims,
              .task = screen->task_to_send,
              .branch = screen->draft.selected == NO_ANSWER ? BRANCH_UNDECIDED
                                                            : (Branch)screen->draft.selected};
}

static bool can_choose(void *self, int answer)
{
    return answer < question_of(self)->answer_count;
}

static const char *choose_label(void *self)
{
    static const char *const labels[] = {[ASK_ONE] = N_("answer"),
                                         [ASK_TRACK] = N_("send it"),
                                         [ASK_ORDER] = N_("place, earliest first"),
                                         [ASK_SEVERAL] = N_("tick")};
    return labels[question_of(self)->kind];
}

static const char *mark_label(void *self)
{
    return question_of(self)->kind == ASK_TRACK ? N_("try a track") : NULL;
}

static void mark_answer(void *self, int direction)
{
    Draft *draft = &((LessonScreen *)self)->draft;
    int count = question_of(self)->answer_count;
    int from = draft->selected == NO_ANSWER && direction < 0 ? 0 : draft->selected;
    draft->selected = (from + direction + count) % count;
}

static void type_key(void *self, int key)
{
    response_add(&((LessonScreen *)self)->draft.response, (char)key);
}

static bool has_keys(void *self)
{
    return !response_is_empty(&((LessonScreen *)self)->draft.response);
}

static void erase_key(void *self)
{
    char *keys = ((LessonScreen *)self)->draft.response.keys;
    keys[strlen(keys) - 1] = '\0';
}

#define CHOOSE(digit, text)                                                                      \
    {                                                                                            \
        .keys = {digit}, .current_label = choose_label, .help = (text), .footer = FOOTER_ALWAYS, \
        .enabled_with = can_choose, .run_with = lesson_choose_answer, .argument = (digit) - '1'  \
    }

static const UiAction choosing_actions[] = {
    CHOOSE('1', N_("Give an answer, by its number")),
    CHOOSE('2', NULL),
    CHOOSE('3', NULL),
    CHOOSE('4', NULL),
    CHOOSE('5', NULL),
    CHOOSE('6', NULL),
    CHOOSE('7', NULL),
    CHOOSE('8', NULL),
    CHOOSE('9', NULL),
    {.keys = {KEY_UP},
     .current_label = mark_label,
     .footer = FOOTER_ALWAYS,
     .run_with = mark_answer,
     .argument = -1},
    {.keys = {KEY_DOWN},
     .current_label = mark_label,
     .footer = FOOTER_ALWAYS,
     .run_with = mark_answer,
     .argument = 1},
};

#define DIGIT(digit, text)                                                             \
    {                                                                                  \
        .keys = {digit}, .label = N_("type"), .help = (text), .footer = FOOTER_ALWAYS, \
        .run_with = type_key, .argument = (digit)                                      \
    }

static const UiAction typing_actions[] = {
    DIGIT('0', N_("Type the answer")),
    DIGIT('1', NULL),
    DIGIT('2', NULL),
    DIGIT('3', NULL),
    DIGIT('4', NULL),
    DIGIT('5', NULL),
    DIGIT('6', NULL),
    DIGIT('7', NULL),
    DIGIT('8', NULL),
    DIGIT('9', NULL),
    {.keys = {'.', U'。'}, .run_with = type_key, .argument = '.'},
    {.keys = {'-'}, .run_with = type_key, .argument = '-'},
};

static const UiAction erasing_actions[] = {
    {.keys = {KEY_BACKSPACE},
     .label = N_("undo"),
     .help = N_("Take back the last part of your answer"),
     .footer = FOOTER_HIGH,
     .enabled = has_keys,
     .run = erase_key},
};

void lesson_add_answer_actions(LessonScreen *screen, ActionSet *set)
{
    static const ActionTable choosing = {
        .group = N_("Lesson"), ACTIONS(choosing_actions), .not_in_menu = true};
    static const ActionTable typing = {
        .group = N_("Lesson"), ACTIONS(typing_actions), .not_in_menu = true};
    static const ActionTable erasing = {
        .group = N_("Lesson"), ACTIONS(erasing_actions), .not_in_menu = true};
    if (!lesson_is_asking(screen))
        return;
    actions_add(set, question_of(screen)->kind == ASK_NUMBER ? &typing : &choosing, screen);
    actions_add(set, &erasing, screen);
}
