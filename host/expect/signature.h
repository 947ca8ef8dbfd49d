/* Quantities, and how much of each one pass of a kernel holds. */
#pragma once

#include "host/base/error.h"
#include "host/base/memory.h"

struct quantity {
    const char *name;
    const char *group; /* "" for one that only a user's kernel names */
    const char *meaning;
    const char *brings; /* another that comes with it in each of the library's kernels, or NULL */
};

/* Everything refers to a quantity by its place in this list, which only grows. */
typedef LIST(struct quantity) vocabulary;

/* The common quantities and those of `arch`. */
bool vocabulary_load(const char *arch, vocabulary *words, struct error *error);

/* The place of a name, in any letter case, or the list's count. */
size_t vocabulary_find(const vocabulary *words, const char *name);

/* `high` may be infinite. */
struct amount {
    bool known;
    double low;
    double high;
};

/* The token of a generated kernel that says what it was made from. */
#define SIGNATURE_RECIPE "forms"

struct signature {
    const char *name;
    const char *text;   /* without the name */
    const char *recipe; /* of a generated kernel, or NULL */
    bool screens;       /* every event gets this kernel */
    bool is_for_rtl;    /* only RTL gets it unasked, and no sample leaves it out there */
    LIST(size_t) purposes;
    LIST(struct amount) amounts; /* by quantity; later ones are unknown */
};

/* Reads "NAME TOKEN...", and adds to `words` any quantity that is new. */
bool signature_parse(const char *line, vocabulary *words, struct signature *signature,
                     struct error *error);

struct amount signature_amount(const struct signature *signature, size_t quantity);

/* Whether the kernel was written as a test of that quantity. */
bool signature_is_for(const struct signature *signature, size_t quantity);

/* "8", "0.5", "1 to 9" or "at least 3". */
bool amount_is_whole(struct amount amount); /* one number that can be a count */
const char *amount_text(struct amount amount);
