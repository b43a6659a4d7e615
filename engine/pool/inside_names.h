// The executor's own functions have the names that the lessons use. The linker sees others, so that
// they meet neither their second copy nor a name in a program that uses the plain pool.
#pragma once

#ifdef POOL_OBSERVED
#define INSIDE(name) observed_##name
#else
#define INSIDE(name) plain_##name
#endif

#define add_worker INSIDE(add_worker)
#define cas_count INSIDE(cas_count)
#define cas_ctl INSIDE(cas_ctl)
#define decrement_count INSIDE(decrement_count)
#define interrupt_idle_workers INSIDE(interrupt_idle_workers)
#define lock_main INSIDE(lock_main)
#define policy_finds_shutdown INSIDE(policy_finds_shutdown)
#define pool_peek INSIDE(pool_peek)
#define reject_task INSIDE(reject_task)
#define remove_task INSIDE(remove_task)
#define run_worker INSIDE(run_worker)
#define try_terminate INSIDE(try_terminate)
#define unlock_main INSIDE(unlock_main)
#define worker_lock INSIDE(worker_lock)
#define worker_release INSIDE(worker_release)
#define worker_try_lock INSIDE(worker_try_lock)
