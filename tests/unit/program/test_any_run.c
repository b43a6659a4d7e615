// What holds for every scenario, and however the cursor moves.
#include "engine/driver/driver.h"
#include "engine/scenario/verb.h"
#include "tests/support/scenarios.h"
#include "tests/support/test.h"
#include "tests/unit/narration/tour.h"
#include "tests/unit/program/corpus.h"
#include "tests/unit/program/panes.h"
#include "tui/stage/program/history.h"
#include "tui/text/i18n.h"

static ProgramPane *shared;

static void assert_same_as_fresh(const Session *session, int width, int height)
{
    g_autofree char *program = g_strdup(program_text(shared, session, width, height));
    assert_string_equal(program, program_text(NULL, session, width, height));
    g_autofree char *console = g_strdup(console_text(shared, session, width, height));
    assert_string_equal(console, console_text(NULL, session, width, height));
    g_autofree char *dump = g_strdup(dump_text(shared, session, width, height));
    assert_string_equal(dump, dump_text(NULL, session, width, height));
}

static void assert_unclipped(const char *text)
{
    if (g_regex_match_simple("[^ ]…$", text, G_REGEX_MULTILINE, 0))
        fail_msg("clipped:\n%s", text);
}

static void check_scenario(Scenario *scenario)
{
    enum { FAR = 1500, JUMPS = 6 };
    g_autoptr(Session) session = session_open(scenario, false);
    Random random = random_seeded(1);
    session_seek(session, FAR);
    for (int i = 0; i < JUMPS; i++) {
        i18n_set_language(i % 2 ? LANGUAGE_ZH : LANGUAGE_EN);
        assert_unclipped(program_text(shared, session, 56, 0));
        assert_unclipped(console_text(shared, session, 56, 0));
        assert_unclipped(dump_text(shared, session, 79, 0));
        assert_same_as_fresh(session, 38 + (int)random_below(&random, 63),
                             3 + (int)random_below(&random, 18));
        session_seek(session, (StepNumber)random_below(&random, session_last(session) + 1));
    }
    i18n_set_language(LANGUAGE_EN);
    for (guint i = 0; i < scenario->statements->len; i++) {
        const Statement *statement = scenario->statements->pdata[i];
        if (verb_is_action(verb_of(statement)))
            assert_string_not_equal(program_statement_java(shared, session, statement->number), "");
    }
}

TEST(every_scenario_fits_56_columns_and_looks_the_same_after_a_jump)
{
    corpus_visit(check_scenario);
}

static void check_step(Session *session)
{
    const View *view = session_view(session);
    const Event *last = &view->last;
    if (thread_is_caller(last->thread) && !last->has_ended && !view->ending)
        assert_contains(program_text(shared, session, 38, 3), "▶");
    if (last->kind == FACT_OFFERED) {
        g_autofree char *chip = g_strdup_printf(" #%u", last->task);
        assert_contains(program_text(shared, session, 56, 0), chip);
    }
    const PoolView *pool = &view->pools[last->pool];
    if (last->kind != FACT_GIVEN_UP || last->rejection.thrown != THROWN_REJECTED ||
        !as_thread_pool(pool) || !last->statement || view_thread(view, last->thread)->task_running)
        return;
    if (operation_makes_stage(header_statement(view->header, last->statement)->operation))
        return; // a stage may keep its rejection
    g_autofree char *figures = g_strdup_printf(
        "pool size = %d, active threads = %d, queued tasks = %d, completed tasks = %d]",
        pool->set_size, pool->active, pool->queued, (int)pool->completed);
    assert_contains(console_text(shared, session, 800, 0), figures);
}

TEST(every_step_has_its_caret_its_chip_and_the_pools_figures)
{
    tour(0, 2, check_step);
}

