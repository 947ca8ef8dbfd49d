/* The emulated hart: its registers, its privilege mode and its traps. */
#pragma once

#include "qemu/model/core/fields.h"
#include "qemu/model/core/part.h"

enum hart_mode {
    HART_USER = 0,
    HART_SUPERVISOR = 1,
    HART_MACHINE = 3
};

enum hart_register {
    HART_A0 = 10,
    HART_A1 = 11,
    HART_A6 = 16,
    HART_A7 = 17,
    HART_PC = 32
};

enum hart_csr {
    CSR_STVEC = 0x105,
    CSR_SEPC = 0x141,
    CSR_SCAUSE = 0x142,
    CSR_SIP = 0x144,
    CSR_SATP = 0x180,
    CSR_MSTATUS = 0x300,
    CSR_MEDELEG = 0x302,
    CSR_MIDELEG = 0x303,
    CSR_MTVEC = 0x305,
    CSR_MEPC = 0x341,
    CSR_MCAUSE = 0x342,
    CSR_MIP = 0x344,
    CSR_PMPCFG0 = 0x3a0,
    CSR_PMPADDR0 = 0x3b0,
    CSR_TIME = 0xc01,
    CSR_MVENDORID = 0xf11
};

#define MIP_SSIP   FLAG(1)
#define MIP_STIP   FLAG(5)
#define MIP_LCOFIP FLAG(13)

/* What sets one part of the family apart: the `detail` of its struct part. */
struct hart_kind {
    uint32_t xlen;
    bool smcntrpmf;
    bool firmware; /* the image starts in S-mode, on the stand-in for the SBI */
};

extern const struct isa hart_rv32, hart_rv64;

static inline const struct hart_kind *hart_kind(void)
{
    return part->detail;
}

/* All ones, in XLEN bits. */
static inline uint64_t hart_ones(void)
{
    return FIELD(hart_kind()->xlen - 1, 0);
}

enum hart_mode hart_mode(void);
void hart_set_mode(enum hart_mode mode);

/* The CSRs that QEMU keeps, from any mode. */
uint64_t hart_csr_read(uint32_t csr);
void hart_csr_change(uint32_t csr, uint64_t mask, uint64_t value);

/* For a `before` that takes its instruction's place, and ends in one of these. */
_Noreturn void hart_skip(const struct instruction *instruction);
_Noreturn void hart_trap_illegal(void);

/* An `after` for whatever may turn address translation on or off. */
void hart_follow_translation(const struct instruction *instruction, uint64_t next);
