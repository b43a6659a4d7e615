#include "engine/recording/translator.h"

#include <string.h>

// Fewer than a StepNumber can count, by more than one record can add.
static const StepNumber step_limit = 4000000000U;

static void clear_notice(void *notice)
{
    g_free(((Notice *)notice)->name);
}

// The version that the captions and listings follow: the latest that is not newer, but 11 for 9
// and 10.
static Jdk nearest_jdk(uint32_t version)
{
    for (int i = JDK_VERSION_COUNT - 1; jdk_versions[i] > JDK_8; i--)
        if (version >= jdk_versions[i])
            return jdk_versions[i];
    return version > JDK_8 ? JDK_11 : JDK_8;
}

// For a step that is about no pool in particular.
static Step step_of(Recording *recording, JavaThread *thread, const Record *record)
{
    Nanos now = bounded_time(record->time - recording->state.origin);
    return (Step){.recording = recording,
                  .record = record,
                  .thread = thread,
                  .pool = thread->pool ? thread->pool : recording->pools,
                  .now = MAX(now, recording->state.time)};
}

static void end_thread(Recording *recording, const Record *record)
{
    JavaThread *thread = thread_find(recording, record->thread);
    recording->state.main_has_ended |= record->thread == recording->main_thread;
    if (!thread)
        return;
    if (thread->id && thread->id != recording->other_threads && !recording->state.ending) {
        Step step = step_of(recording, thread, record);
        Event *event = EMIT_AT(&step, SITE_SCRIPT_END, RESULT_YES, FACT_NONE);
        event->has_ended = true;
        event->step.next = SITE_NONE;
    }
    thread_forget(recording, thread);
}

static void halt(Recording *recording, const Record *record, Ending ending)
{
    if (recording->state.ending)
        return;
    recording->state.ending = ending;
    recording->program->is_over = true;
    if (!recording->header->pool_count)
        return;
    JavaThread nobody = {.id = thread_id(THREAD_SCRIPT, 0),
                         .frames = g_array_new(FALSE, FALSE, sizeof(TaskFrame))};
    Step step = step_of(recording, &nobody, record);
    release_events(recording, recording->state.steps);
    bool was_quiet = recording->program->is_quiet;
    EMIT_AT(&step, SITE_JVM_HALT, RESULT_YES, FACT_HALTED, .exit.ending = ending);
    recording->program->is_quiet = was_quiet;
    g_array_unref(nobody.frames);
    if (ending != ENDING_JVM_EXIT)
        return;
    recording->program->standstill.count = 0;
    for (int i = 0; i < recording->header->pool_count; i++)
        recording->program->pools[i].holds_jvm = false;
}

static void cut(Recording *recording, const Record *record, RecordingCut reason)
{
    if (!recording->state.ending)
        recording->state.cut = reason;
    halt(recording, record, ENDING_UNRECORDED);
}

static void print(Recording *recording, const Entry *entry)
{
    bool is_error = entry->record.subject == 2;
    if (!entry->text)
        return;
    java_program_print(recording->program, recording->state.steps, is_error, entry->text,
                       entry->length);
    if (recording->setup.on_output)
        recording->setup.on_output(recording->setup.observer.context, is_error, entry->text,
                                   entry->length);
}

static void take_throwable(Recording *recording, const Entry *entry)
{
    enum { LONGEST_MESSAGE = 300 };
    TaskFailure *thrown = &thread_find_or_add(recording, entry->record.thread)->thrown;
    g_free(thrown->text);
    *thrown = (TaskFailure){.text = plain_name(entry->text, LONGEST_MESSAGE),
                            .thrown = line_numbered(recording, entry->record.subject)};
}

static void name_thread(Recording *recording, const Entry *entry)
{
    threads_forget_idle(recording);
    JavaThread *thread = thread_find_or_add(recording, entry->record.thread);
    g_free(thread->name);
    thread->name = plain_name(entry->text, NAME_LIMIT);
}