TEST(a_long_run_looks_the_same_however_it_was_reached)
{
    enum { STRIDE = 1021 };
    g_autoptr(Session) session = not_yet_played("pool core=2 queue=array(2)\n"
                                                "stats\n"
                                                "execute 2 x sleep 1s\n"
                                                "load rate=100/s for 1000s: sleep exp(20ms)\n"
                                                "wait 1000s\n");
    for (StepNumber step = 0; step < 4 * HISTORY_STEPS; step += STRIDE) {
        session_seek(session, step + STRIDE);
        program_text(shared, session, 56, 12);
        session_seek(session, step);
        assert_same_as_fresh(session, 56, 12);
        session_forward(session);
        check_step(session);
    }
    while (session_view(session)->last.fate != FATE_REJECTED)
        assert_true(session_forward(session));
    check_step(session);
    // The count is of the load's own tasks, less those that have chips.
    const char *count = strchr(strstr(program_text(shared, session, 56, 0), "sleep(exp"), '+');
    assert_non_null(count);
    unsigned hidden = (unsigned)g_ascii_strtoull(count + 1, NULL, 10) * 1000 +
                      (unsigned)g_ascii_strtoull(strchr(count, ',') + 1, NULL, 10);
    assert_int_equal(2 + hidden + 1, g_ascii_strtoull(strchr(count, '#') + 1, NULL, 10));
    assert_contains(program_text(shared, session, 56, 0), "#1   #2");
}

TEST(a_move_in_the_past_replaces_what_was_typed_and_printed)
{
    g_autoptr(Session) session = played_to_end("pool core=1\nexecute sleep 1s\n");
    StepNumber before = session_last(session);
    assert_true(session_act(session, "prestart", &(Problem){0}));
    session_seek(session, G_MAXUINT32);
    assert_contains(console_text(shared, session, 56, 0), "false");

    session_seek(session, before);
    assert_false(session_act(session, "get", &(Problem){0}));
    assert_lacks(program_text(shared, session, 56, 0), "typed");
    assert_true(session_act(session, "shutdownNow", &(Problem){0}));
    session_seek(session, G_MAXUINT32);
    assert_string_equal(console_text(shared, session, 56, 0), "0  ← pool.shutdownNow()\n");
    assert_lacks(program_text(shared, session, 56, 0), "prestart");
}

TEST(an_area_of_any_size_is_safe)
{
    g_autoptr(Session) session = played_to_end(FOUR_WAYS);
    g_autoptr(Canvas) canvas = canvas_new(300, 100);
    for (int width = 0; width <= canvas->width; width += 1 + width / 4) {
        for (int height = 0; height <= canvas->height; height += 1 + height / 4) {
            Area area = area_part(canvas_area(canvas), 0, 0, width, height);
            program_pane_draw(shared, area, session);
            console_draw(shared, area, session);
            dump_draw(shared, area, session);
            assert_in_range(program_pane_rows(shared, session, width), 1, PANE_ROWS);
            assert_in_range(console_rows(shared, session, width), 1, PANE_ROWS);
        }
    }
}

TEST(a_huge_program_is_numbered_only_at_its_start)
{
    g_autoptr(GString) text = g_string_new("pool fixed(1)\nshutdown\n");
    for (int i = 0; i < 100000; i++)
        g_string_append(text, "wait 1s\n");
    g_autoptr(Session) session = played_to_end(g_string_append(text, "execute\n")->str);
    assert_string_equal(program_text(shared, session, 64, 5),
                        "  pool = Executors.newFixedThreadPool(1);\n"
                        "  …\n"
                        "  Thread.sleep(1_000);\n"
                        "  Thread.sleep(1_000);\n"
                        "  pool.execute(() -> { });                   #1  rejected\n");
    assert_contains(console_text(shared, session, 64, 0), "at Main.main(Main.java)");
    assert_int_equal(program_pane_rows(shared, session, 64), PANE_ROWS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_scenario_fits_56_columns_and_looks_the_same_after_a_jump),
        cmocka_unit_test(every_step_has_its_caret_its_chip_and_the_pools_figures),
        cmocka_unit_test(a_long_run_looks_the_same_however_it_was_reached),
        cmocka_unit_test(a_move_in_the_past_replaces_what_was_typed_and_printed),
        cmocka_unit_test(an_area_of_any_size_is_safe),
        cmocka_unit_test(a_huge_program_is_numbered_only_at_its_start),
    };
    shared = program_pane_new();
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    program_pane_free(shared);
    return failed;
}
