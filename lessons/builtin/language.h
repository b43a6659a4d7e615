// The languages that lessons, and the whole program, are written in.
#pragma once

typedef enum { LANGUAGE_EN, LANGUAGE_ZH, LANGUAGE_COUNT } Language;

// As folders and --lang have it.
static inline const char *language_code(Language language)
{
    return language == LANGUAGE_ZH ? "zh" : "en";
}
