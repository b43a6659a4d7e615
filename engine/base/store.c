#include "engine/base/store.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    READ_WRITE_FOR_ALL = S_IRUSR | S_IWUSR | S_IRGRP | S_IWGRP | S_IROTH | S_IWOTH,
    PERMISSION_BITS = S_IRWXU | S_IRWXG | S_IRWXO,
};

static bool refuse(Problem *problem, GFileError error, const char *detail)
{
    switch (error) {
    case G_FILE_ERROR_NOSPC:
        return PROBLEM(problem, (Place){0}, N_("the disk is full"));
    case G_FILE_ERROR_ACCES:
    case G_FILE_ERROR_PERM:
    case G_FILE_ERROR_ROFS:
        return PROBLEM(problem, (Place){0}, N_("you have no permission to write there"));
    case G_FILE_ERROR_NOENT:
    case G_FILE_ERROR_NOTDIR:
        return PROBLEM(problem, (Place){0}, N_("there is no such folder"));
    default:
        return PROBLEM(problem, (Place){0}, N_("the file cannot be written: %s"), detail);
    }
}

static bool refuse_errno(Problem *problem)
{
    int number = errno;
    return refuse(problem, g_file_error_from_errno(number), g_strerror(number));
}

bool store_replace(const char *path, const char *text, Problem *problem)
{
    g_autofree char *resolved = realpath(path, NULL);
    struct stat old = {.st_mode = S_IFREG | READ_WRITE_FOR_ALL};
    if (resolved && (stat(resolved, &old) != 0 || access(resolved, W_OK) != 0))
        return refuse_errno(problem);
    if (!S_ISREG(old.st_mode))
        return PROBLEM(problem, (Place){0}, N_("that name belongs to a folder or a device"));

    g_autoptr(GError) error = NULL;
    return g_file_set_contents_full(resolved ? resolved : path, text, -1,
                                    G_FILE_SET_CONTENTS_CONSISTENT,
                                    (int)(old.st_mode & PERMISSION_BITS), &error) ||
           refuse(problem, (GFileError)error->code, error->message);
}

// Taking the name first means that two programs cannot both believe it free.
static StoreResult move_to_free_name(const char *draft, const char *path, Problem *problem)
{
    int placeholder = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, READ_WRITE_FOR_ALL);
    if (placeholder < 0 && errno == EEXIST)
        return STORE_NAME_TAKEN;
    if (placeholder >= 0 && close(placeholder) == 0 && rename(draft, path) == 0)
        return STORE_WRITTEN;
    refuse_errno(problem);
    if (placeholder >= 0)
        unlink(path);
    return STORE_FAILED;
}

// The text is whole before it has its name, so a kill while it is written leaves no broken file.
StoreResult store_create(const char *path, const char *text, Problem *problem)
{
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return STORE_NAME_TAKEN;
    g_autofree char *draft = g_strdup_printf("%s.%08x", path, g_random_int());
    StoreResult result = store_replace(draft, text, problem)
                             ? move_to_free_name(draft, path, problem)
                             : STORE_FAILED;
    if (result != STORE_WRITTEN)
        unlink(draft);
    return result;
}

// A shorter text is padded until the file can be cut, so that nothing of the old one shows.
static bool write_end(int file, off_t offset, const char *text)
{
    off_t old_size = lseek(file, 0, SEEK_END), size = offset + (off_t)strlen(text);
    g_autoptr(GString) padded = g_string_new(text);
    while (offset + (off_t)padded->len < old_size)
        g_string_append_c(padded, '\n');
    g_autofree char *old = g_malloc((size_t)MAX(old_size - offset, 1));
    if (old_size < offset ||
        pread(file, old, (size_t)(old_size - offset), offset) != old_size - offset)
        return false;
    errno = ENOSPC; // what a short write means
    if (pwrite(file, padded->str, padded->len, offset) == (ssize_t)padded->len)
        return size >= old_size || ftruncate(file, size) == 0;
    int error = errno;
    if (pwrite(file, old, (size_t)(old_size - offset), offset) >= 0 &&
        ftruncate(file, old_size) == 0)
        errno = error;
    return false;
}

bool store_replace_end(const char *path, size_t offset, const char *text, Problem *problem)
{
    int file = open(path, O_RDWR | O_CLOEXEC);
    bool written = (file >= 0 && write_end(file, (off_t)offset, text)) || refuse_errno(problem);
    if (file >= 0)
        close(file);
    return written;
}

bool store_make_folders(const char *path, Problem *problem)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return g_mkdir_with_parents(folder, S_IRWXU) == 0 || refuse_errno(problem);
}

// The XDG specification says to ignore a relative path, which g_get_user_state_dir() does not.
char *store_state_path(const char *name)
{
    const char *state = g_getenv("XDG_STATE_HOME");
    if (state && g_path_is_absolute(state))
        return g_build_filename(state, "poolscope", name, NULL);
    return g_build_filename(g_get_home_dir(), ".local", "state", "poolscope", name, NULL);
}
