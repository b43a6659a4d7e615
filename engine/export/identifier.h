// Variables for the things that users name. None is a word of Java's, one of ours, or taken twice.
#pragma once

#include "engine/export/code.h"

typedef struct Identifiers Identifiers;

// In a file they are plain ASCII, and end with their kind, as in ordersPool.
Identifiers *identifiers_new(JavaStyle style);
void identifiers_free(Identifiers *identifiers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Identifiers, identifiers_free)

// "send mail" gives sendMail, and then sendMail2. `kind` stands in for a name that is empty or of
// no use. The result lasts as long as the set.
const char *identifier_for(Identifiers *identifiers, const char *name, const char *kind);

// One of ours, such as f3.
const char *identifier_numbered(Identifiers *identifiers, char letter, uint32_t number);
