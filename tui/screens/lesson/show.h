// What a lesson's `show:` lines put on the stage.
#pragma once

#include "lessons/format/lesson.h"
#include "tui/stage/panel_list.h"

// The panels that one `show:` line names. False and a problem if one does not exist.
bool lesson_read_show(Excerpt show, PanelSet *panels, Problem *problem);

// The panels of each section; free with g_free. NULL and a problem if one does not exist.
PanelSet *lesson_panels(const Lesson *lesson, Problem *problem);

// Locks are for the lessons that show the source, and the JVM for those in which its end matters.
PanelDetails lesson_details(const Lesson *lesson, const PanelSet *panels);
