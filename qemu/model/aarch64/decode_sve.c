/* SVE's data processing. */
#include "qemu/model/aarch64/operation.h"

#define GRANULE_BYTES 16

static const struct operation_form forms[] = {
    /* Integer arithmetic */
    {"00000100 xx010000 000", MULTIPLY},
    {"00000100 xx01001x 000", MULTIPLY_HIGH},
    {"00000100 xx0101xx 000", DIVIDE},
    {"00000100 xx0xxxxx x1", MULTIPLY},
    {"00000100 xx01000x 001", PREFIX},
    {"00000100 00100000 101111", PREFIX},
    {"00000100 xx0xxxxx 001", REDUCE},
    {"00000100 xx01110x 101", FP_SIGN},
    {"00000100 xx1xxxxx 0101", ELEMENT_COUNT},
    {"00000100 xx1xxxxx 111", ELEMENT_COUNT},
    {"00000100 xx1xxxxx 011000", MULTIPLY},
    {"00000100 xx1xxxxx 01101", MULTIPLY_HIGH},
    {"00000100 xx1xxxxx 1011x0", FP_MATH},

    /* Copies and permutations */
    {"00000101 xx00", INTEGER},
    {"00000101 xx01", MOVE},
    {"00000101 xx100x00 001110", FROM_GENERAL},
    {"00000101 xx101000 101", FROM_GENERAL},
    {"00000101 xx1x000x 101", TO_GENERAL},
    {"00000101 xx1xxxxx 010", PREDICATE_PERMUTE},
    {"00000101 xx1xxxxx 11", MOVE},
    {"00000101", PERMUTE},

    /* Predicates and wide immediates */
    {"00100100", COMPARE_TO_PREDICATE},
    {"00100101 xx0xxxxx x0", COMPARE_TO_PREDICATE},
    {"00100101 xx011001 111000", PREDICATE_WITH_FLAGS},
    {"00100101 x100xxxx 01", PREDICATE_WITH_FLAGS},
    {"00100101 xx0", PREDICATE},
    {"00100101 xx1xxxxx 00", PREDICATE_WITH_FLAGS},
    {"00100101 xx1xxxxx 10", ELEMENT_COUNT},
    {"00100101 xx110000 11", MULTIPLY},
    {"00100101 xx111xxx 11", MOVE},

    /* Products and cryptography */
    {"01000100 xxxxxxxx 00000", DOT},
    {"01000101 xx0xxxxx 100110", MATRIX},
    {"01000101 xx1xxxxx 111", CRYPTO},

    /* Floating point */
    {"01100100 xx1xxxxx 111001", FP_MATRIX},
    {"01100100 011xxxxx 100000", FP_DOT},
    {"01100100 011xxxxx 010000", FP_DOT},
    {"01100100 xx010xxx 100", FP_PAIRWISE},
    {"01100100 xx1xxxxx 001000", FP_MULTIPLY},
    {"01100100 xx0010xx 101", FP_CONVERT},
    {"01100100 xx00000x 100", FP_ADD},
    {"01100100", FP_FMA},
    {"01100101 xx1", FP_FMA},
    {"01100101 xx0xxxxx 00000", FP_ADD},
    {"01100101 xx0xxxxx 000010", FP_MULTIPLY},
    {"01100101 xx0xxxxx 000011", FP_MATH},
    {"01100101 xx0xxxxx 000", FP_FMA},
    {"01100101 xx000xxx 001", FP_REDUCE},
    {"01100101 xx00111x 001", FP_ESTIMATE},
    {"01100101 xx011000 001", FP_ACCUMULATE},
    {"01100101 xx0100xx 001", FP_COMPARE_TO_PREDICATE},
    {"01100101 xx0xxxxx x1", FP_COMPARE_TO_PREDICATE},
    {"01100101 xx010xxx 100", FP_MATH},
    {"01100101 xx0xx010 100", FP_MULTIPLY},
    {"01100101 xx00110x 100", FP_DIVIDE},
    {"01100101 xx0000xx 100", FP_ADD},
    {"01100101 xx0110xx 100", FP_ADD},
    {"01100101 xx001101 101", FP_ROOT},
    {"01100101 xx0010xx 101", FP_CONVERT},
    {"01100101 xx01xxxx 101", FP_CONVERT},
    {"01100101", FP_OTHER},
    {"", INTEGER},
};

/* The groups that have a governing predicate. */
static const char *const predicated[] = {
    "00000100 xx0",          "00000101 xx01",
    "00000101 xx1xxxxx 1",   "00100100",
    "00100101 xx0xxxxx x0",  "01000100 xx0xxxxx 10",
    "01100100 xx0",          "01100101 xx1",
    "01100101 xx0xxxxx x1",  "01100101 xx000xxx 001",
    "01100101 xx01xxxx 001", "01100101 xx00xxxx 10",
    "01100101 xx011xxx 100", "01100101 xx01xxxx 101",
};

static bool is_predicated(uint32_t word)
{
    for (size_t index = 0; index < LENGTH_OF(predicated); index++)
        if (encoding_is(word, predicated[index]))
            return true;
    return false;
}

void decode_sve(struct instruction *instruction, uint32_t word)
{
    struct operation operation = {UNIT_SVE, operation_match(forms, word),
                                  encoding_field(word, 23, 22), GRANULE_BYTES};

    if (encoding_is(word, "01100100 011") && operation.kind >= FP_DOT)
        operation.size = SIZE_SINGLE;
    operation_decode(instruction, &operation);
    if (!is_predicated(word))
        return;
    decode_raise(instruction, A64_SVE_PREDICATED);
    if (operation.kind == PREFIX)
        decode_raise(instruction,
                     encoding_bit(word, 16) ? A64_MOVPRFX_MERGING : A64_MOVPRFX_ZEROING);
}
