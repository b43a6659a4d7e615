#include "tui/screens/study/ending.h"

#include "tui/screens/study/ending_card.h"
#include "tui/screens/study/practice.h"
#include "tui/widgets/ui.h"

enum {
    WIDEST = 100,
    TALLEST = 36,
    CHOICE_ROWS = FRAME_ROWS + 2,
    BUTTON_COLUMNS = 9,
    MARGIN_ROWS = 2
};

static const double LIGHTING_SECONDS = 0.5, MILESTONE_LIGHTING_SECONDS = 1.2;

typedef struct {
    LessonEnd end;
    Milestone shown, reached; // the page on show, and the last page
    CourseMap map;
    bool has_tried; // a fresh question
} EndingScreen;

static void turn_to(EndingScreen *ending, Milestone page)
{
    ending->shown = page;
    ending->map.lighting = ending_scope(page, &ending->map.here);
    ending->map.lit = 0;
}

static bool offers_variant(void *self)
{
    const EndingScreen *ending = self;
    return !ending->shown && path_is_due(ending->map.here);
}

static void open_variant(void *self)
{
    EndingScreen *ending = self;
    ending->has_tried = true;
    practice_open_variant(ending->map.here);
}

static void go_on(void *self)
{
    EndingScreen *ending = self;
    if (ending->shown != ending->reached) {
        turn_to(ending, ending->reached);
        return;
    }
    ui_pop();
    ending->end.go_on(ending->end.screen);
}

static bool offers_review(void *self)
{
    return !offers_variant(self) && practice_due_count() > 0;
}

static void open_review(void *self G_GNUC_UNUSED)
{
    practice_open_review();
}

static char *describe_next(const EndingScreen *ending)
{
    static const char *const milestones[] = {
        [MILESTONE_CHAPTER] = N_("Go on: this completes a chapter"),
        [MILESTONE_TRACK] = N_("Go on: this completes the short track"),
        [MILESTONE_COURSE] = N_("Go on: this completes the course"),
    };
    static const char *const kinds[KIND_COUNT] = {
        [KIND_LESSON] = N_("Next, lesson %d: %s"),
        [KIND_CHALLENGE] = N_("Next, challenge %d: %s"),
        [KIND_INCIDENT] = N_("Next, incident %d: %s"),
    };
    const CourseEntry *next = ending->map.next;
    if (ending->shown != ending->reached)
        return g_strdup(_(milestones[ending->reached]));
    if (!next)
        return g_strdup(ending->end.next->path ? _("Go on to the next lesson") : _("Finish here"));
    return g_strdup_printf(_(kinds[next->kind]), next->number,
                           course_header(next, i18n_language())->title);
}

static void draw_choice(Area *area, Key key, const char *text)
{
    Area row = area_take_top(area, 1);
    area_presses_key(row, key);
    Area button = area_take_left(&row, BUTTON_COLUMNS);
    if (key == KEY_ENTER)
        draw_text(button, 0, 0, ROLE_KEY | STYLE_REVERSE, " Enter ");
    else
        draw_textf(button, 0, 0, ROLE_KEY, "   %c", (char)key);
    draw_text(row, 0, 0, key == KEY_ENTER ? ROLE_TITLE : ROLE_TEXT, text);
}

static void draw_choices(EndingScreen *ending, Area area)
{
    area = area_inset(draw_box(area, ROLE_ACCENT, NULL), 1, 0);
    g_autofree char *next = describe_next(ending);
    if (offers_variant(ending))
        draw_choice(&area, KEY_ENTER,
                    ending->has_tried
                        ? _("Not yet. Try the idea on another program")
                        : _("Prove the idea: one question on a program you have not seen"));
    draw_choice(&area, offers_variant(ending) ? 'n' : KEY_ENTER, next);
    if (offers_review(ending)) {
        g_autofree char *review =
            g_strdup_printf(_("Review what is not yet learnt (%d)"), practice_due_count());
        draw_choice(&area, 'r', review);
    }
}

static void draw(void *self, Area area)
{
    EndingScreen *ending = self;
    area = area_centered(area, MIN(area.width, WIDEST), MIN(area.height, TALLEST));
    bool has_two = offers_variant(ending) || offers_review(ending);
    draw_choices(ending, area_take_bottom(&area, CHOICE_ROWS - !has_two));
    int rows = ending_card_height(ending->shown, &ending->map);
    int spare = area.height - rows - course_map_height(&ending->map);
    bool has_margin = spare >= MARGIN_ROWS || spare < 0;
    ending_card_draw(ending->shown, &ending->map,
                     area_take_top(&area, rows + has_margin * MARGIN_ROWS));
    course_map_draw(&ending->map, area);
}

static const UiAction ending_actions[] = {
    {.keys = {KEY_ENTER},
     .label = N_("fresh question"),
     .help = N_("Answer a fresh question on this lesson's idea"),
     .footer = FOOTER_ALWAYS,
     .enabled = offers_variant,
     .run = open_variant},
    {.keys = {KEY_ENTER, 'n', KEY_PAGE_DOWN},
     .label = N_("go on"),
     .help = N_("Go on to what comes next"),
     .footer = FOOTER_ALWAYS,
     .run = go_on},
    {.keys = {'r'},
     .label = N_("review"),
     .help = N_("Review the ideas that are not yet learnt"),
     .footer = FOOTER_HIGH,
     .enabled = offers_review,
     .run = open_review},
    {.keys = {KEY_PAGE_UP}, .help = N_("Go back to the lesson's last page"), .run = ui_pop_action},
};

static void add_actions(void *self, ActionSet *set)
{
    static const ActionTable table = {.group = N_("Lesson"), ACTIONS(ending_actions)};
    actions_add(set, &table, self);
}

static int frame_ms(void *self)
{
    return ((EndingScreen *)self)->map.lit < 1 ? UI_FRAME_MS : 0;
}

static void tick(void *self, double seconds)
{
    EndingScreen *ending = self;
    ending->map.lit += seconds / (ending->shown ? MILESTONE_LIGHTING_SECONDS : LIGHTING_SECONDS);
}

void ending_open(LessonEnd end)
{
    static const ScreenType screen = {
        .about = N_("A tick, ✓, says that you went through a lesson. A star, ★, says that you have "
                    "learnt its idea: you were right about a program that you had not seen. The "
                    "review offers you another for each lesson that has no star."),
        .draw = draw,
        .actions = add_actions,
        .frame_ms = frame_ms,
        .tick = tick,
        .destroy = g_free,
    };
    const CourseEntry *entry = end.file->entry;
    EndingScreen *ending = g_new(EndingScreen, 1);
    *ending = (EndingScreen){
        .end = end,
        .reached = path_milestone(entry),
        .map = {.here = entry, .next = end.next->entry, .shows_track = path_is_on_track(entry)},
    };
    // An incident has no question to offer, so a milestone needs no page before it.
    turn_to(ending, entry->kind == KIND_INCIDENT ? ending->reached : MILESTONE_NONE);
    ui_push(&screen, ending);
}
