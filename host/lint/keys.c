/* Keys that no reader knows, and what only this one reads. */
#include <string.h>

#include "host/base/text.h"
#include "host/lint/linter.h"
#include "host/tables/keys.h"
#include "wire/glob.h"

/* Vendors' files and sheets have many keys of their own, and never go to perf as they are. */
static void check_key(struct linter *linter, const struct entry *place, const char *key,
                      struct key_guess guess, bool for_perf)
{
    if (!guess.known) {
        if (for_perf)
            linter_add(linter, LINT_WARNING, "unknown-key", place, "the key \"%s\" is ignored",
                       key);
    } else if (guess.slip) {
        if (for_perf || guess.matters)
            linter_add(linter, guess.matters ? LINT_ERROR : LINT_WARNING, "misspelt-key", place,
                       "the key \"%s\" is unknown; is it %s?", key, guess.known);
    } else if (for_perf && strcmp(key, guess.known) != 0) {
        linter_add(linter, LINT_WARNING, "not-for-perf", place,
                   "perf reads the key \"%s\" only as %s", key, guess.known);
    }
}

/* A column may have been meant as Counts, under a heading too unlike it to be a slip. */
static void check_column(struct linter *linter, const struct entry *place, const char *heading,
                         struct key_guess guess)
{
    if (entry_find_key(heading) == KEY_COUNT && !(guess.slip && guess.matters))
        linter_add(linter, LINT_NOTE, "ignored-column", place, "the column \"%s\" is ignored",
                   heading);
}

static void check_spelling(struct linter *linter, const struct entry *place, const char *key,
                           const char *value)
{
    if (value && (glob_matches("fixed:*", value) || glob_matches("firmware:*", value)) &&
        entry_find_key(key) == KEY_EVENT_CODE)
        linter_add(linter, LINT_WARNING, "not-for-perf", place, "perf reads %s only as a number",
                   key);
}

void lint_keys(struct linter *linter, const struct table_document *document)
{
    bool for_perf = document->format == DOCUMENT_PERF;
    json_t *memo = json_object();
    json_t *object, *value;
    const char *key;
    size_t index;

    if (for_perf && document->loose_line)
        linter_add(linter, LINT_WARNING, "not-for-perf",
                   &(struct entry){.file = document->path, .line = document->loose_line},
                   "perf refuses comments and trailing commas");
    json_array_foreach (document->objects, index, object) {
        const struct entry place = {.file = document->path, .line = document->lines.items[index]};

        json_object_foreach (object, key, value) {
            bool first = !json_object_get(memo, key);
            struct key_guess guess = keys_guess(key, memo);

            /* Reading the entry refuses that. */
            if ((!guess.known || guess.slip) && entry_key_looks_like_counts(key))
                continue;
            check_key(linter, &place, key, guess, for_perf);
            if (for_perf)
                check_spelling(linter, &place, key, json_string_value(value));
            if (first && document->format == DOCUMENT_SHEET)
                check_column(linter, &place, key, guess);
        }
    }
    json_decref(memo);
}
