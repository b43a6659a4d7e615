// Asks "why?", and checks the answer as the learner would read it.
#pragma once

#include "engine/why/why.h"

WhyQuestion about_task(TaskId task);
WhyQuestion about_worker(uint32_t number);
WhyQuestion about_state(RunState state);

// The question, the verdict and the causes, one to a line, each link with the site of its step.
char *told(const Session *session, WhyQuestion question);

// The parts, with | between them, must occur in this order.
void assert_tells(const Session *session, WhyQuestion question, const char *parts);
// Asked at the end of the run.
void assert_ends_telling(const char *scenario, WhyQuestion question, const char *parts);
// Asked when the script has run its last line.
void assert_script_leaves(const char *scenario, WhyQuestion question, const char *parts);
