#include "engine/import/uses.h"

#include "engine/import/callbacks.h"

enum { MOST_VARIABLES = 16, MOST_USES = 5000, MOST_WRAPPERS = 8 };

typedef struct {
    const char *names; // Java's method, and Kotlin's property
    PoolOptions options;
    ArgumentReader *read; // NULL for one that resizes a pool which is already built
    bool is_spring_only;
    bool needs_initialize; // Spring passes it on only in initialize()
    bool is_scheduled_only;
} Setter;

static void argument_prestart(CodeReader *reader, TokenSpan argument)
{
    reader->prestarts = argument.from == argument.to || value_of(&reader->code, argument).number;
}

static void argument_keep_delayed(CodeReader *reader, TokenSpan argument)
{
    reader->pool->spec.keeps_delayed =
        argument_number(reader, argument, OPT_KEEP_DELAYED, "keep-delayed", true);
}

static void argument_keep_periodic(CodeReader *reader, TokenSpan argument)
{
    reader->pool->spec.keeps_periodic =
        argument_number(reader, argument, OPT_KEEP_PERIODIC, "keep-periodic", false);
}

static void argument_remove_on_cancel(CodeReader *reader, TokenSpan argument)
{
    reader->pool->spec.removes_on_cancel =
        argument_number(reader, argument, OPT_REMOVE_ON_CANCEL, "remove-on-cancel", false);
}

static const Setter SETTERS[] = {
    {"setCorePoolSize corePoolSize", OPT_CORE, argument_core, true},
    {"setMaxPoolSize maxPoolSize", OPT_MAX, argument_max, true},
    {"setKeepAliveSeconds keepAliveSeconds", OPT_KEEP_ALIVE, argument_keep_alive_seconds, true},
    {"setQueueCapacity queueCapacity", OPT_QUEUE, argument_spring_capacity, true, true},
    {"setAllowCoreThreadTimeOut", OPT_CORE_TIMEOUT, argument_core_timeout, true, true},
    {"setThreadNamePrefix threadNamePrefix", OPT_NAME, argument_prefix, true},
    {"setDaemon isDaemon", OPT_DAEMON, argument_daemon, true},
    {"allowCoreThreadTimeOut", OPT_CORE_TIMEOUT, argument_core_timeout},
    {"setRejectedExecutionHandler rejectedExecutionHandler", OPT_POLICY, callback_handler, false,
     true},
    {"setThreadFactory threadFactory", OPT_FACTORY, callback_factory, false, true},
    {"prestartAllCoreThreads setPrestartAllCoreThreads", 0, argument_prestart},
    {"setCorePoolSize corePoolSize", OPT_CORE},
    {"setMaximumPoolSize maximumPoolSize", OPT_MAX},
    {"setKeepAliveTime", OPT_KEEP_ALIVE},
    {"setParallelism", OPT_PARALLELISM},
    {"setPoolSize poolSize", OPT_CORE, argument_core, true, .is_scheduled_only = true},
    {"setExecuteExistingDelayedTasksAfterShutdownPolicy "
     "executeExistingDelayedTasksAfterShutdownPolicy",
     OPT_KEEP_DELAYED, argument_keep_delayed, .is_scheduled_only = true},
    {"setContinueExistingPeriodicTasksAfterShutdownPolicy "
     "continueExistingPeriodicTasksAfterShutdownPolicy",
     OPT_KEEP_PERIODIC, argument_keep_periodic, .is_scheduled_only = true},
    {"setRemoveOnCancelPolicy removeOnCancelPolicy isRemoveOnCancelPolicy", OPT_REMOVE_ON_CANCEL,
     argument_remove_on_cancel, .is_scheduled_only = true},
};

static const char GIVES_WORK[] = "execute submit* invoke* schedule*";

static const char CHANGES_NOTHING[] =
    "get* is* await* shutdown* close destroy purge remove toString hashCode equals use "
    "allowsCoreThreadTimeOut prestartCoreThread initialize afterPropertiesSet "
    "asCoroutineDispatcher setWaitForTasksToCompleteOnShutdown setAwaitTermination* "
    "setTaskDecorator setBeanName setPhase setThreadPriority setThreadGroup* "
    "setAcceptTasksAfterContextClose setStrictEarlyShutdown setErrorHandler setClock";

// Library code that is known only to run tasks on a pool, to print it or to hold it.
static const char ONLY_USES[] =
    "*Async ExecutorCompletionService listeningDecorator unconfigurable* getTtlExecutor* "
    "DelegatingSecurityContext* shutdownAndAwaitTermination addCallback fromExecutor* setExecutor "
    "setTaskExecutor print* format trace debug info warn error assert* requireNonNull synchronized "
    "put putIfAbsent add";

