#include "engine/import/tokens.h"

#include "engine/base/source.h"

#include <string.h>

enum { LONGEST_TYPE_ARGUMENTS = 200, LONGEST_EXCERPT = 100, LONGEST_NAME = 40 };

static bool is_word_byte(char byte)
{
    return g_ascii_isalnum(byte) || byte == '_' || byte == '$' || (byte & 0x80);
}

static const char *past(const char *at, const char *end_mark)
{
    for (size_t length = strlen(end_mark); *at; at++) {
        if (strncmp(at, end_mark, length) == 0)
            return at + length;
    }
    return at;
}

// Past `<…>` if only what a type can hold is between; otherwise `at`.
static const char *past_type_arguments(const char *at)
{
    int depth = 0;
    for (int i = 0; i < LONGEST_TYPE_ARGUMENTS && at[i]; i++) {
        if (!is_word_byte(at[i]) && !strchr("<>.,?[] \n", at[i]))
            break;
        depth += (at[i] == '<') - (at[i] == '>');
        if (depth == 0)
            return at + i + 1;
    }
    return at;
}

static const char *past_ignored(const char *at)
{
    if (*at == ' ' || *at == '\n')
        return at + 1;
    if (strncmp(at, "//", 2) == 0)
        return past(at, "\n");
    if (strncmp(at, "/*", 2) == 0)
        return past(at + 2, "*/");
    if (strncmp(at, "\"\"\"", 3) == 0)
        return past(at + 3, "\"\"\"");
    return *at == '<' ? past_type_arguments(at) : at;
}

static const char *read_token(Tokens *tokens, const char *at, bool starts_line)
{
    Token token = {.kind = TOKEN_SIGN, .at = at, .starts_line = starts_line};
    const char *end = at + 1;
    bool quoted = *at == '"' || *at == '\'';
    if (quoted) {
        token.kind = TOKEN_STRING;
        while (*end && *end != *at && *end != '\n')
            end += *end == '\\' && end[1] ? 2 : 1;
    } else if (is_word_byte(*at)) {
        token.kind = g_ascii_isdigit(*at) ? TOKEN_NUMBER : TOKEN_WORD;
        while (is_word_byte(*end) || (token.kind == TOKEN_NUMBER && *end == '.'))
            end++;
    } else if ((*end == '=' && strchr("=!<>+-*/%&|^", *at)) ||
               (*end == *at && strchr("<>+-:", *at)) || (*at == '-' && *end == '>')) {
        end++;
    }
    token.text = g_string_chunk_insert_len(tokens->texts, at + quoted, end - at - quoted);
    g_array_append_val(tokens->list, token);
    return quoted && *end == *at ? end + 1 : end;
}

static bool is_sign_of(const Token *token, const char *signs)
{
    return token->kind == TOKEN_SIGN && strchr(signs, token->text[0]);
}

static void pair_brackets(Tokens *tokens)
{
    int open = -1;
    for (int i = 0; i < (int)tokens->list->len; i++) {
        Token *token = &g_array_index(tokens->list, Token, i);
        token->parent = open;
        if (is_sign_of(token, "([{")) {
            open = i;
        } else if (is_sign_of(token, ")]}") && open >= 0) {
            g_array_index(tokens->list, Token, open).closer = i;
            open = token_at(tokens, open)->parent;
        }
    }
}

Tokens *tokens_read(const char *source)
{
    Tokens *tokens = g_new(Tokens, 1);
    *tokens = (Tokens){.source = source,
                       .list = g_array_new(FALSE, FALSE, sizeof(Token)),
                       .texts = g_string_chunk_new(strlen(source) + 1)};
    bool starts_line = true;
    for (const char *at = source; *at;) {
        const char *next = past_ignored(at);
        bool is_token = next == at;
        at = is_token ? read_token(tokens, at, starts_line) : next;
        starts_line = !is_token && (starts_line || at[-1] == '\n');
    }
    pair_brackets(tokens);
    return tokens;
}

void tokens_free(Tokens *tokens)
{
    g_array_unref(tokens->list);
    g_string_chunk_free(tokens->texts);
    g_free(tokens);
}

const Token *token_at(const Tokens *tokens, int index)
{
    static const Token end = {.kind = TOKEN_END, .text = "", .parent = -1};
    return (guint)index < tokens->list->len ? &g_array_index(tokens->list, Token, index) : &end;
}

bool token_is(const Tokens *tokens, int index, const char *text)
{
    const Token *token = token_at(tokens, index);
    return token->kind != TOKEN_STRING && g_ascii_strcasecmp(token->text, text) == 0;
}

