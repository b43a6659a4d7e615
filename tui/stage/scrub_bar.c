// The bar along the bottom, which shows where the cursor is in the run.
#include "tui/narration/names.h"
#include "tui/stage/internal.h"
#include "tui/text/i18n.h"

typedef struct {
    StepNumber first, last;
    int width;
} Track;

static Track track_of(const Stage *stage)
{
    Track track = {.first = session_first(stage->session),
                   .last = session_last(stage->session),
                   .width = stage->scrub_width};
    track.last = MAX(track.last, track.first + 1);
    return track;
}

static int column_of(Track track, StepNumber step)
{
    return (int)((int64_t)(MAX(step, track.first) - track.first) * (track.width - 1) /
                 (track.last - track.first));
}

static void click_track(void *self, Click click)
{
    Stage *stage = self;
    const StageSetup *setup = &stage->setup;
    Track track = track_of(stage);
    int64_t gaps = MAX(track.width - 1, 1);
    StepNumber step =
        track.first +
        (StepNumber)((click.x * (int64_t)(track.last - track.first) + gaps - 1) / gaps);
    stage_jump(stage, setup->fenced ? MIN(step, setup->fence) : step);
}

void scrub_bar_draw(Stage *stage, Area row)
{
    row = area_inset(row, 1, 0);
    StepNumber first = session_first(stage->session);
    if (first > 0)
        area_take_left(&row, 1 + draw_textf(row, 0, 0, ROLE_WARNING,
                                            _("history before step %s was let go"),
                                            count_text(first).text));
    stage->scrub_width = row.width;
    Track track = track_of(stage);
    StepNumber step = stage_view(stage)->step;
    int here = column_of(track, step);
    draw_repeat(row, draw_repeat(row, 0, 0, ROLE_ACCENT, "━", here), 0, ROLE_BORDER, "─",
                row.width);
    draw_text(row, here, 0, ROLE_KEY, "◆");
    area_on_click(row, click_track, stage, 0);
}
