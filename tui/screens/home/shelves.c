#include "tui/screens/home/shelves.h"

#include "tui/screens/play/play.h"
#include "tui/text/i18n.h"

#include <string.h>

const char *shelf_title(ShelfId shelf)
{
    static const char *const titles[SHELF_COUNT] = {
        [SHELF_LESSONS] = N_("Lessons"),
        [SHELF_CHALLENGES] = N_("Challenges"),
        [SHELF_TOOLS] = N_("Tools and examples"),
    };
    return _(titles[shelf]);
}

static void add(GArray *entries, ShelfEntry entry)
{
    g_array_append_val(entries, entry);
}

static void add_course(GArray *entries, LessonKind kind)
{
    CourseOrder order = course_order(kind);
    const char *chapter = "";
    for (int i = 0; i < order.count; i++) {
        const CourseEntry *lesson = order.entries[i];
        const LessonHeader *header = course_header(lesson, i18n_language());
        if (*header->chapter && strcmp(header->chapter, chapter) != 0)
            add(entries, (ShelfEntry){.title = header->chapter});
        chapter = header->chapter;
        Score score = progress_entry_score(lesson);
        add(entries, (ShelfEntry){.title = header->title,
                                  .summary = header->summary,
                                  .done = score.finished,
                                  .learnt = score.learnt,
                                  .score = score_text(score),
                                  .lesson = lesson});
    }
}

static void add_tools(GArray *entries)
{
    add(entries, (ShelfEntry){.title = _("Tools")});
    for (const Tool *tool = tools; tool->title; tool++)
        add(entries, (ShelfEntry){.title = _(tool->title),
                                  .summary = _(tool->summary),
                                  .score = tool->score ? tool->score() : (ScoreText){""},
                                  .tool = tool});
    add(entries, (ShelfEntry){.title = _("Examples")});
    ExampleList list = example_list();
    for (const Example *example = list.examples; example < list.examples + list.count; example++) {
        ExampleCaption caption = example_caption(example, i18n_language());
        add(entries,
            (ShelfEntry){.title = caption.title, .summary = caption.summary, .example = example});
    }
}

GArray *shelf_entries(ShelfId shelf)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(ShelfEntry));
    if (shelf == SHELF_TOOLS)
        add_tools(entries);
    else
        add_course(entries, shelf == SHELF_LESSONS ? KIND_LESSON : KIND_CHALLENGE);
    return entries;
}

void shelf_entry_open(const ShelfEntry *entry)
{
    if (entry->lesson)
        tracking_open(entry->lesson);
    else if (entry->example)
        play_screen_open_example(entry->example);
    else
        entry->tool->open();
}

char *shelf_entry_command(const ShelfEntry *entry)
{
    if (entry->lesson)
        return g_strconcat("poolscope lesson ", course_label(entry->lesson).text, NULL);
    if (entry->example)
        return g_strconcat("poolscope play ", entry->example->name, NULL);
    return entry->tool->command ? g_strconcat("poolscope ", entry->tool->command, NULL) : NULL;
}

// Its questions, and not its headings, which would give the answers away.
static void preview_lesson(Preview preview, const CourseEntry *entry)
{
    g_auto(LessonFile) file = lesson_file_built_in(entry);
    g_autoptr(Lesson) lesson = lesson_file_peek(&file);
    if (!lesson)
        return;
    const Lesson *words = lesson_words(lesson, i18n_language());
    if (lesson_is_challenge(lesson))
        g_string_append(preview.detail, words->sections[0].prose->str);
    for (const Section *section = words->sections; section < words->sections + words->section_count;
         section++) {
        if (section->question.text && !preview.detail->len)
            g_string_printf(preview.detail, "# %s", _("You will predict"));
        if (section->question.text)
            g_string_append_printf(preview.detail, "\n- %s", section->question.text);
        if (section->goal_text)
            g_string_append_printf(preview.about, "\n\n# %s\n%s", _("Your task"),
                                   section->goal_text);
    }
}

static void preview_example(GString *markup, const Example *example)
{
    g_auto(GStrv) lines = g_strsplit(example->file->text, "\n", -1);
    g_string_append_printf(markup, "# %s\n```\n", _("Its scenario"));
    for (char **line = lines; *line; line++)
        if (**line && **line != '#')
            g_string_append_printf(markup, "%s\n", *line);
    g_string_append(markup, "```");
}

Preview shelf_entry_preview(const ShelfEntry *entry)
{
    Preview preview = {.about = g_string_new(entry->summary), .detail = g_string_new(NULL)};
    if (entry->lesson)
        preview_lesson(preview, entry->lesson);
    else if (entry->example)
        preview_example(preview.detail, entry->example);
    else
        g_string_append(preview.detail, _(entry->tool->detail));
    return preview;
}

void preview_clear(Preview *preview)
{
    if (!preview->about)
        return;
    g_string_free(preview->about, TRUE);
    g_string_free(preview->detail, TRUE);
    *preview = (Preview){0};
}
