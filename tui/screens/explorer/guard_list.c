#include "tui/screens/explorer/guard_list.h"

#include "lessons/builtin/guard_race.h"
#include "tui/narration/names.h"
#include "tui/screens/explorer/screen.h"
#include "tui/screens/play/play.h"
#include "tui/screens/sandbox/controls.h"
#include "tui/screens/sandbox/sandbox.h"
#include "tui/screens/sandbox/settings.h"
#include "tui/widgets/list.h"
#include "tui/widgets/popup.h"
#include "tui/widgets/prose.h"
#include "tui/widgets/ui.h"

enum {
    WIDTH = 76,
    MARK_COLUMNS = 2,
    NAME_COLUMNS = 25,
    DETAIL_ROWS = 4,
    WARNING_ROWS = 2,
    RACE_ROWS = 1,
    HEIGHT = GUARD_COUNT + 1 + DETAIL_ROWS + RACE_ROWS + 1 + WARNING_ROWS,
};

static const struct {
    const char *protects;
    const char *without;
} explanations[GUARD_COUNT] = {
    [GUARD_RECHECK_AFTER_OFFER] =
        {N_("No task is left in a pool that just shut down."),
         N_("`execute()` sees RUNNING, another thread shuts the pool down, and only then does the "
            "task enter the queue. It is neither run nor rejected.")},
    [GUARD_ZERO_WORKER_RECHECK] =
        {N_("A task queued with no worker there gets one."),
         N_("With `core=0`, the first task goes into the queue and no worker is ever started for "
            "it. That takes no race at all.")},
    [GUARD_LOCK_STARTS_NEGATIVE] =
        {N_("A worker is not interrupted before it begins."),
         N_("`shutdown()` takes the lock of a worker that has not begun. The worker then resets "
            "that lock and starts its task, and the interrupt lands in the task.")},
    [GUARD_TRYLOCK_BEFORE_INTERRUPT] =
        {N_("Only idle workers are woken by an interrupt."),
         N_("`shutdown()` interrupts busy workers as well as idle ones, and cuts short the tasks "
            "that it had promised to let finish.")},
    [GUARD_LOCK_NOT_REENTRANT] =
        {N_("A running task never passes for an idle worker."),
         N_("A task that calls `shutdown()` or a setter gets its own worker's lock a second time, "
            "takes that worker for idle, and interrupts itself.")},
    [GUARD_LAST_WORKER_STAYS] =
        {N_("The last worker stays while tasks are queued."),
         N_("The only worker leaves just as a task is queued. **Replace lost workers** then "
            "starts another, so switch both off to see the task stranded.")},
    [GUARD_CTL_CAS] = {N_("No change to ctl overwrites another."),
                       N_("Two callers both read a count of 0 and both write 1, so a pool with "
                          "`max=1` gets two workers. A late write can even undo a shutdown.")},
    [GUARD_RECHECK_UNDER_MAINLOCK] =
        {N_("No worker joins a pool that has stopped."),
         N_("`execute()` reserves a place in the count, `shutdownNow()` comes and goes, and the "
            "new worker joins anyway, with a task that should have been rejected.")},
    [GUARD_TERMINATE_RELAY] =
        {N_("After shutdown, no idle worker is left asleep."),
         N_("After `shutdown()`, two workers both see one task left. One takes it; the other goes "
            "back to waiting, nobody wakes it, and the pool never terminates.")},
    [GUARD_REPLACE_ON_EXIT] = {N_("A worker that is still needed gets replaced."),
                               N_("A task throws and takes the only worker with it. The tasks in "
                                  "the queue wait until some later `execute()` starts a new one.")},
    [GUARD_CLEAR_STALE_INTERRUPT] =
        {N_("A wake-up does not leak into the next task."),
         N_("A worker holds a task but not yet its lock, so `shutdown()` takes it for idle and "
            "interrupts it. The task begins with the interrupt flag set.")},
    [GUARD_STOP_INTERRUPT_RECHECK] =
        {N_("The interrupt of shutdownNow() is never lost."),
         N_("A worker reads RUNNING, `shutdownNow()` interrupts it, and the worker clears the flag "
            "as stale. Its task runs on as if nothing had happened.")},
};

typedef struct {
    Stage *stage;
    List list;
} GuardList;

static GuardSet guards_off(const GuardList *guards)
{
    return stage_view(guards->stage)->header->guards_off;
}

static bool is_off(const GuardList *guards, int item)
{
    return guards_off(guards) & guard_bit((Guard)item);
}

