// jdk_lines VERSION: prints the line that each step has in the source of $JAVA_HOME, which must be
// a JDK of that version. It fails if a step finds none, or finds one in a version that has none.
#include "tui/stage/source/jdk_place.h"

#include <stdio.h>

static bool print_line(const JdkPlace *place, const JdkSource *source)
{
    int line = jdk_place_find(place, source).line;
    bool is_due = source->feature >= (int)place->since;
    const char *text = line == NO_LINE ? "" : java_file_line(source->files[place->in], line);
    printf("%-22s %-38s %4d %s\n", site_name(place->site), place->method, line + 1,
           text + strspn(text, " "));
    if (is_due == (line != NO_LINE))
        return true;
    fprintf(stderr, "JDK %s: %s %s a line in %s of %s\n", source->version, site_name(place->site),
            is_due ? "does not find" : "should not find", place->method, jdk_file_name(place->in));
    return false;
}

int main(int argc, char **argv)
{
    g_autoptr(JdkSource) source = jdk_source_open();
    if (argc != 2 || source->status != JDK_SOURCE_READ ||
        source->feature != g_ascii_strtoll(argv[1], NULL, 10)) {
        fputs("JAVA_HOME is not a JDK of that version with a src.zip\n", stderr);
        return 2;
    }
    int count = 0, wrong = 0;
    for (const JdkPlace *place = jdk_places; place->site; place++, count++)
        wrong += !print_line(place, source);
    fprintf(stderr, "JDK %s: %d places in its source, %d wrong\n", source->version, count, wrong);
    return wrong > 0;
}
