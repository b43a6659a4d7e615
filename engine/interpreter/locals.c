// ThreadLocals. A value belongs to a thread, and no pool ever copies, clears or restores one.
#include "engine/interpreter/interpreter.h"

typedef struct {
    GQuark value;
    TaskId owner; // that stored it; 0 for a statement
    bool is_inherited;
} LocalValue;

struct Locals {
    LocalValue values[LOCAL_LIMIT];
};

// A virtual thread's values stay with it, whichever carrier it is on. NULL if it can have none.
static Locals **own_locals(void)
{
    Job *mounted = rt_self()->mounted;
    if (!mounted)
        return (Locals **)&rt_self()->locals;
    return mounted->has_extras ? &job_extras(mounted)->locals : NULL;
}

Locals *locals_inherit(void)
{
    uint32_t inheritable = current_interpreter()->inheritable;
    Locals **own = inheritable ? own_locals() : NULL;
    if (!own || !*own)
        return NULL;
    Locals *copy = rt_alloc(sizeof *copy);
    for (int key = 0; key < LOCAL_LIMIT; key++) {
        const LocalValue *held = &(*own)->values[key];
        if (inheritable >> key & 1 && held->value)
            copy->values[key] = (LocalValue){.value = held->value, .is_inherited = true};
    }
    return copy;
}

void locals_free(Locals *locals)
{
    if (locals)
        rt_free(locals, sizeof *locals);
}

uint64_t locals_hash(const Locals *locals)
{
    uint64_t hash = 0;
    for (int key = 0; locals && key < LOCAL_LIMIT; key++) {
        const LocalValue *held = &locals->values[key];
        if (held->value)
            hash = hash_mix(hash_mix(hash, (uint64_t)key << 1 | held->is_inherited),
                            (uint64_t)held->owner << 32 | held->value);
    }
    return hash;
}

// An inherited value is a leak only if the task's caller had another by then.
static bool is_leaked(const LocalValue *held, int key, Job *reader)
{
    if (!reader || !held->value)
        return false;
    if (!held->is_inherited)
        return held->owner && held->owner != reader->task.id;
    const Locals *of_caller = reader->has_extras ? job_extras(reader)->locals : NULL;
    return !of_caller || of_caller->values[key].value != held->value;
}

void local_access(const LocalAccess *access, Job *job)
{
    STEP(TASK_LOCAL);
    Locals **own = own_locals();
    if (!*own)
        *own = rt_alloc(sizeof(Locals));
    LocalValue *held = &(*own)->values[access->key];
    if (access->use == LOCAL_STORE)
        *held = (LocalValue){.value = access->value, .owner = job ? job->task.id : 0};
    else if (access->use == LOCAL_CLEAR)
        *held = (LocalValue){0};

    bool reads = access->use == LOCAL_READ;
    ANNOUNCE(yes_if(held->value), FACT_LOCAL, .statement = job && reads ? job->body->statement : 0,
             .local = {.value = held->value,
                       .owner = held->owner,
                       .key = access->key,
                       .use = access->use,
                       .is_inherited = held->is_inherited,
                       .is_leaked = reads && is_leaked(held, access->key, job),
                       .is_virtual = rt_self()->mounted});
}
