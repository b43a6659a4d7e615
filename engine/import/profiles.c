#include "engine/import/profiles.h"

#include <string.h>

enum { LONGEST_LIST = 200, MOST_RULES = 100 };

typedef struct {
    char *condition;
    bool holds;
} Document;

struct Profiles {
    int count;
    Document *documents;
    char *chosen, *listed;
    GHashTable *active;
    char open_setting[PROBLEM_ARG_SIZE];
};

// A group or an include: more profiles that are active if the condition is met, or is NULL.
typedef struct {
    char *condition;
    const Property *names;
} Rule;

static bool is_list_of(const Property *property, const char *relaxed)
{
    if (!g_str_has_prefix(property->relaxed, relaxed))
        return false;
    const char *index = property->relaxed + strlen(relaxed);
    return *property->value && !index[strspn(index, "0123456789")];
}

static void leave_open(Profiles *profiles, const char *setting)
{
    if (!*profiles->open_setting)
        g_strlcpy(profiles->open_setting, setting, sizeof profiles->open_setting);
}

// Cuts the list at its limit.
static void append(char **list, const char *open, const char *joint, const char *item)
{
    g_autofree char *earlier = *list;
    g_autofree char *longer =
        earlier ? g_strconcat(open, earlier, joint, item, NULL) : g_strdup(item);
    g_strstrip(longer);
    *list = g_utf8_make_valid(longer, (gssize)MIN(strlen(longer), LONGEST_LIST));
}

// Reads an expression such as `a, !b & (c | d)` up to its end or its closing bracket.
static bool is_met_at(const Profiles *profiles, const char **at)
{
    bool any = false, all = true, is_negated = false;
    while (**at && **at != ')') {
        g_autofree char *name = g_strndup(*at, strcspn(*at, " ,|&!()"));
        char sign = **at;
        *at += MAX(strlen(name), 1);
        if (*name || sign == '(') {
            bool is_on =
                *name ? g_hash_table_contains(profiles->active, name) : is_met_at(profiles, at);
            *at += !*name && **at;
            all &= is_on != is_negated;
            is_negated = false;
        } else if (sign == ',' || sign == '|') {
            any |= all;
            all = true;
        } else {
            is_negated ^= sign == '!';
        }
    }
    return any || all;
}

static bool is_met(const Profiles *profiles, const char *condition)
{
    return !condition || g_strcmp0(condition, profiles->chosen) == 0 ||
           is_met_at(profiles, &condition);
}

static void activate(Profiles *profiles, const char *list)
{
    g_auto(GStrv) names = g_strsplit_set(list ? list : "", ", &()", -1);
    for (char **name = names; *name; name++) {
        if (**name && **name != '!')
            g_hash_table_add(profiles->active, g_strdup(*name));
    }
}

// Free with g_free.
static char *names_in(Profiles *profiles, const Properties *properties, const Property *property)
{
    Resolved resolved = properties_value(properties, property);
    if (!resolved.is_settled)
        leave_open(profiles, resolved.key);
    return resolved.value;
}

// The list that a setting holds; one in a later document replaces it. Free with g_free.
static char *read_list(Profiles *profiles, const Properties *properties, const char *relaxed)
{
    char *list = NULL;
    int document = 0;
    for (guint i = 0; i < properties->list->len; i++) {
        const Property *property = property_at(properties, i);
        if (!is_list_of(property, relaxed) || profiles_condition(profiles, property->document))
            continue;
        if (property->document != document || !strchr(property->key, '['))
            g_clear_pointer(&list, g_free);
        document = property->document;
        g_autofree char *names = names_in(profiles, properties, property);
        if (names)
            append(&list, "", ",", names);
        if (list && strlen(list) >= LONGEST_LIST)
            leave_open(profiles, property->key);
    }
    return list;
}

