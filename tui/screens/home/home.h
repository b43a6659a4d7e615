// The first screen: a pool at work on real threads, and everything that can be opened.
#pragma once

void home_screen_open(void);
