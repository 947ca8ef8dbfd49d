/* Scalar floating point, Advanced SIMD and the cryptographic instructions. */
#include "qemu/model/aarch64/operation.h"

static const struct operation_form scalar_forms[] = {
    {"x0x11111", FP_FMA},
    {"x0x11110 xx0", FP_CONVERT},
    {"x0x11110 xx1xx11x 000000", MOVE},
    {"x0x11110 xx1xxxxx 000000", FP_CONVERT},
    {"00011110 xx1 000000 10000", MOVE},
    {"00011110 xx1 000011 10000", FP_ROOT},
    {"00011110 xx1 0000xx 10000", FP_SIGN},
    {"00011110 xx1 0001xx 10000", FP_CONVERT},
    {"00011110 xx1xxxxx xxx100", MOVE},
    {"00011110 xx1xxxxx xxxx11", MOVE},
    {"00011110 xx1xxxxx x00010", FP_MULTIPLY},
    {"00011110 xx1xxxxx 000110", FP_DIVIDE},
    {"00011110 xx1xxxxx 001x10", FP_ADD},
    {"", FP_OTHER},
};

static const struct operation_form vector_forms[] = {
    {"11001110", CRYPTO},
    {"010x1110 xx10100x xxxx10", CRYPTO},
    {"01011110 xx0xxxxx 0xxx00", CRYPTO},

    /* Three registers of one size */
    {"0x0x1110 xx1xxxxx 110011", FP_FMA},
    {"0x1x1110 0x1xxxxx 110101", FP_PAIRWISE},
    {"0xxx1110 xx1xxxxx 110101", FP_ADD},
    {"0xxx1110 xx1xxxxx 110111", FP_MULTIPLY},
    {"0x0x1110 xx1xxxxx 111111", FP_FMA},
    {"0x1x1110 xx1xxxxx 111111", FP_DIVIDE},
    {"0xxx1110 xx1xxxxx 11xxx1", FP_OTHER},
    {"0xxx1110 xx1xxxxx 1001x1", MULTIPLY},
    {"0xxx1110 xx1xxxxx 101101", MULTIPLY},
    {"0xxx1110 xx1xxxxx 101111", REDUCE},

    /* Two registers */
    {"0x1x1110 1x10000 11111 10", FP_ROOT},
    {"0xxx1110 1x10000 11101 10", FP_ESTIMATE},
    {"0xxx1110 1x10000 01111 10", FP_SIGN},
    {"0xxx1110 1x10000 011xx 10", FP_OTHER},
    {"0xxx1110 xx10000 1100x 10", FP_OTHER},
    {"0xxx1110 xx10000 1011x 10", FP_CONVERT},
    {"0xxx1110 xx10000 11xxx 10", FP_CONVERT},
    {"0xxx1110 xx10000 0000x 10", PERMUTE},

    /* Across lanes */
    {"0xx01110 xx11000 011xx 10", FP_REDUCE},
    {"01x11110 xx11000 011xx 10", FP_PAIRWISE},
    {"0xxx1110 xx11000 xxxxx 10", REDUCE},

    /* Copies and permutations */
    {"0x001110 000xxxxx 0 00x1 1", FROM_GENERAL},
    {"0x001110 000xxxxx 0 01x1 1", TO_GENERAL},
    {"0xxx1110 xx0xxxxx 0", PERMUTE},

    /* Three registers, of the later extensions and of different sizes */
    {"0xx01110 xx0xxxxx 1 001x 1", DOT},
    {"0xx01110 xx0xxxxx 1 010x 1", MATRIX},
    {"0x101110 010xxxxx 1 1111 1", FP_DOT},
    {"0x101110 010xxxxx 1 1101 1", FP_MATRIX},
    {"0x101110 xx0xxxxx 1 11x0 1", FP_ADD},
    {"0x101110 xx0xxxxx 1 1xxx 1", FP_FMA},
    {"0xxx1110 xx1xxxxx 1xxx00", MULTIPLY},

    /* By element, and immediates */
    {"0x0x1111 xxxxxxxx 0x01x0", FP_FMA},
    {"0xxx1111 xxxxxxxx 1001x0", FP_MULTIPLY},
    {"0xxx1111 xxxxxxxx 1110x0", DOT},
    {"0xxx1111 xxxxxxxx xxxxx0", MULTIPLY},
    {"0xx01111 00000", MOVE},
    {"", INTEGER},
};

static struct operation scalar_operation(uint32_t word)
{
    static const enum element_size types[] = {SIZE_SINGLE, SIZE_DOUBLE, SIZE_DOUBLE, SIZE_HALF};

    return (struct operation){UNIT_SCALAR, operation_match(scalar_forms, word),
                              types[encoding_field(word, 23, 22)], 0};
}

/* Half precision has groups of its own, with the opcodes of the single-precision ones. */
static uint32_t as_single_precision(uint32_t word)
{
    const uint32_t three_registers = 0x0060c000, two_registers = 0x00580000;

    if (encoding_is(word, "0xxx1110 x10xxxxx 00xxx1"))
        return word ^ three_registers;
    return encoding_is(word, "0xxx1110 x111100x xxxx10") ? word ^ two_registers : word;
}

static struct operation vector_operation(uint32_t word)
{
    uint32_t single = as_single_precision(word);
    struct operation operation = {UNIT_ASE, operation_match(vector_forms, single),
                                  encoding_bit(word, 22) ? SIZE_DOUBLE : SIZE_SINGLE,
                                  encoding_bit(word, 30) ? 16 : 8};

    if (single != word || encoding_is(word, "0xxx1111 00") || encoding_is(word, "0x0x1110 xx11000"))
        operation.size = SIZE_HALF;
    if (operation.kind == FP_DOT || operation.kind == FP_MATRIX)
        operation.size = SIZE_SINGLE;
    if (encoding_bit(word, 28))
        operation.bytes = 0;
    return operation;
}

void decode_simd(struct instruction *instruction, uint32_t word)
{
    struct operation operation =
        encoding_is(word, "x0x1") ? scalar_operation(word) : vector_operation(word);

    operation_decode(instruction, &operation);
}
