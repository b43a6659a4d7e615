// The parts of a lesson that are for some JDKs only, between lines such as <!-- jdk 8-17 --> and
// <!-- end -->.
#pragma once

#include "engine/scenario/scenario.h"

// Empties those lines, and all lines that are for other versions, so that the rest keep their
// numbers. False and a problem if a mark is wrong.
bool jdk_text_select(char *text, Jdk jdk, Problem *problem);
