#include "tui/widgets/popup.h"

#include "tui/terminal/draw.h"

Area draw_popup(Area area, int width, int height, const char *title)
{
    Area box = area_centered(area, MIN(width, area.width) + FRAME_COLUMNS,
                             MIN(height, area.height) + FRAME_ROWS);
    draw_restyle(area, ROLE_BORDER);
    draw_fill(area_centered(area, box.width + 2, box.height), ROLE_TEXT, " ");
    return area_inset(draw_box(box, ROLE_ACCENT, title), 1, 0);
}
