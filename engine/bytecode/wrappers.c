#include "engine/bytecode/wrappers.h"

#include <stdio.h>
#include <string.h>

#define OBJECT "Ljava/lang/Object;"
#define THREAD "Ljava/lang/Thread;"

enum {
    CLASS_VERSION = 49,
    ACCESS_NATIVE = 0x100,
    ACCESS_FINAL_SYNTHETIC_CLASS = 0x1030,
    MOST_STACK = 2 * MOST_PARAMETERS + 2,
    OWN_SLOTS = 4, // the owner, its number, and a result
};

static const Member arrive = {AGENT_CLASS, "arrive", "(I" THREAD "I)V"};
static const Member record = {AGENT_CLASS, "record", "(I" THREAD "I" OBJECT OBJECT "JJ)V"};
static const Member retries = {AGENT_CLASS, "retries", "(II)Z"};
static const Member number_of = {AGENT_CLASS, "numberOf", "(" OBJECT ")I"};
static const Member current_thread = {"java/lang/Thread", "currentThread", "()" THREAD};
static const Variable no_variable = {.type = TYPE_VOID};

// One method, as it is being written.
typedef struct {
    Wrappers *wrappers;
    const Probe *probe;
    Opcode opcode;
    Member target;
    Signature signature;
    Variable owner, number, subject, argument;
    Bytes code;
    size_t guarded_from, guarded_to, handler; // 0 without a handler
} Wrapper;

void wrappers_begin(Wrappers *wrappers, const WatchedClass *watched)
{
    *wrappers = (Wrappers){.watched = watched, .constants.count = 1};
    snprintf(wrappers->name, sizeof wrappers->name, "%s$$Poolscope",
             watched ? watched->name : AGENT_CLASS);
}

static void write_class(Wrappers *wrappers, const char *name, Bytes *out)
{
    int self = add_class(&wrappers->constants, name);
    int parent = add_class(&wrappers->constants, "java/lang/Object");
    put_bytes(out, "\xCA\xFE\xBA\xBE", 4);
    put_number(out, 4, CLASS_VERSION);
    constants_write(&wrappers->constants, out);
    put_number(out, 2, ACCESS_FINAL_SYNTHETIC_CLASS);
    put_number(out, 2, self);
    put_number(out, 2, parent);
    put_number(out, 4, 0); // no interfaces or fields
    put_number(out, 2, wrappers->method_count);
    put_and_clear(out, &wrappers->methods);
    put_number(out, 2, 0);
    constants_clear(&wrappers->constants);
}

void wrappers_finish(Wrappers *wrappers, Bytes *out)
{
    write_class(wrappers, wrappers->name, out);
}

static void begin_method(Wrappers *wrappers, int access, Member method, int attributes)
{
    wrappers->method_count++;
    put_number(&wrappers->methods, 2, access);
    put_number(&wrappers->methods, 2, add_text(&wrappers->constants, method.name));
    put_number(&wrappers->methods, 2, add_text(&wrappers->constants, method.type));
    put_number(&wrappers->methods, 2, attributes);
}

void agent_class_write(Bytes *out)
{
    const Member natives[] = {arrive, record, retries, number_of};
    Wrappers agent;
    wrappers_begin(&agent, NULL);
    for (size_t i = 0; i < sizeof natives / sizeof *natives; i++)
        begin_method(&agent, ACCESS_STATIC | ACCESS_NATIVE, natives[i], 0);
    write_class(&agent, AGENT_CLASS, out);
}

static void put_attribute(Wrappers *wrappers, const char *name, Bytes *body)
{
    put_number(&wrappers->methods, 2, add_text(&wrappers->constants, name));
    put_number(&wrappers->methods, 4, (int64_t)body->size);
    put_and_clear(&wrappers->methods, body);
}

static int finish_method(Wrapper *wrapper, Constants *caller, const char *type)
{
    static const char *const hidden[] = {"Ljdk/internal/vm/annotation/Hidden;",
                                         "Ljava/lang/invoke/LambdaForm$Hidden;"};
    Wrappers *wrappers = wrapper->wrappers;
    char name[sizeof "probe2147483647"];
    snprintf(name, sizeof name, "probe%d", wrappers->method_count);
    Member method = {wrappers->name, name, type};
    begin_method(wrappers, ACCESS_STATIC, method, 2);

    Bytes body = {0};
    put_number(&body, 2, MOST_STACK);
    put_number(&body, 2, wrapper->signature.slots + OWN_SLOTS);
    put_number(&body, 4, (int64_t)wrapper->code.size);
    put_and_clear(&body, &wrapper->code);
    put_number(&body, 2, wrapper->handler > 0);
    const size_t handler[] = {wrapper->guarded_from, wrapper->guarded_to, wrapper->handler, 0};
    for (int i = 0; i < 4 && wrapper->handler; i++)
        put_number(&body, 2, (int64_t)handler[i]);
    put_number(&body, 2, 0);
    put_attribute(wrappers, "Code", &body);

    put_number(&body, 2, 2);
    for (int i = 0; i < 2; i++) {
        put_number(&body, 2, add_text(&wrappers->constants, hidden[i]));
        put_number(&body, 2, 0);
    }
    put_attribute(wrappers, "RuntimeVisibleAnnotations", &body);
    return add_member(caller, CONSTANT_METHOD, method);
}

