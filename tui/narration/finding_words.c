#include "tui/narration/finding_words.h"

#include "engine/export/snippet.h"
#include "tui/narration/figure_words.h"
#include "tui/narration/names.h"
#include "tui/text/i18n.h"

#define AVERAGE(value) amount_text(MEASURE_AVERAGE, value).text
#define SHARE(value) amount_text(MEASURE_SHARE, value).text
#define COUNT(value) count_text((int64_t)(value)).text

static char *own_pool_evidence(const Evidence *evidence)
{
    if (evidence->is_deadlock)
        return g_strdup_printf(_("Every worker (%s) is blocked in Future.get(), and the tasks that "
                                 "they wait for are in the queue (%s) with nobody to run them. "
                                 "That is a deadlock."),
                               COUNT(evidence->threads), COUNT(evidence->tasks));
    return g_strdup_printf(_("Workers spend %s of their busy time in Future.get(), while tasks "
                             "wait in the queue. If all of them do so at once, the pool "
                             "deadlocks."),
                           SHARE(evidence->share));
}

static char *growth_evidence(const Evidence *evidence)
{
    if (evidence->period.to == evidence->period.from)
        return g_strdup_printf(_("%s tasks arrived at once, and the queue took them until the heap "
                                 "was full."),
                               COUNT(evidence->tasks));
    GString *text = g_string_new(NULL);
    g_string_printf(text,
                    _("For %s, %s tasks arrived a second and only %s finished. As "
                      "many as %s were waiting, each of them holding memory."),
                    time_text(evidence->period.to - evidence->period.from).text,
                    AVERAGE(evidence->arrivals), AVERAGE(evidence->departures),
                    COUNT(evidence->tasks));
    if (evidence->resource)
        g_string_append_printf(text, _(" They wait for \"%s\", of which there are only %d."),
                               evidence->resource->name, evidence->resource->permits);
    if (evidence->is_out_of_heap)
        g_string_append(text, _(" Then the heap was full, and an OutOfMemoryError ended the run."));
    return g_string_free(text, FALSE);
}

static char *at_max_evidence(const Evidence *evidence)
{
    if (evidence->tasks)
        return g_strdup_printf(P_("%s task (%s) found the queue full and the pool at its max of "
                                  "%s, and went to the rejection policy.",
                                  "%s tasks (%s) found the queue full and the pool at its max of "
                                  "%s, and went to the rejection policy.",
                                  evidence->tasks),
                               COUNT(evidence->tasks), SHARE(evidence->share),
                               COUNT(evidence->of_threads));
    return g_strdup_printf(_("While tasks arrived, on average %s of at most %s threads were busy, "
                             "and the queue did not empty. Nothing is left for a burst."),
                           AVERAGE(evidence->threads), COUNT(evidence->of_threads));
}

static char *dropped_evidence(const Evidence *evidence)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text,
                    P_("%s submitted task (#%u) was discarded, drained or removed. Nothing "
                       "cancelled its future, so get() would wait for ever.",
                       "%s submitted tasks (#%u is one) were discarded, drained or removed. "
                       "Nothing cancelled their futures, so get() would wait for ever.",
                       evidence->tasks),
                    COUNT(evidence->tasks), evidence->example);
    if (*evidence->stuck.text)
        g_string_append_printf(text, _(" Thread %s is waiting there now."), evidence->stuck.text);
    return g_string_free(text, FALSE);
}

static char *resource_evidence(const Evidence *evidence)
{
    return g_strdup_printf(_("On average %s of %s busy threads were waiting for \"%s\", of "
                             "which there are only %d."),
                           AVERAGE(evidence->threads), AVERAGE(evidence->of_threads),
                           evidence->resource->name, evidence->resource->permits);
}

static char *unreachable_evidence(const Evidence *evidence)
{
    return g_strdup_printf(_("A pool grows past core only when its queue is full, and this "
                             "queue is unbounded. Most threads: %s. Longest queue: %s."),
                           COUNT(evidence->threads), COUNT(evidence->tasks));
}

static char *exhaustion_evidence(const Evidence *evidence)
{
    return g_strdup_printf(_("Tasks that found no idle worker got new threads, until at %s "
                             "the JVM could start no more."),
                           COUNT(evidence->threads));
}

