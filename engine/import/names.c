#include "engine/import/names.h"

// How far a header or a nest of blocks is followed.
enum { MOST_STEPS = 60 };

typedef struct Scoped Scoped;
struct Scoped {
    Variable variable;
    TokenSpan scope;
    Scoped *hidden; // the variable of the same name that it hides
    Scoped *field;  // itself or the nearest hidden one that is a field
    Scoped *next;   // whose scope starts at the same token
};

// What is known of one token.
typedef struct {
    Scoped *variable; // that it declares or surely uses
    Scoped *entering; // the variables whose scope starts here
    bool opens_class;
    const Class *class; // whose body it opens, unless that has no name
    int method;         // whose body it opens, or 0
} Mark;

struct Names {
    const Tokens *tokens;
    Mark *marks;
    GPtrArray *variables, *class_list;
    GHashTable *classes, *methods, *overloaded;
    GHashTable *fields; // by "name" and by "Class.name"
};

static const char NOT_TYPES[] = "return new else case throw instanceof yield assert in is as do "
                                "extends implements throws class interface enum import package";

static const char *text_at(const Names *names, int index)
{
    return token_at(names->tokens, index)->text;
}

static Mark mark_at(const Names *names, int index)
{
    return (guint)index < names->tokens->list->len ? names->marks[index] : (Mark){0};
}

TokenSpan names_modifiers(const Tokens *tokens, int before)
{
    int from = before;
    for (int count = 0; count < MOST_STEPS; count++) {
        int last = from - 1;
        if (token_is(tokens, last, ")"))
            last = token_at(tokens, last)->parent - 1;
        if (token_is_word(tokens, last) &&
            token_is(tokens, tokens_name_start(tokens, last) - 1, "@"))
            from = tokens_name_start(tokens, last) - 1;
        else if (token_is_keyword(
                     tokens, from - 1,
                     "public protected private static final volatile transient abstract "
                     "synchronized const lateinit open override internal data"))
            from--;
        else
            break;
    }
    return (TokenSpan){from, before};
}

// The brace that ends the header in which `from` stands, or -1.
static int body_after(const Tokens *tokens, int from)
{
    for (int at = from, count = 0; count < MOST_STEPS; at = tokens_skip(tokens, at), count++) {
        if (token_is(tokens, at, "{"))
            return at;
        if (token_in(tokens, at, "; ) } =") || token_is_keyword(tokens, at, "class fun val var"))
            break;
    }
    return -1;
}

int names_method_body(const Names *names, int name)
{
    const Tokens *tokens = names->tokens;
    if (!token_is_word(tokens, name) || !token_is(tokens, name + 1, "("))
        return -1;
    int after = tokens_skip(tokens, name + 1);
    bool has_body = token_in(tokens, after, "{ throws") ||
                    (token_is(tokens, after, ":") && token_is(tokens, name - 1, "fun"));
    if (!has_body || token_in(tokens, name - 1, ". new : = return") ||
        token_in(tokens, name, "if for while switch when catch try synchronized"))
        return -1;
    return body_after(tokens, after);
}

static void find_class(Names *names, int at)
{
    const Tokens *tokens = names->tokens;
    if (token_is(tokens, at, "new")) {
        int open = tokens_name_end(tokens, at + 1) + 1;
        if (token_is(tokens, open, "(") && token_is(tokens, tokens_skip(tokens, open), "{"))
            names->marks[tokens_skip(tokens, open)].opens_class = true;
    }
    if (!token_is_keyword(tokens, at, "class interface enum record object") ||
        token_in(tokens, at - 1, ". ::") ||
        !(token_is_word(tokens, at + 1) || token_in(tokens, at + 1, ": {")))
        return;
    int body = body_after(tokens, at + 1);
    if (body < 0)
        return;
    Class *class = g_new(Class, 1);
    *class =
        (Class){.name = at + 1,
                .base = token_is(tokens, at + 2, "extends") ? tokens_name_end(tokens, at + 3) : -1,
                .modifiers = names_modifiers(tokens, at),
                .body = body};
    g_ptr_array_add(names->class_list, class);
    g_hash_table_insert(names->classes, (char *)text_at(names, at + 1), class);
    names->marks[body].opens_class = true;
    names->marks[body].class = class;
}

