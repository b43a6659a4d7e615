// Takes every built-in lesson and challenge at 80×24, in both languages, with a clicker's key.
#include "tests/support/offscreen.h"
#include "tests/support/test.h"
#include "tui/screens/lesson/lesson.h"

enum { MOST_PRESSES = 200 };

// Only letters and digits are kept, so that markup, wrapping and frames make no difference.
static void append_letters(GString *letters, const char *text)
{
    for (; *text; text = g_utf8_next_char(text))
        if (g_unichar_isalnum(g_utf8_get_char(text)))
            g_string_append_unichar(letters, g_utf8_get_char(text));
}

static void assert_was_seen(const GString *seen, const char *markup, const CourseEntry *entry)
{
    g_auto(GStrv) lines = g_strsplit(markup ? markup : "", "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autoptr(GString) letters = g_string_new(NULL);
        append_letters(letters, *line);
        if (!g_str_has_prefix(*line, "```") && !strstr(seen->str, letters->str))
            fail_msg("%s (%s) never shows all of: %s", entry->name, language_code(i18n_language()),
                     *line);
    }
}

static void note_finish(void *finished, LessonStop stop G_GNUC_UNUSED)
{
    *(bool *)finished = true;
}

static LessonFile nothing_next(void *self G_GNUC_UNUSED, const LessonFile *file G_GNUC_UNUSED)
{
    return (LessonFile){0};
}

// The letters of every screen, up to the last page.
static GString *walk(const CourseEntry *entry)
{
    bool finished = false;
    lesson_screen_open(entry, (LessonOptions){.hooks = {&finished, .finished = note_finish,
                                                        .next = nothing_next}});
    GString *seen = g_string_new(NULL);
    for (int i = 0; i < MOST_PRESSES && !(finished && strstr(offscreen_text(), _("finish"))); i++) {
        if (i18n_language() == LANGUAGE_ZH)
            assert_lacks(offscreen_text(), " the ");
        append_letters(seen, offscreen_text());
        offscreen_press("PgDn");
    }
    append_letters(seen, offscreen_text());
    assert_true(finished);
    ui_quit();
    return seen;
}

static void assert_all_is_shown(const CourseEntry *entry)
{
    g_auto(LessonFile) file = lesson_file_built_in(entry);
    g_autoptr(Lesson) lesson = lesson_file_peek(&file);
    assert_non_null(lesson);
    assert_non_null(lesson->translation);
    g_autoptr(GString) seen = walk(entry);
    const Lesson *words = lesson_words(lesson, i18n_language());
    for (int i = 0; i < words->section_count; i++) {
        const Section *section = &words->sections[i];
        const char *const texts[] = {section->title,     section->prose->str,
                                     section->goal_text, section->question.text,
                                     section->why->str,  section->interview->str};
        for (size_t j = 0; j < G_N_ELEMENTS(texts); j++)
            assert_was_seen(seen, texts[j], entry);
        // The likely mistakes of a typed number would give the right one away.
        bool lists_answers = lesson->sections[i].question.kind != ASK_NUMBER;
        for (int j = 0; lists_answers && j < section->question.answer_count; j++)
            assert_was_seen(seen, section->question.answers[j].text, entry);
    }
}

static void walk_the_course(Language language)
{
    i18n_set_language(language);
    assert_true(course_list(KIND_LESSON).count > 0);
    for (LessonKind kind = 0; kind < KIND_COUNT; kind++) {
        CourseList list = course_list(kind);
        for (int i = 0; i < list.count; i++)
            assert_all_is_shown(&list.entries[i]);
    }
}

TEST(every_word_is_shown_in_english)
{
    walk_the_course(LANGUAGE_EN);
}

TEST(every_word_is_shown_in_chinese)
{
    walk_the_course(LANGUAGE_ZH);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_word_is_shown_in_english),
        cmocka_unit_test(every_word_is_shown_in_chinese),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
