#include "lessons/format/gaps.h"

#include "engine/base/source.h"

#include <string.h>

bool gaps_are_wanted(const char *fields)
{
    g_autofree char *narrow = source_narrow(fields);
    return g_regex_match_simple("^\\s*goal\\s*:\\s*safe\\s*(#.*)?$", narrow,
                                G_REGEX_MULTILINE | G_REGEX_CASELESS, 0);
}

static GuardSet guards_among(const Question *gaps, int count, bool marked_only)
{
    GuardSet set = 0;
    for (int i = 0; i < count; i++)
        if (gaps->answers[i].is_right || !marked_only)
            set |= guard_bit(gaps->answers[i].guard);
    return set;
}

GuardSet gaps_all(const Question *gaps)
{
    return guards_among(gaps, gaps->answer_count, false);
}

GuardSet gaps_needed(const Question *gaps)
{
    return guards_among(gaps, gaps->answer_count, true);
}

bool gaps_name_guard(Question *gaps, const Block *paragraph, Problem *problem)
{
#define GUARD_ID(id, name) name,
    static const char *const ids[] = {GUARDS(GUARD_ID) NULL};
    static const char *const fields[] = {"guard", NULL};
    Answer *gap = &gaps->answers[gaps->answer_count - 1];
    g_autofree char *code = block_closing_code(paragraph);
    if (gap->means || !code)
        return PROBLEM(problem, gap->place, N_("end each missing line with its `guard: …`"));
    Excerpt value = {0};
    if (field_read((Excerpt){code, paragraph->code_place}, fields, &value, problem) < 0)
        return false;
    g_autofree char *id = value.text;
    while (ids[gap->guard] && g_ascii_strcasecmp(ids[gap->guard], id) != 0)
        gap->guard++;
    if (!ids[gap->guard])
        return problem_unknown_word(problem, value.place, id, ids);
    if (guards_among(gaps, gaps->answer_count - 1, false) & guard_bit(gap->guard))
        return PROBLEM(problem, value.place, N_("this guard is in the list already"));
    gap->text[paragraph->code_start] = '\0';
    g_strchomp(gap->text);
    return true;
}

bool gaps_check(const Section *task, Problem *problem)
{
    const Question *gaps = &task->gaps;
    if (!task->pool.text || task->at || task->solution.text)
        return PROBLEM(problem, task->place,
                       N_("\"goal: safe\" needs a \"pool\" block beside it, and has no \"at:\" or "
                          "\"solution\""));
    return (gaps->answer_count <= GAP_LIMIT && gaps_needed(gaps) &&
            gaps_needed(gaps) != gaps_all(gaps)) ||
           PROBLEM(problem, gaps->answer_count ? gaps->answers[0].place : task->place,
                   N_("list 2 to 6 missing lines, such as \"- [x] Use a CAS `guard: ctl-cas`\", "
                      "and mark some of them but not all"));
}
