#include "engine/import/value.h"

#include <errno.h>
#include <string.h>

// Bounds the work and the depth, since variables may be defined by each other.
enum { MOST_OPERANDS = 200, MOST_ALIASES = 8, MOST_PARAMETERS = 16, INT_BITS = 32 };
enum { LONGEST_JOINED = 200 };

const TimeUnit TIME_UNITS[] = {
    {"NANOSECONDS", "toNanos", 1},
    {"MICROSECONDS", "toMicros", MICROSECOND},
    {"MILLISECONDS", "toMillis", MILLISECOND},
    {"SECONDS", "toSeconds", SECOND},
    {"MINUTES", "toMinutes", MINUTE},
    {"HOURS", "toHours", 60 * MINUTE},
    {"DAYS", "toDays", MINUTE * 60 * 24},
    {0},
};

typedef struct {
    const Code *code;
    const Tokens *tokens;
    int operands;
    bool failed;
    bool is_long; // the type of what was last worked out
    Value value;
} Evaluation;

static int64_t evaluate(Evaluation *evaluation, TokenSpan span);

static int64_t fail(Evaluation *evaluation)
{
    evaluation->failed = true;
    return 0;
}

// One step from a variable to its value, or the span itself.
static TokenSpan follow(const Code *code, TokenSpan span)
{
    const Variable *variable = names_variable(code->names, span);
    if (!variable)
        return span;
    if (names_is_settled(code->names, variable))
        return tokens_expression(code->tokens, variable->value);
    bool is_passed = code->arguments && variable->kind == VARIABLE_PARAMETER && !variable->writes &&
                     token_at(code->tokens, variable->name)->parent == code->parameters;
    if (!is_passed)
        return span;
    TokenSpan parameters[MOST_PARAMETERS], arguments[MOST_PARAMETERS];
    int declared = tokens_arguments(code->tokens, code->parameters, parameters, MOST_PARAMETERS);
    int given = tokens_arguments(code->tokens, code->arguments, arguments, MOST_PARAMETERS);
    for (int i = 0; i < declared && i < given && i < MOST_PARAMETERS; i++) {
        if (variable->name < parameters[i].to)
            return arguments[i];
    }
    return span;
}

TokenSpan value_definition(const Code *code, TokenSpan span)
{
    for (int hops = 0; hops < MOST_ALIASES; hops++)
        span = follow(code, span);
    return span;
}

Nanos value_time_unit(const Tokens *tokens, int index)
{
    const TimeUnit *unit = TIME_UNITS;
    while (unit->name && !token_is(tokens, index, unit->name))
        unit++;
    return unit->length;
}

static int64_t literal(Evaluation *evaluation, const char *text)
{
    g_autoptr(GString) digits = g_string_new(text);
    g_string_replace(digits, "_", "", 0);
    char *end = NULL;
    errno = 0;
    int64_t number = g_ascii_strtoll(digits->str, &end, 0);
    evaluation->is_long = g_ascii_strcasecmp(end, "L") == 0 || number > INT32_MAX;
    return errno == 0 && (!*end || g_ascii_strcasecmp(end, "L") == 0) ? number : fail(evaluation);
}

static int64_t call(Evaluation *evaluation, int method)
{
    const Tokens *tokens = evaluation->tokens;
    TokenSpan arguments[2];
    int count = tokens_arguments(tokens, method + 1, arguments, 2);
    if (count == 0 && token_is(tokens, method, "availableProcessors")) {
        evaluation->value.counts_processors = true;
        evaluation->value.certainty = VALUE_GUESSED;
        return ASSUMED_PROCESSORS;
    }
    bool is_max = token_is(tokens, method, "max");
    bool is_of_math = !token_is(tokens, method - 1, ".") || token_is(tokens, method - 2, "Math");
    if (count == 2 && is_of_math && (is_max || token_is(tokens, method, "min")) &&
        names_method(evaluation->code->names, method) < 0) {
        int64_t first = evaluate(evaluation, arguments[0]);
        int64_t second = evaluate(evaluation, arguments[1]);
        return is_max ? MAX(first, second) : MIN(first, second);
    }
    Nanos from = value_time_unit(tokens, method - 2);
    for (const TimeUnit *to = TIME_UNITS; to->name && from && count == 1; to++) {
        Nanos length = 0;
        if (token_is(tokens, method, to->conversion) &&
            !__builtin_mul_overflow(evaluate(evaluation, arguments[0]), from, &length)) {
            evaluation->is_long = true;
            return length / to->length;
        }
    }
    return fail(evaluation);
}

