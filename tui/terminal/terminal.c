#include "tui/terminal/terminal.h"

#include "tui/terminal/display.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#define PASTE_ON "\033[?2004h"
#define PASTE_OFF "\033[?2004l"
#define MOUSE_ON "\033[?1000h\033[?1006h"
#define MOUSE_OFF "\033[?1006l\033[?1000l"
#define ASK_BACKGROUND "\033]11;?\033\\"

// A program that is too busy to notice a request to end is ended after this long.
enum { GRACE_SECONDS = 3, CRASH_STACK_BYTES = 64 * 1024 };

static const int noted_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGTSTP, SIGCONT, SIGWINCH};
static const int fatal_signals[] = {SIGSEGV, SIGBUS,  SIGILL,  SIGFPE,
                                    SIGTRAP, SIGABRT, SIGQUIT, SIGALRM};

static struct {
    struct termios shell_modes;
    struct sigaction shell_actions[NSIG];
    char leave_codes[256];
    int signal_pipe[2];
    atomic_bool borrowed;
    atomic_int end_signal;
    bool mouse;
} terminal;

static void send_codes(const char *codes)
{
    while (write(STDOUT_FILENO, codes, strlen(codes)) < 0 && errno == EINTR)
        continue;
}

void terminal_emergency_restore(void)
{
    if (atomic_exchange(&terminal.borrowed, false)) {
        send_codes(terminal.leave_codes);
        tcsetattr(STDIN_FILENO, TCSAFLUSH, &terminal.shell_modes);
    }
}

static void on_fatal_signal(int number)
{
    terminal_emergency_restore();
    // With the terminal given back there is no going on, even if the shell ignores this signal.
    if (terminal.shell_actions[number].sa_handler == SIG_IGN)
        signal(number, SIG_DFL);
    else
        sigaction(number, &terminal.shell_actions[number], NULL);
    raise(number);
}

static void on_noted_signal(int number)
{
    int saved_errno = errno;
    if (number == SIGINT || number == SIGTERM || number == SIGHUP) {
        if (atomic_exchange(&terminal.end_signal, number) == 0)
            alarm(GRACE_SECONDS);
    }
    // If the pipe is full, the loop has been woken already.
    ssize_t written G_GNUC_UNUSED = write(terminal.signal_pipe[1], &(char){(char)number}, 1);
    errno = saved_errno;
}

// With NULL for the handler, puts back what was there before.
static void set_handlers(const int *numbers, size_t count, void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART | SA_ONSTACK};
    for (size_t i = 0; i < count; i++) {
        struct sigaction *before = &terminal.shell_actions[numbers[i]];
        sigaction(numbers[i], handler ? &action : before, handler ? before : NULL);
    }
}

static void catch_signals(void)
{
    // An overflowing stack leaves a handler no room of its own.
    static char crash_stack[CRASH_STACK_BYTES];
    stack_t stack;
    if (sigaltstack(NULL, &stack) == 0 && (stack.ss_flags & SS_DISABLE))
        sigaltstack(&(stack_t){.ss_sp = crash_stack, .ss_size = sizeof crash_stack}, NULL);

    g_unix_open_pipe(terminal.signal_pipe, FD_CLOEXEC, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(terminal.signal_pipe); i++)
        g_unix_set_fd_nonblocking(terminal.signal_pipe[i], TRUE, NULL);
    set_handlers(noted_signals, G_N_ELEMENTS(noted_signals), on_noted_signal);
    set_handlers(fatal_signals, G_N_ELEMENTS(fatal_signals), on_fatal_signal);
}

static void release_signals(void)
{
    alarm(0);
    set_handlers(noted_signals, G_N_ELEMENTS(noted_signals), NULL);
    set_handlers(fatal_signals, G_N_ELEMENTS(fatal_signals), NULL);
    close(terminal.signal_pipe[0]);
    close(terminal.signal_pipe[1]);
}

