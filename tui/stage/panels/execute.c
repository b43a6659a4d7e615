// execute()'s questions, with the numbers that answered them, and the threads that call it.
#include "tui/narration/names.h"
#include "tui/stage/panels/big_text.h"
#include "tui/stage/panels/panel.h"
#include "tui/stage/panels/waits.h"
#include "tui/text/text.h"

enum { LABEL_END = 15, ANSWER_WIDTH = 4, COMFORTABLE_WIDTH = 44, CALLER_NAME_END = 7 };

// A SynchronousQueue has no room to ask about: it takes a task only for a worker that waits.
static bool is_hand_off(const View *view, Branch branch)
{
    return branch == BRANCH_QUEUE && view_first_pool(view)->settings.capacity == 0;
}

static const char *label_of(const View *view, Branch branch)
{
    static const char *const labels[BRANCH_COUNT] = {
        [BRANCH_CORE] = N_("below core?"),
        [BRANCH_QUEUE] = N_("queue room?"),
        [BRANCH_EXTRA] = N_("below max?"),
        [BRANCH_REJECT] = N_("reject"),
    };
    return is_hand_off(view, branch) ? _("worker waiting?") : _(labels[branch]);
}

static const char *consequence_of(const View *view, Branch branch)
{
    if (is_hand_off(view, branch))
        return _("hand it over");
    if (branch == BRANCH_REJECT)
        return _("the policy decides");
    return branch == BRANCH_QUEUE ? _("wait in the queue") : _("start a new worker");
}

// What is so, rather than what was asked: 4>2, not 4<2.
static const char *relation_of(BranchTest test)
{
    if (test.found == test.limit)
        return "=";
    return test.found < test.limit ? "<" : ">";
}

static void draw_test(Area row, Branch branch, BranchTest test, bool fresh)
{
    bool yes = test.answer == RESULT_YES;
    Style style = yes ? ROLE_GOOD | STYLE_BOLD : ROLE_WARNING;
    Area answer = area_take_right(&row, ANSWER_WIDTH);
    draw_right(answer, 0, fresh ? ROLE_CHANGED : style, "%s", yes ? _("YES") : _("no"));

    if (branch == BRANCH_QUEUE && test.limit == 0 && test.answer != RESULT_CLOSED)
        return;
    const char *between = branch == BRANCH_QUEUE ? "/" : relation_of(test);
    g_autofree char *numbers = NULL;
    if (test.answer == RESULT_CLOSED)
        numbers = g_strdup(_("shut"));
    else if (test.limit >= COUNT_MASK)
        numbers = g_strdup_printf("%d%s∞", test.found, between);
    else
        numbers = g_strdup_printf("%d%s%d", test.found, between, test.limit);
    if (text_width(numbers) <= row.width)
        draw_right(row, 0, ROLE_TEXT, "%s", numbers);
}

// The caller, while it runs the refused task itself.
static const ThreadView *running_caller(const View *view)
{
    const ThreadView *caller = view_thread(view, view_first_pool(view)->call.caller);
    return caller && view_first_pool(view)->call.task &&
                   caller->task == view_first_pool(view)->call.task && caller->task_running &&
                   view_first_pool(view)->call.taken == BRANCH_REJECT
               ? caller
               : NULL;
}

static void draw_refusal(Area row, const Scene *scene, int label_end)
{
    const View *view = scene->view;
    const ThreadView *caller = running_caller(view);
    area_take_left(&row, label_end + 1);
    if (caller) {
        draw_task_progress(row, scene, caller);
        return;
    }
    Style style =
        view_first_pool(view)->call.taken == BRANCH_REJECT ? ROLE_BAD | STYLE_BOLD : ROLE_DIM;
    const char *name = policy_class(view_first_pool(view)->settings.policy.kind);
    draw_right(row, 0, style, "%s",
               text_width(name) <= row.width
                   ? name
                   : policy_name(view_first_pool(view)->settings.policy.kind));
}

// A call that ended a while ago fades, and leaves the eye free for what happens now.
static bool has_faded(const View *view)
{
    return view_first_pool(view)->call.taken != BRANCH_UNDECIDED && !running_caller(view) &&
           view->last.time - view_first_pool(view)->call.time >= SECOND;
}

// Until the queue or a worker has it. A refused task stays, so that it is seen to bounce.
static bool holds_task(const View *view, Branch branch)
{
    const Call *call = &view_first_pool(view)->call;
    return call->task && call->at == branch && !has_faded(view) &&
           (call->taken == BRANCH_UNDECIDED || call->taken == BRANCH_REJECT);
}

