// The ways to choose a finding's remedy, and to work out the settings that go with it.
#pragma once

#include "engine/metrics/diagnosis.h"

// The run that is being judged.
typedef struct {
    const Metrics *metrics;
    const Series *series;
    const PoolSpec *pool;
    const Baseline *baseline; // trouble that a resize has cured is no longer trouble
    Period arrivals;          // since then
    bool is_over;
    const Diagnosis *so_far;
    bool is_overloaded; // by one of those findings
} DiagnosedRun;

typedef void RemedyChooser(const DiagnosedRun *run, Finding *finding);

RemedyChooser remedy_separate_pool, remedy_shed_waiting_threads, remedy_raise_core,
    remedy_bound_pool, remedy_relieve_overload, remedy_meet_spike;
