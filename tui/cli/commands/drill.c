// poolscope drill: endless questions.
#include "tui/cli/command.h"
#include "tui/cli/named_lessons.h"
#include "tui/screens/study/practice.h"
#include "tui/terminal/output.h"
#include "tui/widgets/ui.h"

enum { OPTION_SEED };

static ExitStatus drill(const Arguments *arguments)
{
    int64_t seed = g_get_real_time();
    if (!option_integer(arguments, OPTION_SEED, 0, INT64_MAX, &seed))
        return STATUS_BAD_INPUT;
    g_autoptr(GArray) files = cli_find_lessons(arguments->operands);
    if (!files)
        return STATUS_BAD_INPUT;
    TopicSet topics = files->len ? 0 : exercise_all_topics();
    for (guint i = 0; i < files->len; i++) {
        const CourseEntry *entry = g_array_index(files, LessonFile, i).entry;
        topics |= entry ? exercise_topics_of(entry) : 0;
    }
    if (!topics)
        return output_error(_("the drill has no questions on these lessons"));
    practice_open_drill((uint64_t)seed, topics);
    return ui_run();
}

const Command drill_command = {
    .name = "drill",
    .summary = N_("Answer endless \"what happens next?\" questions"),
    .operands = "[LESSON...]",
    .max_operands = OPERANDS_UNLIMITED,
    .options = {[OPTION_SEED] = {.name = "seed",
                                 .value = "N",
                                 .help = N_("Each number gives other questions")}},
    .examples = {{.arguments = "6-9", .help = N_("Practise the rejection policies")},
                 {.arguments = "--seed 7", .help = N_("Give a whole class the same questions")}},
    .saved_jdk = SAVED_JDK_UPDATED,
    .run = drill,
};
