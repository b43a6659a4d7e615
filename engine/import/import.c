#include "engine/base/read_file.h"
#include "engine/base/source.h"
#include "engine/import/importers.h"
#include "engine/import/log.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

enum { BLOCK_SIZE = 256 << 10 };

static void free_pool(void *pool)
{
    g_free(((ImportedPool *)pool)->label);
    g_array_unref(((ImportedPool *)pool)->notes);
    g_free(pool);
}

static int compare_refusals(const void *a, const void *b)
{
    return !!(*(ImportedPool *const *)a)->refusal.message -
           !!(*(ImportedPool *const *)b)->refusal.message;
}

static void read_text(Import *import, const char *bytes, size_t size, Problem *problem)
{
    g_autofree char *valid = g_utf8_make_valid(bytes, (gssize)size);
    g_autoptr(GRegex) colour = g_regex_new("\\e\\[[0-9;]*+m", G_REGEX_RAW, 0, NULL);
    g_autofree char *plain = g_regex_replace_literal(colour, valid, -1, 0, "", 0, NULL);
    g_autofree char *decoded = source_decode_up_to(plain, strlen(plain), SIZE_MAX, problem);
    g_autofree char *text = source_narrow(decoded);
    g_autoptr(Properties) properties = properties_read(decoded);
    import_code(import, text, properties);
    import_boot(import, properties);
    if (import->pools->len > 0)
        return;
    import_name_other_form(text, problem);
    if (strlen(valid) != size)
        PROBLEM(problem, ((Place){1, 1}),
                N_("found no pool here; if there is one, save the file as UTF-8"));
    PROBLEM(problem, ((Place){1, 1}),
            N_("found no pool here; give a new ThreadPoolExecutor(…) or Executors.new… call, "
               "spring.task.execution properties, or a log with a RejectedExecutionException"));
}

// `bytes` is all of the input, or else more than the limit of a text.
static Import *conclude(Log *log, const char *bytes, size_t size, Problem *problem)
{
    g_autoptr(Import) import = g_new0(Import, 1);
    import->pools = g_ptr_array_new_with_free_func(free_pool);
    log_finish(log, import);
    if (size <= SOURCE_SIZE_LIMIT)
        read_text(import, bytes, size, problem);
    else if (import->pools->len == 0)
        PROBLEM(problem, ((Place){1, 1}),
                N_("found no rejection with a pool's figures here, and code and settings are read "
                   "only up to 1 MiB"));
    g_ptr_array_sort(import->pools, compare_refusals);
    return import->pools->len > 0 ? g_steal_pointer(&import) : NULL;
}

Import *import_read(const char *bytes, size_t size, Problem *problem)
{
    g_autoptr(Log) log = log_new();
    log_feed(log, bytes, size);
    return conclude(log, bytes, size, problem);
}

Import *import_read_file(const char *path, Problem *problem)
{
    gzFile file = g_str_equal(path, "-") ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path, "rb");
    if (!file) {
        file_refuse(problem, errno);
        return NULL;
    }
    gzbuffer(file, BLOCK_SIZE / 2);
    g_autoptr(Log) log = log_new();
    g_autoptr(GString) start = g_string_new(NULL);
    g_autofree char *block = g_malloc(BLOCK_SIZE);
    for (int size; (size = gzread(file, block, BLOCK_SIZE)) > 0;) {
        log_feed(log, block, size);
        if (start->len <= SOURCE_SIZE_LIMIT)
            g_string_append_len(start, block, size);
    }
    int status = Z_OK;
    gzerror(file, &status);
    if (status == Z_ERRNO)
        file_refuse(problem, errno);
    else if (status != Z_OK)
        PROBLEM(problem, (Place){0}, N_("this gzip file is damaged or cut short"));
    gzclose(file);
    return status == Z_OK ? conclude(log, start->str, start->len, problem) : NULL;
}

const ImportedPool *import_pick(const Import *import, int number, Problem *problem)
{
    if ((guint)number > import->pools->len) {
        PROBLEM(problem, (Place){0}, N_("there is no number %s to pick; this text holds %s"),
                number_text(number).text, number_text(import->pools->len).text);
        return NULL;
    }
    const ImportedPool *pool = import->pools->pdata[number - 1];
    if (pool->refusal.message)
        *problem = pool->refusal;
    return pool->refusal.message ? NULL : pool;
}

void import_free(Import *import)
{
    g_ptr_array_unref(import->pools);
    g_free(import);
}

bool import_is_needless(const char *text)
{
    return g_regex_match_simple("^[ \\t]*pool[ \\t]+[a-z]+[ \\t]*($|\\r|[=(0-9a-z])", text,
                                G_REGEX_CASELESS | G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}
