#include "tui/cli/teaching/skeleton.h"

#include "engine/base/source.h"
#include "engine/driver/driver.h"
#include "lessons/player/verify.h"
#include "tui/narration/names.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"

#include <string.h>

typedef struct {
    Session *session;
    GString *text;
    unsigned fates_seen; // a bit for each Fate
    RunState state;
    bool has_queued;
} Writer;

static void add_stop(Writer *writer, const char *title, const char *moment)
{
    const View *view = session_view(writer->session);
    g_string_append_printf(writer->text, "\n## %s\n\n```stop\n", title);
    if (moment)
        g_string_append_printf(writer->text, "at: %s\n", moment);
    else
        g_string_append(writer->text, "show: states, execute, queue, workers, outcomes\n");
    if (view_first_pool(view)->settings.executor == EXECUTOR_THREAD_POOL)
        g_string_append_printf(writer->text, "check: workers = %d and queued = %d\n",
                               worker_count_of(view_first_pool(view)->ctl),
                               view_first_pool(view)->queued);
    g_string_append_printf(writer->text, "```\n\n%s\n", _("Say what there is to see here."));
}

// The stop before asks, and this one shows.
static void add_fate(Writer *writer, TaskId task, Fate fate)
{
    Fate other = fate == FATE_COMPLETED ? FATE_REJECTED : FATE_COMPLETED;
    GString *text = writer->text;
    g_string_append_printf(text, _("\nWhat becomes of #%u?\n\n"), task);
    for (int i = 0; i < 2; i++) {
        Fate offered = (i + task) % 2 ? fate : other;
        g_string_append_printf(text, "- [%c] %s `means: task %u is %s`\n",
                               offered == fate ? 'x' : ' ', name_of_fate(offered), task,
                               fate_name(offered));
    }
    g_autofree char *title = g_strdup_printf("#%u: %s", task, name_of_fate(fate));
    g_autofree char *moment = g_strdup_printf("task %u is %s", task, fate_name(fate));
    add_stop(writer, title, moment);
}

static void consider_step(Writer *writer, bool is_first_fate)
{
    const View *view = session_view(writer->session);
    RunState state = run_state_of(view_first_pool(view)->ctl);
    bool is_pool = view_first_pool(view)->settings.executor == EXECUTOR_THREAD_POOL;
    if (is_first_fate && !(writer->fates_seen & 1U << view->last.fate)) {
        writer->fates_seen |= 1U << view->last.fate;
        add_fate(writer, view->last.task, view->last.fate);
    } else if (is_pool && state != writer->state) {
        g_autofree char *moment = g_strdup_printf("state is %s", run_state_name(state));
        add_stop(writer, run_state_name(state), moment);
    } else if (is_pool && !writer->has_queued && view_first_pool(view)->queued > 1) {
        add_stop(writer, _("Tasks wait"), "queued > 1");
    }
    writer->state = state;
    writer->has_queued |= view_first_pool(view)->queued > 1;
}

static void follow_run(Writer *writer)
{
    g_autoptr(GHashTable) settled = g_hash_table_new(NULL, NULL);
    add_stop(writer, _("The start"), NULL);
    while (session_view(writer->session)->step < REACH_STEP_LIMIT / 2) {
        if (!session_forward(writer->session)) {
            add_stop(writer, _("The end"), "end");
            return;
        }
        const Event *last = &session_view(writer->session)->last;
        consider_step(writer,
                      last->fate && g_hash_table_add(settled, GUINT_TO_POINTER(last->task)));
    }
}

static bool is_proved(const char *text, Problem *problem)
{
    g_autoptr(Lesson) lesson = lesson_parse(text, strlen(text), problem);
    if (!lesson)
        return false;
    g_auto(Verdict) verdict = verify_lesson(lesson, NULL, NULL);
    if (verdict.problems->len)
        *problem = g_array_index(verdict.problems, Problem, 0);
    return !problem->message;
}

// They and their look-alikes can stand only in comments, where they could end the block.
static char *without_backticks(const char *text)
{
    GString *kept = g_string_new(NULL);
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar letter = g_utf8_get_char(text);
        g_string_append_unichar(kept, source_narrow_letter(letter) == '`' ? '\'' : letter);
    }
    return g_string_free(kept, FALSE);
}

char *skeleton_write(const char *source, Problem *problem)
{
    Scenario *scenario = scenario_parse_text(source, problem);
    if (!scenario)
        return NULL;
    g_autoptr(Session) session = session_open(scenario, false);
    g_autofree char *printable = g_strchomp(text_printable(source));
    g_autofree char *code = without_backticks(printable);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "---\nformat: %d\n---\n\n# %s\n\n```pool\n%s\n```\n", LESSON_FORMAT,
                    _("My lesson"), code);
    follow_run(&(Writer){.session = session, .text = text, .state = STATE_RUNNING});
    if (session_problem(session)) {
        *problem = *session_problem(session);
        return NULL;
    }
    if (is_proved(text->str, problem))
        return g_strdup(text->str);
    problem->line = 0; // it is a line of the skeleton, which the user never sees
    return NULL;
}