static void draw_guard(void *self, Area row, int item, bool selected)
{
    bool off = is_off(self, item);
    draw_text(area_take_left(&row, MARK_COLUMNS), 0, 0, off ? ROLE_BAD : ROLE_GOOD,
              off ? "✂" : "✓");
    draw_text(area_take_left(&row, NAME_COLUMNS), 0, 0,
              (off ? ROLE_STRUCK : ROLE_ACCENT) | (selected ? STYLE_BOLD : 0),
              name_of_guard((Guard)item));
    draw_text(row, 0, 0, off ? ROLE_DIM : ROLE_TEXT, _(explanations[item].protects));
}

static void draw_race_offer(Area row, Guard guard)
{
    g_autoptr(Scenario) race = play_builtin_scenario(guard_race_text(guard));
    int cover = g_bit_nth_lsf(race->guards_off & ~guard_bit(guard), -1);
    if (cover < 0)
        draw_text(row, 0, 0, ROLE_KEY, _("X shows this going wrong, in a small scenario."));
    else
        draw_textf(row, 0, 0, ROLE_KEY, _("X shows this going wrong, with “%s” off as well."),
                   name_of_guard((Guard)cover));
}

static void draw(void *self, Area area)
{
    GuardList *guards = self;
    int item = list_selected(&guards->list);
    Area inside = draw_popup(area, WIDTH, HEIGHT, _("Guards: why is that line there?"));
    list_draw(&guards->list, area_take_top(&inside, GUARD_COUNT));
    draw_fill(area_take_top(&inside, 1), ROLE_BORDER, "─");

    Area detail = area_take_top(&inside, DETAIL_ROWS);
    draw_textf(area_take_top(&detail, 1), 0, 0, ROLE_TITLE, _("Without “%s”"),
               name_of_guard((Guard)item));
    draw_prose(detail, ROLE_TEXT, _(explanations[item].without));
    draw_race_offer(area_take_top(&inside, RACE_ROWS), (Guard)item);
    draw_fill(area_take_top(&inside, 1), ROLE_BORDER, "─");

    draw_textf(area_take_top(&inside, 1), 0, 0, ROLE_WARNING | STYLE_BOLD, "↻ %s",
               is_off(guards, item) ? _("Enter starts the run again with this guard back on.")
                                    : _("Enter starts the run again with this guard off."));
    draw_prose(inside, ROLE_TEXT, sandbox_restart_warning(guards->stage));
}

static void toggle(void *self, int item)
{
    GuardList *guards = self;
    PoolSpec pool = settings_for_restart(guards->stage);
    sandbox_restart_with(guards->stage, &pool, guards_off(guards) ^ guard_bit((Guard)item));
}

static void show_race(void *self)
{
    GuardList *guards = self;
    stage_pause(guards->stage);
    const char *text = guard_race_text((Guard)list_selected(&guards->list));
    explore_screen_open(play_builtin_scenario(text), (ExploreOptions){0});
}

static const UiAction actions[] = {
    {.keys = {'X'},
     .label = N_("see its race"),
     .help = N_("Explore a small scenario that needs this guard"),
     .footer = FOOTER_ALWAYS,
     .run = show_race},
};

static void add_actions(void *self, ActionSet *set)
{
    static const ActionTable table = {.group = N_("Explorer"), ACTIONS(actions)};
    actions_add(set, &table, self);
    actions_add(set, &list_actions, &((GuardList *)self)->list);
}

static void open_guards(void *stage)
{
    static const ScreenType type = {
        .overlay = true, .draw = draw, .actions = add_actions, .destroy = g_free};
    GuardList *guards = g_new(GuardList, 1);
    *guards = (GuardList){.stage = stage,
                          .list = {.self = guards,
                                   .count = GUARD_COUNT,
                                   .draw_row = draw_guard,
                                   .choose = toggle,
                                   .closes_screen = true}};
    list_select(&guards->list, MAX(g_bit_nth_lsf(guards_off(guards), -1), 0));
    ui_push(&type, guards);
}

static const UiAction stage_actions[] = {
    {.keys = {'G'},
     .label = NC_("key", "guards"),
     .help = N_("Switch one of the executor's guards off or on"),
     .enabled = controls_have_parameters,
     .run = open_guards},
    {.keys = {'G'}, .run = controls_say_no_parameters}, // reached only if the other is not enabled
};

const ActionTable guard_list_actions = {.group = N_("The pool"), ACTIONS(stage_actions)};