// What Spring injects: `@Value("${key:fallback}")`. NULL if the text has no value for it.
static char *injected(const Code *code, int use, const Variable *variable, Value *value)
{
    const Tokens *tokens = code->tokens;
    int annotation = tokens_find(tokens, variable->modifiers, "Value");
    const Token *string = token_at(tokens, annotation + 2);
    if (string->kind != TOKEN_STRING || !token_is(tokens, annotation + 3, ")"))
        return NULL;
    // Fields are injected after they are initialised and the constructor has run.
    int method = names_method_around(code->names, use);
    if (variable->kind == VARIABLE_FIELD &&
        (tokens_find(tokens, variable->modifiers, "static") >= 0 ||
         (method < 0 ? token_at(tokens, variable->name)->parent >= 0
                     : names_class(code->names, method) != NULL)))
        return NULL;
    Resolved resolved =
        properties_resolve(code->properties, string->text + (*string->text == '\\'));
    if (!resolved.is_settled || variable->writes > (variable->initialiser > 0)) {
        value->certainty = VALUE_GUESSED;
        g_strlcpy(value->key, resolved.key, sizeof value->key);
    }
    return resolved.value;
}

static bool is_injected(const Code *code, const Variable *variable)
{
    return variable && tokens_find(code->tokens, variable->modifiers, "Value") >= 0;
}

static int64_t value_of_variable(Evaluation *evaluation, TokenSpan name)
{
    const Code *code = evaluation->code;
    const Variable *variable = names_variable(code->names, name);
    if (is_injected(code, variable)) {
        g_autofree char *text = injected(code, name.from, variable, &evaluation->value);
        if (text && (!g_ascii_strcasecmp(text, "true") || !g_ascii_strcasecmp(text, "false")))
            return g_ascii_tolower(*text) == 't';
        gint64 number = 0;
        bool is_number =
            text && g_ascii_string_to_signed(text, 10, INT64_MIN, INT64_MAX, &number, NULL);
        return is_number ? number : fail(evaluation);
    }
    if (!variable || token_in(code->tokens, variable->type, "double float"))
        return fail(evaluation);
    TokenSpan definition = follow(code, name);
    if (definition.from != name.from)
        return evaluate(evaluation, definition);
    evaluation->value.certainty = VALUE_GUESSED;
    return variable->initialiser
               ? evaluate(evaluation, tokens_expression(code->tokens, variable->initialiser))
               : fail(evaluation);
}

static int64_t named(Evaluation *evaluation, TokenSpan *rest)
{
    const Tokens *tokens = evaluation->tokens;
    TokenSpan name = {rest->from, tokens_name_end(tokens, rest->from) + 1};
    int last = name.to - 1;
    while (token_is(tokens, last + 1, "(") && token_at(tokens, last + 1)->closer) {
        rest->from = token_at(tokens, last + 1)->closer + 1;
        if (!token_is(tokens, rest->from, "."))
            return call(evaluation, last);
        last = rest->from + 1;
    }
    rest->from = name.to;
    evaluation->is_long = token_is(tokens, last, "MAX_VALUE") && token_is(tokens, last - 2, "Long");
    if (evaluation->is_long)
        return INT64_MAX;
    if (token_is(tokens, last, "MAX_VALUE") &&
        (token_is(tokens, last - 2, "Integer") || token_is(tokens, last - 2, "Int")))
        return INT32_MAX;
    if (token_in(tokens, last, "true false"))
        return token_is(tokens, last, "true");
    int64_t number = value_of_variable(evaluation, name);
    const Variable *variable = names_variable(evaluation->code->names, name);
    evaluation->is_long |= variable && token_in(tokens, variable->type, "long Long");
    return number;
}

// An int that overflows is not what its author meant, and not what Java has either.
static int64_t within_type(Evaluation *evaluation, int64_t number)
{
    return evaluation->is_long || (number >= INT32_MIN && number <= INT32_MAX) ? number
                                                                               : fail(evaluation);
}

