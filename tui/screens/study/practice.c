#include "tui/screens/study/practice.h"

#include "lessons/study/path.h"
#include "tui/screens/study/tracking.h"
#include "tui/stage/stage.h"
#include "tui/text/i18n.h"

typedef struct {
    // Of LessonFile: a whole lesson of the course, which stands for a variant of it, or a teacher's
    // file cut down to a question and its outcome.
    GArray *questions;
    guint shown; // from 1
} Review;

static LessonFile fresh_variant(const CourseEntry *entry)
{
    return exercise_deal(&(Dealer){.random = random_seeded((uint64_t)g_get_real_time()),
                                   .topics = exercise_topics_of(entry)});
}

static void record_variant(void *self G_GNUC_UNUSED, LessonStop stop, bool right)
{
    const CourseEntry *entry = exercise_lesson(stop.file);
    g_autofree char *key = entry && !stage_presenting() ? progress_entry_key(entry) : NULL;
    tracking_record((ProgressUpdate){.kind = PROGRESS_DRILLED, .lesson = key, .right = right});
}

static char *variant_label(void *self G_GNUC_UNUSED, const LessonFile *file G_GNUC_UNUSED)
{
    return g_strdup(_("a fresh question"));
}

void practice_open_variant(const CourseEntry *entry)
{
    lesson_screen_show(fresh_variant(entry), (LessonOptions){.hooks = {.answered = record_variant,
                                                                       .label = variant_label}});
}

// The file, if it is a teacher's and has missed questions.
static LessonFile file_with_misses(const char *key)
{
    g_auto(LessonFile) file =
        progress_score(key).missed ? progress_lesson_file(key) : (LessonFile){0};
    return file.entry ? (LessonFile){0} : lesson_file_copy(&file);
}

static void add_missed(GArray *questions, const char *key)
{
    g_auto(LessonFile) file = file_with_misses(key);
    g_autoptr(Lesson) lesson = file.path ? lesson_file_peek(&file) : NULL;
    g_autoptr(GArray) answers = progress_answers(key, lesson);
    for (guint i = 0; lesson && i < answers->len; i++) {
        const AnswerRecord *answer = &g_array_index(answers, AnswerRecord, i);
        if (!answer->missed)
            continue;
        if (answer->section < 0 || !lesson->sections[answer->section].question.text) {
            progress_note((ProgressUpdate){
                .kind = PROGRESS_QUESTION_GONE, .lesson = key, .stop = answer->stop});
            continue;
        }
        LessonFile part = lesson_file_copy(&file);
        part.first_section = answer->section;
        part.end_section = answer->section + 2;
        g_array_append_val(questions, part);
    }
}

static GArray *due_questions(void)
{
    GArray *questions = g_array_new(FALSE, FALSE, sizeof(LessonFile));
    g_array_set_clear_func(questions, (GDestroyNotify)lesson_file_clear);
    CourseList lessons = course_list(KIND_LESSON);
    for (int i = 0; i < lessons.count; i++) {
        if (path_is_due(&lessons.entries[i])) {
            LessonFile file = lesson_file_built_in(&lessons.entries[i]);
            g_array_append_val(questions, file);
        }
    }
    g_autoptr(GPtrArray) keys = progress_lessons();
    for (guint i = 0; i < keys->len; i++)
        add_missed(questions, keys->pdata[i]);
    progress_save();
    return questions;
}

// From the scores alone, so that the home screen need not read any lesson.
int practice_due_count(void)
{
    g_autoptr(GPtrArray) keys = progress_lessons();
    int due = path_tally(course_order(KIND_LESSON)).due;
    for (guint i = 0; i < keys->len; i++) {
        g_auto(LessonFile) file = file_with_misses(keys->pdata[i]);
        due += file.path ? progress_score(keys->pdata[i]).missed : 0;
    }
    return due;
}

static LessonFile question_at(const Review *review, guint index)
{
    if (index >= review->questions->len)
        return (LessonFile){0};
    const LessonFile *file = &g_array_index(review->questions, LessonFile, index);
    return file->entry ? fresh_variant(file->entry) : lesson_file_copy(file);
}

static void record_review(void *self, LessonStop stop, bool right)
{
    if (stop.file->text)
        record_variant(self, stop, right);
    else
        tracking_hooks().answered(self, stop, right);
}

static LessonFile next_question(void *self, const LessonFile *file G_GNUC_UNUSED)
{
    Review *review = self;
    return question_at(review, ++review->shown);
}

static char *review_label(void *self, const LessonFile *file G_GNUC_UNUSED)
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
    g_autoptr(GArray) questions = due_questions();
    if (questions->len == 0)
        return false;
    Review *review = g_new(Review, 1);
    *review = (Review){.questions = g_steal_pointer(&questions)};
    LessonHooks hooks = {.self = review,
                         .answered = record_review,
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

static void count_answer(void *self, LessonStop stop, bool right)
{
    Drill *drill = self;
    drill->answered++;
    drill->right += right;
    record_variant(self, stop, right);
}

static char *drill_label(void *self, const LessonFile *file G_GNUC_UNUSED)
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
