#include "tui/narration/finding_words.h"

#include "tui/narration/figure_words.h"
#include "tui/narration/names.h"
#include "tui/text/i18n.h"

#define AVERAGE(value) amount_text(MEASURE_AVERAGE, value).text
#define SHARE(value) amount_text(MEASURE_SHARE, value).text
#define COUNT(value) count_text((int64_t)(value)).text

static char *own_pool_evidence(const Evidence *evidence)
{
    if (evidence->is_deadlock && evidence->threads == 1)
        return g_strdup(_("The only worker is blocked in Future.get(), and the task that it waits "
                          "for is in the queue with nobody to run it. That is a deadlock."));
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

static const char *held_at_core_text(const Evidence *evidence)
{
    return evidence->is_held_at_core ? _(" The pool stayed at core, because it grows only when "
                                         "its queue is full.")
                                     : "";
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
    g_string_append(text, held_at_core_text(evidence));
    if (evidence->is_out_of_heap)
        g_string_append(text, _(" Then the heap was full, and an OutOfMemoryError ended the run."));
    return g_string_free(text, FALSE);
}

static char *refusal_evidence(const Evidence *evidence)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text,
                    P_("%s task (%s) found the queue full and the pool at its max of "
                       "%s, and went to the rejection policy.",
                       "%s tasks (%s) found the queue full and the pool at its max of "
                       "%s, and went to the rejection policy.",
                       evidence->tasks),
                    COUNT(evidence->tasks), SHARE(evidence->share), COUNT(evidence->of_threads));
    if (evidence->stalled > 0)
        g_string_append_printf(
            text,
            _(" The producer spent %s of its time running them, and offered nothing meanwhile."),
            SHARE(evidence->stalled));
    return g_string_free(text, FALSE);
}

static char *at_max_evidence(const Evidence *evidence)
{
    if (evidence->tasks)
        return refusal_evidence(evidence);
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

static char *processor_evidence(const Evidence *evidence)
{
    return g_strdup_printf(_("On average %s of %s busy threads were waiting for a processor, of "
                             "which there are only %d."),
                           AVERAGE(evidence->threads), AVERAGE(evidence->of_threads),
                           evidence->processors);
}

static char *spike_evidence(const Evidence *evidence)
{
    g_autofree char *text = g_strdup_printf(
        _("For %s the queue did not empty. At its worst about %s tasks were "
          "in it, and each waited %s to run for %s."),
        time_text(evidence->period.to - evidence->period.from).text, COUNT(evidence->tasks),
        time_text((Nanos)evidence->wait).text, time_text((Nanos)evidence->length).text);
    return g_strconcat(text, held_at_core_text(evidence), NULL);
}

static char *no_worker_evidence(const Evidence *evidence)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text,
                    P_("%s task got no worker, although the pool was below its max.",
                       "%s tasks got no worker, although the pool was below its max.",
                       evidence->tasks),
                    COUNT(evidence->tasks));
    if (evidence->factory_fails)
        g_string_append(text, _(" The thread factory returned null, which the pool takes "
                                "silently."));
    return g_string_free(text, FALSE);
}

static char *after_shutdown_evidence(const Evidence *evidence)
{
    return g_strdup_printf(P_("%s task (%s) was refused because the pool had been shut down.",
                              "%s tasks (%s) were refused because the pool had been shut down.",
                              evidence->tasks),
                           COUNT(evidence->tasks), SHARE(evidence->share));
}

static char *unseen_evidence(const Evidence *evidence)
{
    if (evidence->is_wrapped)
        return g_strdup_printf(
            P_("%s task (#%u) failed. The exception is kept in a future that nobody "
               "asked, and nothing was printed.",
               "%s tasks (#%u is one) failed. The exceptions are kept in futures that "
               "nobody asked, and nothing was printed.",
               evidence->tasks),
            COUNT(evidence->tasks), evidence->example);
    return g_strdup_printf(P_("%s submitted task (#%u) threw. Its future holds the exception, "
                              "nobody called get(), and nothing was printed.",
                              "%s submitted tasks (#%u is one) threw. Their futures hold the "
                              "exceptions, nobody called get(), and nothing was printed.",
                              evidence->tasks),
                           COUNT(evidence->tasks), evidence->example);
}

static char *cycle_evidence(const Evidence *evidence)
{
    g_autoptr(GString) cycle = g_string_new(NULL);
    for (int i = 0; i <= evidence->cycle.length; i++)
        g_string_append_printf(
            cycle, i ? " → %s" : "%s",
            pool_label(
                &evidence->header->pools[evidence->cycle.pools[i % evidence->cycle.length]]));
    return g_strdup_printf(
        _("The waits go round: %s. All %s workers of these pools are blocked in "
          "Future.get(), so none is left to run the tasks that they wait for. That is a deadlock."),
        cycle->str, COUNT(evidence->threads));
}

