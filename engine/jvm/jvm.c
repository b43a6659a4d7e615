#include "engine/jvm/jvm.h"

#include "engine/base/platform.h"
#include "engine/jvm/source_search.h"
#include "engine/recording/recording_file.h"

#include <glib-unix.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

enum { BATCH = 1024, OUTPUT_CHUNK = 1 << 14, PAUSE_MICROSECONDS = 2000, STEP_PAUSE = 200 };

static const Nanos event_delay = 30 * MILLISECOND;
static const Nanos first_dump_after = 300 * MILLISECOND, last_dump_after = 10 * SECOND;
static const Nanos dump_timeout = SECOND, exit_timeout = 3 * SECOND;
// A thread that has not come to its next step by then is in the program's own code.
static const Nanos step_timeout = 150 * MILLISECOND;

typedef enum { JVM_RUNNING, JVM_DUMPING, JVM_EXITING, JVM_KILLED } JvmPhase;

struct Jvm {
    JvmSetup setup;
    JavaProcess process;
    Recording *recording;
    RecordingWriter *writer;
    GHashTable *sought; // the paths of source files
    Problem refusal;    // never read: a record that is refused is simply left out
    Nanos flushed;
    bool has_recorded_cut;
    JvmPhase phase;
    Nanos phase_ends;

    // Threads are dumped ever more seldom while the pools do nothing.
    StepNumber quiet_step;
    Nanos next_dump, dump_gap;
};

static void take(Jvm *jvm, const Entry *entry)
{
    if (recording_take(jvm->recording, entry, &jvm->refusal) && jvm->writer)
        recording_writer_put(jvm->writer, entry);
}

static void add_record(Jvm *jvm, Record record, const char *text)
{
    record.time = record.time ? record.time : nanos_now();
    take(jvm, &(Entry){.record = record, .text = text, .length = text ? strlen(text) : 0});
}

Jvm *jvm_start(const JvmSetup *setup, Recording *recording, Problem *problem)
{
    if (!platform.has_shell) {
        PROBLEM(problem, (Place){0},
                N_("a web page cannot start Java. poolscope in a terminal can, and the recordings "
                   "that it saves open here"));
        return NULL;
    }
    g_autofree Jvm *jvm = g_new(Jvm, 1);
    *jvm = (Jvm){.setup = *setup, .recording = recording, .next_dump = FOREVER};
    if (setup->save_path && !(jvm->writer = recording_writer_open(setup->save_path, problem)))
        return NULL;
    if (!java_process_start(&jvm->process, &setup->launch, problem)) {
        g_clear_pointer(&jvm->writer, recording_writer_abandon);
        return NULL;
    }
    jvm->sought = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    jvm->phase_ends = setup->limit ? nanos_now() + setup->limit : FOREVER;
    g_autofree char *command = g_strjoinv(" ", (char **)setup->launch.arguments);
    add_record(jvm, (Record){.kind = RECORD_COMMAND}, command);
    return g_steal_pointer(&jvm);
}

// The record gives the stream and its length. False if the deadline came first.
static bool take_output(Jvm *jvm, Record record, Nanos deadline)
{
    char bytes[OUTPUT_CHUNK + 1];
    OutputFile *file = &jvm->process.outputs[record.subject == STDERR_FILENO];
    for (size_t size; (size = output_file_read(file, record.value, bytes, OUTPUT_CHUNK));) {
        bytes[size] = '\0';
        take(jvm, &(Entry){.record = record, .text = bytes, .length = size});
        if (size == OUTPUT_CHUNK && nanos_now() > deadline)
            return false;
    }
    return true;
}

static void seek_source(Jvm *jvm, const Entry *line)
{
    if (!line->text || !g_hash_table_add(jvm->sought, g_strdup(line->text)))
        return;
    g_autofree char *source = source_search(jvm->setup.launch.arguments, line->text);
    g_autofree char *text = source ? g_strconcat(line->text, "\n", source, NULL) : NULL;
    if (text && strlen(text) <= RECORD_TEXT_LIMIT)
        add_record(jvm, (Record){.kind = RECORD_SOURCE, .time = line->record.time}, text);
}

