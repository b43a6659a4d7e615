// Finds each call that builds a pool in Java or Kotlin code, and reads its arguments.
#include "engine/base/spelling.h"
#include "engine/import/callbacks.h"
#include "engine/import/helpers.h"
#include "engine/import/uses.h"

enum { CORE, MAXIMUM, KEEP_ALIVE, UNIT, QUEUE, SIXTH, SEVENTH, MOST_ARGUMENTS };

typedef struct {
    int name; // the token before its opening bracket
    int count;
    TokenSpan arguments[MOST_ARGUMENTS];
} Call;

typedef struct {
    const char *name;
    void (*read)(CodeReader *reader, const Call *call);
} Maker;

static const char OTHER_CLASSES[] =
    "*ThreadPoolExecutor *ThreadPool *TaskExecutor *TaskScheduler *EventLoopGroup "
    "*EventExecutorGroup *ExecutorFactoryBean";
static const char BUILDERS[] = "*ExecutorBuilder *ThreadPoolBuilder *SchedulerBuilder";

static void refuse_call(CodeReader *reader, int name, const char *message)
{
    const Tokens *tokens = reader->code.tokens;
    PROBLEM(&reader->pool->refusal, token_place(tokens, name), message,
            token_at(tokens, name)->text);
}

static void read_constructor(CodeReader *reader, const Call *call)
{
    const Tokens *tokens = reader->code.tokens;
    const TokenSpan *arguments = call->arguments;
    if (call->count < SIXTH || call->count > MOST_ARGUMENTS) {
        PROBLEM(&reader->pool->refusal, token_place(tokens, call->name),
                N_("ThreadPoolExecutor takes 5 to 7 arguments, and this call has %s"),
                number_text(call->count).text);
        return;
    }
    argument_core(reader, arguments[CORE]);
    argument_max(reader, arguments[MAXIMUM]);
    if (reader->pool->unknown & OPT_MAX &&
        g_str_equal(tokens_excerpt(tokens, arguments[CORE]).text,
                    tokens_excerpt(tokens, arguments[MAXIMUM]).text))
        reader->pool->spec.max = reader->pool->spec.core;
    argument_keep_alive(reader, arguments[KEEP_ALIVE], arguments[UNIT]);
    argument_queue(reader, arguments[QUEUE]);
    if (call->count == MOST_ARGUMENTS) {
        callback_factory(reader, arguments[SIXTH]);
        callback_handler(reader, arguments[SEVENTH]);
    } else if (call->count > SIXTH) {
        callback_either(reader, arguments[SIXTH]);
    }
}

static void read_spring(CodeReader *reader, const Call *call G_GNUC_UNUSED)
{
    reader->is_spring = true;
    reader->pool->spec.max = UNBOUNDED;
}

static void read_factory(CodeReader *reader, const Call *call, int position)
{
    if (call->count > position)
        callback_factory(reader, call->arguments[position]);
}

static void read_fixed(CodeReader *reader, const Call *call)
{
    PoolSpec *spec = &reader->pool->spec;
    spec->core = spec->max = argument_number(reader, call->arguments[0], OPT_CORE | OPT_MAX,
                                             "nThreads", ASSUMED_PROCESSORS);
    spec->keep_alive = duration_fixed(0);
    read_factory(reader, call, 1);
}

static void read_single(CodeReader *reader, const Call *call)
{
    reader->pool->spec.keep_alive = duration_fixed(0);
    read_factory(reader, call, 0);
}

static void read_cached(CodeReader *reader, const Call *call)
{
    reader->pool->spec.core = 0;
    reader->pool->spec.max = UNBOUNDED;
    import_spring_queue(&reader->pool->spec, 0);
    read_factory(reader, call, 0);
}

static void read_fork_join(CodeReader *reader, const Call *call)
{
    enum { ASYNC_MODE = 3 };
    PoolSpec *spec = &reader->pool->spec;
    spec->executor = EXECUTOR_FORK_JOIN;
    spec->core = ASSUMED_PROCESSORS;
    if (call->count > 0)
        spec->core =
            argument_number(reader, call->arguments[0], OPT_PARALLELISM, "parallelism", spec->core);
    else
        argument_doubt_processors(reader, OPT_PARALLELISM, "parallelism");
    if (call->count > ASYNC_MODE)
        spec->async =
            argument_number(reader, call->arguments[ASYNC_MODE], OPT_ASYNC, "asyncMode", false);
}

