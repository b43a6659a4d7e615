// ThreadLocal. The result is YES if the thread has a value after the step.
#include "tui/narration/phrase.h"

static const Phrase rows[] = {
    {.sites = {SITE_TASK_LOCAL},
     .result = ANY_RESULT,
     .when = {IF_FIELD_IS, LOCAL_STORE, "use"},
     .also = {IF_FIELD_IS, true, "is_virtual"},
     .brief = N_("stores {key:local}={value:text}"),
     .sentence = N_("{task} sets {key:local} to “{value:text}”. The value belongs to its virtual "
                    "thread, not to the carrier, and will end with it.")},
    {.sites = {SITE_TASK_LOCAL},
     .result = ANY_RESULT,
     .when = {IF_FIELD_IS, LOCAL_STORE, "use"},
     .also = {IF_HAS_TASK},
     .brief = N_("stores {key:local}={value:text}"),
     .sentence = N_("{task} sets {key:local} to “{value:text}”. The value belongs to {thread}, and "
                    "stays there after the task unless it is cleared.")},
    {.sites = {SITE_TASK_LOCAL},
     .result = ANY_RESULT,
     .when = {IF_FIELD_IS, LOCAL_STORE, "use"},
     .brief = N_("stores {key:local}={value:text}"),
     .sentence = N_("{thread} sets its own {key:local} to “{value:text}”. Threads that exist "
                    "already will not see that.")},
    {.sites = {SITE_TASK_LOCAL},
     .result = ANY_RESULT,
     .when = {IF_FIELD_IS, LOCAL_CLEAR, "use"},
     .also = {IF_FIELD_IS, true, "is_virtual"},
     .brief = N_("clears {key:local}"),
     .sentence = N_(
         "{task} calls remove() on {key:local}, so its virtual thread has no value for it now.")},
    {.sites = {SITE_TASK_LOCAL},
     .result = ANY_RESULT,
     .when = {IF_FIELD_IS, LOCAL_CLEAR, "use"},
     .brief = N_("clears {key:local}"),
     .sentence = N_("{thread} calls remove() on {key:local}. Whatever it runs next will find no "
                    "value there.")},
    {.sites = {SITE_TASK_LOCAL},
     .result = RESULT_NO,
     .when = {IF_HAS_TASK},
     .brief = N_("reads {key:local}: null"),
     .sentence = N_("{task} reads {key:local} and gets null. A value belongs to a thread, and the "
                    "one that runs this task has none.")},
    {.sites = {SITE_TASK_LOCAL},
     .result = RESULT_NO,
     .brief = N_("reads {key:local}: null"),
     .sentence = N_("{thread} reads {key:local} and gets null: it has no value of its own.")},
    {.sites = {SITE_TASK_LOCAL},
     .result = RESULT_YES,
     .when = {IF_FIELD_IS, true, "is_inherited"},
     .also = {IF_FIELD_IS, true, "is_leaked"},
     .brief = N_("reads {key:local}: {value:text}, out of date"),
     .sentence = N_("{task} reads {key:local} and gets “{value:text}”, which {thread} inherited "
                    "when it was made. That is not the value of this task's caller.")},
    {.sites = {SITE_TASK_LOCAL},
     .result = RESULT_YES,
     .when = {IF_FIELD_IS, true, "is_inherited"},
     .brief = N_("reads {key:local}: {value:text}, inherited"),
     .sentence = N_("Reading {key:local} gives “{value:text}”. This thread got a copy when it was "
                    "made, from the thread that made it.")},
    {.sites = {SITE_TASK_LOCAL},
     .result = RESULT_YES,
     .when = {IF_FIELD_IS, true, "is_leaked"},
     .brief = N_("reads {key:local}: {value:text}, left by {owner:task}"),
     .sentence = N_("{task} reads {key:local} and gets “{value:text}”, which {owner:task} left on "
                    "the same thread. The value has leaked from one task to another.")},
    {.sites = {SITE_TASK_LOCAL},
     .result = RESULT_YES,
     .when = {IF_FIELD_IS, 0, "owner"},
     .brief = N_("reads {key:local}: {value:text}"),
     .sentence = N_(
         "{thread} reads {key:local} and gets “{value:text}”, which its own code stored earlier.")},
    {.sites = {SITE_TASK_LOCAL},
     .result = RESULT_YES,
     .brief = N_("reads {key:local}: {value:text}"),
     .sentence = N_("Reading {key:local} gives “{value:text}”, which {owner:task} stored on this "
                    "thread earlier.")},
};

const PhraseTable locals_phrases = {.rows = rows, .count = G_N_ELEMENTS(rows)};
