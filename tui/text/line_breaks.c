#include "tui/text/line_breaks.h"

#include "tui/text/text.h"

#include <stdint.h>
#include <string.h>

// A set of Unicode's line breaking classes.
typedef uint64_t Classes;

#define CLASS(name) ((Classes)1 << G_UNICODE_BREAK_##name)
#define CLOSING (CLASS(CLOSE_PUNCTUATION) | CLASS(CLOSE_PARENTHESIS))
#define AFFIX (CLASS(PREFIX) | CLASS(POSTFIX))
#define WORD (CLASS(ALPHABETIC) | CLASS(NUMERIC))
#define ANY (~(Classes)0)

// No line ends between a character of the first set and one of the second.
static const struct {
    Classes before, after;
    bool despite_spaces;
} unbreakable[] = {
    {ANY, CLOSING | CLASS(EXCLAMATION) | CLASS(INFIX_SEPARATOR) | CLASS(SYMBOL), true},
    {ANY, CLASS(WORD_JOINER), true},
    {CLASS(OPEN_PUNCTUATION), ANY, true},
    {CLASS(QUOTATION), CLASS(OPEN_PUNCTUATION), true},
    {CLOSING, CLASS(NON_STARTER), true},
    {CLASS(BEFORE_AND_AFTER), CLASS(BEFORE_AND_AFTER), true},
    {CLASS(QUOTATION) | CLASS(NON_BREAKING_GLUE) | CLASS(BEFORE) | CLASS(WORD_JOINER), ANY},
    {ANY, CLASS(QUOTATION) | CLASS(NON_BREAKING_GLUE) | CLASS(COMBINING_MARK)},
    {ANY, CLASS(AFTER) | CLASS(HYPHEN) | CLASS(NON_STARTER)},
    {WORD | CLASS(IDEOGRAPHIC) | CLASS(INSEPARABLE), CLASS(INSEPARABLE)},
    {WORD | AFFIX | CLASS(INFIX_SEPARATOR) | CLASS(CLOSE_PARENTHESIS), WORD},
    {WORD | AFFIX, CLASS(OPEN_PUNCTUATION)},
    {CLOSING | CLASS(NUMERIC), AFFIX},
    {CLASS(IDEOGRAPHIC), CLASS(POSTFIX)},
    {CLASS(PREFIX), CLASS(IDEOGRAPHIC)},
    {CLASS(HYPHEN) | CLASS(SYMBOL), CLASS(NUMERIC)},
};

// Where Unicode leaves the choice to the language, it is made for Chinese.
static Classes class_of(gunichar character)
{
    if (character == U'“' || character == U'‘')
        return CLASS(OPEN_PUNCTUATION);
    if (character == U'”' || character == U'’')
        return CLASS(CLOSE_PUNCTUATION);
    Classes class = (Classes)1 << g_unichar_break_type(character);
    if (class & CLASS(AMBIGUOUS))
        return CLASS(IDEOGRAPHIC);
    if (class & CLASS(CONDITIONAL_JAPANESE_STARTER))
        return CLASS(NON_STARTER);
    return class & (CLASS(UNKNOWN) | CLASS(COMPLEX_CONTEXT) | CLASS(HEBREW_LETTER))
               ? CLASS(ALPHABETIC)
               : class;
}

static bool is_unbreakable(Classes before, Classes after, bool spaced)
{
    for (size_t i = 0; i < G_N_ELEMENTS(unbreakable); i++)
        if (unbreakable[i].before & before && unbreakable[i].after & after &&
            (unbreakable[i].despite_spaces || !spaced))
            return true;
    return false;
}

void line_breaks_find(const char *text, size_t length, bool *may_begin)
{
    memset(may_begin, false, length);
    Classes before = CLASS(WORD_JOINER);
    bool spaced = false;
    for (const char *next = text; next < text + length && *next;) {
        bool *here = &may_begin[next - text];
        Classes class = class_of(text_next(&next));
        *here = class != CLASS(SPACE) && here > may_begin && !is_unbreakable(before, class, spaced);
        spaced = class == CLASS(SPACE);
        if (!spaced && class != CLASS(COMBINING_MARK))
            before = class;
    }
}
