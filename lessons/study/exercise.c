#include "lessons/study/exercise.h"

#include "lessons/player/player.h"
#include "lessons/study/variables.h"

#include <string.h>

// Each answer gets so many draws in turn to be the right one, so rare outcomes come up too.
enum { DRAWS_AN_ANSWER = 12, MOST_DRAWS = 5000 };

static const char HEADER[] = "---\n", ANSWER[] = "\n- [", MARK[] = "?] ";

typedef unsigned AnswerSet;

static BuiltinFolder topic_files(void)
{
    return builtin_folder("lessons/content/drill/en");
}

static TopicSet topic_bit(size_t topic)
{
    return (TopicSet)1 << topic;
}

TopicSet exercise_all_topics(void)
{
    return topic_bit(topic_files().count) - 1;
}

static char *lesson_name_in(const char *path)
{
    const char *name = strrchr(path, '/') + 1;
    return g_strndup(name, strcspn(name, "."));
}

TopicSet exercise_topics_of(const CourseEntry *entry)
{
    BuiltinFolder folder = topic_files();
    TopicSet topics = 0;
    for (size_t i = 0; i < folder.count; i++) {
        g_autofree char *name = lesson_name_in(folder.files[i].path);
        if (g_str_equal(name, entry->name))
            topics |= topic_bit(i);
    }
    return topics;
}

const CourseEntry *exercise_lesson(const LessonFile *exercise)
{
    g_autofree char *name = lesson_name_in(exercise->path);
    return course_find(name);
}

char *exercise_skill(const CourseEntry *entry, Language language)
{
    g_autofree char *path =
        g_strdup_printf("lessons/content/drill/%s/%s.md.in", language_code(language), entry->name);
    const BuiltinFile *topic = builtin_find(path);
    if (!topic)
        return NULL;
    LessonHeader header;
    header_read(&header, strstr(topic->text, HEADER), &(Problem){0});
    char *skill = g_steal_pointer(&header.summary);
    header_clear(&header);
    return skill;
}

void exercise_shuffle(Random *random, int *order, int count)
{
    for (int i = 0; i < count; i++) {
        uint32_t other = random_below(random, (uint32_t)i + 1);
        order[i] = i;
        order[i] = order[other];
        order[other] = i;
    }
}

typedef struct {
    Variables *variables;
    int order[ANSWER_LIMIT]; // for each place on screen, an answer of the topic
    AnswerSet right;         // by place on screen
} Draw;

// The text before the answers, and then each answer from its mark on. The last ends with the rest
// of the text.
static char **split_at_answers(const char *template)
{
    return g_strsplit(strstr(template, HEADER), ANSWER, -1);
}

static char *write_exercise(const char *template, const Draw *draw)
{
    g_auto(GStrv) parts = split_at_answers(template);
    int count = (int)g_strv_length(parts) - 1;
    g_autoptr(GString) text = g_string_new(parts[0]);
    char *rest = strstr(parts[count], "\n\n");
    *rest++ = '\0';
    for (int i = 0; i < count; i++)
        g_string_append_printf(text, "\n- [%c] %s", draw->right >> i & 1 ? 'x' : ' ',
                               parts[1 + draw->order[i]] + strlen(MARK));
    g_string_append_printf(text, "\n%s", rest);
    return variables_fill(draw->variables, text->str);
}

typedef struct {
    const Lesson *lesson;
    AnswerSet true_answers;
    bool claims_hold;
} Trial;

static void observe(void *context, int section, Session *session G_GNUC_UNUSED, Watch *watch)
{
    Trial *trial = context;
    const Section *stop = &trial->lesson->sections[section];
    for (guint i = 0; i < stop->claims->len; i++)
        trial->claims_hold &= watch_holds(watch, stop->claims->pdata[i]);
    for (int i = 0; section > 0 && i < stop[-1].question.answer_count; i++)
        trial->true_answers |= (AnswerSet)watch_holds(watch, stop[-1].question.answers[i].means)
                               << i;
}

static bool has_equal_answers(const Question *question)
{
    for (int i = 0; i < question->answer_count; i++)
        for (int j = 0; j < i; j++)
            if (g_str_equal(question->answers[i].text, question->answers[j].text))
                return true;
    return false;
}

// None if the draw makes no fair question.
static AnswerSet true_answers(const char *template, const Draw *draw)
{
    g_autofree char *text = write_exercise(template, draw);
    g_autoptr(Lesson) lesson = lesson_parse(text, strlen(text), &(Problem){0});
    if (!lesson || has_equal_answers(&lesson->sections[0].question))
        return 0;
    Trial trial = {.lesson = lesson, .claims_hold = true};
    g_autofree Position *positions = player_locate(lesson, observe, &trial, &(Problem){0});
    AnswerSet answers = trial.true_answers;
    bool is_clear = lesson->sections[0].question.kind == ASK_SEVERAL || !(answers & (answers - 1));
    return positions && trial.claims_hold && is_clear ? answers : 0;
}

// Tracks, and a list to tick, have an order of their own.
static void arrange_answers(Draw *draw, const char *opening, int count, Random *random)
{
    if (!strstr(opening, "\nask: ")) {
        exercise_shuffle(random, draw->order, count);
        return;
    }
    for (int i = 0; i < count; i++)
        draw->order[i] = i;
}

static LessonFile make_exercise(const BuiltinFile *topic, Random *random)
{
    g_auto(GStrv) parts = split_at_answers(topic->text);
    int count = (int)g_strv_length(parts) - 1;
    Draw draw = {0};
    arrange_answers(&draw, parts[0], count, random);
    int candidates[ANSWER_LIMIT], candidate_count = 0;
    for (int i = 0; i < count; i++)
        if (g_str_has_prefix(parts[1 + draw.order[i]], MARK))
            candidates[candidate_count++] = i;

    g_autofree char *rules =
        g_strndup(topic->text, (gsize)(strstr(topic->text, HEADER) - topic->text));
    int first = (int)random_below(random, (uint32_t)candidate_count);
    for (int tries = 0; candidate_count && tries < MOST_DRAWS; tries++) {
        g_autoptr(Variables) variables = variables_draw(rules, random);
        AnswerSet wanted = 1U << candidates[(first + tries / DRAWS_AN_ANSWER) % candidate_count];
        draw.variables = variables;
        draw.right = wanted;
        draw.right = true_answers(topic->text, &draw);
        if (!(draw.right & wanted))
            continue;
        g_autofree char *twin = g_strconcat("lessons/content/drill/zh/", builtin_name(topic), NULL);
        return (LessonFile){.path = g_strdup(topic->path),
                            .text = write_exercise(topic->text, &draw),
                            .translated_text = write_exercise(builtin_find(twin)->text, &draw)};
    }
    g_error("%s never makes a fair question", topic->path);
}

LessonFile exercise_deal(Dealer *dealer)
{
    BuiltinFolder folder = topic_files();
    if (!(dealer->topics & ~dealer->dealt))
        dealer->dealt = 0;
    size_t topic;
    do
        topic = random_below(&dealer->random, (uint32_t)folder.count);
    while (!(dealer->topics & ~dealer->dealt & topic_bit(topic)));
    dealer->dealt |= topic_bit(topic);
    return make_exercise(&folder.files[topic], &dealer->random);
}
