// A copy of the web page with a teacher's course in it. tui/web/page/main.js reads what this
// writes.
#pragma once

#include "lessons/library/playlist.h"

// The playlist, folder or lesson at `path`, as JSON that is safe inside a <script>. NULL and a
// fault if any of it is wrong. Free it with g_free.
char *packed_course(const char *path, Fault *fault);

// Puts that JSON in place of any course that the page has. NULL and a problem if it is not the
// page.
char *packed_page(const char *page_path, const char *course, Problem *problem);
