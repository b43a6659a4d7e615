#include "tui/stage/program/sheet.h"

// It has one line, whose words are translated as it is drawn.
static Passage *new_heading(void)
{
    Passage *heading = g_new(Passage, 1);
    *heading = (Passage){.lines = g_array_new(FALSE, TRUE, sizeof(JavaLine)),
                         .lambdas = g_array_new(FALSE, FALSE, sizeof(Lambda))};
    g_array_set_size(heading->lines, 1);
    return heading;
}

Sheet *sheet_new(const TraceHeader *header)
{
    Sheet *sheet = g_new(Sheet, 1);
    *sheet = (Sheet){
        .outline = outline_new(header_ref(header)),
        .passages = g_ptr_array_new_with_free_func((GDestroyNotify)passage_free),
        .narrow_passages = g_ptr_array_new_with_free_func((GDestroyNotify)passage_free),
        .labels = g_ptr_array_new_with_free_func(g_free),
        .heading = new_heading(),
        .tallies = g_array_new(FALSE, FALSE, sizeof(Tally)),
    };
    sheet->history = history_new(sheet->outline);
    g_array_append_vals(sheet->tallies, &(Tally){.line = 1}, 1);
    return sheet;
}

void sheet_free(Sheet *sheet)
{
    if (!sheet)
        return;
    header_unref(sheet->outline->header);
    outline_free(sheet->outline);
    history_free(sheet->history);
    g_ptr_array_unref(sheet->passages);
    g_ptr_array_unref(sheet->narrow_passages);
    g_ptr_array_unref(sheet->labels);
    passage_free(sheet->heading);
    g_array_unref(sheet->tallies);
    g_free(sheet);
}

void sheet_follow(Sheet *sheet, const Session *session)
{
    outline_update(sheet->outline);
    history_follow(sheet->history, session);
    sheet->session = session;
    sheet->view = session_view(session);
    sheet->typed = history_count(sheet->history->typed, sheet->view->step);
    if (sheet->generation != sheet->history->generation)
        g_array_set_size(sheet->tallies,
                         MIN(sheet->tallies->len, (guint)sheet->outline->scripted + 1));
    sheet->generation = sheet->history->generation;
}

int sheet_length(const Sheet *sheet)
{
    return sheet->outline->scripted + (sheet->typed ? 1 + sheet->typed : 0);
}

int sheet_part_at(const Sheet *sheet, int position)
{
    int below = position - sheet->outline->scripted;
    if (below <= 0)
        return below < 0 ? position : TYPED_HEADING;
    return g_array_index(sheet->history->typed, Typed, below - 1).part;
}

int sheet_position_of(const Sheet *sheet, int part)
{
    if (part < sheet->outline->scripted)
        return part;
    for (int i = sheet->typed; i-- > 0;)
        if (g_array_index(sheet->history->typed, Typed, i).part == part)
            return sheet->outline->scripted + 1 + i;
    return -1;
}

static void **slot_for(GPtrArray *slots, int part)
{
    if ((guint)part >= slots->len)
        g_ptr_array_set_size(slots, part + 1);
    return &slots->pdata[part];
}

const Passage *sheet_passage(Sheet *sheet, int part, int columns)
{
    if (part == TYPED_HEADING)
        return sheet->heading;
    bool is_narrow = columns < PASSAGE_COLUMNS;
    if (is_narrow && columns != sheet->narrow_columns) {
        g_ptr_array_set_size(sheet->narrow_passages, 0);
        sheet->narrow_columns = columns;
    }
    void **slot = slot_for(is_narrow ? sheet->narrow_passages : sheet->passages, part);
    if (!*slot)
        *slot = passage_new(sheet->outline, part, MIN(columns, PASSAGE_COLUMNS));
    return *slot;
}

const Lambda *sheet_lambda(Sheet *sheet, int part, int body)
{
    return part < 0 ? NULL : passage_lambda(sheet_passage(sheet, part, PASSAGE_COLUMNS), body);
}

Handed sheet_handed(Sheet *sheet, const TaskNote *task)
{
    const Lambda *lambda = sheet_lambda(sheet, task->part, task->body);
    if (lambda)
        return lambda->handed;
    return task->has_future ? HANDED_AS_RUNNABLE : HANDED_TO_EXECUTE;
}

const Action *sheet_throw(Sheet *sheet, const TaskNote *task)
{
    const Body *body = header_body(sheet->view->header, task->body);
    Handed handed = sheet_handed(sheet, task);
    return body ? body_throw(body, handed == HANDED_AT_RATE || handed == HANDED_WITH_DELAY) : NULL;
}

const char *sheet_label(Sheet *sheet, int part)
{
    void **slot = slot_for(sheet->labels, part);
    if (!*slot)
        *slot = passage_label(sheet->outline, part);
    return *slot;
}

Tally sheet_tally(Sheet *sheet, int position)
{
    if (position < 0 || position >= NUMBERED_PARTS)
        return (Tally){0};
    for (int last = (int)sheet->tallies->len - 1; last < position; last++) {
        const Passage *passage = sheet_passage(sheet, sheet_part_at(sheet, last), PASSAGE_COLUMNS);
        Tally tally = g_array_index(sheet->tallies, Tally, last);
        tally.line += passage_length(passage);
        tally.lambda += passage->lambda_count;
        g_array_append_val(sheet->tallies, tally);
    }
    return g_array_index(sheet->tallies, Tally, position);
}
