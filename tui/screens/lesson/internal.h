// What the parts of the lesson screen share.
//
//   lesson.c     opening, reloading and closing
//   flow.c       from stop to stop, and "what if"
//   task.c       the learner's task
//   mending.c    the task of mending a program
//   restoring.c  the task of putting guards back
//   challenge.c  a challenge's turns and score
//   keys.c       the keys; answering.c has those of a question
//   pane.c       the text under the picture
//   draw.c       the frame around it, and the recap
#pragma once

#include "lessons/player/mend.h"
#include "lessons/player/restore.h"
#include "lessons/player/turns.h"
#include "tui/screens/lesson/lesson.h"
#include "tui/screens/lesson/mend_listing.h"
#include "tui/screens/lesson/show.h"
#include "tui/screens/lesson/text.h"
#include "tui/stage/stage.h"
#include "tui/widgets/ui.h"

// The page number that means the last, however many there turn out to be.
enum { LAST_PAGE = G_MAXINT };

// The session is not one that a stop can be shown in.
enum { NO_SECTION = -1 };

// The learner's try at a task.
typedef struct {
    TaskState state;
    Watch *watch;
    StepNumber start;
    TaskScore score;
    StepNumber solution_end; // while it is demonstrated
    int hint;                // the one on show, from 1
} Attempt;

// What a challenge that is played by the schedule alone adds to that.
typedef struct {
    RouteMap *map; // NULL in any other task
    GHashTable *landmarks;
    GArray *taken; // the turns behind the cursor, each of which is undone as one
    TurnMenu menu;
    bool is_stale; // the menu, since the cursor has moved
    bool advises;  // the explorer's hint is on show
} Challenge;

// The learner's try at putting guards back.
typedef struct {
    GuardSet chosen, attacked;
    Attack attack;
    StepNumber end; // of the attack's run
} Restoring;

// The learner's try at mending a program. Outside a what-if, it has either a listing or a run.
typedef struct {
    Picks picks;
    int focus;
    MendListing *listing;
    MendRun run;
    CheckState checks[ANSWER_LIMIT]; // as the latest run left them, until the program changes
    bool was_shown;                  // a solution
} Mending;

// The text under the picture. It is laid out again only when something here changes.
typedef struct {
    int width;
    Language language;

    Pages *pages;
    Reading reading;
    char *warning;
    bool is_what_if;
} Pane;

typedef struct {
    LessonFile file;
    LessonFile next; // no path if nothing follows
    LessonOptions options;
    Lesson *lesson;
    Position *positions;
    PartSet *parts; // of each section
    ScenePlan plan;
    Response responses[SECTION_LIMIT];
    bool revealed[SECTION_LIMIT]; // the outcome of that section's question has been shown

    Stage *stage;
    const Session *session; // the stage's when last seen; its keys may swap it
    int pool_section;       // the section whose scenario the session plays
    char *title, *label;

    int section;
    int page, page_count; // the count is as last drawn
    Draft draft;
    TaskId task_to_send; // in a question about tracks
    bool travelling;     // on the way to the next stop, with this one's text still on show
    bool branched;       // the run is no longer the lesson's own
    bool is_opening;     // the hooks, which may write to disk, wait for the first frame
    Attempt attempt;
    Challenge challenge;
    Restoring restoring;
    Mending mending;
    Pane pane;
} LessonScreen;

static inline const Section *lesson_section(const LessonScreen *screen)
{
    return &screen->lesson->sections[screen->section];
}

static inline bool lesson_in_task(const LessonScreen *screen)
{
    return lesson_section(screen)->kind == SECTION_TASK;
}

static inline bool lesson_in_what_if(const LessonScreen *screen)
{
    return screen->branched && (!lesson_in_task(screen) || lesson_section(screen)->is_mend);
}

static inline bool lesson_is_editing(const LessonScreen *screen)
{
    return screen->mending.listing;
}

static inline bool lesson_offers_turns(const LessonScreen *screen)
{
    return screen->challenge.map && screen->attempt.state == TASK_OPEN;
}

static inline bool lesson_is_restoring(const LessonScreen *screen)
{
    return lesson_section(screen)->is_restore && screen->attempt.state == TASK_OPEN;
}

static inline bool lesson_is_last(const LessonScreen *screen)
{
    return screen->section + 1 == screen->lesson->section_count;
}

static inline bool lesson_has_more_pages(const LessonScreen *screen)
{
    return screen->page < screen->page_count - 1;
}

static inline bool lesson_is_on_last_page(void *self)
{
    return !lesson_has_more_pages(self);
}

