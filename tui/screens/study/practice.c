#include "tui/screens/study/practice.h"

#include "tui/screens/study/tracking.h"
#include "tui/text/i18n.h"

typedef struct {
    GArray *questions; // of LessonFile, each cut down to a question and its outcome
    guint shown;       // from 1
} Review;

static void add_missed(GArray *questions, const char *key)
{
    g_auto(LessonFile) file =
        progress_score(key).missed ? progress_lesson_file(key) : (LessonFile){0};
    g_autoptr(Lesson) lesson = file.path ? lesson_file_peek(&file) : NULL;
    g_autoptr(GArray) answers = progress_answers(key, lesson);
    for (guint i = 0; lesson && i < answers->len; i++) {
        const AnswerRecord *answer = &g_array_index(answers, AnswerRecord, i);
        if (!answer->missed)
            continue;
        if (answer->section < 0 || !lesson->sections[answer->section].question.text) {
            progress_note((Deed){.kind = DEED_EXCUSED, .lesson = key, .stop = answer->stop});
            continue;
        }
        LessonFile part = lesson_file_copy(&file);
        part.first_section = answer->section;
        part.end_section = answer->section + 2;
        g_array_append_val(questions, part);
    }
}

static GArray *missed_questions(void)
{
    GArray *questions = g_array_new(FALSE, FALSE, sizeof(LessonFile));
    g_array_set_clear_func(questions, (GDestroyNotify)lesson_file_clear);
    g_autoptr(GPtrArray) keys = progress_lessons();
    for (guint i = 0; i < keys->len; i++)
        add_missed(questions, keys->pdata[i]);
    progress_save();
    return questions;
}

// From the scores alone, so that the home screen need not read any lesson.
int practice_missed_count(void)
{
    g_autoptr(GPtrArray) keys = progress_lessons();
    int missed = 0;
    for (guint i = 0; i < keys->len; i++) {
        int own = progress_score(keys->pdata[i]).missed;
        g_auto(LessonFile) file = own ? progress_lesson_file(keys->pdata[i]) : (LessonFile){0};
        missed += file.path ? own : 0;
    }
    return missed;
}

static LessonFile question_at(const Review *review, guint index)
{
    return index < review->questions->len
               ? lesson_file_copy(&g_array_index(review->questions, LessonFile, index))
               : (LessonFile){0};
}

static LessonFile next_question(void *self, const LessonFile *file G_GNUC_UNUSED)
{
    Review *review = self;
    return question_at(review, ++review->shown);
}

static char *review_label(void *self)
{
    const Review *review = self;
    return g_strdup_printf(_("review %u/%u"), review->shown, review->questions->len);
}

static void review_free(void *self)
{
    g_array_unref(((Review *)self)->questions);
    g_free(self);
}

bool practice_open_review(void)
{
    progress_refresh();
    g_autoptr(GArray) questions = missed_questions();
    if (questions->len == 0)
        return false;
    Review *review = g_new(Review, 1);
    *review = (Review){.questions = g_steal_pointer(&questions)};
    LessonHooks hooks = {.self = review,
                         .answered = tracking_hooks().answered,
                         .next = next_question,
                         .label = review_label,
                         .closed = review_free};
    lesson_screen_show(question_at(review, 0),
                       (LessonOptions){.next_label = N_("next question"), .hooks = hooks});
    return true;
}

typedef struct {
    Dealer dealer;
    int answered, right;
} Drill;

static LessonFile next_exercise(void *self, const LessonFile *file G_GNUC_UNUSED)
{
    return exercise_deal(&((Drill *)self)->dealer);
}

static void count_answer(void *self, LessonStop stop G_GNUC_UNUSED, bool right)
{
    Drill *drill = self;
    drill->answered++;
    drill->right += right;
    tracking_record((Deed){.kind = DEED_DRILLED, .right = right});
}

static char *drill_label(void *self)
{
    const Drill *drill = self;
    return g_strdup_printf(_("%d of %d right"), drill->right, drill->answered);
}

void practice_open_drill(uint64_t seed, TopicSet topics)
{
    Drill *drill = g_new(Drill, 1);
    *drill = (Drill){.dealer = {.random = random_seeded(seed), .topics = topics}};
    LessonHooks hooks = {.self = drill,
                         .answered = count_answer,
                         .next = next_exercise,
                         .label = drill_label,
                         .closed = g_free};
    lesson_screen_show(exercise_deal(&drill->dealer),
                       (LessonOptions){.next_label = N_("next question"), .hooks = hooks});
}
