/*
 * An event is a group and a mask. The mask's bits are ORed, so a signal counts if any bit that is
 * set selects it.
 */
#include "qemu/model/core/fault.h"
#include "qemu/model/core/variation.h"
#include "qemu/model/sparc/events.h"

#define CODE_GROUP FIELD(11, 8)
#define CODE_MASK  FIELD(7, 0)

enum group {
    GROUP_IDLE = 0,
    GROUP_INSTRUCTIONS = 2,
    GROUP_MISSES = 3,
    GROUP_WALKS = 4,
    GROUP_CROSSBAR = 5,
    GROUP_CRYPTO = 6,
    GROUP_CRYPTO_BUSY = 7,
    GROUP_TLB = 0xb
};

enum instruction_bit {
    BRANCHES = 0x01,
    TAKEN = 0x02,
    FGU = 0x04,
    LOADS = 0x08,
    STORES = 0x10,
    SOFTWARE = 0x20,
    OTHERS = 0x40,
    ATOMICS = 0x80
};

#define KNOWN_GROUPS                                                                               \
    (FLAG(GROUP_IDLE) | FIELD(GROUP_CRYPTO_BUSY, GROUP_INSTRUCTIONS) | FLAG(GROUP_TLB))

/* A signal counts if the mask has one of `bits`, unless one of `covered` counts it already. */
struct wire {
    uint8_t group;
    uint8_t bits;
    uint16_t signal;
    uint8_t covered;
};

static uint8_t either(const char *choice, uint8_t first, uint8_t second)
{
    return variation_choice(choice, 2) ? second : first;
}

bool niagara_event(uint32_t counter, uint64_t code, struct sum *sum)
{
    const struct wire wires[] = {
        {GROUP_INSTRUCTIONS, BRANCHES, SPARC_BRANCH, 0},
        {GROUP_INSTRUCTIONS, TAKEN, SPARC_BRANCH_TAKEN, BRANCHES},
        {GROUP_INSTRUCTIONS, BRANCHES | either("jumps-are-taken", TAKEN, 0), SPARC_JUMP, 0},
        {GROUP_INSTRUCTIONS, FGU, SPARC_FPOP, 0},
        {GROUP_INSTRUCTIONS, FGU, SPARC_IMPDEP1, 0},
        {GROUP_INSTRUCTIONS, either("products-use-fgu", OTHERS, FGU), SPARC_MULTIPLY_DIVIDE, 0},
        {GROUP_INSTRUCTIONS, LOADS, SPARC_LOAD, 0},
        {GROUP_INSTRUCTIONS, either("prefetches-are-loads", OTHERS, LOADS), SPARC_PREFETCH, 0},
        {GROUP_INSTRUCTIONS, STORES, SPARC_STORE, 0},
        {GROUP_INSTRUCTIONS, ATOMICS | LOADS | either("atomics-are-stores", STORES, 0),
         SPARC_ATOMIC, 0},
        {GROUP_INSTRUCTIONS, SOFTWARE, SPARC_MARKER, 0},
        {GROUP_INSTRUCTIONS, OTHERS, SPARC_OTHER, 0},
        {GROUP_MISSES, 0x01, SIGNAL_L1I_MISS, 0},
        {GROUP_MISSES, 0x02, SIGNAL_L1D_READ_MISS, 0},
        {GROUP_MISSES, 0x10, SIGNAL_L2_FETCH_MISS, 0x01},
        {GROUP_MISSES, 0x20, SIGNAL_L2_READ_MISS, 0x02},
        {GROUP_CROSSBAR, 0x04, SIGNAL_L2_READ, 0},
        {GROUP_CROSSBAR, 0x08, SIGNAL_L2_FETCH, 0},
        {GROUP_CROSSBAR, 0x10, SIGNAL_L1D_WRITE, 0}, /* every store is written through */
        {GROUP_TLB, 0x04, SPARC_TRAP_IMMU, 0},
        {GROUP_TLB, 0x08, SPARC_TRAP_DMMU, 0},
    };
    uint64_t group = field_get(CODE_GROUP, code), mask = field_get(CODE_MASK, code);

    if (fault_on("ignores-mask-bits", counter))
        mask &= ~fault.amount;
    for (const struct wire *wire = wires; wire < wires + LENGTH_OF(wires); wire++)
        if (wire->group == group && (mask & wire->bits) && !(mask & wire->covered))
            sum_add(sum, wire->signal, 1);
    return KNOWN_GROUPS & FLAG(group);
}
