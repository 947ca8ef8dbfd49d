#include "qemu/model/riscv/decode.h"

#include <endian.h>
#include <string.h>

#include "qemu/model/core/fault.h"
#include "qemu/model/riscv/firmware.h"
#include "qemu/model/riscv/system.h"

#define FLOAT_REGISTERS 32 /* their place in a mask of registers */
#define FUNCT7_MULDIV   1
#define FUNCT3_DIV      4
#define FUNCT5_SC       3

enum float_operation {
    FADD,
    FSUB,
    FMUL,
    FDIV,
    FSQRT = 0x0b,
    FCOMPARE = 0x14,
    FCVT_TO_INTEGER = 0x18,
    FCVT_FROM_INTEGER = 0x1a,
    FMV_TO_INTEGER = 0x1c,
    FMV_FROM_INTEGER = 0x1e
};

static const struct timing {
    uint8_t busy, latency, interlock;
} timings[RISCV_FIRMWARE] = {
    [RISCV_MULTIPLY] = {0, 2, RISCV_WAIT_MULTIPLY},
    [RISCV_DIVIDE] = {8, 16, RISCV_WAIT_DIVIDE},
    [RISCV_FLOAT_ADD] = {0, 4, RISCV_WAIT_FLOAT},
    [RISCV_FLOAT_MULTIPLY] = {0, 4, RISCV_WAIT_FLOAT},
    [RISCV_FLOAT_FUSED] = {0, 4, RISCV_WAIT_FLOAT},
    [RISCV_FLOAT_DIVIDE] = {8, 20, RISCV_WAIT_FLOAT_DIVIDE},
    [RISCV_FLOAT_OTHER] = {0, 1, RISCV_WAIT_FLOAT},
};

static const uint64_t jump_pieces[] = {FLAG(31), FIELD(19, 12), FLAG(20), FIELD(30, 21)};
static const uint64_t branch_pieces[] = {FLAG(31), FLAG(7), FIELD(30, 25), FIELD(11, 8)};

int64_t riscv_offset(uint64_t word, const uint64_t *pieces, size_t count)
{
    int64_t offset = field_get_signed(pieces[0], word);

    for (size_t index = 1; index < count; index++)
        offset = offset * (int64_t)FLAG(__builtin_popcountll(pieces[index])) +
                 (int64_t)field_get(pieces[index], word);
    return 2 * offset;
}

static uint64_t integer(const struct instruction *instruction, uint64_t field)
{
    return FLAG(field_get(field, instruction->detail)) & ~FLAG(0);
}

static uint64_t floating(const struct instruction *instruction, uint64_t field)
{
    return FLAG(FLOAT_REGISTERS + field_get(field, instruction->detail));
}

static void classify(struct instruction *instruction, enum riscv_signal class, uint64_t writes,
                     uint64_t reads)
{
    sum_add(&instruction->signals, class, 1);
    instruction->busy = timings[class].busy;
    instruction->latency = timings[class].latency;
    instruction->interlock = timings[class].interlock;
    instruction->writes = writes;
    instruction->reads = reads;
}

/* The kind of fault that Cortex-A53 has: a failed conditional store counts as a plain one too. */
static void count_failure_as_store(const struct instruction *instruction, uint64_t next)
{
    (void)instruction, (void)next;
    signal_raise(RISCV_STORE, !pipeline_accesses.writes);
}

static void access(struct instruction *instruction, enum riscv_signal class, uint64_t writes,
                   uint64_t reads)
{
    classify(instruction, class, writes, reads);
    instruction->memory = true;
    instruction->addresses = integer(instruction, RISCV_RS1);
    if (class == RISCV_ATOMIC && field_get(RISCV_FUNCT5, instruction->detail) == FUNCT5_SC &&
        fault_is("failed-sc-stores"))
        instruction->after = count_failure_as_store;
}

static enum riscv_signal integer_class(uint64_t word)
{
    if (field_get(RISCV_FUNCT7, word) != FUNCT7_MULDIV)
        return RISCV_ARITHMETIC;
    return field_get(RISCV_FUNCT3, word) < FUNCT3_DIV ? RISCV_MULTIPLY : RISCV_DIVIDE;
}

static void float_operation(struct instruction *instruction)
{
    static const uint8_t classes[FSQRT + 1] = {[FADD] = RISCV_FLOAT_ADD,
                                               [FSUB] = RISCV_FLOAT_ADD,
                                               [FMUL] = RISCV_FLOAT_MULTIPLY,
                                               [FDIV] = RISCV_FLOAT_DIVIDE,
                                               [FSQRT] = RISCV_FLOAT_DIVIDE};
    uint64_t operation = field_get(RISCV_FUNCT5, instruction->detail);
    bool to_integer =
        operation == FCOMPARE || operation == FCVT_TO_INTEGER || operation == FMV_TO_INTEGER;
    bool from_integer = operation == FCVT_FROM_INTEGER || operation == FMV_FROM_INTEGER;
    bool binary = operation < FLAG(3) || operation == FCOMPARE;

    classify(instruction,
             operation <= FSQRT && classes[operation] ? classes[operation] : RISCV_FLOAT_OTHER,
             (to_integer ? integer : floating)(instruction, RISCV_RD),
             (from_integer ? integer : floating)(instruction, RISCV_RS1) |
                 (binary ? floating(instruction, RISCV_RS2) : 0));
}

