// What a task does.
#include "engine/scenario/parser.h"

#include <string.h>

// Words that are not the name of a kind of action.
enum {
    WORD_SPLIT = ACTION_KIND_COUNT,
    WORD_PINNED,
    WORD_ON_RUN,
    WORD_STORE,
    WORD_READ,
    WORD_CLEAR
};

const Keyword action_words[] = {
    {"sleep", ACTION_SLEEP, false},
    {"cpu", ACTION_CPU, false},
    {"throw", ACTION_THROW, false},
    {"use", ACTION_USE, false},
    {"join", ACTION_JOIN, false},
    {"fork", ACTION_FORK, false},
    {"split", WORD_SPLIT, false},
    {"pinned", WORD_PINNED, false},
    {"shutdown", ACTION_SHUTDOWN, false},
    {"execute", ACTION_EXECUTE, false},
    {"io", ACTION_IO, false},
    {"on-run", WORD_ON_RUN, false},
    {"store", WORD_STORE, false},
    {"read", WORD_READ, false},
    {"clear", WORD_CLEAR, false},
    {"synchronized", WORD_PINNED, true},
    {0},
};

// The body that is being read.
typedef struct {
    Parser *parser;
    const Statement *statement;
    GArray *actions;
    const char *end; // of its text so far
} Draft;

static bool parse_actions(Draft *draft, int depth);

bool body_ends(Scanner *scanner)
{
    return scan_at_statement_end(scanner) || *scanner->at == ')' ||
           g_ascii_strcasecmp(scan_peek(scanner).text, "within") == 0;
}

bool scan_copies(Scanner *scanner, int *copies)
{
    int64_t count = 1;
    bool found =
        !scan_at_digit(scanner) || (scan_int64(scanner, 0, TASK_LIMIT, &count) &&
                                    (scan_try_symbol(scanner, "*") || scan_symbol(scanner, "x")));
    *copies = (int)count;
    return found;
}

static Body *new_body(const Draft *draft, const char *text, const Action *actions, int length)
{
    Scenario *scenario = draft->parser->scenario;
    Body *body = parser_alloc(draft->parser, sizeof *body + (size_t)length * sizeof(Action));
    g_ptr_array_add(scenario->bodies, body);
    body->text = text;
    body->number = (int)scenario->bodies->len;
    body->statement = draft->statement->number;
    body->tasks = 1;
    body->length = length;
    for (int i = 0; i < length; i++) {
        body->actions[i] = actions[i];
        body->last_special_run = MAX(body->last_special_run, actions[i].only_run);
        int64_t below = actions[i].child ? actions[i].copies * actions[i].child->tasks : 0;
        body->tasks = MIN(body->tasks + below, TASK_LIMIT + 1);
    }
    return body;
}

static bool check_depth(Scanner *scanner, int depth)
{
    return depth <= NESTING_LIMIT || PROBLEM(scanner->problem, scan_place(scanner),
                                             N_("tasks are nested deeper than the limit of 32"));
}

// Reads a body into the one around it, up to and including the closing bracket. Its actions take on
// the pinning and the run of `wrapper`.
static bool parse_inline(Draft *draft, int depth, Action wrapper)
{
    guint first = draft->actions->len;
    if (!parse_actions(draft, depth))
        return false;
    for (guint i = first; i < draft->actions->len; i++) {
        Action *action = &g_array_index(draft->actions, Action, i);
        action->pinned |= wrapper.pinned;
        if (wrapper.only_run && wrapper.only_run != action->only_run)
            action->only_run = action->only_run ? NO_RUN : wrapper.only_run;
    }
    return scan_symbol(&draft->parser->scanner, ")");
}

static bool parse_on_run(Draft *draft, int depth)
{
    Scanner *scanner = &draft->parser->scanner;
    int64_t run = 0;
    return scan_int64(scanner, 1, TASK_LIMIT, &run) &&
           (body_ends(scanner) || scan_symbol(scanner, ",")) &&
           parse_inline(draft, depth, (Action){.only_run = (int)run});
}

static bool parse_child(Draft *draft, int depth, Action *action)
{
    return (action->child = parse_body(draft->parser, draft->statement, depth)) &&
           scan_symbol(&draft->parser->scanner, ")");
}

