#include "tui/text/glyphs.h"

#include "tui/text/text.h"

static const struct {
    const char *glyphs;
    char ascii;
} stand_ins[] = {
    {"─┄┈╌╴╶–—−‐", '-'},   {"│┃║┆┊╎▏▕", '|'}, {"━═≡≈", '='},   {"█▉▊▋▌▐▓▅▆▇▀■▪▮", '#'},
    {"▒▍▎▃▄", ':'},        {"░·…⋯∙", '.'},    {"▁▂", '_'},     {"→⇒▶▷►▸▹›»≥↦↳↪⇢", '>'},
    {"←⇐◀◁◄◂◃‹«≤↩⇠", '<'}, {"↑▲△▴↗", '^'},    {"↓▼▽▾↘", 'v'},  {"✓✔±", '+'},
    {"✗✘×✕✂⊘", 'x'},       {"○◯◦◌◇□☐☆", 'o'}, {"◆◉", '@'},     {"⚠≠↯", '!'},
    {"“”", '"'},           {"‘’", '\''},      {"µμ", 'u'},     {"∞↔⇄↻↺", '~'},
    {"÷╱", '/'},           {"╲", '\\'},       {"\u00A0", ' '}, {"\uFFFD", '?'},
};

static bool ascii_mode;

bool glyphs_ascii(void)
{
    return ascii_mode;
}

void glyphs_set_ascii(bool ascii)
{
    ascii_mode = ascii;
}

static gunichar find_stand_in(gunichar character)
{
    for (size_t i = 0; i < G_N_ELEMENTS(stand_ins); i++) {
        if (g_utf8_strchr(stand_ins[i].glyphs, -1, character))
            return (gunichar)stand_ins[i].ascii;
    }
    if (character >= U'─' && character <= U'╿')
        return '+';
    return g_unichar_isalpha(character) ? character : '*';
}

gunichar glyphs_shown(gunichar character)
{
    if (!ascii_mode || character <= '~' || text_char_width(character) != 1)
        return character;
    return find_stand_in(character);
}
