// Plays the stored cases on the reference runner again. With the source pane's classes in place of
// the JDK's, that checks the listings.
#pragma once

#include "tests/jdk/oracle.h"

// Prints each answer that is not the stored one, and returns how many there were.
int replay_stored_cases(const Oracle *oracle, int jdk);