static void read_conditions(Profiles *profiles, const Properties *properties)
{
    for (guint i = 0; i < properties->list->len; i++) {
        const Property *property = property_at(properties, i);
        char **condition = &profiles->documents[property->document].condition;
        if (is_list_of(property, "springconfigactivateonprofile") ||
            is_list_of(property, "springprofiles"))
            append(condition, "", ",", property->value);
        if (*condition && strlen(*condition) >= LONGEST_LIST)
            leave_open(profiles, "spring.config.activate.on-profile");
    }
    for (guint i = 0; i < properties->list->len; i++) {
        const Property *property = property_at(properties, i);
        if (is_list_of(property, "springconfigactivateoncloudplatform"))
            append(&profiles->documents[property->document].condition, "(", ") & ",
                   property->value);
    }
}

// NULL if the setting is no group's. Free with g_free.
static char *group_name(const Property *property)
{
    static const char root[] = "spring.profiles.group";
    if (!g_str_has_prefix(property->relaxed, "springprofilesgroup") ||
        strlen(property->key) <= strlen(root))
        return NULL;
    const char *name = property->key + strlen(root);
    bool is_variable = *name == '_';
    name += strspn(name, "._[");
    size_t length = strcspn(name, "[]");
    return is_variable ? g_ascii_strdown(name, (gssize)length) : g_strndup(name, length);
}

static void apply_rules(Profiles *profiles, const Properties *properties)
{
    Rule rules[MOST_RULES];
    int count = 0;
    for (guint i = 0; i < properties->list->len; i++) {
        const Property *property = property_at(properties, i);
        g_autofree char *group = group_name(property);
        if (!group && !is_list_of(property, "springprofilesinclude"))
            continue;
        if (count == MOST_RULES)
            leave_open(profiles, property->key);
        else
            rules[count++] =
                (Rule){g_strdup(group ? group : profiles_condition(profiles, property->document)),
                       property};
    }
    for (bool grows = true; grows;) {
        grows = false;
        for (Rule *rule = rules; rule < rules + count; rule++) {
            if (!rule->names || !is_met(profiles, rule->condition))
                continue;
            g_autofree char *names = names_in(profiles, properties, g_steal_pointer(&rule->names));
            activate(profiles, names);
            grows = true;
        }
    }
    for (int i = 0; i < count; i++)
        g_free(rules[i].condition);
}

Profiles *profiles_read(const Properties *properties, const char *chosen)
{
    Profiles *profiles = g_new(Profiles, 1);
    *profiles = (Profiles){.count = properties->document + 1,
                           .documents = g_new0(Document, properties->document + 1),
                           .chosen = g_strdup(chosen),
                           .active = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    read_conditions(profiles, properties);
    if (!chosen)
        profiles->listed = read_list(profiles, properties, "springprofilesactive");
    else if (!strstr(chosen, "!("))
        profiles->listed = g_strndup(chosen, strcspn(chosen, ",|"));
    activate(profiles, profiles->listed);
    apply_rules(profiles, properties);
    if (!chosen && g_hash_table_size(profiles->active) == 0) {
        g_autofree char *defaults = read_list(profiles, properties, "springprofilesdefault");
        activate(profiles, defaults ? defaults : "default");
        apply_rules(profiles, properties);
    }
    for (int i = 0; i < profiles->count; i++)
        profiles->documents[i].holds = is_met(profiles, profiles->documents[i].condition);
    return profiles;
}

void profiles_free(Profiles *profiles)
{
    for (int i = 0; i < profiles->count; i++)
        g_free(profiles->documents[i].condition);
    g_free(profiles->documents);
    g_free(profiles->chosen);
    g_free(profiles->listed);
    g_hash_table_unref(profiles->active);
    g_free(profiles);
}

const char *profiles_condition(const Profiles *profiles, int document)
{
    return profiles->documents[document].condition;
}

bool profiles_hold(const Profiles *profiles, int document)
{
    return profiles->documents[document].holds;
}

const char *profiles_name(const Profiles *profiles)
{
    return profiles->chosen ? profiles->chosen : profiles->listed;
}

const char *profiles_open_setting(const Profiles *profiles, int document)
{
    const char *condition = profiles_condition(profiles, document);
    bool is_open =
        *profiles->open_setting && condition && g_strcmp0(condition, profiles->chosen) != 0;
    return is_open ? profiles->open_setting : NULL;
}
