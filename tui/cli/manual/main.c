#include "tui/cli/manual/manual.h"
#include "tui/screens/features.h"
#include "tui/terminal/output.h"

#include <string.h>

static const struct {
    const char *name;
    void (*write)(void);
} forms[] = {
    {.name = "md", .write = manual_write_markdown},
    {.name = "1", .write = manual_write_man_page},
};

int main(int argc, char **argv)
{
    // Screens are opened for their keys, and must neither read nor change the builder's progress.
    g_setenv("XDG_STATE_HOME", "/dev/null", TRUE);
    features_register();
    for (size_t i = 0; argc == 2 && i < G_N_ELEMENTS(forms); i++) {
        if (strcmp(argv[1], forms[i].name) == 0) {
            forms[i].write();
            return (int)output_finish(STATUS_DONE);
        }
    }
    return (int)output_error("usage: manual md|1");
}
