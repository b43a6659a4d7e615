// The tree of forked tasks. Each task is a block above its children, in the colour of the worker
// that ran it: dotted while it waits, shaded while it runs, and solid once it is done.
#include "tui/stage/scene/machine.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"

enum { GAP_FROM_WIDTH = 3, LEVEL_ROWS_MOST = 4 };

typedef struct {
    Area area;
    const Scene *scene;
    const ForkJoinView *pool;
    int level_rows;
} Chart;

// Columns, from `left` up to `right`. They are fractions, so that rounding never adds up.
typedef struct {
    double left, right;
} Share;

// The fullest that fits. The worker's number is the last to go, since colour alone must not tell.
static ShortText node_label(const TreeNode *node, int width)
{
    ShortText label;
    unsigned worker = thread_number(node->runner);
    if (!node->runner) {
        if (g_snprintf(label.text, sizeof label.text, "#%u", node->task) <= width)
            return label;
    } else if (g_snprintf(label.text, sizeof label.text, "#%u w%u", node->task, worker) <= width ||
               g_snprintf(label.text, sizeof label.text, "w%u", worker) < width ||
               g_snprintf(label.text, sizeof label.text, "%u", worker) <= width) {
        return label;
    }
    return (ShortText){""};
}

static void draw_block(Area block, const Scene *scene, const TreeNode *node)
{
    Style style = node->runner ? style_of_thread(node->runner) : ROLE_QUEUED;
    const char *fill = node->state == NODE_RUNNING ? "░" : "·";
    if (node->state >= NODE_DONE) {
        style = (node->state == NODE_FAILED ? ROLE_BAD : style) | STYLE_REVERSE;
        fill = node->state == NODE_FAILED ? "!" : " ";
    }
    draw_fill(block, style, fill);
    if (node->task == scene->focus->task)
        style |= STYLE_UNDERLINE;
    draw_centered(block, (block.height - 1) / 2, style | STYLE_BOLD, "%s",
                  node_label(node, block.width).text);
}

// The line from a parent to its children, with a mark over each that was stolen.
static void draw_branch(Area row, const TreeNode *node, bool is_first, bool is_last)
{
    int middle = row.width / 2;
    draw_repeat(row, is_first ? middle : 0, 0, ROLE_BORDER, "─",
                (is_last ? middle : row.width) - (is_first ? middle : 0));
    const char *joint = is_first ? (is_last ? "│" : "╭") : (is_last ? "╮" : "┬");
    draw_text(row, middle, 0, node->stolen ? style_of_thread(node->runner) : ROLE_BORDER,
              node->stolen ? "▼" : joint);
}

static void draw_children(const Chart *chart, TaskId parent, Share share)
{
    const ForkJoinView *stealing = chart->pool;
    int count = 0;
    for (int i = 0; i < stealing->tree_size; i++)
        count += stealing->tree[i].parent == parent;
    for (int i = 0, place = 0; place < count; i++) {
        const TreeNode *node = &stealing->tree[i];
        if (node->parent != parent)
            continue;
        double each = (share.right - share.left) / count;
        Share own = {.left = share.left + each * place, .right = share.left + each * (place + 1)};
        int x = (int)own.left, y = node->depth * chart->level_rows, width = (int)own.right - x;
        if (parent && chart->level_rows > 1 && each >= 2)
            draw_branch(area_part(chart->area, x, y - 1, width, 1), node, place == 0,
                        place == count - 1);
        draw_block(area_part(chart->area, x, y, width - (each >= GAP_FROM_WIDTH),
                             MAX(chart->level_rows - 1, 1)),
                   chart->scene, node);
        draw_children(chart, node->task, own);
        place++;
    }
}

void tree_draw(const Machine *machine, Area area)
{
    const Scene *scene = machine->scene;
    const ForkJoinView *stealing = as_fork_join(machine->pool);
    Area inside = draw_box(area, ROLE_BORDER, _("Who ran each part"));
    int depth = 0;
    bool has_more = false;
    for (int i = 0; i < stealing->tree_size; i++) {
        depth = MAX(depth, stealing->tree[i].depth);
        has_more |= stealing->tree[i].has_more;
    }
    if (stealing->tree_size == 0)
        draw_centered(inside, (inside.height - 1) / 2, ROLE_DIM, "%s", _("no tasks yet"));
    Chart chart = {.area = inside,
                   .scene = scene,
                   .pool = stealing,
                   .level_rows = CLAMP((inside.height + 1) / (depth + 1), 1, LEVEL_ROWS_MOST)};
    draw_children(&chart, 0, (Share){.right = inside.width});
    if (has_more || depth >= inside.height)
        draw_box_note(area, ROLE_DIM, _("the top, by worker"));
    else if (chart.level_rows > 1 && stealing->steals.steal_count > 0)
        draw_box_note(area, ROLE_DIM, _("▼ stolen"));
}
