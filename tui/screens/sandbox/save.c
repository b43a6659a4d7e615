#include "tui/screens/sandbox/save.h"

#include "engine/base/platform.h"
#include "engine/base/store.h"
#include "engine/driver/saved_run.h"
#include "tui/screens/sandbox/sandbox.h"
#include "tui/widgets/dialog.h"
#include "tui/widgets/prompt.h"
#include "tui/widgets/prose.h"
#include "tui/widgets/ui.h"

#include <string.h>

typedef struct {
    Stage *stage;
    AfterSaving after;
    char *path;
    char *text;
} Save;

static void save_clear(void *self)
{
    Save *save = self;
    g_free(save->path);
    g_free(save->text);
}

// A Save is counted, since the dialog that it may lead to outlives the prompt.
static void save_release(void *self)
{
    g_rc_box_release_full(self, save_clear);
}

char *save_numbered_path(const char *stem, int number)
{
    return number == 1 ? g_strconcat(stem, SAVE_EXTENSION, NULL)
                       : g_strdup_printf("%s-%d" SAVE_EXTENSION, stem, number);
}

static void announce(const Save *save)
{
    g_autofree char *quoted = strpbrk(save->path, " '\"$`\\&;|<>()*?[]#!")
                                  ? g_shell_quote(save->path)
                                  : g_strdup(save->path);
    g_autofree char *message = g_strdup_printf(_("Saved. To replay it: poolscope play %s%s"),
                                               *quoted == '-' ? "./" : "", quoted);
    sandbox_note_saved(save->stage, save->path);
    ui_toast(ROLE_GOOD, "%s", message);
    if (save->after == SAVE_AND_LEAVE) {
        ui_print_on_exit("%s", message);
        ui_pop();
    }
}

static char *failure_text(const Problem *problem)
{
    g_autofree char *reason = i18n_problem(problem);
    return g_strdup_printf(_("Not saved: %s. The run is still here, so try another place."),
                           reason);
}

static void replace(void *self)
{
    const Save *save = self;
    Problem problem = {0};
    if (store_replace(save->path, save->text, &problem)) {
        announce(save);
        return;
    }
    g_autofree char *failure = failure_text(&problem);
    ui_toast(ROLE_BAD, "%s", failure);
}

static void create(Save *save, Problem *problem)
{
    StoreResult result = store_create(save->path, save->text, problem);
    if (result == STORE_WRITTEN)
        announce(save);
    if (result != STORE_NAME_TAKEN)
        return;
    g_autofree char *name = prose_escape(save->path);
    g_autofree char *question = g_strdup_printf(_("**%s** is there already."), name);
    dialog_open(&(Dialog){.title = N_("Replace the file?"),
                          .text = question,
                          .self = g_rc_box_acquire(save),
                          .destroy = save_release,
                          .choices = {{.label = N_("Do not save"), .key = 'n'},
                                      {.label = N_("Replace it"), .key = 'y', .run = replace}}});
}

static char *path_for(const char *name)
{
    g_autofree char *base = g_path_get_basename(name);
    bool at_home = g_str_has_prefix(name, "~/");
    return g_strconcat(at_home ? g_get_home_dir() : "", name + at_home,
                       strchr(base, '.') ? "" : SAVE_EXTENSION, NULL);
}

static void download(Stage *stage, const char *name, AfterSaving after)
{
    g_autofree char *path = path_for(name);
    g_autofree char *base = g_path_get_basename(path);
    g_autofree char *text = session_save(stage_session(stage));
    platform.download(base, text);
    sandbox_note_saved(stage, base);
    ui_toast(ROLE_GOOD, _("%s is among your downloads. To replay it, drop it on this page."), base);
    if (after == SAVE_AND_LEAVE)
        ui_pop();
}

static char *save_as(Stage *stage, const char *typed, AfterSaving after)
{
    g_autofree char *name = g_strstrip(g_strdup(typed));
    if (!*name || g_str_has_suffix(name, "/"))
        return g_strdup(_("Type a name for the file, such as run.pool"));
    if (platform.download) {
        download(stage, name, after);
        return NULL;
    }
    Save *save = g_rc_box_new(Save);
    *save = (Save){.stage = stage,
                   .after = after,
                   .path = path_for(name),
                   .text = session_save(stage_session(stage))};
    Problem problem = {0};
    create(save, &problem);
    save_release(save);
    return problem.message ? failure_text(&problem) : NULL;
}

static char *save_and_stay(void *self, const char *typed)
{
    return save_as(self, typed, SAVE_AND_STAY);
}

static char *save_and_leave(void *self, const char *typed)
{
    return save_as(self, typed, SAVE_AND_LEAVE);
}

static char *unused_name(void)
{
    for (int number = 1;; number++) {
        g_autofree char *name = save_numbered_path("run", number);
        if (!g_file_test(name, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&name);
    }
}

void save_prompt_open(Stage *stage, AfterSaving after)
{
    const char *last = sandbox_saved_path(stage);
    g_autofree char *offered = last ? g_strdup(last) : unused_name();
    prompt_open(&(Prompt){
        .title = N_("Save this run as"),
        .hint = N_("A small text file. `play` and `run` replay it exactly, on any machine."),
        .initial = offered,
        .self = stage,
        .submit = after == SAVE_AND_LEAVE ? save_and_leave : save_and_stay,
    });
}