static void call_static(Wrapper *wrapper, Member method)
{
    put_instruction(&wrapper->code, OP_INVOKESTATIC,
                    add_member(&wrapper->wrappers->constants, CONSTANT_METHOD, method));
}

static void call_target(Wrapper *wrapper, Member target)
{
    bool is_interface = wrapper->opcode == OP_INVOKEINTERFACE;
    for (int i = 0; i < wrapper->signature.count; i++)
        put_load(&wrapper->code, wrapper->signature.parameters[i]);
    put_instruction(&wrapper->code, wrapper->opcode,
                    add_member(&wrapper->wrappers->constants,
                               is_interface ? CONSTANT_INTERFACE_METHOD : CONSTANT_METHOD, target));
    if (is_interface) {
        put_number(&wrapper->code, 1, wrapper->signature.slots);
        put_number(&wrapper->code, 1, 0);
    }
}

static void put_return(Wrapper *wrapper)
{
    put_number(&wrapper->code, 1, OP_IRETURN + wrapper->signature.result);
}

// Returns where it stands, for set_jump_target().
static size_t jump_if(Wrapper *wrapper, Opcode condition)
{
    size_t at = wrapper->code.size;
    put_instruction(&wrapper->code, condition, 0);
    return at;
}

static void set_jump_target(Wrapper *wrapper, size_t jump)
{
    patch_number(&wrapper->code, jump + 1, 2, (int64_t)(wrapper->code.size - jump));
}

static void push_probe(Wrapper *wrapper, RecordPhase phase)
{
    put_instruction(&wrapper->code, OP_SIPUSH,
                    probe_number(wrapper->wrappers->watched, wrapper->probe) << PHASE_BITS | phase);
}

static void push_context(Wrapper *wrapper, RecordPhase phase)
{
    push_probe(wrapper, phase);
    call_static(wrapper, current_thread);
    put_load(&wrapper->code, wrapper->number);
}

// An object that the call gave stands in for the subject.
static void put_record(Wrapper *wrapper, RecordPhase phase, Variable result)
{
    push_context(wrapper, phase);
    put_load(&wrapper->code, wrapper->owner);
    put_load(&wrapper->code, result.type == TYPE_OBJECT ? result : wrapper->subject);
    put_load_as_long(&wrapper->code, wrapper->argument);
    put_load_as_long(&wrapper->code, result);
    call_static(wrapper, record);
}

static void put_arrival(Wrapper *wrapper)
{
    push_context(wrapper, PHASE_DONE);
    call_static(wrapper, arrive);
}

// With no number, the wrapper does only what the code did before.
static void find_number(Wrapper *wrapper)
{
    const WatchedClass *watched = wrapper->wrappers->watched;
    put_load(&wrapper->code, wrapper->owner);
    if (watched->has_number)
        put_instruction(&wrapper->code, OP_GETFIELD,
                        add_member(&wrapper->wrappers->constants, CONSTANT_FIELD,
                                   (Member){watched->name, NUMBER_FIELD, "I"}));
    else
        call_static(wrapper, number_of);
    put_store(&wrapper->code, wrapper->number);
    if (wrapper->probe->flags & PROBE_ALWAYS)
        return;
    put_load(&wrapper->code, wrapper->number);
    size_t has_number = jump_if(wrapper, OP_IFNE);
    if (probe_wraps(wrapper->probe))
        call_target(wrapper, wrapper->target);
    put_return(wrapper);
    set_jump_target(wrapper, has_number);
}

static Variable result_variable(const Wrapper *wrapper, ValueType type)
{
    return (Variable){type, wrapper->number.slot + 1};
}

static void guard_call(Wrapper *wrapper, Member target, Variable result)
{
    wrapper->guarded_from = wrapper->code.size;
    call_target(wrapper, target);
    put_store(&wrapper->code, result);
    wrapper->guarded_to = wrapper->code.size;
}

