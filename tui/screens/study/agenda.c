#include "tui/screens/study/agenda.h"

#include "engine/base/platform.h"
#include "tui/screens/lesson/notes.h"
#include "tui/screens/study/tracking.h"
#include "tui/stage/stage.h"
#include "tui/widgets/dialog.h"
#include "tui/widgets/list.h"
#include "tui/widgets/page.h"
#include "tui/widgets/prose.h"
#include "tui/widgets/ui.h"

enum { WIDEST = 100, DETAIL_ROWS = 5, NUMBER_COLUMNS = 4, SUMMARY_BYTES = 32 << 10 };

typedef struct {
    Playlist *playlist;
    List list;
    int upcoming; // the item after the one being played
    bool was_presenting;
} Agenda;

static const char *words_of(const Bilingual *text)
{
    return bilingual_text(text, i18n_language());
}

static bool presents(const Agenda *agenda)
{
    return agenda->playlist->use == PLAYLIST_PRESENT;
}

static Score score_of(const Agenda *agenda, int item)
{
    g_autofree char *key = progress_lesson_key(&playlist_item(agenda->playlist, item)->file);
    return presents(agenda) ? (Score){0} : progress_score(key);
}

static LessonFile next_lesson(void *self, const LessonFile *file G_GNUC_UNUSED)
{
    Agenda *agenda = self;
    list_select(&agenda->list, agenda->upcoming++);
    if (agenda->upcoming == agenda->list.count)
        return (LessonFile){0};
    return lesson_file_copy(&playlist_item(agenda->playlist, agenda->upcoming)->file);
}

static LessonFile previous_lesson(void *self)
{
    Agenda *agenda = self;
    int item = list_selected(&agenda->list) - 1;
    return item < 0 ? (LessonFile){0}
                    : lesson_file_copy(&playlist_item(agenda->playlist, item)->file);
}

static void went_back(void *self)
{
    Agenda *agenda = self;
    agenda->upcoming = list_selected(&agenda->list) - 1;
}

static char *write_label(void *self, const LessonFile *file G_GNUC_UNUSED)
{
    Agenda *agenda = self;
    return g_strdup_printf("%d/%d", list_selected(&agenda->list) + 1, agenda->list.count);
}

static char *write_notes(void *self)
{
    Agenda *agenda = self;
    return notes_on_item(agenda->playlist, (guint)list_selected(&agenda->list));
}

static bool has_any_notes(const Playlist *playlist)
{
    for (guint i = 0; i < playlist->items->len; i++)
        if (playlist_item(playlist, i)->minutes || *words_of(&playlist_item(playlist, i)->notes))
            return true;
    return false;
}

static void play_as(Agenda *agenda, PlaylistUse use)
{
    agenda->playlist->use = use;
    stage_set_presenting(presents(agenda));
    if (agenda->playlist->is_short_track && !presents(agenda))
        tracking_record((ProgressUpdate){.kind = PROGRESS_JOINED_TRACK});
    int item = list_selected(&agenda->list);
    const LessonFile *file = &playlist_item(agenda->playlist, item)->file;
    LessonOptions options = {.presenting = presents(agenda), .hooks = tracking_hooks()};
    options.section = options.presenting || file->end_section ? 0 : tracking_place(file);
    options.hooks.self = agenda;
    options.hooks.next = next_lesson;
    options.hooks.previous = previous_lesson;
    options.hooks.went_back = went_back;
    options.hooks.label = write_label;
    options.hooks.notes = has_any_notes(agenda->playlist) ? write_notes : NULL;
    agenda->upcoming = item;
    lesson_screen_show(lesson_file_copy(file), options);
}

static void study(void *self)
{
    play_as(self, PLAYLIST_STUDY);
}

static void present(void *self)
{
    play_as(self, PLAYLIST_PRESENT);
}

// Enter twice studies, and a clicker's PgDn twice presents.
static void ask_use(void *self)
{
    dialog_open(&(Dialog){
        .title = N_("Study or present?"),
        .text =
            platform.has_shell
                ? N_("Studying saves your answers and your place. Presenting enlarges the picture "
                     "for a projector, and saves nothing. Your notes then show in a second "
                     "terminal: "
                     "`poolscope notes --follow`.")
                : N_("Studying saves your answers and your place. Presenting enlarges the picture "
                     "for a projector, and saves nothing."),
        .choices = {{.label = N_("Study on my own"), .key = 's', .run = study},
                    {.label = N_("Present to a class"), .key = KEY_PAGE_DOWN, .run = present}},
        .self = self,
    });
}

static void play_from(void *self, int item)
{
    Agenda *agenda = self;
    list_select(&agenda->list, item);
    if (agenda->playlist->use == PLAYLIST_ASK)
        ask_use(agenda);
    else
        play_as(agenda, agenda->playlist->use);
}

