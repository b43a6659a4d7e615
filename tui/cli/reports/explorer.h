// What `poolscope explore` prints.
#pragma once

#include "engine/explore/search.h"

// `path` is the scenario's, for the commands that replay what was found.
void search_print_text(const ExploreSearch *search, const char *path);
void search_print_json(const ExploreSearch *search);