static void read_work_stealing(CodeReader *reader, const Call *call)
{
    read_fork_join(reader, call);
    reader->pool->spec.async = true;
}

static void read_virtual(CodeReader *reader, const Call *call G_GNUC_UNUSED)
{
    reader->pool->spec.executor = EXECUTOR_VIRTUAL;
}

static void read_scheduled(CodeReader *reader, const Call *call)
{
    enum { FACTORY = 1, HANDLER };
    reader->pool->spec = pool_spec_scheduled(1);
    argument_core(reader, call->arguments[0]);
    if (call->count > HANDLER) {
        callback_factory(reader, call->arguments[FACTORY]);
        callback_handler(reader, call->arguments[HANDLER]);
    } else if (call->count > FACTORY) {
        callback_either(reader, call->arguments[FACTORY]);
    }
}

static void read_scheduled_factory(CodeReader *reader, const Call *call)
{
    reader->pool->spec = pool_spec_scheduled(1);
    argument_core(reader, call->arguments[0]);
    read_factory(reader, call, 1);
}

static void read_single_scheduled(CodeReader *reader, const Call *call)
{
    reader->pool->spec = pool_spec_scheduled(1);
    read_factory(reader, call, 0);
}

static void read_spring_scheduler(CodeReader *reader, const Call *call G_GNUC_UNUSED)
{
    reader->is_spring = true;
    reader->pool->spec = pool_spec_scheduled(1);
}

static void refuse_other(CodeReader *reader, const Call *call)
{
    refuse_call(reader, call->name,
                N_("%s makes an executor whose rules are not known here; give the "
                   "ThreadPoolExecutor that it builds, if it builds one"));
}

// Where the builder's class is named, if this is that name or a variable that holds one; or -1.
static int builder_class(const Code *code, int name)
{
    const Tokens *tokens = code->tokens;
    const Variable *variable = names_variable(code->names, (TokenSpan){name, name + 1});
    int class = name;
    if (variable && token_in(tokens, variable->type, BUILDERS))
        class = variable->type;
    else if (variable && variable->value)
        class = variable->value + token_is(tokens, variable->value, "new");
    return token_in(tokens, class, BUILDERS) && !names_class(code->names, class) ? class : -1;
}

static void refuse_builder(CodeReader *reader, const Call *call)
{
    const Tokens *tokens = reader->code.tokens;
    PROBLEM(&reader->pool->refusal, token_place(tokens, call->name),
            N_("%s is a builder, which import does not read; give the same values to "
               "new ThreadPoolExecutor(…)"),
            token_at(tokens, builder_class(&reader->code, call->name))->text);
}

static const Maker MAKERS[] = {
    {"ThreadPoolExecutor", read_constructor},
    {"ThreadPoolTaskExecutor", read_spring},
    {"ForkJoinPool", read_fork_join},
    {"ScheduledThreadPoolExecutor", read_scheduled},
    {"ThreadPoolTaskScheduler", read_spring_scheduler},
    {"newFixedThreadPool", read_fixed},
    {"newCachedThreadPool", read_cached},
    {"newSingleThreadExecutor", read_single},
    {"newWorkStealingPool", read_work_stealing},
    {"newVirtualThreadPerTaskExecutor", read_virtual},
    {"newScheduledThreadPool", read_scheduled_factory},
    {"newSingleThreadScheduledExecutor", read_single_scheduled},
    {"newThreadPerTaskExecutor", refuse_other},
};
static const Maker OTHER = {"", refuse_other}, BUILDER = {"", refuse_builder};
static const Maker SPRING_SUBCLASS = {"ThreadPoolTaskExecutor", read_spring};

static bool is_class(const Maker *maker)
{
    return g_ascii_isupper(maker->name[0]);
}

static const Maker *maker_named(const Tokens *tokens, int name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(MAKERS); i++) {
        if (token_is(tokens, name, MAKERS[i].name))
            return &MAKERS[i];
    }
    return NULL;
}

// The same for a class, or for what it extends if the text declares it.
static const Maker *maker_of_class(const Code *code, int name)
{
    const Class *class = names_class(code->names, name);
    const Maker *maker = maker_named(code->tokens, class ? class->base : name);
    if (maker || (class && class->base < 0))
        return maker && is_class(maker) ? maker : NULL;
    if (token_in(code->tokens, name, "*ThreadPoolTaskExecutor") && !class)
        return &SPRING_SUBCLASS;
    return token_in(code->tokens, class ? class->base : name, OTHER_CLASSES) ? &OTHER : NULL;
}

