#include "tui/screens/home/contents.h"

#include "lessons/study/path.h"
#include "tui/screens/home/entries.h"
#include "tui/text/text.h"
#include "tui/widgets/list.h"
#include "tui/widgets/prose.h"
#include "tui/widgets/ui.h"

enum {
    ALL_TABS_WIDTH = 120, // from here on they stand side by side, above the preview
    LONE_TAB_WIDTH = 46,
    PREVIEW_ROWS = 9,
    COLUMN_GAP = 3,
    LABEL_WIDTH = 4,
};

typedef struct Contents Contents;

typedef struct {
    Contents *contents;
    TabId id;
    GArray *entries;
    List list;
} Tab;

struct Contents {
    Tab tabs[TAB_COUNT];
    TabId current;
    Language language;    // of the entries
    GHashTable *previews; // by entry
};

static const ContentsEntry *entry_at(const Tab *tab, int item)
{
    return &g_array_index(tab->entries, ContentsEntry, item);
}

static void refresh(Contents *contents)
{
    progress_refresh();
    for (Tab *tab = contents->tabs; tab < contents->tabs + TAB_COUNT; tab++) {
        g_clear_pointer(&tab->entries, g_array_unref);
        tab->entries = entries_of_tab(tab->id);
        tab->list.count = (int)tab->entries->len;
    }
    contents->language = i18n_language();
    g_hash_table_remove_all(contents->previews);
}

static bool is_heading(void *self, int item)
{
    return !entry_at(self, item)->summary;
}

static void choose(void *self, int item)
{
    Tab *tab = self;
    tab->contents->current = tab->id;
    entry_open(entry_at(tab, item));
}

static void draw_entry(void *self, Area row, int item, bool selected)
{
    const ContentsEntry *entry = entry_at(self, item);
    if (is_heading(self, item)) {
        int x = draw_text(row, 0, 0, ROLE_ACCENT | STYLE_BOLD, entry->title) + 1;
        draw_repeat(row, x, 0, ROLE_BORDER, "─", row.width - x);
        return;
    }
    if (entry->done)
        draw_text(area_take_right(&row, 2), 1, 0, ROLE_GOOD | STYLE_BOLD,
                  entry->learnt ? "★" : "✓");
    if (*entry->score.text)
        row.width = draw_right(row, 0, ROLE_DIM, " %s", entry->score.text);
    if (entry->lesson)
        draw_right(area_take_left(&row, LABEL_WIDTH), 0, ROLE_DIM, "%s ",
                   course_label(entry->lesson).text);
    draw_text(row, 0, 0, selected ? ROLE_TITLE : ROLE_TEXT, entry->title);
}

// "Lessons 3/32"
static char *tab_label(const Tab *tab)
{
    int done = 0, all = 0;
    for (int item = 0; item < tab->list.count; item++) {
        done += entry_at(tab, item)->done;
        all += entry_at(tab, item)->lesson != NULL;
    }
    return all ? g_strdup_printf(" %s %d/%d ", tab_title(tab->id), done, all)
               : g_strdup_printf(" %s ", tab_title(tab->id));
}

static void click_tab(void *self, Click click)
{
    ((Contents *)self)->current = (TabId)click.id;
}

static int draw_tab(Tab *tab, Area row)
{
    g_autofree char *label = tab_label(tab);
    bool is_current = tab->id == tab->contents->current;
    row = area_take_left(&row, text_width(label));
    area_on_click(row, click_tab, tab->contents, (int)tab->id);
    return draw_text(row, 0, 0, is_current ? ROLE_ACCENT | STYLE_BOLD | STYLE_REVERSE : ROLE_TEXT,
                     label);
}

static void draw_list(Tab *tab, Area area)
{
    tab->list.lacks_focus = tab->id != tab->contents->current;
    Style border = tab->list.lacks_focus ? ROLE_BORDER : ROLE_ACCENT;
    list_draw(&tab->list, draw_box(area, border, NULL));
}

static void draw_as_much_as_fits(Area *area, const char *markup)
{
    int rows = draw_prose(*area, ROLE_TEXT, markup);
    if (rows > area->height) {
        Area last = area_take_bottom(area, 1);
        draw_fill(last, ROLE_TEXT, " ");
        draw_text(last, 0, 0, ROLE_DIM, "…");
    }
    area_take_top(area, rows + 1);
}

static void preview_free(void *preview)
{
    preview_clear(preview);
    g_free(preview);
}

static const Preview *preview_of(Contents *contents, const ContentsEntry *entry)
{
    if (!g_hash_table_contains(contents->previews, entry)) {
        Preview preview = entry_preview(entry);
        g_hash_table_insert(contents->previews, (void *)entry, g_memdup2(&preview, sizeof preview));
    }
    return g_hash_table_lookup(contents->previews, entry);
}

// A preview parses its lesson, so those that the next key may ask for are made between keys.
static const ContentsEntry *neighbour_without_preview(Contents *contents)
{
    Tab *tab = &contents->tabs[contents->current];
    int marked = list_selected(&tab->list);
    for (int item = MAX(marked - 2, 0); item < MIN(marked + 3, tab->list.count); item++)
        if (!is_heading(tab, item) &&
            !g_hash_table_contains(contents->previews, entry_at(tab, item)))
            return entry_at(tab, item);
    return NULL;
}

