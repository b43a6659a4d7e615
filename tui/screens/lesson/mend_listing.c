#include "tui/screens/lesson/mend_listing.h"

#include "engine/export/line_break.h"
#include "engine/export/passage.h"
#include "engine/interpreter/header.h"

#include <string.h>

enum { HANGING_INDENT = 4 };

// The Java of each option of one choice, and how many bytes they all share at either end.
typedef struct {
    GPtrArray *texts;
    const char *own;
    size_t head, tail;
} Variants;

static bool offers_policies(const Choices *choices)
{
    for (int i = 0; i < choices->count; i++)
        if (g_str_has_suffix(choices->choices[i].before, "policy="))
            return true;
    return false;
}

static Operation operation_of(const Outline *outline, int part)
{
    const StatementInfo *statement =
        header_statement(outline->header, outline_part(outline, part)->statement);
    return statement ? statement->operation : OPERATION_NONE;
}

// execute() returns no Future, so there is nothing to call get() or cancel() on.
static bool lacks_future(const Outline *outline)
{
    for (int part = 0; part < outline->scripted; part++) {
        Operation operation = operation_of(outline, part);
        if ((operation == OPERATION_GET || operation == OPERATION_CANCEL) &&
            operation_of(outline, outline_part(outline, part)->owner) == OPERATION_EXECUTE)
            return true;
    }
    return false;
}

// NULL if Java would refuse it. What is already picked is written even if it would not compile.
static char *java_of(const Lesson *lesson, int section, Picks picks, bool is_picked)
{
    g_autoptr(Scenario) scenario = lesson_mended_scenario(lesson, section, picks, &(Problem){0});
    if (!scenario)
        return NULL;
    g_autoptr(TraceHeader) header = scenario_header(scenario);
    Outline *outline = outline_new(header);
    outline->names_default_policy = offers_policies(lesson->sections[section].choices);
    outline->abridges_block_handler = true;
    char *text =
        !is_picked && lacks_future(outline) ? NULL : passages_text(outline, PASSAGE_UNWRAPPED);
    outline_free(outline);
    return text;
}

static const char *end_of(const Variants *variants, const char *text)
{
    return text + strlen(text) - variants->tail;
}

static bool is_word_byte(char byte)
{
    return g_ascii_isalnum(byte) || byte == '_' || (guchar)byte > '~';
}

static bool splits_word(const char *text, const char *at)
{
    return at > text && is_word_byte(at[-1]) && is_word_byte(*at);
}

static bool splits_line(const char *text, const char *at)
{
    return at > text && at[-1] != '\n';
}

typedef bool Splits(const char *text, const char *at);

static bool head_splits(const Variants *variants, Splits *splits)
{
    for (guint i = 0; i < variants->texts->len; i++)
        if (splits(variants->texts->pdata[i], (char *)variants->texts->pdata[i] + variants->head))
            return true;
    return false;
}

static bool tail_splits(const Variants *variants, Splits *splits)
{
    for (guint i = 0; i < variants->texts->len; i++)
        if (splits(variants->texts->pdata[i], end_of(variants, variants->texts->pdata[i])))
            return true;
    return false;
}

// Finds the most that they share, in whole lines or words.
static void find_shared(Variants *variants, Splits *splits)
{
    const char *own = variants->own;
    size_t own_length = strlen(own);
    variants->head = variants->tail = own_length;
    for (guint i = 0; i < variants->texts->len; i++) {
        const char *text = variants->texts->pdata[i];
        size_t same = 0;
        while (same < variants->head && text[same] == own[same])
            same++;
        variants->head = same;
    }
    while (head_splits(variants, splits))
        variants->head--;
    for (guint i = 0; i < variants->texts->len; i++) {
        const char *text = variants->texts->pdata[i];
        size_t length = strlen(text), same = 0;
        while (same < MIN(variants->tail, length - variants->head) &&
               text[length - same - 1] == own[own_length - same - 1])
            same++;
        variants->tail = same;
    }
    while (variants->tail > 0 && tail_splits(variants, splits))
        variants->tail--;
}

static bool any_is_empty(const Variants *variants)
{
    for (guint i = 0; i < variants->texts->len; i++)
        if (strlen(variants->texts->pdata[i]) == variants->head + variants->tail)
            return true;
    return false;
}

