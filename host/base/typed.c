#include "host/base/typed.h"

#include <ctype.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

#include "host/base/file.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define UTF16_LITTLE    "\xff\xfe"
#define UTF16_BIG       "\xfe\xff"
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

static bool starts_with(struct bytes bytes, const char *signature)
{
    return strncmp((const char *)bytes.data, signature, strlen(signature)) == 0;
}

/* What PowerShell's > and a spreadsheet's "Unicode text" write. */
static bool decode_utf16(const char *path, struct bytes *bytes, struct error *error)
{
    size_t room = 2 * bytes->size;
    char *text = memory_allocate(room + 1);
    char *from = (char *)bytes->data;
    char *end = text;
    iconv_t decoder = iconv_open("UTF-8", "UTF-16");

    if ((intptr_t)decoder == -1)
        return FAIL(error, "%s:1: this system cannot read UTF-16: save it as UTF-8", path);

    bool whole = iconv(decoder, &from, &bytes->size, &end, &room) != SIZE_MAX;
    iconv_close(decoder);
    memory_free(bytes->data);
    *bytes = (struct bytes){(uint8_t *)text, (size_t)(end - text)};
    return whole || FAIL(error, "%s:%zu: this UTF-16 is cut short or damaged", path,
                         1 + typed_count_lines(text, end));
}

bool typed_file_read(const char *path, size_t limit, char **text, struct error *error)
{
    struct bytes bytes;

    if (!file_read(path, limit, &bytes, error))
        return false;
    if ((starts_with(bytes, UTF16_LITTLE) || starts_with(bytes, UTF16_BIG)) &&
        !decode_utf16(path, &bytes, error))
        return false;

    *text = (char *)bytes.data;
    if (starts_with(bytes, ZIP_SIGNATURE))
        return FAIL(error, "%s: a workbook or an archive, not text: save it as CSV", path);
    if (strlen(*text) != bytes.size)
        return FAIL(error, "%s:1: not plain text, perhaps UTF-16: save it as UTF-8", path);
    if (starts_with(bytes, BYTE_ORDER_MARK))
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
