#include "engine/base/spelling.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

enum { LONGEST_WORD = 40, LETTERS_PER_SLIP = 3 };

static bool same_letter(char a, char b)
{
    return g_ascii_tolower(a) == g_ascii_tolower(b);
}

// Insertions, deletions, replacements and swaps of neighbours.
static int edit_distance(const char *a, int a_length, const char *b, int b_length)
{
    int cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            int best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = MIN(best, cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

void spelling_consider(Spelling *spelling, const char *candidate)
{
    int word_length = (int)strnlen(spelling->word, LONGEST_WORD);
    int candidate_length = (int)strnlen(candidate, LONGEST_WORD);
    int allowed = MAX(1, MAX(word_length, candidate_length) / LETTERS_PER_SLIP);
    if (ABS(word_length - candidate_length) > allowed)
        return;
    int distance = edit_distance(spelling->word, word_length, candidate, candidate_length);
    if (distance <= allowed && (!spelling->best || distance < spelling->distance)) {
        spelling->best = candidate;
        spelling->distance = distance;
    }
}
