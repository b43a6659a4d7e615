// Plays every built-in challenge: by the hints, which must win, and without thought, which must
// not.
#include "engine/driver/driver.h"
#include "lessons/library/lesson_file.h"
#include "lessons/player/turns.h"
#include "tests/support/test.h"

enum { MOST_MOVES = 300, MOST_KEYS = 8, MOST_THREADS = 8, SEEDS = 100, MOST_LUCKY_SEEDS = 20 };

typedef struct {
    Lesson *lesson;
    Position start;
    GHashTable *landmarks;
    int written_switches;
    Session *session;
    Watch *watch;
    bool is_won;
} Game;

static void game_restart(Game *game)
{
    watch_free(game->watch);
    session_free(game->session);
    game->session = player_open(game->lesson, 0, game->start);
    game->watch = watch_new(game->session);
    game->is_won = false;
}

static void game_clear(Game *game)
{
    watch_free(game->watch);
    session_free(game->session);
    g_clear_pointer(&game->landmarks, g_hash_table_unref);
    lesson_free(game->lesson);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Game, game_clear)

// False for the kind that puts guards back.
static bool game_open(Game *game, const CourseEntry *entry)
{
    g_auto(LessonFile) file = lesson_file_built_in(entry);
    game->lesson = lesson_file_peek(&file);
    assert_non_null(game->lesson);
    if (game->lesson->sections[0].is_restore)
        return false;
    g_autofree Position *start = player_locate(game->lesson, NULL, NULL, &(Problem){0});
    assert_non_null(start);
    Solution written;
    assert_true(solution_play(game->lesson, 0, *start, &written, &(Problem){0}));
    game->start = *start;
    game->landmarks = turns_landmarks(&written);
    game->written_switches = switches_between(written.session, start->step, written.solved.step);
    session_free(written.session);
    game_restart(game);
    return true;
}

static RouteMap *map_of(const Game *game)
{
    return route_map_new(game->session, game->lesson->sections[0].goal);
}

// Thread 0 is the timer. False if it cannot move, or the game is won.
static bool step(Game *game, ThreadId thread)
{
    if (game->is_won ||
        !(thread ? session_pick(game->session, thread) : session_fire_timer(game->session)))
        return false;
    game->is_won = watch_holds(game->watch, game->lesson->sections[0].goal);
    return true;
}

static void take_turn(Game *game, Turn turn)
{
    while (turn.steps-- > 0 && step(game, turn.thread))
        continue;
}

static int ready_threads(const Game *game, ThreadId *ready)
{
    const View *view = session_view(game->session);
    int count = 0;
    for (int i = 0; i < view_thread_count(view) && count < MOST_THREADS; i++)
        if (thread_may_step(view_thread_at(view, i)))
            ready[count++] = view_thread_at(view, i)->id;
    return count;
}

// The threads take turns of so many steps, up or down the lanes from the nth. When all wait, a
// timer fires.
static bool wins_in_rotation(Game *game, int first, int direction, StepNumber steps)
{
    game_restart(game);
    ThreadId ready[MOST_THREADS], latest = 0;
    for (int move = 0; move < MOST_MOVES && !game->is_won; move++) {
        int count = ready_threads(game, ready);
        if (count == 0 && !step(game, 0))
            break;
        if (count == 0)
            continue;
        int next = !latest ? first % count : direction > 0 ? 0 : count - 1;
        for (int i = 0; latest && i < count; i++) {
            int lane = direction > 0 ? count - 1 - i : i;
            if (direction > 0 ? ready[lane] > latest : ready[lane] < latest)
                next = lane;
        }
        latest = ready[next];
        take_turn(game, (Turn){latest, steps});
    }
    return game->is_won;
}

// As if one key were held down: the first of the menu, or the last.
static bool wins_by_one_key(Game *game, bool last)
{
    game_restart(game);
    for (int move = 0; move < MOST_MOVES && !game->is_won; move++) {
        TurnMenu menu = turns_at_cursor(game->session, game->landmarks);
        if (menu.count)
            take_turn(game, menu.offers[last ? menu.count - 1 : 0].turn);
        else if (!step(game, 0))
            break;
    }
    return game->is_won;
}

