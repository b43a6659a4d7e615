// makecontext() sets each stack up, and a long jump does the switching, since swapcontext() makes a
// system call. The fortified _longjmp() refuses to change stacks.
#undef _FORTIFY_SOURCE
#ifdef __APPLE__
#define _XOPEN_SOURCE 700
#endif

#include "engine/runtime/fiber.h"

#include "engine/base/sanitizers.h"

#include <glib.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

enum {
    // Untouched pages cost only addresses, but 10,000 stacks must fit in 512 MB of those.
    STACK_SIZE = (WITH_ASAN || WITH_TSAN ? 192 : 32) * 1024,
    STACK_PER_NESTED_TASK = 2048,
    // Stacks whose tops all lay at the same offset in a page would evict each other from cache.
    STAGGER = 832,
    // Less than a huge page, which would make the untouched parts cost memory.
    SLAB_SIZE = 48 * STACK_SIZE,
    // What the switching function may keep below its Context.
    FRAME_MARGIN = WITH_ASAN ? 512 : 64,
};

// gcc's own jump keeps three words, where the C library's keeps 25 and scrambles some. The
// sanitizers follow only the library's. As gcc requires, a jump never lands in the call that makes
// it.
#if defined __x86_64__ && !defined __clang__ && !WITH_ASAN && !WITH_TSAN
typedef void *Context[5];
#define SAVE __builtin_setjmp
#define JUMP __builtin_longjmp
#else
typedef jmp_buf Context;
#define SAVE _setjmp
#define JUMP _longjmp
#endif

static const char canary_text[64] = "If these bytes change, the stack above them has overflowed.";

// Linux allows a process 65,530 mappings, and a guard page makes two. So stacks are cut from slabs
// with one guard page each, and a canary lies between each stack and the one below it.
typedef struct {
    char *mapping;
    size_t mapped, used;
    int stacks; // in use; the slab goes with the last of them
} Slab;

struct Fiber {
    Context *resume; // on its own stack, so that the stack is all there is to save
    Context *birth;
    const char *bottom;
    size_t size;
    const char *canary; // NULL on a pthread's own stack, as is the slab
    Slab *slab;
    void (*entry)(void);
    void *tsan;
};

static _Thread_local Fiber *leaving, *arriving;

static pthread_mutex_t slab_lock = PTHREAD_MUTEX_INITIALIZER; // covers every slab
static Slab *newest_slab;

#if WITH_ASAN
// Locals that were moved off the stack would be missing from its image.
const char *__asan_default_options(void)
{
    return "detect_stack_use_after_return=0";
}
#endif

// Before any other fiber runs, since an overflow has spoilt a neighbour's stack.
static inline void check_canary(const Fiber *fiber)
{
    if (fiber->canary && memcmp(fiber->canary, canary_text, sizeof canary_text) != 0)
        g_error("a fiber has overflowed its stack");
}

// As a call of its own, ThreadSanitizer would see it begin on one fiber and return on the other.
__attribute__((always_inline)) static inline void before_switch(Fiber *from, Fiber *to)
{
    check_canary(from);
    if (WITH_ASAN)
        leaving = from;
#if WITH_ASAN
    __sanitizer_start_switch_fiber(NULL, to->bottom, to->size);
#elif WITH_TSAN
    __tsan_switch_to_fiber(to->tsan, 0);
#else
    (void)to;
#endif
}

static inline void after_switch(void)
{
#if WITH_ASAN
    __sanitizer_finish_switch_fiber(NULL, (const void **)&leaving->bottom, &leaving->size);
#endif
}

// Runs once, to mark where the fiber starts, and goes straight back to its maker.
static void set_up(void)
{
    after_switch();
    Context birth;
    Fiber *volatile fiber = arriving;
    fiber->birth = fiber->resume = &birth;
    if (!SAVE(birth))
        fiber_finish(fiber, leaving);
    after_switch();
    fiber->entry();
}

static void enter_once(Fiber *fiber)
{
    ucontext_t context;
    getcontext(&context);
    context.uc_stack.ss_sp = (void *)fiber->bottom;
    context.uc_stack.ss_size = fiber->size;
    context.uc_link = NULL;
    makecontext(&context, set_up, 0);

    Context back;
    Fiber *volatile maker = fiber_for_caller();
    maker->resume = &back;
    leaving = maker;
    arriving = fiber;
    if (!SAVE(back)) {
        before_switch(maker, fiber);
        setcontext(&context);
    }
    after_switch();
    g_free(maker);
    leaving = NULL;
}