typedef struct {
    CodeReader *reader;
    const Code *code;
    const Tokens *tokens;
    const Variable *followed[MOST_VARIABLES];
    int variables, uses;
    GHashTable *setters_seen;
    bool is_bean;
    bool is_initialized;
    bool has_work;
    bool has_escaped; // so that a setter on any receiver may be meant for it
} Walk;

// The statements that surely run once the pool is there: those of a block, up to its first jump.
typedef struct {
    int block;
    TokenSpan span;
} SureStatements;

typedef struct {
    TokenSpan span;
    bool is_sure; // to be evaluated, and to be this pool
    bool has_setters;
} Reference;

static void follow_reference(Walk *walk, Reference reference);

PoolOptions uses_settable(const CodeReader *reader)
{
    const PoolSpec *spec = &reader->pool->spec;
    if (spec->executor != EXECUTOR_THREAD_POOL)
        return 0;
    if (pool_is_scheduled(spec))
        return (OPT_THREAD_POOL & ~OPT_QUEUE) | OPT_SCHEDULING;
    return reader->is_spring ? OPT_THREAD_POOL : OPT_THREAD_POOL & ~OPT_QUEUE;
}

static SpanText call_text(const Walk *walk, int name)
{
    const Tokens *tokens = walk->tokens;
    int end = token_is(tokens, name + 1, "(")   ? tokens_skip(tokens, name + 1)
              : token_is(tokens, name + 1, "=") ? tokens_expression(tokens, name).to
                                                : name + 1;
    return tokens_excerpt(tokens, (TokenSpan){tokens_name_start(tokens, name), end});
}

static void give_up(Walk *walk, int name)
{
    DOUBT(walk->reader->pool, uses_settable(walk->reader),
          N_("%s is not followed, and may change the pool"), call_text(walk, name).text);
}

static const Setter *setter_at(const Walk *walk, int name)
{
    const PoolSpec *spec = &walk->reader->pool->spec;
    bool is_fork_join = spec->executor == EXECUTOR_FORK_JOIN;
    for (const Setter *setter = SETTERS; setter < SETTERS + G_N_ELEMENTS(SETTERS); setter++) {
        if ((walk->reader->is_spring || !setter->is_spring_only) &&
            (pool_is_scheduled(spec) || !setter->is_scheduled_only) &&
            is_fork_join == (setter->options == OPT_PARALLELISM) &&
            token_in(walk->tokens, name, setter->names))
            return setter;
    }
    return NULL;
}

static SureStatements sure_statements_from(const Walk *walk, int block, int from)
{
    const Tokens *tokens = walk->tokens;
    int end = tokens_inside(tokens, block).to;
    int at = from;
    while (at < end && !token_is_keyword(tokens, at, "return break continue case")) {
        int body = names_method_body(walk->code->names, at);
        bool is_apart = token_is(tokens, at, "(") || token_is(tokens, at - 1, "->");
        at = body >= 0 ? tokens_skip(tokens, body) : is_apart ? tokens_skip(tokens, at) : at + 1;
    }
    return (SureStatements){block, {from, at}};
}

static bool is_initialiser(const Tokens *tokens, int block)
{
    return token_is(tokens, block, "{") && token_in(tokens, block - 1, "static init ; { }");
}

static bool is_sure_to_run(const Walk *walk, SureStatements sure, int statement)
{
    int block = token_at(walk->tokens, statement)->parent;
    if (block != sure.block && is_initialiser(walk->tokens, block))
        block = token_at(walk->tokens, block)->parent;
    return block == sure.block && sure.span.from <= statement && statement < sure.span.to &&
           tokens_start_statement(walk->tokens, statement);
}

static void read_setter(Walk *walk, const Setter *setter, int name, bool is_sure)
{
    CodeReader *reader = walk->reader;
    const Tokens *tokens = walk->tokens;
    g_hash_table_add(walk->setters_seen, GINT_TO_POINTER(name));
    bool is_late =
        reader->is_spring && walk->is_initialized && setter->needs_initialize && !walk->is_bean;
    if (!is_sure)
        DOUBT(reader->pool, setter->options, N_("%s may or may not run before the pool is used"),
              call_text(walk, name).text);
    else if (!setter->read || walk->has_work)
        DOUBT(reader->pool, setter->options,
              N_("%s changes the pool after it is built; try it with set"),
              call_text(walk, name).text);
    else if (is_late)
        DOUBT(reader->pool, setter->options,
              N_("%s comes after initialize(), too late to have any effect, unless the pool is "
                 "initialized again, as a Spring bean is"),
              call_text(walk, name).text);
    bool is_better_stand_in = reader->is_spring && !(reader->given & setter->options);
    if (!setter->read || is_late || ((!is_sure || walk->has_work) && !is_better_stand_in))
        return;
    reader->given |= setter->options;
    setter->read(reader, token_is(tokens, name + 1, "=") ? tokens_expression(tokens, name + 2)
                         : token_is(tokens, name + 1, "{")
                             ? (TokenSpan){name + 1, tokens_skip(tokens, name + 1)}
                             : tokens_inside(tokens, name + 1));
}

