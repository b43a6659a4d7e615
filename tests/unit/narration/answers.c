#include "tests/unit/narration/answers.h"

#include "tests/support/test.h"
#include "tests/unit/narration/tour.h"
#include "tui/narration/reasons.h"

WhyQuestion about_task(TaskId task)
{
    return (WhyQuestion){.kind = QUESTION_TASK, .task = task};
}

WhyQuestion about_worker(uint32_t number)
{
    return (WhyQuestion){.kind = QUESTION_THREAD, .thread = thread_id(THREAD_WORKER, number)};
}

WhyQuestion about_state(RunState state)
{
    return (WhyQuestion){.kind = QUESTION_STATE, .state = state};
}

char *told(const Session *session, WhyQuestion question)
{
    g_autoptr(WhyAnswer) answer = why_answer(session, question);
    const View *view = session_view(session);
    g_autofree char *asked = reasons_question(view, answer->question);
    g_autofree char *verdict = reasons_cause(view, &answer->verdict);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s\n%s\n", asked, verdict);
    for (guint i = 0; i < answer->causes->len; i++) {
        const Cause *cause = &g_array_index(answer->causes, Cause, i);
        g_autofree char *words = reasons_cause(view, cause);
        assert_in_range(cause->step, 0, view->step);
        if (cause->step)
            g_string_append_printf(text, "[%s] ",
                                   site_name(session_event(session, cause->step)->step.site));
        g_string_append_printf(text, "%s\n", words);
    }
    return g_string_free(text, false);
}

void assert_tells(const Session *session, WhyQuestion question, const char *parts)
{
    g_autofree char *text = told(session, question);
    g_auto(GStrv) wanted = g_strsplit(parts, "|", -1);
    const char *rest = text;
    for (char **part = wanted; *part; part++) {
        rest = strstr(rest, *part);
        if (!rest) {
            fail_msg("no \"%s\" at its place in\n%s", *part, text);
            return;
        }
    }
}

void assert_ends_telling(const char *scenario, WhyQuestion question, const char *parts)
{
    g_autoptr(Session) session = tour_session(scenario);
    session_seek(session, UINT32_MAX);
    assert_tells(session, question, parts);
}

void assert_script_leaves(const char *scenario, WhyQuestion question, const char *parts)
{
    g_autoptr(Session) session = tour_session(scenario);
    tour_run_to(session, SITE_SCRIPT_END, RESULT_YES);
    assert_tells(session, question, parts);
}
