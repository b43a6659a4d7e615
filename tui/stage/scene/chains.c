// The stages of CompletableFutures. Each stands after its source, with the thread that runs it. A
// stage that waits for its source is here and nowhere else.
#include "tui/narration/names.h"
#include "tui/stage/scene/chip.h"
#include "tui/stage/scene/status.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"

enum { STAGES_PER_LINE = 3, MOST_LINES = 4, STATUS_WIDTH = 9, BRIEF_WIDTH = 6 };

// Where a stage stands. The first of a line has a second picture of its source before it.
typedef struct {
    const ChainLink *link;
    int line, x;
    bool begins_line;
} Spot;

typedef struct {
    const Scene *scene;
    int width;
    bool has_second_row; // for who runs it, which otherwise stands beside it
    Spot spots[VIEW_STAGES];
    int count, lines;
} Layout;

int chains_rows(const Scene *scene, int form)
{
    int lines = MIN((scene->plan.stages + STAGES_PER_LINE - 1) / STAGES_PER_LINE, MOST_LINES);
    return form == 0 ? MIN(lines, 1) : 2 * (form == 1 ? MIN(lines, 1) : lines);
}

static int chip_width(const Layout *layout, TaskId task)
{
    return chip_width_within(layout->scene, task, scene_named_chip_width(layout->scene));
}

static int node_width(const Layout *layout, TaskId task)
{
    int chip = chip_width(layout, task);
    return layout->has_second_row ? MAX(chip, STATUS_WIDTH) : chip + BRIEF_WIDTH;
}

static const char *arrow_of(const Layout *layout, const ChainLink *link)
{
    if (!layout->has_second_row)
        return link->kind == STAGE_THEN ? "─▶" : "─async▶";
    return link->kind == STAGE_THEN ? "─thenRun▶" : "─thenRunAsync▶";
}

static bool is_placed(const Layout *layout, const ChainLink *link)
{
    for (int i = 0; i < layout->count; i++)
        if (layout->spots[i].link == link)
            return true;
    return false;
}

static const ChainLink *first_dependent(const Layout *layout, TaskId source)
{
    const Chains *chains = &layout->scene->view->chains;
    for (const ChainLink *link = chains->links; link < chains->links + chains->count; link++)
        if (link->source == source && !is_placed(layout, link))
            return link;
    return NULL;
}

// A line goes on with the first dependent of each stage, for as long as those fit.
static void place_line(Layout *layout, const ChainLink *link)
{
    int x = node_width(layout, link->source);
    for (bool is_first = true; link; is_first = false) {
        int end = x + text_width(arrow_of(layout, link)) + node_width(layout, link->task);
        if (!is_first && end > layout->width)
            break;
        layout->spots[layout->count++] = (Spot){link, layout->lines, x, is_first};
        x = end;
        link = first_dependent(layout, link->task);
    }
    layout->lines++;
}

static Label status_of(const Layout *layout, const ChainLink *link, Style *style)
{
    const TraceHeader *header = layout->scene->view->header;
    bool is_brief = !layout->has_second_row;
    ThreadName runner = name_of_thread(header, link->runner);
    *style = link->fate ? style_of_fate(link->fate) : link->runner ? ROLE_TITLE : ROLE_DIM;
    if (link->fate && link->runner)
        return label_of(is_brief ? "%s%s" : _("%s ran on %s"), glyph_of_fate(link->fate),
                        runner.text);
    if (link->fate && is_brief)
        return label_of("%s", glyph_of_fate(link->fate));
    if (link->fate)
        return label_of("%s %s", glyph_of_fate(link->fate),
                        link->fate == FATE_FAILED ? _("skipped") : name_of_fate(link->fate));
    if (link->runner)
        return label_of(is_brief ? "▶%s" : _("▶ runs on %s"), runner.text);
    if (is_brief)
        return (Label){""};
    if (!link->is_fired)
        return label_of(_("waits for %s"), label_of("#%u", link->source).text);
    return link->kind == STAGE_THEN
               ? (Label){""}
               : label_of(_("sent to %s"), pool_label(&header->pools[link->pool]));
}

