#include "tui/cli/reports/data.h"

#include "tui/narration/finding_words.h"
#include "tui/narration/remedy_words.h"
#include "tui/text/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

json_t *json_of_number(double number)
{
    if (isnan(number))
        return json_null();
    return number == floor(number) ? json_integer((json_int_t)number) : json_real(number);
}

static json_t *spread_of(const double *figures)
{
    return json_pack("{so so so so}", "mean", json_of_number(figures[0]), "p50",
                     json_of_number(figures[1]), "p95", json_of_number(figures[2]), "p99",
                     json_of_number(figures[3]));
}

json_t *json_of_figures(const Figures *figures)
{
    json_t *object = json_object();
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
        const double *value = &figures->of[figure];
        if (figure == FIGURE_WAIT_MEAN)
            json_object_set_new(object, "wait_ms", spread_of(value));
        else if (figure == FIGURE_LATENCY_MEAN)
            json_object_set_new(object, "latency_ms", spread_of(value));
        else if (figure < FIGURE_WAIT_MEAN || figure > FIGURE_LATENCY_P99)
            json_object_set_new(object, figure_name(figure), json_of_number(*value));
    }
    return object;
}

static json_t *json_of_limit(const Remedy *remedy)
{
    static const char *const kinds[] = {[LIMIT_PROCESSORS] = "processors",
                                        [LIMIT_RESOURCE] = "resource",
                                        [LIMIT_THREADS] = "threads",
                                        [LIMIT_HEAP] = "heap"};
    const Limit *limit = &remedy->limit;
    if (!remedy_meets_limit(remedy))
        return json_null();
    return json_pack("{ss ss* sI so*}", "kind", kinds[limit->kind], "name", limit->name, "count",
                     (json_int_t)limit->count, "utilisation",
                     limit->utilisation > 0 ? json_of_number(limit->utilisation) : NULL);
}

static json_t *json_of_experiment(const Remedy *remedy)
{
    static const char *const effects[] = {[EFFECT_NONE] = "none",
                                          [EFFECT_TRADE_OFF] = "trade-off",
                                          [EFFECT_RELIEF] = "relief",
                                          [EFFECT_CURE] = "cure"};
    return json_pack("{ss si so so so}", "effect", effects[remedy->effect], "trials",
                     remedy->trials, "limit", json_of_limit(remedy), "before",
                     json_of_figures(&remedy->before.figures), "after",
                     remedy->effect ? json_of_figures(&remedy->after.figures) : json_null());
}

static json_t *json_of_finding(const Finding *finding, const Remedy *remedy)
{
    g_autofree char *evidence = finding_evidence(finding);
    g_auto(RemedyWords) words = remedy_words(finding, remedy);
    const SourceLine *line = finding->evidence.line;
    return json_pack("{ss* ss ss ss ss ss ss ss* so*}", "source", line ? line->name : NULL, "kind",
                     finding_name(finding->kind), "pool",
                     pool_label(&finding->evidence.header->pools[finding->pool]), "title",
                     finding_title(finding->kind), "evidence", evidence, "remedy", words.text,
                     "java", words.java, "remedy_scenario",
                     remedy_helps(remedy) ? remedy->scenario : NULL, "experiment",
                     remedy ? json_of_experiment(remedy) : NULL);
}

json_t *json_of_diagnosis(const Diagnosis *diagnosis, const Advice *advice)
{
    json_t *findings = json_array();
    for (int i = 0; i < diagnosis->count; i++) {
        const Finding *finding = &diagnosis->findings[i];
        json_array_append_new(
            findings, json_of_finding(finding, advice ? advice_remedy(advice, finding) : NULL));
    }
    return findings;
}

const char *error_of_ending(Ending ending, Jdk jdk)
{
    if (ending == ENDING_OUT_OF_HEAP)
        return "OutOfMemoryError: Java heap space";
    if (ending != ENDING_OUT_OF_THREADS)
        return NULL;
    return jdk == JDK_8 ? "OutOfMemoryError: unable to create new native thread"
                        : "OutOfMemoryError: unable to create native thread";
}

void json_print(json_t *json)
{
    json_dumpf(json, stdout, JSON_DUMP_FLAGS);
    putchar('\n');
    json_decref(json);
}

void csv_print_text(const char *text)
{
    g_autofree char *printable = text_printable(text);
    text = printable;
    const char *first = text + strspn(text, " ");
    bool starts_formula = *first && strchr("=+-@\n", *first);
    if (!starts_formula && !strpbrk(text, ",;\"\n")) {
        fputs(text, stdout);
        return;
    }
    fputs(starts_formula ? "\"'" : "\"", stdout);
    for (; *text; text++) {
        if (*text == '"')
            putchar('"');
        putchar(*text);
    }
    putchar('"');
}

void csv_print_number(double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    if (!isnan(number))
        fputs(g_ascii_formatd(text, sizeof text, "%.10g", number), stdout);
}

void csv_print_figure_names(void)
{
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++)
        printf("%s,", figure_name(figure));
    fputs("findings", stdout);
}

void csv_print_figures(const Figures *figures, FindingSet findings)
{
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
        csv_print_number(figures->of[figure]);
        putchar(',');
    }
    const char *separator = "";
    for (FindingKind kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        if (findings & finding_bit(kind)) {
            printf("%s%s", separator, finding_name(kind));
            separator = " ";
        }
    }
}
