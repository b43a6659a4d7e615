#include "engine/export/identifier.h"

#include "engine/base/java_keyword.h"
#include "engine/export/line_break.h"

#include <stdio.h>
#include <string.h>

struct Identifiers {
    JavaStyle style;
    GStringChunk *texts;
    GHashTable *taken;
    GHashTable *uses; // how often each kind and name has been asked for
};

Identifiers *identifiers_new(JavaStyle style)
{
    Identifiers *identifiers = g_new(Identifiers, 1);
    *identifiers =
        (Identifiers){.style = style,
                      .texts = g_string_chunk_new(BUFSIZ),
                      .taken = g_hash_table_new(g_str_hash, g_str_equal),
                      .uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return identifiers;
}

void identifiers_free(Identifiers *identifiers)
{
    g_string_chunk_free(identifiers->texts);
    g_hash_table_unref(identifiers->taken);
    g_hash_table_unref(identifiers->uses);
    g_free(identifiers);
}

static bool is_reserved(const char *name)
{
    static const char *const words[] = {"args", "block", "e",   "end", "i",
                                        "n",    "p",     "run", "t",   NULL};
    static const char *const numbered[] = {"f", "r", "hook", "permits", NULL};
    size_t length = strlen(name);
    while (length > 0 && g_ascii_isdigit(name[length - 1]))
        length--;
    g_autofree char *stem = g_strndup(name, length);
    return is_java_keyword(name) || g_strv_contains(words, name) ||
           g_strv_contains(numbered, stem) || g_str_has_suffix(name, "Permits");
}

// It begins in lower case, so it hides no class and no constant.
static GString *camel_case(const char *name, JavaStyle style)
{
    enum { LAST_OF_ONE_UNIT = 0xffff }; // JDK 8 knows few of the letters beyond
    gunichar last = style == JAVA_ON_SCREEN ? LAST_OF_ONE_UNIT : '~';
    g_autofree char *capitals = g_ascii_strup(name, -1);
    bool is_in_capitals = g_str_equal(name, capitals), starts_word = false;
    GString *text = g_string_new(NULL);
    for (const char *at = name; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        bool is_kept =
            letter <= last && (g_unichar_isalpha(letter) || g_ascii_isdigit(*at) || *at == '_');
        if (is_kept && text->len && starts_word)
            g_string_append_unichar(text, g_unichar_toupper(letter));
        else if (is_kept)
            g_string_append_unichar(text, !text->len || is_in_capitals ? g_unichar_tolower(letter)
                                                                       : letter);
        starts_word = !is_kept;
    }
    return text;
}

const char *identifier_for(Identifiers *identifiers, const char *name, const char *kind)
{
    char *key = g_strconcat(kind, " ", name, NULL);
    int number = GPOINTER_TO_INT(g_hash_table_lookup(identifiers->uses, key)) + 1;
    g_autoptr(GString) stem = camel_case(name, identifiers->style);
    bool is_anothers = number == 1 && g_hash_table_contains(identifiers->taken, stem->str);
    if (stem->len == 0 || java_width(stem->str, stem->len) > NAME_LIMIT)
        g_string_assign(stem, kind);
    else if (g_ascii_isdigit(*stem->str))
        g_string_prepend(stem, kind);
    else if (identifiers->style == JAVA_IN_FILE || is_reserved(stem->str) || is_anothers)
        g_string_append(g_string_append_c(stem, g_ascii_toupper(*kind)), kind + 1);

    const char *gap = g_ascii_isdigit(stem->str[stem->len - 1]) ? "_" : "";
    g_autoptr(GString) text = g_string_new(stem->str);
    for (;; number++) {
        if (number > 1)
            g_string_printf(text, "%s%s%d", stem->str, gap, number);
        if (!g_hash_table_contains(identifiers->taken, text->str))
            break;
    }
    char *identifier = g_string_chunk_insert(identifiers->texts, text->str);
    g_hash_table_add(identifiers->taken, identifier);
    g_hash_table_insert(identifiers->uses, key, GINT_TO_POINTER(number));
    return identifier;
}

const char *identifier_numbered(Identifiers *identifiers, char letter, uint32_t number)
{
    g_autofree char *text = g_strdup_printf("%c%u", letter, number);
    return g_string_chunk_insert(identifiers->texts, text);
}
