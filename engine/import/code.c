// Finds the call that builds a pool in Java code, and the setters that follow it.
#include "engine/base/spelling.h"
#include "engine/forkjoin/forkjoin.h"
#include "engine/import/arguments.h"
#include "engine/import/value.h"

enum { CORE, MAXIMUM, KEEP_ALIVE, UNIT, QUEUE, SIXTH, SEVENTH, MOST_ARGUMENTS };

typedef struct {
    int name; // the token before its opening bracket
    int count;
    TokenSpan arguments[MOST_ARGUMENTS];
} Call;

typedef struct {
    const char *name;
    bool (*read)(CodeReader *reader, const Call *call); // NULL if we have no such executor
} Builder;

// The variable that the call's result is assigned to, or -1.
static int variable_of(const Tokens *tokens, const Call *call)
{
    int at = call->name;
    while (token_is(tokens, at - 1, "."))
        at -= 2;
    at -= token_is(tokens, at - 1, "new");
    if (token_is(tokens, at - 1, ")") && token_is(tokens, at - 3, "("))
        at -= 3;
    return token_is(tokens, at - 1, "=") ? at - 2 : -1;
}

static void argument_prestart(CodeReader *reader, TokenSpan none G_GNUC_UNUSED)
{
    reader->prestarts = true;
}

static void read_setter(CodeReader *reader, int method, bool is_spring)
{
    // Spring's setters are how its pool is built. The JDK's resize one that is already at work.
    static const struct {
        const char *name;
        ArgumentReader *read;
        bool spring_only;
    } setters[] = {
        {"allowCoreThreadTimeOut", argument_core_timeout},
        {"setRejectedExecutionHandler", argument_policy},
        {"setThreadFactory", argument_factory},
        {"prestartAllCoreThreads", argument_prestart},
        {"setCorePoolSize", argument_core, true},
        {"setMaximumPoolSize", NULL},
        {"setKeepAliveTime", NULL},
        {"setMaxPoolSize", argument_max, true},
        {"setQueueCapacity", argument_spring_capacity, true},
        {"setKeepAliveSeconds", argument_keep_alive_seconds, true},
        {"setAllowCoreThreadTimeOut", argument_core_timeout, true},
        {"setThreadNamePrefix", argument_factory, true},
    };
    const Tokens *tokens = reader->tokens;
    int closer = token_at(tokens, method + 1)->closer;
    for (size_t i = 0; i < G_N_ELEMENTS(setters) && closer; i++) {
        if (!token_is(tokens, method, setters[i].name))
            continue;
        if (setters[i].read && (is_spring || !setters[i].spring_only))
            setters[i].read(reader, (TokenSpan){method + 2, closer});
        else
            NOTE(reader->import, NOTE_FACT, N_("the later call %s is left out; try it with set"),
                 tokens_excerpt(tokens, (TokenSpan){method, closer + 1}).text);
    }
}

// Reads the setters called on the new pool, up to the end of its block or its next assignment.
static bool finish(CodeReader *reader, const Call *call, bool is_spring)
{
    enum { MOST_CALLS_READ = 200 };
    const Tokens *tokens = reader->tokens;
    const char *variable = token_at(tokens, variable_of(tokens, call))->text;
    int depth = 0;
    int calls = 0;
    for (int i = call->name; *variable && depth >= 0 && i < (int)tokens->list->len; i++) {
        depth += token_is(tokens, i, "{") - token_is(tokens, i, "}");
        if (!token_is(tokens, i, variable))
            continue;
        if (token_is(tokens, i + 1, "=") || calls++ == MOST_CALLS_READ)
            break;
        if (token_is(tokens, i + 1, "."))
            read_setter(reader, i + 2, is_spring);
    }
    return !reader->problem->message &&
           import_pool(reader->import, &reader->pool, reader->prestarts,
                       token_place(tokens, call->name), reader->problem);
}

