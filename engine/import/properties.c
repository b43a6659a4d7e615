#include "engine/import/properties.h"

#include "engine/base/source.h"

#include <string.h>

enum { LONGEST_KEY = 200, MOST_INDIRECTIONS = 4 };

char *properties_relax(const char *key)
{
    GString *relaxed = g_string_new(NULL);
    for (; *key; key++) {
        if (g_ascii_isalnum(*key))
            g_string_append_c(relaxed, g_ascii_tolower(*key));
    }
    return g_string_free(relaxed, FALSE);
}

void properties_add(Properties *properties, const char *key, const char *value, Place place)
{
    if (strlen(key) > LONGEST_KEY)
        return;
    g_autofree char *relaxed = properties_relax(key);
    Property property = {.key = g_string_chunk_insert(properties->texts, key),
                         .relaxed = g_string_chunk_insert(properties->texts, relaxed),
                         .value = g_string_chunk_insert_const(properties->texts, value),
                         .place = place,
                         .document = properties->document};
    g_array_append_val(properties->list, property);
    void *earlier = NULL;
    bool differs = g_hash_table_lookup_extended(properties->values, relaxed, NULL, &earlier) &&
                   earlier != property.value;
    g_hash_table_insert(properties->values, (char *)property.relaxed,
                        differs || properties->document > 0 ? NULL : (char *)property.value);
}

// One line may hold several entries, as options after a command.
void properties_add_line(Properties *properties, const char *line, Place place)
{
    enum { KEY = 1, VALUE };
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(properties->entry, line, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *key = g_match_info_fetch(match, KEY);
        g_autofree char *value = g_match_info_fetch(match, VALUE);
        properties_add(properties, key, g_strstrip(g_strdelimit(value, "\"'", ' ')), place);
    }
}

static void add_lines(Properties *properties, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (int i = 0; lines[i]; i++) {
        char *line = g_strchomp(lines[i]);
        if (g_str_equal(line, "#---") || g_str_equal(line, "!---"))
            properties->document++;
        line[strcspn(line, "#")] = '\0';
        int indent = (int)strspn(line, " ");
        if (line[indent] != '!')
            properties_add_line(properties, line, (Place){i + 1, indent + 1});
    }
}

static bool matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_CASELESS | G_REGEX_MULTILINE | G_REGEX_RAW,
                                0);
}

Properties *properties_read(const char *text)
{
    Properties *properties = g_new(Properties, 1);
    *properties = (Properties){
        .list = g_array_new(FALSE, FALSE, sizeof(Property)),
        .values = g_hash_table_new(g_str_hash, g_str_equal),
        .texts = g_string_chunk_new(LONGEST_KEY),
        .entry = g_regex_new(
            "(?: ^\\ *+ (?:(?:export|env|set)\\ +|-\\ +|--|-D)? | [\\ \"'=](?:--|-D|-e\\ +) )"
            "[\"']? ([\\w.-][][\\w.-]*+) [\"']? (?:\\ *+[:=] | \\ ++(?!-[-D])) \\ *+"
            "((?: [^\\\\\\ \"']++ | [\"'](?!-[-D]) | \\ (?!-) )*+)",
            G_REGEX_CASELESS | G_REGEX_RAW | G_REGEX_EXTENDED, 0, NULL)};
    // Where an editor has mixed tabs and spaces, a tab is deeper than the spaces beside it.
    g_auto(GStrv) pieces = g_strsplit(text, "\t", -1);
    g_autofree char *untabbed = g_strjoinv("        ", pieces);
    g_autofree char *narrowed = source_narrow(untabbed);
    Problem fault = {0};
    if (properties_add_yaml(properties, narrowed, &fault))
        return properties;
    if (matches("^ *+[\"']?(spring|server)[\\w.\"']*+ *+: *+($|[#{&])", narrowed) &&
        matches("(^|[.{]) *+[\"']?(execution|scheduling|tomcat|virtual)\\b", narrowed))
        properties->fault = fault;
    if (properties->fault.message && matches("^ *+\\t", text))
        properties->fault.message = N_("this is not valid YAML: %s; indent with spaces, not tabs");
    if (!properties->fault.message)
        add_lines(properties, narrowed);
    return properties;
}

void properties_free(Properties *properties)
{
    g_array_unref(properties->list);
    g_hash_table_unref(properties->values);
    g_string_chunk_free(properties->texts);
    g_regex_unref(properties->entry);
    g_free(properties);
}

Resolved properties_resolve(const Properties *properties, const char *text)
{
    Resolved resolved = {.value = g_strdup(text), .is_settled = true};
    for (int depth = 0; resolved.value && strchr(resolved.value, '{'); depth++) {
        g_autofree char *whole = g_steal_pointer(&resolved.value);
        const char *key = whole, *value = NULL;
        char *colon = NULL;
        if (g_str_has_prefix(whole, "${") && g_str_has_suffix(whole, "}") &&
            depth < MOST_INDIRECTIONS) {
            whole[strlen(whole) - 1] = '\0';
            if ((colon = strchr(whole, ':')))
                *colon = '\0';
            key = whole + strlen("${");
            g_autofree char *relaxed = properties_relax(key);
            value = g_hash_table_lookup(properties->values, relaxed);
        }
        if (!value && resolved.is_settled) {
            resolved.is_settled = false;
            g_strlcpy(resolved.key, key, sizeof resolved.key);
        }
        resolved.value = g_strdup(value ? value : colon ? g_strstrip(colon + 1) : NULL);
    }
    return resolved;
}

Resolved properties_value(const Properties *properties, const Property *property)
{
    const char *value = property->value;
    bool is_variable = *value && strchr("$@", *value) && !strchr(value, '{');
    g_autofree char *text = g_strdup_printf(is_variable ? "${%s}" : "%s", value);
    return properties_resolve(properties, text);
}