static void put_handler(Wrapper *wrapper)
{
    Variable thrown = result_variable(wrapper, TYPE_OBJECT);
    wrapper->handler = wrapper->code.size;
    put_store(&wrapper->code, thrown);
    put_record(wrapper, PHASE_THREW, thrown);
    put_load(&wrapper->code, thrown);
    put_number(&wrapper->code, 1, OP_ATHROW);
}

// lock() itself begins with the same attempt.
static void wrap_lock(Wrapper *wrapper)
{
    Variable won = result_variable(wrapper, TYPE_INT);
    size_t attempt = wrapper->code.size;
    put_arrival(wrapper);
    guard_call(wrapper, (Member){wrapper->target.owner, "tryLock", "()Z"}, won);
    put_record(wrapper, PHASE_DONE, won);
    put_load(&wrapper->code, won);
    size_t has_won = jump_if(wrapper, OP_IFNE);
    push_probe(wrapper, PHASE_DONE);
    put_load(&wrapper->code, wrapper->number);
    call_static(wrapper, retries);
    put_instruction(&wrapper->code, OP_IFNE, (int)attempt - (int)wrapper->code.size);
    call_target(wrapper, wrapper->target);
    put_record(wrapper, PHASE_BEGIN, no_variable);
    set_jump_target(wrapper, has_won);
    put_return(wrapper);
}

static void wrap_call(Wrapper *wrapper)
{
    ProbeStyle style = wrapper->probe->style;
    Variable result = result_variable(wrapper, wrapper->signature.result);
    if (style == PROBE_ATOMIC || style == PROBE_AFTER)
        put_arrival(wrapper);
    else
        put_record(wrapper, PHASE_BEGIN, no_variable);
    guard_call(wrapper, wrapper->target, result);
    if (style != PROBE_BEFORE)
        put_record(wrapper, PHASE_DONE, result);
    if (result.type != TYPE_VOID)
        put_load(&wrapper->code, result);
    put_return(wrapper);
}

static const char *owner_class(const Wrappers *wrappers)
{
    return wrappers->watched->has_number ? wrappers->watched->name : "java/lang/Object";
}

// The last object that the call is given, or else its receiver.
static Variable subject_of(const Signature *signature)
{
    for (int i = signature->count - 1; i >= 0; i--)
        if (signature->parameters[i].type == TYPE_OBJECT)
            return signature->parameters[i];
    return no_variable;
}

int wrappers_add_call(Wrappers *wrappers, Constants *caller, const Probe *probe, Opcode opcode,
                      Member target)
{
    Wrapper wrapper = {.wrappers = wrappers, .probe = probe, .opcode = opcode, .target = target};
    Signature *signature = &wrapper.signature;
    bool has_receiver = opcode != OP_INVOKESTATIC;
    if (!signature_read(signature, target.type, has_receiver)) {
        wrappers->methods.broken = true;
        return 0;
    }
    const char *rest = strrchr(target.type, ')');
    char type[WRAPPER_TYPE_SIZE];
    int length =
        snprintf(type, sizeof type, "(%s%s%s%.*sL%s;%s", has_receiver ? "L" : "",
                 has_receiver ? target.owner : "", has_receiver ? ";" : "",
                 (int)(rest - target.type - 1), target.type + 1, owner_class(wrappers), rest);
    wrappers->methods.broken |= length >= (int)sizeof type;

    wrapper.owner = (Variable){TYPE_OBJECT, signature->slots};
    wrapper.number = (Variable){TYPE_INT, signature->slots + 1};
    wrapper.subject = subject_of(signature);
    wrapper.argument = signature_find(signature, 0, TYPE_LONG);
    if (wrapper.argument.type == TYPE_VOID)
        wrapper.argument = signature_find(signature, 0, TYPE_INT);
    find_number(&wrapper);
    (probe->style == PROBE_LOCK ? wrap_lock : wrap_call)(&wrapper);
    put_handler(&wrapper);
    return finish_method(&wrapper, caller, type);
}

int wrappers_add_note(Wrappers *wrappers, Constants *caller, const Probe *probe)
{
    char type[WRAPPER_TYPE_SIZE];
    snprintf(type, sizeof type, "(L%s;" OBJECT "J)V", owner_class(wrappers));
    Wrapper wrapper = {.wrappers = wrappers, .probe = probe};
    signature_read(&wrapper.signature, type, false);
    wrapper.owner = wrapper.signature.parameters[0];
    wrapper.subject = wrapper.signature.parameters[1];
    wrapper.argument = wrapper.signature.parameters[2];
    wrapper.number = (Variable){TYPE_INT, wrapper.signature.slots};
    find_number(&wrapper);
    put_record(&wrapper, PHASE_DONE, no_variable);
    put_return(&wrapper);
    return finish_method(&wrapper, caller, type);
}
