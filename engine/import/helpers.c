#include "engine/import/helpers.h"

// Of Kotlin's `fun name(…): Type = expression`, or -1.
static int function_before(const Tokens *tokens, int expression)
{
    int last = expression - 2;
    int closer = token_is(tokens, last, ")") ? last : tokens_name_start(tokens, last) - 2;
    int name = token_at(tokens, closer)->parent - 1;
    return token_is(tokens, expression - 1, "=") && token_is(tokens, closer, ")") &&
                   token_is(tokens, name - 1, "fun")
               ? name
               : -1;
}

// Where the calls start that take the expression as an argument, as a decorator does.
static int with_wrappers(const Tokens *tokens, int expression)
{
    for (;;) {
        int open = token_at(tokens, expression)->parent;
        if (!token_is(tokens, open, "(") || !token_in(tokens, expression - 1, "( ,") ||
            !token_is_word(tokens, open - 1))
            return expression;
        expression = tokens_name_start(tokens, open - 1);
        expression -= token_is(tokens, expression - 1, "new");
    }
}

// Not one that keeps its pool in a field, or may return before it builds one.
static int method_with_new_pool(const Code *code, int expression)
{
    const Tokens *tokens = code->tokens;
    int method = names_method_around(code->names, expression);
    int body = names_method_body(code->names, method);
    if (body < 0 || token_at(tokens, expression)->parent != body ||
        names_class(code->names, method))
        return -1;
    int statement = expression;
    while (!tokens_start_statement(tokens, statement))
        statement--;
    bool is_kept = !token_is(tokens, statement, "return") || statement != expression - 1;
    for (int at = statement; at < expression; at++) {
        const Variable *variable = names_declared_at(code->names, at);
        is_kept &= !variable || variable->initialiser != expression;
    }
    return is_kept || tokens_find(tokens, (TokenSpan){body, statement}, "return") >= 0 ? -1
                                                                                       : method;
}

static bool is_named_like(const Tokens *tokens, int name, int helper)
{
    return token_is_word(tokens, name) &&
           g_str_equal(token_at(tokens, name)->text, token_at(tokens, helper)->text);
}

static bool is_declared_at(const Code *code, int name)
{
    return names_method_body(code->names, name) >= 0 || token_is(code->tokens, name - 1, "fun");
}

static int arity(const Tokens *tokens, int name)
{
    return tokens_arguments(tokens, name + 1, NULL, 0);
}

int helper_around(const Code *code, int expression)
{
    const Tokens *tokens = code->tokens;
    expression = with_wrappers(tokens, expression);
    int helper = function_before(tokens, expression);
    if (helper < 0)
        helper = method_with_new_pool(code, expression);
    // Spring calls a bean's method once, however often the code does.
    if (helper < 0 ||
        tokens_find(tokens, names_modifiers(tokens, tokens_name_start(tokens, helper - 1)),
                    "Bean") >= 0)
        return -1;
    int parameters = arity(tokens, helper);
    for (int at = 0; at < (int)tokens->list->len; at++) {
        if (at == helper || !is_named_like(tokens, at, helper))
            continue;
        bool is_rival = is_declared_at(code, at) && arity(tokens, at) == parameters;
        bool is_recursive =
            helper_is_called_at(code, helper, at) && names_method_around(code->names, at) == helper;
        if (is_rival || is_recursive)
            return -1;
    }
    return helper;
}

bool helper_is_called_at(const Code *code, int helper, int name)
{
    const Tokens *tokens = code->tokens;
    if (!is_named_like(tokens, name, helper))
        return false;
    bool is_reference = token_is(tokens, name - 1, "::");
    if (!is_reference && (!token_is(tokens, name + 1, "(") || is_declared_at(code, name)))
        return false;
    if (!is_reference && names_is_overloaded(code->names, name) &&
        arity(tokens, name) != arity(tokens, helper))
        return false;
    if (!token_in(tokens, name - 1, ". ::"))
        return !token_is_word(tokens, name - 1) || token_at(tokens, name)->starts_line ||
               token_is_keyword(tokens, name - 1, "return else yield to");
    const Variable *receiver = names_variable(code->names, (TokenSpan){name - 2, name - 1});
    return token_is(tokens, name - 2, "this") || names_class(code->names, name - 2) ||
           (receiver && names_class(code->names, receiver->type));
}
