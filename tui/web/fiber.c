// Fibers by Asyncify. One that is suspended is its C stack and its unwound locals, both in plain
// memory. The stack grows down from where the locals grow up, so what is in use is one piece.
//
// Emscripten's own fibers cross to JavaScript several times in each switch, and unwind the caller
// too. Here the caller stays where it is, in run_fibers(), and each fiber unwinds as far as that.
#include "engine/runtime/fiber.h"

#include <emscripten.h>
#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum {
    STACK_SIZE = 24 * 1024,
    LOCALS_SIZE = 8 * 1024,
    SIZE_PER_NESTED_TASK = 2048,
    STACK_ALIGNMENT = 16,
    CANARY_WORDS = 4,
};

// As Asyncify lays it out.
typedef struct {
    char *top, *limit;
} Locals;

// Asyncify supplies these, and does not instrument a function that calls one. So such a function
// must not be inlined: not by the compiler, nor by Binaryen, which spares only what is exported.
#define NEVER_INLINED EMSCRIPTEN_KEEPALIVE __attribute__((noinline))
#define ASYNCIFY(name) __attribute__((import_module("asyncify"), import_name(#name))) void name
ASYNCIFY(start_unwind)(Locals *locals);
ASYNCIFY(stop_unwind)(void);
ASYNCIFY(start_rewind)(Locals *locals);
ASYNCIFY(stop_rewind)(void);

// Emscripten's, for the C stack's pointer.
char *stackSave(void);
void stackRestore(char *pointer);

// WebAssembly has no guard pages. Asyncify checks the locals, and this lies under the stack.
static const uint64_t canary_word = 0xF1BE25AFE57AC4ED;

struct Fiber {
    void (*entry)(void); // NULL for the caller, whose stack is not here
    uint64_t *memory;    // which begins with the canary
    char *middle, *stack_pointer;
    Locals locals; // empty until it has been suspended
};

static Fiber *arriving;
static bool is_resuming;

Fiber *fiber_new(void (*entry)(void), int nesting)
{
    size_t nested = (size_t)nesting * SIZE_PER_NESTED_TASK;
    size_t stack_size = STACK_SIZE + nested, size = stack_size + LOCALS_SIZE + nested;
    uint64_t *memory = g_aligned_alloc(1, size, STACK_ALIGNMENT);
    for (int i = 0; i < CANARY_WORDS; i++)
        memory[i] = canary_word;
    Fiber *fiber = g_new(Fiber, 1);
    *fiber = (Fiber){.entry = entry,
                     .memory = memory,
                     .middle = (char *)memory + stack_size,
                     .locals.limit = (char *)memory + size};
    fiber_rewind(fiber);
    return fiber;
}

Fiber *fiber_for_caller(void)
{
    return g_new0(Fiber, 1);
}

void fiber_free(Fiber *fiber)
{
    g_aligned_free(fiber->memory);
    g_free(fiber);
}

void fiber_rewind(Fiber *fiber)
{
    fiber->stack_pointer = fiber->locals.top = fiber->middle;
}

void run_fibers(void);
void suspend_fiber(Fiber *fiber);

// Returns when one of them switches back to the caller.
NEVER_INLINED void run_fibers(void)
{
    char *own_stack = stackSave();
    while (arriving->entry) {
        Fiber *fiber = arriving;
        stackRestore(fiber->stack_pointer);
        is_resuming = fiber->locals.top != fiber->middle;
        if (is_resuming)
            start_rewind(&fiber->locals);
        fiber->entry();
        stop_unwind();
    }
    stackRestore(own_stack);
}

// It is called once to leave the fiber, and again as the last step of coming back.
NEVER_INLINED void suspend_fiber(Fiber *fiber)
{
    if (is_resuming) {
        is_resuming = false;
        stop_rewind();
    } else {
        fiber->stack_pointer = stackSave();
        start_unwind(&fiber->locals);
    }
}

void fiber_switch(Fiber *from, Fiber *to)
{
    arriving = to;
    if (!from->entry) {
        run_fibers();
        return;
    }
    for (int i = 0; i < CANARY_WORDS; i++)
        if (from->memory[i] != canary_word)
            g_error("a fiber has overflowed its stack");
    suspend_fiber(from);
}

void fiber_finish(Fiber *from, Fiber *to)
{
    fiber_switch(from, to);
    g_assert_not_reached();
}

size_t fiber_image_size(const Fiber *fiber)
{
    return sizeof fiber->stack_pointer + (size_t)(fiber->locals.top - fiber->stack_pointer);
}

void fiber_save(const Fiber *fiber, void *image)
{
    memcpy(mempcpy(image, &fiber->stack_pointer, sizeof fiber->stack_pointer), fiber->stack_pointer,
           (size_t)(fiber->locals.top - fiber->stack_pointer));
}

void fiber_restore(Fiber *fiber, const void *image, size_t size)
{
    size_t header = sizeof fiber->stack_pointer;
    memcpy(&fiber->stack_pointer, image, header);
    fiber->locals.top = mempcpy(fiber->stack_pointer, (const char *)image + header, size - header);
}
