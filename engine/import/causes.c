// Why a logged task was rejected, and what to do about it in the settings of the pool's owner.
#include "engine/export/snippet.h"
#include "engine/import/incident.h"

#include <string.h>

// Above this share of active threads, the few idle ones most likely ended a task just afterwards.
enum { NEARLY_ALL_PERCENT = 75 };

static void advise_elasticsearch(ImportedPool *pool, const Incident *incident)
{
    g_autofree char *name = g_utf8_make_valid(incident->name, -1);
    NOTE(pool, NOTE_REMEDY,
         N_("Elasticsearch answers such a request with HTTP 429. Have clients retry with a growing "
            "delay, and send fewer requests at once. If it goes on, add nodes."));
    NOTE(pool, NOTE_REMEDY,
         N_("For short bursts only, raise thread_pool.%s.queue_size in elasticsearch.yml and "
            "restart the node. A longer queue takes memory and makes no request faster."),
         name);
}

static void advise_dubbo(ImportedPool *pool, const Incident *incident)
{
    bool is_consumer = incident->owner == OWNER_DUBBO_CONSUMER;
    NOTE_CODE(
        pool, NOTE_REMEDY,
        g_strdup_printf("dubbo.%s.threads=%d\n", is_consumer ? "consumer" : "protocol",
                        pool->spec.max * 2),
        N_("Find the slow call that holds the threads. If what it waits for can take more, add "
           "threads, for example:"));
    NOTE(pool, NOTE_REMEDY,
         N_("Do not let the caller run the task: Dubbo's caller is the I/O thread, which serves "
            "many connections."));
}

static void advise_threads(ImportedPool *pool, const Incident *incident)
{
    PoolSpec larger = pool->spec;
    larger.core = larger.max = pool->spec.max * 2;
    if (incident->owner == OWNER_SPRING)
        NOTE_CODE(
            pool, NOTE_REMEDY,
            g_strdup_printf("executor.setMaxPoolSize(%d);\nexecutor.setCorePoolSize(%d);\n",
                            larger.max, larger.core),
            N_("If the tasks mostly wait, and what they wait for can take more, add threads. "
               "Spring Boot's own executor has spring.task.execution.pool.max-size and core-size "
               "for this. On a ThreadPoolTaskExecutor, for example:"));
    else
        NOTE_CODE(pool, NOTE_REMEDY, java_setters(&pool->spec, &larger, JDK_8),
                  N_("If the tasks mostly wait, and what they wait for can take more, add threads, "
                     "max first. For example:"));
}

static void advise_room(ImportedPool *pool, const Incident *incident)
{
    NOTE(pool, NOTE_REMEDY,
         incident->owner == OWNER_SPRING
             ? N_("To take a burst, raise the queue's capacity: setQueueCapacity(), or "
                  "spring.task.execution.pool.queue-capacity for Spring Boot's own executor.")
             : N_("To take a burst, build the pool with a longer queue, or with a bounded queue in "
                  "place of a SynchronousQueue."));
}

static void advise(ImportedPool *pool, const Incident *incident, bool was_busy)
{
    if (incident->owner == OWNER_ELASTICSEARCH) {
        advise_elasticsearch(pool, incident);
        return;
    }
    if (incident->owner == OWNER_DUBBO || incident->owner == OWNER_DUBBO_CONSUMER) {
        advise_dubbo(pool, incident);
        return;
    }
    if (was_busy)
        advise_threads(pool, incident);
    advise_room(pool, incident);
    NOTE_CODE(
        pool, NOTE_REMEDY,
        g_strdup_printf(
            "%s.setRejectedExecutionHandler(new ThreadPoolExecutor.CallerRunsPolicy());\n",
            incident->owner == OWNER_SPRING ? "executor" : "pool"),
        N_("If the caller can afford to be slowed down, let it run the task. After a shutdown "
           "this policy drops tasks in silence:"));
}

