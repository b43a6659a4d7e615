#include "tui/stage/layout.h"

#include "tui/stage/internal.h"
#include "tui/stage/panes/panes.h"

enum { WIDEST_TEXT = 84, WIDEST_CARD = 144, CARD_CONSOLE_ROWS = 6, PANE_LEAST_WIDTH = 56 };
enum { SCENE_LEAST_ROWS = 10, SCENE_GOOD_ROWS = 18 };
enum { JAVA_LEAST_ROWS = 4, PANE_GOOD_ROWS = 7, BOTTOM_GOOD_ROWS = 10, BOTTOM_MOST_ROWS = 16 };

PartSet program_on_stage(const Stage *stage)
{
    PartSet parts = stage->setup.parts & ~(PartSet)PART_BASIC;
    return parts & ~(PartSet)PARTS_OF_PROGRAM || stage->picked ? 0 : parts;
}

// The Java and what it printed are a card in the middle of the screen, over the host's text, unless
// a long printout needs all the rows. Returns the card's width, or 0 if there is none.
static int card_width(const Stage *stage, Area screen)
{
    PartSet wanted = program_on_stage(stage);
    if (!wanted || stage->preferred || stage->setup.hides_panes)
        return 0;
    if (wanted == PART_PROGRAM ||
        (!(wanted & PART_DUMP) &&
         console_rows(stage->program, stage->session, WIDEST_TEXT) <= CARD_CONSOLE_ROWS))
        return MIN(screen.width, WIDEST_TEXT);
    int width = MIN(screen.width, WIDEST_CARD);
    int rows = program_card_rows(stage->program, stage->session, width, wanted);
    return rows + BOTTOM_GOOD_ROWS < screen.height ? width : 0;
}

static bool has_text_beside(const Stage *stage, int width)
{
    return stage->setup.has_text && width >= WIDE_SCREEN && !stage_presenting() &&
           !stage->setup.hides_panes;
}

int stage_text_width(const Stage *stage, Area area)
{
    int card = card_width(stage, area);
    if (card)
        return card;
    return has_text_beside(stage, area.width) ? MIN(area.width / 2, WIDEST_TEXT) : area.width;
}

// Leaves the area around the card, and gives the text all that is under it.
static Area take_text_under_card(const Stage *stage, Area *area, int width, int text_rows,
                                 int caption_rows)
{
    *area = area_part(*area, (area->width - width) / 2, 0, width, area->height);
    int card = program_card_rows(stage->program, stage->session, width, program_on_stage(stage)) +
               caption_rows;
    text_rows = MIN(text_rows, MAX(area->height - card, BOTTOM_GOOD_ROWS));
    int spare = area->height - text_rows - card;
    area_take_top(area, MAX(spare / 2, 0));
    return area_take_bottom(area, MAX(text_rows, area->height - card - 1));
}

static int pane_rows_for(const Stage *stage, int rows)
{
    if (stage->setup.hides_panes || program_on_stage(stage) ||
        (stage_presenting() && !stage->preferred))
        return 0;
    if (stage->setup.has_text)
        return rows >= SCENE_GOOD_ROWS + JAVA_LEAST_ROWS
                   ? MIN(rows - SCENE_GOOD_ROWS, BOTTOM_GOOD_ROWS)
                   : 0;
    int least = stage->preferred || stage->picked ? PANE_GOOD_ROWS : JAVA_LEAST_ROWS;
    int share = rows > SCENE_GOOD_ROWS + 2 ? MIN(rows / 3, BOTTOM_MOST_ROWS) : 0;
    return rows >= SCENE_LEAST_ROWS + least ? MAX(least, share) : 0;
}

// A dump folds in large steps, and so may leave several rows of its pane unused.
static int rows_left_by_dump(const Stage *stage, int width, int height)
{
    int rows = height - 1; // under its title
    if (program_on_stage(stage) != PART_DUMP || stage->preferred || stage->setup.hides_panes ||
        rows < 1)
        return 0;
    return rows - dump_folded_rows(stage->program, stage->session, width - 1, rows);
}

Layout layout_take(const Stage *stage, Area whole, Area *area, int text_rows, int caption_rows)
{
    Layout layout = {0};
    int width = stage_text_width(stage, whole);
    if (card_width(stage, whole))
        return (Layout){.text = take_text_under_card(stage, area, width, text_rows, caption_rows),
                        .is_under_card = true};
    Area panes;
    if (has_text_beside(stage, area->width)) {
        int rows = MAX(text_rows, CLAMP(area->height / 3, BOTTOM_GOOD_ROWS, BOTTOM_MOST_ROWS));
        panes = area_take_bottom(area, rows);
        layout.text = area_take_right(&panes, width);
        Area divider = area_take_right(&panes, 1);
        draw_fill(divider, ROLE_BORDER, "│");
        draw_text(divider, 0, 0, ROLE_BORDER, "┬");
    } else {
        text_rows += rows_left_by_dump(stage, area->width, area->height - text_rows - caption_rows);
        layout.text = area_take_bottom(area, text_rows);
        panes = area_take_bottom(area, pane_rows_for(stage, area->height - caption_rows));
    }
    int least_width = shows_jdk_source(stage) ? JDK_PANE_GOOD_WIDTH : PANE_LEAST_WIDTH;
    layout.pane_count = panes.height ? CLAMP(panes.width / least_width, 1, MOST_PANES) : 0;
    for (int i = 0; i < layout.pane_count; i++)
        layout.panes[i] = area_column(panes, i, layout.pane_count);
    return layout;
}
