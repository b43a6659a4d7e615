// What the names in Java or Kotlin code stand for: its classes, its methods, and each variable with
// all of its uses. A name is given as the token at which it stands.
#pragma once

#include "engine/import/tokens.h"

typedef enum {
    VARIABLE_UNDECLARED, // as in a snippet
    VARIABLE_LOCAL,
    VARIABLE_FIELD,
    VARIABLE_PARAMETER,
} VariableKind;

typedef struct {
    VariableKind kind;
    int name, type;      // where it is declared; -1 for what the text lacks
    TokenSpan modifiers; // with its annotations
    int position;        // among the parameters
    int initialiser;     // where its first value starts, or 0
    int writes;
    int write, value; // the last write, and where its value starts: 0 for one such as n++
    GArray *uses;     // in order, with the declaration and the writes
} Variable;

typedef struct {
    int name;
    int base; // the class that it extends, or -1
    TokenSpan modifiers;
    int body;
} Class;

typedef struct Names Names;

Names *names_read(const Tokens *tokens);
void names_free(Names *names);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Names, names_free)

// If the span is `name`, `this.name` or `Class.name`. Another object's field gives NULL.
const Variable *names_variable(const Names *names, TokenSpan span);
const Variable *names_declared_at(const Names *names, int name);

// Where the value starts, if this use of a variable is an assignment; otherwise 0.
int names_assigned_value(const Names *names, int use);

// Whether it is written once, and nothing outside the text is likely to write it again.
bool names_is_settled(const Names *names, const Variable *variable);

// The class that the text declares by this name, or NULL.
const Class *names_class(const Names *names, int name);

// Where a method of this name is declared, or -1. Of several, any one.
int names_method(const Names *names, int name);
bool names_is_overloaded(const Names *names, int name);

// The name of the method or constructor in whose body the token stands, or -1.
int names_method_around(const Names *names, int index);

// If a method or constructor is declared at this name, its body's bracket; otherwise -1.
int names_method_body(const Names *names, int name);

// The modifiers and annotations that end before this token.
TokenSpan names_modifiers(const Tokens *tokens, int before);
