// A picture for slides, which page/picture.js paints and saves.
#pragma once

// Of the scene, or of the whole screen if that has none.
void picture_save(void);
