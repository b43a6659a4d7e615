#include "tests/support/pty.h"

#include "tests/support/key_names.h"
#include "tests/support/test.h"
#include "tui/text/text.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>
#include <vterm.h>
#ifdef __APPLE__
#include <util.h>
#else
#include <pty.h>
#endif

#define CLEAR_SCREEN "\033[H\033[J" // for the TERM of home_environment()

// Only a program that hangs takes this long, even under a sanitizer on a busy machine.
enum { HANG_SECONDS = 90 };
enum { DEFAULT_WIDTH = 80, DEFAULT_HEIGHT = 24, CANNOT_START = 127, READ_BYTES = 16384 };

struct Pty {
    pid_t pid;
    int master; // -1 once hung up
    bool ended;
    int status;
    VTerm *vterm;
    VTermScreen *screen;
    int width, height;
    const char *encoding;
    GString *unconverted;
    GString *output;
    size_t interpreted; // how much of the output libvterm has had
    GString *text;
};

Pty *pty_start(const PtyOptions *options)
{
    Pty *pty = g_new(Pty, 1);
    *pty = (Pty){
        .width = options->width ? options->width : DEFAULT_WIDTH,
        .height = options->height ? options->height : DEFAULT_HEIGHT,
        .encoding = options->encoding,
        .unconverted = g_string_new(NULL),
        .output = g_string_new(NULL),
        .text = g_string_new(NULL),
    };
    pty->vterm = vterm_new(pty->height, pty->width);
    vterm_set_utf8(pty->vterm, true);
    pty->screen = vterm_obtain_screen(pty->vterm);
    vterm_screen_enable_altscreen(pty->screen, true);
    vterm_screen_reset(pty->screen, true);

    g_auto(GStrv) argv = process_argv(options->program, options->arguments);
    g_auto(GStrv) environment = home_environment(options->environment);
    struct winsize size = {.ws_row = pty->height, .ws_col = pty->width};
    pty->pid = forkpty(&pty->master, NULL, NULL, &size);
    if (pty->pid == 0) {
        process_reset_signals();
        execve(argv[0], argv, environment);
        _exit(CANNOT_START);
    }
    assert_true(pty->pid > 0);
    fcntl(pty->master, F_SETFD, FD_CLOEXEC);
    fcntl(pty->master, F_SETFL, O_NONBLOCK);
    return pty;
}

// Leaves an unfinished character for the next time.
static void convert_output(Pty *pty)
{
    gsize taken = 0;
    g_autofree char *text = g_convert(pty->unconverted->str, (gssize)pty->unconverted->len, "UTF-8",
                                      pty->encoding, &taken, NULL, NULL);
    if (!text)
        fail_msg("The program wrote what is not %s: %s", pty->encoding,
                 pty->unconverted->str + taken);
    g_string_append(pty->output, text);
    g_string_erase(pty->unconverted, 0, (gssize)taken);
}

// libvterm loses a character that is split between two writes.
static void interpret_output(Pty *pty)
{
    const char *start = pty->output->str + pty->interpreted;
    const char *end = pty->output->str + pty->output->len;
    const char *last = g_utf8_find_prev_char(start, end);
    if (last && g_utf8_next_char(last) > end)
        end = last;
    pty->interpreted += vterm_input_write(pty->vterm, start, end - start);
}

// Takes in what the program writes next. False once it has ended, or at the deadline.
static bool read_output(Pty *pty, short also_wait_for, int64_t deadline)
{
    struct pollfd watched = {.fd = pty->master, .events = POLLIN | also_wait_for};
    int64_t left_ms = (deadline - g_get_monotonic_time()) / G_TIME_SPAN_MILLISECOND;
    if (pty->master < 0 || left_ms <= 0 || poll(&watched, 1, (int)left_ms) == 0)
        return false;
    char bytes[READ_BYTES];
    size_t before = pty->output->len;
    ssize_t length;
    while ((length = read(pty->master, bytes, sizeof bytes)) > 0)
        g_string_append_len(pty->encoding ? pty->unconverted : pty->output, bytes, length);
    bool still_open = length < 0 && errno == EAGAIN;
    if (pty->encoding)
        convert_output(pty);
    interpret_output(pty);
    return still_open || pty->output->len > before;
}