static void find_method(Names *names, int at)
{
    int body = names_method_body(names, at);
    if (body < 0 || names->marks[body].opens_class)
        return;
    names->marks[body].method = at;
    if (!g_hash_table_insert(names->methods, (char *)text_at(names, at), GINT_TO_POINTER(at + 1)))
        g_hash_table_add(names->overloaded, (char *)text_at(names, at));
}

static Scoped *add_variable(Names *names, Variable variable)
{
    Scoped *scoped = g_new(Scoped, 1);
    *scoped = (Scoped){.variable = variable, .scope = tokens_inside(names->tokens, -1)};
    scoped->variable.uses = g_array_new(FALSE, FALSE, sizeof(int));
    g_ptr_array_add(names->variables, scoped);
    return scoped;
}

// Fills in the type and modifiers, if a variable is declared here. `previous` was declared earlier
// in the same statement or list.
static bool is_declaration(const Tokens *tokens, Variable *variable, const Variable *previous)
{
    int at = variable->name;
    int parent = token_at(tokens, at)->parent;
    bool in_list = token_is(tokens, parent, "(");
    bool is_kotlin = token_is_keyword(tokens, at - 1, "val var");
    if (token_is(tokens, at + 1, ":")) {
        variable->modifiers = names_modifiers(tokens, at - is_kotlin);
        variable->type = tokens_name_end(tokens, at + 2);
        if (is_kotlin || (in_list && token_in(tokens, variable->modifiers.from - 1, "( ,")))
            return true;
    }
    int type = token_is(tokens, at - 1, "]") && token_is(tokens, at - 2, "[") ? at - 3 : at - 1;
    if (is_kotlin ||
        (token_in(tokens, at + 1, "= ; , ) :") && token_is_word(tokens, type) &&
         !token_at(tokens, at)->starts_line && !token_is_keyword(tokens, type, NOT_TYPES))) {
        variable->type = type;
        variable->modifiers = names_modifiers(tokens, tokens_name_start(tokens, type));
        return true;
    }
    if (previous && !in_list && token_is(tokens, at - 1, ",") &&
        token_in(tokens, at + 1, "= ; ,")) {
        variable->type = previous->type;
        variable->modifiers = previous->modifiers;
        return true;
    }
    return (token_is(tokens, at + 1, "->") && !token_is(tokens, at - 1, "case")) ||
           (in_list && token_is(tokens, tokens_skip(tokens, parent), "->"));
}

static void place_in_scope(Names *names, Scoped *scoped)
{
    const Tokens *tokens = names->tokens;
    Variable *variable = &scoped->variable;
    int at = variable->name;
    int parent = token_at(tokens, at)->parent;
    scoped->scope = (TokenSpan){at, tokens_inside(tokens, parent).to};
    if (token_is(tokens, at + 1, "->")) {
        variable->kind = VARIABLE_PARAMETER;
    } else if (token_is(tokens, parent, "(")) {
        variable->kind = token_is(tokens, parent - 1, "try") ? VARIABLE_LOCAL : VARIABLE_PARAMETER;
        int after = tokens_skip(tokens, parent);
        int body = body_after(tokens, after);
        int around = body >= 0 ? body : token_at(tokens, parent)->parent;
        scoped->scope.to = token_is(tokens, after, ";") ? after : tokens_inside(tokens, around).to;
    } else if (mark_at(names, parent).opens_class ||
               (parent < 0 && tokens_find(tokens, variable->modifiers,
                                          "@ public protected private static") >= 0)) {
        variable->kind = VARIABLE_FIELD;
        scoped->scope.from = parent + 1;
        const Class *class = mark_at(names, parent).class;
        g_hash_table_insert(names->fields, g_strdup(text_at(names, at)), scoped);
        if (class)
            g_hash_table_insert(
                names->fields,
                g_strconcat(text_at(names, class->name), ".", text_at(names, at), NULL), scoped);
    }
    scoped->next = names->marks[scoped->scope.from].entering;
    names->marks[scoped->scope.from].entering = scoped;
    names->marks[at].variable = scoped;
}

