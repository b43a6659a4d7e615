#include "lessons/study/variables.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char *text;
    uint32_t place; // among the values that its rule allows
} Value;

static void value_free(void *value)
{
    g_free(((Value *)value)->text);
    g_free(value);
}

static const Value *value_named(Variables *variables, const char *name, size_t length)
{
    g_autofree char *key = g_strndup(name, length);
    return g_hash_table_lookup(variables, key);
}

static long sum_of(Variables *variables, const char *sum)
{
    long total = 0, product = 0;
    while (*sum) {
        if (*sum != '*') {
            total += product;
            product = *sum == '-' ? -1 : 1;
        }
        sum += strspn(sum, "+-*");
        size_t length = strcspn(sum, "+-*");
        const Value *value = value_named(variables, sum, length);
        product *= strtol(value ? value->text : sum, NULL, 10);
        sum += length;
    }
    return total + product;
}

// The length of the text before the first of `ends` that stands outside braces.
static size_t span_to(const char *text, const char *ends)
{
    size_t length = 0;
    for (int depth = 0; text[length] && (depth || !strchr(ends, text[length])); length++)
        depth += (text[length] == '{') - (text[length] == '}');
    return length;
}

static char *choose_wording(Variables *variables, const char *wordings, uint32_t place)
{
    for (; place > 0; place--)
        wordings += span_to(wordings, "|") + 1;
    g_autofree char *wording = g_strndup(wordings, span_to(wordings, "|"));
    return variables_fill(variables, wording);
}

static char *fill_blank(Variables *variables, const char *blank)
{
    size_t length = strcspn(blank, "?");
    const Value *value = value_named(variables, blank, length);
    if (!value)
        return g_strdup_printf("%ld", sum_of(variables, blank));
    return blank[length] ? choose_wording(variables, blank + length + 1, value->place)
                         : g_strdup(value->text);
}

char *variables_fill(Variables *variables, const char *text)
{
    GString *filled = g_string_new(NULL);
    for (const char *brace; (brace = strchr(text, '{'));) {
        g_autofree char *blank = g_strndup(brace + 1, span_to(brace + 1, "}"));
        g_autofree char *value = fill_blank(variables, blank);
        g_string_append(g_string_append_len(filled, text, brace - text), value);
        text = brace + strlen(blank) + strlen("{}");
    }
    return g_string_free(g_string_append(filled, text), FALSE);
}

static Value draw_value(Variables *variables, const char *rule, Random *random)
{
    bool is_list = strchr(rule, '|');
    g_auto(GStrv) parts = g_strsplit(rule, is_list ? "|" : "..", -1);
    guint count = g_strv_length(parts);
    if (is_list) {
        uint32_t place = random_below(random, count);
        return (Value){.text = variables_fill(variables, parts[place]), .place = place};
    }
    long least = sum_of(variables, parts[0]), most = sum_of(variables, parts[count - 1]);
    uint32_t place = random_below(random, (uint32_t)(most - least + 1));
    return (Value){.text = g_strdup_printf("%ld", least + place), .place = place};
}

Variables *variables_draw(const char *rules, Random *random)
{
    Variables *variables = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, value_free);
    g_auto(GStrv) lines = g_strsplit(rules, "\n", -1);
    for (char **line = lines; *line && **line; line++) {
        g_auto(GStrv) sides = g_strsplit(*line, " = ", 2);
        Value value = draw_value(variables, sides[1], random);
        g_hash_table_insert(variables, g_strdup(sides[0]), g_memdup2(&value, sizeof value));
    }
    return variables;
}
