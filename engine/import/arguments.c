#include "engine/import/arguments.h"

#include "engine/base/spelling.h"

enum { STAND_IN_CORE = 4, STAND_IN_CAPACITY = 100 };

static void argument_doubt(CodeReader *reader, TokenSpan argument, PoolOptions options,
                           const char *parameter)
{
    DOUBT(reader->pool, options, N_("%s is %s, which this text does not settle"), parameter,
          tokens_excerpt(reader->code.tokens, argument).text);
}

void argument_doubt_processors(CodeReader *reader, PoolOptions options, const char *parameter)
{
    DOUBT(reader->pool, options,
          N_("%s depends on availableProcessors(), and so on the machine; %s processors stand in"),
          parameter, number_text(ASSUMED_PROCESSORS).text);
}

static void doubt_value(CodeReader *reader, TokenSpan argument, PoolOptions options,
                        const char *parameter, const Value *value, const char *guess)
{
    if (*value->key)
        import_doubt_setting(reader->pool, options, parameter, value->key,
                             value->certainty == VALUE_GUESSED ? guess : NULL);
    else if (value->counts_processors && value->certainty == VALUE_GUESSED)
        argument_doubt_processors(reader, options, parameter);
    else if (value->certainty != VALUE_KNOWN)
        argument_doubt(reader, argument, options, parameter);
}

static Value read_value(CodeReader *reader, TokenSpan argument, PoolOptions options,
                        const char *parameter)
{
    Value value = value_of(&reader->code, argument);
    doubt_value(reader, argument, options, parameter, &value, number_text(value.number).text);
    return value;
}

int argument_number(CodeReader *reader, TokenSpan argument, PoolOptions options,
                    const char *parameter, int stand_in)
{
    const Tokens *tokens = reader->code.tokens;
    Value value = read_value(reader, argument, options, parameter);
    bool fits = value.number == (int)value.number;
    if (value.certainty == VALUE_KNOWN && !fits)
        PROBLEM(&reader->pool->refusal, token_place(tokens, argument.from),
                N_("%s does not fit in a Java int"), tokens_excerpt(tokens, argument).text);
    return value.certainty != VALUE_UNKNOWN && fits ? (int)value.number : stand_in;
}

void argument_core(CodeReader *reader, TokenSpan argument)
{
    reader->pool->spec.core =
        argument_number(reader, argument, OPT_CORE, "corePoolSize", STAND_IN_CORE);
}

void argument_max(CodeReader *reader, TokenSpan argument)
{
    PoolSpec *spec = &reader->pool->spec;
    spec->max = argument_number(reader, argument, OPT_MAX,
                                reader->is_spring ? "maxPoolSize" : "maximumPoolSize",
                                CLAMP(spec->core, STAND_IN_CORE, UNBOUNDED / 2) * 2);
}

static void read_keep_alive(CodeReader *reader, TokenSpan count, Nanos unit, const char *parameter)
{
    Value value = read_value(reader, count, OPT_KEEP_ALIVE, parameter);
    if (value.certainty != VALUE_UNKNOWN)
        import_keep_alive(reader->pool, value.number, unit);
}

void argument_keep_alive_seconds(CodeReader *reader, TokenSpan argument)
{
    read_keep_alive(reader, argument, SECOND, "keepAliveSeconds");
}

void argument_refuse_misspelt(CodeReader *reader, int word, const char *owner, const char *meant)
{
    const Tokens *tokens = reader->code.tokens;
    if (meant && token_is(tokens, word - 2, owner) && !token_is(tokens, word, meant))
        PROBLEM(&reader->pool->refusal, token_place(tokens, word),
                N_("%s has no %s; did you mean %s?"), owner, token_at(tokens, word)->text, meant);
}

void argument_keep_alive(CodeReader *reader, TokenSpan count, TokenSpan unit)
{
    const Tokens *tokens = reader->code.tokens;
    TokenSpan value = value_definition(&reader->code, unit);
    int constant = tokens_name_end(tokens, value.from);
    const Variable *variable = names_variable(reader->code.names, value);
    bool is_constant = constant == value.to - 1 && (!variable || variable->name < 0);
    Nanos length = is_constant ? value_time_unit(tokens, constant) : 0;
    if (!length) {
        Spelling spelling = {.word = token_at(tokens, constant)->text};
        for (const TimeUnit *known = TIME_UNITS; known->name && is_constant; known++)
            spelling_consider(&spelling, known->name);
        argument_refuse_misspelt(reader, constant, "TimeUnit", spelling.best);
        argument_doubt(reader, unit, OPT_KEEP_ALIVE, "unit");
    }
    read_keep_alive(reader, count, length ? length : SECOND, "keepAliveTime");
}

int argument_maker(const CodeReader *reader, TokenSpan argument)
{
    const Tokens *tokens = reader->code.tokens;
    int from = value_definition(&reader->code, argument).from;
    return tokens_name_end(tokens, from + token_is(tokens, from, "new"));
}

