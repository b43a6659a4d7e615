#include "tui/screens/sandbox/form.h"

#include "engine/export/code.h"
#include "engine/export/snippet.h"
#include "engine/scenario/format.h"
#include "tui/screens/sandbox/controls.h"
#include "tui/screens/sandbox/form_fields.h"
#include "tui/screens/sandbox/sandbox.h"
#include "tui/screens/sandbox/settings.h"
#include "tui/text/text.h"
#include "tui/widgets/list.h"
#include "tui/widgets/popup.h"
#include "tui/widgets/prose.h"
#include "tui/widgets/syntax.h"
#include "tui/widgets/ui.h"

enum {
    WIDTH = 74,
    NAME_COLUMNS = 23,
    VALUE_COLUMNS = 25,
    JAVA_ROWS = 6,
    VERDICT_ROWS = 4,
    HEIGHT = FIELD_COUNT + 1 + JAVA_ROWS + 1 + VERDICT_ROWS,
    DECIMAL = 10,
};

typedef struct {
    Stage *stage;
    Draft draft;
    List list;
    int typing_in; // the row whose number the next digit continues, or -1
} Form;

static FormField selected_field(Form *form)
{
    return (FormField)list_selected(&form->list);
}

static Jdk jdk_of(const Form *form)
{
    return session_header(stage_session(form->stage))->jdk;
}

// Why a new pool is needed, or NULL.
static const char *restart_reason(const PoolSpec *from, const PoolSpec *to)
{
    if (from->queue != to->queue || from->capacity != to->capacity ||
        from->grows_first != to->grows_first)
        return _("Java has no setter for the queue, so this takes a new pool.");
    return NULL;
}

// Why Java would refuse these parameters, or NULL. Free it with g_free().
static char *validation_error(const Form *form, const PoolSpec *pool)
{
    // JDK 8's setCorePoolSize() does not look at max.
    const PoolSpec *now = &form->draft.base;
    bool core_is_free =
        jdk_of(form) == JDK_8 && pool->max == now->max && !restart_reason(now, pool);
    if (pool->max == 0)
        return g_strdup(_("maximumPoolSize must be 1 or more, or no task could ever run."));
    if (pool->max < pool->core && !core_is_free)
        return g_strdup_printf(_("maximumPoolSize (%d) must not be below corePoolSize (%d). Raise "
                                 "the one, or lower the other."),
                               pool->max, pool->core);
    if (pool->queue != QUEUE_SYNC && pool->capacity == 0)
        return g_strdup(_("This queue needs a capacity of 1 or more. For none at all, choose "
                          "SynchronousQueue."));
    if (pool->core_times_out && pool->keep_alive.mean == 0)
        return g_strdup(_("Core threads can time out only with a keepAliveTime above 0."));
    return NULL;
}

static void draw_refusal(Area area, const char *heading, const char *reason)
{
    draw_textf(area_take_top(&area, 1), 0, 0, ROLE_BAD | STYLE_BOLD, "✗ %s", heading);
    draw_wrapped(area, ROLE_TEXT, reason);
}

static void draw_setters(Area area, const char *setters, const PoolSpec *from, const PoolSpec *to)
{
    draw_textf(area_take_top(&area, 1), 0, 0, ROLE_GOOD | STYLE_BOLD, "✓ %s",
               _("Enter calls these setters on the running pool, in this order:"));
    g_autofree char *in_a_row = g_strdelimit(g_strdup(setters), "\n", ' ');
    if (prose_measure(in_a_row, area.width) <= area.height) {
        draw_prose(area, ROLE_CODE, in_a_row);
        return;
    }
    // The constructor above has the arguments.
    Setting order[SETTING_COUNT];
    g_autoptr(GString) names = g_string_new(NULL);
    for (int i = 0, count = java_setter_order(from, to, order); i < count; i++)
        g_string_append_printf(names, "%s ", java_setter(order[i]));
    draw_prose(area, ROLE_CODE, names->str);
}

// What Enter would do.
static void draw_verdict(const Form *form, Area area)
{
    PoolSpec now = settings_now(form->stage);
    PoolSpec wanted = draft_pool(&form->draft);
    g_autofree char *refused = validation_error(form, &wanted);
    g_autofree char *setters = java_setters(&now, &wanted, jdk_of(form));
    const char *reason = restart_reason(&now, &wanted);
    if (refused) {
        draw_refusal(area, _("Java would throw IllegalArgumentException."), refused);
    } else if (wanted.keep_alive.mean > DURATION_LIMIT) {
        draw_refusal(area, _("That is too long."), _("A duration can be ten years at most."));
    } else if (reason) {
        g_autofree char *text =
            g_strdup_printf("%s %s", reason, sandbox_restart_warning(form->stage));
        draw_textf(area_take_top(&area, 1), 0, 0, ROLE_WARNING | STYLE_BOLD, "↻ %s",
                   _("Enter starts the run again."));
        draw_prose(area, ROLE_TEXT, text);
    } else if (*setters) {
        draw_setters(area, setters, &now, &wanted);
    } else {
        draw_prose(area, ROLE_DIM,
                   _("Pick a row with `↑` `↓`. Change it with `←` `→`, or type a number. "
                     "Nothing happens to the pool until you press `Enter`."));
    }
}

static void adjust(void *self, int direction)
{
    Form *form = self;
    draft_adjust(&form->draft, selected_field(form), direction);
}

static void click_value(void *self, Click click)
{
    Form *form = self;
    list_select(&form->list, click.id);
    adjust(form, click.x < 2 ? -1 : 1);
}

