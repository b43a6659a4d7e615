// ForkJoinPool: a deque for each worker, and workers that steal when theirs is empty.
//
//   submit.c   push, signalWork, and the ways down
//   worker.c   runWorker, scan, awaitWork, doExec
//   join.c     join, helping, and spare workers
//
// It runs on the observed runtimes only. docs/other-executors.md says where it simplifies the JDK.
#pragma once

#include "engine/forkjoin/service.h"
#include "engine/trace/pool_spec.h"

typedef struct ForkJoinPool ForkJoinPool;
typedef struct WorkQueue WorkQueue;

// A worker with its deque, or else a submission queue, which has no owner.
struct WorkQueue {
    Fifo tasks;  // its owner takes the newest, and thieves the oldest
    size_t base; // how many have left by the old end
    ForkJoinPool *pool;
    int index;
    ThreadId owner;
    Thread *thread;    // NULL once it has left
    int depth;         // of the innermost task on its stack
    WorkQueue *source; // where it stole the work that it is doing
    Random random;
};

typedef struct {
    PoolId id;
    int parallelism;
    bool async; // owners take their oldest task too
    const ThreadFactory *factory;
    void (*out_of_threads)(void);
} ForkJoinConfig;

struct ForkJoinPool {
    ForkJoinConfig config;
    ExecutorService service;
    WorkQueue **queues; // the submission queues, then the workers' in the order that they came
    bool *has_tasks;    // for each of them, so that a thief finds one quickly among thousands
    int queue_count;
    int queued;  // in all of them
    int workers; // those that are about to start included
    int largest;
    int blocked; // in join() or a managed block
    WaitList idle;
};

// Starts no thread.
ForkJoinPool *forkjoin_new(ForkJoinConfig config);

// fork() on a worker of the pool, and execute() on any other thread.
Thrown forkjoin_push(ForkJoinPool *pool, Task *task);

// ForkJoinTask.doExec(), for the `run` of a task that can be joined.
void forkjoin_exec(ForkJoinPool *pool, Task *task, Thrown (*body)(Task *task));

// On a worker. Nothing if the task ran to its end; otherwise EXECUTION or INTERRUPTED.
Thrown forkjoin_join(ForkJoinPool *pool, Task *task);

// managedBlock(), around a wait: if the thread is a worker of any ForkJoinPool, another stands in.
void forkjoin_begin_blocking(void);
void forkjoin_end_blocking(void);

void forkjoin_shutdown(ForkJoinPool *pool);

// Cancels the queued tasks, and hands none back.
void forkjoin_shutdown_now(ForkJoinPool *pool);

// Inside a step, or while the run stands still.
PoolStats forkjoin_peek(const ForkJoinPool *pool);

// NULL unless the calling thread is one of the pool's workers.
WorkQueue *forkjoin_own_queue(const ForkJoinPool *pool);
