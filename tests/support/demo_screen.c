#include "tests/support/demo_screen.h"

#include "tui/text/text.h"
#include "tui/widgets/dialog.h"
#include "tui/widgets/picker.h"
#include "tui/widgets/prompt.h"
#include "tui/widgets/prose.h"
#include "tui/widgets/ui.h"

#include <fcntl.h>
#include <stdlib.h>

enum { PICKER_ITEMS = 1000 };

typedef struct {
    int count;
    int ticks;
    double progress; // fills in a second of play
    bool playing;
    bool unsaved;
    GPtrArray *history;
} Demo;

static void add(void *self, int amount)
{
    ((Demo *)self)->count += amount;
}

static bool is_positive(void *self)
{
    return ((Demo *)self)->count > 0;
}

static void toggle_play(void *self)
{
    Demo *demo = self;
    demo->playing = !demo->playing;
}

static const char *play_label(void *self)
{
    return ((Demo *)self)->playing ? "pause" : "play";
}

static void complete_line(void *self G_GNUC_UNUSED, const char *text, GPtrArray *lines)
{
    static const char *const known[] = {"set 10", "set 100", "set 20", "reset"};
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        if (g_str_has_prefix(known[i], text))
            g_ptr_array_add(lines, g_strdup(known[i]));
    }
}

static char *submit_line(void *self, const char *text)
{
    if (!g_str_has_prefix(text, "set "))
        return g_strdup_printf("cannot do [%s]", text);
    ((Demo *)self)->count = (guint16)strtol(text + strlen("set "), NULL, 10);
    return NULL;
}

static void open_prompt(void *self)
{
    prompt_open(&(Prompt){.title = "Statement",
                          .hint = "For example `set 5`",
                          .history = ((Demo *)self)->history,
                          .self = self,
                          .complete = complete_line,
                          .submit = submit_line});
}

static void draw_number(void *self G_GNUC_UNUSED, Area row, int item, bool selected G_GNUC_UNUSED)
{
    draw_textf(row, 0, 0, theme_thread(item), "number %d", item);
}

static bool number_matches(void *self G_GNUC_UNUSED, int item, const char *filter)
{
    g_autofree char *text = g_strdup_printf("number %d", item);
    return text_matches(text, filter);
}

static void set_count(void *self, int count)
{
    ((Demo *)self)->count = count;
}

static void open_picker(void *self)
{
    picker_open(&(Picker){.title = "Numbers",
                          .list = {.self = self,
                                   .count = PICKER_ITEMS,
                                   .draw_row = draw_number,
                                   .matches = number_matches,
                                   .choose = set_count}});
}

static void mark_unsaved(void *self)
{
    ((Demo *)self)->unsaved = true;
}

static void open_another(void *self G_GNUC_UNUSED)
{
    demo_screen_open();
}

static const UiAction counting[] = {
    {.keys = {KEY_LEFT, 'p'},
     .label = "count",
     .help = "Count down",
     .footer = FOOTER_HIGH,
     .enabled = is_positive,
     .run_with = add,
     .argument = -1},
    {.keys = {KEY_RIGHT, 'n', '1'},
     .label = "count",
     .help = "Count up",
     .footer = FOOTER_HIGH,
     .run_with = add,
     .argument = 1},
    {.keys = {' '},
     .current_label = play_label,
     .help = "Play or pause",
     .footer = FOOTER_NORMAL,
     .run = toggle_play},
};

static const UiAction others[] = {
    {.keys = {':'},
     .label = "type a statement",
     .help = "Type a statement",
     .footer = FOOTER_LOW,
     .run = open_prompt},
    {.keys = {'g'},
     .label = "pick a number",
     .help = "Pick a number",
     .footer = FOOTER_NORMAL,
     .run = open_picker},
    {.keys = {'u'}, .help = "Leave work unsaved", .run = mark_unsaved},
    {.keys = {'o'}, .help = "Open another screen", .run = open_another},
};

static void add_actions(void *self, ActionSet *set)
{
    static const ActionTable counting_table = {.group = "Counting", ACTIONS(counting)};
    static const ActionTable other_table = {.group = "Others", ACTIONS(others)};
    actions_add(set, &counting_table, self);
    actions_add(set, &other_table, self);
}

static void click_add(void *self, Click click)
{
    add(self, click.id);
}

static void draw(void *self, Area area)
{
    Demo *demo = self;
    draw_textf(area_take_top(&area, 1), 1, 0, ROLE_TITLE, "count %d; size %dx%d; 线程池",
               demo->count, area.canvas->width, area.canvas->height);
    Area inside = area_inset(draw_box(area, ROLE_BORDER, "Demo"), 1, 0);
    Area button = area_take_top(&inside, 1);
    draw_text(button, 0, 0, ROLE_GOOD, "✓ add ten");
    area_on_click(button, click_add, demo, 10);
    Area samples = area_take_top(&inside, 1);
    draw_text(area_column(samples, 0, 3), 0, 0, ROLE_CHANGED, "changed");
    draw_text(area_column(samples, 1, 3), 0, 0, ROLE_ACCENT | STYLE_SHADED, "shaded");
    draw_text(area_column(samples, 2, 3), 0, 0, ROLE_ACCENT | STYLE_SELECTED, "banded");
    Area bar = area_take_top(&inside, 2);
    int x = draw_bar(bar, 0, 0, 20, theme_thread(0), demo->progress);
    draw_text(bar, x + 1, 0, ROLE_DIM, demo->ticks > 2 ? "has moved" : "has not moved");
    draw_prose(inside, ROLE_TEXT,
               "A **bold** word and `code`. **注意：**队列已满，而且线程数小于 "
               "`maximumPoolSize`，所以线程池为这个任务新建一个工作线程。");
}

static int frame_ms(void *self)
{
    return ((Demo *)self)->playing ? UI_FRAME_MS : 0;
}

static void tick(void *self, double seconds)
{
    Demo *demo = self;
    demo->ticks += demo->playing;
    demo->progress += demo->playing ? seconds : 0;
}

static void discard(void *self)
{
    ((Demo *)self)->unsaved = false;
    ui_pop();
}

static bool may_close(void *self)
{
    if (!((Demo *)self)->unsaved)
        return true;
    dialog_open(&(Dialog){
        .title = "Leave?",
        .text = "The count is **not saved**.",
        .self = self,
        .choices = {{.label = "Stay", .key = 'n'},
                    {.label = "Discard", .key = 'y', .run = discard}},
    });
    return false;
}

static void destroy(void *self)
{
    Demo *demo = self;
    if (demo->unsaved)
        ui_print_on_exit("kept count %d", demo->count);
    g_ptr_array_unref(demo->history);
    g_free(demo);
}

void demo_screen_open(void)
{
    static const ScreenType type = {
        .about = "This screen **counts**.",
        .draw = draw,
        .actions = add_actions,
        .frame_ms = frame_ms,
        .tick = tick,
        .may_close = may_close,
        .destroy = destroy,
    };
    Demo *demo = g_new0(Demo, 1);
    demo->history = g_ptr_array_new_with_free_func(g_free);
    ui_push(&type, demo);
}
