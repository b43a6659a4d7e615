// The web page is a second host for the program. This folder stands in for the parts that need an
// operating system, and page/ is the page itself. docs/web.md says how they fit together.
//
// The program runs in a worker (page/worker.js), and tells the page what to do in messages.
#pragma once

#include <jansson.h>

// Where page/worker.js puts a course that was packed into the page.
#define BROWSER_COURSE_FOLDER "/course/"

// Takes the message over. page/processes.js and page/main.js act on each type.
void browser_send(const char *type, json_t *message);
