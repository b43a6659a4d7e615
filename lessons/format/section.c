#include "lessons/format/section.h"

#include "engine/base/source.h"
#include "engine/base/spelling.h"
#include "lessons/format/gaps.h"

#include <string.h>

void section_init(Section *section)
{
    *section = (Section){
        .prose = g_string_new(NULL),
        .notes = g_string_new(NULL),
        .interview = g_string_new(NULL),
        .why = g_string_new(NULL),
        .claims = g_ptr_array_new_with_free_func((GDestroyNotify)condition_free),
        .former_titles = g_ptr_array_new_with_free_func(g_free),
        .hints = g_ptr_array_new_with_free_func(g_free),
    };
}

void section_clear(Section *section)
{
    GString *texts[] = {section->prose, section->notes, section->interview, section->why};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_string_free(texts[i], TRUE);
    question_clear(&section->question);
    question_clear(&section->checks);
    question_clear(&section->gaps);
    choices_free(section->choices);
    g_free(section->title);
    g_free(section->pool.text);
    g_free(section->show.text);
    g_free(section->goal_text);
    g_free(section->solution.text);
    moment_free(section->at);
    condition_free(section->goal);
    g_ptr_array_unref(section->claims);
    g_ptr_array_unref(section->hints);
    g_ptr_array_unref(section->former_titles);
}

bool block_is_fence(const Block *block, const char *language)
{
    return block->kind == BLOCK_CODE && strcmp(block->language, language) == 0;
}

static bool given_twice(SectionReader *reader, Place place, const char *what)
{
    return PROBLEM(reader->problem, place,
                   N_("this section has its \"%s\" already; start another with a ## heading"),
                   what);
}

typedef enum { FIELD_AT, FIELD_SHOW, FIELD_CHECK, FIELD_ASK, FIELD_WAS, FIELD_GOAL } Field;

static bool read_kind(SectionReader *reader, Excerpt value)
{
    static const char *const kinds[] = {
        [ASK_ONE] = "one",     [ASK_NUMBER] = "number",   [ASK_TRACK] = "track",
        [ASK_ORDER] = "order", [ASK_SEVERAL] = "several", NULL};
    reader->ask = value.place;
    for (AskKind kind = 0; kinds[kind]; kind++) {
        reader->section->question.kind = kind;
        if (g_ascii_strcasecmp(value.text, kinds[kind]) == 0)
            return true;
    }
    return problem_unknown_word(reader->problem, value.place, value.text, kinds);
}

static bool read_field(SectionReader *reader, Excerpt line)
{
    Section *section = reader->section;
    const char *names[] = {
        "at", "show", "check", "ask", "was", section->kind == SECTION_TASK ? "goal" : NULL, NULL};
    const void *given[] = {section->at, section->show.text, NULL, reader->ask.line ? reader : NULL,
                           NULL,        section->goal};
    Excerpt value = {0};
    int field = field_read(line, names, &value, reader->problem);
    g_autofree char *text = value.text;
    if (field < 0)
        return false;
    if (given[field])
        return given_twice(reader, line.place, names[field]);

    if (field == FIELD_SHOW)
        section->show = (Excerpt){source_narrow(text), value.place};
    else if (field == FIELD_AT)
        section->at = moment_parse(value, reader->header, reader->problem);
    else if (field == FIELD_ASK)
        read_kind(reader, value);
    else if (field == FIELD_WAS)
        g_ptr_array_add(section->former_titles, g_steal_pointer(&text));
    else if (field == FIELD_GOAL)
        section->goal =
            section->is_restore ? NULL : condition_parse(value, reader->header, reader->problem);
    else
        g_ptr_array_add(section->claims, condition_parse(value, reader->header, reader->problem));
    return !reader->problem->message;
}

static bool read_fields(SectionReader *reader, const Block *block)
{
    g_autoptr(GArray) lines = excerpt_lines((Excerpt){block->text->str, block->place});
    for (guint i = 0; i < lines->len; i++)
        if (!read_field(reader, g_array_index(lines, Excerpt, i)))
            return false;
    return true;
}

// Prose is in order only if the question is last.
static bool add_prose(SectionReader *reader, const Block *block)
{
    Section *section = reader->section;
    if (section->question.text)
        return PROBLEM(reader->problem, block->place,
                       N_("a question ends its stop; start another with a ## heading"));
    if (section->kind == SECTION_TASK && !section->goal_text && block->kind == BLOCK_PARAGRAPH)
        section->goal_text = g_strdup(block->text->str);
    else
        block_append_markup(block, section->prose);
    return true;
}