static void take_program_record(Recording *recording, const Entry *entry)
{
    enum { LONGEST_COMMAND = 1000, HIGHEST_JDK = 999 };
    const Record *record = &entry->record;
    RecordingState *state = &recording->state;
    switch ((RecordKind)record->kind) {
    case RECORD_COMMAND:
        g_free(state->command);
        state->command = plain_name(entry->text, LONGEST_COMMAND);
        break;
    case RECORD_START:
        state->has_started = true;
        recording->main_thread = record->thread;
        recording->program->jdk = state->jdk = (int)MIN(record->subject, HIGHEST_JDK);
        recording->header->jdk = nearest_jdk(record->subject);
        break;
    case RECORD_END:
        halt(recording, record, ENDING_JVM_EXIT);
        release_events(recording, state->steps);
        state->has_ended = true;
        state->end = record->subject;
        state->exit_status = (uint8_t)record->value;
        break;
    case RECORD_CUT:
        cut(recording, record, record->subject);
        break;
    case RECORD_EXITING:
        halt(recording, record, ENDING_JVM_EXIT);
        break;
    case RECORD_NOTICE:
        add_notice(recording, record->subject, entry->text);
        break;
    case RECORD_OUTPUT:
        print(recording, entry);
        break;
    case RECORD_SOURCE:
        source_add(recording, entry->text ? entry->text : "");
        break;
    case RECORD_LINE:
        line_add(recording, entry);
        break;
    case RECORD_THREAD:
        name_thread(recording, entry);
        break;
    case RECORD_THREAD_END:
        end_thread(recording, record);
        break;
    case RECORD_THROWABLE:
        take_throwable(recording, entry);
        break;
    case RECORD_DUMP_THREAD:
        dump_add_thread(recording, entry);
        break;
    default:
        if (!state->ending)
            dump_end(recording, record);
    }
}

static void take_in_order(void *context, const Entry *entry)
{
    Recording *recording = context;
    const Record *record = &entry->record;
    if (record->kind <= RECORD_DUMP_END) {
        take_program_record(recording, entry);
        return;
    }
    if (recording->state.tasks >= TASK_LIMIT || recording->state.steps >= step_limit)
        cut(recording, record, CUT_AT_LIMIT);
    if (recording->state.ending)
        return;
    if (record->kind <= RECORD_POOL &&
        (record->phase == PHASE_BEGIN || record->kind >= RECORD_QUEUE))
        pool_take_part(recording, entry);
    else
        translate(recording, entry);
}

Recording *recording_new(RecordingSetup setup)
{
    Recording *recording = g_new0(Recording, 1);
    recording->setup = setup;
    recording->state.command = g_strdup("");
    recording->state.notices = g_array_new(FALSE, FALSE, sizeof(Notice));
    g_array_set_clear_func(recording->state.notices, clear_notice);
    recording->sequencer = sequencer_new(take_in_order, recording);
    registry_begin(recording);
    return recording;
}

void recording_free(Recording *recording)
{
    if (!recording)
        return;
    sequencer_free(recording->sequencer);
    registry_clear(recording);
    g_array_unref(recording->state.notices);
    g_free(recording->state.command);
    g_free(recording);
}

const TraceHeader *recording_header(const Recording *recording)
{
    return recording->header;
}

const RecordingState *recording_state(const Recording *recording)
{
    return &recording->state;
}

static bool is_well_formed(const Record *record)
{
    if (record->kind == RECORD_NONE || record->kind >= RECORD_KIND_COUNT ||
        record->phase > PHASE_HELD || record->time < 0)
        return false;
    if (record->kind == RECORD_END)
        return record->subject < END_COUNT;
    if (record->kind == RECORD_CUT)
        return record->subject < CUT_COUNT;
    return record->kind != RECORD_NOTICE || record->subject < NOTICE_COUNT;
}

bool recording_take(Recording *recording, const Entry *entry, Problem *problem)
{
    if (!is_well_formed(&entry->record) || recording->state.has_ended)
        return PROBLEM(
            problem, (Place){0},
            N_("the recording is damaged: it holds a record that no JVM could have made"));
    if (entry->record.kind == RECORD_END)
        sequencer_pass_time(recording->sequencer, INT64_MAX);
    sequencer_take(recording->sequencer, entry);
    if (entry->record.kind == RECORD_END)
        sequencer_pass_time(recording->sequencer, INT64_MAX);
    return true;
}

void recording_flush(Recording *recording, int64_t until)
{
    sequencer_pass_time(recording->sequencer, until);
    StepNumber last = recording->state.steps;
    while (last > recording->steps_released &&
           pending_event(recording, last)->time > until - recording->state.origin)
        last--;
    release_events(recording, last);
}

uint32_t recording_held_thread(const Recording *recording, ThreadId thread)
{
    const JavaThread *best = NULL;
    GHashTableIter each;
    g_hash_table_iter_init(&each, recording->threads);
    for (void *value; !recording->state.ending && g_hash_table_iter_next(&each, NULL, &value);) {
        const JavaThread *one = value;
        if (one->held_as && !one->waits && (!thread || one->id == thread) &&
            (!best || one->held_as < best->held_as))
            best = one;
    }
    return best ? best->java_id : 0;
}

bool recording_is_under_way(const Recording *recording, uint32_t java_thread)
{
    const JavaThread *thread =
        g_hash_table_lookup(recording->threads, GUINT_TO_POINTER(java_thread));
    return thread && thread->id && !thread->held_as && !thread->waits && !recording->state.ending;
}

void recording_note_turn(Recording *recording, uint32_t java_thread)
{
    thread_find_or_add(recording, java_thread)->held_as = 0;
}