static int64_t hang_deadline(void)
{
    return g_get_monotonic_time() + HANG_SECONDS * G_TIME_SPAN_SECOND;
}

int pty_wait_for_exit(Pty *pty)
{
    if (pty->ended)
        return pty->status;
    int64_t deadline = hang_deadline();
    while (read_output(pty, 0, deadline))
        continue;
    bool hangs = deadline - g_get_monotonic_time() < G_TIME_SPAN_SECOND;
    if (hangs)
        kill(pty->pid, SIGKILL);
    int wait_status = 0;
    waitpid(pty->pid, &wait_status, 0);
    pty->ended = true;
    pty->status = process_shell_status(wait_status);
    if (hangs)
        fail_msg("The program did not end, and shows:\n%s", pty_screen(pty));
    return pty->status;
}

void pty_free(Pty *pty)
{
    if (!pty->ended)
        kill(pty->pid, SIGINT); // an orderly end lets the leak check run
    pty_wait_for_exit(pty);
    pty_hang_up(pty);
    g_autofree char *output = g_string_free(pty->output, FALSE);
    vterm_free(pty->vterm);
    g_string_free(pty->unconverted, TRUE);
    g_string_free(pty->text, TRUE);
    g_free(pty);
    process_assert_no_sanitizer_report(output);
}

void pty_type(Pty *pty, const char *text)
{
    while (*text) {
        ssize_t written = write(pty->master, text, strlen(text));
        if (written > 0)
            text += written;
        else // the program may be waiting for us to read
            assert_true(errno == EAGAIN && read_output(pty, POLLOUT, hang_deadline()));
    }
}

void pty_press(Pty *pty, const char *keys)
{
    g_autofree char *bytes = key_names_to_bytes(keys);
    pty_type(pty, bytes);
}

void pty_paste(Pty *pty, const char *text)
{
    g_autofree char *bytes = g_strconcat("\033[200~", text, "\033[201~", NULL);
    pty_type(pty, bytes);
}

void pty_click(Pty *pty, const char *text)
{
    PtyCell cell = pty_find(pty, text);
    g_autofree char *bytes = g_strdup_printf("\033[<0;%d;%dM\033[<0;%d;%dm", cell.x + 1, cell.y + 1,
                                             cell.x + 1, cell.y + 1);
    pty_type(pty, bytes);
}

void pty_resize(Pty *pty, int width, int height)
{
    pty->width = width;
    pty->height = height;
    vterm_set_size(pty->vterm, height, width);
    ioctl(pty->master, TIOCSWINSZ, &(struct winsize){.ws_row = height, .ws_col = width});
}

void pty_hang_up(Pty *pty)
{
    if (pty->master >= 0)
        close(pty->master);
    pty->master = -1;
}

// False if it never holds.
static bool wait_until(Pty *pty, bool (*holds)(Pty *pty, const void *data), const void *data)
{
    int64_t deadline = hang_deadline();
    while (!holds(pty, data)) {
        if (!read_output(pty, 0, deadline))
            return false;
    }
    return true;
}

static bool shows(Pty *pty, const void *text)
{
    return strstr(pty_screen(pty), text) != NULL;
}

static bool lacks(Pty *pty, const void *text)
{
    return !shows(pty, text);
}

void pty_wait_for_text(Pty *pty, const char *text, bool wanted, const char *file, int line)
{
    wait_until(pty, wanted ? shows : lacks, text);
    test_check_part(pty_screen(pty), text, wanted, file, line);
}

// Whether the screen has been cleared since so many bytes of output, and drawn down to its footer.
static bool is_redrawn_since(Pty *pty, const void *offset)
{
    return strstr(pty->output->str + *(const size_t *)offset, CLEAR_SCREEN) &&
           *pty_row(pty, pty->height - 1);
}

