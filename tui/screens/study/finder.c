#include "tui/screens/study/finder.h"

#include "engine/base/source.h"
#include "lessons/format/markdown.h"
#include "tui/screens/play/play.h"
#include "tui/screens/study/tools.h"
#include "tui/text/text.h"
#include "tui/widgets/page.h"
#include "tui/widgets/picker.h"
#include "tui/widgets/ui.h"

enum { KIND_COLUMNS = 11, WINDOW_WIDTH = 96 };

typedef struct Target Target;
struct Target {
    const char *kind; // N_()
    char *title[LANGUAGE_COUNT], *detail[LANGUAGE_COUNT];
    char *words; // all that it is found by
    void (*open)(const Target *target);
    const CourseEntry *entry;
    int section;
    const Example *example;
    const Tool *tool;
};

// Takes the title and the detail over.
static void describe(Target *target, Language language, char *title, char *detail,
                     const char *keywords)
{
    g_autofree char *before = target->words;
    target->title[language] = title;
    target->detail[language] = detail;
    target->words = g_strjoin(" ", title, detail, keywords, before, NULL);
}

static void open_lesson(const Target *target)
{
    progress_refresh();
    tracking_open(target->entry);
}

static void open_stop(const Target *target)
{
    lesson_screen_open(target->entry,
                       (LessonOptions){.section = target->section, .hooks = tracking_hooks()});
}

static void open_example(const Target *target)
{
    play_screen_open_example(target->example);
}

static char *write_definition(void *target)
{
    const Target *term = target;
    return g_strdup_printf("# %s\n\n%s", term->title[i18n_language()],
                           term->detail[i18n_language()]);
}

static void open_term(const Target *target)
{
    page_open_written(N_("Glossary"), write_definition, (void *)target);
}

static void add_course(GArray *targets, LessonKind kind, const char *name)
{
    CourseList list = course_list(kind);
    for (const CourseEntry *entry = list.entries; entry < list.entries + list.count; entry++) {
        Target target = {.kind = name, .open = open_lesson, .entry = entry};
        for (Language language = 0; language < LANGUAGE_COUNT; language++) {
            const LessonHeader *header = course_header(entry, language);
            g_autofree char *keywords =
                g_strjoin(" ", entry->name, header->keywords, header->chapter, NULL);
            describe(&target, language,
                     g_strdup_printf("%s %s", course_label(entry).text, header->title),
                     g_strdup(header->summary), keywords);
        }
        g_array_append_val(targets, target);
    }
}

static void add_stops(GArray *targets, const CourseEntry *entry)
{
    g_auto(LessonFile) file = lesson_file_built_in(entry);
    g_autoptr(Lesson) lesson = lesson_file_peek(&file);
    for (int i = 0; lesson && i < lesson->section_count; i++) {
        Target target = {
            .kind = NC_("find", "stop"), .open = open_stop, .entry = entry, .section = i};
        for (Language language = 0; language < LANGUAGE_COUNT; language++) {
            const Lesson *words = lesson_words(lesson, language);
            const Section *section = &words->sections[i];
            g_autofree char *text =
                g_strjoin(" ", section->prose->str, section->interview->str,
                          section->goal_text ? section->goal_text : section->question.text, NULL);
            describe(&target, language,
                     g_strdup_printf("%s.%d %s", course_label(entry).text, i + 1, section->title),
                     g_strdup(words->header.title), text);
        }
        g_array_append_val(targets, target);
    }
}

static void add_examples(GArray *targets)
{
    ExampleList list = example_list();
    for (int i = 0; i < list.count; i++) {
        Target target = {
            .kind = NC_("find", "example"), .open = open_example, .example = &list.examples[i]};
        for (Language language = 0; language < LANGUAGE_COUNT; language++) {
            ExampleCaption caption = example_caption(target.example, language);
            describe(&target, language, g_strdup(caption.title), g_strdup(caption.summary),
                     target.example->name);
        }
        g_array_append_val(targets, target);
    }
}

static void open_tool(const Target *target)
{
    target->tool->open();
}

static void add_tools(GArray *targets)
{
    Language before = i18n_language();
    for (const Tool *tool = tools; tool->title; tool++) {
        Target target = {.kind = NC_("find", "tool"), .open = open_tool, .tool = tool};
        for (Language language = 0; language < LANGUAGE_COUNT; language++) {
            i18n_set_language(language);
            describe(&target, language, g_strdup(_(tool->title)), g_strdup(_(tool->summary)),
                     _(tool->keywords));
        }
        g_array_append_val(targets, target);
    }
    i18n_set_language(before);
}

