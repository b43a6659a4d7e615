// What a run will need room for, as far as its header tells.
#include "tui/stage/scene/machine.h"
#include "tui/text/text.h"

// `seen` has, for each body, the pools in which it has been followed already.
static void follow_children(ScenePlan *plan, const TraceHeader *header, const Body *body, int pool,
                            uint32_t *seen)
{
    if (seen[body->number] >> pool & 1)
        return;
    seen[body->number] |= 1U << pool;
    for (const Action *action = body->actions; action < body->actions + body->length; action++) {
        if (!action->child)
            continue;
        int target = action->pool == OWN_POOL ? pool : action->pool;
        plan->pools[target].has_inlet |=
            target != pool || header->pools[pool].executor == EXECUTOR_THREAD_POOL;
        follow_children(plan, header, action->child, target, seen);
    }
}

static void add_statement(ScenePlan *plan, const StatementInfo *statement)
{
    PoolPlan *pool = &plan->pools[statement->pool];
    Operation operation = statement->operation;
    bool repeats = operation_is_periodic(operation);
    plan->stages += operation == OPERATION_THEN_RUN || operation == OPERATION_THEN_RUN_ASYNC;
    pool->has_inlet |= repeats || operation == OPERATION_THEN_RUN_ASYNC;
    pool->repeats |= repeats;
    pool->lanes = MIN(pool->lanes + CLAMP(statement->copies, 1, MOST_DUE_LANES), MOST_DUE_LANES);
    pool->period = MAX(pool->period, repeats ? statement->duration.mean : 0);
    pool->delay = MAX(pool->delay, statement->delay);
}

static void widen(PoolPlan *pool, const PoolPlan *other)
{
    pool->has_inlet |= other->has_inlet;
    pool->repeats |= other->repeats;
    pool->lanes = MAX(pool->lanes, other->lanes);
    pool->period = MAX(pool->period, other->period);
    pool->delay = MAX(pool->delay, other->delay);
}

void scene_plan_add(ScenePlan *plan, const TraceHeader *header)
{
    ScenePlan own = {0};
    g_autofree uint32_t *seen = g_new0(uint32_t, header->bodies->len + 1);
    for (guint number = 1; number <= header->statements->len; number++) {
        const StatementInfo *statement = header_statement(header, number);
        if (!statement->body)
            continue;
        add_statement(&own, statement);
        follow_children(&own, header, header_body(header, statement->body), statement->pool, seen);
    }
    for (guint number = 1; header->has_task_names && number <= header->bodies->len; number++) {
        const Body *body = header_body(header, (int)number);
        if (body && body->name)
            plan->name_width = MAX(plan->name_width, text_width(g_quark_to_string(body->name)));
    }
    for (int i = 0; i < header->pool_count; i++)
        widen(&plan->pools[i], &own.pools[i]);
    plan->stages = MAX(plan->stages, own.stages);
    plan->has_locals |= header->local_count > 0;
    plan->callers = MAX(plan->callers, callers_planned(header));
    plan->parts |= header->watches_jvm ? PART_JVM : 0;
}