static void follow_own_calls(Walk *walk, int block, int constructor, bool is_sure);

static void follow_member(Walk *walk, int name, Reference reference)
{
    const Tokens *tokens = walk->tokens;
    const Setter *setter = setter_at(walk, name);
    bool acts =
        token_in(tokens, name + 1, "( { = += -= *= ++ --") || token_is(tokens, name - 1, "::");
    if (token_is(tokens, name, "apply") && token_is(tokens, name + 1, "{")) {
        follow_own_calls(walk, name + 1, name + 1, reference.is_sure);
        reference.span.to = tokens_skip(tokens, name + 1);
        follow_reference(walk, reference);
    } else if (setter && acts) {
        read_setter(walk, setter, name, reference.is_sure && token_in(tokens, name + 1, "( { ="));
    } else if (token_in(tokens, name, GIVES_WORK)) {
        walk->has_work |= reference.is_sure;
        if (pool_is_scheduled(&walk->reader->pool->spec) && token_in(tokens, name, "schedule*"))
            callback_scheduled(walk->reader, name);
    } else if (token_in(tokens, name, CHANGES_NOTHING)) {
        walk->is_initialized |= token_in(tokens, name, "initialize afterPropertiesSet");
        walk->has_escaped |= token_in(tokens, name, "getThreadPoolExecutor getScheduled*");
    } else if (acts) {
        give_up(walk, name);
    }
}

static void read_override(Walk *walk, int name)
{
    const Tokens *tokens = walk->tokens;
    const Setter *setter = setter_at(walk, name);
    PoolOptions options = setter                                     ? setter->options
                          : token_in(tokens, name, "execute submit") ? OPT_QUEUE | OPT_POLICY
                          : token_is(tokens, name, "createQueue")    ? OPT_QUEUE
                          : token_in(tokens, name, "newThread createThread") ? OPT_FACTORY
                          : token_in(tokens, name, "initializeExecutor createExecutor")
                              ? uses_settable(walk->reader)
                              : 0;
    if (uses_settable(walk->reader))
        DOUBT(walk->reader->pool, options, N_("the subclass overrides %s(), which is not followed"),
              token_at(tokens, name)->text);
}

// In a subclass or a Kotlin apply block, a call with no receiver is a call on the pool.
static void follow_own_calls(Walk *walk, int block, int constructor, bool is_sure)
{
    const Tokens *tokens = walk->tokens;
    bool is_class = block != constructor;
    TokenSpan inside = tokens_inside(tokens, block);
    SureStatements first = sure_statements_from(walk, block, inside.from);
    SureStatements second =
        constructor < 0 ? first : sure_statements_from(walk, constructor, constructor + 1);
    for (int at = inside.from; at < inside.to; at++) {
        int start =
            token_is(tokens, at - 1, ".") && token_in(tokens, at - 2, "this super") ? at - 2 : at;
        if (!token_is_word(tokens, at) || token_in(tokens, start - 1, ". ::"))
            continue;
        bool is_statement =
            is_sure_to_run(walk, first, start) || is_sure_to_run(walk, second, start);
        bool is_member = is_class && token_at(tokens, at)->parent == block;
        bool is_call = token_is(tokens, at + 1, "(") ||
                       (!is_class && token_is(tokens, at + 1, "=")) ||
                       (token_is(tokens, at + 1, "{") && token_in(tokens, at, "set*"));
        if (is_member && names_method_body(walk->code->names, at) >= 0)
            read_override(walk, at);
        else if (token_is(tokens, at, "this") && !token_in(tokens, at + 1, ". ( ::"))
            follow_reference(walk, (Reference){{at, at + 1}, .has_setters = true});
        else if (is_call && !is_member && !names_declared_at(walk->code->names, at) &&
                 (setter_at(walk, at) || token_in(tokens, at, "set*") || is_statement) &&
                 !token_in(tokens, at,
                           "super this if for while switch when try synchronized print*"))
            follow_member(walk, at, (Reference){.is_sure = is_sure && is_statement});
    }
}

