// The teacher's second terminal: the notes, the answer and the next click, for wherever the
// presenter is.
#pragma once

void follower_open(void);
