// Parts of a scenario as text that parses back to the same thing. Free strings with g_free.
#pragma once

#include "engine/scenario/verb.h"

// abort, caller-runs, discard, discard-oldest, retry.
const char *policy_name(PolicyKind kind);
// Its class in Java: AbortPolicy.
const char *policy_class(PolicyKind kind);

// core, max, keepalive, coretimeout, policy.
const char *setting_name(Setting setting);

char *policy_text(const PolicySpec *policy);

// sync, linked, linked(5), array(2), eager(10).
char *queue_text(const PoolSpec *pool);

// A whole `pool …` line.
char *pool_spec_text(const PoolSpec *pool);

// The scenario's source with this pool and these guards in place of its own, and with no schedule.
// Comments and the other lines stay.
char *scenario_text_with(const Scenario *scenario, const PoolSpec *pool, GuardSet guards_off);
// The same with its own pool and guards.
char *scenario_text(const Scenario *scenario);

// The logged result in a script.result event: "true", "2", "[Running, pool size = 4, …]".
ResultText statement_result(const Scenario *scenario, const Event *event);