// Widens the differing part by a byte, if one of the texts leaves a bracket unmatched in it.
static bool widen_to_brackets(Variants *variants)
{
    for (guint i = 0; i < variants->texts->len; i++) {
        const char *text = variants->texts->pdata[i];
        int depth = 0;
        for (const char *at = text + variants->head; at < end_of(variants, text) && depth >= 0;
             at++)
            depth += (*at == '(' || *at == '{') - (*at == ')' || *at == '}');
        size_t *shared = depth < 0 ? &variants->head : &variants->tail;
        if (depth != 0 && *shared > 0) {
            --*shared;
            return true;
        }
    }
    return false;
}

// Whole lines if one option has none there, and otherwise as few words as will read as Java.
static void find_difference(Variants *variants)
{
    find_shared(variants, splits_line);
    if (any_is_empty(variants))
        return;
    find_shared(variants, splits_word);
    while (widen_to_brackets(variants)) {
    }
    while (head_splits(variants, splits_word))
        variants->head--;
}

// Of the line that starts here, up to its end or the spaces before its comment.
static size_t code_length(const char *line)
{
    size_t length = strcspn(line, "\n");
    const char *comment = g_strstr_len(line, (gssize)length, "// ");
    if (!comment || memchr(comment, '"', length - (size_t)(comment - line)))
        return length;
    while (comment > line && comment[-1] == ' ')
        comment--;
    return (size_t)(comment - line);
}

static char *without_comments(const char *text)
{
    GString *code = g_string_new(NULL);
    for (const char *line = text; *line;) {
        g_string_append_len(code, line, (gssize)code_length(line));
        line += strcspn(line, "\n");
        if (*line)
            g_string_append_c(code, *line++);
    }
    return g_string_free(code, FALSE);
}

// Where a place in without_comments(text) is in the text.
static size_t place_among_comments(const char *text, size_t place)
{
    const char *line = text;
    while (place > code_length(line)) {
        place -= code_length(line) + 1;
        line += strcspn(line, "\n") + 1;
    }
    return (size_t)(line - text) + place;
}

// A comment that changes with the code would stretch the difference to the end of its line. Returns
// false, and changes nothing, if only a comment tells two of the texts apart.
static bool drop_comments(GPtrArray *texts)
{
    g_autoptr(GPtrArray) codes = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < texts->len; i++) {
        g_autofree char *code = without_comments(texts->pdata[i]);
        if (g_ptr_array_find_with_equal_func(codes, code, g_str_equal, NULL))
            return false;
        g_ptr_array_add(codes, g_steal_pointer(&code));
    }
    for (guint i = 0; i < texts->len; i++)
        g_strlcpy(texts->pdata[i], codes->pdata[i], strlen(texts->pdata[i]) + 1);
    return true;
}

static char *label_of_option(const Variants *variants, const char *text)
{
    g_autofree char *part =
        g_strndup(text + variants->head, strlen(text) - variants->head - variants->tail);
    g_auto(GStrv) lines = g_strsplit(part, "\n", -1);
    for (char **line = lines; *line; line++) {
        (*line)[code_length(*line)] = '\0';
        g_strstrip(*line);
    }
    return g_strstrip(g_strjoinv(" ", lines));
}

// A bare number says nothing of which argument it is.
static const char *parameter_of(const Choice *choice)
{
    static const struct {
        const char *before, *parameter;
    } known[] = {{"core=", "corePoolSize"},   {"scheduled(", "corePoolSize"},
                 {"max=", "maximumPoolSize"}, {"keepalive=", "keepAliveTime"},
                 {"queue=", "workQueue"},     {"policy=", "handler"},
                 {"array(", "capacity"},      {"linked(", "capacity"},
                 {"fixed(", "nThreads"},      {"parallelism=", "parallelism"}};
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
        if (g_str_has_suffix(choice->before, known[i].before))
            return known[i].parameter;
    return NULL;
}

static Spot find_spot(const Lesson *lesson, int section, Picks picks, int choice, const char *own)
{
    int count = choices_option_count(lesson->sections[section].choices, choice);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    int picked = picks.of[choice];
    char *of_option[OPTION_LIMIT] = {0};
    for (int option = 0; option < count; option++) {
        picks.of[choice] = option;
        of_option[option] = java_of(lesson, section, picks, option == picked);
        if (of_option[option])
            g_ptr_array_add(texts, of_option[option]);
    }
    bool is_bare = drop_comments(texts);
    Variants variants = {.texts = texts, .own = of_option[picked]};
    find_difference(&variants);
    Spot spot = {.start = variants.head,
                 .end = strlen(variants.own) - variants.tail,
                 .parameter = parameter_of(&lesson->sections[section].choices->choices[choice])};
    for (int option = 0; option < count; option++)
        spot.labels[option] =
            of_option[option] ? label_of_option(&variants, of_option[option]) : NULL;
    if (is_bare) {
        spot.start = place_among_comments(own, spot.start);
        spot.end = place_among_comments(own, spot.end);
    }
    // A pool that is given no max has as many threads as its core.
    if (g_strcmp0(spot.parameter, "corePoolSize") == 0 &&
        memchr(own + spot.start, ',', spot.end - spot.start))
        spot.parameter = "corePoolSize, maximumPoolSize";
    return spot;
}

