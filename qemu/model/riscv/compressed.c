/* The C extension's three quadrants. */
#include "qemu/model/riscv/decode.h"

#define QUADRANT   FIELD(1, 0)
#define FUNCT3     FIELD(15, 13)
#define FUNCT4_LOW FLAG(12)
#define FUNCT2     FIELD(11, 10)
#define RD         FIELD(11, 7)
#define RS2        FIELD(6, 2)
#define RS1_PRIME  FIELD(9, 7)
#define RS2_PRIME  FIELD(4, 2)

enum {
    RA = 1,
    SP = 2,
    FIRST_PRIME = 8
};

static const uint64_t jump_pieces[] = {FLAG(12), FLAG(8), FIELD(10, 9), FLAG(6),
                                       FLAG(7),  FLAG(2), FLAG(11),     FIELD(5, 3)};
static const uint64_t branch_pieces[] = {FLAG(12), FIELD(6, 5), FLAG(2), FIELD(11, 10),
                                         FIELD(4, 3)};

static uint64_t word_of(enum riscv_opcode opcode, uint64_t rd, uint64_t rs1, uint64_t rs2)
{
    return opcode | field_put(RISCV_RD, rd) | field_put(RISCV_RS1, rs1) | field_put(RISCV_RS2, rs2);
}

/* Quadrants 0 and 2 lay their loads and stores out alike. RV32 has singles for doublewords. */
static uint64_t access(uint64_t funct3, uint64_t base, uint64_t loaded, uint64_t stored)
{
    bool floating = funct3 % 4 == 1 || (funct3 % 4 == 3 && hart_kind()->xlen == 32);

    if (funct3 < 4)
        return word_of(floating ? OPCODE_LOAD_FP : OPCODE_LOAD, loaded, base, 0);
    return word_of(floating ? OPCODE_STORE_FP : OPCODE_STORE, 0, base, stored);
}

static uint64_t quadrant_0(uint64_t parcel, uint64_t funct3)
{
    uint64_t data = FIRST_PRIME + field_get(RS2_PRIME, parcel);

    if (funct3 % 4)
        return access(funct3, FIRST_PRIME + field_get(RS1_PRIME, parcel), data, data);
    return parcel && !funct3 ? word_of(OPCODE_OP_IMM, data, SP, 0) : 0;
}

static uint64_t quadrant_1(uint64_t parcel, uint64_t funct3, int64_t *offset)
{
    enum {
        ADDI,
        JAL_OR_ADDIW,
        LI,
        LUI_OR_ADDI16SP,
        MISC_ALU,
        J,
        BEQZ,
        BNEZ
    };
    enum {
        TWO_REGISTERS = 3
    };
    uint64_t rd = field_get(RD, parcel);
    uint64_t prime = FIRST_PRIME + field_get(RS1_PRIME, parcel);

    if (funct3 == J || (funct3 == JAL_OR_ADDIW && hart_kind()->xlen == 32)) {
        *offset = riscv_offset(parcel, jump_pieces, LENGTH_OF(jump_pieces));
        return word_of(OPCODE_JAL, funct3 == J ? 0 : RA, 0, 0);
    }
    if (funct3 >= BEQZ) {
        *offset = riscv_offset(parcel, branch_pieces, LENGTH_OF(branch_pieces));
        return word_of(OPCODE_BRANCH, 0, prime, 0) | field_put(RISCV_FUNCT3, funct3 == BNEZ);
    }
    if (funct3 == MISC_ALU && field_get(FUNCT2, parcel) == TWO_REGISTERS)
        return word_of(OPCODE_OP, prime, prime, FIRST_PRIME + field_get(RS2_PRIME, parcel));
    if (funct3 == MISC_ALU)
        return word_of(OPCODE_OP_IMM, prime, prime, 0);
    if (funct3 == LUI_OR_ADDI16SP && rd != SP)
        return word_of(OPCODE_LUI, rd, 0, 0);
    return word_of(OPCODE_OP_IMM, rd, funct3 == LI ? 0 : rd, 0);
}

static uint64_t quadrant_2(uint64_t parcel, uint64_t funct3)
{
    uint64_t rd = field_get(RD, parcel);
    uint64_t rs2 = field_get(RS2, parcel);
    bool adds_or_links = parcel & FUNCT4_LOW;

    if (funct3 % 4)
        return access(funct3, SP, rd, rs2);
    if (!funct3)
        return word_of(OPCODE_OP_IMM, rd, rd, 0);
    if (rs2)
        return word_of(OPCODE_OP, rd, adds_or_links ? rd : 0, rs2);
    return rd ? word_of(OPCODE_JALR, adds_or_links ? RA : 0, rd, 0) : EBREAK;
}

uint64_t riscv_expand(uint64_t parcel, int64_t *offset)
{
    uint64_t funct3 = field_get(FUNCT3, parcel);

    switch (field_get(QUADRANT, parcel)) {
    case 0:
        return quadrant_0(parcel, funct3);
    case 1:
        return quadrant_1(parcel, funct3, offset);
    default:
        return quadrant_2(parcel, funct3);
    }
}
