#include "arch/sparc64/mmu.h"

#include "arch/bits.h"
#include "arch/sparc64/cpu.h"

#define TTE_V BIT(63)

#define SUN4U_SIZE_4M BITS(62, 61)
#define SUN4U_L       BIT(6)
#define SUN4U_CP      BIT(5)
#define SUN4U_CV      BIT(4)
#define SUN4U_W       BIT(1)

#define SUN4V_CP      BIT(10)
#define SUN4V_CV      BIT(9)
#define SUN4V_X       BIT(7)
#define SUN4V_W       BIT(6)
#define SUN4V_SIZE_4M BITS(1, 0)

uint64_t mmu_physical_base;

static uint64_t entry_of(uintptr_t address, uint64_t page)
{
    return TTE_V | (mmu_physical_base + (address - MMU_BASE) / page * page);
}

uint64_t mmu_large_entry(uintptr_t address)
{
    return entry_of(address, MMU_LARGE_PAGE) |
           (cpu.hypervisor ? SUN4V_SIZE_4M | SUN4V_CP | SUN4V_CV | SUN4V_X | SUN4V_W
                           : SUN4U_SIZE_4M | SUN4U_L | SUN4U_CP | SUN4U_CV | SUN4U_W);
}

/* Without CV, since an alias may have another colour in a virtually indexed cache. */
uint64_t mmu_alias_entry(uintptr_t address)
{
    return entry_of(address, MMU_SMALL_PAGE) | (cpu.hypervisor ? SUN4V_CP | SUN4V_X : SUN4U_CP);
}
