#include "tui/widgets/prompt.h"

#include "tui/text/text.h"
#include "tui/widgets/line_edit.h"
#include "tui/widgets/prose.h"
#include "tui/widgets/ui.h"

#include <string.h>

enum { NO_COMPLETION = -1 };

typedef struct {
    Prompt prompt;
    LineEdit edit;
    LineEdit draft; // the line as it was before going through the history
    int lines_back; // in the history
    GPtrArray *completions;
    int completion;
    char *error;        // as markup
    bool is_suggestion; // the line is still the initial one, and typing replaces it
} OpenPrompt;

static void push(const Prompt *prompt, const LineEdit *edit, const char *error);

static void line_changed(OpenPrompt *open)
{
    open->is_suggestion = false;
    g_clear_pointer(&open->error, g_free);
    g_ptr_array_set_size(open->completions, 0);
    open->completion = NO_COMPLETION;
    if (open->prompt.complete)
        open->prompt.complete(open->prompt.self, open->edit.text, open->completions);
}

static bool take_input(void *self, const Input *input)
{
    OpenPrompt *open = self;
    if (open->is_suggestion && input->text)
        line_edit_set(&open->edit, "");
    if (!line_edit_input(&open->edit, input))
        return false;
    line_changed(open);
    return true;
}

static void remember(GPtrArray *history, const char *line)
{
    if (history && *line && (!history->len || strcmp(history->pdata[history->len - 1], line) != 0))
        g_ptr_array_add(history, g_strdup(line));
}

static char *submit_to_parser(OpenPrompt *open)
{
    Problem problem = {0};
    const char *text = open->edit.text;
    if (open->prompt.accept(open->prompt.self, text, &problem))
        return NULL;
    glong before = CLAMP(problem.column - 1, 0, g_utf8_strlen(text, -1));
    open->edit.cursor = g_utf8_offset_to_pointer(text, before) - text;
    return i18n_problem(&problem);
}

static void submit(void *self)
{
    OpenPrompt *open = self;
    ui_pop();
    g_autofree char *error = open->prompt.accept
                                 ? submit_to_parser(open)
                                 : open->prompt.submit(open->prompt.self, open->edit.text);
    if (error)
        push(&open->prompt, &open->edit, error);
    else
        remember(open->prompt.history, open->edit.text);
}

static bool has_history(void *self)
{
    const OpenPrompt *open = self;
    return open->prompt.history && open->prompt.history->len > 0;
}

static void recall(void *self, int further_back)
{
    OpenPrompt *open = self;
    const GPtrArray *history = open->prompt.history;
    if (open->lines_back == 0)
        open->draft = open->edit;
    open->lines_back = CLAMP(open->lines_back + further_back, 0, (int)history->len);
    if (open->lines_back == 0)
        open->edit = open->draft;
    else
        line_edit_set(&open->edit, history->pdata[history->len - open->lines_back]);
    line_changed(open);
}

static bool has_completions(void *self)
{
    const OpenPrompt *open = self;
    return open->completions->len > 0;
}

// How many bytes all the lines begin with, in whole characters.
static size_t shared_length(const GPtrArray *lines)
{
    const char *first = lines->pdata[0];
    size_t length = strlen(first);
    for (guint i = 1; i < lines->len; i++) {
        while (strncmp(first, lines->pdata[i], length) != 0)
            length = g_utf8_prev_char(first + length) - first;
    }
    return length;
}

static void complete(void *self)
{
    OpenPrompt *open = self;
    GPtrArray *lines = open->completions;
    size_t shared = shared_length(lines);
    if (lines->len == 1 || shared > strlen(open->edit.text)) {
        g_autofree char *text = g_strndup(lines->pdata[0], shared);
        line_edit_set(&open->edit, text);
        line_changed(open);
    } else {
        open->is_suggestion = false;
        g_clear_pointer(&open->error, g_free);
        open->completion = (open->completion + 1) % (int)lines->len;
        line_edit_set(&open->edit, lines->pdata[open->completion]);
    }
}