// After its title, a glossary is a heading and a paragraph for each term, in one order.
static GArray *glossary(void)
{
    static GArray *terms;
    if (terms)
        return terms;
    terms = g_array_new(FALSE, TRUE, sizeof(Target));
    for (Language language = 0; language < LANGUAGE_COUNT; language++) {
        g_autofree char *path =
            g_strdup_printf("lessons/content/extras/%s/glossary.md", language_code(language));
        g_autoptr(Block) document = markdown_parse(builtin_find(path)->text, 0, &(Problem){0});
        g_array_set_size(terms, document->children->len / 2);
        for (guint i = 0; i < terms->len; i++) {
            Target *term = &g_array_index(terms, Target, i);
            term->kind = NC_("find", "glossary");
            term->open = open_term;
            describe(term, language, g_strdup(block_child(document, 2 * i + 1)->text->str),
                     g_strdup(block_child(document, 2 * i + 2)->text->str), "");
        }
    }
    return terms;
}

// Built on first use, and kept.
static GArray *everything(void)
{
    static GArray *targets;
    if (targets)
        return targets;
    targets = g_array_new(FALSE, FALSE, sizeof(Target));
    add_tools(targets);
    add_course(targets, KIND_LESSON, NC_("find", "lesson"));
    g_array_append_vals(targets, glossary()->data, glossary()->len);
    add_course(targets, KIND_CHALLENGE, NC_("find", "challenge"));
    add_course(targets, KIND_INCIDENT, NC_("find", "incident"));
    add_examples(targets);
    CourseOrder lessons = course_order(KIND_LESSON);
    for (int i = 0; i < lessons.count; i++)
        add_stops(targets, lessons.entries[i]);
    return targets;
}

static const Target *target_at(const GArray *targets, int item)
{
    return &g_array_index(targets, Target, item);
}

static int draw_plain(Area row, int x, Style style, const char *markup)
{
    g_autoptr(GString) text = g_string_new(markup);
    g_string_replace(text, "`", "", 0);
    g_string_replace(text, "**", "", 0);
    return draw_text(row, x, 0, style, text->str);
}

static void draw_target(void *self, Area row, int item, bool selected)
{
    const Target *target = target_at(self, item);
    if (self != glossary())
        draw_text(area_take_left(&row, KIND_COLUMNS), 0, 0, ROLE_ACCENT, _(target->kind));
    int x = draw_plain(row, 0, selected ? ROLE_TITLE : ROLE_TEXT, target->title[i18n_language()]);
    draw_plain(row, x + 2, ROLE_DIM, target->detail[i18n_language()]);
}

static bool matches(void *self, int item, const char *filter)
{
    g_autofree char *words = source_narrow(filter);
    return text_matches(target_at(self, item)->words, words) ||
           text_matches(target_at(self, item)->words, filter);
}

// Without spaces and hyphens, "keep alive" is one phrase with keep-alive and keepAliveTime.
static char *run_together(const char *text)
{
    char *joined = g_strdup(text), *end = joined;
    for (; *text; text++)
        if (*text != ' ' && *text != '-')
            *end++ = *text;
    *end = '\0';
    return joined;
}

static bool has_phrase(const char *text, const char *words)
{
    g_autofree char *joined = run_together(text);
    g_autofree char *phrase = run_together(words);
    return text_matches(joined, phrase);
}

typedef enum { PHRASE_IN_TITLE, WORDS_IN_TITLE, PHRASE_IN_TEXT, WORDS_IN_TEXT } Relevance;

static int rank(void *self, int item, const char *filter)
{
    const Target *target = target_at(self, item);
    g_autofree char *words = source_narrow(filter);
    g_autofree char *titles =
        g_strjoin("\n", target->title[LANGUAGE_EN], target->title[LANGUAGE_ZH], NULL);
    if (has_phrase(titles, words))
        return PHRASE_IN_TITLE;
    if (text_matches(titles, words))
        return WORDS_IN_TITLE;
    return has_phrase(target->words, words) ? PHRASE_IN_TEXT : WORDS_IN_TEXT;
}

static void choose(void *self, int item)
{
    target_at(self, item)->open(target_at(self, item));
}

static void open_window(const char *title, GArray *targets)
{
    picker_open(&(Picker){
        .title = title,
        .width = WINDOW_WIDTH,
        .list = {.self = targets,
                 .count = (int)targets->len,
                 .draw_row = draw_target,
                 .choose = choose,
                 .matches = matches,
                 .rank = rank},
    });
}

void finder_open_glossary(void)
{
    open_window(N_("Glossary"), glossary());
}

static void find(void *self G_GNUC_UNUSED)
{
    open_window(N_("Go to a lesson, stop, challenge, example, tool or term"), everything());
}

static const UiAction actions[] = {
    {.keys = {'g'},
     .label = N_("go to"),
     .help = N_("Find a lesson, stop, tool or term by keyword"),
     .footer = FOOTER_LOW,
     .run = find},
};

const ActionTable finder_actions = {.group = N_("General"), ACTIONS(actions)};
