// What the dashboard's files share.
//
//   dashboard.c        its life and its clock
//   dashboard_keys.c   what the user can do
//   dashboard_draw.c   the layout; readouts.c has the figures beside the charts
//   dashboard_advice.c the diagnosis in brief and in full, and opening its remedy
//   topics.c           what a figure means
//   step_view.c        a lane, step by step
#pragma once

#include "tui/screens/dashboard/dashboard.h"
#include "tui/screens/dashboard/lane.h"
#include "tui/screens/dashboard/readouts.h"
#include "tui/stage/charts/strips.h"

typedef struct {
    Lane lanes[DASHBOARD_LANES];
    int count;
    int focus; // the lane that keys act on
    int forks;
    Nanos now;
    Nanos goal; // where the clock is bound for; `now` once it is there
    bool playing;
    bool lags;          // some lane has yet to reach the goal
    bool form_is_due;   // once the fork has caught up
    bool remedy_is_due; // once the experiments are over
    double speed;
    const Session *session; // of the first lane, by which a restart shows
    bool closes_host;
    Chart enlarged; // CHART_COUNT for none
    int columns;    // of the curves in the latest frame
} Dashboard;

static inline Lane *dashboard_lane(Dashboard *board)
{
    return &board->lanes[board->focus];
}

void dashboard_open(Stage *stage);
Nanos dashboard_horizon(const Dashboard *board);
// Those that can show anything in any lane.
ChartSet dashboard_charts(const Dashboard *board);
bool dashboard_is_over(const Dashboard *board);
bool dashboard_is_playing(const Dashboard *board);
void dashboard_go_to(Dashboard *board, Nanos time);

// Opens the form of a new fork, or its prompt, if the fork has got to the moment that it is for.
void dashboard_open_due_form(Dashboard *board);

// Whether there is room for another lane, and a lesson does not forbid one.
bool dashboard_can_add_lane(void *self);

extern const ActionTable advice_actions;
// Gives the picked run's experiments so much time, and opens a remedy that was asked for.
void dashboard_advise(Dashboard *board, Nanos duration);
// The findings by name and, where there are rows for it, what to do.
void diagnosis_draw(Area area, Dashboard *board, int index);

void dashboard_add_actions(void *self, ActionSet *set);
void dashboard_draw(void *self, Area area);

// Those of ThreadPoolExecutor that the dashboard shows.
typedef enum {
    GETTER_POOL_SIZE,
    GETTER_ACTIVE,
    GETTER_LARGEST,
    GETTER_TASKS,
    GETTER_COMPLETED,
    GETTER_COUNT
} Getter;

// What can be asked about: the charts, then the figures, then the getters.
enum {
    TOPIC_FIGURES = CHART_COUNT,
    TOPIC_GETTERS = TOPIC_FIGURES + FIGURE_COUNT,
    TOPIC_COUNT = TOPIC_GETTERS + GETTER_COUNT
};

const char *getter_name(Getter getter);
const char *getter_meaning(Getter getter);

// The box beside the charts of a single run, and the least width that it needs.
enum { READOUT_COLUMNS = 31 };
void readouts_draw(Area area, const Lane *lane);
// One figure's label and value, which a click explains.
void readout_draw(Area row, const Figures *figures, Figure figure);

ClickHandler topic_click; // its id is the topic
void topics_open(void);
void step_view_open(Lane *lane);