static void find_variables(Names *names)
{
    const Tokens *tokens = names->tokens;
    const Variable *previous = NULL;
    for (int at = 0; at < (int)tokens->list->len; at++) {
        if (token_is(tokens, at, ";"))
            previous = NULL;
        if (!token_is_word(tokens, at))
            continue;
        bool is_beside =
            previous && token_at(tokens, previous->name)->parent == token_at(tokens, at)->parent;
        Variable variable = {.kind = VARIABLE_LOCAL,
                             .name = at,
                             .type = -1,
                             .position = is_beside ? previous->position + 1 : 0};
        if (!is_declaration(tokens, &variable, is_beside ? previous : NULL))
            continue;
        Scoped *scoped = add_variable(names, variable);
        place_in_scope(names, scoped);
        scoped->variable.initialiser = names_assigned_value(names, at);
        previous = &scoped->variable;
    }
}

int names_assigned_value(const Names *names, int use)
{
    const Variable *declared = names_declared_at(names, use);
    int sign = (declared ? MAX(use, declared->type) : use) + 1;
    sign += declared && token_is(names->tokens, sign, "?");
    return token_is(names->tokens, sign, "=") ? sign + 1 : 0;
}

static void add_use(Names *names, Variable *variable, int at, int start)
{
    const Tokens *tokens = names->tokens;
    g_array_append_val(variable->uses, at);
    int value = names_assigned_value(names, at);
    if (value || token_in(tokens, at + 1, "++ -- += -= *= /= %= &= |= ^=") ||
        token_in(tokens, start - 1, "++ --") ||
        (token_in(tokens, at + 1, "<< >>") && token_in(tokens, at + 2, "= >="))) {
        variable->writes++;
        variable->write = at;
        variable->value = value;
    }
}

static void resolve(Names *names, GHashTable *visible, int at)
{
    const Tokens *tokens = names->tokens;
    char *name = (char *)text_at(names, at);
    Scoped *scoped = g_hash_table_lookup(visible, name);
    while (scoped && scoped->scope.to <= at) {
        scoped = scoped->hidden;
        g_hash_table_insert(visible, name, scoped);
    }
    bool is_member = token_is(tokens, at - 1, ".");
    if (is_member && !token_is(tokens, at - 2, "this")) {
        g_autofree char *qualified = g_strconcat(text_at(names, at - 2), ".", name, NULL);
        names->marks[at].variable = g_hash_table_lookup(names->fields, qualified);
        scoped = g_hash_table_lookup(names->fields, names->marks[at].variable ? qualified : name);
        // Outside any class, it is a line of the settings that were pasted with the code.
        if (scoped && token_at(tokens, at)->parent < 0 &&
            token_at(tokens, scoped->variable.name)->parent >= 0)
            return;
    } else {
        if (scoped && is_member)
            scoped = scoped->field;
        if (!scoped && !(scoped = g_hash_table_lookup(names->fields, name))) {
            scoped = add_variable(names, (Variable){.name = -1, .type = -1});
            g_hash_table_insert(names->fields, g_strdup(name), scoped);
        }
        // A field out of its scope may be inherited, or may only share the name.
        if (!names->marks[at].variable && scoped->scope.from <= at && at < scoped->scope.to)
            names->marks[at].variable = scoped;
        if (names->marks[at].variable)
            scoped = names->marks[at].variable;
    }
    if (scoped)
        add_use(names, &scoped->variable, at, tokens_name_start(tokens, at));
}

