#include "tui/screens/lesson/present.h"

#include "lessons/study/cue.h"
#include "tui/screens/lesson/notes.h"
#include "tui/widgets/prose.h"

typedef enum {
    CLICK_RETURNS,
    CLICK_SKIPS,
    CLICK_READS_ON,
    CLICK_REPLIES,
    CLICK_ASKS,
    CLICK_REVEALS,
    CLICK_SOLVES,
    CLICK_RUNS,
    CLICK_GOES_ON,
    CLICK_OPENS_NEXT,
    CLICK_ENDS,
} ClickEffect;

static const struct {
    const char *label, *description;
} effects[] = {
    [CLICK_RETURNS] = {N_("back to the lesson"), N_("returns from the what-if to this stop")},
    [CLICK_SKIPS] = {N_("skip ahead"), N_("skips the rest of the animation")},
    [CLICK_READS_ON] = {N_("read on"), N_("shows more of this stop's text")},
    [CLICK_REPLIES] = {N_("why not the others"), N_("replies to the wrong answers")},
    [CLICK_ASKS] = {N_("ask"), N_("asks the question")},
    [CLICK_REVEALS] = {N_("reveal"), N_("runs the pool, and reveals the answer")},
    [CLICK_SOLVES] = {N_("solution"), N_("plays a solution")},
    [CLICK_RUNS] = {N_("run it"), N_("runs the mended program")},
    [CLICK_GOES_ON] = {N_("go on"), N_("goes on to the next stop")},
    [CLICK_OPENS_NEXT] = {N_("next lesson"), N_("opens the next lesson")},
    [CLICK_ENDS] = {N_("finish"), N_("does nothing: this is the end")},
};

static ClickEffect next_click(const LessonScreen *screen)
{
    const ClickEffect mend_clicks[] = {[MEND_EDITING] = CLICK_SOLVES,
                                       [MEND_SHOWN] = CLICK_RUNS,
                                       [MEND_RUNNING] =
                                           screen->mending.was_shown ? CLICK_SKIPS : CLICK_SOLVES};
    if (lesson_in_what_if(screen))
        return CLICK_RETURNS;
    if (screen->travelling || screen->attempt.state == TASK_DEMONSTRATING)
        return CLICK_SKIPS;
    if (lesson_has_more_pages(screen)) {
        int tag = screen->pane.pages ? pages_tag(screen->pane.pages, screen->page + 1) : 0;
        return tag == PAGE_REPLIES    ? CLICK_REPLIES
               : tag == PAGE_QUESTION ? CLICK_ASKS
                                      : CLICK_READS_ON;
    }
    if (lesson_section(screen)->question.text)
        return CLICK_REVEALS;
    if (lesson_section(screen)->is_mend && screen->attempt.state == TASK_OPEN)
        return mend_clicks[lesson_mend_reading(screen).phase];
    if (lesson_in_task(screen) && screen->attempt.state == TASK_OPEN)
        return CLICK_SOLVES;
    if (!lesson_is_last(screen))
        return CLICK_GOES_ON;
    return screen->next.path ? CLICK_OPENS_NEXT : CLICK_ENDS;
}

const char *present_click_label(const LessonScreen *screen)
{
    ClickEffect effect = next_click(screen);
    const char *own = effect == CLICK_OPENS_NEXT ? screen->options.next_label : NULL;
    return own ? own : effects[effect].label;
}

void present_click_back(LessonScreen *screen)
{
    bool turns_page = screen->page > 0 && !screen->travelling;
    if (!turns_page && (screen->attempt.state != TASK_OPEN || screen->mending.was_shown)) {
        lesson_jump(screen, screen->section);
        screen->page = LAST_PAGE;
        return;
    }
    bool leaves_stop = !turns_page && !screen->travelling;
    if (leaves_stop && screen->section <= screen->file.first_section &&
        lesson_open_previous(screen))
        return;
    if (!turns_page) {
        // The question that it comes back to is open again, with its outcome fenced off.
        int section = MAX(screen->section - leaves_stop, 0);
        screen->responses[section] = (Response){0};
        screen->revealed[section] = false;
    }
    lesson_go_back(screen);
}

// There is one cue, whichever lesson screen is on top.
static struct {
    const LessonScreen *screen; // NULL if the next must be posted
    int section;
    ClickEffect effect;
    int64_t began; // 0 while none is posted
} posted;

static void append_earlier_answer(GString *markup, const LessonScreen *screen)
{
    const Section *original = lesson_section(screen);
    if (screen->section == 0 || !original[-1].question.text)
        return;
    const Lesson *words = lesson_words(screen->lesson, i18n_language());
    g_autofree char *answer =
        question_solution_markup(&words->sections[screen->section - 1].question);
    g_string_append_printf(markup, _("**Just revealed:** %s"), answer);
}

static char *heading_after(const LessonScreen *screen)
{
    if (!lesson_is_last(screen))
        return notes_stop_heading(screen->lesson, screen->section + 1);
    g_autoptr(Lesson) next = screen->next.path ? lesson_file_peek(&screen->next) : NULL;
    return next ? notes_lesson_heading(&screen->next, next) : NULL;
}

static char *write_next_click(const LessonScreen *screen)
{
    GString *markup = g_string_new(NULL);
    g_string_printf(markup, _("**The next click** %s."),
                    _(effects[next_click(screen)].description));
    g_autofree char *heading = heading_after(screen);
    if (heading) {
        g_autofree char *escaped = prose_escape(heading);
        g_string_append_c(markup, '\n');
        g_string_append_printf(markup, _("**After this stop:** %s"), escaped);
    }
    return g_string_free(markup, FALSE);
}

static void append_under(GString *markup, const char *heading, const char *text)
{
    if (!*text)
        return;
    notes_append(markup, heading);
    g_string_append_printf(markup, "\n%s", text);
}

static CueWords write_cue(const LessonScreen *screen)
{
    const LessonHooks *hooks = &screen->options.hooks;
    GString *notes = g_string_new(NULL);
    append_earlier_answer(notes, screen);
    g_autofree char *own = notes_on_stop(screen->lesson, screen->section);
    g_autofree char *general = hooks->notes ? hooks->notes(hooks->self) : g_strdup("");
    notes_append(notes, own);
    append_under(notes, _("# For the whole lesson"), general);
    append_under(
        notes, _("# What the class reads at this stop"),
        lesson_words(screen->lesson, i18n_language())->sections[screen->section].prose->str);
    return (CueWords){.lesson = notes_lesson_heading(&screen->file, screen->lesson),
                      .stop = notes_stop_heading(screen->lesson, screen->section),
                      .next_click = write_next_click(screen),
                      .notes = g_string_free(notes, FALSE)};
}

void present_post_cue(const LessonScreen *screen)
{
    if (!stage_presenting()) {
        present_withdraw_cue();
        return;
    }
    if (posted.screen == screen && posted.section == screen->section &&
        posted.effect == next_click(screen))
        return;
    posted.screen = screen;
    posted.section = screen->section;
    posted.effect = next_click(screen);
    posted.began = posted.began ? posted.began : g_get_real_time();

    g_auto(Cue) cue = {.began = posted.began};
    Language before = i18n_language();
    for (Language language = 0; language < LANGUAGE_COUNT; language++) {
        i18n_set_language(language);
        cue.in[language] = write_cue(screen);
    }
    i18n_set_language(before);
    cue_post(&cue);
}

void present_forget_cue(void)
{
    posted.screen = NULL;
}

void present_withdraw_cue(void)
{
    if (posted.began)
        cue_withdraw();
    posted.screen = NULL;
    posted.began = 0;
}