// Returns the slot after it.
static uint64_t read_text(const Channel *channel, uint64_t slot, char text[CHANNEL_TEXT_LIMIT])
{
    for (size_t at = 0; at < CHANNEL_TEXT_LIMIT; at += sizeof(Record))
        if (memchr(memcpy(text + at, &channel->ring[slot++ % CHANNEL_RECORDS], sizeof(Record)), 0,
                   sizeof(Record)))
            break;
    text[CHANNEL_TEXT_LIMIT - 1] = '\0';
    return slot;
}

static uint64_t take_record(Jvm *jvm, uint64_t slot)
{
    const Channel *channel = jvm->process.channel;
    char text[CHANNEL_TEXT_LIMIT];
    Entry entry = {.record = channel->ring[slot++ % CHANNEL_RECORDS]};
    if (entry.record.has_text) {
        slot = read_text(channel, slot, text);
        entry.text = text;
        entry.length = strlen(text);
    }
    if (entry.record.kind == RECORD_LINE)
        seek_source(jvm, &entry);
    if (entry.record.kind == RECORD_DUMP_END && jvm->phase == JVM_DUMPING)
        jvm->phase_ends = 0;
    if (entry.record.kind == RECORD_OUTPUT)
        take_output(jvm, entry.record, FOREVER);
    else
        take(jvm, &entry);
    return slot;
}

// Takes the records that are in the ring now. False if the deadline came first.
static bool take_records(Jvm *jvm, Nanos deadline)
{
    Channel *channel = jvm->process.channel;
    for (uint64_t slot = channel->read, end = channel->written; slot < end;) {
        for (uint64_t pause = MIN(slot + BATCH, end); slot < pause;)
            slot = take_record(jvm, slot);
        channel->read = slot;
        if (slot < end && nanos_now() > deadline)
            return false;
    }
    return true;
}

static void dump_when_quiet(Jvm *jvm, Nanos now)
{
    const RecordingState *state = recording_state(jvm->recording);
    if (state->steps != jvm->quiet_step) {
        jvm->quiet_step = state->steps;
        jvm->dump_gap = first_dump_after;
    } else if (now >= jvm->next_dump) {
        jvm->process.channel->wants_dump = true;
        jvm->dump_gap = MIN(2 * jvm->dump_gap, last_dump_after);
    } else {
        return;
    }
    jvm->next_dump = now + jvm->dump_gap;
}

static void cut_recording(Jvm *jvm)
{
    atomic_compare_exchange_strong(&jvm->process.channel->cut, &(int){CUT_NONE}, CUT_ON_REQUEST);
}

// The recording ends with a dump of the threads as they were, before the signal disturbs them.
static void escalate_stop(Jvm *jvm)
{
    jvm->phase++;
    if (jvm->phase == JVM_DUMPING) {
        jvm->process.channel->wants_dump = true;
        jvm->phase_ends = jvm->process.channel->cut ? 0 : nanos_now() + dump_timeout;
    } else if (jvm->phase == JVM_EXITING) {
        cut_recording(jvm);
        java_process_signal(&jvm->process, SIGTERM);
        jvm->phase_ends = nanos_now() + exit_timeout;
    } else {
        java_process_signal(&jvm->process, SIGKILL);
        jvm->phase_ends = FOREVER;
    }
}

void jvm_stop(Jvm *jvm)
{
    if (jvm->phase == JVM_RUNNING)
        escalate_stop(jvm);
}

bool jvm_is_stopping(const Jvm *jvm)
{
    return jvm->phase != JVM_RUNNING;
}

Nanos jvm_clock(const Jvm *jvm)
{
    const RecordingState *state = recording_state(jvm->recording);
    return state->ending ? state->time : jvm->flushed - state->origin;
}

pid_t jvm_process_id(const Jvm *jvm)
{
    return jvm->process.pid;
}