// Ctrl-L waits behind the keys before it, so the frame that answers it shows what they all did.
static void catch_up(Pty *pty)
{
    bool has_started = wait_until(pty, is_redrawn_since, &(size_t){0});
    size_t offset = pty->output->len;
    pty_press(pty, "C-l");
    if (!has_started || !wait_until(pty, is_redrawn_since, &offset))
        fail_msg("The program does not redraw its screen:\n%s", pty_screen(pty));
}

void pty_press_until(Pty *pty, const char *key, const char *text)
{
    enum { MOST_PRESSES = 1000 };
    catch_up(pty);
    for (int i = 0; i < MOST_PRESSES && !shows(pty, text); i++) {
        pty_press(pty, key);
        catch_up(pty);
    }
    assert_contains(pty_screen(pty), text);
}

void pty_select(Pty *pty, const char *label)
{
    g_autofree char *marked = g_strconcat("▶ ", label, NULL);
    pty_press_until(pty, "Down", marked);
}

static VTermScreenCell cell_at(const Pty *pty, int x, int y)
{
    VTermScreenCell cell = {0};
    vterm_screen_get_cell(pty->screen, (VTermPos){.row = y, .col = x}, &cell);
    return cell;
}

static void append_row(Pty *pty, int y)
{
    GString *text = pty->text;
    for (int x = 0; x < pty->width; x++) {
        gunichar character = cell_at(pty, x, y).chars[0];
        if (g_unichar_validate(character)) // the right half of a wide character is not
            g_string_append_unichar(text, character ? character : ' ');
    }
    while (text->len > 0 && text->str[text->len - 1] == ' ')
        g_string_truncate(text, text->len - 1);
}

const char *pty_row(Pty *pty, int y)
{
    g_string_truncate(pty->text, 0);
    append_row(pty, y);
    return pty->text->str;
}

const char *pty_screen(Pty *pty)
{
    g_string_truncate(pty->text, 0);
    for (int y = 0; y < pty->height; y++) {
        append_row(pty, y);
        g_string_append_c(pty->text, '\n');
    }
    return pty->text->str;
}

const char *pty_output(const Pty *pty)
{
    return pty->output->str;
}

static int colour_number(VTermColor colour)
{
    bool is_default = VTERM_COLOR_IS_DEFAULT_FG(&colour) || VTERM_COLOR_IS_DEFAULT_BG(&colour);
    return is_default ? -1 : colour.indexed.idx;
}

PtyCell pty_find(Pty *pty, const char *text)
{
    pty_wait_for(pty, text);
    int y = 0;
    while (y < pty->height - 1 && !strstr(pty_row(pty, y), text))
        y++;
    const char *row = pty_row(pty, y);
    const char *found = strstr(row, text);
    assert_non_null(found);
    int x = text_width(row) - text_width(found);
    VTermScreenCell cell = cell_at(pty, x, y);
    return (PtyCell){
        .x = x,
        .y = y,
        .foreground = colour_number(cell.fg),
        .background = colour_number(cell.bg),
        .reverse = cell.attrs.reverse,
    };
}

// Whether the first of two opposite codes was the last to be sent.
static bool sent_last(const Pty *pty, const char *code, const char *opposite)
{
    const char *last = g_strrstr(pty->output->str, code);
    return last && !strstr(last, opposite);
}

PtyModes pty_modes(const Pty *pty)
{
    struct termios modes = {0};
    tcgetattr(pty->master, &modes);
    return (PtyModes){
        .alternate_screen = sent_last(pty, "\033[?1049h", "\033[?1049l"),
        .cursor_hidden = sent_last(pty, "\033[?25l", "\033[?25h"),
        .mouse = sent_last(pty, "\033[?1000h", "\033[?1000l"),
        .paste_brackets = sent_last(pty, "\033[?2004h", "\033[?2004l"),
        .raw = (modes.c_lflag & (ICANON | ECHO)) != (ICANON | ECHO),
    };
}

pid_t pty_pid(const Pty *pty)
{
    return pty->pid;
}
