// Reads the listings from the built-in files. listing.h has their format.
#include "lessons/builtin/builtin.h"
#include "lessons/builtin/listing.h"

#include <string.h>

static const char opening[] = "//=", serving[] = "//: ", variant_mark[] = "; // ";
static const char only_jdk_8[] = "//8 ", not_jdk_8[] = " // -8";

// Cuts `text` at the separator and returns what follows it, which is empty if there is none.
static char *split_at(char *text, const char *separator)
{
    char *found = strstr(text, separator);
    if (!found)
        return text + strlen(text);
    *found = '\0';
    return found + strlen(separator);
}

static void add_tag(ListingLine *line, ListingTag tag)
{
    int count = 0;
    while (line->tags[count].site)
        count++;
    g_assert(count < LISTING_TAGS && tag.site);
    line->tags[count] = tag;
}

static Result result_named(const char *name)
{
    Result result = 0;
    while (result < RESULT_COUNT && strcmp(result_name(result), name) != 0)
        result++;
    g_assert(result < RESULT_COUNT || !*name);
    return result;
}

static GuardSet guard_named(const char *name)
{
    Guard guard = 0;
    while (guard < GUARD_COUNT && strcmp(guard_name(guard), name) != 0)
        guard++;
    g_assert(guard < GUARD_COUNT);
    return guard_bit(guard);
}

static ListingLine read_java_line(char *text)
{
    char *tags = split_at(text, " // ");
    ListingLine line = {.code = g_strchomp(text)};
    for (char *tag = tags; *tag; tag = tags) {
        tags = split_at(tag, " | ");
        const char *note = split_at(tag, " ");
        const char *result = split_at(tag, "=");
        if (*tag == '!')
            line.guards |= guard_named(tag + 1);
        else if (*tag != '-')
            add_tag(&line, (ListingTag){.site = site_named(tag + 1),
                                        .result = result_named(result),
                                        .is_step = *tag == '@',
                                        .note = note});
    }
    return line;
}

static Site site_tagged(const char *tag)
{
#define SITE_TAG(id, name, method, flags) #id,
    static const char *const tags[] = {SITES(SITE_TAG)};
    size_t length = strcspn(tag, ",)");
    Site site = 0;
    while (site < SITE_COUNT && !(strncmp(tags[site], tag, length) == 0 && !tags[site][length]))
        site++;
    g_assert(site < SITE_COUNT);
    return site;
}

static GuardSet guards_tested(const char *code)
{
#define GUARD_TEST(id, name) "GUARD(" #id ")",
    static const char *const tests[] = {GUARDS(GUARD_TEST)};
    GuardSet guards = 0;
    for (Guard guard = 0; guard < GUARD_COUNT; guard++)
        guards |= strstr(code, tests[guard]) ? guard_bit(guard) : 0;
    return guards;
}

// Whether the statement is only there to be observed. One that is all of an `if` has to stay.
static bool is_instrumentation(const char *code, const char *above)
{
    static const char *const macros[] = {"STEP(",    "ENTER",   "ABOUT(",
                                         "REMEMBER", "REPORT(", "ANNOUNCE("};
    for (size_t i = 0; i < G_N_ELEMENTS(macros); i++)
        if (g_str_has_prefix(code, macros[i]))
            return !g_str_has_suffix(above, ")") && !g_str_has_suffix(above, "else");
    return false;
}

// A STEP's tag goes to the next line that is shown. One that names another variant is left out.
static void read_c_lines(Listing *listing, char **texts)
{
    ListingLine *lines = g_new0(ListingLine, g_strv_length(texts) + 1);
    listing->lines = lines;
    bool is_hidden = false;
    for (int i = 0; texts[i]; i++) {
        ListingLine *line = &lines[listing->length];
        const char *code = texts[i] + strspn(texts[i], " ");
        is_hidden |= is_instrumentation(code, listing->length ? line[-1].code : "");
        const char *variant = strstr(code, variant_mark);
        if (g_str_has_prefix(code, "STEP(") &&
            (!variant || !*listing->variant ||
             g_str_equal(variant + strlen(variant_mark), listing->variant)))
            add_tag(line, (ListingTag){.site = site_tagged(code + strlen("STEP(")),
                                       .result = LISTING_ANY_RESULT,
                                       .is_step = true,
                                       .note = ""});
        if (is_hidden) {
            is_hidden = !strchr(code, ';');
        } else if (*code || !line->tags[0].site) {
            line->code = texts[i];
            line->number = i + 1;
            line->guards = guards_tested(code);
            listing->length++;
        }
    }
}

