#include "tui/widgets/ui.h"

#include "tui/text/text.h"
#include "tui/widgets/common_actions.h"
#include "tui/widgets/footer.h"
#include "tui/widgets/prose.h"
#include "tui/widgets/toast.h"

typedef struct Layer {
    const ScreenType *type;
    void *self;
    struct Layer *below;
} Layer;

static struct {
    Layer *top;
    Layer *closed; // waiting for the callbacks that may still be using them to return
    int callbacks_running;
    bool too_small;
    void (*paste_handler)(const char *text);
    void (*after_callbacks)(void);
} ui;

static Layer *lowest_visible(void)
{
    Layer *layer = ui.top;
    while (layer && layer->type->overlay && layer->below)
        layer = layer->below;
    return layer;
}

static Layer *next_visible(const Layer *layer)
{
    return layer->type->overlay ? layer->below : NULL;
}

static void tell_covered(bool covered)
{
    const Layer *layer = lowest_visible();
    if (layer && layer->type->covered)
        layer->type->covered(layer->self, covered);
}

static void destroy_closed(void)
{
    while (ui.closed && ui.callbacks_running == 0) {
        Layer *layer = ui.closed;
        ui.closed = layer->below;
        if (layer->type->destroy)
            layer->type->destroy(layer->self);
        g_free(layer);
    }
}

static void begin_callbacks(void)
{
    ui.callbacks_running++;
}

static void end_callbacks(void)
{
    ui.callbacks_running--;
    destroy_closed();
    if (ui.callbacks_running == 0 && ui.after_callbacks)
        ui.after_callbacks();
}

void ui_set_after_callbacks(void (*handler)(void))
{
    ui.after_callbacks = handler;
}

void ui_push(const ScreenType *type, void *self)
{
    if (!type->overlay)
        tell_covered(true);
    Layer *layer = g_new(Layer, 1);
    *layer = (Layer){.type = type, .self = self, .below = ui.top};
    ui.top = layer;
}

// Screens are destroyed in the order they close, since an upper one may point into a lower one.
static void close_top(void)
{
    Layer **end = &ui.closed;
    while (*end)
        end = &(*end)->below;
    *end = ui.top;
    ui.top = ui.top->below;
    (*end)->below = NULL;
}

void ui_pop(void)
{
    if (!ui.top)
        return;
    bool uncovers = !ui.top->type->overlay;
    close_top();
    if (uncovers)
        tell_covered(false);
    destroy_closed();
}

void ui_pop_action(void *self G_GNUC_UNUSED)
{
    ui_pop();
}

void ui_quit(void)
{
    while (ui.top)
        close_top();
    destroy_closed();
    toast_dismiss();
    ui.too_small = false;
}

void ui_back(void)
{
    if (!ui.top->type->may_close || ui.top->type->may_close(ui.top->self))
        ui_pop();
}

int ui_depth(void)
{
    int depth = 0;
    for (const Layer *layer = ui.top; layer; layer = layer->below)
        depth++;
    return depth;
}

const ScreenType *ui_top(void)
{
    return ui.top ? ui.top->type : NULL;
}

void *ui_find(const ScreenType *type)
{
    const Layer *layer = ui.top;
    while (layer && layer->type != type)
        layer = layer->below;
    return layer ? layer->self : NULL;
}

void ui_actions(int below_top, ActionSet *set)
{
    const Layer *layer = ui.top;
    for (; layer && below_top > 0; below_top--)
        layer = layer->below;
    set->count = 0;
    if (!layer)
        return;
    if (layer->type->actions)
        layer->type->actions(layer->self, set);
    common_actions_add(set, layer->type, layer->below == NULL);
}

static void run_key(Key key)
{
    ActionSet set;
    ui_actions(0, &set);
    // Caps Lock, or l for L.
    if (key <= 'z' && g_ascii_isalpha(key) && !actions_have_key(&set, key))
        key ^= 'a' ^ 'A';
    const BoundAction *bound = actions_find(&set, key);
    if (bound)
        bound_action_run(bound);
    else if (key_is_printable(key) && text_char_width(key) == 2)
        ui_toast(ROLE_WARNING, _("Switch your input method to English, or press %s for the menu"),
                 key_name(KEY_DOWN).text);
}

