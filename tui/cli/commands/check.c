// poolscope check: proves lessons and scenarios against the engine.
#include "engine/base/read_file.h"
#include "engine/interpreter/schedule_reader.h"
#include "lessons/builtin/chosen_jdk.h"
#include "lessons/library/lesson_file.h"
#include "lessons/player/verify.h"
#include "tui/cli/command.h"
#include "tui/cli/named_lessons.h"
#include "tui/cli/scenario_file.h"
#include "tui/narration/narrate.h"
#include "tui/screens/lesson/fit.h"
#include "tui/screens/lesson/mend_listing.h"
#include "tui/screens/lesson/show.h"
#include "tui/terminal/output.h"
#include "tui/text/i18n.h"

enum { OPTION_STANDARD, OPTION_STOPS };

typedef struct {
    bool standard, lists_stops;
    Jdk jdk;          // from --jdk, or 0
    GHashTable *seen; // originals, since a folder holds both halves of a pair
    int files, faulty;
    ExitStatus status;
} Checker;

static void count_file(Checker *checker, ExitStatus status)
{
    checker->files++;
    checker->faulty += status != STATUS_DONE;
    checker->status = MAX(checker->status, status);
}

static void print_stop(void *lesson, int section, Session *session, Watch *watch G_GNUC_UNUSED)
{
    const View *view = session_view(session);
    g_autofree char *sentence = narrate(view);
    output_print(_("  %s\n      step %u, %s, workers %d, queued %d: %s\n"),
                 lesson_words(lesson, i18n_language())->sections[section].title, view->step,
                 nanos_text(session_now(session)).text, worker_count_of(view_first_pool(view)->ctl),
                 view_first_pool(view)->queued, sentence);
}

// Prints the problems found so far, and forgets them.
static bool report(Verdict *verdict, const char *path)
{
    guint count = verdict->problems->len;
    for (guint i = 0; i < count; i++)
        output_problem(path, &g_array_index(verdict->problems, Problem, i));
    g_array_set_size(verdict->problems, 0);
    return count == 0;
}

static void check_parts(const Lesson *lesson, Verdict *verdict)
{
    for (int i = 0; i < lesson->section_count; i++) {
        Excerpt show = lesson->sections[i].show;
        Problem problem = {0};
        if (show.text && !lesson_read_show(show, &(PartSet){0}, &problem))
            *verdict_add(verdict) = problem;
        if (lesson->sections[i].is_mend)
            mend_listing_check(lesson, i, verdict);
    }
}

static ExitStatus check_lesson(const Checker *checker, const LessonFile *file)
{
    Fault fault = {0};
    g_autoptr(Lesson) lesson = lesson_file_load(file, &fault);
    if (!lesson)
        return output_problem(fault.path, &fault.problem);

    g_auto(Verdict) verdict =
        verify_lesson(lesson, checker->lists_stops ? print_stop : NULL, lesson);
    check_parts(lesson, &verdict);
    bool standard = checker->standard || file->entry;
    if (standard) {
        verify_standard(lesson, lesson_file_is_incident(file), &verdict);
        lesson_check_fit(lesson, LANGUAGE_EN, &verdict);
    }
    bool sound = report(&verdict, file->path);
    if (standard && lesson->translation)
        lesson_check_fit(lesson, LANGUAGE_ZH, &verdict);
    if (!report(&verdict, file->translation_path) || !sound)
        return STATUS_FAILED;
    output_print(
        _("%s: ok (stops %d, claims %d, predictions %d, unproved questions %d, tasks %d%s)\n"),
        file->path, verdict.stops, verdict.claims, verdict.predictions, verdict.conceptual,
        verdict.tasks, lesson->translation ? _(", translated") : "");
    return STATUS_DONE;
}

// It must follow `jdk`, as in `run`. With 0 it follows what it would on screen.
static ExitStatus check_scenario(const char *path, const char *bytes, size_t size, Jdk jdk)
{
    Problem problem = {0};
    g_autoptr(Scenario) scenario = scenario_parse(bytes, size, &problem);
    if (scenario && !jdk)
        scenario_prefer_jdk(scenario, chosen_jdk());
    else if (scenario && !scenario_set_jdk(scenario, jdk, &problem))
        return output_problem(path, &problem);
    g_autoptr(Run) run = scenario ? run_new(scenario, (RunOptions){0}) : NULL;
    if (!run || !run_play(run, scenario, (Observer){0}, &problem))
        return output_problem(path, &problem);
    output_print(_("%s: ok\n"), path);
    return STATUS_DONE;
}

