// poolscope review: a fresh question on each idea that is not yet learnt.
#include "tui/cli/command.h"
#include "tui/screens/study/practice.h"
#include "tui/terminal/output.h"
#include "tui/widgets/ui.h"

static ExitStatus review(const Arguments *arguments G_GNUC_UNUSED)
{
    if (practice_open_review())
        return ui_run();
    output_print("%s\n", _("There is nothing to review."));
    output_print(
        "%s\n", _("Lessons that you take add questions to it. For more now, run poolscope drill."));
    return STATUS_DONE;
}

const Command review_command = {
    .name = "review",
    .summary = N_("Answer fresh questions on what you have yet to learn"),
    .examples = {{.arguments = "--lang zh", .help = N_("Review them in Chinese")}},
    .saved_jdk = SAVED_JDK_UPDATED,
    .run = review,
};
