#include "engine/trace/sites.h"

#include <strings.h>

_Static_assert(METHOD_COUNT <= 1 << CALL_PATH_BITS, "a method must fit in a call path");

#define SITE_ROW(id, text, in, bits) {.name = (text), .method = METHOD_##in, .flags = (bits)},
const SiteInfo site_table[SITE_COUNT] = {SITES(SITE_ROW)};

Site site_named(const char *name)
{
    for (int site = 0; site < SITE_COUNT; site++)
        if (strcasecmp(site_table[site].name, name) == 0)
            return (Site)site;
    return SITE_NONE;
}

const char *method_name(Method method)
{
#define METHOD_NAME(id, name) name,
    static const char *const names[] = {METHODS(METHOD_NAME)};
    return names[method];
}
