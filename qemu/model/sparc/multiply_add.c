/* Fujitsu's FMADD and its relatives, which QEMU lacks. They round twice here, and set no flag. */
#include "qemu/model/sparc/decode.h"

#define RS3     FIELD(13, 9)
#define VARIANT FIELD(8, 7)
#define DOUBLE  FLAG(6)

enum variant {
    FMADD,
    FMSUB,
    FNMSUB,
    FNMADD
};

/* A double's field holds bit 5 of its number in bit 0. */
static uint64_t *place_of(uint64_t word, uint64_t field)
{
    uint64_t number = field_get(field, word);

    return &strand_floats()[number / 2 + (word & DOUBLE ? number % 2 * 16 : 0)];
}

static uint64_t half_of(uint64_t word, uint64_t field)
{
    return field_get(field, word) % 2 ? FIELD(31, 0) : FIELD(63, 32);
}

union number {
    uint64_t double_bits;
    double as_double;
    uint32_t single_bits;
    float as_single;
};

static double operand(uint64_t word, uint64_t field)
{
    uint64_t bits = *place_of(word, field);

    if (word & DOUBLE)
        return (union number){.double_bits = bits}.as_double;
    return (union number){.single_bits = (uint32_t)field_get(half_of(word, field), bits)}.as_single;
}

void multiply_add_run(const struct instruction *instruction)
{
    uint64_t word = instruction->detail, variant = field_get(VARIANT, word);
    double addend =
        variant == FMSUB || variant == FNMSUB ? -operand(word, RS3) : operand(word, RS3);
    double sum = operand(word, SPARC_RS1) * operand(word, SPARC_RS2) + addend;
    double result = variant >= FNMSUB ? -sum : sum;
    uint64_t *place = place_of(word, SPARC_RD), half = half_of(word, SPARC_RD);

    if (word & DOUBLE)
        *place = (union number){.as_double = result}.double_bits;
    else
        *place = (*place & ~half) |
                 field_put(half, (union number){.as_single = (float)result}.single_bits);
    strand_skip();
}
