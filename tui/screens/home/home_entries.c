#include "tui/screens/home/home_entries.h"

#include "tui/screens/play/play.h"
#include "tui/screens/study/agenda.h"
#include "tui/screens/study/finder.h"
#include "tui/screens/study/practice.h"
#include "tui/widgets/ui.h"

#include <string.h>

static void add(GArray *entries, HomeEntry entry)
{
    g_array_append_val(entries, entry);
}

static void open_lesson(const void *entry)
{
    tracking_open(entry);
}

static void open_tour(const void *data G_GNUC_UNUSED)
{
    practice_open_tour();
}

static HomeEntry tour_entry(const char *title)
{
    return (HomeEntry){.title = title,
                       .summary = _("One minute on what the screen shows and which keys matter."),
                       .open = open_tour};
}

// The lesson last worked on or, once that is finished, the next that is not. No path if none is.
static LessonFile lesson_to_continue(void)
{
    const char *latest = progress_latest_lesson();
    LessonFile file = latest ? progress_lesson_file(latest) : (LessonFile){0};
    if (!file.path || progress_place(latest))
        return file;
    const CourseEntry *entry = file.entry;
    lesson_file_clear(&file);
    while (entry && progress_entry_score(entry).finished)
        entry = course_next(entry);
    return entry ? lesson_file_built_in(entry) : (LessonFile){0};
}

static void open_latest(const void *data G_GNUC_UNUSED)
{
    LessonFile file = lesson_to_continue();
    if (file.path)
        lesson_screen_show(
            file, (LessonOptions){.section = tracking_place(&file), .hooks = tracking_hooks()});
}

static void open_review(const void *data G_GNUC_UNUSED)
{
    if (!practice_open_review())
        ui_toast(ROLE_GOOD, "%s", _("There is no missed question to review."));
}

static HomeEntry review_entry(void)
{
    HomeEntry review = {.title = _("Review"),
                        .summary = _("The questions that you missed, until you get them right."),
                        .command = "review",
                        .open = open_review};
    int missed = practice_missed_count();
    if (missed)
        g_snprintf(review.score.text, sizeof review.score.text, _("%d missed"), missed);
    return review;
}

static void add_tour_offer(GArray *entries)
{
    if (progress_is_newcomer()) {
        HomeEntry tour = tour_entry(_("New here? Press t for a tour"));
        tour.is_aside = true;
        add(entries, tour);
    }
}

static void add_continuation(GArray *entries)
{
    g_auto(LessonFile) file = lesson_to_continue();
    if (!file.path)
        return;
    g_autofree char *name = g_filename_display_basename(file.path);
    g_autofree char *title = g_strdup_printf(
        _("Continue: %s"), file.entry ? course_header(file.entry, i18n_language())->title : name);
    add(entries, (HomeEntry){.title = g_intern_string(title),
                             .summary = _("Go on from where you stopped."),
                             .open = open_latest});
}

// The review moves to the top while there is something in it.
static void add_due_review(GArray *entries)
{
    if (practice_missed_count())
        add(entries, review_entry());
}

// Under their chapters' headings, or else under `heading`.
static void add_course(GArray *entries, LessonKind kind, const char *heading)
{
    CourseList list = course_list(kind);
    const char *chapter = "";
    for (int i = 0; i < list.count; i++) {
        const CourseEntry *lesson = &list.entries[i];
        const LessonHeader *header = course_header(lesson, i18n_language());
        const char *wanted = *header->chapter ? header->chapter : heading;
        if (strcmp(wanted, chapter) != 0)
            add(entries, (HomeEntry){.title = wanted, .part = wanted == heading ? NULL : heading});
        chapter = wanted;
        Score score = progress_entry_score(lesson);
        HomeEntry entry = {.title = header->title,
                           .summary = header->summary,
                           .command = "lesson",
                           .done = score.finished,
                           .score = score_text(score),
                           .open = open_lesson,
                           .data = lesson};
        g_strlcpy(entry.label, course_label(lesson).text, sizeof entry.label);
        add(entries, entry);
    }
}

static void add_lessons(GArray *entries)
{
    add_course(entries, KIND_LESSON, _("Lessons"));
}

static void add_challenges(GArray *entries)
{
    add_course(entries, KIND_CHALLENGE, _("Challenges"));
}

static void open_sandbox(const void *data G_GNUC_UNUSED)
{
    play_screen_open(play_sandbox_scenario(), (PlayOptions){0});
}

static void open_playlist(const void *name)
{
    agenda_open(playlist_built_in(name));
}

static void open_drill(const void *data G_GNUC_UNUSED)
{
    practice_open_drill((uint64_t)g_get_real_time(), exercise_all_topics());
}

static void open_glossary(const void *data G_GNUC_UNUSED)
{
    finder_open_glossary();
}

static HomeEntry playlist_entry(const char *name, const char *title, const char *summary)
{
    return (HomeEntry){.title = title,
                       .summary = summary,
                       .command = "lesson",
                       .operand = name,
                       .open = open_playlist,
                       .data = name};
}

static void add_study(GArray *entries)
{
    add(entries, (HomeEntry){.title = _("Study")});
    add(entries, playlist_entry("short", _("The short track"),
                                _("Eight lessons, for when you have less than an hour.")));
    if (!practice_missed_count())
        add(entries, review_entry());
    add(entries, (HomeEntry){.title = _("Drill"),
                             .summary = _("What happens next? Endless small pools to predict."),
                             .command = "drill",
                             .score = score_text(progress_drill_score()),
                             .open = open_drill});
    add(entries, (HomeEntry){.title = _("Glossary"),
                             .summary = _("The terms, each in a sentence or two."),
                             .open = open_glossary});
    add(entries, tour_entry(_("A tour of the screen")));
    add(entries, playlist_entry("class", _("Teach a 45-minute class"),
                                _("For a projector and a clicker, with teacher's notes.")));
}

static void add_sandbox(GArray *entries)
{
    add(entries, (HomeEntry){.title = _("On your own")});
    add(entries, (HomeEntry){.title = _("Sandbox"),
                             .summary = _("An empty pool, and you at the controls."),
                             .command = "play",
                             .open = open_sandbox});
}

static void open_example(const void *example)
{
    play_screen_open_example(example);
}

static void add_examples(GArray *entries)
{
    add(entries, (HomeEntry){.title = _("Examples")});
    ExampleList list = example_list();
    for (int i = 0; i < list.count; i++) {
        const Example *example = &list.examples[i];
        ExampleCaption caption = example_caption(example, i18n_language());
        add(entries, (HomeEntry){.title = caption.title,
                                 .summary = caption.summary,
                                 .command = "play",
                                 .operand = example->name,
                                 .open = open_example,
                                 .data = example});
    }
}

GArray *home_entries(void)
{
    static void (*const sections[])(GArray * entries) = {
        add_tour_offer, add_continuation, add_due_review, add_lessons,
        add_study,      add_challenges,   add_sandbox,    add_examples,
    };
    progress_refresh();
    tracking_show_notice();
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(HomeEntry));
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++)
        sections[i](entries);
    return entries;
}
