#include "tui/screens/lesson/show.h"

bool lesson_read_show(Excerpt show, PanelSet *panels, Problem *problem)
{
    g_auto(GStrv) names = g_strsplit_set(show.text, " ,", -1);
    *panels = 0;
    for (char **name = names; *name; name++) {
        PanelSet named = panels_named(*name);
        if (**name && !named) {
            g_autofree const char **known = panels_names();
            return problem_unknown_word(problem, show.place, *name, known);
        }
        *panels |= named;
        show.place.column += (int)g_utf8_strlen(*name, -1) + 1;
    }
    return true;
}

PanelSet *lesson_panels(const Lesson *lesson, Problem *problem)
{
    g_autofree PanelSet *panels = g_new(PanelSet, lesson->section_count);
    PanelSet shown = panels_all();
    for (int i = 0; i < lesson->section_count; i++) {
        Excerpt show = lesson->sections[i].show;
        if (show.text && !lesson_read_show(show, &shown, problem))
            return NULL;
        panels[i] = shown;
    }
    return g_steal_pointer(&panels);
}

PanelDetails lesson_details(const Lesson *lesson, const PanelSet *panels)
{
    PanelDetails details = {.hides_locks = !lesson_is_challenge(lesson)};
    for (int i = 0; i < lesson->section_count; i++) {
        if (panels[i] & PANEL_BIT(PANEL_SOURCE))
            details.hides_locks = false;
        if (!lesson->sections[i].pool.text)
            continue;
        g_autoptr(Scenario) scenario = lesson_scenario(lesson, i, &(Problem){0});
        details.shows_jvm |= scenario && scenario_watches_jvm(scenario);
    }
    return details;
}
