#include "tui/stage/program/carets.h"

// Of a statement that is cut into several parts, the one that made a task last.
static int part_in_hand(const Sheet *sheet, uint32_t statement)
{
    int part = outline_part_of(sheet->outline, statement, 0);
    Batch batch = history_batch(sheet->history, MAX(part, 0), WHOLE_STATEMENT, sheet->view);
    return batch.count ? history_task(sheet->history, batch.tasks[batch.count - 1])->part : part;
}

// A declaration takes a step, but has no line where it stands.
static int part_before(const Sheet *sheet, const Event *event)
{
    int script =
        thread_role(event->thread) == THREAD_SCRIPT ? (int)thread_number(event->thread) : 0;
    int part = -1;
    for (uint32_t number = event->statement; number > 0 && part < 0; number--)
        part = outline_part_of(sheet->outline, number, G_MAXINT);
    bool is_own = part >= 0 && outline_part(sheet->outline, part)->script == script;
    return is_own ? part : sheet->outline->blocks[script].opener;
}

static int line_of_load(const Passage *passage, const StatementInfo *load, const Event *event)
{
    const Lambda *lambda = passage_lambda(passage, load->body);
    if (load->thread && load->thread != event->thread)
        return 0;
    return event->task && lambda ? lambda->call : passage->pause;
}

Spot spot_of_step(Sheet *sheet, const Event *event, int columns)
{
    const StatementInfo *statement = header_statement(sheet->view->header, event->statement);
    int part = statement && statement->operation ? part_in_hand(sheet, event->statement)
                                                 : part_before(sheet, event);
    if (part < 0)
        return (Spot){.position = -1};
    const Passage *passage = sheet_passage(sheet, part, columns);
    bool is_load = statement && statement->operation == OPERATION_LOAD;
    return (Spot){.position = sheet_position_of(sheet, part),
                  .line = is_load ? line_of_load(passage, statement, event) : passage->call};
}

// Before its first step, a thread is at the head of its block.
static Spot spot_of_thread(Sheet *sheet, const ThreadView *thread, int columns)
{
    const TraceHeader *header = sheet->view->header;
    if (thread->last_step)
        return spot_of_step(sheet, &thread->last, columns);
    uint32_t script = thread_number(thread->id);
    if (script == 0 || script >= header->scripts->len || sheet->outline->blocks[script].opener)
        return (Spot){.position = sheet->outline->blocks[MIN(script, header->scripts->len)].opener};
    const GArray *of_load = header->scripts->pdata[script];
    return (Spot){.position =
                      outline_part_of(sheet->outline, g_array_index(of_load, uint32_t, 0), 0),
                  .line = 1};
}

void carets_find(Carets *carets, Sheet *sheet, int columns)
{
    const View *view = sheet->view;
    int followed = view_callers_followed(view);
    // In a crowd, the thread that has just stepped is shown as well.
    bool adds_stepper = thread_is_caller(view->last.thread) && followed > 0 &&
                        view->last.thread > view_thread_at(view, followed - 1)->id;
    StepNumber latest = 0;
    carets->count = 0;
    carets->latest = (Spot){.position = view->step ? sheet_length(sheet) - 1 : 0};
    for (int i = 0; i < followed + adds_stepper; i++) {
        const ThreadView *thread =
            i < followed ? view_thread_at(view, i) : view_thread(view, view->last.thread);
        Spot spot = spot_of_thread(sheet, thread, columns);
        if (spot.position < 0)
            continue;
        if (thread->last_step > latest) {
            latest = thread->last_step;
            carets->latest = spot;
        }
        if (!thread->ended && !view->ending)
            carets->of[carets->count++] = (Caret){.spot = spot, .thread = thread->id};
    }
}