// The exit, the cut and the output's length are looked at before the records are read, and recorded
// after them. So none comes ahead of a record that was written before it.
static bool catch_up(Jvm *jvm, Nanos deadline)
{
    JavaProcess *process = &jvm->process;
    bool has_ended = java_process_has_ended(process);
    RecordingCut cut = process->channel->cut;
    off_t lengths[] = {output_file_size(&process->outputs[0]),
                       output_file_size(&process->outputs[1])};
    Nanos now = nanos_now();
    if (!take_records(jvm, deadline))
        return false;
    if (cut && !jvm->has_recorded_cut)
        add_record(jvm, (Record){.kind = RECORD_CUT, .subject = cut}, NULL);
    jvm->has_recorded_cut = cut;
    for (uint32_t i = 0; i < G_N_ELEMENTS(lengths); i++) {
        Record output = {.kind = RECORD_OUTPUT, .time = now, .subject = i + 1, .value = lengths[i]};
        if (!take_output(jvm, output, deadline))
            return false;
    }
    jvm->flushed = now - event_delay;
    recording_flush(jvm->recording, jvm->flushed);
    if (has_ended)
        add_record(jvm,
                   (Record){.kind = RECORD_END,
                            .subject = jvm->phase >= JVM_EXITING ? END_STOPPED : END_EXITED,
                            .value = process->exit_status},
                   NULL);
    return true;
}

bool jvm_work(Jvm *jvm, Nanos duration)
{
    const RecordingState *state = recording_state(jvm->recording);
    if (state->has_ended)
        return false;
    bool has_caught_up = catch_up(jvm, nanos_add(nanos_now(), duration));
    Nanos now = nanos_now();
    if (state->cut == CUT_AT_LIMIT)
        cut_recording(jvm);
    if (now >= jvm->phase_ends)
        escalate_stop(jvm);
    dump_when_quiet(jvm, now);
    const Channel *channel = jvm->process.channel;
    return !has_caught_up || channel->written - channel->read > CHANNEL_RECORDS / 4;
}

bool jvm_wait(Jvm *jvm)
{
    if (!jvm_work(jvm, event_delay))
        g_usleep(PAUSE_MICROSECONDS);
    return !recording_state(jvm->recording)->has_ended;
}

bool jvm_release(Jvm *jvm, ThreadId thread)
{
    take_records(jvm, FOREVER);
    uint32_t id = recording_held_thread(jvm->recording, thread);
    if (!id)
        return false;
    recording_note_turn(jvm->recording, id);
    jvm->process.channel->turn = id;
    Nanos deadline = nanos_now() + step_timeout;
    // The channel holds only one turn, so the thread must have taken it before the next is given.
    while ((jvm->process.channel->turn && !jvm->process.channel->cut &&
            nanos_now() < deadline + exit_timeout && !java_process_has_ended(&jvm->process)) ||
           (recording_is_under_way(jvm->recording, id) && nanos_now() < deadline)) {
        g_usleep(STEP_PAUSE);
        take_records(jvm, FOREVER);
    }
    take_records(jvm, FOREVER);
    recording_flush(jvm->recording, nanos_now());
    return true;
}

bool jvm_takes_input(const Jvm *jvm)
{
    return jvm->process.input >= 0 && jvm->process.pid;
}

bool jvm_type(Jvm *jvm, const char *text)
{
    int *input = &jvm->process.input;
    if (!text) {
        close(*input);
        *input = -1;
        return true;
    }
    g_unix_set_fd_nonblocking(*input, TRUE, NULL);
    void (*before)(int) = signal(SIGPIPE, SIG_IGN);
    bool is_written = write(*input, text, strlen(text)) == (ssize_t)strlen(text);
    signal(SIGPIPE, before);
    return is_written;
}

bool jvm_close(Jvm *jvm, Problem *problem)
{
    const RecordingState *state = recording_state(jvm->recording);
    cut_recording(jvm);
    if (!state->has_ended)
        catch_up(jvm, FOREVER);
    java_process_clear(&jvm->process);
    if (!state->has_ended)
        add_record(jvm, (Record){.kind = RECORD_END, .subject = END_LEFT_RUNNING}, NULL);
    bool is_saved = !jvm->writer || recording_writer_close(jvm->writer, problem);
    g_hash_table_unref(jvm->sought);
    g_free(jvm);
    return is_saved;
}
