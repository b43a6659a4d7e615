// The executor's own functions have the names that the lessons use. The linker sees others, so that
// they meet neither their second copy nor a name in a program that uses the plain pool.
#pragma once

#ifdef POOL_OBSERVED
#define INSIDE(name) observed_##name
#else
#define INSIDE(name) plain_##name
#endif

#define add_to_workers INSIDE(add_to_workers)
#define add_worker INSIDE(add_worker)
#define allow_interrupts INSIDE(allow_interrupts)
#define allows_setting INSIDE(allows_setting)
#define await_terminated INSIDE(await_terminated)
#define compare_and_decrement_worker_count INSIDE(compare_and_decrement_worker_count)
#define compare_and_increment_worker_count INSIDE(compare_and_increment_worker_count)
#define compare_and_set_state INSIDE(compare_and_set_state)
#define count_task_and_unlock INSIDE(count_task_and_unlock)
#define decrement_worker_count INSIDE(decrement_worker_count)
#define free_unstarted_worker INSIDE(free_unstarted_worker)
#define give_up_task INSIDE(give_up_task)
#define interrupt_idle_workers INSIDE(interrupt_idle_workers)
#define interrupt_thread INSIDE(interrupt_thread)
#define lock_main INSIDE(lock_main)
#define lock_worker INSIDE(lock_worker)
#define new_worker INSIDE(new_worker)
#define pool_peek INSIDE(pool_peek)
#define reject_task INSIDE(reject_task)
#define remove_from_workers INSIDE(remove_from_workers)
#define remove_task INSIDE(remove_task)
#define run_worker INSIDE(run_worker)
#define set_terminated INSIDE(set_terminated)
#define signal_termination INSIDE(signal_termination)
#define start_worker INSIDE(start_worker)
#define try_lock_worker INSIDE(try_lock_worker)
#define try_terminate INSIDE(try_terminate)
#define unlock_idle_worker INSIDE(unlock_idle_worker)
#define unlock_main INSIDE(unlock_main)
