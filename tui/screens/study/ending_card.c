#include "tui/screens/study/ending_card.h"

#include "lessons/study/exercise.h"
#include "tui/terminal/draw.h"
#include "tui/text/i18n.h"
#include "tui/widgets/prose.h"

enum { HEADING_ROWS = 1, LESSON_ROWS = 4, COURSE_ROWS = 6, FIGURES_ACROSS = 4, FIGURE_GAP = 4 };

CourseOrder ending_scope(Milestone milestone, const CourseEntry *const *entry)
{
    switch (milestone) {
    case MILESTONE_CHAPTER:
        return course_chapter(*entry);
    case MILESTONE_TRACK:
        return path_short_track();
    case MILESTONE_COURSE:
        return course_order(KIND_LESSON);
    default:
        return (CourseOrder){.entries = entry, .count = 1};
    }
}

int ending_card_height(Milestone milestone, const CourseMap *map)
{
    if (milestone == MILESTONE_COURSE)
        return FRAME_ROWS + COURSE_ROWS;
    return FRAME_ROWS +
           (milestone ? HEADING_ROWS + ending_scope(milestone, &map->here).count : LESSON_ROWS);
}

static void draw_skill(const CourseMap *map, Area area, const CourseEntry *entry, Style style)
{
    course_map_draw_chip(map, area_take_left(&area, CHIP_COLUMNS + 1), entry);
    g_autofree char *skill = exercise_skill(entry, i18n_language());
    draw_text(area, 0, 0, style,
              skill ? skill : _("Diagnose a failure from its symptom, and mend it."));
}

static void draw_lesson(const CourseMap *map, Area area)
{
    Score score = progress_entry_score(map->here);
    draw_text(area_take_top(&area, 1), 0, 0, ROLE_DIM, _("You can now"));
    draw_skill(map, area_take_top(&area, 1), map->here, ROLE_TITLE);
    Area row = area_take_bottom(&area, 1);
    int x = 0;
    if (score.answered)
        x = FIGURE_GAP + draw_textf(row, x, 0, ROLE_TEXT, _("%d of %d right first time"),
                                    score.right_at_first, score.answered);
    x = FIGURE_GAP + draw_text(row, x, 0, score.solved ? ROLE_TEXT : ROLE_DIM,
                               score.solved ? _("✓ task solved") : _("○ task not solved"));
    if (map->here->kind == KIND_LESSON)
        draw_text(row, x, 0, score.learnt ? ROLE_GOOD | STYLE_BOLD : ROLE_DIM,
                  score.learnt ? _("★ idea learnt") : _("○ idea not yet learnt"));
}

static void draw_skills(const CourseMap *map, Area area, CourseOrder scope)
{
    draw_text(area_take_top(&area, HEADING_ROWS), 0, 0, ROLE_DIM, _("You can now"));
    for (int i = 0; i < scope.count; i++)
        draw_skill(map, area_take_top(&area, 1), scope.entries[i], ROLE_TEXT);
}

static void draw_figure(Area area, int done, int all, const char *what)
{
    area = area_inset(area, 1, 0);
    draw_textf(area, draw_textf(area, 0, 0, ROLE_TITLE, "%d", done), 0, ROLE_DIM, " / %d", all);
    draw_bar(area, 0, 1, area.width, ROLE_GOOD, (double)done / MAX(all, 1));
    draw_text(area, 0, 2, ROLE_DIM, what);
}

static void draw_course(Area area)
{
    CourseOrder course = course_order(KIND_LESSON), challenges = course_order(KIND_CHALLENGE);
    PathTally tally = path_tally(course);
    Area figures = area_take_bottom(&area, COURSE_ROWS / 2);
    draw_prose(area_inset(area, 1, 0), ROLE_TITLE,
               _("You can now read any thread pool's code, predict what it does under load, and "
                 "mend it when it fails."));
    draw_figure(area_column(figures, 0, FIGURES_ACROSS), tally.lessons_finished, tally.lessons,
                _("lessons finished"));
    draw_figure(area_column(figures, 1, FIGURES_ACROSS), tally.learnt, tally.lessons,
                _("ideas learnt"));
    draw_figure(area_column(figures, 2, FIGURES_ACROSS), tally.right_at_first, tally.answered,
                _("right first time"));
    draw_figure(area_column(figures, 3, FIGURES_ACROSS), path_tally(challenges).finished,
                challenges.count, _("challenges won"));
}

static void draw_banner(Milestone milestone, const CourseEntry *entry, Style style, Area edge)
{
    static const char *const badges[] = {
        [MILESTONE_NONE] = N_("Lesson finished"),
        [MILESTONE_CHAPTER] = N_("Chapter complete"),
        [MILESTONE_TRACK] = N_("Short track complete"),
        [MILESTONE_COURSE] = N_("Course complete"),
    };
    const LessonHeader *header = course_header(entry, i18n_language());
    bool is_incident = !milestone && entry->kind == KIND_INCIDENT;
    int x = draw_textf(edge, 0, 0, style | STYLE_REVERSE | STYLE_BOLD, " ✓ %s ",
                       is_incident ? _("Incident closed") : _(badges[milestone]));
    if (milestone <= MILESTONE_CHAPTER)
        draw_textf(edge, x, 0, ROLE_TITLE, " %s ", milestone ? header->chapter : header->title);
}

void ending_card_draw(Milestone milestone, const CourseMap *map, Area area)
{
    Style style = milestone || progress_entry_score(map->here).learnt ? ROLE_GOOD : ROLE_ACCENT;
    Area inside = area_inset(draw_box(area, style, NULL), 1,
                             (area.height - ending_card_height(milestone, map)) / 2);
    draw_banner(milestone, map->here, style, area_row(area_inset(area, 2, 0), 0));
    if (milestone == MILESTONE_COURSE)
        draw_course(inside);
    else if (milestone)
        draw_skills(map, inside, ending_scope(milestone, &map->here));
    else
        draw_lesson(map, inside);
}
