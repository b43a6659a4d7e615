#include "tui/stage/scene/tracks.h"

#include <math.h>

enum { LEFT = 1, RIGHT = 2, UP = 4, DOWN = 8, JOINTS = 16 };

// By the sides that a cell joins.
static const gunichar glyphs[][JOINTS + 1] = {
    [STROKE_THIN] = U" ───│╯╰┴│╮╭┬│┤├┼",
    [STROKE_HEAVY] = U" ━━━┃┛┗┻┃┓┏┳┃┫┣╋",
    [STROKE_DOTTED] = U" ┄┄┄┆╯╰┴┆╮╭┬┆┤├┼",
};

static int sign(int number)
{
    return (number > 0) - (number < 0);
}

static bool is_same(Point a, Point b)
{
    return a.x == b.x && a.y == b.y;
}

static Point step_towards(Point at, Point to)
{
    return at.x != to.x ? (Point){at.x + sign(to.x - at.x), at.y}
                        : (Point){at.x, at.y + sign(to.y - at.y)};
}

static unsigned side_towards(Point at, Point next)
{
    if (at.x != next.x)
        return next.x < at.x ? LEFT : RIGHT;
    return next.y < at.y ? UP : DOWN;
}

static bool contains(Area area, Point at)
{
    return at.x >= area.x && at.x < area.x + area.width && at.y >= area.y &&
           at.y < area.y + area.height;
}

static unsigned sides_joined(gunichar character, Stroke stroke)
{
    for (unsigned sides = JOINTS - 1; sides > 0 && character != ' '; sides--)
        if (glyphs[stroke][sides] == character)
            return sides;
    return 0;
}

static void draw_joint(Area area, Point at, unsigned sides, Style style, Stroke stroke)
{
    if (!contains(area, at) || !sides)
        return;
    sides |= sides_joined(canvas_row(area.canvas, at.y)[at.x].character, stroke);
    area_put(area, at.x - area.x, at.y - area.y, style, glyphs[stroke][sides]);
}

void track_draw(const Scene *scene, const Path *path, Style style, Stroke stroke)
{
    Point at = path->points[0];
    unsigned behind = 0;
    for (int i = 1; i < path->count; i++) {
        while (!is_same(at, path->points[i])) {
            Point next = step_towards(at, path->points[i]);
            draw_joint(scene->area, at, behind | side_towards(at, next), style, stroke);
            behind = side_towards(next, at);
            at = next;
        }
    }
    draw_joint(scene->area, at, behind, style, stroke);
}

void track_lay(const Scene *scene, const Path *path, Ways ways)
{
    for (int i = 1; i < path->count; i++) {
        Segment segment = {.from = path->points[i - 1], .to = path->points[i], .ways = ways};
        g_array_append_val(scene->placements->tracks, segment);
    }
}

void track_add(const Scene *scene, const Path *path, Ways ways)
{
    track_lay(scene, path, ways);
    track_draw(scene, path, ROLE_BORDER, STROKE_THIN);
}

Point path_point(const Path *path, double share)
{
    int length = 0;
    for (int i = 1; i < path->count; i++)
        length += abs(path->points[i].x - path->points[i - 1].x) +
                  abs(path->points[i].y - path->points[i - 1].y);
    Point at = path->points[0];
    for (int i = 1, left = (int)lround(share * length); i < path->count; i++)
        for (; left > 0 && !is_same(at, path->points[i]); left--)
            at = step_towards(at, path->points[i]);
    return at;
}

typedef struct {
    uint8_t sides; // that tracks lead to
    uint8_t back;  // the side from which the search came, once it has
} Junction;

static Junction *junction_at(Junction *grid, Area area, Point at)
{
    return &grid[(at.y - area.y) * area.width + at.x - area.x];
}

static Point beside(Point at, unsigned side)
{
    return (Point){at.x + (side == RIGHT) - (side == LEFT), at.y + (side == DOWN) - (side == UP)};
}

static Junction *grid_of(const GArray *tracks, Area area, Ways ways)
{
    Junction *grid = g_new0(Junction, (size_t)area.width * (size_t)area.height);
    for (guint i = 0; i < tracks->len; i++) {
        const Segment *segment = &g_array_index(tracks, Segment, i);
        for (Point at = segment->from, next; segment->ways & ways && !is_same(at, segment->to);
             at = next) {
            next = step_towards(at, segment->to);
            if (contains(area, at) && contains(area, next)) {
                junction_at(grid, area, at)->sides |= side_towards(at, next);
                junction_at(grid, area, next)->sides |= side_towards(next, at);
            }
        }
    }
    return grid;
}

// Breadth first, and from the far end, so that following `back` gives the cells in their order.
GArray *tracks_find(const GArray *tracks, Area area, Point from, Point to, Ways ways)
{
    if (!contains(area, from) || !contains(area, to))
        return NULL;
    g_autofree Junction *grid = grid_of(tracks, area, ways);
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(Point));
    g_array_append_val(cells, to);
    for (guint i = 0; i < cells->len; i++) {
        Point at = g_array_index(cells, Point, i);
        for (unsigned side = LEFT; side <= DOWN; side <<= 1) {
            Point next = beside(at, side);
            if (junction_at(grid, area, at)->sides & side && !junction_at(grid, area, next)->back) {
                junction_at(grid, area, next)->back = (uint8_t)side_towards(next, at);
                g_array_append_val(cells, next);
            }
        }
    }
    if (!junction_at(grid, area, from)->back)
        return NULL;
    g_array_set_size(cells, 0);
    for (Point at = from; !is_same(at, to); at = beside(at, junction_at(grid, area, at)->back))
        g_array_append_val(cells, at);
    g_array_append_val(cells, to);
    return g_steal_pointer(&cells);
}

int scene_text(const Scene *scene, Point at, Style style, const char *text)
{
    Area area = scene->area;
    return area.x + draw_text(area, at.x - area.x, at.y - area.y, style, text);
}

Area scene_area(const Scene *scene, int x, int y, int width, int height)
{
    return area_part(scene->area, x - scene->area.x, y - scene->area.y, width, height);
}