static Listing *open_listing(GPtrArray *listings, const char *title, const char *variant)
{
    Listing listing = {.title = title, .variant = variant};
    g_ptr_array_add(listings, g_memdup2(&listing, sizeof listing));
    return g_ptr_array_index(listings, listings->len - 1);
}

// One listing for the file, and one more for each variant that its steps name.
static void read_c_file(GPtrArray *listings, const BuiltinFile *file)
{
    g_autoptr(GPtrArray) split = g_ptr_array_new();
    for (char *rest = g_strdup(file->text); rest;)
        g_ptr_array_add(split, strsep(&rest, "\n"));
    g_ptr_array_add(split, NULL);
    char **texts = (char **)split->pdata;
    read_c_lines(open_listing(listings, file->path, ""), texts);
    g_autoptr(GHashTable) variants = g_hash_table_new(g_str_hash, g_str_equal);
    for (char **text = texts; *text; text++) {
        char *mark = strstr(*text, "STEP(") ? strstr(*text, variant_mark) : NULL;
        if (mark && g_hash_table_add(variants, mark + strlen(variant_mark)))
            read_c_lines(open_listing(listings, file->path, mark + strlen(variant_mark)), texts);
    }
}

static void add_line(Listing *listing, ListingLine line)
{
    ListingLine *lines = g_renew(ListingLine, (ListingLine *)listing->lines, listing->length + 1);
    lines[listing->length++] = line;
    listing->lines = lines;
}

// `heading` is what follows the mark. NULL if it names no listing.
static Listing *open_or_resume(GPtrArray *listings, char *heading, const char *executors)
{
    char *title = g_strchug(heading);
    const char *variant = split_at(title, " ");
    for (guint i = 0; i < listings->len; i++) {
        Listing *earlier = listings->pdata[i];
        if (g_str_equal(earlier->title, title) && g_str_equal(earlier->variant, variant))
            return earlier;
    }
    Listing *listing = *title ? open_listing(listings, title, variant) : NULL;
    if (listing)
        listing->executors = executors;
    return listing;
}

// Takes the mark off a line that is JDK 8's alone.
static bool is_for_version(char *code, bool is_jdk_8)
{
    if (!g_str_has_prefix(code, only_jdk_8))
        return !is_jdk_8 || !strstr(code, not_jdk_8);
    const char *unmarked = code + strlen(only_jdk_8);
    memmove(code, unmarked, strlen(unmarked) + 1);
    return is_jdk_8;
}

static void read_java_file(GPtrArray *listings, const BuiltinFile *file, bool is_jdk_8)
{
    Listing *listing = NULL;
    const char *executors = "threadpool";
    size_t margin = 0;
    bool wants_gap = false;
    for (char *text = g_strdup(file->text), *rest = NULL; *text; text = rest) {
        rest = split_at(text, "\n");
        size_t indent = strspn(text, " ");
        if (g_str_has_prefix(text + indent, serving)) {
            executors = text;
        } else if (g_str_has_prefix(text + indent, opening)) {
            listing = open_or_resume(listings, text + indent + strlen(opening), executors);
            margin = indent;
            wants_gap = listing && listing->length;
        } else if (!*text) {
            wants_gap = true;
        } else if (indent < margin) {
            listing = NULL;
        } else if (listing && is_for_version(text + indent, is_jdk_8)) {
            if (wants_gap)
                add_line(listing, (ListingLine){.code = ""});
            add_line(listing, read_java_line(text + margin));
            wants_gap = false;
        }
    }
}

const GPtrArray *listing_all(ListingLanguage language)
{
    static const char *const folders[LISTING_LANGUAGES][5] = {
        [LISTING_JAVA] = {"lessons/content/listings"},
        [LISTING_JAVA_8] = {"lessons/content/listings"},
        [LISTING_C] = {"engine/pool", "engine/scheduled", "engine/forkjoin", "engine/interpreter"},
    };
    static GPtrArray *loaded[LISTING_LANGUAGES];
    if (!loaded[language]) {
        loaded[language] = g_ptr_array_new();
        for (const char *const *path = folders[language]; *path; path++) {
            BuiltinFolder folder = builtin_folder(*path);
            for (size_t i = 0; i < folder.count; i++)
                if (language == LISTING_C)
                    read_c_file(loaded[language], &folder.files[i]);
                else
                    read_java_file(loaded[language], &folder.files[i], language == LISTING_JAVA_8);
        }
    }
    return loaded[language];
}
