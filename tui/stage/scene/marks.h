// The marks that all parts of the scene share: colours, labels and things to select.
#pragma once

#include "tui/stage/scene/scene.h"
#include "tui/stage/scene/tracks.h"

void scene_offer(const Scene *scene, Area area, Selection what);
bool selection_equal(Selection a, Selection b);

Style style_of_task(TaskId task);
Style style_of_thread(ThreadId thread);
Style style_of_state(RunState state);
Style style_of_fate(Fate fate);
const char *glyph_of_fate(Fate fate);

// The first of these texts that fits, or else the last. Returns the column after it.
#define draw_fitting(area, x, y, style, ...) \
    draw_first_fitting(area, x, y, style, (const char *const[]){__VA_ARGS__, NULL})
int draw_first_fitting(Area area, int x, int y, Style style, const char *const *texts);

// Short text that needs no freeing.
typedef struct {
    char text[160];
} Label;
Label label_of(const char *format, ...) G_GNUC_PRINTF(1, 2);
// "#4 report", or "#4".
Label task_label(const Scene *scene, TaskId task);
// "4", or "∞" for no limit.
ShortText limit_text(int limit);

// Columns for any thread's name.
int scene_name_width(const View *view);
