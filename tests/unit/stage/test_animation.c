// Captions can be read, and tasks keep to their tracks.
#include "tests/screen/screens.h"
#include "tests/support/scenarios.h"
#include "tests/support/stage_screen.h"
#include "tests/support/test.h"

enum { OUTCOME_COLUMNS = 17 };

static const double frame = UI_FRAME_MS / 1000.0;

static Stage *open_story(const char *scenario)
{
    Stage *stage = stage_screen_open(scenario);
    offscreen_resize(120, 36);
    stage_setup(stage)->hides_panes = true;
    stage_setup(stage)->parts = PARTS_OF_MACHINE;
    stage_set_level(stage, DETAIL_STORY);
    offscreen_canvas();
    return stage;
}

// The only line that ends in a full stop.
static char *caption_now(void)
{
    const char *screen = offscreen_text(), *end = strstr(screen, ".\n"), *start = end;
    while (start && start > screen && start[-1] != '\n')
        start--;
    return end ? g_strndup(start, end - start) : NULL;
}

static int captions_while_moving(Stage *stage)
{
    g_autofree char *shown = NULL;
    int count = 0;
    for (int frames = 0; stage_is_moving(stage); frames++) {
        double held = frames * frame;
        offscreen_pass(frame);
        g_autofree char *caption = caption_now();
        if (g_strcmp0(caption, shown) == 0)
            continue;
        if (shown && held < 1)
            fail_msg("\"%s\" was shown for %.2f s", shown, held);
        count += caption != NULL;
        frames = 0;
        g_free(shown);
        shown = g_steal_pointer(&caption);
    }
    return count;
}

TEST(each_caption_is_held_for_a_second_at_every_level)
{
    for (DetailLevel level = 0; level < DETAIL_LEVELS; level++) {
        Stage *stage = open_story(seven_tasks);
        stage_set_level(stage, level);
        stage_play(stage);
        assert_true(captions_while_moving(stage) > 20);
    }
}

TEST(at_higher_speeds_and_on_a_long_way_captions_are_left_out)
{
    Stage *stage = open_story(seven_tasks);
    stage_set_speed(stage, 2);
    stage_play(stage);
    assert_int_equal(captions_while_moving(stage), 1);

    stage = open_story(seven_tasks);
    stage_animate_to(stage, (Goal){.step = session_last(stage_session(stage))});
    assert_in_range(captions_while_moving(stage), 6, 9);

    stage = open_story("pool virtual\nburst 10000 x sleep 1s");
    stage_animate_to(stage, (Goal){.step = 200000});
    assert_in_range(captions_while_moving(stage), 1, 3);
}

typedef struct {
    int frames, over_queue, in_margin;
} Trip;

static bool find_chip(const char *name, Spot *spot)
{
    const Canvas *canvas = offscreen_canvas();
    for (int y = 1; y < canvas->height; y++) {
        const Cell *row = canvas_row(canvas, y);
        for (int x = 0; x + 1 < canvas->width - OUTCOME_COLUMNS; x++) {
            if (row[x].character == '#' && row[x + 1].character == (gunichar)name[1] &&
                row[x].style & STYLE_REVERSE) {
                *spot = (Spot){.x = x, .y = y};
                return true;
            }
        }
    }
    return false;
}

// Takes the next beat, and follows that task until all is still.
static Trip follow(const char *task)
{
    Spot queue = stage_screen_find(" queue "), road = stage_screen_find("▼"), at;
    Trip trip = {0};
    offscreen_press("Right");
    for (int i = 0; i < 100 && ui_frame_ms() > 0; i++, ui_tick(frame)) {
        if (!find_chip(task, &at))
            continue;
        trip.frames++;
        trip.over_queue += abs(at.x - queue.x - 4) < 10 && at.y >= queue.y && at.y <= queue.y + 4;
        trip.in_margin += at.x < road.x - 3;
    }
    return trip;
}

TEST(a_task_crosses_the_queue_only_if_it_goes_through_it)
{
    open_story(seven_tasks);
    static const char *const tasks[] = {"#1", "#2", "#3", "#4", "#5", "#6", "#7"};
    for (int i = 0; i < 7; i++) {
        Trip trip = follow(tasks[i]);
        assert_true(trip.frames > 8);
        assert_int_equal(trip.over_queue > 0, i == 2 || i == 3);
        assert_int_equal(trip.in_margin > 0, i == 6);
    }
}

TEST(the_keys_move_by_beats_and_zoom_keeps_the_moment)
{
    Stage *stage = open_story(seven_tasks);
    assert_contains(settled_after("Right"), "#1 gets a new worker, w1");
    assert_contains(settled_after("Right"), "#2 gets a new worker, w2");
    assert_contains(settled_after("Right"), "the queue has room, so #3 is queued");
    StepNumber step = stage_view(stage)->step;
    assert_contains(settled_after("z"), "#3 joins the queue");
    assert_int_equal(stage_view(stage)->step, step);
    settled_after("z Right");
    assert_int_equal(stage_view(stage)->step, step + 1);
    settled_after("z Left");
    assert_int_equal(stage_view(stage)->step, step);
    assert_contains(settled_after("Left"), "#2 gets a new worker, w2");
}

TEST(a_clock_that_was_stopped_stays_stopped)
{
    Stage *stage = stage_screen_open("pool single");
    settled_after("e Space");
    settled_after("Space e");
    assert_int_equal(session_now(stage_session(stage)), 2 * SECOND);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(each_caption_is_held_for_a_second_at_every_level),
        SCREEN_TEST(at_higher_speeds_and_on_a_long_way_captions_are_left_out),
        SCREEN_TEST(a_task_crosses_the_queue_only_if_it_goes_through_it),
        SCREEN_TEST(the_keys_move_by_beats_and_zoom_keeps_the_moment),
        SCREEN_TEST(a_clock_that_was_stopped_stays_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