static bool read_constructor(CodeReader *reader, const Call *call)
{
    const Tokens *tokens = reader->tokens;
    const TokenSpan *arguments = call->arguments;
    if (call->count < SIXTH || call->count > MOST_ARGUMENTS)
        return PROBLEM(reader->problem, token_place(tokens, call->name),
                       N_("ThreadPoolExecutor takes 5 to 7 arguments, and this call has %s"),
                       number_text(call->count).text);
    Value max = value_of(tokens, arguments[MAXIMUM]);
    reader->pool.max = max.known ? (int)CLAMP(max.number, 1, UNBOUNDED) : UNBOUNDED;
    argument_core(reader, arguments[CORE]);
    if (g_str_equal(tokens_excerpt(tokens, arguments[CORE]).text,
                    tokens_excerpt(tokens, arguments[MAXIMUM]).text))
        reader->pool.max = reader->pool.core;
    else
        argument_max(reader, arguments[MAXIMUM]);
    argument_keep_alive(reader, arguments[KEEP_ALIVE], arguments[UNIT]);
    argument_queue(reader, arguments[QUEUE]);
    for (int i = SIXTH; i < call->count; i++) {
        if (i == SEVENTH || (call->count == SEVENTH && argument_is_policy(reader, arguments[i])))
            argument_policy(reader, arguments[i]);
        else
            argument_factory(reader, arguments[i]);
    }
    return finish(reader, call, false);
}

static bool read_spring(CodeReader *reader, const Call *call)
{
    reader->pool.max = UNBOUNDED;
    NOTE(reader->import, NOTE_FACT,
         N_("what is not set has Spring's default: core 1, keep-alive 60 s, no other limit"));
    return finish(reader, call, true);
}

static bool finish_preset(CodeReader *reader, const Call *call, int factory)
{
    if (call->count > factory)
        argument_factory(reader, call->arguments[factory]);
    return finish(reader, call, false);
}

static bool read_fixed(CodeReader *reader, const Call *call)
{
    reader->pool.core = reader->pool.max =
        argument_size(reader, call->arguments[0], "nThreads", ASSUMED_PROCESSORS);
    reader->pool.keep_alive = duration_fixed(0);
    return finish_preset(reader, call, 1);
}

static bool read_single(CodeReader *reader, const Call *call)
{
    reader->pool.keep_alive = duration_fixed(0);
    return finish_preset(reader, call, 0);
}

static bool read_cached(CodeReader *reader, const Call *call)
{
    reader->pool.core = 0;
    reader->pool.max = UNBOUNDED;
    import_spring_queue(&reader->pool, 0);
    return finish_preset(reader, call, 0);
}

static bool add_fork_join(CodeReader *reader, const Call *call, bool is_async)
{
    int parallelism = ASSUMED_PROCESSORS;
    if (call->count > 0)
        parallelism = argument_size(reader, call->arguments[0], "parallelism", parallelism);
    else
        argument_note_processors(reader);
    if (parallelism < 1 || parallelism > PARALLELISM_LIMIT)
        PROBLEM(reader->problem, token_place(reader->tokens, call->name),
                N_("the parallelism must be from 1 to %s"), number_text(PARALLELISM_LIMIT).text);
    if (reader->problem->message)
        return false;
    import_fork_join(reader->import, parallelism, is_async);
    return true;
}

static bool read_work_stealing(CodeReader *reader, const Call *call)
{
    return add_fork_join(reader, call, true);
}

static bool read_fork_join(CodeReader *reader, const Call *call)
{
    enum { ASYNC_MODE = 3 };
    return add_fork_join(
        reader, call,
        call->count > ASYNC_MODE &&
            token_is(reader->tokens,
                     tokens_definition(reader->tokens, call->arguments[ASYNC_MODE]).from, "true"));
}

static bool read_virtual(CodeReader *reader, const Call *call G_GNUC_UNUSED)
{
    import_virtual(reader->import);
    return true;
}

static const Builder BUILDERS[] = {
    {"ThreadPoolExecutor", read_constructor},
    {"ThreadPoolTaskExecutor", read_spring},
    {"newFixedThreadPool", read_fixed},
    {"newCachedThreadPool", read_cached},
    {"newSingleThreadExecutor", read_single},
    {"newWorkStealingPool", read_work_stealing},
    {"ForkJoinPool", read_fork_join},
    {"newVirtualThreadPerTaskExecutor", read_virtual},
    {"newScheduledThreadPool"},
    {"newSingleThreadScheduledExecutor"},
    {"newThreadPerTaskExecutor"},
    {"ScheduledThreadPoolExecutor"},
};

