// The scene of whole programs: several pools, schedules, stages and ThreadLocals.
#include "engine/driver/driver.h"
#include "lessons/builtin/examples.h"
#include "tests/screen/screens.h"
#include "tests/support/stage_screen.h"
#include "tests/support/test.h"
#include "tui/narration/story.h"
#include "tui/text/i18n.h"

static const char *const examples[] = {"slow-service",   "slow-service-split", "deadlock-pools",
                                       "rate-and-delay", "silent-stop",        "thread-local-leak",
                                       "stages"};

static const char orders_and_clock[] =
    "jdk 17\npool fixed(2) as orders\npool scheduled(1) as clock\n"
    "orders.submit \"checkout\" store user=ann, io 200ms\n"
    "clock.scheduleAtFixedRate 1s after 500ms: \"report\" on-run(3, throw)\n"
    "wait 5s\nexecute 2 x read user\nget \"report\"\nclock.shutdown";
static const char overrun[] =
    "pool scheduled(2)\nscheduleAtFixedRate 200ms: on-run(1, sleep 700ms)\n"
    "scheduleWithFixedDelay 200ms: sleep 100ms\ndelay 50s:\nhorizon 1200ms";
static const char every_kind[] =
    "pool fixed(1) as a\npool virtual as v\npool core=1 queue=array(1) policy=block as b\n"
    "resource db 1\nasync \"s\" sleep 1s\nthen \"s\": \"A\" sleep 10ms\nthen \"s\": \"B\" sleep "
    "10ms\n"
    "then \"A\": \"A1\" sleep 10ms\nthen \"A\": \"A2\" sleep 10ms\nthen \"B\": \"B1\" sleep 10ms\n"
    "then \"B\": \"B2\" throw\ncommon.thenAsync \"B2\": sleep 1s\n"
    "common.thenAsync \"A2\": \"x\" sleep 1s\nv.thenAsync \"x\": \"y\" a.join(use db 1s), use db "
    "1s\n"
    "v.execute 2 x use db 2s\nb.execute 4 x sleep 1s\nget \"y\"\n"
    "b.invokeAll 3 x sleep 1s within 1500ms\nb.close";
static const char thread_per_task[] =
    "pool scheduled(0) as s\njdk 8\ncpus 2\n"
    "scheduleAtFixedRate 1s: common.execute(sleep 1500ms)\nhorizon 3s";
static const char swept[] = "pool scheduled(1)\nscheduleAtFixedRate 1s: sleep 100ms\ndelay 5s:\n"
                            "delay 6s:\nwait 1500ms\ncancel 3\nwait 1s\nshutdown\nexecute";
static const char stuck[] = "jdk 8\npool core=1 max=1 queue=array(1) policy=block\n"
                            "thread a\nwait 1s\nset core=3\nshutdownNow\nend\nexecute 3 x io 5s";
static const char ring_of_three[] =
    "pool fixed(2) as a\npool fixed(1) as b\npool fixed(1) as c\n"
    "a.execute 2 x sleep 1s, b.join()\nb.execute sleep 2s, c.join()\nc.execute sleep 3s, a.join()";

static const char *example_text(const char *name)
{
    return example_find(name)->file->text;
}

// So many pools, each of which waits for the next.
static char *ring_of(int count)
{
    GString *text = g_string_new(NULL);
    for (int i = 1; i <= count; i++)
        g_string_append_printf(text, "pool fixed(1) as p%d\n", i);
    for (int i = 1; i <= count; i++)
        g_string_append_printf(text, "p%d.execute sleep 1s, p%d.join()\n", i, i % count + 1);
    return g_string_free(g_string_append(text, "common.async sleep 10ms"), false);
}

static void check_screen(const Stage *stage)
{
    const char *screen = offscreen_text(), *panes = strstr(screen, " Main.java ");
    g_autofree char *scene = g_strndup(screen, panes ? (size_t)(panes - screen) : strlen(screen));
    if (g_regex_match_simple("[^ (…\\n]…(?!…)|\\{[a-z:]+\\}", scene, 0, 0))
        fail_msg("cut short at step %u:\n%s", stage_view(stage)->step, screen);
}

