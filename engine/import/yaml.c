// Flattens YAML into settings, as Spring does: nested keys are joined by dots.
#include "engine/import/properties.h"

#include <string.h>
#include <yaml.h>

// Aliases let a small file stand for a vast one.
enum { DEEPEST = 32, MOST_ANCHORS = 1000, MOST_NODES = 500000, LONGEST_PATH = 200 };

typedef struct {
    Properties *properties;
    yaml_document_t document;
    int nodes;
    bool is_too_large;
} Flattening;

static Place place_of(yaml_mark_t mark)
{
    return (Place){(int)mark.line + 1, (int)mark.column + 1};
}

static bool refuse_size(Problem *problem, Place place)
{
    return PROBLEM(
        problem, place,
        N_("this YAML is past the limits of 32 levels, 1,000 anchors and 500,000 values"));
}

static bool refuse(const yaml_parser_t *parser, Problem *problem)
{
    return PROBLEM(problem, place_of(parser->problem_mark), N_("this is not valid YAML: %s"),
                   parser->problem);
}

static void start(yaml_parser_t *parser, const char *text)
{
    yaml_parser_initialize(parser);
    yaml_parser_set_input_string(parser, (const unsigned char *)text, strlen(text));
}

// Loading takes quadratic time in the depth and the anchors, so these are counted first.
static bool is_small_yaml(const char *text, Problem *problem)
{
    yaml_parser_t parser;
    start(&parser, text);
    int depth = 0, anchors = 0;
    bool is_nested = false;
    for (yaml_event_type_t type = YAML_NO_EVENT;
         type != YAML_STREAM_END_EVENT && !problem->message;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&parser, &event)) {
            refuse(&parser, problem);
            break;
        }
        type = event.type;
        depth += type == YAML_MAPPING_START_EVENT || type == YAML_SEQUENCE_START_EVENT;
        depth -= type == YAML_MAPPING_END_EVENT || type == YAML_SEQUENCE_END_EVENT;
        anchors += (type == YAML_SCALAR_EVENT && event.data.scalar.anchor) ||
                   (type == YAML_MAPPING_START_EVENT && event.data.mapping_start.anchor) ||
                   (type == YAML_SEQUENCE_START_EVENT && event.data.sequence_start.anchor);
        is_nested |= depth > 0;
        if (depth > DEEPEST || anchors > MOST_ANCHORS)
            refuse_size(problem, place_of(event.start_mark));
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    return is_nested && !problem->message;
}

static yaml_node_t *node_at(Flattening *flattening, int index)
{
    return yaml_document_get_node(&flattening->document, index);
}

static const char *scalar_of(const yaml_node_t *node)
{
    return node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : "";
}

// Counts the node, and a long string as several.
static bool may_visit(Flattening *flattening, const yaml_node_t *node, int depth)
{
    flattening->nodes +=
        1 + (node->type == YAML_SCALAR_NODE ? node->data.scalar.length / LONGEST_PATH : 0);
    flattening->is_too_large |= depth > DEEPEST || flattening->nodes > MOST_NODES;
    return !flattening->is_too_large;
}

static void flatten(Flattening *flattening, const yaml_node_t *node, const char *path, Place place,
                    int depth);