void ui_set_paste_handler(void (*handler)(const char *text))
{
    ui.paste_handler = handler;
}

static void dispatch(const Input *input)
{
    if (input->key == KEY_CTRL('C') || (ui.too_small && input->key == 'q')) {
        ui_quit();
        return;
    }
    if (ui.too_small || (ui.top->type->input && ui.top->type->input(ui.top->self, input)))
        return;
    if (input->kind == INPUT_KEY)
        run_key(input->key);
    else if (input->kind == INPUT_PASTE && ui.paste_handler && !ui.top->type->overlay)
        ui.paste_handler(input->text);
    else if (input->kind == INPUT_PASTE)
        ui_toast(ROLE_WARNING, _("Pasted text was ignored: nothing here takes text"));
}

void ui_input(const Input *input)
{
    if (!ui.top)
        return;
    toast_dismiss();
    begin_callbacks();
    dispatch(input);
    end_callbacks();
}

void ui_press(Key key)
{
    KeyName text = {0};
    if (key_is_printable(key))
        g_unichar_to_utf8(key, text.text);
    ui_input(&(Input){.kind = INPUT_KEY, .key = key, .text = *text.text ? text.text : NULL});
}

static void press_clicked_key(void *self G_GNUC_UNUSED, Click click)
{
    ui_press(click.id);
}

void area_presses_key(Area area, Key key)
{
    area_on_click(area, press_clicked_key, NULL, key);
}

void ui_click(const Canvas *canvas, int x, int y)
{
    toast_dismiss();
    begin_callbacks();
    canvas_click(canvas, x, y);
    end_callbacks();
}

static const Layer *next_ticking(const Layer *layer)
{
    const Layer *next = layer->below;
    while (!layer->type->overlay && next && !next->type->ticks_when_covered)
        next = next->below;
    return next;
}

void ui_tick(double seconds)
{
    begin_callbacks();
    const Layer *top = ui.top;
    for (const Layer *layer = top; layer && ui.top == top; layer = next_ticking(layer)) {
        if (layer->type->tick)
            layer->type->tick(layer->self, seconds);
    }
    end_callbacks();
}

int ui_frame_ms(void)
{
    int shortest = 0;
    for (const Layer *layer = ui.top; layer; layer = next_ticking(layer)) {
        int wanted = layer->type->frame_ms ? layer->type->frame_ms(layer->self) : 0;
        if (wanted > 0 && (shortest == 0 || wanted < shortest))
            shortest = wanted;
    }
    return shortest;
}

static void draw_too_small(Area area)
{
    g_autofree char *notice =
        g_strdup_printf(_("**The terminal is too small**: %d×%d. Make it %d×%d or larger, or "
                          "choose a smaller font. Press `q` to quit."),
                        area.width, area.height, UI_MIN_WIDTH, UI_MIN_HEIGHT);
    int width = MIN(area.width, UI_MIN_WIDTH / 2);
    int height = MIN(area.height, prose_measure(notice, width));
    draw_prose(area_centered(area, width, height), ROLE_TEXT, notice);
}

static void draw_layer(const Layer *layer, Area area)
{
    if (next_visible(layer)) {
        draw_layer(layer->below, area);
        canvas_deactivate(area.canvas);
    }
    if (layer->type->draw)
        layer->type->draw(layer->self, area);
}

void ui_draw(Canvas *canvas)
{
    canvas_clear(canvas);
    Area area = canvas_area(canvas);
    ui.too_small = area.width < UI_MIN_WIDTH || area.height < UI_MIN_HEIGHT;
    if (ui.too_small) {
        draw_too_small(area);
    } else if (ui.top) {
        Area footer = area_take_bottom(&area, 1);
        draw_layer(ui.top, area);
        if (!toast_draw(canvas))
            footer_draw(footer);
    }
}
