#include "tui/cli/teaching/cast.h"

#include "engine/driver/driver.h"
#include "tui/cli/reports/data.h"
#include "tui/screens/lesson/lesson.h"
#include "tui/stage/playback.h"
#include "tui/terminal/ansi.h"
#include "tui/widgets/ui.h"

enum { WIDTH = 100, HEIGHT = 30, CAST_FORMAT = 2, MS_A_SECOND = 1000 };
// A pause lasts as long as it takes to read the cells that have changed since the one before.
enum { SHORTEST_PAUSE_MS = 2000, LONGEST_PAUSE_MS = 12000, MS_A_CELL = 15 };

typedef struct {
    Canvas *shown; // NULL before the first frame
    Canvas *read;  // as it was at the latest pause
    int ms;
} Recorder;

static Recorder begin(void)
{
    playback_count_steps(true);
    return (Recorder){.read = canvas_new(WIDTH, HEIGHT)};
}

static void print_output(const Recorder *recorder, const char *bytes)
{
    json_print(json_pack("[fss]", (double)recorder->ms / MS_A_SECOND, "o", bytes));
}

static void record_frame(Recorder *recorder)
{
    if (!recorder->shown)
        json_print(json_pack("{si si si s{ss}}", "version", CAST_FORMAT, "width", WIDTH, "height",
                             HEIGHT, "env", "TERM", "xterm-256color"));
    Canvas *canvas = canvas_new(WIDTH, HEIGHT);
    ui_draw(canvas);
    g_autoptr(GString) bytes = g_string_new(NULL);
    ansi_append_frame(bytes, canvas, recorder->shown);
    if (bytes->len)
        print_output(recorder, bytes->str);
    canvas_free(recorder->shown);
    recorder->shown = canvas;
}

// False if the screen still moves when the time is up.
static bool record_motion(Recorder *recorder)
{
    int end = recorder->ms + CAST_SCENARIO_SECONDS * MS_A_SECOND;
    record_frame(recorder);
    while (ui_frame_ms() > 0 && recorder->ms < end) {
        recorder->ms += UI_FRAME_MS;
        ui_tick((double)UI_FRAME_MS / MS_A_SECOND);
        record_frame(recorder);
    }
    return ui_frame_ms() == 0;
}

static void pause_to_read(Recorder *recorder)
{
    int changed = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        Cell cell = recorder->shown->cells[i];
        changed += cell.character != recorder->read->cells[i].character &&
                   (g_unichar_isalnum(cell.character) || cell.character == CELL_TAIL);
        recorder->read->cells[i] = cell;
    }
    recorder->ms += MIN(SHORTEST_PAUSE_MS + changed * MS_A_CELL, LONGEST_PAUSE_MS);
}

static void finish(Recorder *recorder)
{
    g_autofree char *ending = g_strdup_printf("\033[%d;1H\033[?25h\r\n", HEIGHT);
    print_output(recorder, ending);
    canvas_free(recorder->shown);
    canvas_free(recorder->read);
    playback_count_steps(false);
    ui_quit();
}

static void draw_stage(void *stage, Area area)
{
    stage_draw(stage, area, 0);
}

static int stage_ms(void *stage)
{
    return stage_frame_ms(stage);
}

static void tick_stage(void *stage, double seconds)
{
    stage_tick(stage, seconds);
}

bool cast_scenario(Scenario *scenario, const char *path, Problem *problem)
{
    static const ScreenType screen = {.draw = draw_stage, .frame_ms = stage_ms, .tick = tick_stage};
    g_autoptr(Stage) stage = stage_new(session_open(scenario, false));
    g_autofree char *title = g_filename_display_basename(path);
    stage_setup(stage)->title = title;
    stage_set_level(stage, DETAIL_STORY);
    ui_push(&screen, stage);
    Recorder recorder = begin();
    record_frame(&recorder);
    recorder.ms += SHORTEST_PAUSE_MS;
    stage_play(stage);
    bool is_whole = record_motion(&recorder);
    pause_to_read(&recorder);
    finish(&recorder);
    if (session_problem(stage_session(stage)))
        *problem = *session_problem(stage_session(stage));
    return is_whole;
}

static LessonFile no_sequel(void *self G_GNUC_UNUSED, const LessonFile *file G_GNUC_UNUSED)
{
    return (LessonFile){0};
}

char *cast_lesson(LessonFile file)
{
    // A lesson closes after its last page only if there is a screen to go back to.
    static const ScreenType backdrop = {0};
    ui_push(&backdrop, NULL);
    char *fault = lesson_screen_open_file(file, (LessonOptions){.hooks.next = no_sequel});
    if (fault) {
        ui_quit();
        return fault;
    }
    Recorder recorder = begin();
    while (ui_top() != &backdrop) {
        record_motion(&recorder);
        pause_to_read(&recorder);
        ui_press(KEY_PAGE_DOWN);
    }
    finish(&recorder);
    return NULL;
}
