#include "lessons/builtin/examples.h"

#include <glib.h>
#include <string.h>

static const char extension[] = ".pool";
static const char chinese_mark[] = "# zh:";

static void add_line(ExampleCaption *caption, const char *line, const char *end)
{
    const char **field = caption->title ? &caption->summary : &caption->title;
    if (!*field)
        *field = g_strstrip(g_strndup(line, end - line));
}

static void fill_gaps(ExampleCaption *caption, ExampleCaption fallback)
{
    caption->title = caption->title ? caption->title : fallback.title;
    caption->summary = caption->summary ? caption->summary : fallback.summary;
}

static Example read_example(const BuiltinFile *file)
{
    const char *name = builtin_name(file);
    Example example = {.name = g_strndup(name, strlen(name) - strlen(extension)), .file = file};
    for (const char *line = file->text; *line == '#';) {
        const char *end = line + strcspn(line, "\n");
        if (g_str_has_prefix(line, chinese_mark))
            add_line(&example.chinese, line + strlen(chinese_mark), end);
        else
            add_line(&example.english, line + 1, end);
        line = *end ? end + 1 : end;
    }
    fill_gaps(&example.english, (ExampleCaption){.title = example.name, .summary = ""});
    fill_gaps(&example.chinese, example.english);
    return example;
}

ExampleList example_list(void)
{
    static GArray *examples;
    if (!examples) {
        examples = g_array_new(FALSE, FALSE, sizeof(Example));
        BuiltinFolder folder = builtin_folder("lessons/content/examples");
        for (size_t i = 0; i < folder.count; i++) {
            if (!g_str_has_suffix(folder.files[i].path, extension))
                continue;
            Example example = read_example(&folder.files[i]);
            g_array_append_val(examples, example);
        }
    }
    return (ExampleList){.examples = &g_array_index(examples, Example, 0),
                         .count = (int)examples->len};
}

const Example *example_find(const char *name)
{
    ExampleList list = example_list();
    for (int i = 0; i < list.count; i++) {
        if (strcmp(list.examples[i].name, name) == 0)
            return &list.examples[i];
    }
    return NULL;
}

ExampleCaption example_caption(const Example *example, Language language)
{
    return language == LANGUAGE_ZH ? example->chinese : example->english;
}