static void find_uses(Names *names)
{
    g_autoptr(GHashTable) visible = g_hash_table_new(g_str_hash, g_str_equal);
    for (int at = 0; at < (int)names->tokens->list->len; at++) {
        for (Scoped *scoped = names->marks[at].entering; scoped; scoped = scoped->next) {
            char *name = (char *)text_at(names, scoped->variable.name);
            scoped->hidden = g_hash_table_lookup(visible, name);
            while (scoped->hidden && scoped->hidden->scope.to <= at)
                scoped->hidden = scoped->hidden->hidden;
            scoped->field = scoped->variable.kind == VARIABLE_FIELD ? scoped
                            : scoped->hidden                        ? scoped->hidden->field
                                                                    : NULL;
            g_hash_table_insert(visible, name, scoped);
        }
        if (token_is_word(names->tokens, at) && !token_is(names->tokens, at + 1, "("))
            resolve(names, visible, at);
    }
}

static void free_variable(void *scoped)
{
    g_array_unref(((Scoped *)scoped)->variable.uses);
    g_free(scoped);
}

Names *names_read(const Tokens *tokens)
{
    Names *names = g_new(Names, 1);
    *names = (Names){.tokens = tokens,
                     .marks = g_new0(Mark, tokens->list->len + 1),
                     .variables = g_ptr_array_new_with_free_func(free_variable),
                     .class_list = g_ptr_array_new_with_free_func(g_free),
                     .classes = g_hash_table_new(g_str_hash, g_str_equal),
                     .methods = g_hash_table_new(g_str_hash, g_str_equal),
                     .overloaded = g_hash_table_new(g_str_hash, g_str_equal),
                     .fields = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    for (int at = 0; at < (int)tokens->list->len; at++) {
        find_class(names, at);
        find_method(names, at);
    }
    find_variables(names);
    find_uses(names);
    return names;
}

void names_free(Names *names)
{
    g_free(names->marks);
    g_ptr_array_unref(names->variables);
    g_ptr_array_unref(names->class_list);
    g_hash_table_unref(names->classes);
    g_hash_table_unref(names->methods);
    g_hash_table_unref(names->overloaded);
    g_hash_table_unref(names->fields);
    g_free(names);
}

const Variable *names_variable(const Names *names, TokenSpan span)
{
    Scoped *scoped = mark_at(names, span.to - 1).variable;
    bool is_name = span.from < span.to && tokens_name_end(names->tokens, span.from) >= span.to - 1;
    return scoped && is_name ? &scoped->variable : NULL;
}

const Variable *names_declared_at(const Names *names, int name)
{
    Scoped *scoped = mark_at(names, name).variable;
    return scoped && scoped->variable.name == name ? &scoped->variable : NULL;
}

bool names_is_settled(const Names *names, const Variable *variable)
{
    const Tokens *tokens = names->tokens;
    if (variable->writes != 1 || !variable->value || variable->kind == VARIABLE_PARAMETER)
        return false;
    if (variable->kind == VARIABLE_UNDECLARED)
        return token_at(tokens, variable->write)->parent < 0 &&
               tokens_start_statement(tokens, variable->write);
    if (variable->kind == VARIABLE_LOCAL)
        return true;
    const Class *class = mark_at(names, token_at(tokens, variable->name)->parent).class;
    if (tokens_find(tokens, variable->modifiers, "final") >= 0 ||
        token_is(tokens, variable->name - 1, "val") ||
        (class && token_is(tokens, class->name - 1, "interface")))
        return tokens_find(tokens, variable->modifiers, "Value Default") < 0;
    return variable->initialiser &&
           tokens_find(tokens, variable->modifiers, "@ public protected") < 0 &&
           !(class &&
             tokens_find(tokens, class->modifiers,
                         "ConfigurationProperties Data Setter *Builder AllArgsConstructor") >= 0);
}

const Class *names_class(const Names *names, int name)
{
    return token_is_word(names->tokens, name)
               ? g_hash_table_lookup(names->classes, text_at(names, name))
               : NULL;
}

int names_method(const Names *names, int name)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(names->methods, text_at(names, name))) - 1;
}

bool names_is_overloaded(const Names *names, int name)
{
    return g_hash_table_contains(names->overloaded, text_at(names, name));
}

int names_method_around(const Names *names, int index)
{
    for (int depth = 0; depth < MOST_STEPS && index >= 0; depth++) {
        index = token_at(names->tokens, index)->parent;
        if (mark_at(names, index).method)
            return mark_at(names, index).method;
    }
    return -1;
}
