// What can stand beside the scene. Each draws its own title.
#pragma once

#include "tui/stage/scene/scene.h"
#include "tui/stage/source/source.h"

// The caller's Java, and under it the console.
void java_pane_draw(const Scene *scene, Area area);
// Those of PARTS_OF_PROGRAM that are wanted, one above the other.
void program_panes_draw(const Scene *scene, Area area, PartSet wanted);
// The Java in a frame, with the console under it if that is wanted; and the rows that they would
// like.
void program_card_draw(const Scene *scene, Area area, PartSet wanted);
int program_card_rows(ProgramPane *program, const Session *session, int width, PartSet wanted);
// The executor's listing, for the picked thread or else the one that stepped.
void executor_pane_draw(const Scene *scene, Area area, SourceLanguage language);
void timeline_pane_draw(const Scene *scene, Area area);
void log_pane_draw(const Scene *scene, Area area);
void charts_pane_draw(const Scene *scene, Area area);
