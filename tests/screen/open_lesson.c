#include "tests/screen/open_lesson.h"

#include "tests/support/home.h"
#include "tests/support/offscreen.h"
#include "tests/support/sample_lesson.h"
#include "tests/support/test.h"

void open_lesson_text(const char *text, LessonOptions options)
{
    g_autofree char *fault =
        lesson_screen_open_file(lesson_file_at(home_write("lesson.md", text)), options);
    assert_string_equal(fault ? fault : "", "");
    offscreen_canvas();
}

void open_sample_lesson(LessonOptions options)
{
    g_autofree char *text = sample_lesson(NULL, NULL);
    open_lesson_text(text, options);
}
