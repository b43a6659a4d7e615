// Java source as tokens, without comments and type arguments. Any text is accepted, since what
// people paste is seldom a whole file. Words of Java's own are matched in any letter case.
#pragma once

#include "engine/base/problem.h"

#include <glib.h>

typedef enum { TOKEN_END, TOKEN_WORD, TOKEN_NUMBER, TOKEN_STRING, TOKEN_SIGN } TokenKind;

typedef struct {
    TokenKind kind;
    const char *text; // of a string, what is between the quotes
    const char *at;
    bool starts_line;
    int parent; // the bracket that it stands in, or for a closing bracket the one it closes; or -1
    int closer; // of an opening bracket; 0 if it is never closed
} Token;

// The tokens from `from` up to, but not including, `to`.
typedef struct {
    int from, to;
} TokenSpan;

typedef struct {
    const char *source;
    GArray *list;
    GStringChunk *texts;
} Tokens;

Tokens *tokens_read(const char *source);
void tokens_free(Tokens *tokens);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tokens, tokens_free)

// An end token for any index outside the list.
const Token *token_at(const Tokens *tokens, int index);
bool token_is(const Tokens *tokens, int index, const char *text);

// Whether it is one of these words, which spaces part. A word may begin or end with *.
bool token_in(const Tokens *tokens, int index, const char *words);

// The same, but never a capitalised word, so that the class Object is not the keyword.
bool token_is_keyword(const Tokens *tokens, int index, const char *words);

bool token_is_word(const Tokens *tokens, int index);
Place token_place(const Tokens *tokens, int index);

// The next token, or the one after the brackets that open here.
int tokens_skip(const Tokens *tokens, int index);

// What the bracket at `open` holds: the whole text for -1, and the rest if it is never closed.
TokenSpan tokens_inside(const Tokens *tokens, int open);

// The last word of the dotted name that starts at `index`, and the first of one that ends there.
int tokens_name_end(const Tokens *tokens, int index);
int tokens_name_start(const Tokens *tokens, int index);

// Up to a comma, a closing bracket or the statement's end, which in Kotlin may be the line's.
TokenSpan tokens_expression(const Tokens *tokens, int from);

// Whether a statement starts here that is not the branch of an if, a loop or a case.
bool tokens_start_statement(const Tokens *tokens, int index);

// Fills in up to `room` arguments of the call that opens at `open`, and counts all of them.
int tokens_arguments(const Tokens *tokens, int open, TokenSpan *arguments, int room);

// The first place in the span where one of the words stands, or -1.
int tokens_find(const Tokens *tokens, TokenSpan span, const char *words);

typedef struct {
    char text[PROBLEM_ARG_SIZE];
} SpanText;

// The span's source on one line, spaced in one way, and cut if it is long.
SpanText tokens_excerpt(const Tokens *tokens, TokenSpan span);
