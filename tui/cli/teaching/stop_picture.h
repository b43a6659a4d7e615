// The picture at a lesson's stop, as lines of text to print.
#pragma once

#include "lessons/format/lesson.h"

// NULL if the stop shows only the Java, or is never reached. Free it with g_free.
char *stop_picture(const Lesson *lesson, int section);
