/* Keys that no reader knows, and what only this one reads. */
#include <string.h>

#include "host/base/text.h"
#include "host/lint/linter.h"
#include "host/tables/keys.h"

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

        json_object_foreach (object, key, value)
            check_key(linter, &place, key, keys_guess(key, memo), for_perf);
    }
    json_decref(memo);
}
