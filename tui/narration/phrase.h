// The table of what the narration says. The build makes it from tui/narration/phrases/*.txt.
//
// The first row that fits is used, so special cases come before the plain one. The texts have
// blanks such as {thread} and {size:tasks}, which tui/narration/blanks.h lists.
#pragma once

#include "engine/view/view.h"
#include "lessons/builtin/language.h"

typedef enum {
    IF_NOTHING,
    IF_KIND_IS,
    IF_FIELD_IS,
    IF_STATE_IS,
    IF_COUNT_IS,
    IF_OVER_CORE, // at get-task.spare
    IF_OVER_MAX,
    IF_NOT_ADMITTED, // the state that was read admits no such worker
    IF_HAS_TASK,
    IF_HAS_OTHER,
    IF_OTHER_IS_SELF,
    IF_WOKE,
    IF_ON_WORKER,
    IF_NEXT_IS,
    IF_CALLED_FROM,
    IF_HAS_PARENT,   // of a new task
    IF_STATEMENT_IS, // that the thread is running; the value has a bit for each Operation
    IF_MADE_BY,      // the same, of the statement that made the task whose body the event names
    IF_DUE_LATER,
    IF_ABOVE_BOUND, // of a setting
    IF_QUEUE_IS,
    IF_COMMON_POOL,
    IF_SEVERAL_POOLS,
    IF_HOOK_THROWS,
    IF_JDK_IS,
    IF_EXECUTOR_IS,
    IF_GUARD_OFF,
    // These need the view, and are false without one.
    IF_REFUSED_FOR,
    IF_OTHER_BUSY,
    IF_STILL_QUEUED,
    IF_OVERWROTE, // ctl had changed since the thread read it
} CircumstanceKind;

typedef struct {
    CircumstanceKind kind;
    int value;
    const char *field; // as engine/trace/event.h names it
} Circumstance;

#define ANY_RESULT RESULT_COUNT

typedef enum {
    // These are about sites.
    PHRASE_STEP,
    PHRASE_NEXT,
    // These have a subject, of the type beside each.
    PHRASE_STORY,     // StoryLine
    PHRASE_QUESTION,  // QuestionKind
    PHRASE_FATE,      // Fate
    PHRASE_CAUSE,     // CauseKind
    PHRASE_VIOLATION, // Property
} PhraseKind;

enum { MOST_PHRASE_SITES = 4 };

typedef struct {
    PhraseKind kind;
    int subject;
    Site sites[MOST_PHRASE_SITES];
    StepFlag flag; // or else every site that has this flag
    Result result;
    Circumstance when, also, unless;
    const char *brief[LANGUAGE_COUNT];
    const char *sentence[LANGUAGE_COUNT];
} Phrase;

extern const Phrase phrase_table[];
extern const size_t phrase_table_size;

// The rows of a kind that is about sites, for this one, in order.
const GPtrArray *phrases_of(PhraseKind kind, Site site);

// NULL if no row fits. `view` is the picture just after the event, or NULL.
const Phrase *phrase_for(const TraceHeader *header, const Event *event, const View *view);

// In the current language, with its blanks still open. Circumstances are tested on the event.
// Without one, the row that has none is used.
const char *phrase_sentence(PhraseKind kind, int subject, const TraceHeader *header,
                            const Event *event);
