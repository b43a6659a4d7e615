// Fibers by Asyncify. One that is suspended is its C stack and its unwound locals, both in plain
// memory. The stack grows down from where the locals grow up, so what is in use is one piece.
#include "engine/runtime/fiber.h"

#include <emscripten/fiber.h>
#include <glib.h>
#include <string.h>

enum {
    STACK_SIZE = 24 * 1024,
    LOCALS_SIZE = 8 * 1024,
    SIZE_PER_NESTED_TASK = 2048,
    CALLER_LOCALS_SIZE = 64 * 1024,
    STACK_ALIGNMENT = 16,
};

// WebAssembly has no guard pages. Asyncify checks the locals, and this lies under the stack.
static const char canary[] = "Under this lies the memory of someone else.";

struct Fiber {
    emscripten_fiber_t context;
    void (*entry)(void); // NULL for the caller, whose stack is not here
    char *memory;
    size_t stack_size, locals_size;
};

static void enter(void *fiber)
{
    ((Fiber *)fiber)->entry();
}

Fiber *fiber_new(void (*entry)(void), int nesting)
{
    size_t nested = (size_t)nesting * SIZE_PER_NESTED_TASK;
    Fiber *fiber = g_new(Fiber, 1);
    *fiber = (Fiber){
        .entry = entry, .stack_size = STACK_SIZE + nested, .locals_size = LOCALS_SIZE + nested};
    fiber->memory = g_aligned_alloc(1, fiber->stack_size + fiber->locals_size, STACK_ALIGNMENT);
    memcpy(fiber->memory, canary, sizeof canary);
    fiber_rewind(fiber);
    return fiber;
}

Fiber *fiber_for_caller(void)
{
    Fiber *fiber = g_new0(Fiber, 1);
    fiber->memory = g_aligned_alloc(1, CALLER_LOCALS_SIZE, STACK_ALIGNMENT);
    emscripten_fiber_init_from_current_context(&fiber->context, fiber->memory, CALLER_LOCALS_SIZE);
    return fiber;
}

void fiber_free(Fiber *fiber)
{
    g_aligned_free(fiber->memory);
    g_free(fiber);
}

void fiber_rewind(Fiber *fiber)
{
    emscripten_fiber_init(&fiber->context, enter, fiber, fiber->memory, fiber->stack_size,
                          fiber->memory + fiber->stack_size, fiber->locals_size);
}

void fiber_switch(Fiber *from, Fiber *to)
{
    if (from->entry && memcmp(from->memory, canary, sizeof canary) != 0)
        g_error("a fiber has overflowed its stack");
    emscripten_fiber_swap(&from->context, &to->context);
}

void fiber_finish(Fiber *from, Fiber *to)
{
    fiber_switch(from, to);
    g_assert_not_reached();
}

size_t fiber_image_size(const Fiber *fiber)
{
    const emscripten_fiber_t *context = &fiber->context;
    return sizeof *context +
           (size_t)((char *)context->asyncify_data.stack_ptr - (char *)context->stack_ptr);
}

void fiber_save(const Fiber *fiber, void *image)
{
    const emscripten_fiber_t *context = &fiber->context;
    memcpy(mempcpy(image, context, sizeof *context), context->stack_ptr,
           fiber_image_size(fiber) - sizeof *context);
}

void fiber_restore(Fiber *fiber, const void *image, size_t size)
{
    emscripten_fiber_t *context = &fiber->context;
    memcpy(context, image, sizeof *context);
    memcpy(context->stack_ptr, (const char *)image + sizeof *context, size - sizeof *context);
}
