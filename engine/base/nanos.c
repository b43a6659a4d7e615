#include "engine/base/nanos.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

enum { BASE = 10 };

// Written without printf, which would dominate the cost of a million rows of output.
ShortText nanos_in_unit(Nanos duration, Nanos unit)
{
    char digits[sizeof(ShortText)];
    char *end = digits + sizeof digits, *start = end;
    for (; unit > 1; unit /= BASE, duration /= BASE)
        if (start < end || duration % BASE != 0)
            *--start = (char)('0' + duration % BASE);
    if (start < end)
        *--start = '.';
    do
        *--start = (char)('0' + duration % BASE);
    while ((duration /= BASE) > 0);

    ShortText number = {{0}};
    memcpy(number.text, start, (size_t)(end - start));
    return number;
}

static ShortText with_suffix(ShortText number, const char *suffix)
{
    memcpy(number.text + strlen(number.text), suffix, strlen(suffix) + 1);
    return number;
}

ShortText number_text(int64_t number)
{
    if (number >= 0)
        return nanos_in_unit(number, 1);
    ShortText text;
    snprintf(text.text, sizeof text.text, "%lld", (long long)number);
    return text;
}

ShortText nanos_text(Nanos duration)
{
    if (duration > MINUTE && duration % MINUTE == 0)
        return with_suffix(number_text(duration / MINUTE), "min");
    if (duration >= SECOND || duration == 0)
        return with_suffix(nanos_in_unit(duration, SECOND), "s");
    return with_suffix(nanos_in_unit(duration, MILLISECOND), "ms");
}

Nanos nanos_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * SECOND + now.tv_nsec;
}
