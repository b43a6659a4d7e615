#include "lessons/player/player.h"

#include "engine/driver/driver.h"

Position player_position(const Session *session)
{
    return (Position){.step = session_view(session)->step, .time = session_now(session)};
}

void player_seek(Session *session, Position position)
{
    session_seek(session, position.step);
    session_pass_time(session, position.time);
}

Session *player_open(const Lesson *lesson, int section, Position position)
{
    Problem none = {0}; // the loader has parsed this text
    Session *session = session_open(lesson_scenario(lesson, section, &none), false);
    player_seek(session, position);
    return session;
}

static void expect_moment(Watch *watch, const Moment *moment)
{
    for (guint i = 0; moment && i < moment->len; i++)
        watch_expect(watch, g_array_index(moment, Leg, i).condition);
}

static void expect_claims(Watch *watch, const Section *section)
{
    for (guint i = 0; i < section->claims->len; i++)
        watch_expect(watch, section->claims->pdata[i]);
    for (int i = 0; i < section->question.answer_count; i++)
        if (section->question.answers[i].means)
            watch_expect(watch, section->question.answers[i].means);
}

// It knows from the start all that the run's stops will ask, and so goes over the run only once.
static Watch *watch_run(Session *session, const Lesson *lesson, int pool_section, bool with_claims)
{
    Watch *watch = watch_new(session);
    for (int i = pool_section;
         i < lesson->section_count && lesson->sections[i].pool_section == pool_section; i++) {
        expect_moment(watch, lesson->sections[i].at);
        if (with_claims)
            expect_claims(watch, &lesson->sections[i]);
    }
    return watch;
}

static bool only_tells_when(const Condition *condition)
{
    if (condition->kind == CONDITION_TRAIT)
        return trait_tells_when(condition->trait);
    for (guint i = 0; i < condition->parts->len; i++)
        if (!only_tells_when(condition_part(condition, i)))
            return false;
    return condition->kind != CONDITION_GIVES;
}

static bool reach_stop(Watch *watch, const Moment *moment, Position *position, Problem *problem)
{
    const Session *session = watch_session(watch);
    for (guint i = 0; moment && i < moment->len; i++) {
        if (!watch_reach_leg(watch, moment, i, problem))
            return false;
        const Condition *condition = g_array_index(moment, Leg, i).condition;
        if (!only_tells_when(condition))
            position->point = session_view(session)->step;
    }
    position->step = session_view(session)->step;
    position->time = session_now(session);
    return true;
}

Position *player_locate(const Lesson *lesson, StopVisitor *visit, void *context, Problem *problem)
{
    g_autofree Position *positions = g_new0(Position, lesson->section_count);
    g_autoptr(Session) session = NULL;
    g_autoptr(Watch) watch = NULL;
    for (int i = 0; i < lesson->section_count; i++) {
        const Section *section = &lesson->sections[i];
        if (section->pool_section == i) {
            g_clear_pointer(&watch, watch_free);
            g_clear_pointer(&session, session_free);
            session = player_open(lesson, i, (Position){0});
            watch = watch_run(session, lesson, i, visit != NULL);
        }
        if (!reach_stop(watch, section->at, &positions[i], problem))
            return NULL;
        if (visit)
            visit(context, i, session, watch);
    }
    return g_steal_pointer(&positions);
}
