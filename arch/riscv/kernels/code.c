/* Writes rings of code into the kernels' memory, for the instruction caches. */
#include "arch/bits.h"
#include "arch/chase.h"
#include "arch/riscv/extensions.h"
#include "arch/riscv/kernels/prepare.h"

#define AUIPC_T1        0x00000317U
#define ADDI_T1_T1      0x00030313U
#define RET             0x00008067U
#define U_IMMEDIATE     BITS(31, 12)
#define I_IMMEDIATE     BITS(31, 20)
#define I_IMMEDIATE_TOP 0x800U /* ADDI extends this bit, which AUIPC must make up for */

static void write_ring(uint8_t *memory, uint32_t lines, uint32_t line)
{
    struct chase_order order = chase_order(lines);

    for (uint32_t here = 0; lines; lines--) {
        uint32_t next = chase_next(&order) * line;
        uint32_t distance = next - here;
        uint32_t *code = (uint32_t *)(memory + here);

        code[0] = AUIPC_T1 | (uint32_t)((distance + I_IMMEDIATE_TOP) & U_IMMEDIATE);
        code[1] = ADDI_T1_T1 | (uint32_t)FIELD_PUT(I_IMMEDIATE, distance);
        code[2] = RET;
        here = next;
    }
    __asm__ volatile(WITH_EXTENSIONS("fence.i")::: "memory");
}

const char *kernel_prepare_code_inside_l1(struct kernel_setup *setup)
{
    return chase_prepare_with(setup, CHASE_INSIDE_L1I, write_ring);
}

const char *kernel_prepare_code_beyond_l1(struct kernel_setup *setup)
{
    static struct chase_ring ring;

    return chase_prepare_lasting(setup, CHASE_BEYOND_L1I, write_ring, &ring);
}

const char *kernel_prepare_code_beyond_l2(struct kernel_setup *setup)
{
    return chase_prepare_with(setup, CHASE_BEYOND_L2, write_ring);
}