static void draw_item(void *self, Area row, int index, bool selected)
{
    const Agenda *agenda = self;
    const PlaylistItem *item = playlist_item(agenda->playlist, index);
    Score score = score_of(agenda, index);
    draw_text(area_take_right(&row, 2), 1, 0, ROLE_GOOD | STYLE_BOLD,
              !score.finished ? ""
              : score.learnt  ? "★"
                              : "✓");
    int end = row.width;
    if (score.answered || score.par)
        end = draw_right(row, 0, ROLE_DIM, " %s", score_text(score).text);
    else if (item->minutes)
        end = draw_right(row, 0, ROLE_DIM, _(" %d min"), item->minutes);
    row = area_take_left(&row, end);
    draw_textf(area_take_left(&row, NUMBER_COLUMNS), 0, 0, ROLE_DIM, "%2d", index + 1);
    draw_text(row, 0, 0, selected ? ROLE_TITLE : ROLE_TEXT, words_of(&item->title));
}

// No more of a text than its few rows could show.
static char *opening_of(const Bilingual *text)
{
    const char *whole = words_of(text);
    return g_utf8_make_valid(whole, (gssize)strnlen(whole, SUMMARY_BYTES));
}

static const char *const use_notes[] = {
    [PLAYLIST_STUDY] = N_("Studying: progress is saved"),
    [PLAYLIST_PRESENT] = N_("Presenting: nothing is saved"),
};

static void draw(void *self, Area area)
{
    Agenda *agenda = self;
    const Playlist *playlist = agenda->playlist;
    area = area_inset(area_centered(area, MIN(area.width, WIDEST), area.height), 1, 1);
    Area heading = area_take_top(&area, 2);
    int minutes = playlist_minutes(playlist, playlist->items->len);
    int end = minutes ? draw_right(heading, 0, ROLE_DIM, _(" %d min"), minutes) : heading.width;
    draw_text(area_take_left(&heading, end), 0, 0, ROLE_ACCENT | STYLE_BOLD,
              words_of(&playlist->title));
    g_autofree char *summary = opening_of(&playlist->summary);
    if (*summary) {
        int rows = MIN(prose_measure(summary, area.width), DETAIL_ROWS);
        draw_prose(area_take_top(&area, rows), ROLE_TEXT, summary);
        area_take_top(&area, 1);
    }
    if (presents(agenda)) {
        const char *tip =
            platform.has_shell
                ? _("Your notes never appear here. To see them and the answers as you go, "
                    "run `poolscope notes --follow` in a second terminal.")
                : _("The menu, on m, opens your notes in a second window.");
        draw_prose(area_take_bottom(&area, prose_measure(tip, area.width)), ROLE_WARNING, tip);
    }
    Area list = area_take_top(&area, MIN(agenda->list.count + 2, area.height - DETAIL_ROWS));
    const char *note = playlist->use == PLAYLIST_ASK ? NULL : _(use_notes[playlist->use]);
    list_draw(&agenda->list, area_inset(draw_box(list, ROLE_ACCENT, note), 1, 0));
    const PlaylistItem *item = playlist_item(playlist, (guint)list_selected(&agenda->list));
    g_autofree char *detail = opening_of(&item->summary);
    draw_prose(area_inset(area, 2, 1), ROLE_TEXT, detail);
}

static void begin(void *self)
{
    Agenda *agenda = self;
    play_from(agenda, list_selected(&agenda->list));
}

static bool has_notes(void *self)
{
    Agenda *agenda = self;
    return !presents(agenda) && !stage_presenting() &&
           *words_of(&playlist_item(agenda->playlist, list_selected(&agenda->list))->notes);
}

static void show_notes(void *self)
{
    page_open_written(N_("Teacher's notes"), write_notes, self);
}

static const UiAction actions[] = {
    {.keys = {KEY_ENTER, KEY_PAGE_DOWN, KEY_F5},
     .label = N_("begin here"),
     .help = N_("Play from the marked lesson to the end"),
     .footer = FOOTER_ALWAYS,
     .run = begin},
    {.keys = {'P'},
     .label = N_("study or present"),
     .help = N_("Choose to study or to present, and begin"),
     .footer = FOOTER_HIGH,
     .run = ask_use},
    {.keys = {'N'},
     .label = N_("notes"),
     .help = N_("Show the notes for the marked lesson"),
     .footer = FOOTER_HIGH,
     .enabled = has_notes,
     .run = show_notes},
};

static void add_actions(void *self, ActionSet *set)
{
    static const ActionTable table = {.group = N_("Lesson"), ACTIONS(actions)};
    actions_add(set, &table, self);
    actions_add(set, &list_actions, &((Agenda *)self)->list);
}

static void destroy(void *self)
{
    Agenda *agenda = self;
    stage_set_presenting(agenda->was_presenting);
    playlist_free(agenda->playlist);
    g_free(agenda);
}

void agenda_open(Playlist *playlist)
{
    static const ScreenType screen = {
        .about = N_("These lessons play one after another. A clicker is enough: **PgDn** goes on "
                    "and **PgUp** goes back."),
        .draw = draw,
        .actions = add_actions,
        .destroy = destroy,
    };
    Agenda *agenda = g_new(Agenda, 1);
    *agenda = (Agenda){
        .playlist = playlist,
        .list = {.self = agenda,
                 .count = (int)playlist->items->len,
                 .draw_row = draw_item,
                 .choose = play_from},
        .was_presenting = stage_presenting(),
    };
    progress_refresh();
    int first = 0;
    while (first < agenda->list.count - 1 && score_of(agenda, first).finished)
        first++;
    list_select(&agenda->list, first);
    ui_push(&screen, agenda);
}