// A puzzle of two or three moves cannot shut luck out, so this is counted over many seeds.
static bool wins_by_chance(Game *game, const RouteMap *map, guint32 seed, bool by_turns)
{
    game_restart(game);
    g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
    while (!game->is_won && route_find(map, game->session).status == ROUTE_FOUND) {
        ThreadId ready[MOST_THREADS];
        TurnMenu menu = by_turns ? turns_at_cursor(game->session, game->landmarks) : (TurnMenu){0};
        int count = by_turns ? menu.count : ready_threads(game, ready);
        int choice = g_rand_int_range(dice, 0, count + 1);
        if (choice == count)
            step(game, 0);
        else
            take_turn(game, by_turns ? menu.offers[choice].turn : (Turn){ready[choice], 1});
    }
    assert_true(game->is_won || route_lost_at(map, game->session));
    return game->is_won;
}

static void note_easy_wins(GString *wins, const CourseEntry *entry)
{
    g_auto(Game) game = {0};
    if (!game_open(&game, entry))
        return;
    g_autoptr(RouteMap) map = map_of(&game);
    gsize before = wins->len;
    static const StepNumber lengths[] = {1, MOST_MOVES};
    for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++)
        for (int first = 0; first < 3; first++)
            for (int direction = -1; direction <= 1; direction += 2)
                if (wins_in_rotation(&game, first, direction, lengths[i]))
                    g_string_append_printf(wins, " %s(%d,%+d)", i ? "to-end" : "round-robin", first,
                                           direction);
    for (int last = 0; last <= 1; last++)
        if (wins_by_one_key(&game, last))
            g_string_append(wins, last ? " last-key" : " first-key");
    for (int by_turns = 0; by_turns <= 1; by_turns++) {
        int lucky = 0;
        for (guint32 seed = 1; seed <= SEEDS; seed++)
            lucky += wins_by_chance(&game, map, seed, by_turns);
        if (lucky > MOST_LUCKY_SEEDS)
            g_string_append_printf(wins, " random-%s(%d%%)", by_turns ? "turns" : "steps", lucky);
    }
    if (wins->len > before)
        g_string_append_printf(wins, ": %d %s\n", entry->number, entry->name);
}

TEST(no_challenge_is_won_without_its_idea)
{
    g_autoptr(GString) wins = g_string_new(NULL);
    CourseList list = course_list(KIND_CHALLENGE);
    assert_true(list.count > 0);
    for (int i = 0; i < list.count; i++)
        note_easy_wins(wins, &list.entries[i]);
    assert_string_equal(wins->str, "");
}

static void assert_hints_win_at_par(const CourseEntry *entry)
{
    g_auto(Game) game = {0};
    if (!game_open(&game, entry))
        return;
    g_autoptr(RouteMap) map = map_of(&game);
    Route par = route_find(map, game.session);
    int keys = 0;
    for (; !game.is_won && keys < MOST_KEYS; keys++) {
        TurnMenu menu = turns_at_cursor(game.session, game.landmarks);
        int best = turns_best(&menu, map, game.session);
        if (best < 0)
            step(&game, 0);
        else
            take_turn(&game, menu.offers[best].turn);
    }
    int switches =
        switches_between(game.session, game.start.step, session_view(game.session)->step);
    if (!game.is_won || switches != par.switches || switches != game.written_switches)
        fail_msg("%s: %s in %d keys and %d switches; par is %d, and its solution takes %d",
                 entry->name, game.is_won ? "won" : "not won", keys, switches, par.switches,
                 game.written_switches);
}

TEST(the_hints_win_every_challenge_at_par_in_a_few_keys)
{
    CourseList list = course_list(KIND_CHALLENGE);
    for (int i = 0; i < list.count; i++)
        assert_hints_win_at_par(&list.entries[i]);
}

TEST(the_step_that_lost_the_goal_is_known)
{
    g_auto(Game) game = {0};
    assert_true(game_open(&game, course_find("c1")));
    g_autoptr(RouteMap) map = map_of(&game);
    ThreadId rival = thread_id(THREAD_SCRIPT, 1);
    while (view_thread(session_view(game.session), rival)->next != SITE_ADD_CAS)
        assert_true(step(&game, rival));
    assert_int_equal(route_lost_at(map, game.session), 0);
    take_turn(&game, (Turn){rival, MOST_MOVES});
    assert_int_equal(route_find(map, game.session).status, ROUTE_IMPOSSIBLE);
    const Event *loss = session_event(game.session, route_lost_at(map, game.session));
    assert_int_equal(loss->thread, rival);
    assert_int_equal(loss->step.site, SITE_ADD_CAS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_challenge_is_won_without_its_idea),
        cmocka_unit_test(the_hints_win_every_challenge_at_par_in_a_few_keys),
        cmocka_unit_test(the_step_that_lost_the_goal_is_known),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
