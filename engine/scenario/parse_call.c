// The arguments of the statements that a thread runs.
#include "engine/scenario/options.h"
#include "engine/scenario/parser.h"

#include <math.h>
#include <string.h>

bool parse_offers(Parser *parser, Statement *statement)
{
    return scan_copies(&parser->scanner, &statement->count) &&
           (statement->body = parse_body(parser, statement, 0)) &&
           parser_count_tasks(parser, statement, statement->count);
}

static bool parse_rate(Scanner *scanner, Duration *gap)
{
    Place place = scan_place(scanner);
    double rate = 0;
    Nanos unit = SECOND;
    if (!scan_decimal(scanner, &rate) || !scan_symbol(scanner, "/") ||
        !scan_time_unit(scanner, &unit))
        return false;
    if (rate > (double)unit || rate * (double)DURATION_LIMIT < (double)unit)
        return PROBLEM(scanner->problem, place,
                       N_("the rate must be above 0, and at most one task a nanosecond"));
    *gap = (Duration){.kind = DURATION_EXP, .mean = llround((double)unit / rate)};
    return true;
}

bool parse_load(Parser *parser, Statement *load)
{
    enum { RATE, EVERY };
    static const Keyword paces[] = {{"rate", RATE, false}, {"every", EVERY, false}, {0}};
    Scanner *scanner = &parser->scanner;
    int pace = RATE;
    if (!scan_keyword(scanner, paces, &pace) || !scan_symbol(scanner, "="))
        return false;
    if (!(pace == RATE ? parse_rate : scan_period)(scanner, &load->duration) ||
        !scan_symbol(scanner, "for") || !scan_duration(scanner, &load->lasts) ||
        !(scan_at_statement_end(scanner) || scan_symbol(scanner, ":")))
        return false;
    load->count = parser->is_action ? -1 : parser->scenario->load_count++;
    return (load->body = parse_body(parser, load, 0)) &&
           parser_count_tasks(parser, load, (double)load->lasts.mean / (double)load->duration.mean);
}

bool parse_task_number(Parser *parser, Statement *statement)
{
    Scanner *scanner = &parser->scanner;
    if (scan_at_quote(scanner) || g_unichar_isalpha(g_utf8_get_char(scanner->at)))
        return scan_text(scanner, &statement->task_name);
    int64_t id = 0;
    scan_try_symbol(scanner, "#");
    if (!scan_int64(scanner, 1, TASK_LIMIT, &id))
        return false;
    statement->task = (TaskId)id;
    return true;
}

// ": BODY", for one task.
static bool parse_one_body(Parser *parser, Statement *statement)
{
    statement->count = 1;
    return (body_ends(&parser->scanner) || scan_symbol(&parser->scanner, ":")) &&
           (statement->body = parse_body(parser, statement, 0)) &&
           parser_count_tasks(parser, statement, 1);
}

bool parse_delay(Parser *parser, Statement *statement)
{
    return scan_duration(&parser->scanner, &statement->delay) && parse_one_body(parser, statement);
}

// False for Java's order of arguments too, where the task comes first and then two times.
static bool starts_with_one_duration(Scanner ahead)
{
    if (scan_at_quote(&ahead) || scan_try_word(&ahead, "every") || scan_try_word(&ahead, "after"))
        return false;
    ahead.problem = &(Problem){0};
    return !scan_duration(&ahead, &(Duration){0}) ||
           !(scan_at_digit(&ahead) || scan_try_symbol(&ahead, ","));
}

bool parse_periodic(Parser *parser, Statement *statement)
{
    Scanner *scanner = &parser->scanner;
    parser->scenario->has_periodic = true;
    if (!starts_with_one_duration(*scanner))
        return PROBLEM(scanner->problem, scan_place(scanner),
                       N_("the period comes first, then any first delay, as in: %s 5s after 1s: "
                          "\"report\" sleep 100ms"),
                       verb_of(statement)->word);
    return scan_period(scanner, &statement->duration) &&
           (!scan_try_word(scanner, "after") || scan_duration(scanner, &statement->delay)) &&
           parse_one_body(parser, statement);
}

