// Stacks that one pthread switches between by hand.
#pragma once

#include <stddef.h>

typedef struct Fiber Fiber;

// `entry` never returns: it ends with fiber_finish(). The stack has room for a task with `nesting`
// others running inside it. With no memory for it, this fails as g_malloc() does. An
// overflow aborts the program, at the latest when the fiber next switches.
Fiber *fiber_new(void (*entry)(void), int nesting);

// Stands for the calling pthread's own stack.
Fiber *fiber_for_caller(void);
void fiber_free(Fiber *fiber);

// Makes a suspended or finished fiber start from its entry again.
void fiber_rewind(Fiber *fiber);

void fiber_switch(Fiber *from, Fiber *to);
_Noreturn void fiber_finish(Fiber *from, Fiber *to);

// A suspended fiber's state as bytes, which can be put back into that same fiber.
size_t fiber_image_size(const Fiber *fiber);
void fiber_save(const Fiber *fiber, void *image);
void fiber_restore(Fiber *fiber, const void *image, size_t size);
