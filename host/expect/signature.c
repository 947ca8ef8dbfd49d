#include "host/expect/signature.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "host/base/fields.h"
#include "host/base/file.h"
#include "host/base/text.h"

static bool load_file(const char *path, vocabulary *words, struct error *error)
{
    json_t *root;
    json_t *entry;
    size_t index;

    if (!json_shipped_load(path, &root, error))
        return false;
    json_array_foreach (root, index, entry) {
        struct fields fields = fields_open(entry, path, "Name Group Meaning Brings", error);

        *LIST_ADD(*words) =
            (struct quantity){fields_required(&fields, "Name"), fields_required(&fields, "Group"),
                              fields_required(&fields, "Meaning"), fields_text(&fields, "Brings")};
    }
    return !error->message;
}

/* A file serves an architecture if either's name begins the other's. */
static bool serves(const char *file, const char *arch)
{
    return strncmp(file, arch, strlen(arch)) == 0 || strncmp(file, arch, strcspn(file, ".")) == 0;
}

bool vocabulary_load(const char *arch, vocabulary *words, struct error *error)
{
    const char *folder = file_shipped("events/quantities");
    text_list paths = file_list(folder, ".json");

    *words = (vocabulary){0};
    if (!load_file(text_format("%s/common.json", folder), words, error))
        return false;
    FOR_EACH (path, paths)
        if (serves(basename(*path), arch) && !load_file(*path, words, error))
            return false;
    return true;
}

size_t vocabulary_find(const vocabulary *words, const char *name)
{
    size_t place = 0;

    while (place < words->count && strcasecmp(words->items[place].name, name) != 0)
        place++;
    return place;
}

static size_t find_or_add(vocabulary *words, const char *name)
{
    size_t place = vocabulary_find(words, name);

    if (place == words->count)
        *LIST_ADD(*words) = (struct quantity){name, "", "Named by a kernel of the image."};
    return place;
}

static bool parse_number(const char *text, double *number)
{
    char *end;

    *number = strtod(text, &end);
    return isdigit((unsigned char)*text) && !*end && isfinite(*number);
}

static bool parse_amount(const char *text, struct amount *amount)
{
    const char *dots = strstr(text, "..");

    *amount = (struct amount){.known = strcmp(text, "?") != 0, .high = INFINITY};
    if (!amount->known)
        return true;
    if (!dots)
        return parse_number(text, &amount->low) && parse_number(text, &amount->high);
    return parse_number(text_copy(text, (size_t)(dots - text)), &amount->low) &&
           (!dots[2] || parse_number(dots + 2, &amount->high)) && amount->low <= amount->high;
}

static void set_amount(struct signature *signature, size_t quantity, struct amount amount)
{
    while (signature->amounts.count <= quantity)
        (void)LIST_ADD(signature->amounts);
    signature->amounts.items[quantity] = amount;
}

/* Returns false if `group` names none. */
static bool zero_group(struct signature *signature, const vocabulary *words, const char *group)
{
    bool found = false;

    for (size_t place = 0; place < words->count; place++) {
        if (strcmp(words->items[place].group, group) == 0) {
            set_amount(signature, place, (struct amount){.known = true});
            found = true;
        }
    }
    return found;
}

static void read_purposes(const char *list, vocabulary *words, struct signature *signature)
{
    text_list names = text_split(list, ",");

    FOR_EACH (name, names) {
        if (strcmp(*name, "all") == 0)
            signature->screens = true;
        else if (strcmp(*name, "rtl") == 0)
            signature->is_for_rtl = true;
        else
            *LIST_ADD(signature->purposes) = find_or_add(words, *name);
    }
}

struct token {
    const char *key;
    struct amount amount;
};

bool signature_parse(const char *line, vocabulary *words, struct signature *signature,
                     struct error *error)
{
    text_list pieces = text_split(line, " \t");
    LIST(struct token) named = {0};
    size_t name_length = strcspn(line, " ");

    *signature = (struct signature){.name = text_copy(line, name_length),
                                    .text = text_trim(line + name_length)};
    for (size_t index = 1; index < pieces.count; index++) {
        const char *piece = pieces.items[index];
        const char *equals = strchr(piece, '=');
        struct token token = {.key = text_copy(piece, strcspn(piece, "="))};

        if (equals && strcmp(token.key, "for") == 0)
            read_purposes(equals + 1, words, signature);
        else if (equals && strcmp(token.key, SIGNATURE_RECIPE) == 0)
            signature->recipe = equals + 1;
        else if (!equals || !*token.key || !parse_amount(equals + 1, &token.amount))
            return FAIL(error, "kernel %s: \"%s\" is not QUANTITY=NUMBER, LOW..HIGH or ?",
                        signature->name, piece);
        else if (token.amount.high != 0 || !zero_group(signature, words, token.key))
            *LIST_ADD(named) = token;
    }

    bool has_purpose = signature->screens || signature->purposes.count;
    FOR_EACH (token, named) {
        size_t quantity = find_or_add(words, token->key);

        set_amount(signature, quantity, token->amount);
        if (!has_purpose && token->amount.known && token->amount.high > 0)
            *LIST_ADD(signature->purposes) = quantity;
    }
    return true;
}

struct amount signature_amount(const struct signature *signature, size_t quantity)
{
    return quantity < signature->amounts.count ? signature->amounts.items[quantity]
                                               : (struct amount){0};
}

bool signature_is_for(const struct signature *signature, size_t quantity)
{
    FOR_EACH (purpose, signature->purposes)
        if (*purpose == quantity)
            return true;
    return false;
}

bool amount_is_whole(struct amount amount)
{
    return amount.known && amount.low == amount.high && amount.low == floor(amount.low) &&
           amount.low >= 0 && amount.low < UINT32_MAX;
}

const char *amount_text(struct amount amount)
{
    if (!amount.known)
        return "unknown";
    if (amount.low == amount.high)
        return text_format("%.6g", amount.low);
    if (isinf(amount.high))
        return text_format("at least %.6g", amount.low);
    if (isinf(amount.low))
        return text_format("at most %.6g", amount.high);
    return text_format("%.6g to %.6g", amount.low, amount.high);
}
