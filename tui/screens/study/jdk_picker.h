// The learner's choice of JDK, on screen.
#pragma once

#include <stdbool.h>

// Lists the versions. The one that is picked is chosen and saved.
void jdk_picker_open(void);

// Saves the chosen JDK. False if it cannot, which a toast then says.
bool jdk_choice_save(void);