static bool read_fence(SectionReader *reader, const Block *block)
{
    static const char *const known[] = {"pool", "stop", "task", "mend", "solution", NULL};
    Place fence = {MAX(1, block->place.line - 1), 1};
    Spelling spelling = {.word = block->language};
    for (const char *const *language = known; *language; language++)
        spelling_consider(&spelling, *language);
    if (!spelling.best)
        return add_prose(reader, block);
    if (spelling.distance > 0 && g_str_equal(spelling.best, "mend"))
        return add_prose(reader, block); // "md" is a language
    if (spelling.distance > 0)
        return problem_unknown_word(reader->problem, fence, block->language, known);
    if (!reader->header)
        return PROBLEM(reader->problem, fence,
                       N_("a translation shares the original's \"%s\" block; leave it out here"),
                       block->language);

    Section *section = reader->section;
    if (block_is_fence(block, "pool"))
        return block->place.line == section->pool.place.line || given_twice(reader, fence, "pool");
    if (!block_is_fence(block, "solution"))
        return read_fields(reader, block);
    if (section->kind != SECTION_TASK || section->is_mend)
        return PROBLEM(reader->problem, fence, N_("a solution needs a \"task\" block beside it"));
    if (section->solution.text)
        return given_twice(reader, fence, "solution");
    section->solution = (Excerpt){source_narrow(block->text->str), block->place};
    return true;
}

// The markup after "Label:" or "**Label:**", or NULL if it has another label or none.
static const char *after_label(const char *markup, const char *label)
{
    bool is_bold = *markup == '*';
    markup += strspn(markup, "*");
    if (g_ascii_strncasecmp(markup, label, strlen(label)) != 0)
        return NULL;
    const char *at = markup + strlen(label);
    is_bold &= *at != '*';
    at += strspn(at, "* ");
    if (*at != ':' && !g_str_has_prefix(at, "："))
        return NULL;
    at = g_utf8_next_char(at);
    return at + strspn(at, is_bold ? "* " : " ");
}

static bool read_quote(SectionReader *reader, const Block *block)
{
    Section *section = reader->section;
    const struct {
        const char *labels[2];
        GString *target; // NULL for a hint
        bool for_task;
    } kinds[] = {
        {{"Teacher", "教师"}, section->notes},
        {{"Interview", "面试"}, section->interview},
        {{"Why", "解析"}, section->why, .for_task = true},
        {{"Hint", "提示"}, .for_task = true},
    };
    g_autoptr(GString) markup = g_string_new(NULL);
    block_append_markup(block, markup);
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        const char *text = after_label(markup->str, kinds[i].labels[0]);
        text = text ? text : after_label(markup->str, kinds[i].labels[1]);
        GString *target = kinds[i].target;
        if (!text || (kinds[i].for_task && section->kind != SECTION_TASK))
            continue;
        if (target)
            g_string_append_printf(target, "%s%s", target->len ? "\n\n" : "", text);
        else
            g_ptr_array_add(section->hints, g_strdup(text));
        return true;
    }
    return add_prose(reader, block);
}

// Takes a closing `means: …` off the answer's text.
static bool read_meaning(SectionReader *reader, const Block *paragraph, Answer *answer)
{
    static const char *const names[] = {"means", NULL};
    g_autofree char *code = block_closing_code(paragraph);
    if (!code)
        return true;
    g_autofree char *name = source_narrow(code);
    if (!strchr(name, ':'))
        return true;
    *strchr(name, ':') = '\0';
    Spelling spelling = {.word = g_strstrip(name)};
    spelling_consider(&spelling, names[0]);
    if (!spelling.best)
        return true;
    if (!reader->header)
        return PROBLEM(reader->problem, paragraph->code_place,
                       N_("a translation shares the original's \"%s\" block; leave it out here"),
                       names[0]);

    Excerpt value = {0};
    if (field_read((Excerpt){code, paragraph->code_place}, names, &value, reader->problem) < 0)
        return false;
    answer->means = condition_parse(value, reader->header, reader->problem);
    g_free(value.text);
    answer->text[paragraph->code_start] = '\0';
    g_strchomp(answer->text);
    return answer->means;
}