// split(2, B) is fork(2 x fork(2 x B)).
static bool parse_split(Draft *draft, int depth, int pool)
{
    Scanner *scanner = &draft->parser->scanner;
    int64_t levels = 0;
    if (!scan_int64(scanner, 0, NESTING_LIMIT, &levels) ||
        !check_depth(scanner, depth + (int)levels) ||
        !(body_ends(scanner) || scan_symbol(scanner, ",")))
        return false;
    if (levels == 0)
        return parse_inline(draft, depth + 1, (Action){0});
    Action halves = {.kind = ACTION_FORK, .copies = 2, .pool = pool};
    if (!parse_child(draft, depth + (int)levels, &halves))
        return false;
    const char *leaf = halves.child->text;
    for (int level = 1; level < levels; level++) {
        g_autofree char *text = g_strdup_printf("split(%d, %s)", level, leaf);
        halves.child = new_body(draft, parser_copy(draft->parser, text, strlen(text)), &halves, 1);
    }
    g_array_append_val(draft->actions, halves);
    return true;
}

static bool parse_operands(Draft *draft, int depth, Action *action)
{
    Scanner *scanner = &draft->parser->scanner;
    switch (action->kind) {
    case ACTION_JOIN:
    case ACTION_EXECUTE:
        action->copies = 1;
        return parse_child(draft, depth + 1, action);
    case ACTION_FORK:
        return scan_copies(scanner, &action->copies) && parse_child(draft, depth + 1, action);
    case ACTION_USE:
        return parse_resource_name(draft->parser, &action->resource) &&
               scan_duration(scanner, &action->duration);
    case ACTION_SLEEP:
    case ACTION_CPU:
    case ACTION_IO:
        return scan_duration(scanner, &action->duration);
    case ACTION_THROW:
        action->is_checked = scan_try_word(scanner, "checked");
        return !scan_at_quote(scanner) || scan_message(scanner, &action->message);
    case ACTION_LOCAL:
        return parse_local_access(draft->parser, action->local.use, &action->local);
    default:
        return true;
    }
}

static bool parse_method(Scanner *scanner, Action *action)
{
    Place place = scan_place(scanner);
    if (!scan_try_word(scanner, "as"))
        return true;
    if (action->child || action->kind == ACTION_SHUTDOWN || action->kind == ACTION_LOCAL)
        return PROBLEM(scanner->problem, place,
                       N_("only sleep, cpu, io, use and throw can be given a method's name"));
    return scan_method(scanner, &action->method);
}

static Action action_of(int word)
{
    if (word < ACTION_KIND_COUNT)
        return (Action){.kind = (ActionKind)word};
    LocalUse use = word == WORD_READ ? LOCAL_READ : LOCAL_CLEAR;
    return (Action){.kind = ACTION_LOCAL, .local.use = word == WORD_STORE ? LOCAL_STORE : use};
}

// Java's words, which a task spells otherwise.
static bool check_java_word(Scanner *scanner)
{
    static const Keyword of_thread_local[] = {
        {"set", 0, false}, {"get", 0, false}, {"remove", 0, false}, {0}};
    Word word = scan_peek(scanner);
    if (keyword_find(of_thread_local, word.text))
        return PROBLEM(scanner->problem, scan_place(scanner),
                       N_("a task cannot use \"%s\"; for a ThreadLocal, write store user=ann, "
                          "read user or clear user"),
                       word.text);
    return g_ascii_strcasecmp(word.text, "submit") != 0 ||
           PROBLEM(scanner->problem, scan_place(scanner),
                   N_("in a task, write join(…) to submit a child and wait for it, or execute(…) "
                      "to go on at once"));
}

