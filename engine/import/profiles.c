#include "engine/import/profiles.h"

#include <string.h>

enum { LONGEST_LIST = 200 };

struct Profiles {
    int count;
    char **conditions; // by document
    char *active;
};

static bool is_list_of(const Property *property, const char *relaxed)
{
    if (!g_str_has_prefix(property->relaxed, relaxed))
        return false;
    const char *index = property->relaxed + strlen(relaxed);
    return !index[strspn(index, "0123456789")];
}

static void add_to_list(char **list, const char *item)
{
    g_autofree char *earlier = *list;
    *list = earlier ? g_strdup_printf("%.*s,%s", LONGEST_LIST, earlier, item) : g_strdup(item);
    *list = g_strstrip(*list);
}

Profiles *profiles_read(const Properties *properties)
{
    Profiles *profiles = g_new0(Profiles, 1);
    profiles->count = properties->document + 1;
    profiles->conditions = g_new0(char *, profiles->count);
    for (guint i = 0; i < properties->list->len; i++) {
        const Property *property = &g_array_index(properties->list, Property, i);
        if (!*property->value || strlen(property->value) > LONGEST_LIST)
            continue;
        if (is_list_of(property, "springconfigactivateonprofile") ||
            is_list_of(property, "springconfigactivateoncloudplatform") ||
            is_list_of(property, "springprofiles"))
            add_to_list(&profiles->conditions[property->document], property->value);
        if (is_list_of(property, "springprofilesactive") ||
            is_list_of(property, "springprofilesinclude")) {
            Resolved resolved = properties_resolve(properties, property->value);
            if (resolved.value)
                add_to_list(&profiles->active, resolved.value);
            g_free(resolved.value);
        }
    }
    return profiles;
}

void profiles_free(Profiles *profiles)
{
    for (int i = 0; i < profiles->count; i++)
        g_free(profiles->conditions[i]);
    g_free(profiles->conditions);
    g_free(profiles->active);
    g_free(profiles);
}

const char *profiles_condition(const Profiles *profiles, int document)
{
    return profiles->conditions[document];
}

// Whether any of a, !b or c & d holds. Brackets are not followed.
static bool is_met(const char *condition, const char *active)
{
    g_auto(GStrv) names = g_strsplit_set(active, ", |", -1);
    g_auto(GStrv) choices = g_strsplit_set(condition, ",|", -1);
    bool any = false;
    for (char **choice = choices; *choice && !strchr(condition, '('); choice++) {
        g_auto(GStrv) terms = g_strsplit(*choice, "&", -1);
        bool all = *terms != NULL;
        for (char **term = terms; *term; term++) {
            bool is_negated = *g_strstrip(*term) == '!';
            all &= g_strv_contains((const char *const *)names, *term + is_negated) != is_negated;
        }
        any |= all;
    }
    return any;
}

bool profiles_hold(const Profiles *profiles, int document, const char *chosen)
{
    const char *condition = profiles->conditions[document];
    if (!condition || g_strcmp0(condition, chosen) == 0)
        return true;
    if (!chosen)
        return is_met(condition, profiles->active ? profiles->active : "default");
    g_autofree char *first = g_strndup(chosen, strcspn(chosen, ",|"));
    return is_met(condition, first);
}