static char *lateness_evidence(const Evidence *evidence)
{
    return g_strdup_printf(
        _("At least one run in ten started over a second after it was due, and the worst was %s "
          "late. A run waits for a free worker, of which there were %s, and for its own task's run "
          "before it."),
        time_text((Nanos)evidence->wait).text, COUNT(evidence->threads));
}

static char *death_evidence(const Evidence *evidence)
{
    const Event *end = evidence->incident;
    const char *name = evidence->failure
                           ? NULL
                           : g_quark_to_string(header_body(evidence->header, end->run.body)->name);
    g_autofree char *task =
        name ? g_strdup_printf("#%u \"%s\"", end->task, name) : g_strdup_printf("#%u", end->task);
    GString *text = g_string_new(NULL);
    g_string_printf(
        text,
        _("Task %s threw at %s, and will never run again. Nothing was printed, since the "
          "exception is kept in its future."),
        task, time_text(end->time).text);
    if (evidence->tasks > 1)
        g_string_append_printf(text, _(" In all, %s periodic tasks ended that way."),
                               COUNT(evidence->tasks));
    return g_string_free(text, FALSE);
}

static char *leak_evidence(const Evidence *evidence)
{
    const Event *read = evidence->incident;
    const char *key = evidence->header->locals[read->local.key].name;
    ThreadName thread = header_thread_name(evidence->header, read->thread);
    GString *text = g_string_new(NULL);
    g_string_printf(text, _("Task #%u read %s=%s on %s."), read->task, key,
                    event_result_text(read).text, thread.text);
    if (read->local.is_inherited)
        g_string_append(text, _(" The thread inherited that value when it was made, and the task's "
                                "caller no longer had it."));
    else
        g_string_append_printf(text, _(" Task #%u had left that value on the thread."),
                               read->local.owner);
    if (evidence->tasks > 1)
        g_string_append_printf(text,
                               _(" In all, %s reads got a value that was not meant for them."),
                               COUNT(evidence->tasks));
    return g_string_free(text, FALSE);
}

static char *staying_evidence(const Evidence *evidence)
{
    return g_strdup_printf(_("The program has ended without shutting the pool down. Its idle "
                             "workers (%s) are not daemons, so they keep the JVM alive, and "
                             "no shutdown hook will run."),
                           COUNT(evidence->threads));
}

static char *standstill_evidence(const Evidence *evidence)
{
    const Standstill *standstill = &evidence->header->program->standstill;
    GString *text =
        g_string_new(_("Every thread of the program is waiting with no time-out, so only "
                       "something outside it can end the wait."));
    for (int i = 0; i < MIN(standstill->count, STUCK_THREADS_KEPT); i++)
        g_string_append_printf(text, _(" %s waits at %s."), standstill->some[i].name,
                               standstill->some[i].line->name);
    return g_string_free(text, FALSE);
}

static const char CATCH_IN_TASK[] = "try { work(); }\n"
                                    "catch (RuntimeException e) { log(e); }\n";