static bool branch_holds(const struct instruction *branch)
{
    enum {
        EQUAL = 0,
        LESS = 2
    };
    uint64_t funct3 = field_get(RISCV_FUNCT3, branch->detail);
    uint64_t left = emulator_read((uint32_t)field_get(RISCV_RS1, branch->detail));
    uint64_t right = emulator_read((uint32_t)field_get(RISCV_RS2, branch->detail));
    uint64_t sign = funct3 / 2 == LESS ? FLAG(hart_kind()->xlen - 1) : 0;

    return (funct3 / 2 == EQUAL ? left == right : (left ^ sign) < (right ^ sign)) != funct3 % 2;
}

/* The return-address stack follows the hints that x1 and x5 give. */
static void jump(struct instruction *instruction, bool direct)
{
    const uint64_t links = FLAG(1) | FLAG(5);
    uint64_t writes = integer(instruction, RISCV_RD);
    uint64_t reads = direct ? 0 : integer(instruction, RISCV_RS1);

    classify(instruction, direct ? RISCV_JAL : RISCV_JALR, writes, reads);
    if (writes & links)
        instruction->flow = direct ? FLOW_CALL : FLOW_INDIRECT_CALL;
    else if (reads & links)
        instruction->flow = FLOW_RETURN;
    else
        instruction->flow = direct ? FLOW_JUMP : FLOW_INDIRECT_JUMP;
}

static void branch(struct instruction *instruction, uint64_t reads)
{
    classify(instruction, RISCV_BRANCH, 0, reads);
    instruction->flow = FLOW_CONDITIONAL;
    if (instruction->target == instruction->address + instruction->size)
        instruction->decides = branch_holds;
}

static void read_word(struct instruction *instruction)
{
    uint32_t word;
    int64_t offset = 0;

    memcpy(&word, instruction->bytes, sizeof(word));
    word = le32toh(word);
    instruction->detail = instruction->size == sizeof(word) ? word : riscv_expand(word, &offset);
    if (field_get(RISCV_OPCODE, word) == OPCODE_JAL)
        offset = riscv_offset(word, jump_pieces, LENGTH_OF(jump_pieces));
    if (field_get(RISCV_OPCODE, word) == OPCODE_BRANCH)
        offset = riscv_offset(word, branch_pieces, LENGTH_OF(branch_pieces));
    instruction->target = (instruction->address + (uint64_t)offset) & hart_ones();
}

static void sort(struct instruction *instruction, uint64_t rd, uint64_t rs1, uint64_t rs2)
{
    switch (field_get(RISCV_OPCODE, instruction->detail)) {
    case OPCODE_LOAD:
        access(instruction, RISCV_LOAD, rd, rs1);
        break;
    case OPCODE_LOAD_FP:
        access(instruction, RISCV_FLOAT_LOAD, floating(instruction, RISCV_RD), rs1);
        break;
    case OPCODE_STORE:
        access(instruction, RISCV_STORE, 0, rs1 | rs2);
        break;
    case OPCODE_STORE_FP:
        access(instruction, RISCV_FLOAT_STORE, 0, rs1 | floating(instruction, RISCV_RS2));
        break;
    case OPCODE_AMO:
        access(instruction, RISCV_ATOMIC, rd, rs1 | rs2);
        break;
    case OPCODE_LUI:
    case OPCODE_AUIPC:
        classify(instruction, RISCV_ARITHMETIC, rd, 0);
        break;
    case OPCODE_OP_IMM:
    case OPCODE_OP_IMM_32:
        classify(instruction, RISCV_ARITHMETIC, rd, rs1);
        break;
    case OPCODE_OP:
    case OPCODE_OP_32:
        classify(instruction, integer_class(instruction->detail), rd, rs1 | rs2);
        break;
    case OPCODE_MADD:
    case OPCODE_MSUB:
    case OPCODE_NMSUB:
    case OPCODE_NMADD:
        classify(instruction, RISCV_FLOAT_FUSED, floating(instruction, RISCV_RD),
                 floating(instruction, RISCV_RS1) | floating(instruction, RISCV_RS2) |
                     floating(instruction, RISCV_RS3));
        break;
    case OPCODE_OP_FP:
        float_operation(instruction);
        break;
    case OPCODE_BRANCH:
        branch(instruction, rs1 | rs2);
        break;
    case OPCODE_JAL:
    case OPCODE_JALR:
        jump(instruction, field_get(RISCV_OPCODE, instruction->detail) == OPCODE_JAL);
        break;
    case OPCODE_MISC_MEM:
        system_decode_fence(instruction);
        break;
    case OPCODE_SYSTEM:
        system_decode(instruction, rd, rs1);
        break;
    default:
        instruction->flow = FLOW_OTHER;
    }
}

void riscv_decode(struct instruction *instruction)
{
    read_word(instruction);
    sort(instruction, integer(instruction, RISCV_RD), integer(instruction, RISCV_RS1),
         integer(instruction, RISCV_RS2));
    firmware_watch(instruction);
}
