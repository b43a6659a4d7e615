// A Java source file, in which lines are found by the method that they are in and a name that they
// use. Comments and literals are never searched.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Lines count from 0.
enum { NO_LINE = -1 };

typedef struct JavaFile JavaFile;

// The text is UTF-8, with \n line ends.
JavaFile *java_file_new(const char *text);
void java_file_free(JavaFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JavaFile, java_file_free)

int java_file_length(const JavaFile *file);
const char *java_file_line(const JavaFile *file, int line);
// False for a line that is empty, or all comment.
bool java_file_has_code(const JavaFile *file, int line);

typedef struct {
    int first_line, last_line; // NO_LINE if it was not found
    size_t body, end;          // the offsets of its braces
} JavaMethod;

// "getTask" is a method of the top class, and "Worker.run" one of a class inside it. Where several
// have the name, the start of the parameters must tell them apart: "get()", "get(long".
JavaMethod java_file_method(const JavaFile *file, const char *path);

// One use of a name in a method. Counting all the uses guards against a method that was rewritten.
typedef struct {
    const char *name; // whole words, such as "ctl.get"; "a|b" counts both
    int nth, of;      // from 1; both 0 for the only one
} JavaUse;

// NO_LINE unless the method uses the name exactly so many times.
int java_file_find(const JavaFile *file, JavaMethod method, JavaUse use);
