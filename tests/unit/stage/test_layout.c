// Which panels a name stands for, and how they share a few rows.
#include "tests/support/stage_screen.h"
#include "tests/support/test.h"
#include "tui/stage/charts/charts.h"
#include "tui/stage/layout.h"

static Layout beside_source(PanelSet flow)
{
    const View *view = stage_view(stage_screen_open("pool core=2\n"));
    return layout_panels((Area){.width = 80, .height = 9}, view,
                         (LayoutWish){.shown = flow | PANEL_BIT(PANEL_SOURCE)});
}

TEST(a_few_workers_leave_their_spare_rows_to_the_source)
{
    Layout layout = beside_source(PANEL_BIT(PANEL_WORKERS));
    assert_int_equal(layout.panels[PANEL_WORKERS].height, 4);
    assert_int_equal(layout.panels[PANEL_SOURCE].height, 5);
}

TEST(a_queue_beside_the_workers_keeps_its_rows)
{
    Layout layout = beside_source(PANEL_BIT(PANEL_QUEUE) | PANEL_BIT(PANEL_WORKERS));
    assert_int_equal(layout.panels[PANEL_QUEUE].height, 6);
    assert_int_equal(layout.panels[PANEL_SOURCE].height, 3);
}

TEST(a_band_that_is_too_narrow_keeps_its_first_panel_or_the_favoured_one)
{
    const View *view = stage_view(stage_screen_open("pool core=2\n"));
    Area area = {.width = 80, .height = 6};
    LayoutWish wish = {.shown = panels_in(BAND_HISTORY)};
    Layout layout = layout_panels(area, view, wish);
    assert_int_equal(layout.panels[PANEL_TIMELINE].width, 80);
    assert_int_equal(layout.panels[PANEL_LOG].width, 0);
    wish.favoured = PANEL_BIT(PANEL_LOG);
    layout = layout_panels(area, view, wish);
    assert_int_equal(layout.panels[PANEL_TIMELINE].width, 0);
    assert_int_equal(layout.panels[PANEL_LOG].width, 80);
}

TEST(a_name_shows_whichever_panel_serves_the_executor)
{
    const View *view = stage_view(stage_screen_open("pool virtual\n"));
    assert_int_equal(panels_named("workers") & panels_for(view), PANEL_BIT(PANEL_CARRIERS));
    assert_int_equal(panels_named("tree") & panels_for(view), PANEL_BIT(PANEL_PARKED));
    assert_int_equal(panels_named("ctl") & panels_for(view), 0);
}

TEST(a_chart_is_a_part_of_a_panel_that_all_leaves_out)
{
    PanelSet set = panels_named("queue-chart");
    assert_int_equal(panels_first(set), PANEL_CHARTS);
    assert_int_equal(panels_parts(set, PANEL_CHARTS), 1U << CHART_QUEUE);
    assert_int_equal(panels_named("ALL") & set, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_few_workers_leave_their_spare_rows_to_the_source),
        cmocka_unit_test(a_queue_beside_the_workers_keeps_its_rows),
        cmocka_unit_test(a_band_that_is_too_narrow_keeps_its_first_panel_or_the_favoured_one),
        cmocka_unit_test(a_name_shows_whichever_panel_serves_the_executor),
        cmocka_unit_test(a_chart_is_a_part_of_a_panel_that_all_leaves_out),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    ui_quit();
    return failed;
}
