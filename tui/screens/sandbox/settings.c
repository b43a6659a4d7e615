#include "tui/screens/sandbox/settings.h"

#include "engine/driver/driver.h"
#include "engine/export/snippet.h"
#include "engine/scenario/format.h"
#include "tui/screens/sandbox/controls.h"
#include "tui/screens/sandbox/target.h"

// Events tell only which kind of policy is set.
static Duration latest_period(const Scenario *scenario, PoolId pool)
{
    for (uint32_t number = scenario->statements->len; number > 0; number--) {
        const Statement *statement = scenario_statement(scenario, number);
        if (statement->pool == pool && statement->policy.period.mean > 0)
            return statement->policy.period;
    }
    const PolicySpec *first = &scenario->pools[pool].policy;
    return first->period.mean > 0 ? first->period : duration_fixed(SECOND);
}

PoolSpec settings_now(const Stage *stage)
{
    const PoolView *view = target_pool(stage);
    PoolSpec pool = view->settings;
    pool.keep_alive = duration_fixed(view->keep_alive);
    pool.policy.period = latest_period(session_scenario(stage_session(stage)), view->id);
    return pool;
}

static bool calls_setters(const Scenario *scenario)
{
    for (guint i = 0; i < scenario->scripts->len; i++) {
        const GPtrArray *statements = ((const Script *)scenario->scripts->pdata[i])->statements;
        for (guint j = 0; j < statements->len; j++) {
            if (((const Statement *)statements->pdata[j])->kind == STATEMENT_SET)
                return true;
        }
    }
    return scenario->autotune.most > 0;
}

PoolSpec settings_for_restart(const Stage *stage)
{
    const Scenario *scenario = session_scenario(stage_session(stage));
    PoolSpec now = settings_now(stage);
    // Setters that race can leave a pair of values that no constructor takes.
    bool can_be_built = now.core <= now.max && !(now.core_times_out && now.keep_alive.mean == 0);
    return can_be_built && !calls_setters(scenario) ? now : scenario->pools[target_pool(stage)->id];
}

static char *value_text(Setting setting, const PoolSpec *pool)
{
    switch (setting) {
    case SETTING_CORE:
        return g_strdup_printf("%d", pool->core);
    case SETTING_MAX:
        return g_strdup_printf("%d", pool->max);
    case SETTING_KEEP_ALIVE:
        return duration_text(&pool->keep_alive);
    case SETTING_CORE_TIMEOUT:
        return g_strdup(pool->core_times_out ? "on" : "off");
    default:
        return policy_text(&pool->policy);
    }
}

static char *setter_statement(Setting setting, const PoolSpec *pool)
{
    if (setting == SETTING_FACTORY)
        return g_strdup_printf("set%s%s daemon=%s", *pool->name ? " name=" : "", pool->name,
                               pool->daemon ? "on" : "off");
    g_autofree char *value = value_text(setting, pool);
    return g_strdup_printf("set %s=%s", setting_name(setting), value);
}

// Each action has a thread of its own, so the next setter could otherwise overtake this one.
static void finish_latest_action(Session *session)
{
    ThreadId thread = session_view(session)->last.thread;
    while (session_pick(session, thread))
        continue;
}

bool settings_apply(Stage *stage, const PoolSpec *wanted, Problem *problem)
{
    PoolSpec now = settings_now(stage);
    Setting order[SETTING_COUNT];
    int count = java_setter_order(&now, wanted, order);
    for (int i = 0; i < count; i++) {
        if (i > 0)
            finish_latest_action(stage_session(stage));
        g_autofree char *setter = setter_statement(order[i], wanted);
        g_autofree char *statement = target_statement(stage, setter);
        if (!controls_act(stage, statement, problem))
            return false;
    }
    return true;
}
