// Each file here defines one statement of the scenario language, or a family of them, as a Verb:
// its syntax, what it does in a run, and its Java. engine/scenario/verbs.h lists them.
#pragma once

#include "engine/export/code.h"
#include "engine/export/writer.h"
#include "engine/interpreter/script.h"
#include "engine/scenario/parser.h"
