#include "engine/jvm/process.h"

#include "engine/jvm/agent_file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { KILLED_BY_SIGNAL = 128, RELEASE_BYTES = 1 << 20 };

char *java_tool_path(const char *name)
{
    const char *home = g_getenv("JAVA_HOME");
    g_autofree char *in_home = home && *home ? g_build_filename(home, "bin", name, NULL) : NULL;
    return g_find_program_in_path(in_home ? in_home : name);
}

static char *find_java(Problem *problem)
{
    char *java = agent_is_built_in() ? java_tool_path("java") : NULL;
    const char *home = g_getenv("JAVA_HOME");
    if (!agent_is_built_in())
        PROBLEM(problem, (Place){0},
                N_("this poolscope was built without a JDK, so it cannot record a JVM. Install one "
                   "(on Debian or Ubuntu: sudo apt install default-jdk-headless) or set JAVA_HOME, "
                   "and run make again"));
    else if (!java && home && *home)
        PROBLEM(problem, (Place){0}, N_("JAVA_HOME is %s, which has no bin/java"), home);
    else if (!java)
        PROBLEM(problem, (Place){0},
                N_("there is no java on PATH. Install a JDK (on Debian or Ubuntu: sudo apt install "
                   "default-jdk-headless), or set JAVA_HOME"));
    return java;
}

// Moves the descriptor above the numbers that the JVM gets, so that no dup2() in spawn() closes it.
static int move_aside(int fd)
{
    int moved = fd < 0 ? -1 : fcntl(fd, F_DUPFD_CLOEXEC, FIRST_STDERR_FD + 1);
    if (fd >= 0)
        close(fd);
    return moved;
}

static int open_nameless_file(void)
{
    g_autofree char *path = g_build_filename(g_get_tmp_dir(), "poolscope-XXXXXX", NULL);
    int fd = g_mkstemp(path);
    if (fd >= 0)
        g_unlink(path);
    return move_aside(fd);
}

// Returns the end that is read.
static int open_pipe(int *written)
{
    int ends[2] = {-1, -1};
    g_unix_open_pipe(ends, FD_CLOEXEC, NULL);
    *written = move_aside(ends[1]);
    return move_aside(ends[0]);
}

// It is written in full first, since a mapped page for which the disk has no room is a crash.
static Channel *map_channel(int fd)
{
    g_autofree void *zeros = g_malloc0(sizeof(Channel));
    errno = ENOSPC;
    if (fd < 0 || write(fd, zeros, sizeof(Channel)) != (ssize_t)sizeof(Channel))
        return NULL;
    Channel *channel = mmap(NULL, sizeof *channel, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    return channel == MAP_FAILED ? NULL : channel;
}

typedef struct {
    int channel, lifeline, input;
} HandedOver;

static int spawn(JavaProcess *process, char **command, HandedOver handed)
{
    const int moves[][2] = {{STDOUT_FILENO, FIRST_STDOUT_FD},
                            {STDERR_FILENO, FIRST_STDERR_FD},
                            {handed.input, STDIN_FILENO},
                            {process->outputs[0].fd, STDOUT_FILENO},
                            {process->outputs[1].fd, STDERR_FILENO},
                            {handed.channel, CHANNEL_FD},
                            {handed.lifeline, LIFELINE_FD}};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (size_t i = 0; i < G_N_ELEMENTS(moves); i++)
        if (moves[i][0] != moves[i][1])
            posix_spawn_file_actions_adddup2(&actions, moves[i][0], moves[i][1]);
    g_auto(GStrv) environment = g_get_environ();
    int error = posix_spawn(&process->pid, *command, &actions, NULL, command, environment);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static void close_if_open(int fd)
{
    if (fd >= 0)
        close(fd);
}

bool java_process_start(JavaProcess *process, const JavaLaunch *launch, Problem *problem)
{
    g_autofree char *java = find_java(problem);
    g_autofree char *agent = java ? agent_file_install(problem) : NULL;
    if (!agent)
        return false;
    g_autofree char *option = g_strconcat("-agentpath:", agent, NULL);
    g_autoptr(GPtrArray) command = g_ptr_array_new();
    g_ptr_array_add(command, java);
    g_ptr_array_add(command, option);
    for (const char *const *argument = launch->arguments; *argument; argument++)
        g_ptr_array_add(command, (char *)*argument);
    g_ptr_array_add(command, NULL);

    *process =
        (JavaProcess){.input = -1, .outputs = {{open_nameless_file()}, {open_nameless_file()}}};
    HandedOver handed = {.channel = open_nameless_file(),
                         .lifeline = open_pipe(&process->lifeline),
                         .input =
                             launch->has_input_pipe ? open_pipe(&process->input) : launch->input};
    process->channel = map_channel(handed.channel);
    int error = errno;
    if (process->channel) {
        process->channel->holds_threads = launch->holds_threads;
        error = spawn(process, (char **)command->pdata, handed);
    }
    close_if_open(handed.channel);
    close_if_open(handed.lifeline);
    if (launch->has_input_pipe)
        close_if_open(handed.input);
    if (!process->channel)
        PROBLEM(problem, (Place){0},
                N_("recording needs 8 MB in %s. Make room there, or set TMPDIR to another folder"),
                g_get_tmp_dir());
    else if (error)
        PROBLEM(problem, (Place){0}, N_("%s cannot be started: %s"), java, g_strerror(error));
    if (!process->channel || error)
        java_process_clear(process);
    return process->channel;
}

void java_process_clear(JavaProcess *process)
{
    if (process->channel)
        munmap(g_steal_pointer(&process->channel), sizeof(Channel));
    close_if_open(process->lifeline);
    close_if_open(process->input);
    close_if_open(process->outputs[0].fd);
    close_if_open(process->outputs[1].fd);
}

bool java_process_has_ended(JavaProcess *process)
{
    int status = 0;
    if (process->pid && waitpid(process->pid, &status, WNOHANG) != 0) {
        process->pid = 0;
        process->exit_status =
            WIFSIGNALED(status) ? KILLED_BY_SIGNAL + WTERMSIG(status) : WEXITSTATUS(status);
    }
    return !process->pid;
}

void java_process_signal(const JavaProcess *process, int number)
{
    if (process->pid)
        kill(process->pid, number);
}

off_t output_file_size(const OutputFile *file)
{
    struct stat status;
    return fstat(file->fd, &status) == 0 ? status.st_size : 0;
}

size_t output_file_read(OutputFile *file, off_t end, char *bytes, size_t room)
{
    ssize_t size = end > file->read
                       ? pread(file->fd, bytes, MIN(room, (size_t)(end - file->read)), file->read)
                       : 0;
    file->read += MAX(size, 0);
#ifdef __linux__
    // What has been read need not fill the disk.
    if (file->read - file->released > RELEASE_BYTES) {
        file->released = file->read;
        fallocate(file->fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0, file->released);
    }
#endif
    return (size_t)MAX(size, 0);
}
