#include "engine/import/callbacks.h"

#include "engine/base/spelling.h"

#include <string.h>

typedef struct {
    int parameters; // 0 if it is no lambda
    TokenSpan body;
} Lambda;

// Java's `(a, b) -> …`, or Kotlin's `{ a, b -> … }`, which may follow its interface's name.
static Lambda lambda_at(const Tokens *tokens, TokenSpan value)
{
    int arrow = tokens_skip(tokens, value.from);
    if (token_is(tokens, arrow, "->"))
        return (Lambda){
            token_is(tokens, value.from, "(") ? tokens_arguments(tokens, value.from, NULL, 0) : 1,
            token_is(tokens, arrow + 1, "{") ? tokens_inside(tokens, arrow + 1)
                                             : (TokenSpan){arrow + 1, value.to}};
    int brace = value.from +
                token_in(tokens, value.from, "ThreadFactory RejectedExecutionHandler Runnable");
    if (!token_is(tokens, brace, "{") || tokens_skip(tokens, brace) != value.to)
        return (Lambda){.body = {-1, -1}};
    Lambda lambda = {1, tokens_inside(tokens, brace)}; // with no arrow, its parameter is `it`
    int commas = 0;
    for (int at = lambda.body.from; at < lambda.body.to; at = tokens_skip(tokens, at)) {
        commas += token_is(tokens, at, ",");
        if (token_is(tokens, at, "->"))
            return (Lambda){commas + 1, {at + 1, lambda.body.to}};
    }
    return lambda;
}

// The statements of a lambda, or of `method` in the class that the argument makes. Empty at -1 if
// they are not in the text.
static TokenSpan body_of(const CodeReader *reader, TokenSpan argument, const char *method)
{
    const Code *code = &reader->code;
    const Tokens *tokens = code->tokens;
    TokenSpan value = value_definition(code, argument);
    Lambda lambda = lambda_at(tokens, value);
    if (lambda.body.from >= 0)
        return lambda.body;
    int name = argument_maker(reader, argument);
    int after = tokens_skip(tokens, name + 1);
    const Class *class = after == value.to ? names_class(code->names, name) : NULL;
    int body = class ? class->body : after;
    if (token_is(tokens, name + 1, "(") && token_is(tokens, body, "{")) {
        TokenSpan members = tokens_inside(tokens, body);
        for (int at = members.from; at < members.to; at = tokens_skip(tokens, at)) {
            if (token_is(tokens, at, method) && names_method_body(code->names, at) >= 0)
                return tokens_inside(tokens, names_method_body(code->names, at));
        }
    }
    return (TokenSpan){-1, -1};
}

static bool only_logs(const Tokens *tokens, TokenSpan body)
{
    for (int at = body.from; at < body.to;) {
        int method = tokens_name_end(tokens, at);
        if (!token_in(tokens, at, "log *logger System") || !token_is(tokens, method + 1, "(") ||
            !token_in(tokens, method, "trace debug info warn warning error severe print*"))
            return false;
        at = tokens_skip(tokens, method + 1);
        at += token_is(tokens, at, ";");
    }
    return body.from >= 0 && tokens_find(tokens, body, "run execute submit offer put add poll") < 0;
}

void callback_handler(CodeReader *reader, TokenSpan argument)
{
    const Tokens *tokens = reader->code.tokens;
    PolicySpec *policy = &reader->pool->spec.policy;
    int name = argument_maker(reader, argument);
    Spelling spelling = {.word = token_at(tokens, name)->text};
    for (PolicyKind kind = 0; kind < POLICY_CUSTOM && argument_is_plain_call(reader, argument);
         kind++) {
        if (token_is(tokens, name, policy_class(kind))) {
            policy->kind = kind;
            return;
        }
        spelling_consider(&spelling, policy_class(kind));
    }
    argument_refuse_misspelt(reader, name, "ThreadPoolExecutor", spelling.best);
    if (only_logs(tokens, body_of(reader, argument, "rejectedExecution"))) {
        policy->kind = POLICY_DISCARD;
        NOTE(reader->pool, NOTE_FACT,
             N_("the handler neither runs the task nor throws, so the task is discarded, and its "
                "Future never ends"));
        return;
    }
    policy->kind = POLICY_ABORT;
    DOUBT(reader->pool, OPT_POLICY, N_("the handler is %s, whose rules are not known here"),
          tokens_excerpt(tokens, argument).text);
}

// The only call of one of the methods, if no condition or lambda is around it; otherwise -1.
static int only_call(const Tokens *tokens, TokenSpan span, const char *methods)
{
    int found = -1;
    for (int at = span.from; at < span.to; at++) {
        if (!token_in(tokens, at, methods) || !token_is(tokens, at + 1, "("))
            continue;
        int start = tokens_name_start(tokens, at);
        bool is_sure = token_at(tokens, at)->parent == token_at(tokens, span.from)->parent &&
                       (start == span.from || token_in(tokens, start - 1, ". new") ||
                        tokens_start_statement(tokens, start));
        if (found >= 0 || !is_sure)
            return -1;
        found = at;
    }
    return found;
}

