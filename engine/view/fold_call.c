// The fold of a call of execute(): which questions it has asked, and which branch it took.
#include "engine/view/fold.h"

static void take_branch(ThreadPoolView *pool, Call *call, Branch branch)
{
    if (call->taken != BRANCH_UNDECIDED)
        pool->branch_counts[call->taken]--;
    call->taken = branch;
    call->at = branch;
    pool->branch_counts[branch]++;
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
    ask(&caller->call, BRANCH_CORE, event->gate.verdict, event->gate.found, event->gate.limit);
}

static void succeed(ThreadPoolView *pool, Call *call, Branch branch)
{
    if (call->is_retry)
        call->taken = call->at = branch;
    else
        take_branch(pool, call, branch);
}

static void give_up(Call *call, RefusalReason reason)
{
    call->reason = reason;
    call->tests[call->at].answer = reason == REFUSED_SHUT_DOWN ? RESULT_CLOSED : RESULT_NO;
}

static void pass_gate(Call *call, const Event *event)
{
    Gate gate = event->gate.which;
    Result verdict = event->gate.verdict;
    if (gate == GATE_QUEUE)
        ask(call, BRANCH_QUEUE, verdict, event->gate.found, event->gate.limit);
    else if (event_asks_for_worker(event))
        ask(call, gate == GATE_ADD_CORE ? BRANCH_CORE : BRANCH_EXTRA, verdict, event->gate.found,
            event->gate.limit);

    if (event_asks_for_worker(event) && verdict == RESULT_FULL)
        call->reason = REFUSED_SATURATED;
    else if (gate == GATE_RECHECK && verdict == RESULT_CLOSED)
        call->reason = REFUSED_SHUT_DOWN;
}

static void enter_queue(ThreadPoolView *pool, Call *call, const Event *event)
{
    if (event->queue.is_second_offer) {
        take_branch(pool, call, BRANCH_QUEUE);
        return;
    }
    ask(call, BRANCH_QUEUE, RESULT_YES, event->queue.size - !event->other, event->queue.capacity);
    succeed(pool, call, BRANCH_QUEUE);
}

// False if the step is no part of a call.
static bool advance(ThreadPoolView *pool, Call *call, const Event *event)
{
    switch (event->kind) {
    case FACT_ASKED:
        pass_gate(call, event);
        return true;
    case FACT_QUEUED:
        enter_queue(pool, call, event);
        return true;
    case FACT_WORKER_FAILED:
        if (event->worker.reason != LEAVE_OUT_OF_THREADS)
            give_up(call, event->worker.reason == LEAVE_NO_THREAD ? REFUSED_NO_THREAD
                                                                  : REFUSED_SHUT_DOWN);
        return true;
    case FACT_WORKER_STARTED:
        succeed(pool, call, call->at);
        return true;
    case FACT_REFUSED:
        call->policy = event->rejection.policy;
        take_branch(pool, call, BRANCH_REJECT);
        return true;
    case FACT_COUNTED:
    case FACT_WORKER_MADE:
    case FACT_WORKER_JOINED:
        return true;
    case FACT_GIVEN_UP:
    case FACT_STORED:
        return call->taken == BRANCH_REJECT && event->fate != FATE_DRAINED;
    default:
        return false;
    }
}

void fold_call(const Fold *fold, ThreadPoolView *thread_pool)
{
    const Event *event = fold->event;
    Call *call = &fold->thread->call;
    // A scheduled task has a call of its own each time that it gets a time.
    if (event->kind == FACT_OFFERED ? !event->offer.source : event->kind == FACT_DUE)
        *call = (Call){.task = event->task, .caller = event->thread, .taken = BRANCH_UNDECIDED};
    else if (event_asks(event, GATE_CORE))
        begin(fold->thread, event);
    else if (!event->task || event->task != call->task || !advance(thread_pool, call, event))
        return;

    call->step = fold->view->step;
    fold->pool->call = *call;
    // A grow-first pool has one more try before a rejection stands.
    if (fold->pool->settings.grows_first ? event_asks(event, GATE_SECOND_OFFER)
                                         : event->kind == FACT_REFUSED)
        pool_view_note_rejection(fold->pool, call);
}
