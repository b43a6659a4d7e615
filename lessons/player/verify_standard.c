// What the built-in course asks of a lesson, besides being true.
#include "lessons/player/verify.h"
#include "lessons/player/verify_mend.h"

enum { LEAST_PREDICTIONS = 2 };

static void require(Verdict *verdict, bool met, Place place, const char *complaint)
{
    if (!met)
        PROBLEM(verdict_add(verdict), place, complaint);
}

static void verify_section_standard(const Section *section, Verdict *verdict)
{
    const Question *question = &section->question;
    for (int i = 0; i < question->answer_count; i++)
        require(verdict, question->answers[i].is_right || question->answers[i].reply,
                question->answers[i].place, N_("the course replies to each wrong answer"));
    if (section->kind == SECTION_TASK)
        require(verdict, section->hints->len > 0 && section->why->len > 0, section->place,
                N_("a task of the course has a \"> Hint:\" and a \"> Why:\""));
}

void verify_standard(const Lesson *lesson, bool is_incident, Verdict *verdict)
{
    const Place top = {1, 1};
    bool has_task = false;
    int predictions = 0;
    for (int i = 0; i < lesson->section_count; i++) {
        verify_section_standard(&lesson->sections[i], verdict);
        if (lesson->sections[i].is_mend)
            verify_mend_standard(lesson, i, verdict);
        has_task |= lesson->sections[i].kind == SECTION_TASK;
        predictions += lesson->sections[i].question.answers[0].means != NULL;
    }
    require(verdict, lesson->translation, top, N_("the course is in English and Chinese"));
    if (lesson_is_challenge(lesson))
        return;
    const Section *last = &lesson->sections[lesson->section_count - 1];
    require(verdict, *lesson->header.chapter && *lesson->header.keywords, top,
            N_("a lesson of the course has a \"chapter:\" and \"keywords:\""));
    require(verdict, !is_incident || predictions > 0, top,
            N_("an incident has a question whose answers have a `means: …`"));
    require(verdict, is_incident || predictions >= LEAST_PREDICTIONS, top,
            N_("a lesson of the course has two predictions whose answers have a `means: …`"));
    require(verdict, has_task, top, N_("a lesson of the course has a task"));
    require(verdict, last->kind == SECTION_RECAP && last->prose->len && last->interview->len,
            last->place,
            N_("a lesson of the course ends with \"## Recap\": Java, and an \"> Interview:\""));
}
