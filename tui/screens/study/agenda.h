// A playlist on screen: its lessons, from any of which it plays on to the end.
#pragma once

#include "lessons/library/playlist.h"

// Takes the playlist over.
void agenda_open(Playlist *playlist);