static int64_t operand(Evaluation *evaluation, TokenSpan *rest)
{
    const Tokens *tokens = evaluation->tokens;
    int at = rest->from;
    const Token *token = token_at(tokens, at);
    if (at >= rest->to || ++evaluation->operands > MOST_OPERANDS)
        return fail(evaluation);
    evaluation->is_long = false;
    if (token->kind == TOKEN_WORD)
        return named(evaluation, rest);
    rest->from = MAX(at, token->closer) + 1;
    if (token->kind == TOKEN_NUMBER)
        return literal(evaluation, token->text);
    if (token_is(tokens, at, "-"))
        return (int64_t)(0 - (uint64_t)operand(evaluation, rest));
    if (!token_is(tokens, at, "("))
        return fail(evaluation);
    if (!token_in(tokens, at + 1, "int long"))
        return evaluate(evaluation, (TokenSpan){at + 1, token->closer});
    int64_t number = operand(evaluation, rest);
    evaluation->is_long = token_is(tokens, at + 1, "long");
    return within_type(evaluation, number);
}

static int64_t apply(Evaluation *evaluation, char sign, int64_t left, int64_t right)
{
    int64_t result = 0;
    switch (sign) {
    case '+':
        return __builtin_add_overflow(left, right, &result) ? fail(evaluation) : result;
    case '-':
        return __builtin_sub_overflow(left, right, &result) ? fail(evaluation) : result;
    case '*':
        return __builtin_mul_overflow(left, right, &result) ? fail(evaluation) : result;
    case '/':
        return right > 0 ? left / right : fail(evaluation);
    case '%':
        return right > 0 ? left % right : fail(evaluation);
    default:
        if (right < 0 || right >= INT_BITS)
            return fail(evaluation);
        return apply(evaluation, sign == '<' ? '*' : '/', left, (int64_t)1 << right);
    }
}

// 0 for anything but an operator.
static int precedence(const Token *token)
{
    static const struct {
        const char *sign;
        int binds;
    } operators[] = {{"<<", 1}, {">>", 1}, {"+", 2}, {"-", 2}, {"*", 3}, {"/", 3}, {"%", 3}};
    for (size_t i = 0; i < G_N_ELEMENTS(operators); i++) {
        if (token->kind == TOKEN_SIGN && g_str_equal(token->text, operators[i].sign))
            return operators[i].binds;
    }
    return 0;
}

static int64_t operation(Evaluation *evaluation, TokenSpan *rest, int above)
{
    int64_t left = operand(evaluation, rest);
    while (!evaluation->failed && rest->from < rest->to) {
        const Token *sign = token_at(evaluation->tokens, rest->from);
        if (precedence(sign) <= above)
            break;
        rest->from++;
        bool left_is_long = evaluation->is_long;
        int64_t right = operation(evaluation, rest, precedence(sign));
        evaluation->is_long |= left_is_long;
        left = within_type(evaluation, apply(evaluation, sign->text[0], left, right));
    }
    return left;
}

static int64_t evaluate(Evaluation *evaluation, TokenSpan span)
{
    int64_t number = operation(evaluation, &span, 0);
    return span.from == span.to ? number : fail(evaluation);
}

Value value_of(const Code *code, TokenSpan span)
{
    Evaluation evaluation = {.code = code, .tokens = code->tokens, .value.certainty = VALUE_KNOWN};
    int64_t number = evaluate(&evaluation, span);
    evaluation.value.number = number;
    if (evaluation.failed)
        evaluation.value.certainty = VALUE_UNKNOWN;
    return evaluation.value;
}

// Plain strings with + between them, or NULL.
static char *joined(const Code *code, TokenSpan span)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int at = span.from; at < span.to; at++) {
        TokenSpan name = {at, tokens_name_end(code->tokens, at) + 1};
        TokenSpan part = value_definition(code, name);
        const Token *token = token_at(code->tokens, part.from);
        at = name.to;
        if (token->kind != TOKEN_STRING || part.to > part.from + 1 || text->len > LONGEST_JOINED ||
            strpbrk(token->text, "$\\") || (at < span.to && !token_is(code->tokens, at, "+")))
            return NULL;
        g_string_append(text, token->text);
    }
    return span.from < span.to ? g_strdup(text->str) : NULL;
}

char *value_string(const Code *code, TokenSpan span, Value *value)
{
    *value = (Value){.certainty = VALUE_KNOWN};
    span = value_definition(code, span);
    const Token *token = token_at(code->tokens, span.from);
    const Variable *variable = names_variable(code->names, span);
    char *text = joined(code, span);
    if (text)
        return text;
    if (is_injected(code, variable))
        text = injected(code, span.from, variable, value);
    else if (token->kind == TOKEN_STRING)
        text = g_strdup(token->text);
    if (!text)
        value->certainty = VALUE_UNKNOWN;
    else if (!variable)
        value->certainty = VALUE_GUESSED;
    return text;
}
