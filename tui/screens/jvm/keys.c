#include "tui/narration/recording_words.h"
#include "tui/screens/dashboard/dashboard.h"
#include "tui/screens/jvm/internal.h"
#include "tui/screens/play/play.h"
#include "tui/screens/sandbox/target.h"
#include "tui/text/text.h"
#include "tui/widgets/dialog.h"
#include "tui/widgets/page.h"
#include "tui/widgets/prompt.h"
#include "tui/widgets/prose.h"
#include "tui/widgets/ui.h"

enum { LINES_ON_PAGE = 1000 };

static bool has_stage(void *self)
{
    return ((JvmScreen *)self)->stage;
}

static bool is_at_end(const JvmScreen *screen)
{
    return screen->stage && !stage_is_moving(screen->stage) &&
           stage_view(screen->stage)->step == session_last(stage_session(screen->stage));
}

static bool can_replay(void *self)
{
    return is_at_end(self) && !jvm_screen_is_live(self);
}

static void replay(void *self)
{
    JvmScreen *screen = self;
    screen->follows = false;
    stage_jump(screen->stage, 0);
    stage_play(screen->stage);
}

static bool is_following(void *self)
{
    const JvmScreen *screen = self;
    return is_at_end(screen) && jvm_screen_is_live(screen) && screen->follows &&
           !screen->holds_threads;
}

static void pause_picture(void *self)
{
    JvmScreen *screen = self;
    screen->follows = false;
    screen->is_paused = true;
}

static bool can_catch_up(void *self)
{
    const JvmScreen *screen = self;
    return screen->stage && jvm_screen_is_live(screen) && !screen->follows;
}

static bool is_held_still(void *self)
{
    return can_catch_up(self) && is_at_end(self);
}

static void catch_up(void *self)
{
    JvmScreen *screen = self;
    screen->is_paused = false;
    stage_pause(screen->stage);
    jvm_screen_follow(screen);
}

static const UiAction time_actions[] = {
    {.keys = {' '},
     .label = N_("replay"),
     .help = N_("Play the run from its start"),
     .footer = FOOTER_ALWAYS,
     .enabled = can_replay,
     .run = replay},
    {.keys = {' '},
     .label = N_("pause"),
     .help = N_("Hold the picture, while the program runs on"),
     .footer = FOOTER_ALWAYS,
     .enabled = is_following,
     .run = pause_picture},
    {.keys = {' '}, .enabled = is_held_still, .run = catch_up},
    {.keys = {KEY_END},
     .label = N_("catch up"),
     .help = N_("Follow the program as it runs"),
     .footer = FOOTER_HIGH,
     .enabled = can_catch_up,
     .run = catch_up},
};

static char *write_diagnosis(void *self)
{
    Diagnosis diagnosis = jvm_screen_diagnose(self);
    g_auto(GStrv) caveats = recording_caveats(jvm_screen_state(self));
    g_autofree char *findings = has_stage(self) ? dashboard_diagnosis_markup(&diagnosis) : NULL;
    GString *markup = g_string_new(findings);
    if (*caveats)
        g_string_append_printf(markup, "%s# %s", findings ? "\n\n" : "",
                               _("What the picture leaves out"));
    for (char **caveat = caveats; *caveat; caveat++) {
        g_autofree char *text = prose_escape(*caveat);
        g_string_append_printf(markup, "\n- %s", text);
    }
    return g_string_free(markup, FALSE);
}

static bool has_diagnosis(void *self)
{
    g_auto(GStrv) caveats = recording_caveats(jvm_screen_state(self));
    return has_stage(self) || *caveats;
}

// The program runs on under the page.
static int diagnosis_edition(void *self)
{
    g_autofree char *markup = write_diagnosis(self);
    return (int)g_str_hash(markup);
}

static void open_diagnosis(void *self)
{
    page_open_with(&(PageSetup){.title = N_("Diagnosis"),
                                .write = write_diagnosis,
                                .edition = diagnosis_edition,
                                .self = self});
}

static void open_what_if(void *self)
{
    const JvmScreen *screen = self;
    g_autofree char *text =
        what_if_scenario(screen->arrivals, screen->recording, target_pool(screen->stage)->id);
    Problem problem = {0};
    Scenario *scenario = scenario_parse_text(text, &problem);
    if (!scenario) {
        g_autofree char *message = i18n_problem(&problem);
        ui_toast(ROLE_WARNING, _("No scenario can describe this pool: %s"), message);
        return;
    }
    play_screen_open(scenario,
                     (PlayOptions){.title = N_("Your pool, simulated"), .opens_lab = true});
}

