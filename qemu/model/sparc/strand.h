/* The emulated SPARC V9 processor: its registers, its privilege and its traps. */
#pragma once

#include "qemu/model/core/fields.h"
#include "qemu/model/core/part.h"

enum strand_mode {
    STRAND_USER,
    STRAND_PRIVILEGED,
    STRAND_HYPERPRIVILEGED
};

enum strand_register {
    STRAND_O0 = 8,
    STRAND_O1 = 9,
    STRAND_O5 = 13
};

enum trap_type {
    TRAP_NONE,
    TRAP_PRIVILEGED_OPCODE = 0x11,
    TRAP_PRIVILEGED_ACTION = 0x37
};

enum ancillary {
    ASR_PCR = 16,
    ASR_PIC = 17,
    ASR_CLEAR_SOFTINT = 21,
    ASR_SOFTINT = 22
};

/* Both families have these in PCR, and two counters in PIC. */
#define PCR_PRIV  FLAG(0)
#define PCR_ST    FLAG(1)
#define PCR_UT    FLAG(2)
#define PIC_LOWER FIELD(31, 0)
#define PIC_UPPER FIELD(63, 32)
#define PIC_WIDTH 32

/* A family's PMU: the `detail` of its struct part. */
struct sparc_pmu {
    uint64_t (*read_pcr)(void);
    void (*write_pcr)(uint64_t value);

    /* The counter in the lower half of PIC. The next one is in the upper. */
    uint32_t (*lower_counter)(void);

    /* The trap that user mode gets for an access. `written` is 0 for a read. */
    enum trap_type (*guard)(enum ancillary asr, uint64_t written);

    /* Optional: whether the interrupt, being a level, is still asserted. */
    bool (*requests)(void);

    bool multiply_add;
    const struct hypervisor_api *hypervisor; /* NULL on sun4u */
    bool later;                              /* SPARC64 VII, or T3 */
};

extern const struct isa strand_isa;

static inline const struct sparc_pmu *sparc_pmu(void)
{
    return part->detail;
}

enum strand_mode strand_mode(void);

/* Whether the conditional branch that has just run was taken. */
bool strand_branch_taken(void);

/* The 32 doubles, each with its even single in the upper half. */
uint64_t *strand_floats(void);

/* Sets VER.manuf and VER.impl. OpenBIOS has run by now; it stops at a part that it does not know.
 */
void strand_become(uint64_t identity);

/* Sets bit 15 of SOFTINT. */
void strand_interrupt(uint32_t counter);

/* A `before` for DONE and RETRY. */
void strand_note_return(const struct instruction *instruction);

/* For a `before` that takes its instruction's place, and ends in one of these. */
_Noreturn void strand_skip(void);
_Noreturn void strand_trap(enum trap_type type);