// Reads `"io-%d"` and `"io-" + count.incrementAndGet()` as the prefix io-.
static bool read_thread_name(CodeReader *reader, TokenSpan name)
{
    const Tokens *tokens = reader->code.tokens;
    TokenSpan start = {name.from, tokens_name_end(tokens, name.from) + 1};
    int counter = tokens_name_end(tokens, start.to + 1);
    bool is_numbered = token_is(tokens, start.to, "+") && counter + 3 == name.to &&
                       token_in(tokens, counter, "incrementAndGet getAndIncrement");
    Value value;
    g_autofree char *text = value_string(&reader->code, is_numbered ? start : name, &value);
    if (value.certainty != VALUE_KNOWN)
        return false;
    text[strcspn(text, "%")] = '\0';
    import_name(reader->pool, text);
    return true;
}

// The property in Kotlin's `Thread(…).apply { isDaemon = … }`, if nothing else sets it; or -1.
static int applied_daemon(const Tokens *tokens, TokenSpan code)
{
    static const char setters[] = "isDaemon setDaemon";
    int thread = only_call(tokens, code, "Thread");
    int apply = tokens_skip(tokens, thread + 1) + 1;
    int property = tokens_find(tokens, code, setters);
    bool is_sure = thread >= 0 && token_is(tokens, apply, "apply") &&
                   token_at(tokens, property)->parent == apply + 1 &&
                   tokens_start_statement(tokens, property) && token_is(tokens, property + 1, "=");
    return is_sure && tokens_find(tokens, (TokenSpan){property + 1, code.to}, setters) < 0
               ? property
               : -1;
}

static PoolOptions read_thread(CodeReader *reader, TokenSpan code, bool is_builder)
{
    static const char namers[] =
        "setName setNameFormat setNamePrefix namingPattern name CustomizableThreadFactory";
    const Tokens *tokens = reader->code.tokens;
    PoolOptions read = 0;
    TokenSpan arguments[2];
    bool is_renamed = tokens_find(tokens, code, namers) >= 0;
    int namer = only_call(tokens, code, is_renamed ? namers : "Thread");
    int count = namer < 0 ? 0 : tokens_arguments(tokens, namer + 1, arguments, 2);
    if (is_renamed ? count > 0 && read_thread_name(reader, arguments[0])
                   : is_builder || (count == 2 && read_thread_name(reader, arguments[1])))
        read |= OPT_NAME;
    int daemon = only_call(tokens, code, "setDaemon daemon");
    int property = applied_daemon(tokens, code);
    if (daemon >= 0 || property >= 0) {
        Value value = property >= 0
                          ? value_of(&reader->code, tokens_expression(tokens, property + 2))
                      : tokens_arguments(tokens, daemon + 1, arguments, 1) > 0
                          ? value_of(&reader->code, arguments[0])
                          : (Value){.certainty = VALUE_KNOWN, .number = true};
        reader->pool->spec.daemon = value.certainty != VALUE_UNKNOWN && value.number;
        read |= value.certainty == VALUE_KNOWN ? OPT_DAEMON : 0;
    } else if (is_builder && tokens_find(tokens, code, "setDaemon daemon ofPlatform") < 0) {
        read |= OPT_DAEMON; // any other new thread is a daemon if its maker is
    }
    return read;
}

void callback_factory(CodeReader *reader, TokenSpan argument)
{
    const Tokens *tokens = reader->code.tokens;
    TokenSpan value = value_definition(&reader->code, argument);
    int maker = argument_maker(reader, argument);
    TokenSpan body = body_of(reader, argument, "newThread");
    pool_spec_set_factory(&reader->pool->spec, "", false);
    if (token_is(tokens, maker, "defaultThreadFactory") && argument_is_plain_call(reader, argument))
        return;
    bool is_builder =
        token_is(tokens, maker, "ofPlatform") ||
        (token_is(tokens, maker, "ThreadFactoryBuilder") && token_is(tokens, value.from, "new")) ||
        g_str_equal(token_at(tokens, maker)->text, "ThreadFactoryBuilder") ||
        (token_in(tokens, maker - 2, "ThreadFactoryBuilder BasicThreadFactory") &&
         token_in(tokens, maker, "create builder"));
    // Spring's has setters, so it is read only where no variable holds it.
    is_builder |=
        token_is(tokens, maker, "CustomizableThreadFactory") && value.from == argument.from;
    is_builder &= body.from < 0 && !names_class(reader->code.names, maker) &&
                  tokens_find(tokens, value, "setThreadFactory wrappedFactory") < 0;
    PoolOptions read =
        is_builder ? read_thread(reader, value, true) : read_thread(reader, body, false);
    DOUBT(reader->pool, OPT_FACTORY & ~read,
          N_("the thread factory is %s, which is not fully followed"),
          tokens_excerpt(tokens, argument).text);
    // A stand-in for the name. It comes after the doubt, so that no note is about it.
    for (int at = value.from; at < value.to && body.from < 0 && !(read & OPT_NAME); at++) {
        if (token_at(tokens, at)->kind == TOKEN_STRING) {
            read_thread_name(reader, (TokenSpan){at, at + 1});
            break;
        }
    }
}

