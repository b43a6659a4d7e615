#include "lessons/format/lesson.h"

#include "engine/base/source.h"
#include "engine/interpreter/header.h"
#include "lessons/builtin/chosen_jdk.h"
#include "lessons/format/gaps.h"
#include "lessons/format/jdk_text.h"
#include "lessons/format/section.h"

#include <string.h>

enum { SECTION_LEVEL = 2 };

typedef struct {
    Lesson *lesson;
    const Lesson *original; // when a translation is read
    const Block *document;
    TraceHeader *header; // of the latest scenario
    Problem *problem;
} Loader;

void lesson_free(Lesson *lesson)
{
    if (!lesson)
        return;
    header_clear(&lesson->header);
    for (int i = 0; i < lesson->section_count; i++)
        section_clear(&lesson->sections[i]);
    g_free(lesson->sections);
    lesson_free(lesson->translation);
    g_free(lesson);
}

const Lesson *lesson_words(const Lesson *lesson, Language language)
{
    return lesson->translation && language == LANGUAGE_ZH ? lesson->translation : lesson;
}

bool lesson_is_challenge(const Lesson *lesson)
{
    return lesson->sections[0].kind == SECTION_TASK && !lesson->sections[0].is_mend;
}

static Scenario *parse_scenario(const Lesson *lesson, Excerpt pool, Problem *problem)
{
    Scenario *scenario =
        scenario_parse_from(pool.text, strlen(pool.text), pool.place.line, problem);
    if (scenario)
        scenario_prefer_jdk(scenario, lesson->jdk);
    return scenario;
}

Scenario *lesson_scenario(const Lesson *lesson, int section, Problem *problem)
{
    return parse_scenario(lesson, lesson->sections[lesson->sections[section].pool_section].pool,
                          problem);
}

Scenario *lesson_mended_scenario(const Lesson *lesson, int section, Picks picks, Problem *problem)
{
    const Section *task = &lesson->sections[section];
    g_autofree char *text = choices_fill(task->choices, picks);
    return parse_scenario(lesson, (Excerpt){text, task->pool.place}, problem);
}

static bool starts_section(const Block *block)
{
    return block->kind == BLOCK_HEADING && block->number <= SECTION_LEVEL;
}

// What stands before the first heading belongs to the first section.
static guint section_end(const Block *document, guint start)
{
    int headings = 0;
    guint end = start;
    while (end < document->children->len &&
           (headings += starts_section(block_child(document, end))) < 2)
        end++;
    return end;
}

// Finds what the rest depends on, wherever it stands: the title, the kind and the scenario.
static bool read_essentials(Loader *loader, Section *section, const Block *block)
{
    if (starts_section(block)) {
        section->title = g_strdup(block->text->str);
        section->place = (Place){block->place.line, 1};
        if (g_ascii_strcasecmp(section->title, "Recap") == 0 || strcmp(section->title, "小结") == 0)
            section->kind = SECTION_RECAP;
    } else if (block->kind == BLOCK_CODE && strstr(block->text->str, "```")) {
        return PROBLEM(loader->problem, ((Place){MAX(1, block->place.line - 1), 1}),
                       N_("this block is never closed; end it with a line of ```"));
    } else if (block_is_fence(block, "task") || block_is_fence(block, "mend")) {
        section->kind = SECTION_TASK;
        section->is_mend = block_is_fence(block, "mend");
        section->is_restore = !section->is_mend && gaps_are_wanted(block->text->str);
    } else if (block_is_fence(block, "pool") && !section->pool.text) {
        section->pool = (Excerpt){g_strdup(block->text->str), block->place};
    }
    return true;
}

// The section's scenario becomes the program as it starts.
static bool read_choices(Section *section, Problem *problem)
{
    if (!section->pool.text)
        return PROBLEM(problem, section->place,
                       N_("a \"mend\" block needs a \"pool\" block beside it, with the program"));
    section->choices = choices_parse(section->pool, problem);
    if (!section->choices)
        return false;
    g_free(section->pool.text);
    section->pool.text = choices_fill(section->choices, section->choices->start);
    return true;
}

static bool set_scene(Loader *loader, Section *section, int index)
{
    if (loader->original) {
        if (index == loader->original->section_count)
            return PROBLEM(loader->problem, section->place,
                           N_("the original has no section to match this one"));
        section->kind = loader->original->sections[index].kind;
        section->is_mend = loader->original->sections[index].is_mend;
        section->is_restore = loader->original->sections[index].is_restore;
        return true;
    }
    if (section->is_mend && !read_choices(section, loader->problem))
        return false;
    if (!section->pool.text) {
        section->pool_section = index > 0 ? section[-1].pool_section : 0;
        return index > 0 ||
               PROBLEM(loader->problem, section->place,
                       N_("a lesson needs a \"pool\" block, with its scenario, first"));
    }
    section->pool_section = index;
    g_autoptr(Scenario) scenario = lesson_scenario(loader->lesson, index, loader->problem);
    g_clear_pointer(&loader->header, header_unref);
    loader->header = scenario ? scenario_header(scenario) : NULL;
    return scenario;
}

