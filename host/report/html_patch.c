/*
 * A text is cut into pieces after each comma and colon, inside a string too. So the pieces are the
 * same however a browser spells the numbers and the escapes. A patch is a row of steps through the
 * base's pieces, and what is left after the last step is kept:
 *
 *     31=713,    keep 31 pieces, and put "713," in place of the next
 *     4@120;     keep 4 pieces, and go on from piece number 120
 */
#include "host/report/html_patch.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* So many pieces must match before the patch goes on from elsewhere. */
#define MATCH_PIECES 4

#define STEP_SIZE_MAX sizeof("18446744073709551615@18446744073709551615;")

struct patch {
    char *text;
    size_t length;
    size_t kept; /* since the last step */
};

static struct piece piece_at(const char *text)
{
    size_t length = 0;

    while (text[length] && text[length] != ',' && text[length] != ':')
        length++;
    return (struct piece){text, length + (text[length] != '\0')};
}

piece_list patch_pieces(const char *json)
{
    piece_list pieces = {0};

    for (; *json; json += piece_at(json).length)
        *LIST_ADD(pieces) = piece_at(json);
    return pieces;
}

static bool has_at(piece_list base, size_t place, struct piece piece)
{
    return place < base.count && base.items[place].length == piece.length &&
           memcmp(base.items[place].text, piece.text, piece.length) == 0;
}

static bool goes_on_at(piece_list base, size_t place, struct piece piece)
{
    for (size_t index = 0; index < MATCH_PIECES && piece.length; index++) {
        if (!has_at(base, place + index, piece))
            return false;
        piece = piece_at(piece.text + piece.length);
    }
    return true;
}

/* The nearest place ahead, or else `place` itself. A count or a flag has merely changed. */
static size_t place_of(piece_list base, size_t place, struct piece piece)
{
    if (has_at(base, place, piece) || isalnum((unsigned char)*piece.text))
        return place;
    for (size_t ahead = 0; ahead < base.count; ahead++)
        if (goes_on_at(base, (place + ahead) % base.count, piece))
            return (place + ahead) % base.count;
    return place;
}

static void add_replacement(struct patch *patch, struct piece piece)
{
    patch->text = memory_resize(patch->text, patch->length + STEP_SIZE_MAX + piece.length);
    patch->length += (size_t)sprintf(patch->text + patch->length, "%zu=%.*s", patch->kept,
                                     (int)piece.length, piece.text);
    patch->kept = 0;
}

static void add_jump(struct patch *patch, size_t place)
{
    patch->text = memory_resize(patch->text, patch->length + STEP_SIZE_MAX);
    patch->length += (size_t)sprintf(patch->text + patch->length, "%zu@%zu;", patch->kept, place);
    patch->kept = 0;
}

char *patch_from(piece_list base, const char *json)
{
    struct patch patch = {.text = memory_allocate(1)};
    size_t place = 0;

    if (strcmp(base.items->text, json) == 0)
        return patch.text;
    for (struct piece piece; (piece = piece_at(json)).length; json += piece.length, place++) {
        bool is_last = !json[piece.length];

        /* The last piece has no end of its own, so no step may follow it. */
        size_t found = is_last ? base.count - 1 : place_of(base, place, piece);
        if (found != place)
            add_jump(&patch, place = found);
        if (has_at(base, place, piece))
            patch.kept++;
        else
            add_replacement(&patch, piece);
    }
    return patch.text;
}
