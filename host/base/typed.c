#include "host/base/typed.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "host/base/file.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define ZIP_SIGNATURE   "PK\x03\x04"
#define NO_BREAK_SPACE  "\xc2\xa0"
#define CASE_BIT        ('a' - 'A')
#define WORD_MAX        64

/* They come along with what is pasted from a manual or a web page. */
static void replace_no_break_spaces(char *text)
{
    char *to = strstr(text, NO_BREAK_SPACE);

    if (!to)
        return;
    for (const char *from = to; *from; to++) {
        bool space = strncmp(from, NO_BREAK_SPACE, strlen(NO_BREAK_SPACE)) == 0;

        *to = (char)(space ? ' ' : *from);
        from += space ? strlen(NO_BREAK_SPACE) : 1;
    }
    *to = '\0';
}

bool typed_file_read(const char *path, size_t limit, char **text, struct error *error)
{
    struct bytes bytes;

    if (!file_read(path, limit, &bytes, error))
        return false;

    *text = (char *)bytes.data;
    if (strncmp(*text, ZIP_SIGNATURE, strlen(ZIP_SIGNATURE)) == 0)
        return FAIL(error, "%s: a workbook or an archive, not text: save it as CSV", path);
    if (strlen(*text) != bytes.size)
        return FAIL(error, "%s:1: not plain text, perhaps UTF-16: save it as UTF-8", path);
    if (strncmp(*text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        memmove(*text, *text + strlen(BYTE_ORDER_MARK), bytes.size + 1 - strlen(BYTE_ORDER_MARK));
    replace_no_break_spaces(*text);
    for (char *next = strchr(*text, '\r'); next; next = strchr(next + 1, '\r'))
        if (next[1] != '\n')
            *next = next[1] == '\r' && next[2] == '\n' ? ' ' : '\n';
    return true;
}

size_t typed_count_lines(const char *text, const char *end)
{
    size_t lines = 0;

    for (; (text = memchr(text, '\n', (size_t)(end - text))); text++)
        lines++;
    return lines;
}

/* The next letter that counts, or 0 at the end. */
static int take_letter(const char **word)
{
    while (**word == ' ' || **word == '\t' || **word == '_' || **word == '-')
        ++*word;
    return **word ? tolower((unsigned char)*(*word)++) : 0;
}

bool typed_same_word(const char *one, const char *other)
{
    /* Most calls end in these two steps, and a tree of tables makes millions. */
    for (; *one && *one == *other; one++)
        other++;
    if (((*one | CASE_BIT) != (*other | CASE_BIT)) && isalpha((unsigned char)*one) &&
        isalpha((unsigned char)*other))
        return false;
    for (int letter; (letter = take_letter(&one)) == take_letter(&other);)
        if (!letter)
            return true;
    return false;
}

/* Stores the first letters that count, from index 1. */
static size_t take_letters(const char *word, int letters[WORD_MAX + 1])
{
    size_t count = 0;

    while (count < WORD_MAX && (letters[count + 1] = take_letter(&word)))
        count++;
    return count;
}

static size_t lesser(size_t one, size_t other)
{
    return one < other ? one : other;
}

size_t typed_distance(const char *one, const char *other)
{
    int down[WORD_MAX + 1], across[WORD_MAX + 1];
    size_t rows = take_letters(one, down), columns = take_letters(other, across);
    size_t cost[WORD_MAX + 1][WORD_MAX + 1];

    for (size_t row = 0; row <= rows; row++) {
        for (size_t column = 0; column <= columns; column++) {
            size_t best = row + column;

            if (row && column)
                best = lesser(lesser(cost[row - 1][column], cost[row][column - 1]) + 1,
                              cost[row - 1][column - 1] + (down[row] != across[column]));
            if (row > 1 && column > 1 && down[row] == across[column - 1] &&
                down[row - 1] == across[column])
                best = lesser(best, cost[row - 2][column - 2] + 1);
            cost[row][column] = best;
        }
    }
    return cost[rows][columns];
}