static const Builder *builder_at(const Tokens *tokens, int at, bool in_subclass)
{
    // A method that is declared here, or called, may be named after the class that it returns.
    bool is_declared = token_at(tokens, at - 1)->kind == TOKEN_WORD &&
                       !token_is(tokens, at - 1, "new") && !token_is(tokens, at - 1, "return");
    if (!token_is(tokens, at + 1, "(") || is_declared)
        return NULL;
    if (token_is(tokens, at, "super"))
        return in_subclass ? &BUILDERS[0] : NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(BUILDERS); i++) {
        if (!token_is(tokens, at, BUILDERS[i].name))
            continue;
        int start = at;
        while (token_is(tokens, start - 1, "."))
            start -= 2;
        bool is_class = g_ascii_isupper(BUILDERS[i].name[0]);
        if (!is_class || token_is(tokens, start - 1, "new") ||
            g_str_equal(token_at(tokens, at)->text, BUILDERS[i].name))
            return &BUILDERS[i];
    }
    return NULL;
}

// Says why, if the text has a call that comes close to building a pool.
static void refuse_near_miss(const Tokens *tokens, Problem *problem)
{
    for (int at = 0; at < (int)tokens->list->len && !problem->message; at++) {
        const char *word = token_at(tokens, at)->text;
        const Builder *builder = builder_at(tokens, at, false);
        if (builder) {
            PROBLEM(problem, token_place(tokens, at),
                    N_("poolscope does not model the executor that %s builds"), builder->name);
        } else if (token_is(tokens, at + 1, "(") &&
                   (token_is(tokens, at - 1, "new") || token_is(tokens, at - 2, "Executors"))) {
            Spelling spelling = {.word = word};
            for (size_t i = 0; i < G_N_ELEMENTS(BUILDERS); i++)
                spelling_consider(&spelling, BUILDERS[i].name);
            if (spelling.best)
                PROBLEM(problem, token_place(tokens, at), N_("%s is unknown; did you mean %s?"),
                        word, spelling.best);
        }
    }
}

static void note_other_pool(Import *import, const Tokens *tokens, int name, int number)
{
    int variable = variable_of(tokens, &(Call){.name = name});
    TokenSpan call = {variable >= 0 ? variable : name,
                      MAX(token_at(tokens, name + 1)->closer, name) + 1};
    NOTE(import, NOTE_FACT, N_("another pool, which import --pick %s reads: %s"),
         number_text(number).text, tokens_excerpt(tokens, call).text);
}

bool import_code(Import *import, const char *text, Problem *problem)
{
    g_autoptr(Tokens) tokens = tokens_read(text);
    const Builder *picked = NULL;
    Call call = {0};
    int pools = 0;
    bool in_subclass = false;
    for (int at = 0; at < (int)tokens->list->len; at++) {
        if (token_is(tokens, at, "extends"))
            in_subclass = token_is(tokens, tokens_name_end(tokens, at + 1), BUILDERS[0].name);
        const Builder *builder = builder_at(tokens, at, in_subclass);
        if (!builder || !builder->read)
            continue;
        if (++pools == import->pick) {
            picked = builder;
            call.name = at;
        } else if (pools <= MOST_OTHERS_NAMED) {
            note_other_pool(import, tokens, at, pools);
        }
    }
    if (pools > 0 && !import_can_pick(import, pools, problem))
        return false;
    if (!picked) {
        refuse_near_miss(tokens, problem);
        return false;
    }
    if (!token_at(tokens, call.name + 1)->closer)
        return PROBLEM(problem, token_place(tokens, call.name + 1),
                       N_("this bracket is never closed; include the whole call"));
    import->kind = IMPORT_CODE;
    call.count = tokens_arguments(tokens, call.name + 1, call.arguments, MOST_ARGUMENTS);
    NOTE(import, NOTE_VERDICT, N_("The pool that %s builds."), picked->name);
    if (pools > 1)
        NOTE(import, NOTE_VERDICT, N_("The code builds %s pools, and this is number %s."),
             number_text(pools).text, number_text(import->pick).text);
    CodeReader reader = {
        .tokens = tokens, .import = import, .problem = problem, .pool = import_plain_pool(1)};
    return picked->read(&reader, &call);
}