bool parse_async(Parser *parser, Statement *statement)
{
    parser->scenario->has_stages = true;
    return parse_offers(parser, statement);
}

bool parse_then(Parser *parser, Statement *statement)
{
    Scanner *scanner = &parser->scanner;
    Place place = scan_place(scanner);
    if (!parse_task_number(parser, statement))
        return false;
    if (!body_ends(scanner) && *scanner->at != ':')
        return PROBLEM(
            scanner->problem, place,
            N_("name the task that this follows, and then a colon, as in: %s 1: sleep 1s"),
            verb_of(statement)->word);
    return parse_one_body(parser, statement);
}

bool parse_invoke_all(Parser *parser, Statement *statement)
{
    statement->duration = duration_fixed(FOREVER);
    return parse_offers(parser, statement) && (!scan_try_word(&parser->scanner, "within") ||
                                               parse_duration_argument(parser, statement));
}

bool parse_get(Parser *parser, Statement *statement)
{
    statement->duration = duration_fixed(FOREVER);
    return parse_task_number(parser, statement) &&
           (body_ends(&parser->scanner) || parse_duration_argument(parser, statement));
}

// Java replaces the factory as a whole, so what is left out is as in the default one.
static bool parse_factory(Parser *parser, Statement *set)
{
    enum { NAME, DAEMON, TRAITS };
    static const Keyword traits[] = {{"name", NAME, false}, {"daemon", DAEMON, false}, {0}};
    Scanner *scanner = &parser->scanner;
    Word name = {{0}};
    bool daemon = false, given[TRAITS] = {false};
    while (!scan_at_statement_end(scanner)) {
        Place place = scan_place(scanner);
        int trait = NAME;
        if (!scan_keyword(scanner, traits, &trait) || !scan_symbol(scanner, "="))
            return false;
        if (given[trait])
            return said_twice(scanner->problem, place, traits[trait].name);
        given[trait] = true;
        if (!(trait == NAME ? scan_name(scanner, &name) : scan_switch(scanner, &daemon)))
            return false;
    }
    set->setting = SETTING_FACTORY;
    set->value = daemon;
    set->prefix = parser_copy(parser, name.text, strlen(name.text));
    parser->scenario->sets_daemon |= daemon && !parser->is_action;
    return true;
}

bool parse_set(Parser *parser, Statement *set)
{
    Scanner *scanner = &parser->scanner;
    Word word = scan_peek(scanner);
    if (strchr(word.text, '.') && parser->scenario->pool_count > 1)
        return PROBLEM(scanner->problem, scan_place(scanner),
                       N_("a pool's name comes first, as in: mail.set core=2"));
    const Keyword *known = keyword_find(setting_words, word.text);
    if (known && known->value == SETTING_FACTORY)
        return parse_factory(parser, set);
    if (!known && keyword_find(option_words, word.text))
        return PROBLEM(scanner->problem, scan_place(scanner),
                       N_("\"%s\" cannot change while the pool runs; give it on the pool line"),
                       word.text);
    int setting = 0;
    if (!scan_keyword(scanner, setting_words, &setting) || !scan_symbol(scanner, "="))
        return false;
    set->setting = (Setting)setting;
    if (setting == SETTING_KEEP_ALIVE)
        return scan_duration(scanner, &set->duration);
    if (setting == SETTING_POLICY)
        return parse_policy(scanner, &set->policy);
    // A size that Java refuses is no mistake here: the refusal is the result.
    if (setting != SETTING_CORE_TIMEOUT)
        return scan_int(scanner, -INT_MAX, &set->value);
    bool on = false;
    bool found = scan_switch(scanner, &on);
    set->value = on;
    return found;
}

bool parse_exit(Parser *parser, Statement *statement)
{
    parser->scenario->may_exit |= !parser->is_action;
    return parse_no_arguments(parser, statement);
}