// Every step as a step, and each beat of the story as a beat.
static void sweep(const char *scenario)
{
    static const int sizes[][2] = {{80, 24}, {120, 36}, {200, 55}};
    Stage *stage = stage_screen_open(scenario);
    Session *session = stage_session(stage);
    for (StepNumber step = 0; stage_jump(stage, step), stage_view(stage)->step == step; step++) {
        bool is_story = beat_ends_at(session, step, DETAIL_STORY);
        for (int turn = 0; turn < (is_story ? 4 : 2); turn++) {
            i18n_set_language(turn % 2 ? LANGUAGE_ZH : LANGUAGE_EN);
            stage_set_level(stage, turn < 2 ? DETAIL_STEP : DETAIL_STORY);
            for (size_t size = 0; size < G_N_ELEMENTS(sizes); size++) {
                offscreen_resize(sizes[size][0], sizes[size][1]);
                check_screen(stage);
            }
        }
    }
    assert_null(session_problem(session));
    i18n_set_language(LANGUAGE_EN);
}

TEST(no_step_of_the_examples_of_whole_programs_is_cut_short)
{
    for (size_t i = 0; i < G_N_ELEMENTS(examples); i++)
        sweep(example_text(examples[i]));
}

TEST(no_step_of_any_kind_of_pool_is_cut_short)
{
    g_autofree char *most = ring_of(DECLARED_POOL_LIMIT);
    const char *const scenarios[] = {
        orders_and_clock, overrun, every_kind, thread_per_task, swept, stuck, ring_of_three, most};
    for (size_t i = 0; i < G_N_ELEMENTS(scenarios); i++)
        sweep(scenarios[i]);
}

// The screen at the first beat whose caption has these words.
static const char *at_caption(const char *scenario, const char *words)
{
    Stage *stage = stage_screen_open(scenario);
    Session *session = stage_session(stage);
    stage_set_level(stage, DETAIL_STORY);
    while (session_forward(session)) {
        StepNumber step = session_view(session)->step;
        g_autofree char *caption =
            beat_ends_at(session, step, DETAIL_STORY) ? story_caption(session, step, true) : NULL;
        if (caption && strstr(caption, words)) {
            stage_jump(stage, step);
            return stage_screen_settled();
        }
    }
    fail_msg("no caption says: %s", words);
    return "";
}

TEST(waits_between_pools_are_a_deadlock_only_once_they_form_a_cycle)
{
    const char *pools = example_text("deadlock-pools");
    assert_contains(at_caption(pools, "hands #3 “reserve” over"), "w1 hands over #3 reserve");
    const char *screen = at_caption(pools, "w1 waits for #3");
    assert_contains(screen, "w1 waits for #3 reserve");
    assert_lacks(screen, "deadlock");
    screen = at_caption(pools, "a deadlock");
    assert_contains(screen, "deadlock: w1 waits for #3 reserve");
    assert_contains(screen, "deadlock: w2 waits for #4 count");
    assert_contains(stage_screen_at_end(ring_of_three), "deadlock: w4 waits for #8");
    assert_lacks(at_caption("pool fixed(2) as a\npool fixed(1) as b\na.execute sleep 9s\n"
                            "a.execute b.join(a.join())",
                            "w3 waits for #4"),
                 "deadlock");
}

TEST(many_pools_become_a_list_with_the_one_in_focus)
{
    g_autofree char *most = ring_of(DECLARED_POOL_LIMIT);
    const char *screen = stage_screen_at_end(most);
    assert_contains(screen, "of 17");
    assert_contains(screen, "deadlock: waits for p");
}

TEST(the_details_are_those_of_the_pool_that_the_step_is_about)
{
    const char *split = example_text("slow-service-split");
    assert_contains(at_caption(split, "#2 “report” is queued"), "reports┃ below core?");
    assert_contains(at_caption(split, "#6 “login” is queued"), "logins ┃ below core?");
}

