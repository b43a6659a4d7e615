// The contents screen: every lesson, challenge, tool and example, with a preview of the marked one.
#pragma once

void contents_screen_open(void);
