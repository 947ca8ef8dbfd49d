/* Writes rings of code into the kernels' memory, for the instruction caches. */
#include "arch/bits.h"
#include "arch/chase.h"
#include "arch/sparc64/kernels/prepare.h"

#define SETHI_O3  0x17000000U /* sethi 0, %o3 */
#define OR_O3     0x9612e000U /* or %o3, 0, %o3 */
#define RETL      0x81c3e008U
#define ADD_G1    0x82002001U /* add %g0, 1, %g1 */
#define HIGH_PART BITS(31, 10)
#define LOW_PART  BITS(9, 0)

/* The image's memory lies below 4 GiB, so two instructions make an address. */
static void write_ring(uint8_t *memory, uint32_t lines, uint32_t line)
{
    struct chase_order order = chase_order(lines);

    for (uint32_t *code = (uint32_t *)memory; lines; lines--) {
        uintptr_t next = (uintptr_t)memory + (size_t)chase_next(&order) * line;

        code[0] = SETHI_O3 | (uint32_t)FIELD_GET(HIGH_PART, next);
        code[1] = OR_O3 | (uint32_t)FIELD_GET(LOW_PART, next);
        code[2] = RETL;
        code[3] = ADD_G1;
        __asm__ volatile("flush %0\nflush %0 + 8" : : "r"(code) : "memory");
        code = (uint32_t *)next;
    }
}

const char *code_inside_l1(struct kernel_setup *setup)
{
    return chase_prepare_with(setup, CHASE_INSIDE_L1I, write_ring);
}

const char *code_beyond_l1(struct kernel_setup *setup)
{
    return chase_prepare_with(setup, CHASE_BEYOND_L1I, write_ring);
}

const char *code_beyond_l2(struct kernel_setup *setup)
{
    return chase_prepare_with(setup, CHASE_BEYOND_L2, write_ring);
}
