/* CPUID's descriptions of the caches, in each of its three forms. */
#include <string.h>

#include "qemu/model/core/cache.h"
#include "qemu/model/x86/x86.h"

#define KIB 1024

/* Intel's leaf 4, and AMD's copy of it. */
static void describe_level(uint32_t index, uint32_t registers[4])
{
    enum {
        DATA = 1,
        CODE = 2,
        UNIFIED = 3,
        SELF_INITIALISING = 0x100
    };
    const struct memory_shape *shape = &part->memory;
    const struct {
        uint32_t size, kind, level;
    } caches[] = {{shape->l1d, DATA, 1},
                  {shape->l1i, CODE, 1},
                  {shape->l2, UNIFIED, 2},
                  {shape->l3, UNIFIED, 3}};

    memset(registers, 0, 4 * sizeof(*registers));
    if (index >= LENGTH_OF(caches) || !caches[index].size)
        return;
    registers[X86_EAX] = caches[index].kind | caches[index].level << 5 | SELF_INITIALISING;
    registers[X86_EBX] = (CACHE_WAYS - 1) << 22 | (shape->line - 1);
    registers[X86_ECX] = caches[index].size / shape->line / CACHE_WAYS - 1;
}

/* Leaf 2: TLBs of 64 entries; then a Pentium III's 16, 16 and 256 KiB, or "see leaf 4". */
static void describe_by_codes(uint32_t registers[4])
{
    registers[X86_EAX] = 0x00035001;
    registers[X86_EBX] = registers[X86_ECX] = 0;
    registers[X86_EDX] = x86_pmu()->version ? 0xff : 0x0c0882;
}

static void describe_amd_first_level(uint32_t registers[4])
{
    const struct memory_shape *shape = &part->memory;
    uint32_t tlb = CACHE_WAYS << 8 | shape->tlb_entries;
    uint32_t lines = CACHE_WAYS << 16 | 1 << 8 | shape->line;

    registers[X86_EAX] = registers[X86_EBX] = tlb << 16 | tlb;
    registers[X86_ECX] = shape->l1d / KIB << 24 | lines;
    registers[X86_EDX] = shape->l1i / KIB << 24 | lines;
}

static void describe_amd_outer_levels(uint32_t registers[4])
{
    const struct memory_shape *shape = &part->memory;
    uint32_t lines = CACHE_WAYS << 12 | 1 << 8 | shape->line;

    registers[X86_EAX] = registers[X86_EBX] = 0;
    registers[X86_ECX] = shape->l2 / KIB << 16 | lines;
    registers[X86_EDX] = shape->l3 ? shape->l3 / (512 * KIB) << 18 | lines : 0;
}

void x86_describe_caches(uint32_t leaf, uint32_t subleaf, uint32_t registers[4])
{
    if (leaf == 2)
        describe_by_codes(registers);
    else if (leaf == 4 || leaf == 0x8000001d)
        describe_level(subleaf, registers);
    else if (leaf == 0x80000005)
        describe_amd_first_level(registers);
    else if (leaf == 0x80000006)
        describe_amd_outer_levels(registers);
}
