#include "lessons/builtin/listing.h"

#include "lessons/builtin/builtin.h"

#include <string.h>

static const char opening[] = "//= ", serving[] = "//: ";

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
        else
            add_tag(&line, (ListingTag){.site = site_named(tag + 1),
                                        .result = result_named(result),
                                        .is_step = *tag == '@',
                                        .note = note});
    }
    return line;
}

// Whether the C code uses this name, as a whole word.
static bool mentions(const char *code, const char *name)
{
    const char *found = strstr(code, name);
    return found && strchr(",) ", found[strlen(name)]);
}

// A step's line in C is the one that names its site, other than to compare or remember it. Where
// two do, one is only for a closed pool, and the code that follows says so.
static ListingLine read_c_line(char *text, const char *following)
{
#define SITE_IDENTIFIER(id, name, method, flags) "SITE_" #id,
#define GUARD_TEST(id, name) "GUARD(" #id ")",
    static const char *const sites[] = {SITES(SITE_IDENTIFIER)};
    static const char *const guards[] = {GUARDS(GUARD_TEST)};

    ListingLine line = {.code = text};
    bool if_closed = g_str_has_prefix(following + strspn(following, " "), "REPORT(RESULT_CLOSED,");
    Result result = if_closed ? RESULT_CLOSED : LISTING_ANY_RESULT;
    if (strstr(text, "SITE_") && !strstr(text, "REMEMBER") && !strstr(text, "!= SITE_"))
        for (int site = 0; site < SITE_COUNT; site++)
            if (mentions(text, sites[site]))
                add_tag(&line,
                        (ListingTag){.site = site, .result = result, .is_step = true, .note = ""});
    for (Guard guard = 0; guard < GUARD_COUNT; guard++)
        if (strstr(text, guards[guard]))
            line.guards |= guard_bit(guard);
    return line;
}

static Listing *open_listing(GPtrArray *listings, const char *title, const char *variant)
{
    Listing listing = {.title = title, .variant = variant};
    g_ptr_array_add(listings, g_memdup2(&listing, sizeof listing));
    return g_ptr_array_index(listings, listings->len - 1);
}

static bool ends_listing(const char *following)
{
    return g_str_has_prefix(following, opening) || g_str_has_prefix(following, serving);
}

static void set_executors(Listing *listing, const char *names)
{
    listing->serves[EXECUTOR_THREAD_POOL] = strstr(names, "threadpool");
    listing->serves[EXECUTOR_FORK_JOIN] = strstr(names, "forkjoin");
    listing->serves[EXECUTOR_VIRTUAL] = strstr(names, "virtual");
}

static void read_file(GPtrArray *listings, const BuiltinFile *file, ListingLanguage language)
{
    char *rest = g_strdup(file->text);
    size_t line_count = 1;
    for (const char *end = rest; (end = strchr(end, '\n')); end++)
        line_count++;
    ListingLine *next = g_new(ListingLine, line_count);
    Listing *listing = language == LISTING_C ? open_listing(listings, file->path, "") : NULL;

    const char *executors = "threadpool";
    for (char *text = rest; *text; text = rest) {
        rest = split_at(text, "\n");
        if (g_str_has_prefix(text, serving)) {
            executors = text;
        } else if (g_str_has_prefix(text, opening)) {
            const char *variant = split_at(text + strlen(opening), " ");
            listing = open_listing(listings, text + strlen(opening), variant);
            set_executors(listing, executors);
        } else if (listing && (*text || !ends_listing(rest))) {
            if (listing->length++ == 0)
                listing->lines = next;
            *next++ = language == LISTING_C ? read_c_line(text, rest) : read_java_line(text);
        }
    }
}

const GPtrArray *listing_all(ListingLanguage language)
{
    static const char *const folders[LISTING_LANGUAGES][4] = {
        [LISTING_JAVA] = {"lessons/content/listings"},
        [LISTING_C] = {"engine/pool", "engine/forkjoin", "engine/interpreter"},
    };
    static GPtrArray *loaded[LISTING_LANGUAGES];
    if (!loaded[language]) {
        loaded[language] = g_ptr_array_new();
        for (const char *const *path = folders[language]; *path; path++) {
            BuiltinFolder folder = builtin_folder(*path);
            for (size_t i = 0; i < folder.count; i++)
                read_file(loaded[language], &folder.files[i], language);
        }
    }
    return loaded[language];
}

// Those in which the step is taken. The source pane asks in every frame.
static const GPtrArray *listings_of(ListingLanguage language, Site site)
{
    static GPtrArray *found[LISTING_LANGUAGES][SITE_COUNT];
    if (!found[language][site]) {
        found[language][site] = g_ptr_array_new();
        const GPtrArray *all = listing_all(language);
        for (guint i = 0; i < all->len; i++)
            if (listing_line_of(all->pdata[i], site, LISTING_ANY_RESULT) >= 0)
                g_ptr_array_add(found[language][site], all->pdata[i]);
    }
    return found[language][site];
}

const Listing *listing_find(ListingLanguage language, Site site, const char *variant)
{
    const GPtrArray *listings = listings_of(language, site);
    const Listing *general = NULL;
    for (guint i = 0; i < listings->len; i++) {
        const Listing *listing = listings->pdata[i];
        if (strcmp(listing->variant, variant) == 0)
            return listing;
        if (!general && (!*variant || !*listing->variant))
            general = listing;
    }
    return general;
}

const ListingTag *listing_tag(const ListingLine *line, Site site, Result result)
{
    for (const ListingTag *tag = line->tags; tag->site; tag++)
        if (tag->site == site && (tag->result == result || tag->result == LISTING_ANY_RESULT ||
                                  result == LISTING_ANY_RESULT))
            return tag;
    return NULL;
}

static int find_line(const Listing *listing, Site site, Result result)
{
    for (int i = 0; i < listing->length; i++) {
        const ListingTag *tag = listing_tag(&listing->lines[i], site, result);
        if (tag && tag->is_step)
            return i;
    }
    return -1;
}

int listing_line_of(const Listing *listing, Site site, Result result)
{
    int line = result == LISTING_ANY_RESULT ? find_line(listing, site, RESULT_YES) : -1;
    return line >= 0 ? line : find_line(listing, site, result);
}