static void draw_branch(Area row, const Scene *scene, Branch branch)
{
    const View *view = scene->view;
    const Call *call = &view_first_pool(view)->call;
    bool current = call->task && call->at == branch;
    bool refused = branch == BRANCH_REJECT;
    bool reached = current || (!refused && call->tests[branch].asked);
    Style style = reached ? ROLE_TEXT : ROLE_DIM;
    if (current)
        style = (refused ? ROLE_BAD : ROLE_ACCENT) | STYLE_BOLD;

    int width = scene_chip_width(scene);
    if (holds_task(view, branch))
        scene_place_task(scene, row, row.width - width, 0,
                         (Chip){.task = call->task,
                                .style = refused ? ROLE_BAD : ROLE_ACCENT,
                                .bounces = refused});
    else if (as_thread_pool(view_first_pool(view))->branch_counts[branch] > 0 &&
             as_thread_pool(view_first_pool(view))->branch_counts[branch] <= view->tasks_created)
        draw_right(row, 0, ROLE_DIM, "×%d",
                   (int)as_thread_pool(view_first_pool(view))->branch_counts[branch]);
    area_take_right(&row, width + 1);

    int end = draw_textf(row, 0, 0, style, "%s%d %s", current ? "▶" : " ", branch + 1,
                         label_of(view, branch));
    if (refused) {
        draw_refusal(row, scene, end);
    } else if (call->tests[branch].asked) {
        area_take_left(&row, MIN(end + 1, LABEL_END));
        const Event *last = &view->last;
        bool repeats = event_asks(last, GATE_ADD_CORE) && last->gate.verdict == RESULT_YES;
        bool asks = last->kind == FACT_QUEUED ||
                    (last->kind == FACT_ASKED && last->gate.which != GATE_RECHECK && !repeats);
        draw_test(row, branch, call->tests[branch], current && asks && call->step == view->step);
    }
}

static void draw_caller(Area row, const Scene *scene, const ThreadView *thread)
{
    int end = draw_selectable_thread(row, scene, thread->id);
    area_take_left(&row, MAX(end + 1, CALLER_NAME_END));
    const StatementInfo *statement = header_statement(scene->view->header, thread->last.statement);
    if (thread->task && thread->task_running) {
        area_take_left(&row, draw_textf(row, 0, 0, ROLE_TEXT, "#%u ", thread->task));
        draw_task_progress(row, scene, thread);
    } else if (statement) {
        draw_text(row, 0, 0, ROLE_CODE, statement->text);
    }
}

static void draw_callers(Area area, const Scene *scene)
{
    const View *view = scene->view;
    for (int i = 0; i < view_thread_count(view) && area.height > 0; i++) {
        const ThreadView *thread = view_thread_at(view, i);
        if (!thread_is_worker(thread) && thread->last_step > 0 && !thread->ended)
            draw_caller(area_take_bottom(&area, 1), scene, thread);
    }
}

static Area draw_frame(Area area, const View *view)
{
    if (!view_first_pool(view)->call.task)
        return draw_box(area, ROLE_BORDER, "execute()");
    Area inside = draw_boxf(area, ROLE_BORDER, "%s · execute(#%u)",
                            view_thread_name(view, view_first_pool(view)->call.caller).text,
                            view_first_pool(view)->call.task);
    if (pool_stored(view_first_pool(view)) > 0) {
        g_autofree char *note =
            g_strdup_printf(_("%d kept for a retry"), pool_stored(view_first_pool(view)));
        draw_box_note(area, ROLE_WARNING, note);
    }
    return inside;
}

static void draw(Area area, const Scene *scene)
{
    const View *view = scene->view;
    Area inside = draw_frame(area, view);
    if (view_first_pool(view)->call.task)
        draw_headline(
            &inside, scene,
            (Headline){.label = _("task #"), .style = ROLE_ACCENT, .rows_kept = BRANCH_COUNT}, "%u",
            view_first_pool(view)->call.task);
    inside = area_centered(inside, MIN(inside.width, COMFORTABLE_WIDTH), inside.height);
    int chip_width = scene_chip_width(scene);
    Area entrance = area_part(inside, inside.width - chip_width, 0, chip_width, 1);
    if (scene->placements)
        scene->placements->entrance = entrance;
    if (view->last.kind == FACT_OFFERED)
        scene_place_task(scene, area_row(area, 0), entrance.x - area.x, 0,
                         (Chip){.task = view->last.task, .style = ROLE_ACCENT});

    bool spacious = inside.height >= 2 * BRANCH_COUNT;
    for (Branch branch = 0; branch < BRANCH_COUNT; branch++) {
        Area rows = area_take_top(&inside, spacious ? 2 : 1);
        draw_branch(area_row(rows, 0), scene, branch);
        draw_textf(rows, 3, 1,
                   view_first_pool(view)->call.task && view_first_pool(view)->call.taken == branch
                       ? ROLE_TEXT
                       : ROLE_BORDER,
                   "↳ %s", consequence_of(view, branch));
        if (has_faded(view))
            draw_restyle(rows, ROLE_DIM);
    }
    draw_callers(inside, scene);
}

static bool spotlights(const View *view G_GNUC_UNUSED, const Event *event)
{
    return !event->thread || event->kind == FACT_OFFERED || event_asks(event, GATE_CORE) ||
           event_asks(event, GATE_QUEUE) || event->kind == FACT_REFUSED ||
           (event->kind == FACT_STARTED && event->run.on_caller);
}

const Panel execute_panel = {
    .name = "execute",
    .draw = draw,
    .only_for = EXECUTOR_BIT(EXECUTOR_THREAD_POOL),
    .band = BAND_FLOW,
    .least_width = 30,
    .weight = 3,
    .spotlights = spotlights,
};
