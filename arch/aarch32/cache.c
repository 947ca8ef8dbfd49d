/* Cache maintenance, and the registers that describe the caches. */
#include "arch/arm/cache.h"

#include "arch/aarch32/mmu.h"
#include "arch/aarch32/sysreg.h"
#include "arch/arch.h"

#define ID_MMFR4_CCIDX BITS(27, 24)

uint64_t cache_read_ctr(void)
{
    return SYSREG_READ(CTR);
}

uint64_t cache_read_clidr(void)
{
    return SYSREG_READ(CLIDR);
}

bool cache_has_ccidx(void)
{
    return SYSREG_FIELD(ID_MMFR4, ID_MMFR4_CCIDX);
}

uint64_t cache_read_ccsidr(uint64_t selector)
{
    SYSREG_WRITE(CSSELR, selector);
    isb();
    return SYSREG_READ(CCSIDR) |
           (cache_has_ccidx() ? FIELD_PUT(BITS(63, 32), SYSREG_READ(CCSIDR2)) : 0);
}

static void invalidate_instructions(void)
{
    dsb();
    SYSREG_WRITE(ICIALLU, 0);
    SYSREG_WRITE(BPIALL, 0);
    dsb();
    isb();
}

void arch_flush_data(const void *start, size_t size)
{
    uintptr_t line = cache_least_line();

    dsb();
    for (uintptr_t at = (uintptr_t)start & ~(line - 1); at < (uintptr_t)start + size; at += line)
        SYSREG_WRITE(DCCIMVAC, at);
    dsb();
}

void cache_publish_code(const void *start, size_t size)
{
    arch_flush_data(start, size);
    invalidate_instructions();
}

void cache_invalidate_l1(void)
{
    struct cache_shape shape = {0};

    if (cache_type_at(1) >= CACHE_DATA)
        shape = cache_shape_at(1, false);
    for (uint32_t way = 0; way < shape.ways; way++) {
        uint32_t way_field = way ? way << __builtin_clz(shape.ways - 1) : 0;

        for (uint32_t set = 0; set < shape.sets; set++)
            SYSREG_WRITE(DCISW, way_field | set * shape.line);
    }
    invalidate_instructions();
}