bool token_in(const Tokens *tokens, int index, const char *words)
{
    const Token *token = token_at(tokens, index);
    size_t length = strlen(token->text);
    for (const char *word = words; *word && token->kind != TOKEN_STRING;) {
        size_t size = strcspn(word, " ");
        bool any_start = size > 1 && word[0] == '*' && g_ascii_isalpha(word[1]);
        bool any_end = size > 1 && word[size - 1] == '*';
        size_t fixed = size - any_start - any_end;
        if ((any_start || any_end ? length >= fixed : length == fixed) &&
            g_ascii_strncasecmp(token->text + (any_start ? length - fixed : 0), word + any_start,
                                fixed) == 0)
            return true;
        word += size + (word[size] == ' ');
    }
    return false;
}

bool token_is_keyword(const Tokens *tokens, int index, const char *words)
{
    const char *text = token_at(tokens, index)->text;
    return token_is_word(tokens, index) &&
           !(g_ascii_isupper(text[0]) && g_ascii_islower(text[1])) &&
           token_in(tokens, index, words);
}

bool token_is_word(const Tokens *tokens, int index)
{
    return token_at(tokens, index)->kind == TOKEN_WORD;
}

Place token_place(const Tokens *tokens, int index)
{
    const char *at = token_at(tokens, index)->at;
    return source_place(tokens->source, at ? at : tokens->source);
}

int tokens_skip(const Tokens *tokens, int index)
{
    return MAX(index, token_at(tokens, index)->closer) + 1;
}

TokenSpan tokens_inside(const Tokens *tokens, int open)
{
    int closer = token_at(tokens, open)->closer;
    return (TokenSpan){open + 1, closer ? closer : (int)tokens->list->len};
}

static int name_edge(const Tokens *tokens, int index, int step)
{
    for (int words = 0; words < LONGEST_NAME && token_is(tokens, index + step, ".") &&
                        token_is_word(tokens, index + 2 * step);
         words++)
        index += 2 * step;
    return index;
}

int tokens_name_end(const Tokens *tokens, int index)
{
    return name_edge(tokens, index, 1);
}

int tokens_name_start(const Tokens *tokens, int index)
{
    return name_edge(tokens, index, -1);
}

static bool follows_statement_without_semicolon(const Tokens *tokens, int index)
{
    const Token *token = token_at(tokens, index);
    const Token *before = token_at(tokens, index - 1);
    if (!token->starts_line || (token->kind != TOKEN_WORD && !is_sign_of(token, "@")) ||
        token_is(tokens, token->parent, "("))
        return false;
    if (is_sign_of(before, ")"))
        return !token_in(tokens, before->parent - 1, "if for while =");
    return before->kind == TOKEN_SIGN ? is_sign_of(before, "]}")
                                      : !token_in(tokens, index - 1, "new else do return");
}

TokenSpan tokens_expression(const Tokens *tokens, int from)
{
    int to = from;
    while (token_at(tokens, to)->kind != TOKEN_END && !is_sign_of(token_at(tokens, to), ",;)]}") &&
           (to == from || !follows_statement_without_semicolon(tokens, to)))
        to = tokens_skip(tokens, to);
    return (TokenSpan){from, to};
}

bool tokens_start_statement(const Tokens *tokens, int index)
{
    return index == 0 || is_sign_of(token_at(tokens, index - 1), ";{}") ||
           follows_statement_without_semicolon(tokens, index);
}

int tokens_arguments(const Tokens *tokens, int open, TokenSpan *arguments, int room)
{
    int count = 0;
    for (int at = open + 1; at < token_at(tokens, open)->closer; count++) {
        TokenSpan argument = tokens_expression(tokens, at);
        if (count < room)
            arguments[count] = argument;
        at = argument.to + 1;
    }
    return count;
}

int tokens_find(const Tokens *tokens, TokenSpan span, const char *words)
{
    for (int i = span.from; i < span.to; i++) {
        if (token_in(tokens, i, words))
            return i;
    }
    return -1;
}

SpanText tokens_excerpt(const Tokens *tokens, TokenSpan span)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = span.from; i < span.to && text->len <= LONGEST_EXCERPT; i++) {
        const Token *token = token_at(tokens, i);
        if (i > span.from && !is_sign_of(token_at(tokens, i - 1), ".([@") &&
            !is_sign_of(token, ".,;()[]"))
            g_string_append_c(text, ' ');
        g_string_append_printf(text, token->kind == TOKEN_STRING ? "\"%s\"" : "%s", token->text);
    }
    if (text->len > LONGEST_EXCERPT) {
        const char *cut = g_utf8_find_prev_char(text->str, text->str + LONGEST_EXCERPT);
        g_string_append(g_string_truncate(text, cut - text->str), "…");
    }
    SpanText excerpt;
    g_strlcpy(excerpt.text, g_strdelimit(text->str, "\n", ' '), sizeof excerpt.text);
    return excerpt;
}
