// zlib's minizip, loaded when it is first needed. Linking it would slow every start.
#pragma once

#include <unzip.h>

#define MINIZIP_FUNCTIONS(X)   \
    X(unzOpen64)               \
    X(unzGoToFirstFile)        \
    X(unzGoToNextFile)         \
    X(unzGetCurrentFileInfo64) \
    X(unzOpenCurrentFile)      \
    X(unzReadCurrentFile)      \
    X(unzCloseCurrentFile)     \
    X(unzClose)

#define MINIZIP_FIELD(name) __typeof__(name) *(name);
typedef struct {
    MINIZIP_FUNCTIONS(MINIZIP_FIELD)
} Minizip;

// NULL if the library is not installed.
const Minizip *minizip_load(void);
