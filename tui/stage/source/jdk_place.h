// Where each step is in the JDK's own source: a method, and a name that the step's line uses.
// `make test-source-lines` finds every place in each JDK, and prints the lines.
#pragma once

#include "tui/stage/source/jdk_case.h"
#include "tui/stage/source/jdk_source.h"

typedef struct {
    Site site;
    StepCase when;
    JdkClass in;
    const char *method; // as for java_file_method()
    JavaUse use;        // with no name, the line that declares the method
    JavaUse or_else;    // for the versions that `use` does not fit
    Jdk since;          // if older ones have no such line
} JdkPlace;

// Ends with SITE_NONE.
extern const JdkPlace jdk_places[];

// NULL if the step is not the JDK's, or is in a class that is not mapped.
const JdkPlace *jdk_place_of(const Session *session, const Event *event);
// For a step that has yet to be taken. NULL too if its line depends on how it turns out.
const JdkPlace *jdk_place_ahead(Site site);

typedef struct {
    JavaMethod method;
    int line; // NO_LINE unless this source has just what the place describes
} JdkLine;

JdkLine jdk_place_find(const JdkPlace *place, const JdkSource *source);