static int frame_ms(void *self)
{
    return neighbour_without_preview(self) ? UI_FRAME_MS : 0;
}

static void tick(void *self, double seconds G_GNUC_UNUSED)
{
    for (const ContentsEntry *entry; (entry = neighbour_without_preview(self));)
        preview_of(self, entry);
}

static void draw_preview(Contents *contents, Area area, bool is_wide)
{
    Tab *tab = &contents->tabs[contents->current];
    const ContentsEntry *entry = entry_at(tab, list_selected(&tab->list));
    const Preview *preview = preview_of(contents, entry);
    Area inside = area_inset(draw_box(area, ROLE_BORDER, NULL), 1, 0);
    Area beside = area_take_right(&inside, is_wide ? inside.width * 3 / 5 : 0);
    area_take_right(&inside, is_wide ? COLUMN_GAP : 0);
    area_take_top(&inside, draw_wrapped(inside, ROLE_TITLE, entry->title));
    draw_as_much_as_fits(&inside, preview->about->str);
    draw_as_much_as_fits(is_wide ? &beside : &inside, preview->detail->str);
    g_autofree char *command = entry_command(entry);
    if (command)
        draw_right(area_inset(area, 1, 0), area.height - 1, ROLE_DIM, " %s ", command);
}

static void draw(void *self, Area area)
{
    Contents *contents = self;
    if (contents->language != i18n_language())
        refresh(contents);
    Area labels = area_take_top(&area, 1);
    area_take_left(&labels, 1);
    bool shows_all = area.width >= ALL_TABS_WIDTH;
    int width = shows_all ? area.width / TAB_COUNT : LONE_TAB_WIDTH;
    if (shows_all)
        draw_preview(contents, area_take_bottom(&area, PREVIEW_ROWS), true);
    for (Tab *tab = contents->tabs; tab < contents->tabs + TAB_COUNT; tab++) {
        int end = draw_tab(tab, labels);
        area_take_left(&labels, shows_all ? width : end + 1);
        bool takes_the_rest = shows_all && tab->id == TAB_COUNT - 1;
        if (shows_all || tab->id == contents->current)
            draw_list(tab, area_take_left(&area, takes_the_rest ? area.width : width));
    }
    if (!shows_all)
        draw_preview(contents, area, false);
}

static void change_tab(void *self, int direction)
{
    Contents *contents = self;
    contents->current = (TabId)(((int)contents->current + direction + TAB_COUNT) % TAB_COUNT);
}

static const UiAction tab_actions[] = {
    {.keys = {KEY_LEFT, KEY_BACK_TAB},
     .label = N_("other lists"),
     .help = N_("Go to the list before"),
     .footer = FOOTER_ALWAYS,
     .run_with = change_tab,
     .argument = -1},
    {.keys = {KEY_RIGHT, KEY_TAB},
     .label = N_("other lists"),
     .help = N_("Go to the next list"),
     .footer = FOOTER_ALWAYS,
     .run_with = change_tab,
     .argument = 1},
};

static void add_actions(void *self, ActionSet *set)
{
    static const ActionTable table = {
        .group = N_("Moving"), ACTIONS(tab_actions), .not_in_menu = true};
    Contents *contents = self;
    actions_add(set, &list_actions, &contents->tabs[contents->current].list);
    actions_add(set, &table, contents);
}

static void covered(void *self, bool is_covered)
{
    if (!is_covered)
        refresh(self);
}

static void destroy(void *self)
{
    Contents *contents = self;
    for (TabId id = 0; id < TAB_COUNT; id++)
        g_array_unref(contents->tabs[id].entries);
    g_hash_table_unref(contents->previews);
    g_free(contents);
}

static void mark_next_to_take(Contents *contents)
{
    g_auto(LessonFile) next = path_next_to_take();
    for (Tab *tab = contents->tabs; tab < contents->tabs + TAB_COUNT; tab++)
        for (int item = 0; next.entry && item < tab->list.count; item++)
            if (entry_at(tab, item)->lesson == next.entry)
                list_select(&tab->list, item);
}

void contents_screen_open(void)
{
    static const ScreenType type = {
        .about = N_("Lessons explain the pool one idea at a time. In a challenge you pick the "
                    "threads, to bring a race about. Examples are runs to watch and take apart."),
        .draw = draw,
        .actions = add_actions,
        .frame_ms = frame_ms,
        .tick = tick,
        .covered = covered,
        .destroy = destroy,
    };
    Contents *contents = g_new0(Contents, 1);
    contents->previews = g_hash_table_new_full(NULL, NULL, NULL, preview_free);
    for (TabId id = 0; id < TAB_COUNT; id++) {
        Tab *tab = &contents->tabs[id];
        *tab = (Tab){
            .contents = contents,
            .id = id,
            .list = {.self = tab,
                     .draw_row = draw_entry,
                     .choose = choose,
                     .is_heading = is_heading},
        };
    }
    refresh(contents);
    mark_next_to_take(contents);
    ui_push(&type, contents);
}