bool argument_is_plain_call(const CodeReader *reader, TokenSpan argument)
{
    const Code *code = &reader->code;
    int name = argument_maker(reader, argument);
    TokenSpan value = value_definition(code, argument);
    // A method of the user's, such as linkedBlockingQueue(), may be named after any class.
    bool is_library = token_is(code->tokens, value.from, "new") ||
                      token_in(code->tokens, name - 2, "Queues Executors") ||
                      g_ascii_isupper(token_at(code->tokens, name)->text[0]);
    return is_library && token_is(code->tokens, name + 1, "(") &&
           tokens_skip(code->tokens, name + 1) == value.to && !names_class(code->names, name) &&
           names_method(code->names, name) < 0;
}

static void doubt_queue(CodeReader *reader, TokenSpan argument, int name)
{
    const Tokens *tokens = reader->code.tokens;
    TokenSpan value = value_definition(&reader->code, argument);
    TokenSpan all = tokens_inside(tokens, -1);
    if (names_variable(reader->code.names, value))
        argument_doubt(reader, argument, OPT_QUEUE, "workQueue");
    else
        DOUBT(reader->pool, OPT_QUEUE, N_("the queue is %s, whose rules are not known here"),
              tokens_excerpt(tokens, value).text);
    if (token_is(tokens, name, "PriorityBlockingQueue") &&
        argument_is_plain_call(reader, argument) &&
        tokens_arguments(tokens, name + 1, NULL, 0) < 2 &&
        tokens_find(tokens, all, "newTaskFor") < 0 && tokens_find(tokens, all, "submit") >= 0)
        NOTE(reader->pool, NOTE_FACT,
             N_("submit() wraps each task in a FutureTask, which is not Comparable, so the first "
                "one that goes to a PriorityBlockingQueue throws ClassCastException; use "
                "execute()"));
}

void argument_queue(CodeReader *reader, TokenSpan argument)
{
    static const struct {
        const char *names;
        QueueKind kind;
        bool grows_first; // if it is tied to its pool, which is not followed
    } classes[] = {
        {"LinkedBlockingQueue LinkedBlockingDeque newLinkedBlockingQueue newLinkedBlockingDeque",
         QUEUE_LINKED},
        {"ArrayBlockingQueue newArrayBlockingQueue", QUEUE_ARRAY},
        {"SynchronousQueue newSynchronousQueue", QUEUE_SYNC},
        {"TaskQueue GrowFirstQueue", QUEUE_LINKED, true},
    };
    const Tokens *tokens = reader->code.tokens;
    int name = argument_maker(reader, argument);
    size_t i = 0;
    while (i < G_N_ELEMENTS(classes) && !token_in(tokens, name, classes[i].names))
        i++;
    bool is_listed = i < G_N_ELEMENTS(classes) && token_is(tokens, name + 1, "(");
    if (!is_listed || classes[i].grows_first || !argument_is_plain_call(reader, argument))
        doubt_queue(reader, argument, name);
    PoolSpec *spec = &reader->pool->spec;
    if (!is_listed) {
        // A run would blame a stand-in with no limit for what the real queue may not do.
        if (!token_in(tokens, name, "PriorityBlockingQueue LinkedTransferQueue"))
            spec->capacity = STAND_IN_CAPACITY;
        return;
    }
    TokenSpan first;
    bool has_argument = tokens_arguments(tokens, name + 1, &first, 1) > 0;
    spec->queue = classes[i].kind;
    spec->grows_first = classes[i].grows_first;
    if (spec->queue != QUEUE_SYNC && has_argument)
        spec->capacity = argument_number(reader, first, OPT_QUEUE, "capacity", STAND_IN_CAPACITY);
    else if (spec->queue != QUEUE_LINKED)
        spec->capacity = 0;
    if (spec->queue == QUEUE_SYNC && has_argument &&
        argument_number(reader, first, OPT_QUEUE, "fair", false))
        DOUBT(reader->pool, OPT_QUEUE,
              N_("a fair SynchronousQueue serves the oldest idle worker; the default one, which "
                 "serves the newest, stands in"));
}

void argument_spring_capacity(CodeReader *reader, TokenSpan argument)
{
    import_spring_queue(&reader->pool->spec, argument_number(reader, argument, OPT_QUEUE,
                                                             "queueCapacity", STAND_IN_CAPACITY));
}

void argument_core_timeout(CodeReader *reader, TokenSpan argument)
{
    reader->pool->spec.core_times_out =
        argument_number(reader, argument, OPT_CORE_TIMEOUT, "allowCoreThreadTimeOut", false);
}

void argument_daemon(CodeReader *reader, TokenSpan argument)
{
    reader->pool->spec.daemon = argument_number(reader, argument, OPT_DAEMON, "daemon", false);
}

void argument_prefix(CodeReader *reader, TokenSpan argument)
{
    Value value;
    g_autofree char *prefix = value_string(&reader->code, argument, &value);
    doubt_value(reader, argument, OPT_NAME, "threadNamePrefix", &value, prefix);
    if (prefix)
        import_name(reader->pool, prefix);
}