static void borrow(void)
{
    struct termios modes = terminal.shell_modes;
    modes.c_lflag = (modes.c_lflag & ~(tcflag_t)(ICANON | ECHO | IEXTEN)) | ISIG;
    modes.c_lflag |= NOFLSH; // or Ctrl-C could take a key from between poll() and read()
    modes.c_iflag &= ~(tcflag_t)(ICRNL | IXON);  // a stray Ctrl-S would look like a hang
    modes.c_oflag &= ~(tcflag_t)(OPOST | ONLCR); // or the system passes a frame on piece by piece
    modes.c_cc[VMIN] = 1;
    modes.c_cc[VTIME] = 0;
    terminal.borrowed = true;
    tcsetattr(STDIN_FILENO, TCSANOW, &modes);
    display_keep_modes();
    send_codes(terminal.mouse ? PASTE_ON MOUSE_ON : PASTE_ON);
}

static void give_back(void)
{
    send_codes(terminal.mouse ? PASTE_OFF MOUSE_OFF : PASTE_OFF);
    display_leave();
    // Unread keys and replies would otherwise land on the shell's command line.
    tcsetattr(STDIN_FILENO, TCSAFLUSH, &terminal.shell_modes);
    terminal.borrowed = false;
}

static void learn_background(void)
{
    const char *colours = getenv("COLORFGBG");
    if (colours)
        theme_set_light_background(g_str_has_suffix(colours, ";15") ||
                                   g_str_has_suffix(colours, ";7"));
    // Consoles and hardware terminals would print the question.
    const char *name = getenv("TERM");
    if (name && (strstr(name, "256color") || g_str_has_prefix(name, "xterm") ||
                 g_strv_contains((const char *[]){"alacritty", "foot", "wezterm", NULL}, name)))
        send_codes(ASK_BACKGROUND);
}

TerminalResult terminal_open(void)
{
    if (!isatty(STDOUT_FILENO) || tcgetattr(STDIN_FILENO, &terminal.shell_modes) != 0)
        return TERMINAL_ABSENT;
    catch_signals(); // first, or curses would install handlers of its own
    if (!display_open()) {
        release_signals();
        return TERMINAL_UNKNOWN;
    }
    g_strlcpy(terminal.leave_codes, PASTE_OFF MOUSE_OFF, sizeof terminal.leave_codes);
    display_append_leave_codes(terminal.leave_codes, sizeof terminal.leave_codes);
    atexit(terminal_emergency_restore);
    borrow();
    learn_background();
    return TERMINAL_OPENED;
}

void terminal_close(void)
{
    give_back();
    display_close();
    release_signals();
}

bool terminal_was_interrupted(void)
{
    return terminal.end_signal == SIGINT;
}

void terminal_pass_on_signal(void)
{
    if (terminal.end_signal != 0 && terminal.end_signal != SIGINT)
        raise(terminal.end_signal);
}

void terminal_report_mouse(bool report)
{
    if (report != terminal.mouse)
        send_codes(report ? MOUSE_ON : MOUSE_OFF);
    terminal.mouse = report;
}

// A signal goes first, since Ctrl-Z discards the keys that poll() saw.
Waking terminal_wait(int ms)
{
    struct pollfd watched[] = {{.fd = terminal.signal_pipe[0], .events = POLLIN},
                               {.fd = STDIN_FILENO, .events = POLLIN}};
    poll(watched, G_N_ELEMENTS(watched), ms);
    return watched[0].revents   ? WOKEN_BY_SIGNAL
           : watched[1].revents ? WOKEN_BY_KEYS
                                : WOKEN_BY_TIME;
}

ssize_t terminal_read(char *bytes, size_t size)
{
    ssize_t length = read(STDIN_FILENO, bytes, size);
    if (length < 0 && (errno == EINTR || errno == EAGAIN))
        return 0;
    return length > 0 ? length : -1;
}

static void suspend(void)
{
    static const int stop[] = {SIGTSTP};
    give_back();
    set_handlers(stop, 1, NULL);
    raise(SIGTSTP);
    set_handlers(stop, 1, on_noted_signal);
}

bool terminal_handle_signals(void)
{
    char number;
    while (!terminal.end_signal && read(terminal.signal_pipe[0], &number, 1) == 1) {
        if (number == SIGTSTP)
            suspend();
        if (number != SIGWINCH && !terminal.end_signal)
            borrow();
        display_reset();
    }
    return !terminal.end_signal;
}
