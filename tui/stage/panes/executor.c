#include "tui/stage/panes/panes.h"

void executor_pane_draw(const Scene *scene, Area area, SourceLanguage language)
{
    source_pane_draw(area, scene->session,
                     (SourcePane){.thread = scene->picked,
                                  .language = language,
                                  .shows_next = scene->picked,
                                  .program = scene->program});
}