static bool parse_one_action(Draft *draft, int depth)
{
    Scanner *scanner = &draft->parser->scanner;
    Prefix prefix = scan_prefix(scanner);
    int word = 0, pool = OWN_POOL;
    if (!check_java_word(scanner) || !scan_keyword(scanner, action_words, &word))
        return false;
    bool makes_tasks =
        word == ACTION_JOIN || word == ACTION_FORK || word == ACTION_EXECUTE || word == WORD_SPLIT;
    if ((makes_tasks || word == ACTION_SHUTDOWN) && !resolve_prefix(draft->parser, &prefix, &pool))
        return false;
    bool nests = makes_tasks || word == WORD_PINNED || word == WORD_ON_RUN;
    if (nests && !(check_depth(scanner, depth + 1) && scan_symbol(scanner, "(")))
        return false;
    if (word == WORD_SPLIT)
        return parse_split(draft, depth, pool);
    if (word == WORD_PINNED)
        return parse_inline(draft, depth + 1, (Action){.pinned = true});
    if (word == WORD_ON_RUN)
        return parse_on_run(draft, depth + 1);

    Action action = action_of(word);
    action.pool = pool;
    if (!parse_operands(draft, depth, &action) || !parse_method(scanner, &action))
        return false;
    g_array_append_val(draft->actions, action);
    return true;
}

static bool actions_end(Scanner *scanner)
{
    return body_ends(scanner) || g_ascii_strcasecmp(scan_peek(scanner).text, "catch") == 0 ||
           g_ascii_strcasecmp(scan_peek(scanner).text, "finally") == 0;
}

static bool parse_actions(Draft *draft, int depth)
{
    Scanner *scanner = &draft->parser->scanner;
    for (bool more = !actions_end(scanner); more;) {
        if (!parse_one_action(draft, depth))
            return false;
        draft->end = scanner->at;
        more = scan_try_symbol(scanner, ",") && !actions_end(scanner);
    }
    return actions_end(scanner) || scan_symbol(scanner, ",");
}

static bool parse_handler(Draft *draft, int depth, Handler *handler)
{
    Scanner *scanner = &draft->parser->scanner;
    *handler = scan_try_word(scanner, "catch")     ? HANDLER_CATCH
               : scan_try_word(scanner, "finally") ? HANDLER_FINALLY
                                                   : HANDLER_NONE;
    if (*handler == HANDLER_NONE)
        return true;
    if (*handler == HANDLER_FINALLY) {
        if (g_ascii_strcasecmp(scan_peek(scanner).text, "clear") != 0)
            return PROBLEM(scanner->problem, scan_place(scanner),
                           N_("only clear can follow finally"));
        if (!parse_one_action(draft, depth))
            return false;
    }
    draft->end = scanner->at;
    return body_ends(scanner) || PROBLEM(scanner->problem, scan_place(scanner),
                                         N_("catch or finally comes last in a task"));
}

// As in 'mail' sleep 1s, or mail sleep 1s.
static bool starts_with_unquoted_name(Scanner ahead)
{
    Word first = scan_peek(&ahead);
    if (!*first.text)
        return *ahead.at == '\'';
    if (actions_end(&ahead) || keyword_find(action_words, first.text))
        return false;
    ahead.at += strlen(first.text);
    return keyword_find(action_words, scan_peek(&ahead).text);
}

const Body *parse_body(Parser *parser, const Statement *statement, int depth)
{
    g_autoptr(GArray) actions = g_array_new(FALSE, FALSE, sizeof(Action));
    GQuark name = 0;
    if (scan_at_quote(&parser->scanner)) {
        if (!scan_text(&parser->scanner, &name))
            return NULL;
        parser->scenario->has_task_names = true;
        if (!scan_try_symbol(&parser->scanner, ":"))
            scan_try_symbol(&parser->scanner, ",");
    } else if (starts_with_unquoted_name(parser->scanner)) {
        PROBLEM(parser->scanner.problem, scan_place(&parser->scanner),
                N_("a task's name stands in double quotes, as in: \"mail\" sleep 1s"));
        return NULL;
    }
    scan_at_end(&parser->scanner); // skips the spaces
    const char *start = parser->scanner.at;
    Draft draft = {.parser = parser, .statement = statement, .actions = actions, .end = start};
    Handler handler = HANDLER_NONE;
    if (!parse_actions(&draft, depth) || !parse_handler(&draft, depth, &handler))
        return NULL;
    parser->scenario->nesting = MAX(parser->scenario->nesting, depth);
    Body *body = new_body(&draft, parser_copy(parser, start, (size_t)(draft.end - start)),
                          (const Action *)(void *)actions->data, (int)actions->len);
    body->name = name;
    body->handler = handler;
    return body;
}
