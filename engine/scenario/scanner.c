#include "engine/scenario/scanner.h"

#include "engine/base/java_keyword.h"
#include "engine/base/spelling.h"
#include "engine/scenario/scenario.h"

#include <math.h>
#include <string.h>

enum { SIGMA_LIMIT = 10, MESSAGE_LIMIT = 48, KILO = 1024 };

static const char *skip_spaces(Scanner *scanner)
{
    return scanner->at += strspn(scanner->at, " ");
}

// Counts on from the last place, since a schedule may be one line of a megabyte.
static Place place_of(Scanner *scanner, const char *at)
{
    scanner->column += (int)g_utf8_pointer_to_offset(scanner->text + scanner->counted, at);
    scanner->counted = at - scanner->text;
    return (Place){scanner->line, scanner->column + 1};
}

Place scan_place(Scanner *scanner)
{
    return place_of(scanner, skip_spaces(scanner));
}

bool scan_at_end(Scanner *scanner)
{
    return *skip_spaces(scanner) == '\0';
}

bool scan_at_statement_end(Scanner *scanner)
{
    return scan_at_end(scanner) || *scanner->at == ';';
}

bool scan_at_digit(Scanner *scanner)
{
    return g_ascii_isdigit(*skip_spaces(scanner));
}

bool scan_at_quote(Scanner *scanner)
{
    return *skip_spaces(scanner) == '"';
}

size_t span_outside_quotes(const char *text, char mark)
{
    const char marks[] = {mark, '"', '\0'};
    const char *at = text + strcspn(text, marks);
    while (*at == '"') {
        const char *closing = strchr(at + 1, '"');
        at = (closing ? closing : at) + 1;
        at += strcspn(at, marks);
    }
    return (size_t)(at - text);
}

bool scan_try_symbol(Scanner *scanner, const char *symbol)
{
    size_t length = strlen(symbol);
    bool found = g_ascii_strncasecmp(skip_spaces(scanner), symbol, length) == 0;
    if (found)
        scanner->at += length;
    return found;
}

Word scan_peek(Scanner *scanner)
{
    enum { LONGEST_CHARACTER = 4 };
    Word word = {{0}};
    const char *start = skip_spaces(scanner), *end = start;
    while (*end && (size_t)(end - start) < sizeof word.text - LONGEST_CHARACTER &&
           (g_unichar_isalnum(g_utf8_get_char(end)) || (end > start && strchr("-_.", *end))))
        end = g_utf8_next_char(end);
    memcpy(word.text, start, (size_t)(end - start));
    return word;
}

static bool same_word(const char *a, const char *b)
{
    for (;; a++, b++) {
        while (*a == '-' || *a == '_')
            a++;
        while (*b == '-' || *b == '_')
            b++;
        if (g_ascii_tolower(*a) != g_ascii_tolower(*b))
            return false;
        if (!*a)
            return true;
    }
}

bool scan_try_word(Scanner *scanner, const char *word)
{
    Word next = scan_peek(scanner);
    bool found = same_word(next.text, word);
    if (found)
        scanner->at += strlen(next.text);
    return found;
}

// What stands next, for a message.
static Word found_instead(Scanner *scanner)
{
    enum { SHOWN = 24 };
    Word word = scan_peek(scanner);
    if (!*word.text)
        g_utf8_strncpy(word.text, scanner->at, SHOWN);
    return word;
}

static bool expected(Scanner *scanner, const char *what)
{
    if (scan_at_end(scanner))
        return PROBLEM(scanner->problem, scan_place(scanner),
                       N_("the line ends too soon; expected %s"), what);
    return PROBLEM(scanner->problem, scan_place(scanner), N_("found \"%s\"; expected %s"),
                   found_instead(scanner).text, what);
}

bool scan_symbol(Scanner *scanner, const char *symbol)
{
    if (scan_try_symbol(scanner, symbol))
        return true;
    g_autofree char *quoted = g_strdup_printf("\"%s\"", symbol);
    return expected(scanner, quoted);
}

bool scan_end(Scanner *scanner)
{
    return scan_at_end(scanner) ||
           PROBLEM(scanner->problem, scan_place(scanner),
                   N_("\"%s\" is left over; write one statement a line, and comments after #"),
                   found_instead(scanner).text);
}

