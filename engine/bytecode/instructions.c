#include "engine/bytecode/instructions.h"

#include <string.h>

// NULL unless a type that is supported stands there.
static const char *read_type(const char *text, ValueType *type)
{
    size_t dimensions = strspn(text, "[");
    char letter = text[dimensions];
    const char *last = letter == 'L' ? strchr(text, ';') : text + dimensions;
    if (!letter || !last || !strchr("LJVIZBCS", letter))
        return NULL;
    *type = dimensions || letter == 'L' ? TYPE_OBJECT
            : letter == 'J'             ? TYPE_LONG
            : letter == 'V'             ? TYPE_VOID
                                        : TYPE_INT;
    return last + 1;
}

static void add_parameter(Signature *signature, ValueType type)
{
    signature->parameters[signature->count++] = (Variable){type, signature->slots};
    signature->slots += type == TYPE_LONG ? 2 : 1;
}

bool signature_read(Signature *signature, const char *descriptor, bool has_receiver)
{
    *signature = (Signature){0};
    if (*descriptor++ != '(')
        return false;
    if (has_receiver)
        add_parameter(signature, TYPE_OBJECT);
    while (*descriptor != ')') {
        ValueType type;
        descriptor = read_type(descriptor, &type);
        if (!descriptor || type == TYPE_VOID || signature->count == MOST_PARAMETERS)
            return false;
        add_parameter(signature, type);
    }
    return read_type(descriptor + 1, &signature->result);
}

Variable signature_find(const Signature *signature, int from, ValueType type)
{
    for (int i = from; i < signature->count; i++)
        if (signature->parameters[i].type == type)
            return signature->parameters[i];
    return (Variable){.type = TYPE_VOID};
}

static size_t switch_length(Reader rest, size_t offset, Opcode opcode)
{
    size_t padding = 3 - offset % 4;
    read_part(&rest, padding + 4);
    int64_t first = (int32_t)read_number(&rest, 4);
    int64_t words =
        opcode == OP_LOOKUPSWITCH ? 2 + 2 * first : 4 + (int32_t)read_number(&rest, 4) - first;
    return rest.broken || words < (opcode == OP_LOOKUPSWITCH ? 2 : 4)
               ? 0
               : 1 + padding + 4 * (size_t)words;
}

size_t instruction_length(const Reader *code, size_t offset)
{
    // By opcode, in rows of 32.
    static const char lengths[] = "11111111111111112323322222111111"
                                  "11111111111111111111112222211111"
                                  "11111111111111111111111111111111"
                                  "11111111111111111111111111111111"
                                  "11113111111111111111111113333333"
                                  "33333333320011111133333335532311"
                                  "3311043355";
    Reader rest = *code;
    read_part(&rest, offset);
    Opcode opcode = read_number(&rest, 1);
    size_t length = opcode <= OP_JSR_W ? (size_t)(lengths[opcode] - '0') : 0;
    if (opcode == OP_TABLESWITCH || opcode == OP_LOOKUPSWITCH)
        length = switch_length(rest, offset, opcode);
    else if (opcode == OP_WIDE)
        length = read_number(&rest, 1) == OP_IINC ? 6 : 4;
    return offset + length <= reader_left(code) ? length : 0;
}

void put_instruction(Bytes *code, Opcode opcode, int operand)
{
    put_number(code, 1, opcode);
    put_number(code, 2, operand);
}

static void put_typed(Bytes *code, Opcode for_int, Variable variable)
{
    put_number(code, 1, for_int + variable.type);
    put_number(code, 1, variable.slot);
}

void put_load(Bytes *code, Variable variable)
{
    if (variable.type == TYPE_VOID)
        put_number(code, 1, OP_ACONST_NULL);
    else
        put_typed(code, OP_ILOAD, variable);
}

void put_load_as_long(Bytes *code, Variable variable)
{
    if (variable.type == TYPE_INT || variable.type == TYPE_LONG)
        put_load(code, variable);
    if (variable.type != TYPE_LONG)
        put_number(code, 1, variable.type == TYPE_INT ? OP_I2L : OP_LCONST_0);
}

void put_store(Bytes *code, Variable variable)
{
    if (variable.type != TYPE_VOID)
        put_typed(code, OP_ISTORE, variable);
}
