#include "tui/narration/recording_words.h"

#include "tui/narration/names.h"
#include "tui/text/i18n.h"

enum { FIRST_SOURCE_LAUNCHER = 11 };

char *recording_status(const RecordingState *state)
{
    if (!state->has_ended)
        return g_strdup(_("The program is running"));
    if (state->end == END_LEFT_RUNNING)
        return g_strdup(_("The program was left running"));
    return g_strdup_printf(state->end == END_STOPPED ? _("The program was stopped (status %d)")
                                                     : _("The program ended (status %d)"),
                           state->exit_status);
}

static char *notice_text(const Notice *notice)
{
    static const char *const texts[NOTICE_COUNT] = {
        [NOTICE_NOT_REWRITTEN] = N_("Not recorded: %s. This JDK's class is not as poolscope "
                                    "expects, so it runs untouched."),
        [NOTICE_OTHER_EXECUTOR] = N_("Not recorded: %s. The program uses it, and its work is "
                                     "missing from the picture."),
        [NOTICE_OTHER_QUEUE] = N_("%s is drawn in the order of arrival, with no limit. It may "
                                  "give out its tasks in another order."),
    };
    return g_strdup_printf(_(texts[notice->kind]), notice->name);
}

static const char *cut_text(RecordingCut cut)
{
    if (cut == CUT_STALLED)
        return _("Recording stopped early, because poolscope fell behind. The program went on.");
    return cut == CUT_AT_LIMIT
               ? _("Recording stopped at its limit of 20,000,000 tasks. The program went on.")
               : NULL;
}

static bool needs_javac(const RecordingState *state)
{
    return state->has_started && state->exit_status == 1 && !state->steps &&
           state->jdk < FIRST_SOURCE_LAUNCHER &&
           g_regex_match_simple("\\.java( |$)", state->command, 0, 0);
}

char **recording_caveats(const RecordingState *state)
{
    GPtrArray *texts = g_ptr_array_new();
    if (cut_text(state->cut))
        g_ptr_array_add(texts, g_strdup(cut_text(state->cut)));
    for (guint i = 0; i < state->notices->len; i++)
        g_ptr_array_add(texts, notice_text(&g_array_index(state->notices, Notice, i)));
    if (state->pools_unseen)
        g_ptr_array_add(
            texts,
            g_strdup_printf(_("Only the first %d pools are shown, of %s."), RECORDED_POOL_LIMIT,
                            count_text(RECORDED_POOL_LIMIT + state->pools_unseen).text));
    if (needs_javac(state))
        g_ptr_array_add(texts, g_strdup(_("Before JDK 11, java cannot run a .java file. Compile it "
                                          "with javac, then give the name of its class.")));
    else if (state->has_ended && !state->steps)
        g_ptr_array_add(texts,
                        g_strdup(state->has_started
                                     ? _("No ThreadPoolExecutor was seen.")
                                     : _("The JVM did not start, so nothing was recorded.")));
    g_ptr_array_add(texts, NULL);
    return (char **)g_ptr_array_free(texts, FALSE);
}

char *what_if_scenario(const Arrivals *arrivals, const Recording *recording, int pool)
{
    ArrivalsGaps gaps;
    g_autofree char *script = arrivals_scenario(arrivals, recording, pool, &gaps);
    GString *text = g_string_new("# ");
    g_string_append(text,
                    _("Each task arrives as it was recorded, and sleeps for as long as it ran."));
    // On the first line, which the lab shows as it opens.
    if (gaps.adds_shutdown)
        g_string_append(g_string_append_c(text, ' '),
                        _("The last shutdown is not the program's. It marks the end of the "
                          "recording."));
    if (gaps.is_partial)
        g_string_append_printf(g_string_append(text, "\n# "),
                               _("Only the first %s tasks are here."), count_text(gaps.tasks).text);
    if (gaps.estimated)
        g_string_append_printf(g_string_append(text, "\n# "),
                               _("Tasks that never finished (%s) have an estimated length."),
                               count_text(gaps.estimated).text);
    if (gaps.has_own_handler)
        g_string_append(g_string_append(text, "\n# "),
                        _("The nearest policy stands in for the program's own handler."));
    if (gaps.has_own_queue)
        g_string_append(g_string_append(text, "\n# "),
                        _("A plain queue stands in for the program's own."));
    g_string_append_printf(text, "\n%s", script);
    return g_string_free(text, FALSE);
}
