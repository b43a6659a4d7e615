#include "tui/terminal/decoder.h"

#include "tui/terminal/theme.h"
#include "tui/text/encoding.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum {
    ESCAPE_TIMEOUT_MS = 25,
    SEQUENCE_TIMEOUT_MS = 500,
    LONGEST_SEQUENCE = 128,
    LONGEST_PASTE = 1 << 20,
    PASTE_BEGINS = 200,
    MOUSE_LEFT = 0,
    MOUSE_WHEEL_UP = 64,
    MOUSE_WHEEL_DOWN = 65,
};

static const char paste_end[] = "\033[201~";

struct Decoder {
    InputHandler *handler;
    GString *pending; // the bytes of one unfinished character, sequence or paste
    mbstate_t shift;  // an unfinished character in an encoding other than UTF-8
    bool pasting;
};

Decoder *decoder_new(InputHandler *handler)
{
    Decoder *decoder = g_new(Decoder, 1);
    *decoder = (Decoder){.handler = handler, .pending = g_string_new(NULL)};
    return decoder;
}

void decoder_free(Decoder *decoder)
{
    g_string_free(decoder->pending, TRUE);
    g_free(decoder);
}

static void emit_key(const Decoder *decoder, Key key)
{
    if (key != KEY_NONE)
        decoder->handler(&(Input){.kind = INPUT_KEY, .key = key});
}

// The key that was pressed to get this character, with a Chinese input method on or off.
static Key key_of_character(gunichar character)
{
    if (character >= U'！' && character <= U'～')
        return (Key)(character - U'！' + '!');
    static const gunichar typed[] = U"\n\b　。、【】《》";
    static const char pressed[] = "\r\x7F ./[]<>";
    for (size_t i = 0; typed[i]; i++) {
        if (typed[i] == character)
            return pressed[i];
    }
    return (Key)character;
}

static Key key_of_letter(char letter)
{
    static const Key keys[] = {
        ['A'] = KEY_UP,  ['B'] = KEY_DOWN,   ['C'] = KEY_RIGHT,  ['D'] = KEY_LEFT,
        ['F'] = KEY_END, ['H'] = KEY_HOME,   ['M'] = KEY_ENTER,  ['Z'] = KEY_BACK_TAB,
        ['P'] = KEY_F1,  ['Q'] = KEY_F1 + 1, ['R'] = KEY_F1 + 2, ['S'] = KEY_F1 + 3,
        ['j'] = '*',     ['k'] = '+',        ['m'] = '-',        ['o'] = '/',
    };
    return (guchar)letter < G_N_ELEMENTS(keys) ? keys[(guchar)letter] : KEY_NONE;
}

static Key key_of_number(long number)
{
    static const Key keys[] = {
        [1] = KEY_HOME, [3] = KEY_DELETE, [4] = KEY_END, [5] = KEY_PAGE_UP, [6] = KEY_PAGE_DOWN,
        [7] = KEY_HOME, [8] = KEY_END,    [11] = KEY_F1, [15] = KEY_F5,     [21] = KEY_F10,
    };
    return number >= 0 && number < (long)G_N_ELEMENTS(keys) ? keys[number] : KEY_NONE;
}

// "BUTTON;COLUMN;ROW"
static void report_mouse(const Decoder *decoder, const char *parameters)
{
    g_auto(GStrv) fields = g_strsplit(parameters, ";", 0);
    if (g_strv_length(fields) != 3)
        return;
    long button = strtol(fields[0], NULL, 10);
    if (button == MOUSE_WHEEL_UP || button == MOUSE_WHEEL_DOWN)
        emit_key(decoder, button == MOUSE_WHEEL_UP ? KEY_WHEEL_UP : KEY_WHEEL_DOWN);
    else if (button == MOUSE_LEFT)
        decoder->handler(&(Input){.kind = INPUT_CLICK,
                                  .x = (guint16)strtol(fields[1], NULL, 10) - 1,
                                  .y = (guint16)strtol(fields[2], NULL, 10) - 1});
}

// "11;rgb:RRRR/GGGG/BBBB". The first digit of each part is enough to tell light from dark.
static void report_background(const char *reply)
{
    static const char prefix[] = "11;rgb:";
    if (!g_str_has_prefix(reply, prefix))
        return;
    g_auto(GStrv) parts = g_strsplit(reply + strlen(prefix), "/", 0);
    int brightness = 0;
    for (char **part = parts; *part; part++)
        brightness += g_ascii_xdigit_value(**part);
    theme_set_light_background(brightness > 3 * 0x7);
}

