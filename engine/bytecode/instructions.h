// The JVM's instructions and types, as far as the rewriter needs them.
#pragma once

#include "engine/bytecode/bytes.h"

typedef enum {
    OP_NOP = 0,
    OP_ACONST_NULL = 1,
    OP_LCONST_0 = 9,
    OP_SIPUSH = 17,
    OP_ILOAD = 21,
    OP_ISTORE = 54,
    OP_IINC = 132,
    OP_I2L = 133,
    OP_IFEQ = 153,
    OP_IFNE = 154,
    OP_JSR = 168,
    OP_TABLESWITCH = 170,
    OP_LOOKUPSWITCH = 171,
    OP_IRETURN = 172,
    OP_RETURN = 177,
    OP_GETFIELD = 180,
    OP_PUTFIELD = 181,
    OP_INVOKEVIRTUAL = 182,
    OP_INVOKESTATIC = 184,
    OP_INVOKEINTERFACE = 185,
    OP_ATHROW = 191,
    OP_WIDE = 196,
    OP_IFNULL = 198,
    OP_IFNONNULL = 199,
    OP_GOTO_W = 200,
    OP_JSR_W = 201,
} Opcode;

// The value of each is how far its instructions lie from those for an int.
typedef enum { TYPE_INT = 0, TYPE_LONG = 1, TYPE_OBJECT = 4, TYPE_VOID = 5 } ValueType;

typedef struct {
    ValueType type;
    int slot;
} Variable;

enum { MOST_PARAMETERS = 8 };

typedef struct {
    Variable parameters[MOST_PARAMETERS];
    int count, slots;
    ValueType result;
} Signature;

// False if the descriptor is damaged, is too long, or has a float or a double.
bool signature_read(Signature *signature, const char *descriptor, bool has_receiver);
// The first parameter of that type, from the nth on. Its type is TYPE_VOID if there is none.
Variable signature_find(const Signature *signature, int from, ValueType type);

// Of the instruction at that offset; 0 if it is unknown or cut short.
size_t instruction_length(const Reader *code, size_t offset);

void put_instruction(Bytes *code, Opcode opcode, int operand); // of two bytes
// For TYPE_VOID, the first pushes null and the second 0.
void put_load(Bytes *code, Variable variable);
void put_load_as_long(Bytes *code, Variable variable);
void put_store(Bytes *code, Variable variable);
