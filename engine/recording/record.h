// What the agent in a JVM tells poolscope, and what a saved recording holds: records of one size,
// some with a text. They say what the JDK's code did, and leave the meaning to translator.c.
//
// These numbers are stored in users' files. Add at the end of an enum, and never change the rest.
#pragma once

#include <stdint.h>

// The comment gives `subject` and `value`, and then the text. `owner` is the number of the pool,
// or from RECORD_FUTURE_CALL to RECORD_FUTURE_DUE that of the future.
typedef enum {
    RECORD_NONE,

    // The recording and the program.
    RECORD_COMMAND,     // text: the arguments of `java`
    RECORD_START,       // Java's feature version
    RECORD_END,         // a RecordedEnd, the exit status
    RECORD_CUT,         // a RecordingCut: nothing more is recorded of the pools
    RECORD_EXITING,     //
    RECORD_NOTICE,      // a NoticeKind; text: a class
    RECORD_OUTPUT,      // 1 or 2 for the stream; text. From the agent, `value` is its length so far
    RECORD_SOURCE,      // text: a path, a line break, and what the file holds
    RECORD_LINE,        // the number by which records name it, its line; text: a path
    RECORD_THREAD,      // text: its name
    RECORD_THREAD_END,  //
    RECORD_THROWABLE,   // the line that threw; text. It is for the thread's next record
    RECORD_DUMP_THREAD, // a thread in a thread dump: its line, its DumpFlags; text: its name
    RECORD_DUMP_END,    //

    // A pool is made. Its settings come first, with PHASE_BEGIN.
    RECORD_CORE,
    RECORD_MAX,
    RECORD_KEEP_ALIVE,
    RECORD_CORE_TIMEOUT,
    RECORD_HANDLER, // text: its class
    RECORD_KEEP_DELAYED,
    RECORD_KEEP_PERIODIC,
    RECORD_REMOVE_ON_CANCEL,
    RECORD_QUEUE, // a RecordedQueue, its capacity; text: its class
    RECORD_POOL,  // the line, whether it is of a subclass

    // A call from outside begins: its line.
    RECORD_CALL_SHUTDOWN,
    RECORD_CALL_SHUTDOWN_NOW,
    RECORD_CALL_AWAIT,
    RECORD_CALL_REMOVE,
    RECORD_CALL_PURGE,
    RECORD_CALL_PRESTART,
    RECORD_CALL_PRESTART_ALL,
    RECORD_CALL_SETTER,
    RECORD_CALL_EXECUTE, // `value` has the task's hash, and above that the number of its future
    RECORD_CALL_SCHEDULE,

    // From here on, `value` is what the call returned. After a write to ctl it is the new ctl,
    // `subject` is the expected one, and `extra` says whether a CAS won.
    RECORD_EXECUTE_CORE,
    RECORD_EXECUTE_REREAD,
    RECORD_EXECUTE_RECHECK,
    RECORD_ADD_WORKER, // whether it has a first task, whether core is the limit
    RECORD_ADD_CHECK,
    RECORD_ADD_RECHECK,
    RECORD_ADD_CAS,
    RECORD_ADD_NEW, // the thread, whether it is a daemon
    RECORD_ADD_LOCK,
    RECORD_ADD_JOIN,
    RECORD_ADD_UNLOCK,
    RECORD_ADD_START,
    RECORD_UNDO_LOCK,
    RECORD_UNDO_UNLOCK,
    RECORD_DECREMENT_BEGINS,
    RECORD_DECREMENT,
    RECORD_DECREMENT_CAS,
    RECORD_WORKER_BEGIN,
    RECORD_WORKER_LOCK,
    RECORD_WORKER_STATE,
    RECORD_WORKER_CLEAR,
    RECORD_WORKER_RECHECK,
    RECORD_WORKER_FLAG,
    RECORD_WORKER_INTERRUPT,
    RECORD_WORKER_BEFORE,
    RECORD_WORKER_AFTER, // whether it is given an exception
    RECORD_WORKER_UNLOCK,
    RECORD_WORKER_EXIT, // `value`: whether it is abrupt
    RECORD_RUN,
    RECORD_GET_CHECK,
    RECORD_EXIT_LOCK,
    RECORD_EXIT_REMOVE,
    RECORD_EXIT_UNLOCK,
    RECORD_EXIT_STATE,
    RECORD_TERMINATE_CHECK,
    RECORD_TERMINATE_LOCK,
    RECORD_TERMINATE_CAS,
    RECORD_TERMINATE_DONE,
    RECORD_TERMINATE_UNLOCK,
    RECORD_IDLE_LOCK,
    RECORD_IDLE_FLAG, // the thread
    RECORD_IDLE_TRY_LOCK,
    RECORD_IDLE_INTERRUPT,
    RECORD_IDLE_RELEASE,
    RECORD_IDLE_UNLOCK,
    RECORD_ADVANCE_READ,
    RECORD_ADVANCE_CAS,
    RECORD_SHUTDOWN_LOCK,
    RECORD_SHUTDOWN_UNLOCK,
    RECORD_STOP_LOCK,
    RECORD_STOP_WORKER, // its thread; after the next two, if they happen
    RECORD_STOP_FLAG,
    RECORD_STOP_INTERRUPT,
    RECORD_STOP_UNLOCK,
    RECORD_AWAIT_CHECK,
    RECORD_AWAIT_WAIT, // as it begins, `value` is the time left
    RECORD_AWAIT_ENDS,
    RECORD_SET_SURPLUS,
    RECORD_PRESTART,
    RECORD_PURGED,
    RECORD_REJECT,
    RECORD_REJECT_STATE,
    RECORD_STAGE_FAILS,
    RECORD_SCHEDULE_STATE,
    RECORD_SCHEDULE_CLOSED,
    RECORD_SCHEDULE_RECHECK,
    RECORD_ENSURE_WORKER,
    RECORD_REPEAT_CHECK,
    RECORD_REPEAT_RECHECK,

    // Calls of the queue. `subject` is the hash of the task; a poll begins with its time-out.
    RECORD_EXECUTE_OFFER,
    RECORD_SCHEDULE_OFFER,
    RECORD_REPEAT_OFFER,
    RECORD_GET_TAKE,
    RECORD_GET_POLL,
    RECORD_ADD_QUEUE,
    RECORD_GET_QUEUE,
    RECORD_GET_LAST,
    RECORD_EXIT_QUEUE,
    RECORD_TERMINATE_QUEUE,
    RECORD_STOP_DRAIN,
    RECORD_STOP_REMOVE,
    RECORD_REMOVE,
    RECORD_SWEEP_REMOVE,
    RECORD_REJECT_OLDEST,

    // Marks inside a queue, which tell when such a call took effect.
    RECORD_MARK_LOOKED,
    RECORD_MARK_ADDED,
    RECORD_MARK_TAKEN,
    RECORD_MARK_WAITS, // `value`: for how long, or 0 for no limit

    RECORD_FUTURE_CALL,
    RECORD_FUTURE_DONE,      // `value`: its state
    RECORD_FUTURE_CANCEL,    // the line
    RECORD_FUTURE_INTERRUPT, // the thread
    RECORD_FUTURE_WAIT,      // the line, the time-out or 0
    RECORD_FUTURE_WAIT_ENDS, // `value`: its state
    RECORD_FUTURE_REPORT,    // the line, its state
    RECORD_FUTURE_CHECK,     // `value`: whether a scheduled task may run
    RECORD_FUTURE_PERIOD,    // `value`: positive for a rate, negative for a delay
    RECORD_FUTURE_DUE,       // `value`: how soon
    RECORD_KIND_COUNT
} RecordKind;

