#include "engine/recording/recording_file.h"

#include "engine/base/read_file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#define MAGIC "poolscope recording "

enum { FIRST_LINE_SIZE = 32, BUFFER_SIZE = 1 << 17, FILE_MODE = 0666 };

G_STATIC_ASSERT(sizeof(Record) == 32);

struct RecordingWriter {
    char *path, *partial;
    gzFile file;
    int64_t time;
    int error;
};

// Converts to little-endian, or from it.
static Record in_file_order(Record record)
{
    record.time = GINT64_TO_LE(record.time);
    record.value = GINT64_TO_LE(record.value);
    record.thread = GUINT32_TO_LE(record.thread);
    record.owner = GUINT32_TO_LE(record.owner);
    record.subject = GUINT32_TO_LE(record.subject);
    return record;
}

// Leaves the descriptor after that line. False unless it is a recording's first line.
static bool read_first_line(int fd, char line[FIRST_LINE_SIZE])
{
    ssize_t size = read(fd, line, FIRST_LINE_SIZE - 1);
    line[MAX(size, 0)] = '\0';
    size_t length = strcspn(line, "\n");
    line[length] = '\0';
    lseek(fd, (off_t)length + 1, SEEK_SET);
    return g_str_has_prefix(line, MAGIC);
}

bool file_is_recording(const char *path)
{
    char line[FIRST_LINE_SIZE];
    int fd = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    bool is_recording = fd >= 0 && read_first_line(fd, line);
    if (fd >= 0)
        close(fd);
    return is_recording;
}

static bool read_exactly(gzFile file, void *buffer, size_t size)
{
    return gzread(file, buffer, (unsigned)size) == (int)size;
}

static bool read_entry(gzFile file, Entry *entry, GString *text)
{
    uint64_t before = (uint64_t)entry->record.time;
    uint32_t length = 0;
    if (!read_exactly(file, &entry->record, sizeof entry->record))
        return false;
    *entry = (Entry){.record = in_file_order(entry->record)};
    entry->record.time = (int64_t)(before + (uint64_t)entry->record.time);
    if (!entry->record.has_text)
        return true;
    if (!read_exactly(file, &length, sizeof length) || GUINT32_FROM_LE(length) > RECORD_TEXT_LIMIT)
        return false;
    g_string_set_size(text, GUINT32_FROM_LE(length));
    entry->text = text->str;
    entry->length = text->len;
    return read_exactly(file, text->str, text->len);
}

// Only at its end does the stream show whether its checksum holds.
static bool read_entries(EntryReader reader, gzFile file, Problem *problem)
{
    g_autoptr(GString) text = g_string_new(NULL);
    Entry entry = {0};
    bool has_ended = false;
    while (!has_ended && read_entry(file, &entry, text)) {
        if (!reader.take(reader.context, &entry, problem))
            return false;
        has_ended = entry.record.kind == RECORD_END;
    }
    bool has_more = gzgetc(file) != -1;
    int error;
    gzerror(file, &error);
    if (error == Z_BUF_ERROR || (error == Z_OK && !has_more && !has_ended))
        return PROBLEM(
            problem, (Place){0},
            N_("the recording is damaged: it is cut short. Copy it again, or record anew"));
    return (error == Z_OK && !has_more) ||
           PROBLEM(problem, (Place){0},
                   N_("the recording is damaged: its bytes have changed since it was saved"));
}

bool recording_file_read(const char *path, EntryReader reader, Problem *problem)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return file_refuse(problem, errno);
    char line[FIRST_LINE_SIZE];
    guint64 version = 0;
    if (read_first_line(fd, line))
        g_ascii_string_to_unsigned(line + strlen(MAGIC), 10, 1, INT_MAX, &version, NULL);
    gzFile file = version == RECORDING_VERSION ? gzdopen(fd, "rb") : NULL;
    if (!file) {
        close(fd);
        return version
                   ? PROBLEM(problem, (Place){0},
                             N_("this recording is of version %s, so it needs a newer poolscope"),
                             number_text((int64_t)version).text)
                   : PROBLEM(problem, (Place){0},
                             N_("the recording is damaged: its first line has no version"));
    }
    gzbuffer(file, BUFFER_SIZE);
    bool is_whole = read_entries(reader, file, problem);
    gzclose(file);
    return is_whole;
}

static bool give_to_recording(void *recording, const Entry *entry, Problem *problem)
{
    return recording_take(recording, entry, problem);
}

bool recording_read(Recording *recording, const char *path, Problem *problem)
{
    return recording_file_read(path, (EntryReader){give_to_recording, recording}, problem);
}

static void free_writer(RecordingWriter *writer)
{
    g_free(writer->path);
    g_free(writer->partial);
    g_free(writer);
}

static bool refuse_to_save(const RecordingWriter *writer, Problem *problem, int error)
{
    return PROBLEM(problem, (Place){0}, N_("the recording cannot be saved as %s: %s"), writer->path,
                   g_strerror(error));
}

RecordingWriter *recording_writer_open(const char *path, Problem *problem)
{
    // A slip such as `--save Main.java` must not cost the user a file.
    GStatBuf status;
    if (g_stat(path, &status) == 0 && !(S_ISREG(status.st_mode) && status.st_size == 0) &&
        !file_is_recording(path)) {
        PROBLEM(problem, (Place){0}, N_("%s exists and is no recording, so it is not replaced"),
                path);
        return NULL;
    }
    RecordingWriter *writer = g_new0(RecordingWriter, 1);
    writer->path = g_strdup(path);
    writer->partial = g_strconcat(path, ".XXXXXX", NULL);
    int fd = g_mkstemp_full(writer->partial, O_WRONLY | O_CLOEXEC, FILE_MODE);
    if (fd < 0) {
        refuse_to_save(writer, problem, errno);
        free_writer(writer);
        return NULL;
    }
    if (dprintf(fd, MAGIC "%d\n", RECORDING_VERSION) < 0)
        writer->error = errno;
    writer->file = gzdopen(fd, "wb1");
    gzbuffer(writer->file, BUFFER_SIZE);
    return writer;
}

static void write_bytes(RecordingWriter *writer, const void *bytes, size_t size)
{
    if (size && !writer->error && gzwrite(writer->file, bytes, (unsigned)size) <= 0)
        writer->error = errno ? errno : EIO;
}

void recording_writer_put(RecordingWriter *writer, const Entry *entry)
{
    Record record = entry->record;
    record.time -= writer->time;
    record.has_text = entry->text != NULL;
    writer->time = entry->record.time;
    record = in_file_order(record);
    write_bytes(writer, &record, sizeof record);
    if (!entry->text)
        return;
    write_bytes(writer, &(uint32_t){GUINT32_TO_LE(entry->length)}, sizeof(uint32_t));
    write_bytes(writer, entry->text, entry->length);
}

bool recording_writer_close(RecordingWriter *writer, Problem *problem)
{
    int error = writer->error;
    if (gzclose(writer->file) != Z_OK && !error)
        error = errno ? errno : EIO;
    if (!error && g_rename(writer->partial, writer->path) != 0)
        error = errno;
    if (error) {
        g_unlink(writer->partial);
        refuse_to_save(writer, problem, error);
    }
    free_writer(writer);
    return !error;
}

void recording_writer_abandon(RecordingWriter *writer)
{
    writer->error = ECANCELED;
    recording_writer_close(writer, &(Problem){0});
}
