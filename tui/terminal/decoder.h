// Turns the bytes from a terminal into Input. Curses hands over a sequence that terminfo does not
// list (Ctrl-→, a paste, a reply) as Esc and letters, and each letter would fire an action. This
// reads every sequence to its end, and drops the ones that it does not know.
#pragma once

#include "tui/terminal/keys.h"

#include <stddef.h>

typedef struct Decoder Decoder;
typedef void InputHandler(const Input *input);

Decoder *decoder_new(InputHandler *handler);
void decoder_free(Decoder *decoder);

// Calls the handler for each input that these bytes complete. A terminal's report of its
// background colour goes to the theme.
void decoder_feed(Decoder *decoder, const char *bytes, size_t length);

// How long to wait for the rest of a sequence, or 0 if none is open. When that time has passed,
// decoder_flush() takes a lone Esc for the key.
int decoder_timeout_ms(const Decoder *decoder);
void decoder_flush(Decoder *decoder);
