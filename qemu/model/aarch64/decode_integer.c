/* Data processing on the general registers. */
#include "qemu/model/aarch64/decode.h"
#include "qemu/model/core/variation.h"

#define DIVIDE_CYCLES    11
#define MULTIPLY_LATENCY 2

static void raise_group(struct instruction *instruction, enum group group)
{
    decode_raise(instruction, A64_GROUP(group, UNIT_SCALAR));
}

void decode_data_processing(struct instruction *instruction)
{
    decode_raise(instruction, A64_DATA_PROCESSING);
    raise_group(instruction, GROUP_NOT_FP);
}

static void decode_multiply(struct instruction *instruction, uint32_t word)
{
    raise_group(instruction, GROUP_MULTIPLY);
    if (encoding_is(word, "1xx11011 000") || encoding_is(word, "1xx11011 x10"))
        raise_group(instruction, GROUP_MULTIPLY_64);
    if (encoding_is(word, "1xx11011 x10"))
        raise_group(instruction, GROUP_MULTIPLY_HIGH_64);
    instruction->writes = GENERAL_REGISTER(encoding_field(word, 4, 0));
    instruction->latency = MULTIPLY_LATENCY;
}

static void decode_divide(struct instruction *instruction, uint32_t word)
{
    raise_group(instruction, GROUP_DIVIDE);
    if (encoding_bit(word, 31))
        raise_group(instruction, GROUP_DIVIDE_64);
    instruction->busy = DIVIDE_CYCLES;
}

/* Wide moves, a register's copy, and conditional selects. */
static bool only_moves(uint32_t word)
{
    return encoding_is(word, "xxx100101") || encoding_is(word, "x0101010 000xxxxx 000000 11111") ||
           encoding_is(word, "xxx11010100");
}

void decode_integer(struct instruction *instruction, uint32_t word)
{
    decode_data_processing(instruction);
    if (!only_moves(word) || !variation_choice("moves are not integer arithmetic", 2))
        raise_group(instruction, GROUP_INTEGER);
    instruction->reads = GENERAL_REGISTER(encoding_field(word, 9, 5));
    if (encoding_is(word, "xxxx101"))
        instruction->reads |= GENERAL_REGISTER(encoding_field(word, 20, 16));
    if (encoding_is(word, "xxx11011"))
        decode_multiply(instruction, word);
    if (encoding_is(word, "x0011010110 xxxxx 00001"))
        decode_divide(instruction, word);
}
