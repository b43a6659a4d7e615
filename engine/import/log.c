// Every message with a pool's figures has the word "size", and z is a rare letter, so the search
// goes from one z to the next. Only the bytes around a likely one are looked at.
#include "engine/import/log.h"

#include "engine/base/source.h"
#include "engine/import/incident.h"

#include <string.h>

// Bytes that are read on either side of the z.
enum { CONTEXT_BYTES = 600 };

enum { LONGEST_COLOUR = 20 };

// How many letters from the z on are read: to tell whether it is a message, and then for the
// figures of each wording.
enum { FIRST_LETTERS = 14, JDK_LETTERS = 116, DUBBO_LETTERS = 230 };

typedef struct {
    char identity[128];
    Incident incident; // the fullest that was logged
} LoggedPool;

// Text without its gaps, since logs get wrapped, coloured and escaped on their way here.
typedef struct {
    char lower[2 * CONTEXT_BYTES + 1], as_written[2 * CONTEXT_BYTES + 1];
    int length;
} CompactText;

struct Log {
    CompactText text; // around the z in hand
    GString *pending;
    size_t searched; // how much of it
    size_t read_to;  // where the last message in it ends
    size_t counted;  // how much of it is in `lines`
    int64_t lines;
    bool has_dropped; // anything from its start
    LoggedPool pools[IMPORT_POOL_LIMIT];
    GHashTable *by_identity;
    bool has_more;
};

Log *log_new(void)
{
    Log *log = g_new0(Log, 1);
    log->pending = g_string_new(NULL);
    log->by_identity = g_hash_table_new(g_str_hash, g_str_equal);
    return log;
}

void log_free(Log *log)
{
    g_string_free(log->pending, TRUE);
    g_hash_table_unref(log->by_identity);
    g_free(log);
}

// Adds up to `most` letters, and returns where it stopped.
static const char *append_compact(CompactText *text, const char *at, const char *end, int most)
{
    static const char escaped_equals[] = "\\u003d";
    int length = text->length;
    for (int limit = length + most; at < end && length < limit; at++) {
        unsigned char byte = *at;
        if (G_UNLIKELY(byte >= 0x80)) {
            gunichar letter = g_utf8_get_char_validated(at, end - at);
            if (letter <= 0x10FFFF && source_narrow_letter(letter) < 0x80) {
                byte = source_narrow_letter(letter);
                at = g_utf8_next_char(at) - 1;
            }
        } else if (G_UNLIKELY(byte == '\033')) {
            const char *colour_end = memchr(at, 'm', MIN(end - at, LONGEST_COLOUR));
            at = colour_end ? colour_end : at;
        } else if (G_UNLIKELY(byte == '\\') && end - at >= (int)strlen(escaped_equals) &&
                   g_ascii_strncasecmp(at, escaped_equals, strlen(escaped_equals)) == 0) {
            byte = '=';
            at += strlen(escaped_equals) - 1;
        }
        text->as_written[length] = (char)byte;
        text->lower[length] = (char)(byte | ((unsigned)(byte - 'A') < 26) << 5);
        length += byte > ' ';
    }
    text->lower[length] = text->as_written[length] = '\0';
    text->length = length;
    return at;
}

static bool take(const char **at, const char *words)
{
    size_t length = strlen(words);
    bool is_there = strncmp(*at, words, length) == 0;
    *at += is_there ? length : 0;
    return is_there;
}

static bool take_figure(const char **at, const char *words, int64_t *figure)
{
    if (!take(at, words) || !g_ascii_isdigit(**at))
        return false;
    for (*figure = 0; g_ascii_isdigit(**at); ++*at)
        *figure = *figure < INT64_MAX / 100 ? *figure * 10 + **at - '0' : *figure;
    return true;
}

// Where `words` start, if the text up to `end` ends with them.
static const char *ending(const CompactText *text, const char *end, const char *words)
{
    size_t length = strlen(words);
    return (size_t)(end - text->lower) >= length && !memcmp(end - length, words, length)
               ? end - length
               : NULL;
}

static void copy_name(char *to, size_t room, const CompactText *text, const char *from,
                      const char *end)
{
    size_t length = MIN(room - 1, (size_t)(end - from));
    memcpy(to, text->as_written + (from - text->lower), length);
    to[length] = '\0';
}