static Slab *slab_new(size_t size)
{
    size_t guard = (size_t)sysconf(_SC_PAGESIZE), mapped = guard + size;
    char *mapping = mmap(NULL, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    if (mapping == MAP_FAILED || mprotect(mapping, guard, PROT_NONE) != 0)
        g_error("failed to allocate a stack");
    Slab *slab = g_new(Slab, 1);
    *slab = (Slab){.mapping = mapping, .mapped = mapped, .used = guard};
    return slab;
}

static void *cut_stack(size_t size, Slab **from)
{
    pthread_mutex_lock(&slab_lock);
    if (!newest_slab || newest_slab->mapped - newest_slab->used < size)
        newest_slab = slab_new(MAX(size, SLAB_SIZE));
    Slab *slab = *from = newest_slab;
    char *stack = slab->mapping + slab->used;
    slab->used += size;
    slab->stacks++;
    pthread_mutex_unlock(&slab_lock);
    return stack;
}

static void release_stack(Slab *slab)
{
    pthread_mutex_lock(&slab_lock);
    bool was_last = --slab->stacks == 0;
    if (was_last && slab == newest_slab)
        newest_slab = NULL;
    pthread_mutex_unlock(&slab_lock);
    if (!was_last)
        return;
    ASAN_UNPOISON_MEMORY_REGION(slab->mapping, slab->mapped);
    munmap(slab->mapping, slab->mapped);
    g_free(slab);
}

Fiber *fiber_new(void (*entry)(void), int nesting)
{
    size_t size = STACK_SIZE + (size_t)nesting * STACK_PER_NESTED_TASK + STAGGER;
    Slab *slab;
    // The canary shares a page with the top of the stack below, so it costs no memory.
    const char *canary = memcpy(cut_stack(size, &slab), canary_text, sizeof canary_text);

    Fiber *fiber = g_new(Fiber, 1);
    *fiber = (Fiber){.bottom = canary + sizeof canary_text,
                     .size = size - sizeof canary_text,
                     .canary = canary,
                     .slab = slab,
                     .entry = entry};
#if WITH_TSAN
    fiber->tsan = __tsan_create_fiber(0);
#endif
    enter_once(fiber);
    return fiber;
}

Fiber *fiber_for_caller(void)
{
    Fiber *fiber = g_new0(Fiber, 1);
#if WITH_TSAN
    fiber->tsan = __tsan_get_current_fiber();
#endif
    return fiber;
}

void fiber_free(Fiber *fiber)
{
    if (fiber->slab) {
#if WITH_TSAN
        __tsan_destroy_fiber(fiber->tsan);
#endif
        release_stack(fiber->slab);
    }
    g_free(fiber);
}

void fiber_rewind(Fiber *fiber)
{
    ASAN_UNPOISON_MEMORY_REGION(fiber->bottom, fiber->size);
    fiber->resume = fiber->birth;
}

void fiber_switch(Fiber *from, Fiber *to)
{
    Context here;
    from->resume = &here;
    if (!SAVE(here)) {
        before_switch(from, to);
        JUMP(*to->resume, 1);
    }
    after_switch();
}

void fiber_finish(Fiber *from, Fiber *to)
{
    before_switch(from, to);
    JUMP(*to->resume, 1);
}

// What lies above the birth mark never changes, so an image can stop there.
size_t fiber_image_size(const Fiber *fiber)
{
    return (size_t)((char *)fiber->birth - (char *)fiber->resume) + FRAME_MARGIN;
}

void fiber_save(const Fiber *fiber, void *image)
{
    size_t size = fiber_image_size(fiber);
    ASAN_UNPOISON_MEMORY_REGION((char *)fiber->birth - size, size);
    memcpy(image, (char *)fiber->birth - size, size);
}

void fiber_restore(Fiber *fiber, const void *image, size_t size)
{
    ASAN_UNPOISON_MEMORY_REGION(fiber->bottom, fiber->size);
    char *lowest = memcpy((char *)fiber->birth - size, image, size);
    fiber->resume = (Context *)(void *)(lowest + FRAME_MARGIN);
}
