// A scenario as a Java program, class Scenario, that does the same on real threads.
#pragma once

#include "engine/scenario/scenario.h"

#define EXPORT_TEMPLATE "lessons/content/java/Scenario.java.in"

// `template` is the text of that built-in file. NULL and a problem that names what Java cannot do.
// Free with g_free.
char *export_java(const Scenario *scenario, const char *template, Problem *problem);