// Past the calls that are chained to this name, up to the one that builds.
static int builder_end(const Tokens *tokens, int name, bool *builds)
{
    enum { LONGEST_CHAIN = 200 };
    int at = name + 1;
    for (int count = 0; count < LONGEST_CHAIN && !*builds; count++) {
        if (token_in(tokens, at, "( {")) {
            *builds = token_in(tokens, at - 1, "build*");
            *builds &= !token_is(tokens, at - 1, "builder");
            at = tokens_skip(tokens, at);
        } else if (token_is(tokens, at, ".") && token_is_word(tokens, at + 1)) {
            at += 2;
        } else {
            break;
        }
    }
    return at;
}

// A builder that is kept in a variable counts where it builds, and any other where it is made.
static bool is_builders_pool(const Code *code, int name)
{
    const Tokens *tokens = code->tokens;
    if (builder_class(code, name) < 0)
        return false;
    int before = tokens_name_start(tokens, name) - 1;
    bool is_new = token_is(tokens, before, "new"), builds = false;
    builder_end(tokens, name, &builds);
    return builds || (!token_is(tokens, before - is_new, "=") &&
                      (is_new || token_in(tokens, name + 2, "create builder newBuilder")));
}

// What builds a pool at this name, if anything does.
static const Maker *maker_at(const Code *code, int name)
{
    const Tokens *tokens = code->tokens;
    if (!token_is_word(tokens, name))
        return NULL;
    if (token_is(tokens, name - 1, "::") && token_is(tokens, name - 2, "Executors"))
        return maker_named(tokens, name) ? &OTHER : NULL;
    if (token_is(tokens, name + 1, "{") && token_in(tokens, name, "new*"))
        return maker_named(tokens, name);
    if (!token_in(tokens, name + 1, "( ."))
        return NULL;
    int start = tokens_name_start(tokens, name);
    bool is_new = token_is(tokens, start - 1, "new");
    if (is_builders_pool(code, name))
        return &BUILDER;
    bool is_declared = token_is_word(tokens, start - 1) && !token_at(tokens, start)->starts_line &&
                       !token_is_keyword(tokens, start - 1, "new return else yield");
    bool is_stack_frame = token_is(tokens, name + 3, ".") && token_is(tokens, name + 4, "java");
    if (!token_is(tokens, name + 1, "(") || is_declared || is_stack_frame)
        return NULL;
    if (is_new)
        return maker_of_class(code, name);
    const Maker *maker = maker_named(tokens, name);
    if (token_is(tokens, name - 2, "ThreadUtil") &&
        token_in(tokens, name,
                 "newExecutor* newSingleExecutor newFixedExecutor createScheduledExecutor"))
        return &OTHER;
    if (!maker || token_is(tokens, name - 2, "Executors"))
        return maker;
    if (names_method(code->names, name) >= 0)
        return NULL;
    if (is_class(maker)) // Kotlin has no `new`
        return g_str_equal(token_at(tokens, name)->text, maker->name) ? maker : NULL;
    return token_is(tokens, name - 1, ".") ? &OTHER : maker;
}

static bool makes_pool(const Code *code, int start)
{
    return maker_at(code,
                    tokens_name_end(code->tokens, start + token_is(code->tokens, start, "new")));
}

static Call call_at(const Tokens *tokens, int name)
{
    Call call = {.name = name};
    if (token_is(tokens, name + 1, "("))
        call.count = tokens_arguments(tokens, name + 1, call.arguments, MOST_ARGUMENTS);
    return call;
}

static bool starts_with_call(const Tokens *tokens, int body, const char *name)
{
    return token_is(tokens, body + 1, name) && token_is(tokens, body + 2, "(");
}

