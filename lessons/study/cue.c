#include "lessons/study/cue.h"

#include "engine/base/read_file.h"
#include "engine/base/store.h"

#include <jansson.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static char *cue_path(void)
{
    return store_state_path("presenting.json");
}

void cue_clear(Cue *cue)
{
    for (CueWords *words = cue->in; words < cue->in + LANGUAGE_COUNT; words++) {
        g_free(words->lesson);
        g_free(words->stop);
        g_free(words->next_click);
        g_free(words->notes);
    }
    *cue = (Cue){0};
}

// Not by store_replace(), which would make each click wait for the disk.
static void replace_quickly(const char *path, const char *text)
{
    g_autofree char *draft = g_strdup_printf("%s.%d", path, (int)getpid());
    if (!store_make_folders(path, &(Problem){0}) ||
        !g_file_set_contents_full(draft, text, -1, G_FILE_SET_CONTENTS_NONE, S_IRUSR | S_IWUSR,
                                  NULL) ||
        rename(draft, path) != 0)
        unlink(draft);
}

void cue_post(const Cue *cue)
{
    json_auto_t *root =
        json_pack("{si sI}", "process", (int)getpid(), "began", (json_int_t)cue->began);
    for (Language language = 0; language < LANGUAGE_COUNT; language++) {
        const CueWords *words = &cue->in[language];
        json_object_set_new(root, language_code(language),
                            json_pack("{ss ss ss ss}", "lesson", words->lesson, "stop", words->stop,
                                      "next_click", words->next_click, "notes", words->notes));
    }
    g_autofree char *path = cue_path();
    char *text = json_dumps(root, 0);
    replace_quickly(path, text);
    free(text);
}

static json_t *load(void)
{
    g_autofree char *path = cue_path();
    size_t size;
    g_autofree char *bytes =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? file_read(path, &size, &(Problem){0}) : NULL;
    return bytes ? json_loadb(bytes, size, 0, NULL) : NULL;
}

static pid_t presenter_of(const json_t *root)
{
    return (pid_t)CLAMP(json_integer_value(json_object_get(root, "process")), 0, G_MAXINT);
}

void cue_withdraw(void)
{
    json_auto_t *root = load();
    g_autofree char *path = cue_path();
    if (presenter_of(root) == getpid())
        unlink(path);
}

static char *text_in(const json_t *words, const char *key)
{
    const char *text = json_string_value(json_object_get(words, key));
    return g_strdup(text ? text : "");
}

bool cue_read(Cue *cue)
{
    *cue = (Cue){0};
    json_auto_t *root = load();
    // A presenter that was killed has left its file behind.
    if (!presenter_of(root) || kill(presenter_of(root), 0) != 0)
        return false;
    cue->began = MAX(json_integer_value(json_object_get(root, "began")), 0);
    for (Language language = 0; language < LANGUAGE_COUNT; language++) {
        const json_t *words = json_object_get(root, language_code(language));
        cue->in[language] = (CueWords){.lesson = text_in(words, "lesson"),
                                       .stop = text_in(words, "stop"),
                                       .next_click = text_in(words, "next_click"),
                                       .notes = text_in(words, "notes")};
    }
    return true;
}
