#include "tui/widgets/page.h"

#include "tui/widgets/popup.h"
#include "tui/widgets/prose.h"
#include "tui/widgets/scroll.h"
#include "tui/widgets/ui.h"

enum { WIDEST_TEXT = 88, MARGIN = 8 };

typedef struct {
    PageSetup setup;
    char *title; // a copy of the setup's
    char *markup;
    int written; // the edition that `markup` is
    Prose *prose;
    int width; // what `prose` was made for
    Language language;
    Scroll scroll;
} Page;

static void lay_out(Page *page, int width)
{
    int edition = page->setup.edition ? page->setup.edition(page->setup.self) : 0;
    if (page->prose && page->width == width && page->language == i18n_language() &&
        page->written == edition)
        return;
    page->written = edition;
    if (page->setup.write) {
        g_free(page->markup);
        page->markup = page->setup.write(page->setup.self);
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
    if (page->setup.actions)
        actions_add(set, page->setup.actions, page->setup.self);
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

void page_open_with(const PageSetup *setup)
{
    push(&(Page){.setup = *setup, .title = g_strdup(setup->title)});
}

void page_open_written(const char *title, PageWriter *write, void *self)
{
    page_open_with(&(PageSetup){.title = title, .write = write, .self = self});
}
