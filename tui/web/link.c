#include "tui/web/link.h"

#include "engine/base/read_file.h"
#include "engine/driver/saved_run.h"
#include "tui/screens/lesson/lesson.h"
#include "tui/stage/keys.h"
#include "tui/web/browser.h"

#define RUN_NAME "shared.pool"

static json_t *lesson_command(const char *name, const LessonOnScreen *lesson)
{
    json_t *words = json_pack("[ss]", "lesson", name);
    if (lesson->stop.section > 0) {
        json_array_append_new(words, json_string("--stop"));
        json_array_append_new(words, json_sprintf("%d", lesson->stop.section + 1));
    }
    return words;
}

json_t *link_address(void)
{
    LessonOnScreen lesson;
    if (!lesson_screen_find(&lesson) || !lesson.stop.file->entry || lesson.is_in_series)
        return NULL;
    json_t *words = lesson_command(course_label(lesson.stop.file->entry).text, &lesson);
    if (stage_presenting())
        json_array_append_new(words, json_string("--present"));
    return words;
}

static void attach(json_t *files, const char *name, const char *text, const char *path)
{
    size_t size = text ? strlen(text) : 0;
    g_autofree char *bytes = text || !path ? g_strdup(text) : file_read(path, &size, &(Problem){0});
    if (!bytes)
        return;
    g_autofree char *encoded = g_base64_encode((guchar *)bytes, size);
    json_object_set_new(files, name, json_string(encoded));
}

// A lesson that the page does not hold goes along in the link.
static json_t *link_to_lesson(const LessonOnScreen *lesson, json_t *files)
{
    const LessonFile *file = lesson->stop.file;
    if (file->entry)
        return lesson_command(course_label(file->entry).text, lesson);
    if (g_str_has_prefix(file->path, BROWSER_COURSE_FOLDER))
        return lesson_command(file->path, lesson);
    g_autofree char *stem = g_path_get_basename(file->path);
    stem[strcspn(stem, ".")] = '\0';
    g_autofree char *name = g_strconcat(stem, ".md", NULL);
    g_autofree char *translated_name = g_strconcat(stem, ".zh.md", NULL);
    attach(files, name, file->text, file->path);
    attach(files, translated_name, file->translated_text, file->translation_path);
    return lesson_command(name, lesson);
}

static json_t *link_to_run(const Session *session, json_t *files)
{
    g_autofree char *text = session_save(session);
    attach(files, RUN_NAME, text, NULL);
    return json_pack("[ssso]", "play", RUN_NAME, "--step",
                     json_sprintf("%lld", (long long)session_view(session)->step));
}

bool link_is_possible(void)
{
    const Stage *stage = stage_uppermost();
    return lesson_screen_find(&(LessonOnScreen){0}) ||
           (stage && session_scenario(stage_session(stage)));
}

void link_copy(void)
{
    LessonOnScreen lesson;
    const Stage *stage = stage_uppermost();
    bool is_lesson = lesson_screen_find(&lesson) && (!stage || stage == lesson.unchanged_stage);
    json_t *files = json_object();
    json_t *words =
        is_lesson ? link_to_lesson(&lesson, files) : link_to_run(stage_session(stage), files);
    browser_send("link", json_pack("{so so}", "words", words, "files", files));
}
