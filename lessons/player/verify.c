#include "lessons/player/verify.h"

#include "lessons/player/restore.h"
#include "lessons/player/solution.h"
#include "lessons/player/verify_mend.h"

typedef struct {
    const Lesson *lesson;
    Verdict verdict;
    StepNumber latest_step; // of the section before
    StopVisitor *visit;
    void *context;
} Verifier;

Problem *verdict_add(Verdict *verdict)
{
    g_array_set_size(verdict->problems, verdict->problems->len + 1);
    return &g_array_index(verdict->problems, Problem, verdict->problems->len - 1);
}

void verdict_clear(Verdict *verdict)
{
    g_clear_pointer(&verdict->problems, g_array_unref);
}

static void expect(Verdict *verdict, Watch *watch, const Condition *condition, bool truth,
                   const char *complaint)
{
    if (watch_is_exhausted(watch))
        return;
    bool holds = watch_holds(watch, condition);
    if (watch_is_exhausted(watch))
        PROBLEM(verdict_add(verdict), condition->place, WATCH_EXHAUSTED);
    if (holds == truth || watch_is_exhausted(watch))
        return;
    g_autofree char *found = watch_explain(watch, condition);
    PROBLEM(verdict_add(verdict), condition->place, complaint, found);
}

// The first step after `from`, and up to the cursor, at which the condition comes true, or else 0.
static StepNumber first_step_of(const Condition *event, Session *session, StepNumber from)
{
    Position end = player_position(session);
    g_autoptr(Watch) watch = watch_new(session);
    session_seek(session, from);
    bool held = watch_holds(watch, event);
    StepNumber found = 0;
    while (!found && session_view(session)->step < end.step && session_forward(session)) {
        bool holds = watch_holds(watch, event);
        found = holds && (!held || event->momentary) ? session_view(session)->step : 0;
        held = holds;
    }
    player_seek(session, end);
    return found;
}

static void verify_order(Verdict *verdict, const Question *question, Session *session,
                         StepNumber asked)
{
    StepNumber latest = 0;
    for (int rank = 0; rank < question->answer_count; rank++) {
        const Condition *event = question->answers[question_event_at(question, rank)].means;
        StepNumber step = first_step_of(event, session, asked);
        if (!step)
            PROBLEM(verdict_add(verdict), event->place,
                    N_("this event does not happen between this stop and the next"));
        else if (step <= latest)
            PROBLEM(verdict_add(verdict), event->place,
                    N_("this event does not come after the one above it"));
        latest = step ? step : latest;
    }
}

static void verify_answers(Verdict *verdict, const Question *question, Watch *watch,
                           StepNumber asked)
{
    if (!question->answers[0].means) {
        verdict->conceptual += question->text != NULL;
        return;
    }
    verdict->predictions++;
    if (question->kind == ASK_ORDER) {
        verify_order(verdict, question, watch_session(watch), asked);
        return;
    }
    for (int i = 0; i < question->answer_count; i++)
        expect(verdict, watch, question->answers[i].means, question->answers[i].is_right,
               question->answers[i].is_right
                   ? N_("the marked answer is false at the next stop, where %s")
                   : N_("this wrong answer is true at the next stop, where %s"));
}

static void verify_task(Verifier *verifier, int index, Position start)
{
    const Lesson *lesson = verifier->lesson;
    Solution solution;
    Problem problem = {0};
    verifier->verdict.tasks++;
    if (lesson->sections[index].is_mend) {
        verify_mend(lesson, index, &verifier->verdict);
        return;
    }
    if (lesson->sections[index].is_restore) {
        verify_restore(lesson, index, &verifier->verdict);
        return;
    }
    if (!solution_play(lesson, index, start, &solution, &problem)) {
        *verdict_add(&verifier->verdict) = problem;
        return;
    }
    session_free(solution.session);
    if (solution_is_needless(lesson, index, start))
        PROBLEM(verdict_add(&verifier->verdict), lesson->sections[index].goal->place,
                N_("this goal is met even if the learner does nothing"));
}

static void verify_section(void *context, int index, Session *session, Watch *watch)
{
    Verifier *verifier = context;
    Verdict *verdict = &verifier->verdict;
    const Section *section = &verifier->lesson->sections[index];
    verdict->stops += section->kind == SECTION_STOP;
    verdict->claims += (int)section->claims->len;
    if (index > 0)
        verify_answers(verdict, &section[-1].question, watch,
                       section->pool_section == index ? 0 : verifier->latest_step);
    verifier->latest_step = session_view(session)->step;
    for (guint i = 0; i < section->claims->len; i++)
        expect(verdict, watch, section->claims->pdata[i], true,
               N_("this claim is false at its stop, where %s"));
    if (section->kind == SECTION_TASK)
        verify_task(verifier, index, player_position(session));
    if (verifier->visit)
        verifier->visit(verifier->context, index, session, watch);
}

Verdict verify_lesson(const Lesson *lesson, StopVisitor *visit, void *context)
{
    Verifier verifier = {.lesson = lesson,
                         .verdict.problems = g_array_new(FALSE, TRUE, sizeof(Problem)),
                         .visit = visit,
                         .context = context};
    Problem problem = {0};
    g_autofree Position *positions = player_locate(lesson, verify_section, &verifier, &problem);
    if (!positions)
        *verdict_add(&verifier.verdict) = problem;
    return verifier.verdict;
}
