/* Branches, exception-generating and system instructions. */
#include "qemu/model/aarch64/decode.h"
#include "qemu/model/aarch64/pmu.h"
#include "qemu/model/core/fault.h"
#include "qemu/model/core/variation.h"

#define ZERO_BLOCK_SIZE 64 /* the part of it that the caches see */
#define BARRIER_CYCLES  4

static uint64_t operand_of(const struct instruction *instruction)
{
    return processor_general(encoding_field((uint32_t)instruction->detail, 4, 0));
}

static void clean_line(const struct instruction *instruction)
{
    memory_clean_line(operand_of(instruction), false);
}

static void invalidate_line(const struct instruction *instruction)
{
    memory_clean_line(operand_of(instruction), true);
}

static void zero_block(const struct instruction *instruction)
{
    memory_access(operand_of(instruction) & -(uint64_t)ZERO_BLOCK_SIZE, ZERO_BLOCK_SIZE, true,
                  false);
}

static void drop_data(const struct instruction *instruction)
{
    (void)instruction;
    memory_drop_data();
}

static void drop_code(const struct instruction *instruction)
{
    (void)instruction;
    memory_drop_code();
}

static void drop_translations(const struct instruction *instruction)
{
    (void)instruction;
    memory_drop_translations();
}

static void synchronize(const struct instruction *instruction, uint64_t next)
{
    (void)instruction;
    (void)next;
    pmu_synchronize();
    memory_use_tlbs(processor_translates());
}

/* Patterns of bits 21 to 5: L, op0, op1, CRn, CRm and op2. */
static const struct {
    const char *pattern;
    void (*before)(const struct instruction *);
    uint8_t signal;
} system_forms[] = {
    {"0 00 011 0010 0010 100", NULL, A64_CSDB},
    {"0 01 011 0111 0100 001", zero_block, A64_ZERO_BLOCK},
    {"0 01 xxx 0111 x110 001", invalidate_line, 0}, /* DC IVAC and CIVAC */
    {"0 01 011 0111 1xxx 001", clean_line, 0},
    {"0 01 000 0111 xx10 010", drop_data, 0}, /* by set and way */
    {"0 01 xxx 0111 0x01 00x", drop_code, 0},
    {"0 01 xxx 1000", drop_translations, 0},
    {"0 11 xxx 0001 0000 000", drop_translations, 0}, /* SCTLR */
    {"0 11 000 1101 0000 001", NULL, A64_CONTEXTIDR_WRITE},
};

static void decode_system(struct instruction *instruction, uint32_t word)
{
    for (size_t index = 0; index < LENGTH_OF(system_forms); index++) {
        if (!encoding_is(word << 10, system_forms[index].pattern))
            continue;
        instruction->before = system_forms[index].before;
        if (system_forms[index].signal)
            decode_raise(instruction, system_forms[index].signal);
        break;
    }
    if (instruction->before != zero_block) {
        decode_data_processing(instruction);
        return;
    }
    decode_raise(instruction, A64_STORE);
    decode_raise(instruction, A64_LOAD_OR_STORE);
}

static void decode_barrier(struct instruction *instruction, uint32_t word)
{
    static const uint8_t signals[] = {A64_DSB, A64_DMB, A64_ISB};
    uint8_t signal = signals[encoding_field(word, 6, 5)];

    instruction->busy = BARRIER_CYCLES;
    decode_raise(instruction, signal);
    if (signal == A64_ISB)
        instruction->after = synchronize;
    if (signal != A64_ISB || !variation_choice("ISB changes the PC", 2)) {
        decode_data_processing(instruction);
        return;
    }
    decode_raise(instruction, A64_LIKE_BRANCH);
    if (variation_choice("ISB is an immediate branch", 2))
        decode_raise(instruction, A64_LIKE_IMMEDIATE);
}

static void branch(struct instruction *instruction, enum flow flow, int64_t words)
{
    instruction->flow = (uint8_t)flow;
    instruction->target = instruction->address + 4 * (uint64_t)words;
}

bool decode_is_eret(const struct instruction *instruction)
{
    return encoding_is((uint32_t)instruction->detail, "1101011 0100");
}

static void decode_exception(struct instruction *instruction)
{
    instruction->flow = FLOW_OTHER;
    if (decode_is_eret(instruction))
        decode_raise(instruction, A64_ERET);
    else if (variation_choice("SVC changes the PC", 2))
        decode_raise(instruction, A64_LIKE_BRANCH);
    else
        decode_data_processing(instruction);
}

static void decode_test_branch(struct instruction *instruction, uint32_t word)
{
    branch(instruction, FLOW_CONDITIONAL, encoding_signed(word, 18, 5));
    if (fault_is("test-branch-counts-twice"))
        decode_raise(instruction, A64_LIKE_BRANCH);
}

void decode_control(struct instruction *instruction, uint32_t word)
{
    static const uint8_t indirect[] = {FLOW_INDIRECT_JUMP, FLOW_INDIRECT_CALL, FLOW_RETURN,
                                       FLOW_OTHER};

    if (encoding_is(word, "x00101"))
        branch(instruction, encoding_bit(word, 31) ? FLOW_CALL : FLOW_JUMP,
               encoding_signed(word, 25, 0));
    else if (encoding_is(word, "x011010") || encoding_is(word, "0101010"))
        branch(instruction, FLOW_CONDITIONAL, encoding_signed(word, 23, 5));
    else if (encoding_is(word, "x011011"))
        decode_test_branch(instruction, word);
    else if (encoding_is(word, "11010100") || decode_is_eret(instruction))
        decode_exception(instruction);
    else if (encoding_is(word, "1101011"))
        instruction->flow = indirect[encoding_field(word, 22, 21)];
    else if (encoding_is(word, "1101010100 0 00 011 0011 xxxx 1") &&
             encoding_field(word, 6, 5) != 3)
        decode_barrier(instruction, word);
    else
        decode_system(instruction, word);
}