// The words under it may run on as far as `room`.
static void draw_node(const Layout *layout, Area line, int x, TaskId task, bool is_own_place,
                      int room)
{
    const ChainLink *link = view_chain_link(layout->scene->view, task);
    Area chip = area_part(line, x, 0, chip_width(layout, task), 1);
    if (is_own_place && !link->fate && !link->runner)
        scene_place(layout->scene, (Chip){.task = task, .area = chip});
    draw_task_in(layout->scene, chip, task);
    if (!link)
        return;
    Style style;
    Label status = status_of(layout, link, &style);
    Area words = layout->has_second_row ? area_part(line, x, 1, room, 1)
                                        : area_part(line, x + chip.width, 0, BRIEF_WIDTH, 1);
    Label brief = label_of("%s%s", glyph_of_fate(link->fate),
                           name_of_thread(layout->scene->view->header, link->runner).text);
    draw_fitting(words, 0, 0, style, status.text, brief.text, "");
}

static void draw_spot(const Layout *layout, Area line, const Spot *spot)
{
    const ChainLink *link = spot->link;
    const char *arrow = arrow_of(layout, link);
    Style style = link->is_fired ? style_of_task(link->task) : ROLE_DIM;
    int start = spot->x - node_width(layout, link->source), x = spot->x + text_width(arrow);
    if (layout->has_second_row) {
        int from = start + chip_width(layout, link->source);
        draw_repeat(line, from, 0, style, "─", spot->x - from);
    }
    draw_text(line, spot->x, 0, style | (link->task == layout->scene->focus->task ? STYLE_BOLD : 0),
              arrow);
    if (spot->begins_line)
        draw_node(layout, line, 0, link->source, false, x - 1);
    bool is_last = spot + 1 == layout->spots + layout->count || spot[1].begins_line;
    int end = is_last ? line.width : spot[1].x + text_width(arrow_of(layout, spot[1].link)) - 1;
    draw_node(layout, line, x, link->task, !link->is_fired, end - x);
}

// That of the stage in focus, or else of the first that is under way, or still to come.
static int line_of_interest(const Layout *layout)
{
    int line = MAX(layout->lines - 1, 0), best = 0;
    for (const Spot *spot = layout->spots; spot < layout->spots + layout->count; spot++) {
        int priority = spot->link->task == layout->scene->focus->task ? 3
                       : spot->link->fate                             ? 0
                                                                      : 1 + spot->link->is_fired;
        line = priority > best ? spot->line : line;
        best = MAX(best, priority);
    }
    return line;
}

void chains_draw(const Scene *scene, Area area)
{
    enum { MORE_WIDTH = 4 };
    const Chains *chains = &scene->view->chains;
    if (area.height == 0)
        return;
    Layout layout = {
        .scene = scene, .width = area.width - MORE_WIDTH, .has_second_row = area.height > 1};
    for (const ChainLink *link = chains->links; link < chains->links + chains->count; link++)
        if (link->source && !is_placed(&layout, link))
            place_line(&layout, link);
    int pitch = 1 + layout.has_second_row, room = area.height / pitch;
    int first = line_of_interest(&layout) / room * room, unseen = scene->view->stages.count;
    for (const Spot *spot = layout.spots; spot < layout.spots + layout.count; spot++) {
        if (spot->line < first || spot->line >= first + room)
            continue;
        draw_spot(&layout, area_part(area, 0, (spot->line - first) * pitch, area.width, pitch),
                  spot);
        unseen -= !spot->link->is_fired;
    }
    if (unseen > 0)
        draw_right(area, (room - 1) * pitch, ROLE_QUEUED | STYLE_BOLD, "+%d", unseen);
}
