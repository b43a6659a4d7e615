// The built-in scenarios, found by their files: lessons/content/examples/basics.pool is named
// "basics".
//
// An example opens with a comment of two lines, its title and its summary. Two more lines that
// begin with "# zh:" give the same in Chinese.
#pragma once

#include "lessons/builtin/builtin.h"
#include "lessons/builtin/language.h"

typedef struct {
    const char *title;
    const char *summary;
} ExampleCaption;

// Examples last as long as the program.
typedef struct {
    char *name;
    const BuiltinFile *file;
    ExampleCaption english, chinese;
} Example;

typedef struct {
    const Example *examples; // by name
    int count;
} ExampleList;

ExampleList example_list(void);

// NULL if there is none.
const Example *example_find(const char *name);

ExampleCaption example_caption(const Example *example, Language language);
