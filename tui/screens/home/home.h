// The first screen: a pool at work on real threads, and one way to begin.
#pragma once

void home_screen_open(void);
