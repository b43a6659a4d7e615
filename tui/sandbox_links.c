#include "tui/screens/dashboard/dashboard.h"
#include "tui/screens/explorer/screen.h"
#include "tui/screens/sandbox/links.h"

void sandbox_open_explorer(Scenario *scenario)
{
    explore_screen_open(scenario, (ExploreOptions){0});
}

void sandbox_open_dashboard(Stage *stage, const char *title, const Example *example)
{
    dashboard_open_in_front(stage, title, example);
}