// An empty place needs something to point at.
static void fill_empty_spot(MendListing *listing, GString *text, Spot *empty)
{
    size_t at = empty->start;
    const char *filler = splits_line(text->str, text->str + at) ? MEND_NOTHING : MEND_NOTHING "\n";
    g_string_insert(text, (gssize)at, filler);
    for (Spot *spot = listing->spots; spot < listing->spots + listing->spot_count; spot++) {
        bool is_later = spot->start > at || (spot->start == at && spot > empty);
        spot->start += is_later ? strlen(filler) : 0;
        spot->end += is_later || spot->end > at ? strlen(filler) : 0;
    }
    empty->end = at + strlen(MEND_NOTHING);
}

MendListing *mend_listing_new(const Lesson *lesson, int section, Picks picks)
{
    g_autofree char *own = java_of(lesson, section, picks, true);
    MendListing *listing = g_new0(MendListing, 1);
    listing->spot_count = lesson->sections[section].choices->count;
    for (int i = 0; i < listing->spot_count; i++)
        listing->spots[i] = find_spot(lesson, section, picks, i, own);
    GString *text = g_string_new(own);
    for (int i = 0; i < listing->spot_count; i++)
        if (listing->spots[i].start == listing->spots[i].end)
            fill_empty_spot(listing, text, &listing->spots[i]);
    listing->text = g_string_free(text, FALSE);
    return listing;
}

void mend_listing_free(MendListing *listing)
{
    if (!listing)
        return;
    for (int i = 0; i < listing->spot_count; i++)
        for (int option = 0; option < OPTION_LIMIT; option++)
            g_free(listing->spots[i].labels[option]);
    g_free(listing->text);
    g_free(listing);
}

GArray *mend_listing_rows(const MendListing *listing, int columns)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(ListingRow));
    for (const char *at = listing->text; *at;) {
        g_autofree char *line = g_strndup(at, strcspn(at, "\n"));
        int hanging = (int)strspn(line, " ") + HANGING_INDENT, indent = 0;
        for (const char *rest = line; *rest; indent = hanging) {
            size_t length = java_line_break(rest, columns - indent, columns - hanging);
            size_t start = (size_t)(at - listing->text + (rest - line));
            ListingRow row = {.start = start, .end = start + length, .indent = indent};
            g_array_append_val(rows, row);
            rest += length + (rest[length] == ' ');
        }
        at += strlen(line) + 1;
    }
    return rows;
}

static bool has_twin_labels(const Spot *spot)
{
    for (int i = 0; i < OPTION_LIMIT; i++)
        for (int j = 0; j < i && spot->labels[i]; j++)
            if (g_strcmp0(spot->labels[i], spot->labels[j]) == 0)
                return true;
    return false;
}

// One whose place is shared with another's, or whose options look alike; or else -1.
static int unclear_choice(const MendListing *listing)
{
    for (int i = 0; i < listing->spot_count; i++) {
        const Spot *spot = &listing->spots[i];
        if (has_twin_labels(spot))
            return i;
        for (const Spot *other = listing->spots; other < spot; other++)
            if (other->start < spot->end && spot->start < other->end)
                return i;
    }
    return -1;
}

static int unclear_choice_with(const Lesson *lesson, int section, Picks picks)
{
    g_autoptr(Scenario) scenario = lesson_mended_scenario(lesson, section, picks, &(Problem){0});
    g_autoptr(MendListing) listing = scenario ? mend_listing_new(lesson, section, picks) : NULL;
    return listing ? unclear_choice(listing) : -1;
}

void mend_listing_check(const Lesson *lesson, int section, Verdict *verdict)
{
    const Choices *choices = lesson->sections[section].choices;
    int unclear = unclear_choice_with(lesson, section, choices->start);
    if (unclear < 0)
        unclear = unclear_choice_with(lesson, section, choices->solution);
    if (unclear >= 0)
        PROBLEM(verdict_add(verdict), choices->choices[unclear].place,
                N_("in the Java, this choice has options that look alike, or shares its place with "
                   "another"));
}
