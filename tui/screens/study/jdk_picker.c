#include "tui/screens/study/jdk_picker.h"

#include "engine/scenario/scenario.h"
#include "lessons/builtin/chosen_jdk.h"
#include "tui/text/i18n.h"
#include "tui/widgets/picker.h"
#include "tui/widgets/ui.h"

enum { WIDTH = 74, NAME_COLUMNS = 9 };

static const char *remark_on(Jdk jdk)
{
    switch (jdk) {
    case JDK_8:
        return _("Also called 1.8. It lets core be set above max");
    case JDK_11:
        return _("Refuses to set core above max, as all later ones do");
    case JDK_17:
        return _("Its ThreadPoolExecutor behaves as that of 11");
    case JDK_21:
        return _("Has virtual threads and close(). Take it if in doubt");
    case JDK_25:
        break;
    }
    return _("synchronized no longer pins a virtual thread");
}

static void draw_version(void *self G_GNUC_UNUSED, Area row, int item, bool selected)
{
    Jdk jdk = jdk_versions[item];
    draw_textf(area_take_left(&row, NAME_COLUMNS), 0, 0, selected ? STYLE_BOLD : ROLE_TEXT,
               "JDK %d", jdk);
    draw_text(row, 0, 0, ROLE_DIM, remark_on(jdk));
}

bool jdk_choice_save(void)
{
    Problem problem = {0};
    if (chosen_jdk_save(&problem))
        return true;
    g_autofree char *reason = i18n_problem(&problem);
    ui_toast(ROLE_WARNING, _("The choice of JDK is not saved: %s"), reason);
    return false;
}

static void choose(void *self G_GNUC_UNUSED, int item)
{
    chosen_jdk_set(jdk_versions[item]);
    if (jdk_choice_save())
        ui_toast(ROLE_GOOD, _("What you open from now on follows JDK %d."), chosen_jdk());
}

void jdk_picker_open(void)
{
    int selected = 0;
    while (jdk_versions[selected] != chosen_jdk())
        selected++;
    picker_open(&(Picker){
        .title = N_("Which JDK do you use?"),
        .list = {.count = JDK_VERSION_COUNT, .draw_row = draw_version, .choose = choose},
        .selected = selected,
        .width = WIDTH,
    });
}
