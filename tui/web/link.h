// A link is a command line, and the small files that it names. page/links.js writes them as a URL.
#pragma once

#include <jansson.h>
#include <stdbool.h>

// Has the page copy a link to the lesson's stop, or to the run and its step.
bool link_is_possible(void);
void link_copy(void);

// The command line for the address bar, so that a reload comes back to this stop. NULL unless a
// lesson of the course is being taken by itself.
json_t *link_address(void);