static const UiAction actions[] = {
    {.keys = {KEY_ENTER}, .label = NC_("prompt", "done"), .footer = FOOTER_ALWAYS, .run = submit},
    {.keys = {KEY_TAB},
     .label = NC_("prompt", "complete"),
     .footer = FOOTER_HIGH,
     .enabled = has_completions,
     .run = complete},
    {.keys = {KEY_UP},
     .label = NC_("prompt", "history"),
     .footer = FOOTER_HIGH,
     .enabled = has_history,
     .run_with = recall,
     .argument = 1},
    {.keys = {KEY_DOWN},
     .label = NC_("prompt", "history"),
     .footer = FOOTER_HIGH,
     .enabled = has_history,
     .run_with = recall,
     .argument = -1},
};

static void add_actions(void *self, ActionSet *set)
{
    static const ActionTable table = {ACTIONS(actions)};
    actions_add(set, &table, self);
}

// Shows each completion from the word in which they begin to differ.
static void draw_completions(const OpenPrompt *open, Area row)
{
    const GPtrArray *lines = open->completions;
    const char *first = lines->pdata[0];
    size_t word = MIN(shared_length(lines), strlen(open->edit.text));
    while (word > 0 && first[word - 1] != ' ')
        word--;
    int x = 0;
    for (int i = MAX(open->completion - 1, 0); i < (int)lines->len && x < row.width; i++) {
        Style style = i == open->completion ? ROLE_ACCENT | STYLE_REVERSE : ROLE_CODE;
        x = draw_text(row, x, 0, style, (const char *)lines->pdata[i] + word) + 2;
    }
}

static void draw(void *self, Area area)
{
    OpenPrompt *open = self;
    const char *note = open->error ? open->error : open->prompt.hint ? _(open->prompt.hint) : "";
    int rows =
        1 + (open->prompt.complete != NULL) + prose_measure(note, area.width - FRAME_COLUMNS);
    Area box = area_take_bottom(&area, rows + FRAME_ROWS);
    Area inside = area_inset(draw_box(box, ROLE_ACCENT, _(open->prompt.title)), 1, 0);

    Area line = area_take_top(&inside, 1);
    draw_text(area_take_left(&line, 2), 0, 0, ROLE_KEY, "›");
    line_edit_draw(&open->edit, line, open->is_suggestion ? STYLE_REVERSE : STYLE_BOLD);
    Area completions = area_take_top(&inside, open->prompt.complete != NULL);
    if (open->error && open->prompt.accept)
        draw_text(completions, area.canvas->cursor_x - completions.x, 0, ROLE_BAD | STYLE_BOLD,
                  "▲");
    else if (has_completions(open))
        draw_completions(open, completions);
    draw_prose(inside, open->error ? ROLE_BAD : ROLE_DIM, note);
}

static void destroy(void *self)
{
    OpenPrompt *open = self;
    g_ptr_array_unref(open->completions);
    g_free(open->error);
    g_free(open);
}

static void push(const Prompt *prompt, const LineEdit *edit, const char *error)
{
    static const ScreenType type = {
        .overlay = true,
        .takes_text = true,
        .draw = draw,
        .actions = add_actions,
        .input = take_input,
        .destroy = destroy,
    };
    OpenPrompt *open = g_new(OpenPrompt, 1);
    *open = (OpenPrompt){
        .prompt = *prompt,
        .edit = *edit,
        .completions = g_ptr_array_new_with_free_func(g_free),
    };
    line_changed(open);
    open->is_suggestion = !error;
    open->error = error ? prose_escape(error) : NULL;
    ui_push(&type, open);
}

void prompt_open(const Prompt *prompt)
{
    LineEdit edit;
    line_edit_set(&edit, prompt->initial ? prompt->initial : "");
    push(prompt, &edit, NULL);
}
