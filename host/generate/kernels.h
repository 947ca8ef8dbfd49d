/* The kinds of generated kernel: dense ones, neighbours, random ones, and a sequence's parts. */
#pragma once

#include "host/generate/sequence.h"

#define GENERATED_RANDOM_MAX 10000

/* How the names of the dense kernels begin, and those of the random ones before their number. */
#define GENERATED_DENSE  "forms_"
#define GENERATED_RANDOM "random_"

/* The name of the kernel that is the whole of a given sequence. */
#define GENERATED_WHOLE "sequence"

struct generated_kernel {
    const char *name;
    LIST(piece_list) versions; /* the image runs the first whose needs the core meets */
};

typedef LIST(struct generated_kernel) generated_list;

/* One for each group of forms, with every form of it once. */
void generate_dense(const struct form_table *table, generated_list *kernels);

/* Between them they have each of the table's neighbours straight after each, and dependent on it.
 */
void generate_neighbours(const struct form_table *table, uint32_t usual_needs,
                         generated_list *kernels);

/* Each has a version that needs no more than `usual_needs`. */
void generate_random(const struct form_table *table, uint32_t count, uint64_t seed,
                     uint32_t usual_needs, generated_list *kernels);

/* The sequence itself, and then the shorter ones with which a round of shrinking tries it. */
void generate_parts(piece_list whole, generated_list *kernels);
