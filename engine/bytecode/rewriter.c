#include "engine/bytecode/rewriter.h"

#include "engine/bytecode/relocation.h"

#include <stdlib.h>
#include <string.h>

enum {
    ACCESS_TRANSIENT_SYNTHETIC = 0x1080,
    NOTE_STACK = 4,
    LONGEST_CODE = 65535,
};

typedef struct {
    const WatchedClass *watched;
    Constants constants;
    Wrappers wrappers;
    bool is_placed[PROBES_IN_CLASS];
} ClassEdit;

typedef struct {
    ClassEdit *class;
    const char *name, *type;
    Bytes code;
    int calls[PROBES_IN_CLASS]; // so far, of each probe's target
    int added;
} MethodEdit;

static bool is_for_method(const Probe *probe, const MethodEdit *method)
{
    return probe->method ? strcmp(probe->method, method->name) == 0 : *method->name != '<';
}

static bool names_call(const Probe *probe, Member call)
{
    const char *dot = strchr(probe->target, '.');
    size_t length = (size_t)(dot - probe->target), whole = strlen(call.owner);
    return strcmp(dot + 1, call.name) == 0 && whole >= length &&
           strncmp(call.owner + whole - length, probe->target, length) == 0;
}

static void load_owner(MethodEdit *method)
{
    put_load(&method->code, (Variable){TYPE_OBJECT, method->class->watched->owner_slot});
}

// Pads the code added since `from`, which replaces that many bytes, so that the method grows by a
// multiple of four.
static void finish_addition(MethodEdit *method, const Probe *probe, size_t from, size_t replaced)
{
    while ((method->code.size - from) % 4 != replaced % 4 && !method->code.broken)
        put_number(&method->code, 1, OP_NOP);
    method->class->is_placed[probe - method->class->watched->probes] = true;
    method->added++;
}

// On entry, a note is given the method's first object and its first number.
static void add_note(MethodEdit *method, const Probe *probe)
{
    ClassEdit *class = method->class;
    Signature signature = {0};
    if (probe->style == PROBE_ENTRY && !signature_read(&signature, method->type, true))
        method->code.broken = true;
    Variable number = signature_find(&signature, 1, TYPE_LONG);
    size_t from = method->code.size;
    load_owner(method);
    put_load(&method->code, signature_find(&signature, 1, TYPE_OBJECT));
    put_load_as_long(&method->code,
                     number.type == TYPE_LONG ? number : signature_find(&signature, 1, TYPE_INT));
    put_instruction(&method->code, OP_INVOKESTATIC,
                    wrappers_add_note(&class->wrappers, &class->constants, probe));
    finish_addition(method, probe, from, 0);
}

// `context` is the field that was written, or else the method's descriptor.
static void add_notes(MethodEdit *method, ProbeStyle style, const char *context)
{
    const WatchedClass *watched = method->class->watched;
    for (const Probe *probe = watched->probes; probe < watched->probes + watched->probe_count;
         probe++) {
        if (probe->style != style || !is_for_method(probe, method))
            continue;
        if (style == PROBE_STORE ? strcmp(context, probe->target) == 0
                                 : !probe->target || strstr(context, probe->target))
            add_note(method, probe);
    }
}

static const Probe *probe_for_call(MethodEdit *method, Member call)
{
    const WatchedClass *watched = method->class->watched;
    const Probe *found = NULL;
    for (int i = 0; i < watched->probe_count; i++) {
        const Probe *probe = &watched->probes[i];
        if (!probe_wraps(probe) || !is_for_method(probe, method) || !names_call(probe, call))
            continue;
        int nth = ++method->calls[i];
        if (!found && (!probe->nth || probe->nth == nth))
            found = probe;
    }
    return found;
}

static void copy_instruction(MethodEdit *method, Reader instruction)
{
    ClassEdit *class = method->class;
    Reader operands = instruction;
    Opcode opcode = read_number(&operands, 1);
    bool is_call =
        opcode == OP_INVOKEVIRTUAL || opcode == OP_INVOKESTATIC || opcode == OP_INVOKEINTERFACE;
    Member member = constant_member(
        &class->constants, is_call || opcode == OP_PUTFIELD ? read_number(&operands, 2) : 0);
    const Probe *probe = is_call ? probe_for_call(method, member) : NULL;
    if (probe) {
        size_t from = method->code.size;
        load_owner(method);
        put_instruction(
            &method->code, OP_INVOKESTATIC,
            wrappers_add_call(&class->wrappers, &class->constants, probe, opcode, member));
        finish_addition(method, probe, from, reader_left(&instruction));
        return;
    }
    put_rest(&method->code, &instruction);
    if (opcode == OP_PUTFIELD)
        add_notes(method, PROBE_STORE, member.name);
}

// A constructor that throws has made nothing.
static bool leaves_method(const MethodEdit *method, Opcode opcode)
{
    return (opcode >= OP_IRETURN && opcode <= OP_RETURN) ||
           (opcode == OP_ATHROW && *method->name != '<');
}