static void draw_field(void *self, Area row, int item, bool selected)
{
    Form *form = self;
    FormField field = (FormField)item;
    bool changed = form->draft.values[field] != draft_of(&form->draft.base).values[field];
    draw_text(area_take_left(&row, NAME_COLUMNS), 0, 0, selected ? STYLE_BOLD : ROLE_TEXT,
              form_field_name(field));

    Area cell = area_take_left(&row, VALUE_COLUMNS);
    g_autofree char *value = draft_value_text(&form->draft, field);
    int x = draw_text(cell, 2, 0, changed ? ROLE_CHANGED : ROLE_LITERAL, value);
    if (selected) {
        draw_text(cell, 0, 0, ROLE_KEY, "‹");
        draw_text(cell, x + 1, 0, ROLE_KEY, "›");
    }
    area_on_click(cell, click_value, form, item);
    draw_text(row, 0, 0, ROLE_DIM, draft_meaning(&form->draft, field));
}

// Where rows are short, a statement's lines are joined as far as the width allows. If that is not
// enough, the declarations before the constructor go out of sight.
static void draw_constructor(const Form *form, Area area)
{
    PoolSpec pool = draft_pool(&form->draft);
    g_autofree char *code = java_constructor(&pool, jdk_of(form));
    g_auto(GStrv) lines = g_strsplit(g_strchomp(code), "\n", 0);
    int surplus = (int)g_strv_length(lines) - area.height;
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(g_free);
    for (char **line = lines; *line;) {
        GString *row = g_string_new(*line++);
        for (; surplus > 0 && *line && (**line == ' ' || **line == '}'); surplus--, line++) {
            const char *rest = *line + strspn(*line, " ");
            if (text_width(row->str) + 1 + text_width(rest) > area.width)
                break;
            g_string_append_printf(row, " %s", rest);
        }
        g_ptr_array_add(rows, g_string_free(row, FALSE));
    }
    for (guint i = (guint)MAX(surplus, 0); i < rows->len; i++)
        syntax_draw(area_take_top(&area, 1), rows->pdata[i]);
}

static void draw(void *self, Area area)
{
    Form *form = self;
    const char *label = form->draft.base.label;
    g_autofree char *title =
        g_strconcat(label, *label ? " · " : "", _("The seven parameters"), NULL);
    Area inside = draw_popup(area, WIDTH, HEIGHT, title);
    list_draw(&form->list, area_take_top(&inside, FIELD_COUNT));
    draw_fill(area_take_top(&inside, 1), ROLE_BORDER, "─");
    draw_constructor(form, area_take_top(&inside, JAVA_ROWS));
    draw_fill(area_take_top(&inside, 1), ROLE_BORDER, "─");
    draw_verdict(form, inside);
}

static bool take_digit(void *self, const Input *input)
{
    Form *form = self;
    FormField field = selected_field(form);
    bool continues = form->typing_in == (int)field;
    bool is_digit = input->key >= '0' && input->key <= '9';
    form->typing_in = -1;
    if (!draft_is_number(&form->draft, field) || (!is_digit && input->key != KEY_BACKSPACE))
        return false;
    int *value = &form->draft.values[field];
    int64_t before = continues ? *value : 0;
    *value = is_digit ? (int)MIN(before * DECIMAL + input->key - '0', UNBOUNDED) : *value / DECIMAL;
    form->typing_in = (int)field;
    return true;
}

static bool is_valid(void *self)
{
    PoolSpec wanted = draft_pool(&((Form *)self)->draft);
    g_autofree char *refused = validation_error(self, &wanted);
    return !refused && wanted.keep_alive.mean <= DURATION_LIMIT;
}

static bool needs_restart(const Form *form)
{
    PoolSpec wanted = draft_pool(&form->draft);
    return restart_reason(&form->draft.base, &wanted) != NULL;
}

static const char *apply_label(void *self)
{
    return needs_restart(self) ? N_("start again") : N_("apply");
}

static void apply(void *self)
{
    Form *form = self;
    PoolSpec wanted = draft_pool(&form->draft);
    ui_pop();
    Problem problem = {0};
    if (needs_restart(form))
        sandbox_restart_with(form->stage, &wanted, stage_view(form->stage)->header->guards_off);
    else if (!settings_apply(form->stage, &wanted, &problem))
        controls_refuse(&problem);
}

static const UiAction actions[] = {
    {.keys = {KEY_ENTER},
     .current_label = apply_label,
     .footer = FOOTER_ALWAYS,
     .enabled = is_valid,
     .run = apply},
    {.keys = {KEY_LEFT, '-'},
     .label = NC_("form", "change"),
     .footer = FOOTER_HIGH,
     .run_with = adjust,
     .argument = -1},
    {.keys = {KEY_RIGHT, '+', ' '},
     .label = NC_("form", "change"),
     .footer = FOOTER_HIGH,
     .run_with = adjust,
     .argument = 1},
};

static void add_actions(void *self, ActionSet *set)
{
    static const ActionTable table = {ACTIONS(actions)};
    actions_add(set, &table, self);
    actions_add(set, &list_actions, &((Form *)self)->list);
}

void form_open(Stage *stage)
{
    static const ScreenType type = {
        .overlay = true,
        .draw = draw,
        .actions = add_actions,
        .input = take_digit,
        .destroy = g_free,
    };
    PoolSpec now = settings_now(stage);
    Form *form = g_new(Form, 1);
    *form = (Form){
        .stage = stage,
        .draft = draft_of(&now),
        .list = {.self = form, .count = FIELD_COUNT, .draw_row = draw_field},
        .typing_in = -1,
    };
    ui_push(&type, form);
}
