// The line under the scene, and the step that both are about.
#include "engine/driver/driver.h"
#include "tui/narration/names.h"
#include "tui/narration/narrate.h"
#include "tui/narration/story.h"
#include "tui/stage/internal.h"
#include "tui/text/i18n.h"
#include "tui/widgets/prose.h"

static const Nanos lit_for = 400 * MILLISECOND;

static bool is_at_point(const Stage *stage)
{
    const StopPoint *point = &stage->setup.point;
    return point->step && point->at == stage_view(stage)->step && !stage_is_moving(stage) &&
           !stage->picked;
}

static DetailLevel level_of_focus(const Stage *stage)
{
    return stage->picked ? DETAIL_STEP : stage->playback.level;
}

static StepNumber latest_beat(const Stage *stage)
{
    StepNumber step = is_at_point(stage) ? stage->setup.point.step : stage_view(stage)->step;
    return beat_before(stage->session, step, level_of_focus(stage));
}

static bool is_long_past(const Stage *stage, StepNumber step)
{
    return !step ||
           session_now(stage->session) > session_event(stage->session, step)->time + lit_for;
}

StepNumber caption_focus(const Stage *stage)
{
    StepNumber step = latest_beat(stage);
    bool is_told = stage_is_moving(stage) && step == stage->playback.told;
    return is_told || !is_long_past(stage, step) ? step : 0;
}

// What has cut the run off, once the cursor has got there. NULL otherwise.
static char *ending_text(const Session *session)
{
    const View *view = session_view(session);
    const Problem *problem = session_problem(session);
    if (problem && view->step == session_last(session)) {
        g_autofree char *message = i18n_problem(problem);
        return problem->line
                   ? g_strdup_printf(_("The run stops at line %d: %s"), problem->line, message)
                   : g_strdup_printf(_("The run stops: %s"), message);
    }
    if (view->ending == ENDING_JVM_EXIT && view_ends_calmly(view))
        return g_strdup(_("The JVM has exited."));
    return view->ending ? g_strdup(name_of_ending(view->ending)) : NULL;
}

static char *beat_text(const Stage *stage, StepNumber step, DetailLevel level)
{
    const Session *session = stage->session;
    if (!session_event(session, step))
        return NULL;
    if (level == DETAIL_STORY)
        return story_caption(session, step, stage->setup.parts & PART_GATES);
    if (step == stage_view(stage)->step && !stage_is_moving(stage))
        return narrate(stage_view(stage));
    return narrate_step(session_view(session), session_event(session, step));
}

static char *totals_text(const View *view)
{
    int64_t done = 0, rejected = 0, queued = 0;
    for (const PoolView *pool = view->pools; pool < view->pools + view->header->pool_count;
         pool++) {
        done += pool->fate_counts[FATE_COMPLETED];
        rejected += pool->fate_counts[FATE_REJECTED];
        queued += pool->queued;
    }
    return g_strdup_printf(_("So far %s done and %s rejected. Now %s running and %s queued."),
                           count_text(done).text, count_text(rejected).text,
                           count_text(view->running).text, count_text(queued).text);
}

Caption caption_of(const Stage *stage)
{
    const Playback *playback = &stage->playback;
    if (stage->notice)
        return (Caption){g_strdup(stage->notice), ROLE_WARNING};
    if (stage->setup.aim.is_open)
        return (Caption){
            g_strdup_printf(_("#%u is next. Which way will it go?"), stage->setup.aim.task),
            ROLE_TITLE};
    char *ending = ending_text(stage->session);
    if (ending)
        return (Caption){ending,
                         view_ends_calmly(stage_view(stage)) ? ROLE_TITLE : ROLE_BAD | STYLE_BOLD};
    if (stage_is_moving(stage))
        return (Caption){beat_text(stage, playback->told, playback_told_level(playback)),
                         ROLE_TITLE};
    if (stage_view(stage)->step == 0 && stage->setup.has_text)
        return (Caption){g_strdup(_("Nothing has happened yet.")), ROLE_DIM};
    if (stage_view(stage)->step == 0)
        return (Caption){stage->setup.opening ? g_strdup(stage->setup.opening)
                                              : narrate(stage_view(stage)),
                         ROLE_TEXT};
    // Under a load, what one task did is never the point.
    if (stage->setup.flows && playback->level == DETAIL_STORY)
        return (Caption){totals_text(stage_view(stage)), ROLE_TITLE};
    StepNumber step = latest_beat(stage);
    bool is_news = !is_long_past(stage, step);
    return (Caption){beat_text(stage, step, level_of_focus(stage)),
                     is_news ? ROLE_TITLE : ROLE_DIM};
}
