#include "engine/recording/recording_file.h"
#include "lessons/builtin/builtin.h"
#include "tui/screens/jvm/internal.h"
#include "tui/terminal/terminal.h"
#include "tui/widgets/page.h"
#include "tui/widgets/prose.h"
#include "tui/widgets/ui.h"

enum { LIVE_FRAME_MS = 50, LINES_ON_EXIT = 200 };

static const Nanos work_slice = 25 * MILLISECOND;
static const Nanos exit_wait = 2 * SECOND; // within the time that the terminal leaves us

static bool release(void *self, ThreadId thread)
{
    JvmScreen *screen = self;
    screen->follows = true;
    screen->followed = stage_view(screen->stage)->step + 1;
    return jvm_screen_is_live(screen) && jvm_release(screen->jvm, thread);
}

static void take_event(void *self, const Event *event)
{
    JvmScreen *screen = self;
    if (!screen->stage) {
        Driver driver = {.self = screen, .release = screen->holds_threads ? release : NULL};
        screen->stage = stage_new(session_new(recording_header(screen->recording), driver));
        stage_set_level(screen->stage, screen->holds_threads ? DETAIL_STEP : DETAIL_STORY);
    }
    rollback_note(&screen->race, event);
    if (!screen->problem.message &&
        session_extend(stage_session(screen->stage), event, &screen->problem))
        arrivals_apply(screen->arrivals, event);
}

Diagnosis jvm_screen_diagnose(const JvmScreen *screen)
{
    return screen->stage ? diagnose_all(session_last_metrics(stage_session(screen->stage)), true)
                         : (Diagnosis){0};
}

void jvm_screen_follow(JvmScreen *screen)
{
    screen->follows = true;
    screen->followed = session_last(stage_session(screen->stage));
    if (stage_view(screen->stage)->step != screen->followed)
        stage_jump(screen->stage, screen->followed);
}

// Any key that moves the cursor leaves the program to run on ahead.
static void keep_up(JvmScreen *screen, StepNumber last_before)
{
    Stage *stage = screen->stage;
    if (session_last(stage_session(stage)) > last_before ||
        (screen->holds_threads && recording_held_thread(screen->recording, 0)))
        stage_resume(stage);
    if (screen->follows && !stage_is_moving(stage))
        jvm_screen_follow(screen);
}

// At a breakpoint the picture stays, though it may be at the program's latest step.
static void tick_stage(JvmScreen *screen, double seconds)
{
    bool was_waiting = stage_awaits_goal(screen->stage);
    stage_tick(screen->stage, seconds);
    const Session *session = stage_session(screen->stage);
    bool has_more =
        session_may_grow(session) || session_view(session)->step < session_last(session);
    if (was_waiting && !stage_is_moving(screen->stage) && has_more) {
        screen->follows = false;
        screen->is_paused = !screen->holds_threads;
    }
}

static void tick(void *self, double seconds)
{
    JvmScreen *screen = self;
    StepNumber last = 0;
    if (screen->stage) {
        StepNumber step = stage_view(screen->stage)->step;
        last = session_last(stage_session(screen->stage));
        screen->follows = step == last || (screen->follows && step == screen->followed);
        screen->follows &= !screen->is_paused;
    }
    screen->is_behind = screen->jvm && jvm_work(screen->jvm, work_slice);
    if (screen->race_arguments && jvm_screen_is_live(screen))
        screen->is_behind |= rollback_step(&screen->race, screen->jvm, screen->recording);
    if (screen->is_covered)
        return;
    if (screen->stage) {
        if (screen->jvm)
            keep_up(screen, last);
        if (screen->follows && jvm_screen_is_live(screen) && !screen->holds_threads)
            session_follow_clock(stage_session(screen->stage), jvm_clock(screen->jvm));
        tick_stage(screen, seconds);
    }
    if (screen->closes_at_end && !jvm_screen_is_live(screen) && !ui_top()->overlay)
        ui_pop();
}

static int frame_ms(void *self)
{
    const JvmScreen *screen = self;
    int wanted = screen->stage && !screen->is_covered ? stage_frame_ms(screen->stage) : 0;
    if (!jvm_screen_is_live(screen) && !screen->closes_at_end)
        return wanted;
    // Only the program can bring the breakpoint nearer.
    if (wanted && stage_awaits_goal(screen->stage) && screen->follows && !screen->holds_threads)
        wanted = 0;
    return screen->is_behind ? 1 : wanted ? MIN(wanted, LIVE_FRAME_MS) : LIVE_FRAME_MS;
}

static void covered(void *self, bool is_covered)
{
    ((JvmScreen *)self)->is_covered = is_covered;
}

