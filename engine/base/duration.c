#include "engine/base/duration.h"

#include "engine/base/random.h"

#include <glib.h>
#include <math.h>

// Box and Muller's method.
static double normal(Random *random)
{
    double radius = sqrt(-2 * log(random_unit(random)));
    return radius * cos(2 * G_PI * random_unit(random));
}

static Nanos lower_end(const Duration *uniform)
{
    return uniform->mean - uniform->spread / 2;
}

Nanos duration_draw_random(const Duration *duration, uint64_t seed, uint64_t key)
{
    Random random = {hash_mix(seed, key)};
    double mean = (double)duration->mean, sigma = duration->sigma, drawn;
    if (duration->kind == DURATION_EXP)
        drawn = -mean * log(random_unit(&random));
    else if (duration->kind == DURATION_UNIFORM)
        drawn = (double)lower_end(duration) + (double)duration->spread * random_unit(&random);
    else
        drawn = mean * exp(sigma * normal(&random) - sigma * sigma / 2);
    // Never 0, so that time always passes.
    return (Nanos)CLAMP(drawn, 1, (double)DURATION_LIMIT);
}

char *duration_text(const Duration *duration)
{
    char sigma[G_ASCII_DTOSTR_BUF_SIZE];
    switch (duration->kind) {
    case DURATION_EXP:
        return g_strdup_printf("exp(%s)", nanos_text(duration->mean).text);
    case DURATION_UNIFORM:
        return g_strdup_printf("uniform(%s, %s)", nanos_text(lower_end(duration)).text,
                               nanos_text(lower_end(duration) + duration->spread).text);
    case DURATION_LOGNORMAL:
        return g_strdup_printf("lognormal(%s, %s)", nanos_text(duration->mean).text,
                               g_ascii_formatd(sigma, sizeof sigma, "%.9g", duration->sigma));
    default:
        return g_strdup(nanos_text(duration->mean).text);
    }
}
