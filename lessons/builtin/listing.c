#include "lessons/builtin/listing.h"

#include <string.h>

// Those in which the step is taken. The source pane asks in every frame.
static const GPtrArray *listings_of(ListingLanguage language, Site site)
{
    static GPtrArray *found[LISTING_LANGUAGES][SITE_COUNT];
    if (!found[language][site]) {
        found[language][site] = g_ptr_array_new();
        const GPtrArray *all = listing_all(language);
        for (guint i = 0; i < all->len; i++)
            if (listing_line_of(all->pdata[i], site, LISTING_ANY_RESULT) >= 0)
                g_ptr_array_add(found[language][site], all->pdata[i]);
    }
    return found[language][site];
}

const Listing *listing_find(ListingLanguage language, Site site, const char *variant)
{
    const GPtrArray *listings = listings_of(language, site);
    const Listing *general = NULL;
    for (guint i = 0; i < listings->len; i++) {
        const Listing *listing = listings->pdata[i];
        if (strcmp(listing->variant, variant) == 0)
            return listing;
        if (!general && (!*variant || !*listing->variant))
            general = listing;
    }
    return general;
}

bool listing_serves(const Listing *listing, const TraceHeader *header)
{
    static const char *const words[EXECUTOR_COUNT] = {
        [EXECUTOR_THREAD_POOL] = "threadpool",
        [EXECUTOR_FORK_JOIN] = "forkjoin",
        [EXECUTOR_VIRTUAL] = "virtual",
        [EXECUTOR_THREAD_PER_TASK] = "per-task",
    };
    for (const PoolSpec *pool = header->pools; pool < header->pools + header->pool_count; pool++)
        if (strstr(listing->executors, words[pool->executor]) ||
            (pool_is_scheduled(pool) && strstr(listing->executors, "scheduled")))
            return true;
    return strstr(listing->executors, "any");
}

const ListingTag *listing_tag(const ListingLine *line, Site site, Result result)
{
    for (const ListingTag *tag = line->tags; tag->site; tag++)
        if (tag->site == site && (tag->result == result || tag->result == LISTING_ANY_RESULT ||
                                  result == LISTING_ANY_RESULT))
            return tag;
    return NULL;
}

static int find_line(const Listing *listing, Site site, Result result)
{
    for (int i = 0; i < listing->length; i++) {
        const ListingTag *tag = listing_tag(&listing->lines[i], site, result);
        if (tag && tag->is_step)
            return i;
    }
    return -1;
}

int listing_line_of(const Listing *listing, Site site, Result result)
{
    int line = result == LISTING_ANY_RESULT ? find_line(listing, site, RESULT_YES) : -1;
    return line >= 0 ? line : find_line(listing, site, result);
}

Result listing_result(const Event *event)
{
    static const Result by_role[TAKER_ROLE_COUNT] = {[TAKER_LEADER] = RESULT_WON,
                                                     [TAKER_FOLLOWER] = RESULT_LOST,
                                                     [TAKER_SPINNER] = RESULT_TIMED_OUT};
    if (event->kind == FACT_WAIT && event->wait.role)
        return by_role[event->wait.role];
    bool passes_exception = event->step.site == SITE_WORKER_AFTER && event->hook.thrown;
    return passes_exception ? RESULT_THREW : event->step.result;
}