static const struct {
    const char *title;
    char *(*evidence)(const Evidence *evidence);
    GeneralAdvice advice;
} wordings[FINDING_KIND_COUNT] = {
    [FINDING_NO_WORKER] = {N_("Tasks get no worker"), no_worker_evidence},
    [FINDING_WAITS_ON_OWN_POOL] = {N_("Tasks wait on tasks in the same pool"), own_pool_evidence,
                                   .advice = {.text = N_("Give the inner tasks a bounded pool of "
                                                         "their own, so that no task waits for "
                                                         "its own pool."),
                                              .java = "pool.submit(() -> "
                                                      "innerPool.submit(child).get());\n"}},
    [FINDING_WAIT_CYCLE] = {N_("Pools wait for each other"), cycle_evidence,
                            .advice = {.text = N_(
                                           "Let the waits go one way only: a pool that is waited "
                                           "for must never wait for the pool that called it.")}},
    [FINDING_STARTS_LATE] =
        {N_("Scheduled tasks start late"), lateness_evidence,
         .advice = {.text = N_("If a run takes longer than its period, no number of threads helps. "
                               "Shorten it, lengthen the period, or use a fixed delay.")}},
    [FINDING_PERIODIC_TASK_DIED] = {N_("A periodic task has died"), death_evidence,
                                    .advice = {.text =
                                                   N_("Catch exceptions inside the task and log "
                                                      "them, so that the next run still comes."),
                                               .java = CATCH_IN_TASK}},
    [FINDING_LOCAL_LEAK] =
        {N_("A ThreadLocal leaked between tasks"), leak_evidence,
         .advice = {.text = N_("Pass the value to the task, set it when the task starts, and "
                               "remove it in a finally block."),
                    .java = "local.set(value);\ntry { work(); } finally { local.remove(); }\n"}},
    [FINDING_WAITS_FOR_RESOURCE] = {N_("Threads only wait for a resource"), resource_evidence},
    [FINDING_WAITS_FOR_PROCESSOR] = {N_("Threads wait for a processor"), processor_evidence},
    [FINDING_MAX_UNREACHABLE] = {N_("Max can never be reached"), unreachable_evidence},
    [FINDING_THREADS_EXHAUSTED] = {N_("The JVM ran out of threads"), exhaustion_evidence},
    [FINDING_QUEUE_GROWS] = {N_("The queue keeps growing"), growth_evidence},
    [FINDING_AT_MAX] = {N_("The pool sits at max"), at_max_evidence},
    [FINDING_LONG_WAITS] = {N_("A backlog made tasks wait long"), spike_evidence},
    [FINDING_AFTER_SHUTDOWN] = {N_("Tasks arrive after shutdown"), after_shutdown_evidence,
                                .advice = {.text = N_("Stop the producers first, and shut the pool "
                                                      "down after them."),
                                           .java = "producer.join();\npool.shutdown();\n"}},
    [FINDING_UNSEEN_FAILURES] =
        {N_("Failures that nobody saw"), unseen_evidence,
         .advice = {.text = N_("Call get() on each future, or use execute() when no "
                               "result is wanted: it prints the stack trace."),
                    .java = "try { future.get(); }\n"
                            "catch (ExecutionException e) { log(e.getCause()); }\n"}},
    [FINDING_LOST_FUTURES] =
        {N_("Futures that will never finish"), dropped_evidence,
         .advice = {.text = N_("Cancel each task that a policy drops, that "
                               "shutdownNow() returns or that you remove, and "
                               "give get() a time-out."),
                    .java = "if (task instanceof Future)\n    ((Future<?>) task).cancel(false);\n"
                            "future.get(5, TimeUnit.SECONDS);\n"}},
    [FINDING_STANDSTILL] = {N_("The program stands still"), standstill_evidence,
                            .advice = {.text = N_(
                                           "Find what should end each wait, and why it never "
                                           "comes. A time-out turns such a hang into an error.")}},
    [FINDING_JVM_STAYS] = {N_("The JVM will not exit"), staying_evidence,
                           .advice = {.text = N_("Shut the pool down when the work is done."),
                                      .java = "pool.shutdown();\n"}},
};

const char *finding_title(FindingKind kind)
{
    return _(wordings[kind].title);
}

char *finding_heading(const Finding *finding)
{
    const TraceHeader *header = finding->evidence.header;
    const char *title = finding_title(finding->kind);
    if (header->pool_count == 1 || finding->kind == FINDING_WAIT_CYCLE)
        return g_strdup(title);
    return g_strdup_printf("%s · %s", pool_label(&header->pools[finding->pool]), title);
}

static const char *place_sentence(const Finding *finding)
{
    static const char *const sentences[FINDING_KIND_COUNT] = {
        [FINDING_WAITS_ON_OWN_POOL] = N_(" A worker calls get() at %s."),
        [FINDING_WAIT_CYCLE] = N_(" A worker calls get() at %s."),
        [FINDING_AT_MAX] = N_(" The first was submitted at %s."),
        [FINDING_AFTER_SHUTDOWN] = N_(" The first was submitted at %s."),
        [FINDING_LOST_FUTURES] = N_(" The first was submitted at %s.")};
    const Evidence *evidence = &finding->evidence;
    if (evidence->line == evidence->header->program->pools[finding->pool].made)
        return _(" The pool is made at %s.");
    return sentences[finding->kind] ? _(sentences[finding->kind]) : NULL;
}

static void add_places(GString *text, const Finding *finding)
{
    const Evidence *evidence = &finding->evidence;
    const TaskFailure *failure = evidence->failure;
    if (failure && failure->offered)
        g_string_append_printf(text, _(" The task was submitted at %s."), failure->offered->name);
    if (failure && failure->text && failure->thrown)
        g_string_append_printf(text, _(" At %s it threw %s"), failure->thrown->name, failure->text);
    else if (failure && failure->text)
        g_string_append_printf(text, _(" It threw %s"), failure->text);
    else if (evidence->line && place_sentence(finding))
        g_string_append_printf(text, place_sentence(finding), evidence->line->name);
}

char *finding_evidence(const Finding *finding)
{
    g_autofree char *words = wordings[finding->kind].evidence(&finding->evidence);
    GString *text = g_string_new(words);
    add_places(text, finding);
    return g_string_free(text, FALSE);
}

GeneralAdvice finding_advice(FindingKind kind)
{
    GeneralAdvice advice = wordings[kind].advice;
    return (GeneralAdvice){.text = advice.text ? _(advice.text) : NULL, .java = advice.java};
}

GeneralAdvice advice_for_finding(const Finding *finding)
{
    if (finding->kind == FINDING_UNSEEN_FAILURES && finding->evidence.is_wrapped)
        return (GeneralAdvice){
            .text =
                _("Call get() on each future, or catch exceptions inside the task and log them."),
            .java = CATCH_IN_TASK};
    return finding_advice(finding->kind);
}
