#include "engine/scenario/parser.h"

#include <pthread.h>

#define VERB_ADDRESS(id, name) &name##_verb,
const Verb *const verbs[STATEMENT_KIND_COUNT] = {VERBS(VERB_ADDRESS)};

static Keyword words[2 * STATEMENT_KIND_COUNT + 1];

static void list_words(void)
{
    Keyword *next = words;
    for (int kind = 0; kind < STATEMENT_KIND_COUNT; kind++)
        *next++ = (Keyword){verbs[kind]->word, kind, verbs[kind]->traits & VERB_UNLISTED};
    for (int kind = 0; kind < STATEMENT_KIND_COUNT; kind++)
        if (verbs[kind]->java_name)
            *next++ = (Keyword){verbs[kind]->java_name, kind, true};
}

const Keyword *verb_words(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, list_words);
    return words;
}

ResultText result_as_truth(const Event *event)
{
    return event->a ? (ResultText){"true"} : (ResultText){"false"};
}

ResultText result_as_number(const Event *event)
{
    ResultText result;
    g_snprintf(result.text, sizeof result.text, "%d", event->a);
    return result;
}
