#include "tui/stage/source/minizip.h"

#include <dlfcn.h>

#ifdef __APPLE__
static const char LIBRARY[] = "libminizip.1.dylib";
#else
static const char LIBRARY[] = "libminizip.so.1";
#endif

const Minizip *minizip_load(void)
{
    static Minizip functions;
    void *library = dlopen(LIBRARY, RTLD_NOW);
    if (!library)
        return NULL;
#define FIND(name) functions.name = dlsym(library, #name);
    MINIZIP_FUNCTIONS(FIND)
    return &functions;
}
