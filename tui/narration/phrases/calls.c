// invokeAll(), close(), and a task that hands work on. These rows come before those of the steps
// that such calls share with others.
#include "tui/narration/phrase.h"

static const Phrase rows[] = {
    {.sites = {SITE_SCRIPT_TASK},
     .result = ANY_RESULT,
     .when = {IF_HAS_PARENT},
     .also = {IF_FIELD_IS, false, "has_future"},
     .brief = N_("{parent:task} calls execute({task})"),
     .sentence = N_(
         "{parent:task} gives a child, {task}, to execute() on {pool}, and will not wait for it.")},
    {.sites = {SITE_SCRIPT_TASK},
     .result = ANY_RESULT,
     .when = {IF_HAS_PARENT},
     .also = {IF_SEVERAL_POOLS},
     .brief = N_("{parent:task} submits {task}"),
     .sentence = N_("{parent:task} hands a child, {task}, to {pool}.")},
    {.sites = {SITE_SCRIPT_TASK},
     .result = ANY_RESULT,
     .when = {IF_STATEMENT_IS, 1 << OPERATION_INVOKE_ALL},
     .unless = {IF_HAS_PARENT},
     .brief = N_("invokeAll wraps {task}"),
     .sentence = N_("invokeAll() wraps one of its tasks, {task}, in a future.")},
    {.sites = {SITE_INVOKE_TIME},
     .result = RESULT_YES,
     .brief = N_("there is time left"),
     .sentence = N_(
         "{thread} looks at the clock. The deadline of invokeAll() has not come, so it goes on.")},
    {.sites = {SITE_INVOKE_TIME},
     .result = RESULT_NO,
     .brief = N_("time is up"),
     .sentence = N_("The deadline of invokeAll() has come, so {thread} will cancel every task that "
                    "is not done.")},
    {.sites = {SITE_INVOKE_DONE},
     .result = RESULT_YES,
     .brief = N_("{task} is done"),
     .sentence = N_("invokeAll() goes through its tasks in order. {task} is done, so there is no "
                    "need to wait for it.")},
    {.sites = {SITE_INVOKE_DONE},
     .result = RESULT_NO,
     .brief = N_("{task} is not done"),
     .sentence = N_("invokeAll() goes through its tasks in order, and {task} is not done yet.")},
    {.sites = {SITE_FUTURE_GET},
     .result = RESULT_YES,
     .when = {IF_CALLED_FROM, METHOD_INVOKE_ALL},
     .brief = N_("{task}: {future:future}"),
     .sentence = N_("The future of {task} is {future:future}, so invokeAll() moves on. It does not "
                    "care how a task ended.")},
    {.sites = {SITE_FUTURE_GET},
     .result = RESULT_TIMED_OUT,
     .when = {IF_CALLED_FROM, METHOD_INVOKE_ALL},
     .brief = N_("time is up"),
     .sentence = N_("The deadline comes while {thread} waits for {task}. invokeAll() throws "
                    "nothing, but cancels every task that is not done.")},
    {.sites = {SITE_SCRIPT_RESULT},
     .result = RESULT_YES,
     .when = {IF_STATEMENT_IS, 1 << OPERATION_INVOKE_ALL},
     .brief = N_("returns, {result} cancelled"),
     .sentence = N_("invokeAll() returns its futures to {thread}, all of them done. Cancelled "
                    "among them: {result}.")},
    {.sites = {SITE_AWAIT, SITE_SERVICE_AWAIT},
     .result = RESULT_INTERRUPTED,
     .when = {IF_STATEMENT_IS, 1 << OPERATION_CLOSE},
     .brief = N_("close() is interrupted"),
     .sentence = N_("An interrupt does not end close(). It makes {thread} call shutdownNow(), and "
                    "then wait on.")},
    {.sites = {SITE_AWAIT, SITE_SERVICE_AWAIT},
     .result = RESULT_WAITS,
     .when = {IF_STATEMENT_IS, 1 << OPERATION_CLOSE},
     .brief = N_("close() waits, with no limit"),
     .sentence = N_("close() has called shutdown(), and now {thread} waits for the pool to "
                    "terminate, with no time limit.")},
    {.sites = {SITE_AWAIT, SITE_SERVICE_AWAIT},
     .result = RESULT_YES,
     .when = {IF_STATEMENT_IS, 1 << OPERATION_CLOSE},
     .brief = N_("close() returns"),
     .sentence = N_("The pool has terminated, so close() returns.")},
};

const PhraseTable calls_phrases = {.rows = rows, .count = G_N_ELEMENTS(rows)};
