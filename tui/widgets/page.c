#include "tui/widgets/page.h"

#include "tui/widgets/popup.h"
#include "tui/widgets/prose.h"
#include "tui/widgets/scroll.h"
#include "tui/widgets/ui.h"

enum { WIDEST_TEXT = 88, MARGIN = 8 };

typedef struct {
    char *title;
    char *markup;
    PageWriter *write;
    int (*edition)(void *self);
    int written; // the edition that `markup` is
    const ActionTable *actions;
    void *self;
    Prose *prose;
    int width; // what `prose` was made for
    Language language;
    Scroll scroll;
} Page;

static void lay_out(Page *page, int width)
{
    int edition = page->edition ? page->edition(page->self) : 0;
    if (page->prose && page->width == width && page->language == i18n_language() &&
        page->written == edition)
        return;
    page->written = edition;
    if (page->write) {
        g_free(page->markup);
        page->markup = page->write(page->self);
    }
    prose_free(page->prose);
    page->prose = prose_new(page->markup, width);
    page->width = width;
    page->language = i18n_language();
}

static void draw(void *self, Area area)
{
    Page *page = self;
    lay_out(page, MIN(area.width - MARGIN, WIDEST_TEXT));
    int height = prose_height(page->prose);
    Area inside = draw_popup(area, page->width + SCROLLBAR_COLUMNS, height, _(page->title));
    scroll_fit(&page->scroll, &inside, height);
    prose_draw(page->prose, inside, -page->scroll.top, ROLE_TEXT);
}

static void add_actions(void *self, ActionSet *set)
{
    static const UiAction actions[] = {{.keys = {KEY_ENTER, KEY_LEFT, '?'}, .run = ui_pop_action}};
    static const ActionTable table = {ACTIONS(actions)};
    Page *page = self;
    if (page->actions)
        actions_add(set, page->actions, page->self);
    actions_add(set, &scroll_actions, &page->scroll);
    actions_add(set, &table, page);
}

static void destroy(void *self)
{
    Page *page = self;
    prose_free(page->prose);
    g_free(page->markup);
    g_free(page->title);
    g_free(page);
}

static void push(const Page *page)
{
    static const ScreenType type = {
        .overlay = true, .draw = draw, .actions = add_actions, .destroy = destroy};
    ui_push(&type, g_memdup2(page, sizeof *page));
}

void page_open(const char *title, const char *markup)
{
    push(&(Page){.title = g_strdup(title), .markup = g_strdup(markup)});
}

void page_open_written(const char *title, PageWriter *write, void *self)
{
    push(&(Page){.title = g_strdup(title), .write = write, .self = self});
}

void page_open_with(const PageSetup *setup)
{
    push(&(Page){.title = g_strdup(setup->title),
                 .write = setup->write,
                 .edition = setup->edition,
                 .actions = setup->actions,
                 .self = setup->self});
}
