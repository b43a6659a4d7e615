#include "tui/screens/study/course_map.h"

#include "lessons/study/path.h"
#include "tui/terminal/draw.h"
#include "tui/text/i18n.h"

enum { NAME_COLUMNS = 16, MOST_CHIPS = 10, LONGEST_LINK = 3 };

static Score score_on_show(const CourseMap *map, const CourseEntry *entry)
{
    int place = course_place_in(map->lighting, entry);
    bool is_dark = place >= 0 && place + 1 > map->lit * map->lighting.count;
    return is_dark ? (Score){0} : progress_entry_score(entry);
}

static Style style_of(Score score)
{
    return score.learnt ? ROLE_GOOD : ROLE_ACCENT;
}

void course_map_draw_chip(const CourseMap *map, Area area, const CourseEntry *entry)
{
    Score score = score_on_show(map, entry);
    CourseLabel label = course_label(entry);
    if (score.finished)
        draw_textf(area, 0, 0, style_of(score) | STYLE_REVERSE | STYLE_BOLD, " %2s%s ", label.text,
                   score.learnt ? "★" : "✓");
    else if (entry == map->next)
        draw_textf(area, 0, 0, ROLE_WARNING | STYLE_BOLD, "▶%2s  ", label.text);
    else
        draw_textf(area, 0, 0, ROLE_DIM, " %2s  ", label.text);
}

static void draw_row(const CourseMap *map, Area row, const char *name, CourseOrder order)
{
    bool is_here = order.entries ==
                   (map->shows_track ? path_short_track() : course_chapter(map->here)).entries;
    draw_text(area_take_left(&row, NAME_COLUMNS), 0, 0, is_here ? ROLE_TITLE : ROLE_DIM, name);
    int link = MIN((row.width - MOST_CHIPS * CHIP_COLUMNS) / (MOST_CHIPS - 1), LONGEST_LINK);
    for (int i = 0; i < order.count; i++) {
        Score score = score_on_show(map, order.entries[i]);
        if (i > 0) {
            bool is_lit = score.finished && score_on_show(map, order.entries[i - 1]).finished;
            draw_fill(area_take_left(&row, link), is_lit ? style_of(score) : ROLE_BORDER,
                      is_lit ? "━" : "─");
        }
        course_map_draw_chip(map, area_take_left(&row, CHIP_COLUMNS), order.entries[i]);
    }
}

static void draw_chapter(const CourseMap *map, Area row, const CourseEntry *entry)
{
    CourseOrder chapter = course_chapter(entry);
    draw_row(map, row, course_header(chapter.entries[0], i18n_language())->chapter, chapter);
}

static int chapter_count(void)
{
    CourseOrder course = course_order(KIND_LESSON);
    int count = 0;
    for (int i = 0; i < course.count; i += course_chapter(course.entries[i]).count)
        count++;
    return count;
}

// A rule parts the short track from the chapters.
int course_map_height(const CourseMap *map)
{
    return FRAME_ROWS + chapter_count() + 2 * map->shows_track;
}

static void draw_legend(Area edge)
{
    PathTally tally = path_tally(course_order(KIND_LESSON));
    int start = draw_right(edge, 0, ROLE_GOOD, _(" ★ %d learnt "), tally.learnt);
    draw_right(area_take_left(&edge, start - 1), 0, ROLE_ACCENT, _(" ✓ %d of %d lessons finished "),
               tally.lessons_finished, tally.lessons);
}

void course_map_draw(const CourseMap *map, Area area)
{
    int spare = area.height - course_map_height(map), gaps = chapter_count() - 1;
    int gap = spare >= gaps;
    int height = spare < 0 ? FRAME_ROWS + 1 : course_map_height(map) + gap * gaps;
    area = area_centered(area, area.width, MIN(height, area.height));
    Area inside = area_inset(draw_box(area, ROLE_BORDER, _("The course")), 1, 0);
    draw_legend(area_row(area_inset(area, 2, 0), area.height - 1));
    if (map->shows_track) {
        draw_row(map, area_take_top(&inside, 1), _("The short track"), path_short_track());
        draw_fill(area_take_top(&inside, 1), ROLE_BORDER, "┈");
    }
    if (spare < 0) {
        draw_chapter(map, inside, map->here);
        return;
    }
    CourseOrder course = course_order(KIND_LESSON);
    for (int i = 0; i < course.count; i += course_chapter(course.entries[i]).count)
        draw_chapter(map, area_take_top(&inside, 1 + gap), course.entries[i]);
}