static inline LessonStop lesson_stop(const LessonScreen *screen)
{
    return (LessonStop){
        .file = &screen->file, .lesson = screen->lesson, .section = screen->section};
}

void lesson_reload(void *self);
bool lesson_has_ending(const LessonScreen *screen);
// Opens this lesson's ending or what follows it, or else closes the screen.
void lesson_leave(LessonScreen *screen);
// Opens the lesson before this one at its end. False if there is none.
bool lesson_open_previous(LessonScreen *screen);

// Tells the hooks of the first stop, unless that is done.
void lesson_finish_opening(LessonScreen *screen);
// Straight to a section, on the lesson's own run.
void lesson_jump(LessonScreen *screen, int section);
// Shows a run that a task has made, with the first page of its text, and frees the run before.
void lesson_show_task_run(LessonScreen *screen, Session *session, Position position);
// Whether the question on this page waits for an answer.
bool lesson_is_asking(const LessonScreen *screen);
void lesson_answer(LessonScreen *screen, Response response);
// Whether that section's question was answered, and rightly.
bool lesson_was_right(const LessonScreen *screen, int section);
// The next page, or else the next section.
void lesson_go_on(LessonScreen *screen);
void lesson_go_back(LessonScreen *screen);
// Catches up with whatever the stage has done.
void lesson_follow_stage(void *self);

void lesson_task_begin(LessonScreen *screen);
void lesson_task_end(LessonScreen *screen);
void lesson_task_follow(LessonScreen *screen, bool session_is_new);
void lesson_task_hint(void *self);
void lesson_task_demonstrate(void *self);

void lesson_task_conclude(LessonScreen *screen, TaskState state);

void lesson_challenge_begin(LessonScreen *screen, const Solution *solution);
void lesson_challenge_end(LessonScreen *screen);
void lesson_challenge_follow(LessonScreen *screen);
void lesson_challenge_advise(LessonScreen *screen);
// The explorer's hint as markup, or NULL. Free it with g_free.
char *lesson_challenge_advice(LessonScreen *screen);
// The turns on offer, or else where the goal was lost.
void lesson_challenge_draw(LessonScreen *screen, Area area);
void lesson_add_turn_actions(LessonScreen *screen, ActionSet *set);

void lesson_restore_begin(LessonScreen *screen);
void lesson_restore_end(LessonScreen *screen);
void lesson_restore_toggle(void *self, int gap);
void lesson_restore_demonstrate(LessonScreen *screen);
// Puts the explorer's verdict in the caption, at the end of the attack's run.
void lesson_restore_tell_verdict(LessonScreen *screen);
void lesson_add_restore_actions(LessonScreen *screen, ActionSet *set);

void lesson_mend_begin(LessonScreen *screen);
void lesson_mend_end(LessonScreen *screen);
void lesson_mend_follow(LessonScreen *screen);
// Back to the program, as the learner left it.
void lesson_mend_edit(void *self);
void lesson_mend_demonstrate(LessonScreen *screen);
MendReading lesson_mend_reading(const LessonScreen *screen);
// Draws all that is above the text while the program is edited, and returns the rest.
Area lesson_mend_draw(LessonScreen *screen, Area area, int text_rows);
void lesson_add_mend_actions(LessonScreen *screen, ActionSet *set);

// The section's pages at this width, which the pane owns.
Pages *lesson_pane_pages(LessonScreen *screen, int width);
// They are laid out again when next asked for.
void lesson_pane_invalidate(Pane *pane);
void lesson_pane_clear(Pane *pane);

// Picks, ticks or places that answer, as its key does.
void lesson_choose_answer(void *self, int answer);
// Hands in the draft. False if it is not complete.
bool lesson_submit_draft(LessonScreen *screen);
// What Enter would do with the draft, as N_(), or NULL.
const char *lesson_submit_label(const LessonScreen *screen);
void lesson_tell_how_to_answer(const LessonScreen *screen);
// The task whose way through execute() is the next to be decided, after the cursor.
TaskId lesson_task_to_send(const Session *session);
// Shows the scene which track the learner has marked.
void lesson_aim_at_track(const LessonScreen *screen);
void lesson_add_answer_actions(LessonScreen *screen, ActionSet *set);

void lesson_add_actions(void *self, ActionSet *set);
bool lesson_take_input(void *self, const Input *input);
void lesson_draw(void *self, Area area);
// The stage without its caption and panes. Returns the rows under it.
Area lesson_draw_scene_alone(LessonScreen *screen, Area area, int text_rows);