// A mapping's own keys hide those that it merges in with <<, and earlier merges hide later ones.
static void flatten_mapping(Flattening *flattening, const yaml_node_t *node, const char *path,
                            GHashTable *seen, int depth)
{
    if (!may_visit(flattening, node, depth) || node->type == YAML_SCALAR_NODE)
        return;
    if (node->type == YAML_SEQUENCE_NODE) {
        for (int *item = node->data.sequence.items.start; item < node->data.sequence.items.top;
             item++)
            flatten_mapping(flattening, node_at(flattening, *item), path, seen, depth + 1);
        return;
    }
    const yaml_node_t *merged = NULL;
    const char *variable = NULL;
    for (yaml_node_pair_t *pair = node->data.mapping.pairs.start;
         pair < node->data.mapping.pairs.top &&
         may_visit(flattening, node_at(flattening, pair->key), depth);
         pair++) {
        const yaml_node_t *key = node_at(flattening, pair->key);
        const yaml_node_t *value = node_at(flattening, pair->value);
        const char *name = scalar_of(key);
        const void *owner = g_hash_table_lookup(seen, name);
        if (g_str_equal(name, "<<")) {
            merged = value;
        } else if (!owner || owner == node) {
            g_hash_table_insert(seen, (char *)name, (void *)node);
            // A container's environment: `NAME: value`, or `name:` followed by `value:`.
            const char *own = variable && g_str_equal(name, "value") ? variable : name;
            bool is_whole =
                !*path || g_ascii_strncasecmp(own, "spring_", strlen("spring_")) == 0 ||
                g_ascii_strncasecmp(own, "spring.", strlen("spring.")) == 0 ||
                g_ascii_strncasecmp(own, "server_tomcat_", strlen("server_tomcat_")) == 0;
            g_autofree char *longer = is_whole ? g_strdup(own) : g_strconcat(path, ".", name, NULL);
            if (strlen(longer) <= LONGEST_PATH)
                flatten(flattening, value, longer, place_of(key->start_mark), depth + 1);
        }
        variable = g_str_equal(name, "name") ? scalar_of(value) : NULL;
    }
    if (merged)
        flatten_mapping(flattening, merged, path, seen, depth + 1);
}

static void flatten(Flattening *flattening, const yaml_node_t *node, const char *path, Place place,
                    int depth)
{
    if (!may_visit(flattening, node, depth))
        return;
    if (node->type == YAML_MAPPING_NODE) {
        g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
        flatten_mapping(flattening, node, path, seen, depth);
    } else if (node->type == YAML_SEQUENCE_NODE) {
        int *first = node->data.sequence.items.start;
        for (int *item = first; item < node->data.sequence.items.top && !flattening->is_too_large;
             item++) {
            const yaml_node_t *value = node_at(flattening, *item);
            g_autofree char *numbered = g_strdup_printf("%s[%d]", path, (int)(item - first));
            flatten(flattening, value, numbered, place_of(value->start_mark), depth + 1);
        }
    } else {
        properties_add(flattening->properties, path, scalar_of(node), place);
        g_auto(GStrv) lines =
            strchr(scalar_of(node), '=') ? g_strsplit(scalar_of(node), "\n", -1) : NULL;
        for (int i = 0; lines && lines[i]; i++)
            properties_add_line(flattening->properties, lines[i], place);
    }
}

bool properties_add_yaml(Properties *properties, const char *text, Problem *problem)
{
    // Maven fills in @name@ before Spring reads the file; until then it is no YAML.
    g_autoptr(GRegex) maven = g_regex_new("(?<= )@([\\w.-]++)@", G_REGEX_RAW, 0, NULL);
    g_autofree char *filled = g_regex_replace(maven, text, -1, 0, "${\\1}", 0, NULL);
    g_autoptr(GRegex) fence = g_regex_new("^```\\w*+", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autofree char *bare = g_regex_replace_literal(fence, filled, -1, 0, "", 0, NULL);
    if (!is_small_yaml(bare, problem))
        return false;
    yaml_parser_t parser;
    start(&parser, bare);
    Flattening flattening = {.properties = properties};
    for (bool has_more = true; has_more && !problem->message; properties->document++) {
        if (!yaml_parser_load(&parser, &flattening.document)) {
            refuse(&parser, problem);
            break;
        }
        const yaml_node_t *root = yaml_document_get_root_node(&flattening.document);
        has_more = root != NULL;
        if (root)
            flatten(&flattening, root, "", place_of(root->start_mark), 0);
        if (flattening.is_too_large)
            refuse_size(problem, (Place){1, 1});
        yaml_document_delete(&flattening.document);
    }
    yaml_parser_delete(&parser);
    if (problem->message) {
        g_array_set_size(properties->list, 0);
        g_hash_table_remove_all(properties->values);
    }
    return !problem->message;
}
