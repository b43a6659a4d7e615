// Which documents of a settings file are in force, as Spring Boot's profiles decide.
#pragma once

#include "engine/import/properties.h"

typedef struct Profiles Profiles;

Profiles *profiles_read(const Properties *properties);
void profiles_free(Profiles *profiles);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Profiles, profiles_free)

// The profiles under which the document holds, as written, or NULL if it always does.
const char *profiles_condition(const Profiles *profiles, int document);

// Under the profiles that the text makes active if `chosen` is NULL, or else under that condition.
bool profiles_hold(const Profiles *profiles, int document, const char *chosen);
