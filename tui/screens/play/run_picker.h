// A window that offers the kept runs, and opens the chosen one.
#pragma once

void run_picker_open(void);