static const GQueue *output_of(const JvmScreen *screen)
{
    return &recording_header(screen->recording)->program->output;
}

static bool has_output(void *self)
{
    return output_of(self)->length > 0;
}

static void open_output(void *self)
{
    const GQueue *output = output_of(self);
    guint left_out = output->length - MIN(output->length, LINES_ON_PAGE);
    g_autoptr(GString) markup = g_string_new(left_out ? "…\n" : "");
    for (const GList *link = g_list_nth(output->head, left_out); link; link = link->next) {
        g_autofree char *plain = text_printable(((const OutputLine *)link->data)->text->str);
        g_autofree char *line = prose_escape(plain);
        g_string_append_printf(markup, "%s%s", line, link->next ? "\n" : "");
    }
    page_open(N_("What the program printed"), markup->str);
}

static bool takes_input(void *self)
{
    const JvmScreen *screen = self;
    return screen->jvm && jvm_takes_input(screen->jvm);
}

static char *send_line(void *self, const char *text)
{
    g_autofree char *line = g_strconcat(text, "\n", NULL);
    bool is_sent = takes_input(self) && jvm_type(((JvmScreen *)self)->jvm, line);
    return is_sent ? NULL : g_strdup(_("The program is not reading its input."));
}

static void ask_for_line(void *self)
{
    prompt_open(&(Prompt){.title = N_("A line for System.in"), .self = self, .submit = send_line});
}

static void end_input(void *self)
{
    jvm_type(((JvmScreen *)self)->jvm, NULL);
}

static bool can_stop(void *self)
{
    const JvmScreen *screen = self;
    return jvm_screen_is_live(screen) && !jvm_is_stopping(screen->jvm);
}

static void stop_program(void *self)
{
    jvm_stop(((JvmScreen *)self)->jvm);
}

static const UiAction program_actions[] = {
    {.keys = {'i'},
     .label = N_("diagnosis"),
     .help = N_("Read the diagnosis, with your files and lines"),
     .footer = FOOTER_LOW,
     .enabled = has_diagnosis,
     .run = open_diagnosis},
    {.keys = {'W'},
     .label = N_("what if"),
     .help = N_("Try other settings on this pool's real tasks"),
     .footer = FOOTER_HIGH,
     .enabled = has_stage,
     .run = open_what_if},
    {.keys = {'o'},
     .label = N_("output"),
     .help = N_("Read what the program has printed"),
     .footer = FOOTER_LOW,
     .enabled = has_output,
     .run = open_output},
    {.keys = {':'},
     .label = N_("type input"),
     .help = N_("Type a line for the program to read"),
     .footer = FOOTER_LOW,
     .enabled = takes_input,
     .run = ask_for_line},
    {.keys = {KEY_CTRL('D')},
     .help = N_("End the program's input"),
     .enabled = takes_input,
     .run = end_input},
    {.help = N_("Stop the program, and keep the picture"),
     .enabled = can_stop,
     .run = stop_program},
};

void jvm_screen_add_actions(void *self, ActionSet *set)
{
    static const ActionTable time = {.group = N_("Time"), ACTIONS(time_actions)};
    static const ActionTable program = {.group = N_("Your program"), ACTIONS(program_actions)};
    JvmScreen *screen = self;
    actions_add(set, &time, screen);
    if (screen->stage)
        stage_add_actions(screen->stage, set);
    actions_add(set, &program, screen);
    if (screen->stage && screen->holds_threads && jvm_screen_is_live(screen))
        actions_set_footer(set, KEY_TAB, FOOTER_ALWAYS);
    else if (is_at_end(screen))
        actions_set_footer(set, 'W', FOOTER_ALWAYS);
}

static void stop_and_close(void *self)
{
    JvmScreen *screen = self;
    screen->closes_at_end = true;
    jvm_stop(screen->jvm);
}

bool jvm_screen_may_close(void *self)
{
    if (!jvm_screen_is_live(self))
        return true;
    if (((JvmScreen *)self)->race_arguments) { // the program is ours
        stop_and_close(self);
        return false;
    }
    dialog_open(&(Dialog){
        .title = N_("The program is still running"),
        .text = N_("Stopping it runs its shutdown hooks, as `kill` does. If you leave it running, "
                   "it is no longer recorded."),
        .self = self,
        .choices = {{.label = N_("Keep watching"), .key = 'n'},
                    {.label = N_("Stop it"), .key = 'y', .run = stop_and_close},
                    {.label = N_("Leave it running"), .key = 'l', .run = ui_pop_action}}});
    return false;
}