TEST(a_fixed_rate_falls_behind_and_a_fixed_delay_does_not)
{
    const char *clock = example_text("rate-and-delay");
    const char *screen = at_caption(clock, "Run 3 of #1 “rate” is 2.5 s late");
    assert_contains(screen, "run 3, 2.5 s late");
    assert_contains(screen, "fixed delay 2 s");
    assert_lacks(screen, "below core?");
    assert_contains(at_caption(clock, "follows"), "follower");
    assert_contains(offscreen_text(), "leader");
    assert_contains(stage_screen_at_end(clock), "horizon┃");
    offscreen_resize(120, 36);
    assert_contains(settled_after("z"), "▲━━━");
}

TEST(a_periodic_task_keeps_its_lane_when_its_series_ends)
{
    assert_contains(at_caption(example_text("silent-stop"), "gets its answer"), "run 3");
    assert_contains(at_caption(swept, "stays in the queue"), "×3");
    assert_contains(at_caption(swept, "Because of the shutdown, #1"), "#1 ━✗");
}

TEST(a_scheduled_pool_that_polls_is_told_of_once)
{
    Session *session = stage_session(stage_screen_open("pool scheduled(0)\ndelay 2s:"));
    int beats = 0;
    while (session_forward(session))
        beats += beat_ends_at(session, session_view(session)->step, DETAIL_STORY);
    assert_in_range(beats, 4, 8);
}

TEST(a_value_stays_on_its_worker_and_a_leak_is_marked)
{
    const char *web = example_text("thread-local-leak");
    assert_contains(at_caption(web, "user=ann stays on w1"), "◆ user=ann  left by #1");
    assert_contains(at_caption(web, "A leak"), "⚠ user=ann  leaked to #2");
    assert_lacks(at_caption(web, "clears user"), "◆ user=");
}

TEST(each_stage_says_which_thread_ran_it)
{
    const char *stages = example_text("stages");
    assert_contains(at_caption(stages, "it also runs the next stage"), "waits for #2");
    const char *screen = at_caption(stages, "main runs #4 “log” itself");
    assert_contains(screen, "ran on w2");
    assert_contains(screen, "runs on main");
    assert_contains(at_caption(thread_per_task, "gets a new thread"), "a thread for each task");
}

TEST(callers_and_workers_that_are_stuck_say_in_what)
{
    assert_contains(at_caption(stuck, "blocked in put()"), "#3  blocked in put()");
    assert_contains(at_caption(stuck, "above max"), "core 3 > max 1");
    assert_contains(at_caption(stuck, "no interrupt ends a read"), "↯ stuck");
    assert_contains(at_caption(every_kind, "invokeAll() waits"), "invokeAll() waits for #");
    assert_contains(at_caption("pool single\nexecute sleep 1s\nclose", "close() has shut"),
                    "close() waits for pool to end");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(no_step_of_the_examples_of_whole_programs_is_cut_short),
        SCREEN_TEST(no_step_of_any_kind_of_pool_is_cut_short),
        SCREEN_TEST(waits_between_pools_are_a_deadlock_only_once_they_form_a_cycle),
        SCREEN_TEST(many_pools_become_a_list_with_the_one_in_focus),
        SCREEN_TEST(the_details_are_those_of_the_pool_that_the_step_is_about),
        SCREEN_TEST(a_fixed_rate_falls_behind_and_a_fixed_delay_does_not),
        SCREEN_TEST(a_periodic_task_keeps_its_lane_when_its_series_ends),
        SCREEN_TEST(a_scheduled_pool_that_polls_is_told_of_once),
        SCREEN_TEST(a_value_stays_on_its_worker_and_a_leak_is_marked),
        SCREEN_TEST(each_stage_says_which_thread_ran_it),
        SCREEN_TEST(callers_and_workers_that_are_stuck_say_in_what),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
