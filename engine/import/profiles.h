// Which documents of a settings file are in force, as Spring Boot's profiles decide.
#pragma once

#include "engine/import/properties.h"

typedef struct Profiles Profiles;

// Under the profiles that the text makes active if `chosen` is NULL, or else under that condition.
Profiles *profiles_read(const Properties *properties, const char *chosen);
void profiles_free(Profiles *profiles);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Profiles, profiles_free)

// The profiles under which the document holds, as written, or NULL if it always does.
const char *profiles_condition(const Profiles *profiles, int document);

bool profiles_hold(const Profiles *profiles, int document);

// The chosen condition, or else the list in spring.profiles.active, or else NULL.
const char *profiles_name(const Profiles *profiles);

// A setting that the text does not settle and that could change whether the document holds; or
// NULL.
const char *profiles_open_setting(const Profiles *profiles, int document);
