#include "tui/screens/home/entries.h"

#include "tui/screens/play/play.h"
#include "tui/text/i18n.h"

#include <string.h>

const char *tab_title(TabId tab)
{
    static const char *const titles[TAB_COUNT] = {
        [TAB_LESSONS] = N_("Lessons"),
        [TAB_CHALLENGES] = N_("Challenges"),
        [TAB_TOOLS] = N_("Tools and examples"),
    };
    return _(titles[tab]);
}

static void add(GArray *entries, ContentsEntry entry)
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
            add(entries, (ContentsEntry){.title = header->chapter});
        chapter = header->chapter;
        Score score = progress_entry_score(lesson);
        add(entries, (ContentsEntry){.title = header->title,
                                     .summary = header->summary,
                                     .done = score.finished,
                                     .learnt = score.learnt,
                                     .score = score_text(score),
                                     .lesson = lesson});
    }
}

static void add_tools(GArray *entries)
{
    add(entries, (ContentsEntry){.title = _("Tools")});
    for (const Tool *tool = tools; tool->title; tool++)
        add(entries, (ContentsEntry){.title = _(tool->title),
                                     .summary = _(tool->summary),
                                     .score = tool->score ? tool->score() : (ShortText){""},
                                     .tool = tool});
    add(entries, (ContentsEntry){.title = _("Examples")});
    ExampleList list = example_list();
    for (const Example *example = list.examples; example < list.examples + list.count; example++) {
        ExampleCaption caption = example_caption(example, i18n_language());
        add(entries, (ContentsEntry){
                         .title = caption.title, .summary = caption.summary, .example = example});
    }
}

GArray *entries_of_tab(TabId tab)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(ContentsEntry));
    if (tab == TAB_TOOLS)
        add_tools(entries);
    else
        add_course(entries, tab == TAB_LESSONS ? KIND_LESSON : KIND_CHALLENGE);
    return entries;
}

void entry_open(const ContentsEntry *entry)
{
    if (entry->lesson)
        tracking_open(entry->lesson);
    else if (entry->example)
        play_screen_open_example(entry->example);
    else
        entry->tool->open();
}

char *entry_command(const ContentsEntry *entry)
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

Preview entry_preview(const ContentsEntry *entry)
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
    g_string_free(preview->about, TRUE);
    g_string_free(preview->detail, TRUE);
}
