/* SPARC V9's state registers, trap types and stack layout. This header serves C and assembly. */
#pragma once

#define PSTATE_IE   0x02
#define PSTATE_PRIV 0x04
#define PSTATE_PEF  0x10
#define PSTATE_HOME (PSTATE_PRIV | PSTATE_PEF)

#define TSTATE_PSTATE_SHIFT 8
#define TSTATE_CWP          0x1f

#define FPRS_FEF 0x4

/* An interrupt is taken if its level is above PIL, and a counter's overflow has level 15. */
#define PIL_ALL_MASKED    15
#define PIL_OVERFLOW_ONLY 14
#define SOFTINT_LEVEL_15  0x8000

#define TT_INSTRUCTION_ACCESS_EXCEPTION 0x008
#define TT_INSTRUCTION_ACCESS_ERROR     0x00a
#define TT_INTERRUPT_LEVEL_1            0x041
#define TT_INTERRUPT_LEVEL_15           0x04f
#define TT_FAST_INSTRUCTION_MMU_MISS    0x064
#define TT_FAST_DATA_MMU_MISS           0x068
#define TT_CPU_MONDO                    0x07c
#define TT_SPILL_0_NORMAL               0x080
#define TT_FILL_0_NORMAL                0x0c0
#define TT_TRAP_INSTRUCTION             0x100

/* The image's own numbers for Tcc. */
#define TRAP_LEAVE_USER_MODE 0x70
#define TRAP_RETURN_AT_ONCE  0x71 /* the handler is one DONE */
#define TRAP_GIVE_UP         0x72 /* no handler, so it abandons the innermost guard */

/* All the chips that the images are for have eight windows. */
#define WINDOWS 8

#define STACK_BIAS 2047
#define FRAME_MIN  176 /* a window's save area, and six arguments */

#ifndef __ASSEMBLER__

#include "arch/bits.h"

#define VER_MANUF BITS(63, 48)
#define VER_IMPL  BITS(47, 32)

/* What the PCR has in the same place on every chip. */
#define PCR_PRIV BIT(0)
#define PCR_ST   BIT(1)
#define PCR_UT   BIT(2)

#define PIC_LOWER BITS(31, 0)
#define PIC_UPPER BITS(63, 32)

#define REGISTER_READ(instruction, name)                                                           \
    __extension__({                                                                                \
        uint64_t value_;                                                                           \
        __asm__ volatile(instruction " %%" #name ", %0" : "=r"(value_) : : "memory");              \
        value_;                                                                                    \
    })
#define REGISTER_WRITE(instruction, name, value)                                                   \
    __asm__ volatile(instruction " %0, 0, %%" #name : : "r"((uint64_t)(value)) : "memory")

#define asr_read(name)                REGISTER_READ("rd", name)
#define asr_write(name, value)        REGISTER_WRITE("wr", name, value)
#define privileged_read(name)         REGISTER_READ("rdpr", name)
#define privileged_write(name, value) REGISTER_WRITE("wrpr", name, value)

#endif