static char *spike_evidence(const Evidence *evidence)
{
    return g_strdup_printf(_("For %s the queue did not empty. At its worst about %s tasks were "
                             "in it, and each waited %s to run for %s."),
                           time_text(evidence->period.to - evidence->period.from).text,
                           COUNT(evidence->tasks), time_text((Nanos)evidence->wait).text,
                           time_text((Nanos)evidence->length).text);
}

static char *unseen_evidence(const Evidence *evidence)
{
    return g_strdup_printf(P_("%s submitted task (#%u) threw. Its future holds the exception, "
                              "nobody called get(), and nothing was printed.",
                              "%s submitted tasks (#%u is one) threw. Their futures hold the "
                              "exceptions, nobody called get(), and nothing was printed.",
                              evidence->tasks),
                           COUNT(evidence->tasks), evidence->example);
}

static char *staying_evidence(const Evidence *evidence)
{
    return g_strdup_printf(_("The program has ended without shutting the pool down. Its idle "
                             "workers (%s) are not daemons, so they keep the JVM alive, and "
                             "no shutdown hook will run."),
                           COUNT(evidence->threads));
}

typedef struct {
    const char *text, *java;
    const char *older_java; // before JDK 21, if it differs
} Advice;

typedef struct {
    const char *name; // as finding_name() gives it
    const char *title;
    char *(*evidence)(const Evidence *evidence);
    Advice advice; // where the engine chooses no remedy
} Wording;

static const Wording wordings[] = {
    {"waits-on-own-pool", N_("Tasks wait on tasks in the same pool"), own_pool_evidence},
    {"waits-for-resource", N_("Threads only wait for a resource"), resource_evidence},
    {"max-unreachable", N_("Max can never be reached"), unreachable_evidence},
    {"threads-exhausted", N_("The JVM ran out of threads"), exhaustion_evidence},
    {"queue-grows", N_("The queue keeps growing"), growth_evidence},
    {"at-max", N_("The pool sits at max"), at_max_evidence},
    {"long-waits", N_("A spike made tasks wait long"), spike_evidence},
    {"unseen-failures", N_("Failures that nobody saw"), unseen_evidence,
     .advice = {.text = N_("Call get() on each future, or use execute() when no "
                           "result is wanted: it prints the stack trace."),
                .java = "try { future.get(); }\n"
                        "catch (ExecutionException e) { log(e.getCause()); }\n"}},
    {"lost-futures", N_("Futures that will never finish"), dropped_evidence,
     .advice = {.text = N_("Cancel each task that a policy drops, that "
                           "shutdownNow() returns or that you remove, and give "
                           "get() a time-out."),
                .java = "if (task instanceof Future)\n    ((Future<?>) task).cancel(false);\n"
                        "future.get(5, TimeUnit.SECONDS);\n"}},
    {"jvm-stays", N_("The JVM will not exit"), staying_evidence,
     .advice = {.text = N_("Shut the pool down when the work is done."),
                .java = "pool.shutdown();\n"}},
};

static const Wording *wording_of(FindingKind kind)
{
    for (size_t i = 0; i < G_N_ELEMENTS(wordings); i++)
        if (g_str_equal(wordings[i].name, finding_name(kind)))
            return &wordings[i];
    g_error("the finding %s has no words", finding_name(kind));
}

const char *finding_title(FindingKind kind)
{
    return _(wording_of(kind)->title);
}