static bool read_answer(SectionReader *reader, Question *question, const Block *item)
{
    const Block *paragraph = block_child(item, 0);
    if (!item->mark || !paragraph || paragraph->kind != BLOCK_PARAGRAPH)
        return PROBLEM(reader->problem, item->place, N_("write each answer as \"- [ ] text\""));
    if (question->answer_count == ANSWER_LIMIT)
        return PROBLEM(reader->problem, item->place, N_("a question has 2 to 9 answers"));

    Answer *answer = &question->answers[question->answer_count];
    *answer = (Answer){.text = g_strdup(paragraph->text->str),
                       .is_right = item->mark == 'x',
                       .rank = question->answer_count++,
                       .place = item->place};
    GString *reply = g_string_new(NULL);
    for (guint i = 1; i < item->children->len; i++)
        block_append_markup(block_child(item, i), reply);
    answer->reply = g_string_free(reply, reply->len == 0);
    return read_meaning(reader, paragraph, answer);
}

static bool read_question(SectionReader *reader, const Block *paragraph, const Block *list)
{
    Question *question = &reader->section->question;
    if (question->text || reader->section->kind != SECTION_STOP)
        return PROBLEM(reader->problem, list->place,
                       N_("a question needs a stop of its own; start one with a ## heading"));
    if (!paragraph)
        return PROBLEM(reader->problem, list->place,
                       N_("write the question as a paragraph just above its answers"));
    question->text = g_strdup(paragraph->text->str);
    question->place = paragraph->place;
    for (guint i = 0; i < list->children->len; i++)
        if (!read_answer(reader, question, block_child(list, i)))
            return false;
    return true;
}

static bool read_checks(SectionReader *reader, const Block *list)
{
    Question *checks = &reader->section->checks;
    for (guint i = 0; i < list->children->len; i++) {
        if (!read_answer(reader, checks, block_child(list, i)))
            return false;
        const Answer *check = &checks->answers[checks->answer_count - 1];
        if (reader->header && !check->means)
            return PROBLEM(reader->problem, check->place, N_("end each check with its `means: …`"));
    }
    return true;
}

static bool read_gaps(SectionReader *reader, const Block *list)
{
    Question *gaps = &reader->section->gaps;
    for (guint i = 0; i < list->children->len; i++) {
        const Block *item = block_child(list, i);
        if (!read_answer(reader, gaps, item) ||
            (reader->header && !gaps_name_guard(gaps, block_child(item, 0), reader->problem)))
            return false;
    }
    return true;
}

static bool has_answers(const Block *block)
{
    for (guint i = 0; block->kind == BLOCK_LIST && i < block->children->len; i++)
        if (block_child(block, i)->mark)
            return true;
    return false;
}

bool section_read_block(SectionReader *reader, const Block *block)
{
    const Block *paragraph = g_steal_pointer(&reader->paragraph);
    if (has_answers(block) && !reader->section->is_mend && !reader->section->is_restore)
        return read_question(reader, paragraph, block);
    if (paragraph && !add_prose(reader, paragraph))
        return false;
    if (has_answers(block))
        return (reader->section->is_mend ? read_checks : read_gaps)(reader, block);
    switch (block->kind) {
    case BLOCK_PARAGRAPH:
        reader->paragraph = block;
        return true;
    case BLOCK_CODE:
        return read_fence(reader, block);
    case BLOCK_QUOTE:
        return read_quote(reader, block);
    default:
        return add_prose(reader, block);
    }
}

bool section_finish(SectionReader *reader)
{
    Section *section = reader->section;
    if (reader->paragraph && !add_prose(reader, reader->paragraph))
        return false;
    if (reader->ask.line && !section->question.text)
        return PROBLEM(reader->problem, reader->ask,
                       N_("\"ask:\" is for a stop that ends with a question and its answers"));
    if (section->kind != SECTION_TASK)
        return !section->question.text || !reader->header ||
               question_finish(&section->question, reader->problem);
    if (!section->goal_text)
        return PROBLEM(reader->problem, section->place,
                       N_("a task needs a paragraph that tells the learner its goal"));
    if (section->is_restore)
        return !reader->header || gaps_check(section, reader->problem);
    if (section->is_mend)
        return (section->checks.answer_count && !section->goal && !section->at) ||
               PROBLEM(reader->problem, section->place,
                       N_("a program to mend is judged at its end by a list of checks, such as "
                          "\"- [ ] Nothing is lost `means: rejected = 0`\", and has no \"at:\" or "
                          "\"goal:\""));
    return !reader->header || (section->goal && section->solution.text) ||
           PROBLEM(reader->problem, section->place,
                   N_("a task needs a \"goal:\" line and a \"solution\" block"));
}