// Replaces `new Subclass(…)` by the super(…) of the only constructor that fits it. Where the text
// has no such call, `call` is the class's name, and the first constructor with a super(…) is read.
static void enter_subclass(CodeReader *reader, const Class *class, Call *call, NewPool *made)
{
    Code *code = &reader->code;
    const Tokens *tokens = code->tokens;
    bool is_called = call->name != class->name;
    int fitting = 0, constructor = 0;
    TokenSpan members = tokens_inside(tokens, class->body);
    made->class_body = class->body;
    for (int at = members.from; at < members.to; at = tokens_skip(tokens, at)) {
        int body = names_class(code->names, at) == class ? names_method_body(code->names, at) : -1;
        if (body >= 0 && (is_called ? call_at(tokens, at).count == call->count
                                    : !fitting && !starts_with_call(tokens, body, "this"))) {
            fitting++;
            constructor = at;
            made->constructor = body;
        }
    }
    if (fitting > 1 || (fitting && starts_with_call(tokens, made->constructor, "this")))
        refuse_call(reader, call->name,
                    N_("%s has several constructors, and import does not follow which one runs"));
    if (fitting && is_called) {
        code->parameters = constructor + 1;
        code->arguments = call->name + 1;
    }
    *call = fitting && starts_with_call(tokens, made->constructor, "super")
                ? call_at(tokens, made->constructor + 1)
                : (Call){.name = call->name};
}

// `is_open` if code that is not in the text may have set what the text does not.
static void note_spring_defaults(CodeReader *reader, int name, bool is_open)
{
    const char *class = token_at(reader->code.tokens, name)->text;
    bool is_scheduler = pool_is_scheduled(&reader->pool->spec);
    if (is_open) {
        DOUBT(reader->pool, uses_settable(reader) & ~reader->given,
              N_("%s is a subclass, and code that is not in this text may set its other options"),
              class);
        NOTE(reader->pool, NOTE_ASSUMED, N_("%s keeps the rules of %s"), class,
             is_scheduler ? "ThreadPoolTaskScheduler" : "ThreadPoolTaskExecutor");
    } else if (is_scheduler) {
        if (OPT_CORE & ~reader->given & ~reader->pool->unknown)
            NOTE(reader->pool, NOTE_FACT, N_("the pool size is not set; Spring's default is 1"));
    } else if ((OPT_CORE | OPT_MAX | OPT_KEEP_ALIVE | OPT_QUEUE) & ~reader->given &
               ~reader->pool->unknown) {
        NOTE(reader->pool, NOTE_FACT,
             N_("what is not set has Spring's default: core 1, keep-alive 60 s, no other limit"));
    }
}

// From the `new` or the first word of the name, to the end of its arguments.
static TokenSpan call_span(const Tokens *tokens, int name)
{
    int start = tokens_name_start(tokens, name);
    return (TokenSpan){start - token_is(tokens, start - 1, "new"),
                       token_is(tokens, name + 1, "(") ? tokens_skip(tokens, name + 1) : name + 1};
}

// Free with g_free.
static char *label_of(const Code *code, TokenSpan span)
{
    const Tokens *tokens = code->tokens;
    int method = names_method_around(code->names, span.from);
    if (token_is(tokens, span.from - 1, "=") && token_is_word(tokens, span.from - 2) &&
        !token_is(tokens, span.from - 3, ":"))
        span.from -= 2;
    return g_strconcat(method < 0 ? "" : token_at(tokens, method)->text,
                       method < 0 ? "" : "(): ", tokens_excerpt(tokens, span).text, NULL);
}

// In Kotlin, a lambda after the brackets is the last argument.
static void take_trailing_lambda(const Tokens *tokens, Call *call, TokenSpan *expression)
{
    int brace = expression->to;
    bool is_supertype = token_in(tokens, expression->from - 1, ": ,") &&
                        !token_is(tokens, token_at(tokens, brace)->parent, "(");
    if (!token_is(tokens, brace, "{") || token_is(tokens, expression->from, "new") ||
        is_supertype || token_is(tokens, expression->from - 2, "object"))
        return;
    expression->to = tokens_skip(tokens, brace);
    if (call->count < MOST_ARGUMENTS)
        call->arguments[call->count] = (TokenSpan){brace, expression->to};
    call->count++;
}

static bool returns_pool(const Tokens *tokens, int helper)
{
    return token_in(tokens, helper - 1, "fun *Executor *ExecutorService *Scheduler *Pool");
}