// EsThreadPoolExecutor[name = node/search, queue capacity = 1000, …
static bool read_elasticsearch(const CompactText *text, const char *class_name, Incident *incident)
{
    const char *at = strstr(text->lower, ",queuecapacity=");
    if (!at || at > class_name || !strstr(text->lower, "esthreadpoolexecutor["))
        return false;
    const char *name = at;
    while (name > text->lower && !strchr("[/=", name[-1]))
        name--;
    copy_name(incident->name, sizeof incident->name, text, name, at);
    incident->owner = OWNER_ELASTICSEARCH;
    take_figure(&at, ",queuecapacity=", &incident->capacity);
    return true;
}

// ThreadPoolExecutor.toString(), where a rejection quotes it.
static bool read_jdk(const CompactText *text, const char *z, bool starts_log, LoggedPool *logged)
{
    static const char *const states[] = {"running,poolsi", "shuttingdown,poolsi",
                                         "terminated,poolsi"};
    Incident *incident = &logged->incident;
    const char *at = z, *state = NULL;
    while (incident->state < G_N_ELEMENTS(states) &&
           !(state = ending(text, z, states[incident->state])))
        incident->state++;
    // A line that was cut among its figures runs into the next one's time.
    if (!state || !take_figure(&at, "ze=", &incident->size) ||
        !take_figure(&at, ",activethreads=", &incident->active) ||
        !take_figure(&at, ",queuedtasks=", &incident->queued) ||
        !take_figure(&at, ",completedtasks=", &incident->completed) || (*at && strchr("-:/", *at)))
        return false;
    const char *bracket = state - (state > text->lower), *class_name = bracket;
    while (class_name > text->lower && (g_ascii_isalnum(class_name[-1]) || class_name[-1] == '.' ||
                                        class_name[-1] == '$' || class_name[-1] == '@'))
        class_name--;
    const char *from = NULL;
    for (const char *next = class_name; !from && next < bracket; next++)
        from = *next == 'r' && !strncmp(next, "rejectedfrom", strlen("rejectedfrom")) ? next : NULL;
    class_name = from ? from + strlen("rejectedfrom") : class_name;
    const char *simple = bracket;
    while (simple > class_name && simple[-1] != '.')
        simple--;
    copy_name(logged->identity, sizeof logged->identity - 1, text, simple, bracket);
    copy_name(incident->name, sizeof incident->name, text, simple, bracket);
    incident->threw = true;
    if (take(&at, "]]didnotaccept") ||
        !strncmp(simple, "threadpooltaskexecutor", strlen("threadpooltaskexecutor")))
        incident->owner = OWNER_SPRING;
    else if (!from && read_elasticsearch(text, class_name, incident))
        return strstr(text->lower, "rejectedexecution") ||
               ending(text, strstr(text->lower, "esthreadpoolexecutor["), "on") ||
               strstr(text->lower, "queueresizing");
    if (from || incident->owner == OWNER_SPRING)
        return true;
    // Other figures are a monitor's, unless they are all that was pasted.
    incident->threw = false;
    return starts_log && bracket == text->lower;
}

// Dubbo's handler has a message of its own, which other programs have copied.
static bool read_dubbo(const CompactText *text, const char *z, LoggedPool *logged)
{
    Incident *incident = &logged->incident;
    const char *at = z, *end = ending(text, z, "poolsi");
    int64_t largest = 0, tasks = 0;
    if (!end || !take_figure(&at, "ze:", &incident->size) ||
        !take_figure(&at, "(active:", &incident->active) ||
        !take_figure(&at, ",core:", &incident->core) ||
        !take_figure(&at, ",max:", &incident->max) || !take_figure(&at, ",largest:", &largest) ||
        !take_figure(&at, "),task:", &tasks) ||
        !take_figure(&at, "(completed:", &incident->completed) || !strstr(text->lower, "exhausted"))
        return false;
    incident->queued = MAX(tasks - incident->completed - incident->active, 0);
    if (take(&at, "),executorstatus:(isshutdown:true"))
        incident->state =
            take(&at, ",isterminated:true") ? LOGGED_TERMINATED : LOGGED_SHUTTING_DOWN;
    const char *name = g_strrstr_len(text->lower, end - text->lower, "threadname:");
    if (name)
        copy_name(incident->name, sizeof incident->name, text, name + strlen("threadname:"),
                  strchr(name, ','));
    g_strlcpy(logged->identity, incident->name, sizeof logged->identity - 1);
    if (strstr(name ? name : at, "dubbo") || strstr(at, "intri://"))
        incident->owner =
            strstr(name ? name : "", "clienthandler") ? OWNER_DUBBO_CONSUMER : OWNER_DUBBO;
    incident->threw = true;
    return true;
}

