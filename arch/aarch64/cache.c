/* Cache and TLB maintenance, and the registers that describe the caches. */
#include "arch/arm/cache.h"

#include "arch/aarch64/level.h"
#include "arch/aarch64/mmu.h"

#define ID_AA64MMFR2_EL1   S3_0_C0_C7_2
#define ID_AA64MMFR2_CCIDX BITS(23, 20)

uint64_t cache_read_ctr(void)
{
    return SYSREG_READ(ctr_el0);
}

uint64_t cache_read_clidr(void)
{
    return SYSREG_READ(clidr_el1);
}

bool cache_has_ccidx(void)
{
    return SYSREG_FIELD(ID_AA64MMFR2_EL1, ID_AA64MMFR2_CCIDX);
}

uint64_t cache_read_ccsidr(uint64_t selector)
{
    SYSREG_WRITE(csselr_el1, selector);
    isb();
    return SYSREG_READ(ccsidr_el1);
}

void mmu_flush_tlb(void)
{
    dsb();
    if (level_reachable(EL3))
        __asm__ volatile("tlbi alle3");
    if (level_el2_enabled())
        __asm__ volatile("tlbi alle2\n tlbi alle1");
    else
        __asm__ volatile("tlbi vmalle1");
    dsb();
    isb();
}

void arch_flush_data(const void *start, size_t size)
{
    uintptr_t line = cache_least_line();
    uintptr_t end = (uintptr_t)start + size;

    dsb();
    for (uintptr_t address = (uintptr_t)start & ~(line - 1); address < end; address += line)
        __asm__ volatile("dc civac, %0" : : "r"(address) : "memory");
    dsb();
}

void cache_flush_instructions(void)
{
    __asm__ volatile("ic iallu" : : : "memory");
    dsb();
    isb();
}

void cache_publish_code(const void *start, size_t size)
{
    arch_flush_data(start, size);
    cache_flush_instructions();
}
