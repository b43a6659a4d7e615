#include "lessons/study/exercise.h"

#include "lessons/player/verify.h"

#include <stdlib.h>
#include <string.h>

// Each answer gets so many draws in turn to be the right one, so rare outcomes come up too.
enum { DRAWS_AN_ANSWER = 8, MOST_DRAWS = 5000 };

static const char HEADER[] = "---\n", ANSWER[] = "\n- [ ] ";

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

TopicSet exercise_topics_of(const CourseEntry *entry)
{
    BuiltinFolder folder = topic_files();
    TopicSet topics = 0;
    for (size_t i = 0; entry->kind == KIND_LESSON && i < folder.count; i++) {
        const char *text = folder.files[i].text;
        g_autofree char *line = g_strndup(text, strcspn(text, "\n"));
        g_auto(GStrv) words = g_strsplit(line, " ", -1);
        if (g_strv_contains((const char *const *)words, entry->name))
            topics |= topic_bit(i);
    }
    return topics;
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

static long sum_of(GHashTable *values, const char *sum)
{
    long total = 0;
    while (*sum) {
        int sign = *sum == '-' ? -1 : 1;
        sum += strspn(sum, "+-");
        g_autofree char *term = g_strndup(sum, strcspn(sum, "+-"));
        total += sign * strtol(g_ascii_isdigit(*term) ? term : g_hash_table_lookup(values, term),
                               NULL, 10);
        sum += strlen(term);
    }
    return total;
}

static char *draw_value(GHashTable *values, const char *rule, Random *random)
{
    g_auto(GStrv) parts = g_strsplit(rule, strchr(rule, '|') ? "|" : "..", -1);
    if (strchr(rule, '|'))
        return g_strdup(parts[random_below(random, g_strv_length(parts))]);
    long least = sum_of(values, parts[0]), most = sum_of(values, parts[1]);
    return g_strdup_printf("%ld", least + random_below(random, (uint32_t)(most - least + 1)));
}

static GHashTable *draw_values(const char *template, Random *random)
{
    GHashTable *values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autofree char *rules = g_strndup(template, (gsize)(strstr(template, HEADER) - template));
    g_auto(GStrv) lines = g_strsplit(rules, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) sides = g_strsplit(*line, " = ", 2);
        if (g_strv_length(sides) == 2)
            g_hash_table_insert(values, g_strdup(sides[0]), draw_value(values, sides[1], random));
    }
    return values;
}

static char *fill_blanks(const char *text, GHashTable *values)
{
    GString *filled = g_string_new(NULL);
    for (const char *brace; (brace = strchr(text, '{')); text = strchr(brace, '}') + 1) {
        g_string_append_len(filled, text, brace - text);
        g_autofree char *blank = g_strndup(brace + 1, strcspn(brace + 1, "}"));
        if (g_hash_table_contains(values, blank))
            g_string_append(filled, g_hash_table_lookup(values, blank));
        else
            g_string_append_printf(filled, "%ld", sum_of(values, blank));
    }
    return g_string_free(g_string_append(filled, text), FALSE);
}

typedef struct {
    GHashTable *values;
    int order[ANSWER_LIMIT];
    int right; // among the shuffled answers
} Draw;

// The text before the answers, and then each answer. The last ends with the rest of the text.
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
        g_string_append_printf(text, "\n- [%c] %s", i == draw->right ? 'x' : ' ',
                               parts[1 + draw->order[i]]);
    g_string_append_printf(text, "\n%s", rest);
    return fill_blanks(text->str, draw->values);
}

static bool is_fair(const char *text)
{
    g_autoptr(Lesson) lesson = lesson_parse(text, strlen(text), &(Problem){0});
    if (!lesson)
        return false;
    const Question *question = &lesson->sections[0].question;
    for (int i = 0; i < question->answer_count; i++)
        for (int j = 0; j < i; j++)
            if (g_str_equal(question->answers[i].text, question->answers[j].text))
                return false;
    g_auto(Verdict) verdict = verify_lesson(lesson, NULL, NULL);
    return verdict.problems->len == 0;
}

static LessonFile make_exercise(const BuiltinFile *topic, Random *random)
{
    g_auto(GStrv) parts = split_at_answers(topic->text);
    int count = (int)g_strv_length(parts) - 1;
    Draw draw = {0};
    exercise_shuffle(random, draw.order, count);
    int first = (int)random_below(random, (uint32_t)count);
    for (int tries = 0; tries < MOST_DRAWS; tries++) {
        g_autoptr(GHashTable) values = draw_values(topic->text, random);
        draw.values = values;
        draw.right = (first + tries / DRAWS_AN_ANSWER) % count;
        g_autofree char *text = write_exercise(topic->text, &draw);
        if (!is_fair(text))
            continue;
        g_autofree char *twin = g_strconcat("lessons/content/drill/zh/", builtin_name(topic), NULL);
        return (LessonFile){.path = g_strdup(topic->path),
                            .text = g_steal_pointer(&text),
                            .translated_text = write_exercise(builtin_find(twin)->text, &draw)};
    }
    g_error("%s never has exactly one true answer", topic->path);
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
