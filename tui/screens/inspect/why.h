// "Why?": a window under the stage with a verdict and its causes. The picture above it follows the
// marked cause, so the learner sees each as it happened.
#pragma once

#include "engine/why/why.h"
#include "tui/stage/stage.h"

void why_open(Stage *stage, WhyQuestion question);

// Answers for what is selected on the stage, or else offers a list of questions.
void why_ask(Stage *stage);
