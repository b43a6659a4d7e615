#include "lessons/study/progress_file.h"

#include "engine/base/store.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <sys/file.h>
#include <unistd.h>

static char *progress_file_path(void)
{
    return store_state_path("progress.json");
}

static bool is_table_of_objects(json_t *table)
{
    const char *key;
    json_t *row;
    json_object_foreach(table, key, row)
    {
        if (!json_is_object(row))
            return false;
    }
    return !table || json_is_object(table);
}

static bool is_sound(json_t *root)
{
    json_t *lessons = json_object_get(root, "lessons");
    const char *key;
    json_t *lesson;
    json_object_foreach(lessons, key, lesson)
    {
        if (!is_table_of_objects(json_object_get(lesson, "questions")) ||
            !is_table_of_objects(json_object_get(lesson, "tasks")))
            return false;
    }
    return json_integer_value(json_object_get(root, "format")) == PROGRESS_FORMAT &&
           is_table_of_objects(lessons);
}

// False if the file is damaged. Whatever cannot be used leaves `root` empty.
static bool read_into(ProgressFile *file, const char *path)
{
    *file = (ProgressFile){.root = json_pack("{si}", "format", PROGRESS_FORMAT)};
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    g_autofree char *bytes = NULL;
    gsize size;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
        !g_file_get_contents(path, &bytes, &size, NULL)) {
        PROBLEM(&file->problem, (Place){0}, N_("the progress file cannot be read"));
        return true;
    }
    json_auto_t *root = json_loadb(bytes, size, JSON_ALLOW_NUL, NULL);
    if (json_number_value(json_object_get(root, "format")) > PROGRESS_FORMAT) {
        PROBLEM(&file->problem, (Place){0}, N_("the progress file belongs to a newer poolscope"));
        return true;
    }
    if (!is_sound(root))
        return false;
    json_decref(file->root);
    file->root = json_incref(root);
    return true;
}

static void set_aside(ProgressFile *file, const char *path)
{
    for (int number = 1; !file->set_aside && !file->problem.message; number++) {
        g_autofree char *name = g_strdup_printf("%s.damaged-%d", path, number);
        if (store_create(name, "", &file->problem) != STORE_WRITTEN)
            continue;
        if (rename(path, name) == 0)
            file->set_aside = g_steal_pointer(&name);
        else
            PROBLEM(&file->problem, (Place){0}, N_("the file cannot be written: %s"),
                    g_strerror(errno));
    }
}

// A file of its own, since each save replaces the other. -1 and a problem if it cannot be had.
static int take_lock(const char *path, Problem *problem)
{
    g_autofree char *name = g_strconcat(path, ".lock", NULL);
    if (!store_make_folders(path, problem))
        return -1;
    int lock = open(name, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (lock < 0) {
        PROBLEM(problem, (Place){0}, N_("the file cannot be written: %s"), g_strerror(errno));
        return -1;
    }
    while (flock(lock, LOCK_EX) != 0 && errno == EINTR)
        continue;
    return lock;
}

ProgressFile progress_file_update(ProgressEdit *edit)
{
    g_autofree char *path = progress_file_path();
    Problem unlocked = {0};
    int lock = take_lock(path, &unlocked);
    ProgressFile file;
    bool is_whole = read_into(&file, path);
    if (lock < 0)
        file.problem = unlocked;
    if (!is_whole)
        set_aside(&file, path);
    if (edit)
        edit(file.root);
    if (edit && !file.problem.message) {
        char *text = json_dumps(file.root, JSON_INDENT(1));
        store_replace(path, text, &file.problem);
        free(text);
    }
    if (lock >= 0)
        close(lock);
    return file;
}

ProgressFile progress_file_read(void)
{
    g_autofree char *path = progress_file_path();
    ProgressFile file;
    if (read_into(&file, path))
        return file;
    json_decref(file.root);
    return progress_file_update(NULL);
}