static void count_lines(Log *log, size_t to)
{
    const char *end = log->pending->str + to;
    for (const char *at = log->pending->str + log->counted;
         at < end && (at = memchr(at, '\n', end - at)); at++)
        log->lines++;
    log->counted = MAX(log->counted, to);
}

// Figures are read after the event and only fall from there, so the highest are nearest to it.
static bool is_fuller(const Incident *a, const Incident *b)
{
    return a->size != b->size ? a->size > b->size : a->queued + a->active > b->queued + b->active;
}

static void remember(Log *log, LoggedPool *found, size_t offset)
{
    Incident *incident = &found->incident;
    g_strlcat(found->identity, incident->state == LOGGED_RUNNING ? "+" : "-",
              sizeof found->identity);
    LoggedPool *logged = g_hash_table_lookup(log->by_identity, found->identity);
    guint count = g_hash_table_size(log->by_identity);
    if (!logged && count == IMPORT_POOL_LIMIT) {
        log->has_more = true;
        return;
    }
    PoolOwner owner = logged ? MAX(logged->incident.owner, incident->owner) : incident->owner;
    if (!logged || is_fuller(incident, &logged->incident)) {
        count_lines(log, offset);
        incident->line = (int)MIN(log->lines + 1, INT32_MAX);
        logged = logged ? logged : &log->pools[count];
        *logged = *found;
        g_hash_table_insert(log->by_identity, logged->identity, logged);
    }
    logged->incident.owner = owner;
}

static void look_around(Log *log, size_t offset)
{
    const char *start = log->pending->str, *z = start + offset;
    const char *end = start + MIN(log->pending->len, offset + CONTEXT_BYTES);
    if (g_ascii_isgraph(z[1]) && z[1] != 'e' && z[1] != 'E')
        return;
    CompactText *text = &log->text;
    text->length = 0;
    append_compact(text, z, end, FIRST_LETTERS);
    const char *at = text->lower;
    int64_t size = 0;
    bool is_jdk = take_figure(&at, "ze=", &size) && take(&at, ",ac");
    if (!is_jdk && !(take_figure(&at, "ze:", &size) && take(&at, "(ac")))
        return;
    size_t from = MAX(log->read_to, offset - MIN(offset, CONTEXT_BYTES));
    text->length = 0;
    append_compact(text, start + from, z, CONTEXT_BYTES);
    at = text->lower + text->length;
    append_compact(text, z, end, is_jdk ? JDK_LETTERS : DUBBO_LETTERS);
    log->read_to = offset;
    LoggedPool found = {
        .incident = {.core = NOT_LOGGED, .max = NOT_LOGGED, .capacity = NOT_LOGGED}};
    if (is_jdk ? read_jdk(text, at, from == 0 && !log->has_dropped, &found)
               : read_dubbo(text, at, &found))
        remember(log, &found, offset);
}

static size_t next_of(const Log *log, char letter, size_t from, size_t to)
{
    const char *found = memchr(log->pending->str + from, letter, to - from);
    return found ? (size_t)(found - log->pending->str) : to;
}

static void search_to(Log *log, size_t to)
{
    size_t small = next_of(log, 'z', log->searched, to),
           capital = next_of(log, 'Z', log->searched, to);
    while (small < to || capital < to) {
        look_around(log, MIN(small, capital));
        if (small < capital)
            small = next_of(log, 'z', small + 1, to);
        else
            capital = next_of(log, 'Z', capital + 1, to);
    }
    log->searched = to;
}

void log_feed(Log *log, const char *bytes, size_t size)
{
    g_string_append_len(log->pending, bytes, (gssize)size);
    if (log->pending->len <= log->searched + 2 * CONTEXT_BYTES)
        return;
    search_to(log, log->pending->len - CONTEXT_BYTES);
    size_t done = log->searched - CONTEXT_BYTES;
    count_lines(log, done);
    g_string_erase(log->pending, 0, (gssize)done);
    log->searched -= done;
    log->counted -= done;
    log->read_to -= MIN(log->read_to, done);
    log->has_dropped = true;
}

void log_finish(Log *log, Import *import)
{
    search_to(log, log->pending->len);
    for (guint i = 0; i < g_hash_table_size(log->by_identity); i++)
        incident_add(import, log->pools[i].incident);
    import->has_more |= log->has_more;
}
