// Every scenario that is built in, and a few more that use the rest of the language.
#pragma once

#include "engine/scenario/scenario.h"

// `visit` takes each over.
void corpus_visit(void (*visit)(Scenario *scenario));
