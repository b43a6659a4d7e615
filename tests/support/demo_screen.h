// A counter with a key for each part of the terminal kit, for the kit's own tests.
#pragma once

// The program that shows it on a terminal.
#define KIT_DEMO BUILD_DIR "/tests/programs/kit_demo"

void demo_screen_open(void);