static bool read_section(Loader *loader, guint start, guint end)
{
    Lesson *lesson = loader->lesson;
    int index = lesson->section_count;
    Place place = block_child(loader->document, start)->place;
    if (index == SECTION_LIMIT)
        return PROBLEM(loader->problem, place, N_("a lesson has at most 200 sections"));
    lesson->sections = g_renew(Section, lesson->sections, ++lesson->section_count);
    Section *section = &lesson->sections[index];
    section_init(section);
    section->place = place;
    for (guint i = start; i < end; i++)
        if (!read_essentials(loader, section, block_child(loader->document, i)))
            return false;
    if (!section->title)
        section->title = g_strdup("");
    if (!set_scene(loader, section, index))
        return false;

    SectionReader reader = {
        .section = section, .header = loader->header, .problem = loader->problem};
    for (guint i = start; i < end; i++) {
        const Block *block = block_child(loader->document, i);
        if (!starts_section(block) && !section_read_block(&reader, block))
            return false;
    }
    return section_finish(&reader);
}

static bool check_questions_are_answered(const Lesson *lesson, Problem *problem)
{
    for (int i = 0; i < lesson->section_count; i++) {
        const Question *question = &lesson->sections[i].question;
        if (question->text &&
            (i + 1 == lesson->section_count || lesson->sections[i + 1].kind != SECTION_STOP))
            return PROBLEM(problem, question->place,
                           N_("a question needs a stop after it, to show the outcome"));
    }
    return true;
}

static Lesson *load(const char *bytes, size_t size, const Lesson *original, Problem *problem)
{
    g_autofree char *text = source_decode(bytes, size, problem);
    g_autoptr(Lesson) lesson = g_new0(Lesson, 1);
    if (!text || !header_read(&lesson->header, text, problem))
        return NULL;
    lesson->jdk = original ? original->jdk : MAX(chosen_jdk(), lesson->header.lowest_jdk);
    if (!jdk_text_select(text, lesson->jdk, problem))
        return NULL;
    g_autoptr(Block) document = markdown_parse(text, lesson->header.length, problem);
    if (!document)
        return NULL;
    if (document->children->len == 0)
        PROBLEM(problem, source_place(text, text + lesson->header.length),
                N_("a lesson needs a \"pool\" block, with its scenario, first"));

    Loader loader = {
        .lesson = lesson, .original = original, .document = document, .problem = problem};
    for (guint start = 0, end; start < document->children->len && !problem->message; start = end) {
        end = section_end(document, start);
        read_section(&loader, start, end);
    }
    g_clear_pointer(&loader.header, header_unref);
    return problem->message ? NULL : g_steal_pointer(&lesson);
}

Lesson *lesson_parse(const char *bytes, size_t size, Problem *problem)
{
    g_autoptr(Lesson) lesson = load(bytes, size, NULL, problem);
    return lesson && check_questions_are_answered(lesson, problem) ? g_steal_pointer(&lesson)
                                                                   : NULL;
}

static bool lists_agree(const Question *original, const Question *translated)
{
    bool agree = original->answer_count == translated->answer_count;
    for (int i = 0; i < original->answer_count && agree; i++)
        agree = !original->answers[i].reply == !translated->answers[i].reply;
    return agree;
}

// What the two have different numbers of, as the format writes it, or NULL.
static const char *mismatch(const Section *original, Section *translated)
{
    const Question *asked = &original->question;
    Question *retold = &translated->question;
    if (asked->answer_count != retold->answer_count)
        return "- [ ]";
    if (!question_follow(retold, asked))
        return "- [x]";
    if (!lists_agree(asked, retold) || !lists_agree(&original->checks, &translated->checks) ||
        !lists_agree(&original->gaps, &translated->gaps))
        return "- [ ] … > …";
    if (original->hints->len != translated->hints->len)
        return "> Hint:";
    if (!original->why->len != !translated->why->len)
        return "> Why:";
    if (!original->interview->len != !translated->interview->len)
        return "> Interview:";
    if (!original->notes->len != !translated->notes->len)
        return "> Teacher:";
    return !original->prose->len != !translated->prose->len ? "…" : NULL;
}

bool lesson_translate(Lesson *lesson, const char *bytes, size_t size, Problem *problem)
{
    g_autoptr(Lesson) translation = load(bytes, size, lesson, problem);
    if (!translation)
        return false;
    for (int i = 0; i < lesson->section_count; i++) {
        const Section *original = &lesson->sections[i];
        if (i == translation->section_count)
            return PROBLEM(problem, translation->sections[i - 1].place,
                           N_("the original goes on after this section, with \"%s\""),
                           original->title);
        const char *differs = mismatch(original, &translation->sections[i]);
        if (differs)
            return PROBLEM(problem, translation->sections[i].place,
                           N_("this section and the original's \"%s\" differ in their \"%s\""),
                           original->title, differs);
    }
    lesson->translation = g_steal_pointer(&translation);
    return true;
}
