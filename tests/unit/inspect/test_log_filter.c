#include "engine/driver/driver.h"
#include "tests/support/test.h"
#include "tests/unit/narration/tour.h"
#include "tui/narration/narrate.h"
#include "tui/screens/inspect/log_filter.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"

static int count_matches(const Session *session, const char *words)
{
    g_autoptr(LogFilter) filter = log_filter_new(session_header(session), words);
    int count = 0;
    for (StepNumber step = 1; step <= session_last(session); step++)
        count += log_filter_passes(filter, session_event(session, step));
    return count;
}

TEST(words_pick_tasks_threads_and_kinds_of_step)
{
    g_autoptr(Session) session =
        tour_session("pool core=2 max=4 keepalive=5s queue=array(2)\nexecute 17 x sleep 1s");
    session_seek(session, UINT32_MAX);
    assert_int_equal(count_matches(session, "rejected"), 11);
    assert_int_equal(count_matches(session, "#7 REJECTED"), 1);
    assert_int_equal(count_matches(session, " 7  rejected "), 1);
    assert_int_equal(count_matches(session, "#1 rejected"), 0);
    assert_int_equal(count_matches(session, "get-task.cas won"), 2);
    assert_int_equal(count_matches(session, "w3 getTask cas"), 1);
    assert_int_equal(count_matches(session, "w3 add-worker.start"), 1);
    assert_int_equal(count_matches(session, "nonsense"), 0);
    i18n_set_language(LANGUAGE_ZH);
    assert_int_equal(count_matches(session, "被拒绝"), 11);
    assert_int_equal(count_matches(session, "rejected"), 11);
    i18n_set_language(LANGUAGE_EN);
}

static int lines_with_a_word;

// Remembering kinds of step must never hide one whose line has the word in it.
static void check_finds_what_is_shown(Session *session)
{
    static const char *const words[] = {"RUNNING", "SHUTDOWN",  "STOP",    "TIDYING",   "Discard",
                                        "NORMAL",  "keepAlive", "purge",   "wakes",     "db",
                                        "true",    "false",     "Illegal", "CANCELLED", "Runtime"};
    if (session_next_time(session) != FOREVER)
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        g_autoptr(LogFilter) filter = log_filter_new(session_header(session), words[i]);
        for (StepNumber step = 1; step <= session_last(session); step++) {
            const Event *event = session_event(session, step);
            g_autofree char *line = narrate_event(session_header(session), event);
            if (!text_matches(line, words[i]))
                continue;
            lines_with_a_word++;
            if (!log_filter_passes(filter, event))
                fail_msg("\"%s\" misses \"%s\"", words[i], line);
        }
    }
}

TEST(a_word_on_screen_is_always_found)
{
    tour(0, 3, check_finds_what_is_shown);
    assert_true(lines_with_a_word > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_pick_tasks_threads_and_kinds_of_step),
        cmocka_unit_test(a_word_on_screen_is_always_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
