// What the build writes from the tables of commands and keys: the reference, in two notations.
// Each goes to standard output. None of this is in poolscope itself.
#pragma once

void manual_write_markdown(void);
void manual_write_man_page(void);
