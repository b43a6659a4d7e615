#include "tui/screens/study/tools.h"

#include "lessons/study/path.h"
#include "tui/screens/play/play.h"
#include "tui/screens/study/agenda.h"
#include "tui/screens/study/finder.h"
#include "tui/screens/study/jdk_picker.h"
#include "tui/screens/study/practice.h"
#include "tui/widgets/ui.h"

static void open_sandbox(void)
{
    play_screen_open(play_sandbox_scenario(), (PlayOptions){0});
}

static void open_short_track(void)
{
    agenda_open(playlist_built_in("short"));
}

static void open_class(void)
{
    agenda_open(playlist_built_in("class"));
}

static void open_review(void)
{
    if (!practice_open_review())
        ui_toast(ROLE_GOOD, "%s", _("There is nothing to review."));
}

static ShortText review_score(void)
{
    ShortText score = {""};
    int due = practice_due_count();
    if (due)
        g_snprintf(score.text, sizeof score.text, _("%d due"), due);
    return score;
}

static void open_drill(void)
{
    practice_open_drill((uint64_t)g_get_real_time(), exercise_all_topics());
}

static ShortText drill_score(void)
{
    return score_text(progress_drill_score());
}

void tools_continue(void)
{
    progress_refresh();
    if (!progress_latest_lesson())
        progress_note((ProgressUpdate){.kind = PROGRESS_JOINED_TRACK});
    LessonFile file = path_next_to_take();
    if (!file.path) {
        open_drill();
        return;
    }
    lesson_screen_show(
        file, (LessonOptions){.section = tracking_place(&file), .hooks = tracking_hooks()});
}

const Tool tools[] = {
    {.title = N_("Sandbox"),
     .summary = N_("An empty pool, and you at the controls."),
     .detail = N_("`e` hands in a task, `s` shuts the pool down, and `o` changes its parameters. "
                  "You can rewind any run, and none is lost when you leave."),
     .keywords = N_("play experiment playground"),
     .command = "play",
     .open = open_sandbox},
    {.title = N_("Drill"),
     .summary = N_("What happens next? Endless small pools to predict."),
     .detail = N_("Each question is made up afresh, and the pool itself gives the answer by "
                  "running it. Then `w` tells you why."),
     .keywords = N_("practice quiz exercises"),
     .command = "drill",
     .score = drill_score,
     .open = open_drill},
    {.title = N_("Review"),
     .summary = N_("A fresh question on each idea that you have met but not yet learnt."),
     .detail = N_("The program is new each time, so remembering an answer is no help. Get it "
                  "right, and the lesson's tick becomes a star."),
     .keywords = N_("mistakes wrong answers"),
     .command = "review",
     .score = review_score,
     .open = open_review},
    {.title = N_("The short track"),
     .summary = N_("What goes wrong in practice, before the internals."),
     .detail = N_("They play one after another, and count towards the full course."),
     .keywords = N_("quick essentials playlist"),
     .command = "lesson short",
     .open = open_short_track},
    {.title = N_("Glossary"),
     .summary = N_("The terms, each in a sentence or two."),
     .detail = N_("Type a few letters to find one, in English or Chinese. `g` finds them too, on "
                  "any screen."),
     .keywords = N_("dictionary definitions"),
     .open = finder_open_glossary},
    {.title = N_("Choose your JDK"),
     .summary = N_("8, 11, 17, 21 or 25: the pools behave as yours does."),
     .detail = N_("Lessons, examples and the sandbox follow it, and it is remembered. A lesson "
                  "that needs another version uses that, and its top row says which."),
     .keywords = N_("java version 1.8 settings"),
     .open = jdk_picker_open},
    {.title = N_("Teach a 45-minute class"),
     .summary = N_("For a projector and a clicker, with teacher's notes."),
     .detail = N_("The class votes on each question, and a click shows what the pool does. "
                  "`poolscope notes class` prints the notes and the answers."),
     .keywords = N_("present presenter lecture"),
     .command = "lesson class",
     .open = open_class},
    {.title = N_("Continue the course"),
     .summary = N_("Go on from where you stopped."),
     .detail = N_(
         "It opens the stop where you left, or else the next lesson that you have not finished."),
     .keywords = N_("begin start resume"),
     .open = tools_continue},
    {0},
};
