/* Sorts RV32GC and RV64GC instructions into classes. A compressed one is expanded first. */
#pragma once

#include "qemu/model/riscv/hart.h"

enum riscv_signal {
    RISCV_LOAD = SIGNAL_OWN,
    RISCV_STORE,
    RISCV_ATOMIC,
    RISCV_SYSTEM,
    RISCV_ARITHMETIC,
    RISCV_BRANCH,
    RISCV_JAL,
    RISCV_JALR,
    RISCV_MULTIPLY,
    RISCV_DIVIDE,
    RISCV_FLOAT_LOAD,
    RISCV_FLOAT_STORE,
    RISCV_FLOAT_ADD,
    RISCV_FLOAT_MULTIPLY,
    RISCV_FLOAT_FUSED,
    RISCV_FLOAT_DIVIDE,
    RISCV_FLOAT_OTHER,
    RISCV_FLUSH,

    /* Cycles of waiting for the result of each kind of instruction. */
    RISCV_WAIT_CSR,
    RISCV_WAIT_MULTIPLY,
    RISCV_WAIT_DIVIDE,
    RISCV_WAIT_FLOAT,
    RISCV_WAIT_FLOAT_DIVIDE,

    /* One for each code of the SBI's firmware events. */
    RISCV_FIRMWARE
};

/* The fields of an instruction of 32 bits. An instruction's `detail` is that word. */
#define RISCV_OPCODE FIELD(6, 0)
#define RISCV_RD     FIELD(11, 7)
#define RISCV_FUNCT3 FIELD(14, 12)
#define RISCV_RS1    FIELD(19, 15)
#define RISCV_RS2    FIELD(24, 20)
#define RISCV_FUNCT7 FIELD(31, 25)
#define RISCV_FUNCT5 FIELD(31, 27)
#define RISCV_RS3    FIELD(31, 27)
#define RISCV_CSR    FIELD(31, 20)

enum riscv_opcode {
    OPCODE_LOAD = 0x03,
    OPCODE_LOAD_FP = 0x07,
    OPCODE_MISC_MEM = 0x0f,
    OPCODE_OP_IMM = 0x13,
    OPCODE_AUIPC = 0x17,
    OPCODE_OP_IMM_32 = 0x1b,
    OPCODE_STORE = 0x23,
    OPCODE_STORE_FP = 0x27,
    OPCODE_AMO = 0x2f,
    OPCODE_OP = 0x33,
    OPCODE_LUI = 0x37,
    OPCODE_OP_32 = 0x3b,
    OPCODE_MADD = 0x43,
    OPCODE_MSUB = 0x47,
    OPCODE_NMSUB = 0x4b,
    OPCODE_NMADD = 0x4f,
    OPCODE_OP_FP = 0x53,
    OPCODE_BRANCH = 0x63,
    OPCODE_JALR = 0x67,
    OPCODE_JAL = 0x6f,
    OPCODE_SYSTEM = 0x73
};

#define ECALL  0x00000073
#define EBREAK 0x00100073

void riscv_decode(struct instruction *instruction);

/*
 * The instruction of 32 bits with the same class and registers. It has no immediate, but for a jump
 * or branch `offset` gets the distance.
 */
uint64_t riscv_expand(uint64_t parcel, int64_t *offset);

/* Gathers an immediate whose bits lie in `pieces`, given from its sign down to its bit 1. */
int64_t riscv_offset(uint64_t word, const uint64_t *pieces, size_t count);
