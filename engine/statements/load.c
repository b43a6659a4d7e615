// load: a stream of tasks, from a thread of its own.
#include "engine/statements/statement.h"

#include <math.h>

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

static bool parse(Parser *parser, Statement *load)
{
    enum { RATE, EVERY };
    static const Keyword paces[] = {{"rate", RATE, false}, {"every", EVERY, false}, {0}};
    Scanner *scanner = &parser->scanner;
    int pace = RATE;
    if (!scan_keyword(scanner, paces, &pace) || !scan_symbol(scanner, "="))
        return false;
    if (!(pace == RATE ? parse_rate : scan_period)(scanner, &load->duration) ||
        !scan_symbol(scanner, "for") || !scan_duration(scanner, &load->lasts) ||
        !(scan_at_end(scanner) || scan_symbol(scanner, ":")))
        return false;
    load->count = parser->is_action ? -1 : parser->scenario->load_count++;
    return (load->body = parse_body(parser, load, 0)) &&
           parser_count_tasks(parser, load, (double)load->lasts.mean / (double)load->duration.mean);
}

static void run(const Invocation *call)
{
    const Statement *load = call->statement;
    uint32_t which = (uint32_t)load->count;
    Nanos end = rt_now() + draw_duration(&load->lasts, DRAW_GAP, which, 0);
    Nanos gap = draw_duration(&load->duration, DRAW_GAP, which, 1);
    for (uint64_t next = 2; rt_now() + gap <= end; next++) {
        if (!pause_for(SITE_SCRIPT_WAIT, WAIT_SLEEP, gap))
            return;
        // Drawn early, so that the processor works the logarithm out during the offer.
        gap = draw_duration(&load->duration, DRAW_GAP, which, next);
        job_offer(load->body, false, NULL);
    }
}

// With the same keys for its draws, so that Java meets the same arrivals.
static void write_java(Writer *writer, const Statement *load)
{
    uint64_t key = draw_key(DRAW_GAP, (uint32_t)load->count, 0);
    g_autofree char *gap_key = g_strdup_printf("0x%" G_GINT64_MODIFIER "xL + n", key);
    g_autofree char *lasts =
        writer_duration(writer, duration_draw(&load->lasts, writer->scenario->seed, key));
    g_autofree char *gap = writer_drawn_duration(writer, &load->duration, gap_key);
    g_autofree char *body = writer_lambda(writer, load->body);
    writer_need(writer, "load");
    writer_line(writer, "load(%s, n -> %s,", lasts, gap);
    writer_line(writer, "    %s);", body);
}

const Verb load_verb = {
    .word = "load",
    .place = VERB_ON_OWN_THREAD,
    .traits = VERB_READS_CLOCK,
    .parse = parse,
    .run = run,
    .write_java = write_java,
};