static void explain_shutdown(ImportedPool *pool, const Incident *incident)
{
    NOTE(pool, NOTE_VERDICT,
         N_("The pool was shut down, so it rejects every task, and resizing will not help."));
    if (strstr(incident->name, "Schedule"))
        NOTE(pool, NOTE_ASSUMED,
             N_("it is a scheduled pool; a plain one stands in, and rejects alike"));
    if (incident->owner == OWNER_PROGRAM)
        NOTE_CODE(
            pool, NOTE_REMEDY,
            g_strdup("pool.shutdown();\npool.awaitTermination(60, TimeUnit.SECONDS);\n"),
            N_("Find what calls shutdown() or close(): a try-with-resources, a closing Spring "
               "context, a method that ends a shared pool. Stop whatever submits tasks, and only "
               "then:"));
    else
        NOTE(
            pool, NOTE_REMEDY,
            N_("The framework shuts this pool down when the application stops. Look earlier in the "
               "log for why it stopped, and stop sending it work before a planned stop."));
}

// execute() counts a worker before the worker joins the set whose size is logged.
static void explain_missing_threads(ImportedPool *pool, const Incident *incident)
{
    NOTE(pool, NOTE_VERDICT,
         N_("Most likely several callers came at once while the pool was starting threads. The "
            "first had taken every place up to max, the queue was full, and the log counts a "
            "thread only once it has been made."));
    NOTE(pool, NOTE_CAUSE,
         N_("The thread factory returned null, so the pool could start no thread."));
    if (incident->owner == OWNER_PROGRAM)
        NOTE_CODE(pool, NOTE_REMEDY, g_strdup("pool.prestartAllCoreThreads();\n"),
                  N_("Start the core threads before the work comes:"));
    advise(pool, incident, false);
}

static void explain_idle_threads(ImportedPool *pool, const Incident *incident)
{
    ShortText active = number_text(incident->active), size = number_text(incident->size);
    bool was_busy = incident->active * 100 >= incident->size * NEARLY_ALL_PERCENT;
    NOTE(pool, NOTE_VERDICT,
         was_busy
             ? N_("Most likely the pool was saturated: %s of its %s threads were still busy when "
                  "the message was written, and the rest had just ended a task.")
             : N_("Most likely a burst filled the pool for a moment. When the message was "
                  "written, %s of its %s threads were active."),
         active.text, size.text);
    if (incident->queued > 0 || incident->capacity > 0) {
        NOTE(pool, NOTE_CAUSE,
             was_busy ? N_("A burst filled the queue faster than the idle threads woke.")
                      : N_("The pool was saturated, and many tasks ended before the message was "
                           "written."));
    } else {
        NOTE(pool, NOTE_VERDICT,
             N_("The log shows no queued task. Either the queue was full and has drained since, or "
                "it is a SynchronousQueue, which holds nothing; the line cannot tell which."));
        NOTE(pool, NOTE_CAUSE,
             N_("With a SynchronousQueue, a missed hand-off: a thread had ended its task, but was "
                "not yet waiting at the queue."));
    }
    advise(pool, incident, was_busy);
}

void incident_explain(ImportedPool *pool, const Incident *incident)
{
    ShortText size = number_text(incident->size);
    if (incident->state != LOGGED_RUNNING) {
        explain_shutdown(pool, incident);
    } else if (incident->size == 0 ||
               (incident->size < incident->max && incident->active == incident->size)) {
        explain_missing_threads(pool, incident);
    } else if (incident->active < incident->size) {
        explain_idle_threads(pool, incident);
    } else {
        NOTE(pool, NOTE_VERDICT,
             incident->queued > 0 || incident->capacity > 0
                 ? N_("The pool was saturated: every thread was busy (%s), and the queue was full.")
                 : N_("The pool was saturated: every thread was busy (%s), and the task found no "
                      "place to wait."),
             size.text);
        advise(pool, incident, true);
    }
}
