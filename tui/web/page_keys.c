#include "tui/web/page_keys.h"

#include "engine/base/platform.h"
#include "engine/driver/saved_run.h"
#include "engine/export/export.h"
#include "lessons/builtin/builtin.h"
#include "tui/stage/keys.h"
#include "tui/web/browser.h"
#include "tui/web/link.h"
#include "tui/web/picture.h"
#include "tui/widgets/prompt.h"
#include "tui/widgets/ui.h"

// What the page does by itself.
typedef enum {
    CHOOSE_FILE,
    CHOOSE_FOLDER,
    TEXT_SIZE,
    FULL_SCREEN,
    SCORES,
    NOTES,
    COURSE,
    ABOUT
} Request;

static void ask_page(void *self G_GNUC_UNUSED, int request)
{
    static const char *const types[] = {
        [CHOOSE_FILE] = "chooseFile", [CHOOSE_FOLDER] = "chooseFolder",
        [TEXT_SIZE] = "textSize",     [FULL_SCREEN] = "fullScreen",
        [SCORES] = "scores",          [NOTES] = "notes",
        [COURSE] = "course",          [ABOUT] = "about",
    };
    browser_send(types[request], NULL);
}

static void copy_link(void *self G_GNUC_UNUSED)
{
    if (link_is_possible())
        link_copy();
    else
        ui_toast(ROLE_WARNING, _("A link holds a lesson or a scenario. Open one first."));
}

static void save_picture(void *self G_GNUC_UNUSED)
{
    picture_save();
}

static bool has_scenario(void *self G_GNUC_UNUSED)
{
    const Stage *stage = stage_uppermost();
    return stage && session_scenario(stage_session(stage));
}

static void download_java(void *self G_GNUC_UNUSED)
{
    g_autofree char *run = session_save(stage_session(stage_uppermost()));
    Problem problem = {0};
    g_autoptr(Scenario) scenario = scenario_parse_text(run, &problem);
    g_autofree char *program =
        scenario ? export_java(scenario, builtin_find(EXPORT_TEMPLATE)->text, &problem) : NULL;
    if (program) {
        platform.download("Scenario.java", program);
        return;
    }
    g_autofree char *reason = i18n_problem(&problem);
    ui_toast(ROLE_WARNING, _("That cannot be done: %s"), reason);
}

static char *run_command(void *self G_GNUC_UNUSED, const char *line)
{
    g_auto(GStrv) words = NULL;
    if (!g_shell_parse_argv(line, NULL, &words, NULL))
        return g_strdup(_("Type a command, and close any quotation marks."));
    json_t *list = json_array();
    for (char **word = words + g_str_equal(words[0], "poolscope"); *word; word++)
        json_array_append_new(list, json_string(*word));
    browser_send("command", json_pack("{so}", "words", list));
    return NULL;
}

static void ask_for_command(void *self G_GNUC_UNUSED)
{
    static GPtrArray *history;
    if (!history)
        history = g_ptr_array_new_with_free_func(g_free);
    prompt_open(&(Prompt){
        .title = N_("Run a command"),
        .hint = N_("Such as `sweep lab-sizing threads=1..200`. `help` lists them all. "
                   "A command can name the files that you have dropped on this page."),
        .history = history,
        .submit = run_command,
    });
}

static bool has_course(void *self G_GNUC_UNUSED)
{
    return g_file_test(BROWSER_COURSE_FOLDER, G_FILE_TEST_EXISTS);
}

static const UiAction actions[] = {
    {.keys = {'C'},
     .help = N_("Open the course that came with this page"),
     .enabled = has_course,
     .run_with = ask_page,
     .argument = COURSE},
    {.keys = {'K'}, .help = N_("Copy a link to what is on the screen"), .run = copy_link},
    {.keys = {'Z'},
     .help = N_("Change the text size, as for a projector"),
     .run_with = ask_page,
     .argument = TEXT_SIZE},
    {.help = N_("Enter or leave full screen"), .run_with = ask_page, .argument = FULL_SCREEN},
    {.help = N_("Show the teacher's notes in a second window"),
     .run_with = ask_page,
     .argument = NOTES},
    {.keys = {'O'},
     .help = N_("Open a run, a lesson, a recording, Java or a log"),
     .run_with = ask_page,
     .argument = CHOOSE_FILE},
    {.help = N_("Open a folder of lessons"), .run_with = ask_page, .argument = CHOOSE_FOLDER},
    {.keys = {'I'}, .help = N_("Download a picture of the scene"), .run = save_picture},
    {.help = N_("Download this run as a Java program"),
     .enabled = has_scenario,
     .run = download_java},
    {.help = N_("Download your scores, to hand in"), .run_with = ask_page, .argument = SCORES},
    {.keys = {'!'}, .help = N_("Run a command, such as sweep or explore"), .run = ask_for_command},
    {.help = N_("About this page and its libraries"), .run_with = ask_page, .argument = ABOUT},
};

const ActionTable page_actions = {.group = N_("This page"), ACTIONS(actions)};