const Keyword *keyword_find(const Keyword *keywords, const char *word)
{
    const char *dot = strrchr(word, '.'); // as in ThreadPoolExecutor.AbortPolicy
    for (; keywords->name; keywords++)
        if (same_word(keywords->name, dot ? dot + 1 : word))
            return keywords;
    return NULL;
}

const char *keyword_name(const Keyword *keywords, int value)
{
    while (keywords->value != value)
        keywords++;
    return keywords->name;
}

bool scan_keyword(Scanner *scanner, const Keyword *keywords, int *value)
{
    Word word = scan_peek(scanner);
    const Keyword *keyword = keyword_find(keywords, word.text);
    if (keyword) {
        scanner->at += strlen(word.text);
        *value = keyword->value;
        return true;
    }
    Spelling spelling = {.word = word.text};
    g_autoptr(GString) choices = g_string_new("");
    for (; keywords->name; keywords++) {
        spelling_consider(&spelling, keywords->name);
        if (!keywords->is_alias)
            g_string_append_printf(choices, choices->len ? ", %s" : "%s", keywords->name);
    }
    if (*word.text && spelling.best)
        return PROBLEM(scanner->problem, scan_place(scanner),
                       N_("unknown word \"%s\"; did you mean \"%s\"?"), word.text, spelling.best);
    return expected(scanner, choices->str);
}

bool scan_name(Scanner *scanner, Word *name)
{
    *name = scan_peek(scanner);
    if (!*name->text || g_utf8_strlen(name->text, -1) > NAME_LIMIT)
        return PROBLEM(scanner->problem, scan_place(scanner),
                       N_("a name is needed here: up to 24 letters, digits, - and _"));
    scanner->at += strlen(name->text);
    return true;
}

static bool scan_quoted(Scanner *scanner, int limit, GQuark *text)
{
    const char *start = skip_spaces(scanner) + 1, *end = strchr(start, '"');
    if (!end)
        return PROBLEM(scanner->problem, scan_place(scanner),
                       N_("this quote is never closed; add a \" after the name"));
    if (end == start || g_utf8_strlen(start, end - start) > limit)
        return PROBLEM(scanner->problem, scan_place(scanner),
                       N_("from 1 to %s characters can stand between quotes"),
                       number_text(limit).text);
    g_autofree char *quoted = g_strndup(start, (size_t)(end - start));
    *text = g_quark_from_string(quoted);
    scanner->at = end + 1;
    return true;
}

bool scan_text(Scanner *scanner, GQuark *text)
{
    Word word;
    if (scan_at_quote(scanner))
        return scan_quoted(scanner, NAME_LIMIT, text);
    if (!scan_name(scanner, &word))
        return false;
    *text = g_quark_from_string(word.text);
    return true;
}

bool scan_message(Scanner *scanner, GQuark *message)
{
    return scan_quoted(scanner, MESSAGE_LIMIT, message);
}

// Every class has the first few already, and the program on screen has the rest.
static bool is_taken_method(const char *name)
{
    static const char *const taken[] = {"clone",  "finalize",  "getClass",      "hashCode",
                                        "notify", "notifyAll", "toString",      "wait",
                                        "main",   "now",       "threadPerTask", NULL};
    return is_java_keyword(name) || g_strv_contains(taken, name);
}

