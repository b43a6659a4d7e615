#include "engine/base/java_keyword.h"

#include <glib.h>
#include <string.h>

bool is_java_keyword(const char *word)
{
    static const char keywords[] =
        " _ abstract assert boolean break byte case catch char class const continue default do "
        "double else enum extends false final finally float for goto if implements import "
        "instanceof int interface long native new null package private protected public return "
        "short static strictfp super switch synchronized this throw throws transient true try var "
        "void volatile while yield ";
    g_autofree char *spaced = g_strdup_printf(" %s ", word);
    return strstr(keywords, spaced);
}
