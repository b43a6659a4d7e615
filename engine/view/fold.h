// What the parts of the view's fold share.
#pragma once

#include "engine/view/view.h"

// Adds the thread if it is new.
ThreadView *view_meet_thread(View *view, ThreadId id);

// Does nothing unless that thread has ended.
void view_forget_thread(View *view, ThreadId id);

// What the step does to the threads, before and after the executor's own part of the fold. The
// first returns the thread that takes it.
ThreadView *view_begin_thread_step(View *view, const Event *event);
void view_end_thread_step(View *view, ThreadView *thread, const Event *event);

// Follows the thread's call of execute() through its branches.
void view_fold_call(View *view, ThreadView *caller, const Event *event);

// For the other two executors, which have no policy and refuse only once shut down.
void view_fold_refusal(View *view, const Event *event);

// The place in a ring of the entry of that age, or -1.
int ring_index(int64_t count, int size, int age);

void view_change_ctl(View *view, Ctl ctl);
void view_leave_count(const View *view, ThreadView *worker, const Event *event);

// The part of the view that only the other two executors have. All but the first take NULL.
StealingView *stealing_new(void);
StealingView *stealing_copy(const StealingView *stealing);
void stealing_free(StealingView *stealing);
size_t stealing_weight(const StealingView *stealing);
void view_fold_stealing(View *view, ThreadView *thread, const Event *event);
void view_fold_tree(StealingView *stealing, const Event *event);
void view_fold_virtual(View *view, ThreadView *carrier, const Event *event);