static void check_lesson_once(Checker *checker, const LessonFile *file)
{
    if (g_hash_table_add(checker->seen, g_canonicalize_filename(file->path, NULL)))
        count_file(checker, check_lesson(checker, file));
}

// Checks each lesson in it as a whole, however little of it is played.
static void check_playlist(Checker *checker, const char *path)
{
    g_autoptr(Playlist) playlist = cli_load_playlist(path);
    if (!playlist)
        count_file(checker, STATUS_BAD_INPUT);
    for (guint i = 0; playlist && i < playlist->items->len; i++) {
        LessonFile *file = &playlist_item(playlist, i)->file;
        file->end_section = 0;
        check_lesson_once(checker, file);
    }
}

static void check_file(Checker *checker, const char *path)
{
    if (path_has_extension(path, ".playlist")) {
        check_playlist(checker, path);
        return;
    }
    if (path_is_lesson(path)) {
        g_auto(LessonFile) file = lesson_file_at(path);
        check_lesson_once(checker, &file);
        return;
    }
    Problem problem = {0};
    size_t size;
    g_autofree char *bytes = cli_check_not_recording(path, &problem)
                                 ? file_read_up_to(path, scenario_size_limit, &size, &problem)
                                 : NULL;
    count_file(checker, bytes ? check_scenario(path, bytes, size, checker->jdk)
                              : output_problem(path, &problem));
}

static void check_folder(Checker *checker, const char *folder)
{
    g_autoptr(GPtrArray) names = folder_list(folder);
    if (!names) {
        count_file(checker, output_error(_("the folder %s cannot be read"), folder));
        return;
    }

    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        if (g_file_test(path, G_FILE_TEST_IS_DIR) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK))
            check_folder(checker, path);
        else if (path_is_lesson(path) || path_has_extension(path, ".pool") ||
                 path_has_extension(path, ".playlist"))
            check_file(checker, path);
    }
}

static void check_entry(Checker *checker, const CourseEntry *entry)
{
    g_auto(LessonFile) file = lesson_file_built_in(entry);
    count_file(checker, check_lesson(checker, &file));
}

static void check_built_in(Checker *checker)
{
    for (LessonKind kind = 0; kind < KIND_COUNT; kind++) {
        CourseList list = course_list(kind);
        for (int i = 0; i < list.count; i++)
            check_entry(checker, &list.entries[i]);
    }
    BuiltinFolder folder = builtin_folder("lessons");
    for (const BuiltinFile *file = folder.files; file < folder.files + folder.count; file++)
        if (path_has_extension(file->path, ".pool"))
            count_file(checker, check_scenario(file->path, file->text, file->size, 0));
}

static void check_operand(Checker *checker, const char *operand)
{
    if (g_file_test(operand, G_FILE_TEST_IS_DIR))
        check_folder(checker, operand);
    else if (!g_file_test(operand, G_FILE_TEST_EXISTS) && course_find(operand))
        check_entry(checker, course_find(operand));
    else
        check_file(checker, operand);
}

static ExitStatus check(const Arguments *arguments)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Checker checker = {
        .standard = arguments->options[OPTION_STANDARD].value,
        .lists_stops = arguments->options[OPTION_STOPS].value,
        .jdk = arguments->jdk,
        .seen = seen,
    };
    if (arguments->operand_count == 0)
        check_built_in(&checker);
    for (int i = 0; i < arguments->operand_count; i++)
        check_operand(&checker, arguments->operands[i]);
    if (checker.files == 0)
        return output_error(_("there is no lesson (.md) or scenario (.pool) to check"));
    if (checker.files > 1)
        output_print(_("%d checked, %d with problems\n"), checker.files, checker.faulty);
    return checker.status;
}

const Command check_command = {
    .name = "check",
    .summary = N_("Check lessons and scenarios against the engine"),
    .description = N_("Plays each lesson through, and proves its stops, claims, answers and "
                      "solutions. Runs each scenario. A FILE may be a folder. Without any, checks "
                      "all that is built in."),
    .operands = "[FILE...]",
    .max_operands = OPERANDS_UNLIMITED,
    .options =
        {
            [OPTION_STANDARD] = {.name = "standard",
                                 .help = N_("Hold lessons to the built-in course's standard")},
            [OPTION_STOPS] = {.name = "stops", .help = N_("Show where each stop falls")},
        },
    .examples = {{.arguments = "my-lesson.md --stops", .help = N_("Check a lesson as you write")},
                 {.arguments = "my-course/", .help = N_("Check everything in a folder")}},
    .run = check,
};
