// The fold of a call of execute(): which questions it has asked, and which branch it took.
#include "engine/view/fold.h"

static void take_branch(View *view, Call *call, Branch branch)
{
    if (call->taken != BRANCH_UNDECIDED)
        view->branch_counts[call->taken]--;
    call->taken = branch;
    call->at = branch;
    view->branch_counts[branch]++;
}

static void ask(Call *call, Branch branch, Result answer, int found, int limit)
{
    call->at = branch;
    call->tests[branch] =
        (BranchTest){.asked = true, .answer = answer, .found = found, .limit = limit};
    if (answer == RESULT_CLOSED)
        call->reason = REFUSED_SHUT_DOWN;
}

// A policy that tries again goes through execute() anew, but the call stays a rejection.
static void begin(ThreadView *caller, const Event *event)
{
    bool again = caller->call.task == event->task && caller->call.taken != BRANCH_UNDECIDED;
    bool retried = again || thread_role(event->thread) == THREAD_SERVICE;
    caller->call = (Call){.task = event->task,
                          .caller = event->thread,
                          .taken = retried ? BRANCH_REJECT : BRANCH_UNDECIDED,
                          .is_retry = retried,
                          .policy = again ? caller->call.policy : POLICY_ABORT};
    ask(&caller->call, BRANCH_CORE, event->result, worker_count_of(event->ctl), event->a);
}

static void succeed(View *view, Call *call, Branch branch)
{
    if (call->is_retry)
        call->taken = call->at = branch;
    else
        take_branch(view, call, branch);
}

static void give_up(Call *call, RefusalReason reason)
{
    call->reason = reason;
    call->tests[call->at].answer = reason == REFUSED_SHUT_DOWN ? RESULT_CLOSED : RESULT_NO;
}

// False if the step is no part of a call.
static bool advance(View *view, Call *call, const Event *event)
{
    bool yes = event->result == RESULT_YES;
    switch (event->site) {
    case SITE_ADD_CHECK:
        ask(call, event->b == LIMIT_CORE ? BRANCH_CORE : BRANCH_EXTRA, event->result,
            worker_count_of(event->ctl), event->a);
        if (event->result == RESULT_FULL)
            call->reason = REFUSED_SATURATED;
        return true;
    case SITE_ADD_NEW:
    case SITE_ADD_JOIN:
        if (!yes)
            give_up(call, event->site == SITE_ADD_NEW ? REFUSED_NO_THREAD : REFUSED_SHUT_DOWN);
        return true;
    case SITE_ADD_START:
        if (yes)
            succeed(view, call, call->at);
        return true;
    case SITE_EXECUTE_OFFER:
        ask(call, BRANCH_QUEUE, event->result, event->a - (yes && !event->other),
            view->scenario->pool.capacity);
        if (yes)
            succeed(view, call, BRANCH_QUEUE);
        return true;
    case SITE_EXECUTE_RECHECK:
        if (event->result == RESULT_CLOSED)
            call->reason = REFUSED_SHUT_DOWN;
        return true;
    case SITE_REJECT_POLICY:
        call->policy = (PolicyKind)event->a;
        take_branch(view, call, BRANCH_REJECT);
        return true;
    case SITE_REJECT_FORCE:
        if (yes)
            take_branch(view, call, BRANCH_QUEUE);
        return true;
    default:
        return site_method(event->site) == METHOD_ADD_WORKER ||
               site_method(event->site) == METHOD_EXECUTE ||
               site_method(event->site) == METHOD_REJECT;
    }
}

// A grow-first pool has one more try before a rejection stands.
static bool confirms_rejection(const View *view, const Call *call, const Event *event)
{
    if (!view->scenario->pool.grows_first)
        return event->site == SITE_REJECT_POLICY;
    if (event->site == SITE_REJECT_FORCE)
        return event->result != RESULT_YES;
    const Call *latest = view_rejection(view, 0);
    return event->site == SITE_REJECT_STATE && event->result == RESULT_YES &&
           !(latest && latest->task == call->task);
}

static void note_rejection(View *view, const Call *call)
{
    view->rejections[view->rejection_count++ % VIEW_RECENT] = *call;
}

void view_fold_call(View *view, ThreadView *caller, const Event *event)
{
    Call *call = &caller->call;
    if (event->site == SITE_SCRIPT_TASK)
        *call = (Call){.task = event->task, .caller = event->thread, .taken = BRANCH_UNDECIDED};
    else if (event->site == SITE_EXECUTE_CORE)
        begin(caller, event);
    else if (!event->task || event->task != call->task || !advance(view, call, event))
        return;
    call->step = view->step;
    call->time = event->time;
    view->call = *call;
    if (confirms_rejection(view, call, event))
        note_rejection(view, call);
}

void view_fold_refusal(View *view, const Event *event)
{
    if (event->fate == FATE_REJECTED)
        note_rejection(view, &(Call){.task = event->task,
                                     .caller = event->thread,
                                     .taken = BRANCH_REJECT,
                                     .reason = REFUSED_SHUT_DOWN,
                                     .step = view->step,
                                     .time = event->time});
}
