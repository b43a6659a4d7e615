// The executor's defensive lines, which a scenario can switch off to show what each is for.
#pragma once

#include <stdint.h>

#define GUARDS(X)                                           \
    X(RECHECK_AFTER_OFFER, "recheck-after-offer")           \
    X(ZERO_WORKER_RECHECK, "zero-worker-recheck")           \
    X(LOCK_STARTS_NEGATIVE, "lock-starts-negative")         \
    X(TRYLOCK_BEFORE_INTERRUPT, "trylock-before-interrupt") \
    X(LOCK_NOT_REENTRANT, "lock-not-reentrant")             \
    X(LAST_WORKER_STAYS, "last-worker-stays")               \
    X(CTL_CAS, "ctl-cas")                                   \
    X(RECHECK_UNDER_MAINLOCK, "recheck-under-mainlock")     \
    X(TERMINATE_RELAY, "terminate-relay")                   \
    X(REPLACE_ON_EXIT, "replace-on-exit")                   \
    X(CLEAR_STALE_INTERRUPT, "clear-stale-interrupt")       \
    X(STOP_INTERRUPT_RECHECK, "stop-interrupt-recheck")

#define GUARD_ENUMERATOR(id, name) GUARD_##id,
typedef enum { GUARDS(GUARD_ENUMERATOR) GUARD_COUNT } Guard;

typedef uint32_t GuardSet;

static inline GuardSet guard_bit(Guard guard)
{
    return 1U << guard;
}

static inline const char *guard_name(Guard guard)
{
#define GUARD_NAME(id, name) name,
    static const char *const names[] = {GUARDS(GUARD_NAME)};
    return names[guard];
}