static void copy_instructions(MethodEdit *method, const Relocation *relocation)
{
    const Reader *old = &relocation->old_code;
    size_t at = 0;
    add_notes(method, PROBE_ENTRY, method->type);
    for (size_t length; (length = instruction_length(old, at)) > 0; at += length) {
        if (method->code.size > LONGEST_CODE || method->code.broken)
            break;
        relocation->landings[at] = (int32_t)method->code.size;
        if (leaves_method(method, old->at[at]))
            add_notes(method, PROBE_EXIT, method->type);
        relocation->positions[at] = (int32_t)method->code.size;
        copy_instruction(method, reader_of(old->at + at, length));
    }
    relocation->landings[at] = (int32_t)method->code.size;
    method->code.broken |= at != reader_left(old) || method->code.size > LONGEST_CODE;
}

// A method with no probe stays just as it was.
static void edit_code(MethodEdit *method, Reader in, Bytes *out)
{
    Reader original = in;
    uint32_t stack = read_number(&in, 2), variables = read_number(&in, 2);
    Relocation relocation = {.old_code = read_part(&in, read_number(&in, 4))};
    size_t count = reader_left(&relocation.old_code) + 1;
    int32_t *offsets = in.broken ? NULL : malloc(2 * count * sizeof *offsets);
    if (!offsets) {
        out->broken = true;
        return;
    }
    for (size_t i = 0; i < 2 * count; i++)
        offsets[i] = NO_INSTRUCTION;
    relocation.landings = offsets;
    relocation.positions = offsets + count;
    copy_instructions(method, &relocation);
    if (method->added && !method->code.broken) {
        relocate_jumps(&relocation, &method->code);
        put_number(out, 2, stack + NOTE_STACK);
        put_number(out, 2, variables);
        put_number(out, 4, (int64_t)method->code.size);
        put_and_clear(out, &method->code);
        relocate_tables(&relocation, &method->class->constants, &in, out);
    } else {
        out->broken |= method->code.broken;
        put_rest(out, &original);
    }
    bytes_clear(&method->code);
    free(offsets);
}

// A field or a method.
static void copy_member(ClassEdit *class, Reader *in, Bytes *out)
{
    bool is_static = copy_number(out, in, 2) & ACCESS_STATIC;
    MethodEdit method = {.class = class};
    method.name = constant_text(&class->constants, copy_number(out, in, 2));
    method.type = constant_text(&class->constants, copy_number(out, in, 2));
    for (uint32_t count = copy_number(out, in, 2); count > 0 && !out->broken; count--) {
        const char *name = constant_text(&class->constants, copy_number(out, in, 2));
        Reader old = read_part(in, read_number(in, 4));
        Bytes body = {0};
        if (!is_static && strcmp(name, "Code") == 0)
            edit_code(&method, old, &body);
        else
            put_rest(&body, &old);
        put_number(out, 4, (int64_t)body.size);
        put_and_clear(out, &body);
    }
}

static void copy_body(ClassEdit *class, Reader *in, Bytes *out)
{
    copy_number(out, in, 2);
    const char *name = constant_class(&class->constants, copy_number(out, in, 2));
    out->broken |= strcmp(name, class->watched->name) != 0;
    copy_number(out, in, 2);
    Reader interfaces = read_part(in, 2 * (size_t)copy_number(out, in, 2));
    put_rest(out, &interfaces);

    uint32_t fields = read_number(in, 2);
    put_number(out, 2, fields + class->watched->has_number);
    for (; fields > 0 && !out->broken; fields--)
        copy_member(class, in, out);
    if (class->watched->has_number) {
        put_number(out, 2, ACCESS_TRANSIENT_SYNTHETIC);
        put_number(out, 2, add_text(&class->constants, NUMBER_FIELD));
        put_number(out, 2, add_text(&class->constants, "I"));
        put_number(out, 2, 0);
    }
    for (uint32_t methods = copy_number(out, in, 2); methods > 0 && !out->broken; methods--)
        copy_member(class, in, out);
    put_rest(out, in);
}

// With a probe missing, the recording would be wrong, so the class is then left alone.
static bool has_all_probes(const ClassEdit *class)
{
    for (int i = 0; i < class->watched->probe_count; i++)
        if (!class->is_placed[i] && !(class->watched->probes[i].flags & PROBE_OPTIONAL))
            return false;
    return true;
}

bool class_rewrite(const WatchedClass *watched, const uint8_t *bytes, size_t size,
                   Rewritten *result)
{
    *result = (Rewritten){0};
    ClassEdit class = {.watched = watched};
    wrappers_begin(&class.wrappers, watched);
    memcpy(result->wrappers_name, class.wrappers.name, sizeof result->wrappers_name);

    Reader in = reader_of(bytes, size), versions = read_part(&in, 8);
    Bytes body = {.broken = !constants_read(&class.constants, &in)};
    if (!body.broken)
        copy_body(&class, &in, &body);
    put_rest(&result->class_file, &versions);
    constants_write(&class.constants, &result->class_file);
    put_and_clear(&result->class_file, &body);
    wrappers_finish(&class.wrappers, &result->wrappers);
    constants_clear(&class.constants);
    return has_all_probes(&class) && !result->class_file.broken && !result->wrappers.broken;
}

void rewritten_clear(Rewritten *result)
{
    bytes_clear(&result->class_file);
    bytes_clear(&result->wrappers);
}