// `caller` is the name in the helper's call that is being read, or -1.
static void read_pool(Import *import, const Code *code, const Maker *maker, int name, int caller)
{
    const Tokens *tokens = code->tokens;
    const Class *class = names_class(code->names, name);
    bool is_call = token_is(tokens, name + 1, "(");
    NewPool made = {.expression = call_span(tokens, name),
                    .has_setters = is_class(maker),
                    .class_body = -1,
                    .constructor = -1};
    int start = made.expression.from;
    if (maker == &BUILDER)
        made.expression.to = builder_end(tokens, name, &(bool){false});
    if (caller >= 0 && returns_pool(tokens, code->parameters - 1))
        made.call = call_span(tokens, caller);
    g_autofree char *label =
        label_of(code, caller < 0 ? made.expression : call_span(tokens, caller));
    CodeReader reader = {.code = *code, .pool = import_add(import, IMPORT_CODE, label)};
    if (!reader.pool)
        return;
    if (is_call && !token_at(tokens, name + 1)->closer) {
        refuse_call(&reader, name + 1, N_("this bracket is never closed; include the whole call"));
        return;
    }
    NOTE(reader.pool, NOTE_VERDICT, N_("The pool that %s builds."),
         caller < 0 ? token_at(tokens, name)->text
                    : tokens_excerpt(tokens, call_span(tokens, caller)).text);
    Call call = call_at(tokens, name);
    if (!class)
        take_trailing_lambda(tokens, &call, &made.expression);
    if (class && is_class(maker))
        enter_subclass(&reader, class, &call, &made);
    maker->read(&reader, &call);
    if (reader.pool->refusal.message)
        return;
    uses_follow(&reader, &made, makes_pool);
    bool is_kotlin_subclass = token_is(tokens, start - 1, ":") && !token_is(tokens, start, "new");
    if (reader.is_spring)
        note_spring_defaults(&reader, name,
                             class ? !is_call
                                   : is_kotlin_subclass || !token_is(tokens, name, maker->name));
    import_finish(reader.pool, reader.prestarts, token_place(tokens, name));
}

// One for each call of the helper that builds it, or else one.
static void read_pools(Import *import, Code code, const Maker *maker, int name)
{
    const Tokens *tokens = code.tokens;
    guint before = import->pools->len;
    int helper = helper_around(&code, call_span(tokens, name).from);
    for (int at = 0; helper >= 0 && at < (int)tokens->list->len && !import->has_more; at++) {
        if (!helper_is_called_at(&code, helper, at))
            continue;
        code.parameters = helper + 1;
        code.arguments = token_is(tokens, at + 1, "(") ? at + 1 : 0;
        read_pool(import, &code, maker, name, at);
    }
    if (import->pools->len == before)
        read_pool(import, &code, maker, name, -1);
}

static void refuse_near_miss(Import *import, const Code *code, int name)
{
    const Tokens *tokens = code->tokens;
    bool is_new = token_is(tokens, name - 1, "new");
    if (!token_is(tokens, name + 1, "(") || names_class(code->names, name) ||
        !(is_new || token_is(tokens, name - 2, "Executors")) || maker_named(tokens, name))
        return;
    Spelling spelling = {.word = token_at(tokens, name)->text};
    for (size_t i = 0; i < G_N_ELEMENTS(MAKERS); i++) {
        if (is_class(&MAKERS[i]) == is_new)
            spelling_consider(&spelling, MAKERS[i].name);
    }
    ImportedPool *pool = spelling.best ? import_add(import, IMPORT_CODE, spelling.word) : NULL;
    if (pool)
        PROBLEM(&pool->refusal, token_place(tokens, name), N_("%s is unknown; did you mean %s?"),
                spelling.word, spelling.best);
}

void import_code(Import *import, const char *text, const Properties *properties)
{
    g_autoptr(Tokens) tokens = tokens_read(text);
    g_autoptr(Names) names = names_read(tokens);
    Code code = {.tokens = tokens, .names = names, .properties = properties};
    g_autoptr(GHashTable) instantiated = g_hash_table_new(NULL, NULL);
    for (int at = 0; at < (int)tokens->list->len; at++) {
        if (token_is(tokens, at, "new"))
            g_hash_table_add(instantiated,
                             (Class *)names_class(names, tokens_name_end(tokens, at + 1)));
    }
    for (int at = 0; at < (int)tokens->list->len && !import->has_more; at++) {
        const Class *class = names_class(names, at);
        bool stands_for_its_pools =
            class && class->name == at && !g_hash_table_contains(instantiated, class);
        const Maker *maker = stands_for_its_pools ? maker_of_class(&code, at) : maker_at(&code, at);
        if (maker)
            read_pools(import, code, maker, at);
        else
            refuse_near_miss(import, &code, at);
    }
}