// Where the statement would start in `pool.method()` and in `helper(pool)`.
static int statement_of(const Tokens *tokens, int use)
{
    int open = token_at(tokens, use)->parent;
    bool is_argument = token_is(tokens, open, "(") && token_in(tokens, use - 1, "( ,") &&
                       token_is_word(tokens, open - 1);
    return is_argument ? tokens_name_start(tokens, open - 1) : use;
}

// From the write at `origin`, or from the start of the method's body for a parameter.
static void follow_variable(Walk *walk, const Variable *variable, int origin, Reference source)
{
    const Tokens *tokens = walk->tokens;
    for (int i = 0; i < walk->variables; i++) {
        if (walk->followed[i] == variable)
            return;
    }
    walk->uses += (int)variable->uses->len;
    if (walk->variables == MOST_VARIABLES || walk->uses > MOST_USES) {
        give_up(walk, origin);
        return;
    }
    walk->followed[walk->variables++] = variable;
    int block = token_at(tokens, origin)->parent;
    if (token_is(tokens, block, "(") && token_is(tokens, tokens_skip(tokens, block), "{"))
        block = tokens_skip(tokens, block);
    SureStatements sure = sure_statements_from(walk, block, origin);
    if (variable->type >= 0 && !token_in(tokens, variable->type, "var val def"))
        source.has_setters = !token_in(tokens, variable->type,
                                       "Executor *ExecutorService TaskExecutor AsyncTaskExecutor");
    int replaced_until = 0;
    for (guint i = 0; i < variable->uses->len; i++) {
        int use = g_array_index(variable->uses, int, i);
        int start = tokens_name_start(tokens, use);
        if (use == origin) {
            replaced_until = 0;
        } else if (names_assigned_value(walk->code->names, use)) {
            if (use > origin)
                sure.span.to = MIN(sure.span.to, use);
            if (tokens_start_statement(tokens, start) ||
                (use == variable->name && variable->kind == VARIABLE_LOCAL))
                replaced_until = tokens_inside(tokens, token_at(tokens, use)->parent).to;
        } else if (use >= replaced_until && use != variable->name) {
            follow_reference(
                walk, (Reference){{start, use + 1},
                                  source.is_sure &&
                                      is_sure_to_run(walk, sure, statement_of(tokens, start)),
                                  source.has_setters});
        }
    }
}

// The parameter that takes this argument, if the method is in the text.
static const Variable *parameter_for(const Walk *walk, int callee, int argument)
{
    const Tokens *tokens = walk->tokens;
    const Names *names = walk->code->names;
    int method = names_method(names, callee);
    bool is_own = !token_is(tokens, callee - 1, ".") || token_is(tokens, callee - 2, "this") ||
                  names_class(names, callee - 2);
    if (method < 0 || !is_own || names_is_overloaded(names, callee))
        return NULL;
    int position = 0;
    for (int at = callee + 2; at < argument; at = tokens_skip(tokens, at))
        position += token_is(tokens, at, ",");
    TokenSpan list = tokens_inside(tokens, method + 1);
    for (int at = list.from; at < list.to; at++) {
        const Variable *parameter = names_declared_at(names, at);
        if (parameter && parameter->position == position)
            return parameter;
    }
    return NULL;
}

static Reference with_casts_and_brackets(const Tokens *tokens, Reference reference)
{
    TokenSpan *span = &reference.span;
    for (int count = 0; count < MOST_WRAPPERS; count++) {
        int open = token_at(tokens, span->from - 1)->parent;
        if (token_is(tokens, span->from - 1, ")") && !token_is(tokens, span->to, ".") &&
            token_in(tokens, span->from - 2, "*Executor *ExecutorService") &&
            tokens_name_end(tokens, open + 1) == span->from - 2) {
            span->from = open;
            reference.has_setters = true;
        } else if (token_is(tokens, span->from - 1, "(") && token_is(tokens, span->to, ")") &&
                   (!token_is_word(tokens, span->from - 2) ||
                    token_is(tokens, span->from - 2, "return"))) {
            *span = (TokenSpan){span->from - 1, span->to + 1};
        } else if (token_is(tokens, span->to, "!") ||
                   (token_is(tokens, span->to, "?") && token_is(tokens, span->to + 1, "."))) {
            span->to++;
        }
    }
    return reference;
}

static const Variable *variable_assigned(const Walk *walk, int value, int *write)
{
    const Tokens *tokens = walk->tokens;
    int typed = tokens_name_start(tokens, value - 2 - token_is(tokens, value - 2, "?")) - 2;
    *write = names_assigned_value(walk->code->names, typed) == value ? typed : value - 2;
    return names_variable(walk->code->names, (TokenSpan){*write, *write + 1});
}