// The screen took the place of the program's output, so that follows it.
static void print_output(const JavaProgram *program)
{
    guint left_out = program->output.length - MIN(program->output.length, LINES_ON_EXIT);
    if (left_out)
        ui_print_on_exit(_("… the last %d lines of the program's output:"), LINES_ON_EXIT);
    for (const GList *link = g_list_nth(program->output.head, left_out); link; link = link->next)
        ui_print_on_exit("%s", ((const OutputLine *)link->data)->text->str);
}

// The JVM has had that Ctrl-C too, so its last output and its status are about to come.
static void await_exit(Jvm *jvm)
{
    Nanos deadline = nanos_now() + exit_wait;
    while (nanos_now() < deadline && jvm_wait(jvm))
        continue;
}

static void leave_program(JvmScreen *screen)
{
    const RecordingState *state = jvm_screen_state(screen);
    Problem problem = {0};
    if (terminal_was_interrupted())
        await_exit(screen->jvm);
    pid_t process = jvm_process_id(screen->jvm);
    bool is_saved = jvm_close(screen->jvm, &problem);
    if (!screen->exit_status)
        return;
    print_output(recording_header(screen->recording)->program);
    if (state->end == END_LEFT_RUNNING)
        ui_print_on_exit(_("The program goes on, unrecorded, as process %d."), (int)process);
    g_autofree char *failure = is_saved ? NULL : i18n_problem(&problem);
    if (failure)
        ui_print_on_exit("poolscope: %s", failure);
    else if (screen->save_path)
        ui_print_on_exit(_("The recording is saved. To open it: poolscope play %s"),
                         screen->save_path);
    *screen->exit_status = failure ? STATUS_BAD_INPUT : state->exit_status;
}

static void destroy(void *self)
{
    JvmScreen *screen = self;
    if (screen->jvm)
        leave_program(screen);
    stage_free(screen->stage);
    arrivals_free(screen->arrivals);
    recording_free(screen->recording);
    g_strfreev(screen->race_arguments);
    g_free(screen->save_path);
    g_free(screen->title);
    g_free(screen);
}

static const ScreenType jvm_screen = {
    .about = N_("The pools of a real Java program, drawn from what the JDK's own code did. Each "
                "task is named by the line that submitted it.\n\nGoing back or pausing moves only "
                "the picture: the program runs on, and `End` catches up with it. With `--step`, "
                "the real threads wait for you, and `Tab` picks who goes next."),
    .ticks_when_covered = true,
    .draw = jvm_screen_draw,
    .actions = jvm_screen_add_actions,
    .frame_ms = frame_ms,
    .tick = tick,
    .covered = covered,
    .may_close = jvm_screen_may_close,
    .destroy = destroy,
};

static JvmScreen *screen_new(void)
{
    JvmScreen *screen = g_new0(JvmScreen, 1);
    screen->recording =
        recording_new((RecordingSetup){.observer = {.on_event = take_event, .context = screen}});
    screen->arrivals = arrivals_new();
    return screen;
}

static bool show(JvmScreen *screen, bool is_ready)
{
    if (!is_ready) {
        destroy(screen);
        return false;
    }
    const char *command =
        screen->race_arguments ? "Rollback.java" : jvm_screen_state(screen)->command;
    screen->title = g_strconcat("java ", command, NULL);
    ui_push(&jvm_screen, screen);
    return true;
}

bool jvm_screen_open(const JvmSetup *setup, int *exit_status, Problem *problem)
{
    JvmScreen *screen = screen_new();
    screen->exit_status = exit_status;
    screen->save_path = g_strdup(setup->save_path);
    screen->holds_threads = setup->launch.holds_threads;
    screen->follows = true;
    screen->jvm = jvm_start(setup, screen->recording, problem);
    return show(screen, screen->jvm);
}

bool jvm_screen_open_file(const char *path, Problem *problem)
{
    JvmScreen *screen = screen_new();
    bool is_read = recording_read(screen->recording, path, problem);
    if (is_read && screen->problem.message)
        *problem = screen->problem;
    return show(screen, !problem->message);
}

void jvm_screen_force_rollback(void)
{
    JvmScreen *screen = screen_new();
    Problem problem = {0};
    screen->follows = true;
    screen->race_arguments =
        rollback_prepare(builtin_find("lessons/content/java/Rollback.java")->text, &problem);
    JvmSetup setup = {.launch = {.arguments = (const char *const *)screen->race_arguments,
                                 .holds_threads = true,
                                 .has_input_pipe = true}};
    if (screen->race_arguments)
        screen->jvm = jvm_start(&setup, screen->recording, &problem);
    if (show(screen, screen->jvm))
        return;
    g_autofree char *message = i18n_problem(&problem);
    g_autofree char *markup = prose_escape(message);
    page_open(N_("It cannot run on your JVM"), markup);
}
