#include "tui/screens/lesson/notes.h"

#include "lessons/format/markup_table.h"
#include "tui/screens/lesson/text.h"
#include "tui/text/i18n.h"

char *notes_lesson_heading(const LessonFile *file, const Lesson *lesson)
{
    const char *title = lesson_words(lesson, i18n_language())->header.title;
    if (!file->entry)
        return g_strdup(title);
    return g_strdup_printf("%s · %s", course_label(file->entry).text, title);
}

char *notes_stop_heading(const Lesson *lesson, int section)
{
    const char *title = lesson_words(lesson, i18n_language())->sections[section].title;
    GString *heading = g_string_new(NULL);
    g_string_printf(heading, _("Stop %d of %d"), section + 1, lesson->section_count);
    g_string_append_printf(heading, "%s%s", *title ? " · " : "", title);
    g_string_replace(heading, "`", "", 0);
    return g_string_free(heading, FALSE);
}

void notes_append(GString *markup, const char *paragraph)
{
    g_string_append_printf(markup, "%s%s", markup->len && *paragraph ? "\n\n" : "", paragraph);
}

static void append_question(GString *markup, const Question *question)
{
    g_autofree char *asked = g_strdup_printf(_("**Question:** %s"), question->text);
    notes_append(markup, asked);
    for (int i = 0; i < question->answer_count; i++) {
        const char *reply = question->answers[i].reply;
        g_string_append_printf(markup, "\n  %d. %s", i + 1, question->answers[i].text);
        if (question->kind == ASK_ORDER)
            g_string_append_printf(markup, "  **→ %d**", question->answers[i].rank + 1);
        if (question->answers[i].is_right)
            g_string_append_printf(markup, "  **✓ %s**", _("the answer"));
        if (!reply)
            continue;
        bool is_paragraph = !markup_table_is_at(reply) && !g_str_has_prefix(reply, "```");
        g_string_append_printf(markup, "\n%s%s", is_paragraph ? "       " : "", reply);
    }
}

static void append_task(GString *markup, const Lesson *lesson, int section)
{
    const Section *words = &lesson_words(lesson, i18n_language())->sections[section];
    g_autofree char *goal = lesson_goal_markup(lesson, section);
    notes_append(markup, goal);
    for (int i = 0; i < words->checks.answer_count; i++)
        g_string_append_printf(markup, "\n  - %s", words->checks.answers[i].text);
    for (int i = 0; i < words->gaps.answer_count; i++)
        g_string_append_printf(markup, "\n  - %s%s", words->gaps.answers[i].text,
                               lesson->sections[section].gaps.answers[i].is_right ? "  **✓**" : "");
    for (guint i = 0; i < words->hints->len; i++) {
        g_string_append(markup, "\n\n");
        g_string_append_printf(markup, _("**Hint %d of %u:** %s"), (int)i + 1, words->hints->len,
                               (const char *)words->hints->pdata[i]);
    }
    if (words->why->len) {
        g_string_append(markup, "\n\n");
        g_string_append_printf(markup, _("**Answer:** %s"), words->why->str);
    }
}

char *notes_on_stop(const Lesson *lesson, int section)
{
    const Section *words = &lesson_words(lesson, i18n_language())->sections[section];
    GString *markup = g_string_new(words->notes->str);
    if (words->question.text)
        append_question(markup, &words->question);
    if (words->goal_text)
        append_task(markup, lesson, section);
    return g_string_free(markup, FALSE);
}

char *notes_on_item(const Playlist *playlist, guint index)
{
    const PlaylistItem *item = playlist_item(playlist, index);
    GString *notes = g_string_new(NULL);
    if (item->minutes)
        g_string_printf(notes, _("**From minute %d to minute %d.** "),
                        playlist_minutes(playlist, index), playlist_minutes(playlist, index + 1));
    g_string_append(notes, bilingual_text(&item->notes, i18n_language()));
    return g_string_free(notes, FALSE);
}
