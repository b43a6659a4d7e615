#include "engine/trace/event.h"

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

const char *result_name(Result result)
{
    static const char *const names[RESULT_COUNT] = {
        [RESULT_YES] = "yes",     [RESULT_NO] = "no",
        [RESULT_WON] = "won",     [RESULT_LOST] = "lost",
        [RESULT_FULL] = "full",   [RESULT_CLOSED] = "closed",
        [RESULT_WAITS] = "waits", [RESULT_TIMED_OUT] = "timed-out",
        [RESULT_THREW] = "threw", [RESULT_INTERRUPTED] = "interrupted",
    };
    return names[result];
}

const char *fate_name(Fate fate)
{
    static const char *const names[FATE_COUNT] = {
        [FATE_NONE] = "none",         [FATE_COMPLETED] = "completed",
        [FATE_FAILED] = "failed",     [FATE_INTERRUPTED] = "interrupted",
        [FATE_REJECTED] = "rejected", [FATE_DISCARDED] = "discarded",
        [FATE_DRAINED] = "drained",   [FATE_CANCELLED] = "cancelled",
        [FATE_REMOVED] = "removed",
    };
    return names[fate];
}