// The take_ functions return whether the pending bytes are complete and have been dealt with.

static bool take_control_sequence(Decoder *decoder, const char *body, char last)
{
    if (body[0] == '[') // the Linux console's F1 to F5
        return body[1] != '\0';
    if (last < '@' && last != '$')
        return false;
    long number = strtol(body, NULL, 10);
    if (body[0] == '<') {
        if (last == 'M')
            report_mouse(decoder, body + 1);
    } else if (last == '~' && number == PASTE_BEGINS) {
        decoder->pasting = true;
    } else {
        emit_key(decoder, last == '~' ? key_of_number(number) : key_of_letter(last));
    }
    return true;
}

static bool take_sequence(Decoder *decoder)
{
    const char *bytes = decoder->pending->str;
    size_t length = decoder->pending->len;
    char last = bytes[length - 1];
    if (length == 1)
        return false;
    if (length > LONGEST_SEQUENCE)
        return true;
    if (length == 2)
        return false;
    if (bytes[1] != ']')
        return take_control_sequence(decoder, bytes + 2, last);
    if (last != '\a' && last != '\\')
        return false;
    report_background(bytes + 2);
    return true;
}

static bool take_character(const Decoder *decoder)
{
    const GString *pending = decoder->pending;
    gunichar character = g_utf8_get_char_validated(pending->str, (gssize)pending->len);
    if (!g_unichar_validate(character))
        return character != (gunichar)-2 || !pending->str[0]; // -2 is an unfinished character
    Key key = key_of_character(character);
    decoder->handler(&(Input){
        .kind = INPUT_KEY, .key = key, .text = key_is_printable(key) ? pending->str : NULL});
    return true;
}

static void finish_paste(Decoder *decoder)
{
    decoder->pasting = false;
    g_autofree char *text = g_utf8_make_valid(decoder->pending->str, (gssize)decoder->pending->len);
    decoder->handler(&(Input){.kind = INPUT_PASTE, .text = text});
}

static bool take_paste(Decoder *decoder)
{
    GString *paste = decoder->pending;
    size_t marker = strlen(paste_end);
    if (paste->len > LONGEST_PASTE + marker)
        g_string_erase(paste, LONGEST_PASTE, 1);
    if (paste->len < marker || strcmp(paste->str + paste->len - marker, paste_end) != 0)
        return false;
    g_string_truncate(paste, paste->len - marker);
    finish_paste(decoder);
    return true;
}

// Whether this byte cannot continue what is pending, and so begins something new.
static bool interrupts(const Decoder *decoder, char byte)
{
    const char *pending = decoder->pending->str;
    if (decoder->pasting || !pending[0])
        return false;
    if (pending[0] != KEY_ESCAPE)
        return (byte & 0xC0) != 0x80;
    if (!pending[1])
        return byte != '[' && byte != 'O' && byte != ']';
    return pending[1] != ']' && !g_ascii_isprint(byte);
}

static bool holds_lone_escape(const Decoder *decoder)
{
    return !decoder->pasting && strcmp(decoder->pending->str, "\033") == 0;
}

static void end_pending(Decoder *decoder)
{
    if (decoder->pasting)
        finish_paste(decoder);
    else if (holds_lone_escape(decoder))
        emit_key(decoder, KEY_ESCAPE);
    g_string_truncate(decoder->pending, 0);
}

void decoder_feed(Decoder *decoder, const char *bytes, size_t length)
{
    g_autoptr(GString) text = g_string_new(NULL);
    encoding_read(text, bytes, length, &decoder->shift);
    for (size_t i = 0; i < text->len; i++) {
        if (interrupts(decoder, text->str[i]))
            end_pending(decoder);
        g_string_append_c(decoder->pending, text->str[i]);
        bool taken = decoder->pasting                         ? take_paste(decoder)
                     : decoder->pending->str[0] == KEY_ESCAPE ? take_sequence(decoder)
                                                              : take_character(decoder);
        if (taken)
            g_string_truncate(decoder->pending, 0);
    }
}

int decoder_timeout_ms(const Decoder *decoder)
{
    if (holds_lone_escape(decoder))
        return ESCAPE_TIMEOUT_MS;
    bool is_open = decoder->pasting || decoder->pending->len > 0 || !mbsinit(&decoder->shift);
    return is_open ? SEQUENCE_TIMEOUT_MS : 0;
}

void decoder_flush(Decoder *decoder)
{
    decoder->shift = (mbstate_t){0};
    end_pending(decoder);
}
