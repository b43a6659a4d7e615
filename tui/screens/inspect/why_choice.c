// The list of questions that the moment suggests. Its last row is about one more task, or about
// any task or thread whose name is typed.
#include "tui/screens/inspect/why.h"

#include "tui/narration/names.h"
#include "tui/narration/reasons.h"
#include "tui/text/text.h"
#include "tui/widgets/picker.h"
#include "tui/widgets/ui.h"

enum { CHOICE_WIDTH = 60 };

typedef struct {
    Stage *stage;
    GArray *questions;
} Choice;

static WhyQuestion *question_at(const Choice *choice, int item)
{
    return &g_array_index(choice->questions, WhyQuestion, item);
}

static void draw_row(void *self, Area row, int item, bool selected G_GNUC_UNUSED)
{
    const Choice *choice = self;
    g_autofree char *words =
        reasons_question(stage_view(choice->stage), *question_at(choice, item));
    draw_text(row, 0, 0, ROLE_TEXT, words);
}

static bool matches(void *self, int item, const char *filter)
{
    const Choice *choice = self;
    const View *view = stage_view(choice->stage);
    g_autofree char *word = g_strstrip(g_strdup(filter));
    TaskId task = task_named(word) ? task_named(word) : view_task_called(view, word);
    ThreadId thread = thread_named(&view->header->threads, word);
    if (!task && !thread) {
        g_autofree char *words = reasons_question(view, *question_at(choice, item));
        return text_matches(words, filter);
    }
    if (item + 1 < (int)choice->questions->len)
        return false;
    *question_at(choice, item) = task ? (WhyQuestion){.kind = QUESTION_TASK, .task = task}
                                      : why_question_about(view, thread);
    return true;
}

static void choose(void *self, int item)
{
    const Choice *choice = self;
    why_open(choice->stage, *question_at(choice, item));
}

static void destroy(void *self)
{
    Choice *choice = self;
    g_array_unref(choice->questions);
    g_free(choice);
}

static bool is_asked_about(const Choice *choice, TaskId task)
{
    for (int item = 0; item < (int)choice->questions->len; item++)
        if (question_at(choice, item)->task == task)
            return true;
    return false;
}

static void offer_questions(Stage *stage)
{
    const View *view = stage_view(stage);
    Choice *choice = g_new(Choice, 1);
    *choice = (Choice){.stage = stage, .questions = why_questions(view)};
    TaskId task = view->tasks_created;
    while (task && is_asked_about(choice, task))
        task--;
    WhyQuestion newest = task ? (WhyQuestion){.kind = QUESTION_TASK, .task = task}
                              : (WhyQuestion){.kind = QUESTION_STATE, .state = STATE_RUNNING};
    g_array_append_val(choice->questions, newest);
    picker_open(&(Picker){
        .title = N_("Why? Choose, or type #7 or w3"),
        .list = {.self = choice,
                 .count = (int)choice->questions->len,
                 .draw_row = draw_row,
                 .matches = matches,
                 .choose = choose},
        .width = CHOICE_WIDTH,
        .destroy = destroy,
    });
}

void why_ask(Stage *stage)
{
    Selection selection = stage_selection(stage);
    stage_pause(stage);
    if (selection.kind == SELECTED_NOTHING)
        offer_questions(stage);
    else if (selection.kind == SELECTED_THREAD)
        why_open(stage, why_question_about(stage_view(stage), selection.thread));
    else
        why_open(stage, (WhyQuestion){.kind = selection.kind == SELECTED_TASK ? QUESTION_TASK
                                                                              : QUESTION_STATE,
                                      .task = selection.task,
                                      .state = selection.state});
}
