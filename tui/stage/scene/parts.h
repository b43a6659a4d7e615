// The parts of the scene and the panes beside it, and what a lesson's `show:` line calls them.
#pragma once

#include <stdint.h>

typedef enum {
    PART_CTL = 1 << 0,
    PART_STATES = 1 << 1,
    PART_GATES = 1 << 2,
    PART_QUEUE = 1 << 3, // for the other executors, the tree or the parked threads
    PART_WORKERS = 1 << 4,
    PART_OUTCOMES = 1 << 5,
    PART_LOCKS = 1 << 6,
    PART_JVM = 1 << 7,
    PART_LANES = 1 << 8,
    PART_BASIC = 1 << 9, // leaves out core, max and the policy, for those who have yet to meet them
    PART_UNNAMED = 1 << 10, // all was asked for, so nothing is the subject

    PART_SOURCE = 1 << 11,
    PART_PROGRAM = 1 << 12,
    PART_TIMELINE = 1 << 13,
    PART_LOG = 1 << 14,
    PART_DUMP = 1 << 15,
    PART_CHARTS = 1 << 16,
    PART_CONSOLE = 1 << 17, // by itself; PART_PROGRAM has it where there is room
} Part;

// Parts, and above those a bit for each chart that was asked for by name.
typedef uint32_t PartSet;

enum {
    CHART_SHIFT = 18,
    PARTS_OF_MACHINE = PART_GATES | PART_QUEUE | PART_WORKERS | PART_OUTCOMES,
    PARTS_IN_PANES = PART_SOURCE | PART_PROGRAM | PART_TIMELINE | PART_LOG | PART_DUMP |
                     PART_CHARTS | PART_CONSOLE,
    PARTS_OF_PROGRAM = PART_PROGRAM | PART_CONSOLE | PART_DUMP, // alone, they have the whole stage
    PARTS_ALL = PART_CTL | PART_STATES | PARTS_OF_MACHINE | PART_LOCKS | PART_UNNAMED |
                (PARTS_IN_PANES & ~(PART_CHARTS | PART_CONSOLE)),
};

// In any letter case. Empty if the word names nothing.
PartSet parts_named(const char *name);
// Every such word, up to a NULL. Free the array with g_free().
const char **parts_names(void);