static void follow_reference(Walk *walk, Reference reference)
{
    const Tokens *tokens = walk->tokens;
    reference = with_casts_and_brackets(tokens, reference);
    int before = reference.span.from - 1, after = reference.span.to;
    int callee = token_at(tokens, reference.span.from)->parent - 1;
    int write = 0;
    const Variable *variable = NULL;
    if (token_in(tokens, after, ". ::")) {
        follow_member(walk, after + 1, reference);
    } else if (token_in(tokens, after, "== != +") || token_in(tokens, before, "== != +")) {
        return;
    } else if (token_is(tokens, before, "=") &&
               (variable = variable_assigned(walk, before + 1, &write))) {
        walk->has_escaped |= variable->kind != VARIABLE_LOCAL;
        follow_variable(walk, variable, write, reference);
    } else if (token_is(tokens, callee + 1, "(") && token_is_word(tokens, callee) &&
               token_in(tokens, before, "( ,") && token_in(tokens, after, ", )")) {
        variable = parameter_for(walk, callee, reference.span.from);
        walk->has_escaped |= !variable;
        if (variable)
            follow_variable(walk, variable, variable->name, reference);
        else if (reference.has_setters && !token_in(tokens, callee, ONLY_USES))
            give_up(walk, callee);
    } else {
        walk->has_escaped = true;
    }
}

static bool is_on_another_pool(const Walk *walk, int name, PoolTest *makes_pool)
{
    const Variable *receiver = names_variable(walk->code->names, (TokenSpan){name - 2, name - 1});
    return receiver && receiver->kind != VARIABLE_PARAMETER && receiver->writes == 1 &&
           receiver->value && makes_pool(walk->code, receiver->value);
}

static void doubt_stray_setters(Walk *walk, PoolTest *makes_pool)
{
    const Tokens *tokens = walk->tokens;
    for (int at = 0; at < (int)tokens->list->len; at++) {
        if (!token_is(tokens, at - 1, ".") || !token_in(tokens, at + 1, "( { =") ||
            token_in(tokens, at - 2, "this super"))
            continue;
        const Setter *setter = setter_at(walk, at);
        bool is_pasted_setting = token_is(tokens, at + 1, "=") && token_at(tokens, at)->parent < 0;
        // Threads have a setDaemon() too.
        if (setter && setter->options & ~OPT_DAEMON & ~walk->reader->pool->unknown &&
            !is_pasted_setting && !g_hash_table_contains(walk->setters_seen, GINT_TO_POINTER(at)) &&
            !is_on_another_pool(walk, at, makes_pool))
            DOUBT(walk->reader->pool, setter->options, N_("%s may be a call on this pool"),
                  call_text(walk, at).text);
    }
}

// Among those of the method in which the token stands.
static int find_annotation(const Code *code, int index, const char *name)
{
    int method = names_method_around(code->names, index);
    return method < 0 ? -1
                      : tokens_find(code->tokens,
                                    names_modifiers(code->tokens,
                                                    tokens_name_start(code->tokens, method - 1)),
                                    name);
}

void uses_follow(CodeReader *reader, const NewPool *pool, PoolTest *makes_pool)
{
    const Tokens *tokens = reader->code.tokens;
    g_autoptr(GHashTable) setters_seen = g_hash_table_new(NULL, NULL);
    bool is_returned = pool->call.from < pool->call.to;
    int owner = is_returned ? pool->call.from : pool->expression.from;
    Walk walk = {.reader = reader,
                 .code = &reader->code,
                 .tokens = tokens,
                 .setters_seen = setters_seen,
                 .is_bean = find_annotation(&reader->code, owner, "Bean") >= 0};
    int binding = find_annotation(&reader->code, owner, "ConfigurationProperties");
    if (binding >= 0)
        give_up(&walk, binding);
    Reference reference = {pool->expression, .is_sure = true, .has_setters = pool->has_setters};
    if (pool->class_body >= 0)
        follow_own_calls(&walk, pool->class_body, pool->constructor, true);
    if (pool->has_setters && token_is(tokens, reference.span.to, "{")) {
        follow_own_calls(&walk, reference.span.to, -1, true);
        reference.span.to = tokens_skip(tokens, reference.span.to);
    }
    follow_reference(&walk, reference);
    if (is_returned) // not surely this pool, since the helper may return another
        follow_reference(&walk, (Reference){pool->call, .has_setters = pool->has_setters});
    if (walk.has_escaped && reader->pool->spec.executor != EXECUTOR_VIRTUAL)
        doubt_stray_setters(&walk, makes_pool);
}