// A remedy's sentence may take the new number of threads or, for a longer queue, the new capacity.
static const Advice remedies[REMEDY_COUNT] = {
    [REMEDY_MORE_THREADS] = {.text = N_("Use %s threads. Arrivals a second times a task's length "
                                        "is how many are busy, and this leaves a fifth spare for "
                                        "bursts.")},
    [REMEDY_FILL_PROCESSORS] =
        {.text = N_("Use %s threads, which is cores × (1 + wait/compute). That fills the "
                    "processors; the rest of the load needs more of them.")},
    [REMEDY_USE_UP_RESOURCE] =
        {.text = N_("Use %s threads, which keep all of the resource in use. More would only wait "
                    "for it, so the rest of the load needs a larger one.")},
    [REMEDY_THREADS_FOR_SPIKES] =
        {.text = N_("If callers wait for these tasks, use %s threads to meet such a spike. If they "
                    "are background work, the queue has done its job.")},
    [REMEDY_TUNE_SOONER] = {.text = N_("The tuner acts only once the queue has built up. Let it "
                                       "look more often, or keep %s threads ready.")},
    [REMEDY_FEWER_THREADS] = {.text = N_("The resource sets the pace, so %s threads do the same "
                                         "work. To go faster, enlarge the resource or hold it for "
                                         "less time.")},
    [REMEDY_LONGER_QUEUE] = {.text = N_("The work comes in bursts. A queue of %s holds more of "
                                        "them, for a longer wait.")},
    [REMEDY_PUSH_BACK] = {.text = N_("More threads will not help here. Make the tasks cheaper or "
                                     "send fewer; a bounded queue with CallerRunsPolicy slows the "
                                     "producer and loses nothing.")},
    [REMEDY_LESS_WORK] = {.text =
                              N_("The pool already slows its producer, and more threads will not "
                                 "help. Make the tasks cheaper, or add what they are short of.")},
    [REMEDY_BOUND_POOL] = {.text = N_("Give the pool a max that the machine can bear, such as %s, "
                                      "and let CallerRunsPolicy slow the producer.")},
    [REMEDY_LIMIT_INTAKE] = {.text = N_("This executor takes every task, however many. Limit those "
                                        "in flight with a semaphore, which slows the producer."),
                             .java = "inFlight.acquire();\n"
                                     "pool.execute(() -> {\n"
                                     "    try { task.run(); } finally { inFlight.release(); }\n"
                                     "});\n"},
    [REMEDY_UNPIN] = {.text = N_(
                          "Tasks wait while they are pinned, so their carriers wait too. In place "
                          "of synchronized, use a ReentrantLock, which frees the carrier."),
                      .java = "lock.lock();\n"
                              "try { blockingCall(); } finally { lock.unlock(); }\n"},
    [REMEDY_BLOCK_ELSEWHERE] =
        {.text = N_("These tasks mostly wait, and a ForkJoinPool adds no worker for that. Give "
                    "them virtual threads, or a ThreadPoolExecutor of the right size."),
         .java = "var pool = Executors.newVirtualThreadPerTaskExecutor();\n",
         .older_java = "ExecutorService pool =\n    Executors.newCachedThreadPool();\n"},
    [REMEDY_RAISE_CORE] = {.text = N_("To get %s threads, raise core and let idle ones time out. "
                                      "Or bound the queue, so that max comes into play.")},
    [REMEDY_SEPARATE_POOL] = {.text = N_("Give the inner tasks a pool of their own, or use a "
                                         "ForkJoinPool, whose join() runs other tasks while it "
                                         "waits."),
                              .java =
                                  "ExecutorService inner =\n    Executors.newCachedThreadPool();\n"
                                  "pool.submit(() -> inner.submit(child).get());\n"},
};

static Advice advice_for(const Finding *finding)
{
    return finding->remedy == REMEDY_FIXED ? wording_of(finding->kind)->advice
                                           : remedies[finding->remedy];
}

static char *remedy_text(const Finding *finding)
{
    const PoolSpec *mended = &finding->mended;
    bool grows =
        finding->remedy == REMEDY_TUNE_SOONER || finding->remedy == REMEDY_THREADS_FOR_SPIKES ||
        finding->remedy == REMEDY_MORE_THREADS || finding->remedy == REMEDY_FILL_PROCESSORS ||
        finding->remedy == REMEDY_USE_UP_RESOURCE;
    int threads = grows ? mended->core : mended->max;
    int size = finding->remedy == REMEDY_LONGER_QUEUE ? mended->capacity : threads;
    return g_strdup_printf(_(advice_for(finding).text), COUNT(size));
}

// The queue has no setter, so a remedy that changes it needs a new pool.
static char *remedy_java(const Finding *finding)
{
    Advice advice = advice_for(finding);
    if (advice.java)
        return g_strdup(finding->jdk < JDK_21 && advice.older_java ? advice.older_java
                                                                   : advice.java);
    return finding->mended.capacity == finding->pool.capacity
               ? java_setters(&finding->pool, &finding->mended, finding->jdk)
               : java_constructor(&finding->mended, finding->jdk);
}

FindingWords finding_words(const Finding *finding)
{
    return (FindingWords){.evidence = wording_of(finding->kind)->evidence(&finding->evidence),
                          .remedy = remedy_text(finding),
                          .java = remedy_java(finding)};
}

void finding_words_clear(FindingWords *words)
{
    g_free(words->evidence);
    g_free(words->remedy);
    g_free(words->java);
}
