#include "tui/screens/lesson/show.h"

#include "engine/interpreter/header.h"

bool lesson_read_show(Excerpt show, PartSet *parts, Problem *problem)
{
    g_auto(GStrv) names = g_strsplit_set(show.text, " ,", -1);
    *parts = 0;
    for (char **name = names; *name; name++) {
        PartSet named = parts_named(*name);
        if (**name && !named) {
            g_autofree const char **known = parts_names();
            return problem_unknown_word(problem, show.place, *name, known);
        }
        *parts |= named;
        show.place.column += (int)g_utf8_strlen(*name, -1) + 1;
    }
    return true;
}

PartSet *lesson_parts(const Lesson *lesson, Problem *problem)
{
    g_autofree PartSet *parts = g_new(PartSet, lesson->section_count);
    PartSet shown = PARTS_ALL;
    for (int i = 0; i < lesson->section_count; i++) {
        Excerpt show = lesson->sections[i].show;
        if (show.text && !lesson_read_show(show, &shown, problem))
            return NULL;
        parts[i] = shown;
    }
    return g_steal_pointer(&parts);
}

ScenePlan lesson_plan(const Lesson *lesson, const PartSet *parts)
{
    ScenePlan plan = {0};
    bool shows_gates = false, has_bands = false;
    for (int i = 0; i < lesson->section_count; i++) {
        plan.parts |= parts[i];
        shows_gates |= (parts[i] & (PART_GATES | PART_UNNAMED)) == PART_GATES;
        g_autoptr(Scenario) scenario =
            lesson->sections[i].pool.text ? lesson_scenario(lesson, i, &(Problem){0}) : NULL;
        g_autoptr(TraceHeader) header = scenario ? scenario_header(scenario) : NULL;
        if (header)
            scene_plan_add(&plan, header);
        has_bands |= header && scene_needs_bands(header);
    }
    plan.keeps_machine = shows_gates || !(has_bands || plan.has_locals || plan.stages);
    return plan;
}

DetailLevel lesson_level(const Lesson *lesson, PartSet parts)
{
    bool follows_steps =
        parts & (PART_SOURCE | PART_LANES | PART_LOCKS | PART_LOG) && !(parts & PART_UNNAMED);
    return follows_steps || lesson_is_challenge(lesson) ? DETAIL_STEP : DETAIL_STORY;
}
