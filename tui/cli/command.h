// A command of the program. tui/cli/commands/NAME.c defines `const Command NAME_command`, and the
// build finds it by the file's name. The same tables give --help, the man page and completions.
//
//     enum { OPTION_JSON, OPTION_SEED };
//     const Command run_command = {
//         .name = "run",
//         .summary = N_("Run a scenario without a screen"),
//         .operands = "FILE", .min_operands = 1, .max_operands = 1,
//         .options = {
//             [OPTION_JSON] = {.name = "json", .help = N_("Print the report as JSON")},
//             [OPTION_SEED] = {.name = "seed", .value = "N", .help = N_("Seed the run")},
//         },
//         .examples = {{.arguments = "demo.pool --json", .help = N_("Report as JSON")}},
//         .run = run,
//     };
#pragma once

#include "engine/trace/terms.h"
#include "tui/terminal/output.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { COMMAND_MAX_OPTIONS = 16, COMMAND_MAX_EXAMPLES = 6, OPERANDS_UNLIMITED = INT32_MAX };

typedef struct {
    const char *name;    // without the dashes
    const char *value;   // what help calls its value, such as "N"; NULL for a flag
    const char *choices; // "en|zh" accepts only these, and stands in for a missing `value`
    const char *help;    // N_()
    int exclusive;       // options that share a number other than 0 cannot be given together
} Option;

// For `exclusive`: the options that each choose what is printed.
enum { ONE_FORMAT = 1 };
#define JSON_OPTION                                                                     \
    {                                                                                   \
        .name = "json", .help = N_("Print the report as JSON"), .exclusive = ONE_FORMAT \
    }

typedef struct {
    const char *arguments; // what follows "poolscope NAME"
    const char *help;      // N_()
} CommandExample;

typedef struct Arguments Arguments;

// What a command has to do with the JDK that the learner chose last.
typedef enum {
    SAVED_JDK_IGNORED, // so what it prints depends on its command line alone
    SAVED_JDK_READ,    // unless --jdk is given. A file that it is given still follows its own
    SAVED_JDK_UPDATED, // the same, and --jdk is saved
} SavedJdkUse;

typedef struct {
    const char *name;
    const char *summary;     // N_(): one line, with no full stop
    const char *description; // N_(): optional paragraphs for --help
    const char *operands;    // as the usage line shows them: "FILE", "[FILE...]"
    int min_operands;
    int max_operands;
    bool passes_rest_on; // from the first word that is no option of ours, all are operands
    Option options[COMMAND_MAX_OPTIONS];
    CommandExample examples[COMMAND_MAX_EXAMPLES];
    SavedJdkUse saved_jdk;
    ExitStatus (*run)(const Arguments *arguments);
} Command;

typedef struct {
    const char *value;         // the last one given; "" for a flag; NULL if the option is absent
    const char *const *values; // all of them, for an option that may be repeated
    int count;
    int choice; // where `value` stands among the option's choices, from 0
} OptionValues;

// A command line that has been checked against the command's tables.
struct Arguments {
    Jdk jdk; // from --jdk; 0 if it is not given
    const Command *command;
    const char *const *operands; // ends with NULL
    int operand_count;
    OptionValues options[COMMAND_MAX_OPTIONS]; // in the order of the command's table
};

// Ends with NULL.
typedef const Command *const *CommandList;

// 0 for NULL.
int command_option_count(const Command *command);
// Its place in the command's table, or -1.
int command_find_option(const Command *command, const char *name);
bool option_takes_value(const Option *option);

// These read a numeric option into `*number`, which keeps its value if the option is absent.
// They print the reason and return false if it is not a number within the range.
bool option_integer(const Arguments *arguments, int option, int64_t min, int64_t max,
                    int64_t *number);
bool option_real(const Arguments *arguments, int option, double min, double max, double *number);
// The same for the flag that asks for real threads, which a web page lacks.
bool option_live(const Arguments *arguments, int option, bool *live);