typedef enum {
    PHASE_DONE,
    PHASE_BEGIN,
    PHASE_THREW,
    PHASE_HELD,  // with --step: the thread stands before this, and waits for its turn
    PHASE_WAITS, // only from the sequencer: a call of the queue blocks
} RecordPhase;

typedef struct {
    int64_t time; // on the machine's monotonic clock
    int64_t value;
    uint32_t thread; // Java's id of it
    uint32_t owner;
    uint32_t subject;
    uint8_t kind;
    uint8_t phase;
    uint8_t extra;
    uint8_t has_text;
} Record;

typedef enum { END_EXITED, END_STOPPED, END_LEFT_RUNNING, END_COUNT } RecordedEnd;

typedef enum { CUT_NONE, CUT_ON_REQUEST, CUT_STALLED, CUT_AT_LIMIT, CUT_COUNT } RecordingCut;

typedef enum {
    NOTICE_NOT_REWRITTEN,
    NOTICE_OTHER_EXECUTOR, // the class of one that runs threads, and is not recorded
    NOTICE_OTHER_QUEUE,    // one that may not keep its tasks in the order that they are drawn
    NOTICE_COUNT
} NoticeKind;

typedef enum {
    RECORDED_LINKED,
    RECORDED_ARRAY,
    RECORDED_SYNC,
    RECORDED_DELAYED,
    RECORDED_OTHER,
    RECORDED_QUEUE_COUNT
} RecordedQueue;

typedef enum { DUMPED_DAEMON = 1, DUMPED_WAITING = 2 /* with no time-out */ } DumpFlags;

enum {
    RECORDED_POOL_LIMIT = 16,
    RECORDED_LINE_LIMIT = 1 << 16,
    RECORD_TEXT_LIMIT = 2 << 20,
};