bool scan_method(Scanner *scanner, GQuark *method)
{
    Word name = scan_peek(scanner);
    size_t length = strlen(name.text);
    if (!g_ascii_isalpha(*name.text) || length > NAME_LIMIT ||
        strspn(name.text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_") != length)
        return PROBLEM(scanner->problem, scan_place(scanner),
                       N_("a method's name is needed here, such as sendMail: a letter from a to z, "
                          "then up to 23 more, digits or _"));
    if (is_taken_method(name.text))
        return PROBLEM(scanner->problem, scan_place(scanner),
                       N_("\"%s\" already means something in Java; give the method another name"),
                       name.text);
    scanner->at += length;
    scan_try_empty_brackets(scanner);
    *method = g_quark_from_string(name.text);
    return true;
}

bool scan_switch(Scanner *scanner, bool *on)
{
    static const Keyword positions[] = {
        {"on", true, false},
        {"off", false, false},
        {"true", true, true},
        {"false", false, true},
        {"yes", true, true},
        {"no", false, true},
        {0},
    };
    int position = 0;
    bool found = scan_keyword(scanner, positions, &position);
    *on = position;
    return found;
}

// Digits, without the underscores that Java allows, and a fraction if one follows.
static Word take_number(Scanner *scanner, bool with_fraction)
{
    Word number = {{0}};
    size_t length = 0;
    const char *at = skip_spaces(scanner);
    if (*at == '-')
        number.text[length++] = *at++;
    for (; length + 1 < sizeof number.text; at++) {
        bool is_point = *at == '.' && with_fraction && g_ascii_isdigit(at[1]);
        with_fraction &= !is_point;
        if (g_ascii_isdigit(*at) || is_point)
            number.text[length++] = *at;
        else if (*at != '_' || length == 0)
            break;
    }
    if (length == 0 || !g_ascii_isdigit(number.text[length - 1]))
        return (Word){{0}};
    scanner->at = at;
    return number;
}

static bool reject_separator(Scanner *scanner)
{
    return scanner->at[0] != ',' || !g_ascii_isdigit(scanner->at[1]) ||
           PROBLEM(scanner->problem, scan_place(scanner),
                   N_("a comma in a number could mean two things; write 1500 or 1.5"));
}

bool scan_int64(Scanner *scanner, int64_t least, int64_t most, int64_t *value)
{
    const char *start = skip_spaces(scanner);
    Word number = take_number(scanner, true);
    gint64 parsed;
    if (g_ascii_string_to_signed(number.text, 10, least, most, &parsed, NULL)) {
        *value = parsed;
        return reject_separator(scanner);
    }
    return PROBLEM(scanner->problem, place_of(scanner, start),
                   N_("a whole number from %s to %s is needed here"), number_text(least).text,
                   number_text(most).text);
}

bool scan_int(Scanner *scanner, int least, int *value)
{
    int64_t number = UNBOUNDED;
    bool found = scan_try_word(scanner, "unbounded") ||
                 scan_try_word(scanner, "Integer.MAX_VALUE") ||
                 scan_int64(scanner, least, INT_MAX, &number);
    *value = (int)number;
    return found;
}

bool scan_decimal(Scanner *scanner, double *value)
{
    const char *start = skip_spaces(scanner);
    Word number = take_number(scanner, true);
    if (!*number.text || *number.text == '-')
        return PROBLEM(scanner->problem, place_of(scanner, start),
                       N_("a number that is 0 or more is needed here"));
    *value = g_ascii_strtod(number.text, NULL);
    return reject_separator(scanner);
}

bool scan_time_unit(Scanner *scanner, Nanos *unit)
{
    enum { NS, US, MS, S, MIN, H };
    static const Nanos lengths[] = {1, MICROSECOND, MILLISECOND, SECOND, MINUTE, 60 * MINUTE};
    static const Keyword units[] = {
        {"ms", MS, false},
        {"s", S, false},
        {"min", MIN, false},
        {"h", H, true},
        {"us", US, true},
        {"ns", NS, true},
        {"millis", MS, true},
        {"milliseconds", MS, true},
        {"sec", S, true},
        {"second", S, true},
        {"seconds", S, true},
        {"mins", MIN, true},
        {"minute", MIN, true},
        {"minutes", MIN, true},
        {"hours", H, true},
        {"毫秒", MS, true},
        {"秒", S, true},
        {"分钟", MIN, true},
        {0},
    };
    Word word = scan_peek(scanner);
    const Keyword *found = keyword_find(units, word.text);
    if (!found)
        return PROBLEM(scanner->problem, scan_place(scanner),
                       N_("a duration needs its unit, as in 500ms, 2s or 1min"));
    scanner->at += strlen(word.text);
    *unit = lengths[found->value];
    return true;
}

bool scan_nanos(Scanner *scanner, Nanos limit, Nanos *value)
{
    const char *start = skip_spaces(scanner);
    if (!g_ascii_isdigit(*start) && *start != '.')
        return PROBLEM(scanner->problem, scan_place(scanner),
                       N_("a duration is needed here, such as 500ms, 2s or 1min"));
    double amount = 0;
    Nanos unit = 1;
    if (!scan_decimal(scanner, &amount) || !scan_time_unit(scanner, &unit))
        return false;
    if (amount * (double)unit > (double)limit)
        return PROBLEM(scanner->problem, place_of(scanner, start),
                       N_("that is longer than the limit of 10 years"));
    *value = llround(amount * (double)unit);
    return true;
}

static bool scan_upper_end(Scanner *scanner, Duration *uniform)
{
    Place place = scan_place(scanner);
    Nanos high = 0;
    if (!scan_nanos(scanner, DURATION_LIMIT, &high))
        return false;
    if (high < uniform->mean)
        return PROBLEM(scanner->problem, place, N_("put the shorter duration first"));
    uniform->spread = high - uniform->mean;
    uniform->mean += uniform->spread / 2;
    return true;
}

static bool scan_sigma(Scanner *scanner, Duration *lognormal)
{
    Place place = scan_place(scanner);
    return scan_decimal(scanner, &lognormal->sigma) &&
           (lognormal->sigma <= SIGMA_LIMIT ||
            PROBLEM(scanner->problem, place, N_("sigma can be at most 10")));
}

bool scan_duration(Scanner *scanner, Duration *duration)
{
    static const Keyword shapes[] = {
        {"exp", DURATION_EXP, false},
        {"uniform", DURATION_UNIFORM, false},
        {"lognormal", DURATION_LOGNORMAL, false},
        {0},
    };
    *duration = duration_fixed(0);
    if (!g_ascii_isalpha(*skip_spaces(scanner)))
        return scan_nanos(scanner, DURATION_LIMIT, &duration->mean);
    int kind = DURATION_FIXED;
    if (!scan_keyword(scanner, shapes, &kind) || !scan_symbol(scanner, "(") ||
        !scan_nanos(scanner, DURATION_LIMIT, &duration->mean))
        return false;
    duration->kind = (DurationKind)kind;
    if (kind == DURATION_UNIFORM &&
        !(scan_symbol(scanner, ",") && scan_upper_end(scanner, duration)))
        return false;
    if (kind == DURATION_LOGNORMAL && !(scan_symbol(scanner, ",") && scan_sigma(scanner, duration)))
        return false;
    if (duration->mean == 0)
        *duration = duration_fixed(0);
    return scan_symbol(scanner, ")");
}

bool scan_period(Scanner *scanner, Duration *duration)
{
    Place place = scan_place(scanner);
    return scan_duration(scanner, duration) &&
           (duration->mean > 0 ||
            PROBLEM(scanner->problem, place,
                    N_("with a period of 0, time would never pass; make it longer")));
}

bool scan_bytes(Scanner *scanner, int64_t *bytes)
{
    static const Keyword units[] = {
        {"B", 1, false},
        {"KB", KILO, false},
        {"MB", KILO * KILO, false},
        {"GB", KILO * KILO * KILO, false},
        {"K", KILO, true},
        {"M", KILO * KILO, true},
        {"G", KILO * KILO * KILO, true},
        {"KiB", KILO, true},
        {"MiB", KILO * KILO, true},
        {"GiB", KILO * KILO * KILO, true},
        {0},
    };
    Place place = scan_place(scanner);
    double amount = 0;
    int unit = 1;
    if (!scan_decimal(scanner, &amount) || !scan_keyword(scanner, units, &unit))
        return false;
    if (amount * unit < 1 || amount * unit > 0x1p40)
        return PROBLEM(scanner->problem, place, N_("a size from 1B to 1024GB is needed here"));
    *bytes = llround(amount * unit);
    return true;
}

bool scan_try_empty_brackets(Scanner *scanner)
{
    const char *before = scanner->at;
    bool skipped = scan_try_symbol(scanner, "(") && scan_try_symbol(scanner, ")");
    if (!skipped)
        scanner->at = before;
    return skipped;
}

bool scan_bracketed_int(Scanner *scanner, int least, int *value)
{
    return scan_symbol(scanner, "(") && scan_int(scanner, least, value) &&
           scan_symbol(scanner, ")");
}
