// What each chart, figure and getter means.
#include "tui/narration/figure_words.h"
#include "tui/screens/dashboard/internal.h"
#include "tui/text/text.h"
#include "tui/widgets/page.h"
#include "tui/widgets/picker.h"
#include "tui/widgets/ui.h"

static const char *topic_title(int topic)
{
    if (topic >= TOPIC_GETTERS)
        return getter_name(topic - TOPIC_GETTERS);
    return topic >= TOPIC_FIGURES ? figure_label((Figure)(topic - TOPIC_FIGURES))
                                  : chart_title((Chart)topic);
}

static const char *topic_meaning(int topic)
{
    if (topic >= TOPIC_GETTERS)
        return getter_meaning(topic - TOPIC_GETTERS);
    return topic >= TOPIC_FIGURES ? figure_meaning((Figure)(topic - TOPIC_FIGURES))
                                  : chart_meaning((Chart)topic);
}

static char *write_topic(void *self)
{
    int topic = GPOINTER_TO_INT(self);
    return g_strdup_printf("# %s\n%s", topic_title(topic), topic_meaning(topic));
}

static void explain(void *self G_GNUC_UNUSED, int topic)
{
    page_open_written(N_("What it means"), write_topic, GINT_TO_POINTER(topic));
}

void topic_click(void *self, Click click)
{
    explain(self, click.id);
}

static void draw_topic(void *self G_GNUC_UNUSED, Area row, int topic, bool selected)
{
    draw_text(row, 0, 0, selected ? STYLE_BOLD : ROLE_TEXT, topic_title(topic));
    draw_right(row, 0, ROLE_DIM, "%s",
               topic >= TOPIC_GETTERS   ? "JDK"
               : topic >= TOPIC_FIGURES ? C_("topic", "figure")
                                        : C_("topic", "chart"));
}

static bool topic_matches(void *self G_GNUC_UNUSED, int topic, const char *filter)
{
    return text_matches(topic_title(topic), filter);
}

void topics_open(void)
{
    enum { WIDTH = 40 };
    picker_open(&(Picker){.title = N_("What does it mean?"),
                          .width = WIDTH,
                          .list = {.count = TOPIC_COUNT,
                                   .draw_row = draw_topic,
                                   .choose = explain,
                                   .matches = topic_matches}});
}
