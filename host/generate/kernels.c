#include "host/generate/kernels.h"

#include <string.h>
#include <sys/param.h>

#include "host/base/text.h"

#define RANDOM_PIECES_MIN 8
#define RANDOM_PIECES_MAX 32

/* A random kernel draws on one group in so many. A few kinds, often repeated, meet in more ways. */
#define GROUP_ODDS 3

/* Every stretch of up to so many pieces is tried, since most defects need only a few neighbours. */
#define SHORT_STRETCH_MAX 3

#define GOLDEN_GAMMA UINT64_C(0x9e3779b97f4a7c15)

struct group {
    const char *name;
    uint32_t needs; /* that all its forms share */
    piece_list pieces;
};

typedef LIST(struct group) group_list;

static group_list groups_of(const struct form_table *table)
{
    group_list groups = {0};

    FOR_EACH (form, table->forms) {
        if (!groups.count || strcmp(groups.items[groups.count - 1].name, form->group) != 0)
            *LIST_ADD(groups) = (struct group){form->group, form->needs};

        struct group *group = &groups.items[groups.count - 1];
        group->needs &= form->needs;
        *LIST_ADD(group->pieces) = (struct piece){form};
    }
    return groups;
}

/* Adds the pieces and, where that leaves some out, a version that has only these needs. */
static void add_kernel(const char *name, piece_list pieces, uint32_t needs, generated_list *kernels)
{
    struct generated_kernel *kernel = LIST_ADD(*kernels);
    piece_list plainer = {0};

    kernel->name = name;
    *LIST_ADD(kernel->versions) = pieces;
    FOR_EACH (piece, pieces)
        if (!(piece->form->needs & ~needs))
            *LIST_ADD(plainer) = *piece;
    if (plainer.count && plainer.count < pieces.count)
        *LIST_ADD(kernel->versions) = plainer;
}

void generate_dense(const struct form_table *table, generated_list *kernels)
{
    group_list groups = groups_of(table);

    FOR_EACH (group, groups)
        add_kernel(text_format(GENERATED_DENSE "%s", group->name), group->pieces, group->needs,
                   kernels);
}

/* A de Bruijn sequence: each ordered pair comes once. */
static piece_list all_pairs(const struct form_table *table)
{
    piece_list kinds = {0};
    piece_list pieces = {0};

    FOR_EACH (name, table->neighbours)
        *LIST_ADD(kinds) = sequence_dependent(forms_find(table, *name));
    for (size_t first = 0; first < kinds.count; first++) {
        *LIST_ADD(pieces) = kinds.items[first];
        for (size_t second = first + 1; second < kinds.count; second++) {
            *LIST_ADD(pieces) = kinds.items[first];
            *LIST_ADD(pieces) = kinds.items[second];
        }
    }
    if (kinds.count)
        *LIST_ADD(pieces) = kinds.items[0];
    return pieces;
}

/* Each kernel is short enough for --sequence, and starts with the piece that ended the one before.
 */
void generate_neighbours(const struct form_table *table, uint32_t usual_needs,
                         generated_list *kernels)
{
    piece_list pieces = all_pairs(table);

    for (size_t first = 0, number = 1; first + 1 < pieces.count; first += SEQUENCE_PIECES_MAX - 1)
        add_kernel(
            text_format("neighbours_%zu", number++),
            (piece_list){&pieces.items[first], MIN(pieces.count - first, SEQUENCE_PIECES_MAX)},
            usual_needs, kernels);
}

static uint32_t draw(uint64_t *state, size_t count)
{
    return (uint32_t)(sequence_mix(*state += GOLDEN_GAMMA) % count);
}

/*
 * At least one is usual. Of the others a kernel mostly gets one, so that a core which has only some
 * extensions still meets each of those.
 */
static group_list draw_groups(uint64_t *state, group_list groups, uint32_t usual_needs)
{
    group_list chosen = {0};
    group_list unusual = {0};

    while (!chosen.count)
        FOR_EACH (group, groups)
            if (!(group->needs & ~usual_needs) && !draw(state, GROUP_ODDS))
                *LIST_ADD(chosen) = *group;
    FOR_EACH (group, groups)
        if (group->needs & ~usual_needs)
            *LIST_ADD(unusual) = *group;

    size_t favoured = draw(state, unusual.count + 1);
    for (size_t index = 0; index < unusual.count; index++)
        if (index == favoured || (favoured == unusual.count && !draw(state, GROUP_ODDS)))
            *LIST_ADD(chosen) = unusual.items[index];
    memory_free(unusual.items);
    return chosen;
}

static piece_list draw_pieces(uint64_t *state, group_list groups)
{
    size_t count = RANDOM_PIECES_MIN + draw(state, RANDOM_PIECES_MAX - RANDOM_PIECES_MIN + 1);
    piece_list pieces = {0};

    /* The first group is a usual one, and its piece keeps the plainer version from being empty. */
    while (pieces.count < count) {
        const struct group *group = &groups.items[pieces.count ? draw(state, groups.count) : 0];
        const struct form *form = group->pieces.items[draw(state, group->pieces.count)].form;

        *LIST_ADD(pieces) = (struct piece){form, draw(state, SEQUENCE_VARIANTS_MAX)};
    }
    return pieces;
}

void generate_random(const struct form_table *table, uint32_t count, uint64_t seed,
                     uint32_t usual_needs, generated_list *kernels)
{
    group_list groups = groups_of(table);
    uint64_t state = sequence_mix(seed);

    for (uint32_t number = 1; number <= count; number++) {
        group_list chosen = draw_groups(&state, groups, usual_needs);

        add_kernel(text_format(GENERATED_RANDOM "%u", number), draw_pieces(&state, chosen),
                   usual_needs, kernels);
        memory_free(chosen.items);
    }
}

struct parts {
    piece_list whole;
    text_list recipes;
    generated_list *kernels;
};

/* Adds the stretch of `count` pieces from `first` on, or else all but that stretch. */
static void add_part(struct parts *parts, size_t first, size_t count, bool inside)
{
    piece_list pieces = {0};

    for (size_t index = 0; index < parts->whole.count; index++)
        if ((index >= first && index < first + count) == inside)
            *LIST_ADD(pieces) = parts->whole.items[index];

    const char *recipe = sequence_recipe(pieces);
    if (!pieces.count || text_listed(parts->recipes, recipe))
        return;
    add_kernel(parts->recipes.count ? text_format("part_%zu", parts->recipes.count)
                                    : GENERATED_WHOLE,
               pieces, UINT32_MAX, parts->kernels);
    *LIST_ADD(parts->recipes) = recipe;
}

void generate_parts(piece_list whole, generated_list *kernels)
{
    struct parts parts = {.whole = whole, .kernels = kernels};

    add_part(&parts, 0, whole.count, true);
    for (size_t count = 1; count <= SHORT_STRETCH_MAX; count++)
        for (size_t first = 0; first + count <= whole.count; first++)
            add_part(&parts, first, count, true);

    /* Halves, quarters and so on are left out in turn, down to each single piece. */
    for (size_t count = whole.count / 2; count; count /= 2)
        for (size_t first = 0; first < whole.count; first += count)
            add_part(&parts, first, count, false);
}
