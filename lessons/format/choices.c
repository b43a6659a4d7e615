#include "lessons/format/choices.h"

#include "engine/base/source.h"

#include <string.h>

void choices_free(Choices *choices)
{
    if (!choices)
        return;
    for (int i = 0; i < choices->count; i++) {
        g_free(choices->choices[i].before);
        g_ptr_array_unref(choices->choices[i].options);
    }
    g_free(choices->after);
    g_free(choices);
}

// The first of these marks that is neither in quotes nor in a comment, or else the text's end.
static const char *find_mark(const char *text, const char *marks)
{
    bool is_quoted = false;
    for (; *text && (is_quoted || !strchr(marks, *text)); text++) {
        is_quoted = *text == '"' ? !is_quoted : is_quoted && *text != '\n';
        if (*text == '#' && !is_quoted)
            text += strcspn(text, "\n") - 1;
    }
    return text;
}

static bool read_whole_number(const char *text, gint64 *number)
{
    return g_ascii_string_to_signed(text, 10, 0, G_MAXINT, number, NULL);
}

static int index_of(const Choice *choice, const char *option)
{
    guint index;
    return g_ptr_array_find_with_equal_func(choice->options, option, g_str_equal, &index)
               ? (int)index
               : -1;
}

// Adds the option, or each number of a range, unless it is there. Returns the first of them.
static const char *add_options(Choice *choice, const char *text)
{
    g_auto(GStrv) ends = g_strsplit(text, "..", 2);
    gint64 from = 0, to = 0;
    bool is_range = ends[0] && ends[1] && read_whole_number(ends[0], &from) &&
                    read_whole_number(ends[1], &to) && from <= to;
    const char *first = NULL;
    for (gint64 number = from;
         number <= (is_range ? to : from) && choice->options->len <= OPTION_LIMIT; number++) {
        g_autofree char *option = is_range ? g_strdup_printf("%d", (int)number) : g_strdup(text);
        if (index_of(choice, option) < 0)
            g_ptr_array_add(choice->options, g_strdup(option));
        first = first ? first : choice->options->pdata[index_of(choice, option)];
    }
    return first;
}

static int compare_numbers(const void *one, const void *other)
{
    return (int)(g_ascii_strtoll(*(char *const *)one, NULL, 10) -
                 g_ascii_strtoll(*(char *const *)other, NULL, 10));
}

static void sort_if_numbers(Choice *choice)
{
    for (guint i = 0; i < choice->options->len; i++)
        if (!read_whole_number(choice->options->pdata[i], NULL))
            return;
    g_ptr_array_sort(choice->options, compare_numbers);
}

// One option, with a line for each statement.
static char *option_between(const char *start, const char *end)
{
    char *option = g_strstrip(g_strndup(start, end - start));
    for (char *at = option; *(at += find_mark(at, ";") - at);)
        *at = '\n';
    return option;
}

// Reads from the opening brace, and returns what follows the closing one.
static const char *read_choice(Choices *choices, const char *at, Problem *problem)
{
    int index = choices->count - 1;
    Choice *choice = &choices->choices[index];
    const char *start = NULL, *solution = NULL;
    int stars = 0;
    while (*at != '}' && choice->options->len <= OPTION_LIMIT) {
        const char *end = find_mark(at + 1, "|{}\n");
        if (*end != '|' && *end != '}') {
            PROBLEM(problem, choice->place, N_("close this choice with } on the same line"));
            return NULL;
        }
        g_autofree char *text = option_between(at + 1, end);
        bool is_starred = *text == '*';
        const char *option = add_options(choice, g_strchug(text + is_starred));
        start = start ? start : option;
        solution = is_starred ? option : solution;
        stars += is_starred;
        at = end;
    }
    if (choice->options->len < 2 || choice->options->len > OPTION_LIMIT || stars > 1) {
        PROBLEM(problem, choice->place,
                N_("a choice has 2 to 20 options, of which one may have a *, as in {1|*4|8}"));
        return NULL;
    }
    sort_if_numbers(choice);
    choices->start.of[index] = index_of(choice, start);
    choices->solution.of[index] = index_of(choice, solution ? solution : start);
    return at + 1;
}

Choices *choices_parse(Excerpt text, Problem *problem)
{
    g_autoptr(Choices) choices = g_new0(Choices, 1);
    const char *at = text.text;
    for (const char *brace; *(brace = find_mark(at, "{"));) {
        Place place = source_place(text.text, brace);
        place.line += text.place.line - 1;
        if (choices->count == CHOICE_LIMIT) {
            PROBLEM(problem, place, N_("a program to mend has at most 8 choices"));
            return NULL;
        }
        choices->choices[choices->count++] =
            (Choice){.before = g_strndup(at, brace - at),
                     .options = g_ptr_array_new_with_free_func(g_free),
                     .place = place};
        at = read_choice(choices, brace, problem);
        if (!at)
            return NULL;
    }
    choices->after = g_strdup(at);
    if (choices->count == 0)
        PROBLEM(problem, text.place,
                N_("a program to mend needs a choice in braces, such as core={1|*4|8}"));
    return choices->count ? g_steal_pointer(&choices) : NULL;
}

char *choices_fill(const Choices *choices, Picks picks)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < choices->count; i++) {
        g_string_append(text, choices->choices[i].before);
        g_string_append(text, choices->choices[i].options->pdata[picks.of[i]]);
    }
    return g_string_free(g_string_append(text, choices->after), FALSE);
}

bool choices_next(const Choices *choices, Picks *picks)
{
    for (int i = 0; i < choices->count; i++) {
        if (++picks->of[i] < choices_option_count(choices, i))
            return true;
        picks->of[i] = 0;
    }
    return false;
}
