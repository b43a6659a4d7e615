#include "engine/base/spelling.h"
#include "engine/scenario/parser.h"
#include "engine/scenario/schedule.h"

#include <string.h>

static bool parse_thread(Parser *parser, ThreadId *thread)
{
    Scanner *scanner = &parser->scanner;
    Word name = scan_peek(scanner);
    *thread = thread_named(&parser->scenario->threads, name.text);
    if (!*thread)
        return PROBLEM(scanner->problem, scan_place(scanner),
                       N_("no thread is called \"%s\"; a move looks like: w1 until get-task.cas"),
                       name.text);
    scanner->at += strlen(name.text);
    return true;
}

static bool parse_site(Scanner *scanner, ScheduleEntry *entry)
{
    Word name = scan_peek(scanner);
    entry->site = site_named(name.text);
    if (entry->site == SITE_NONE) {
        Spelling spelling = {.word = name.text};
        for (int site = SITE_NONE + 1; site < SITE_COUNT; site++)
            spelling_consider(&spelling, site_name((Site)site));
        return PROBLEM(scanner->problem, scan_place(scanner),
                       spelling.best ? N_("unknown word \"%s\"; did you mean \"%s\"?")
                                     : N_("no step is called \"%s\"; run --trace shows the names"),
                       name.text, spelling.best);
    }
    scanner->at += strlen(name.text);
    entry->count = 1;
    return !scan_try_symbol(scanner, "x") || scan_int(scanner, 1, &entry->count);
}

static bool parse_do(Parser *parser, ScheduleEntry *entry)
{
    entry->kind = ENTRY_DO;
    bool is_counted = scan_try_word(&parser->scanner, "counted");
    Statement *statement = parse_action(parser);
    if (statement)
        statement->is_skipped_by_script = !is_counted;
    return (entry->statement = statement);
}

static bool parse_entry(Parser *parser, ScheduleEntry *entry)
{
    Scanner *scanner = &parser->scanner;
    if (scan_try_word(scanner, "do"))
        return parse_do(parser, entry);
    if (scan_try_word(scanner, "at"))
        return scan_nanos(scanner, FOREVER / 2, &entry->at) && scan_symbol(scanner, "do") &&
               parse_do(parser, entry);
    if (scan_try_word(scanner, "timer")) {
        entry->kind = ENTRY_TIMER;
        return true;
    }
    if (scan_try_word(scanner, "random")) {
        entry->kind = scan_try_word(scanner, "until") ? ENTRY_RANDOM_UNTIL : ENTRY_RANDOM;
        return entry->kind == ENTRY_RANDOM ||
               (parse_thread(parser, &entry->thread) && parse_site(scanner, entry));
    }
    if (scan_try_word(scanner, "place")) {
        entry->kind = ENTRY_PLACE;
        return scan_int(scanner, 0, &entry->count);
    }
    if (scan_try_word(scanner, "auto")) {
        entry->kind = ENTRY_AUTO_UNTIL;
        return scan_symbol(scanner, "until") && parse_thread(parser, &entry->thread) &&
               parse_site(scanner, entry);
    }
    static const Keyword ways[] = {
        {"until", ENTRY_THREAD_UNTIL, false}, {"runs", ENTRY_THREAD_RUNS, false}, {0}};
    int kind = ENTRY_THREAD_RUNS;
    if (!parse_thread(parser, &entry->thread) || !scan_keyword(scanner, ways, &kind))
        return false;
    entry->kind = (ScheduleEntryKind)kind;
    return kind == ENTRY_THREAD_RUNS || parse_site(scanner, entry);
}

bool parse_entries(Parser *parser)
{
    Scenario *scenario = parser->scenario;
    Scanner *scanner = &parser->scanner;
    if (!scenario->schedule)
        scenario->schedule = g_array_new(FALSE, FALSE, sizeof(ScheduleEntry));
    while (!scan_at_end(scanner)) {
        ScheduleEntry entry = {.place = scan_place(scanner)};
        if (!parse_entry(parser, &entry) || !(scan_try_symbol(scanner, ";") || scan_end(scanner)))
            return false;
        g_array_append_val(scenario->schedule, entry);
    }
    return true;
}