void callback_either(CodeReader *reader, TokenSpan argument)
{
    const Code *code = &reader->code;
    const Tokens *tokens = code->tokens;
    const Variable *variable = names_variable(code->names, argument);
    TokenSpan value = value_definition(code, argument);
    int type = variable ? variable->type : -1;
    int maker = argument_maker(reader, argument);
    int parameters = lambda_at(tokens, value).parameters;
    if (parameters == 2 || token_is(tokens, type, "RejectedExecutionHandler") ||
        token_in(tokens, maker, "*Policy *Handler") ||
        (parameters == 0 && body_of(reader, argument, "rejectedExecution").from >= 0))
        callback_handler(reader, argument);
    else if (parameters == 1 || token_is(tokens, type, "ThreadFactory") ||
             tokens_find(tokens, value, "*ThreadFactory ThreadFactory* factory Thread") >= 0 ||
             body_of(reader, argument, "newThread").from >= 0)
        callback_factory(reader, argument);
    else
        DOUBT(reader->pool, OPT_FACTORY | OPT_POLICY,
              N_("%s may be a thread factory or a handler, and is not followed"),
              tokens_excerpt(tokens, argument).text);
}

static bool read_periodic(CodeReader *reader, int method)
{
    enum { TASK, FIRST_DELAY, PERIOD, UNIT, COUNT };
    enum { RUNS_SHOWN = 3, PERIOD_TO_WORK = 10, MOST_DAYS = 30 };
    const Code *code = &reader->code;
    const Tokens *tokens = code->tokens;
    ImportedPool *pool = reader->pool;
    TokenSpan arguments[COUNT];
    if (!token_in(tokens, method, "scheduleAtFixedRate scheduleWithFixedDelay") ||
        tokens_arguments(tokens, method + 1, arguments, COUNT) != COUNT)
        return false;
    TokenSpan constant = value_definition(code, arguments[UNIT]);
    bool is_constant = tokens_name_end(tokens, constant.from) == constant.to - 1;
    Nanos unit = is_constant ? value_time_unit(tokens, constant.to - 1) : 0;
    Value first = value_of(code, arguments[FIRST_DELAY]),
          period = value_of(code, arguments[PERIOD]);
    if (unit < MICROSECOND || first.certainty != VALUE_KNOWN || period.certainty != VALUE_KNOWN ||
        period.number < 1 || MAX(first.number, period.number) > MINUTE * 60 * 24 * MOST_DAYS / unit)
        return false;
    Nanos after = MAX(first.number, 0) * unit, every = period.number * unit;
    bool throws = token_is(tokens, body_of(reader, arguments[TASK], "run").from, "throw");
    g_snprintf(pool->periodic.line, sizeof pool->periodic.line, "%s %s after %s: %s%s",
               token_is(tokens, method, "scheduleAtFixedRate") ? "scheduleAtFixedRate"
                                                               : "scheduleWithFixedDelay",
               nanos_text(every).text, nanos_text(after).text, throws ? "throw" : "sleep ",
               throws ? "" : nanos_text(every / PERIOD_TO_WORK).text);
    pool->periodic.length = after + RUNS_SHOWN * every;
    if (throws)
        NOTE(pool, NOTE_FACT,
             N_("the periodic task throws, so it runs once, prints nothing, and never runs again"));
    else
        NOTE(pool, NOTE_ASSUMED,
             N_("the work: only the first periodic task that was read, which waits for a tenth of "
                "its period"));
    return true;
}

void callback_scheduled(CodeReader *reader, int method)
{
    const Tokens *tokens = reader->code.tokens;
    ImportedPool *pool = reader->pool;
    if (pool->periodic.line[0] || read_periodic(reader, method) || pool->periodic.has_unread)
        return;
    pool->periodic.has_unread = true;
    NOTE(pool, NOTE_UNKNOWN,
         N_("import could not read the times of %s, so the scenario leaves that task out"),
         tokens_excerpt(tokens, (TokenSpan){method, tokens_skip(tokens, method + 1)}).text);
}
