/* The caches, as CPUID describes them in one of its three ways. */
#include "arch/x86/cpu.h"
#include "arch/x86/kernel.h"

#define KIBIBYTE 1024U

#define CACHES_EAX_TYPE       BITS(4, 0)
#define CACHES_EAX_LEVEL      BITS(7, 5)
#define CACHES_EBX_LINE       BITS(11, 0)
#define CACHES_EBX_PARTITIONS BITS(21, 12)
#define CACHES_EBX_WAYS       BITS(31, 22)
#define CACHES_MAX            8
#define TYPE_INSTRUCTION      2

#define AMD_CACHE_LINE  BITS(7, 0)
#define AMD_FIRST_SIZE  BITS(31, 24)
#define AMD_SECOND_SIZE BITS(31, 16)
#define AMD_THIRD_SIZE  BITS(31, 18)
#define AMD_THIRD_UNIT  (512 * KIBIBYTE)

#define DESCRIPTORS_EAX_COUNT BITS(7, 0)
#define DESCRIPTORS_INVALID   BIT(31)

#define FAMILY_P5 5
#define P5_LINE   32

enum cache {
    CACHE_L1I,
    CACHE_L1D,
    CACHE_L2,
    CACHE_L3,
    CACHE_COUNT
};

/* Leaf 2's descriptors for the P6 family, whose cores have nothing newer. */
static const struct {
    uint8_t code;
    uint8_t cache;
    uint8_t line;
    uint16_t kibibytes;
} descriptors[] = {
    {0x06, CACHE_L1I, 32, 8},   {0x08, CACHE_L1I, 32, 16},  {0x30, CACHE_L1I, 64, 32},
    {0x0a, CACHE_L1D, 32, 8},   {0x0c, CACHE_L1D, 32, 16},  {0x2c, CACHE_L1D, 64, 32},
    {0x41, CACHE_L2, 32, 128},  {0x42, CACHE_L2, 32, 256},  {0x43, CACHE_L2, 32, 512},
    {0x44, CACHE_L2, 32, 1024}, {0x45, CACHE_L2, 32, 2048}, {0x7d, CACHE_L2, 64, 2048},
    {0x82, CACHE_L2, 32, 256},  {0x83, CACHE_L2, 32, 512},  {0x84, CACHE_L2, 32, 1024},
    {0x85, CACHE_L2, 32, 2048}, {0x86, CACHE_L2, 64, 512},  {0x87, CACHE_L2, 64, 1024},
};

/* The first word on a cache stands. */
static void note(struct kernel_geometry *geometry, uint64_t cache, uint64_t size, uint64_t line)
{
    uint32_t *const sizes[] = {&geometry->l1i, &geometry->l1d, &geometry->l2, &geometry->l3};

    if (cache < CACHE_COUNT && !*sizes[cache])
        *sizes[cache] = (uint32_t)size;
    if (cache == CACHE_L1D && !geometry->line)
        geometry->line = (uint32_t)line;
}

/* Returns whether the leaf lists any cache. */
static bool read_parameters(struct kernel_geometry *geometry, uint32_t leaf)
{
    uint32_t index = 0;

    for (; index < CACHES_MAX && (cpuid(leaf, index).eax & CACHES_EAX_TYPE); index++) {
        struct cpuid cache = cpuid(leaf, index);
        uint64_t line = FIELD_GET(CACHES_EBX_LINE, cache.ebx) + 1;
        uint64_t lines = (FIELD_GET(CACHES_EBX_WAYS, cache.ebx) + 1) *
                         (FIELD_GET(CACHES_EBX_PARTITIONS, cache.ebx) + 1) * (cache.ecx + 1);
        uint64_t level = FIELD_GET(CACHES_EAX_LEVEL, cache.eax);

        if (FIELD_GET(CACHES_EAX_TYPE, cache.eax) != TYPE_INSTRUCTION)
            note(geometry, level, lines * line, line);
        else if (level == 1)
            note(geometry, CACHE_L1I, lines * line, line);
    }
    return index > 0;
}

static void read_amd(struct kernel_geometry *geometry)
{
    struct cpuid first = cpuid(CPUID_AMD_FIRST_CACHE, 0);
    struct cpuid late = cpuid(CPUID_AMD_LATE_CACHES, 0);

    note(geometry, CACHE_L1I, FIELD_GET(AMD_FIRST_SIZE, first.edx) * KIBIBYTE, 0);
    note(geometry, CACHE_L1D, FIELD_GET(AMD_FIRST_SIZE, first.ecx) * KIBIBYTE,
         FIELD_GET(AMD_CACHE_LINE, first.ecx));
    note(geometry, CACHE_L2, FIELD_GET(AMD_SECOND_SIZE, late.ecx) * KIBIBYTE, 0);
    note(geometry, CACHE_L3, FIELD_GET(AMD_THIRD_SIZE, late.edx) * (uint64_t)AMD_THIRD_UNIT, 0);
}

static void note_descriptors(struct kernel_geometry *geometry, uint32_t word)
{
    if (word & DESCRIPTORS_INVALID)
        return;
    for (; word; word /= UINT8_MAX + 1)
        for (size_t row = 0; row < ARRAY_SIZE(descriptors); row++)
            if ((uint8_t)word == descriptors[row].code)
                note(geometry, descriptors[row].cache,
                     (uint64_t)descriptors[row].kibibytes * KIBIBYTE, descriptors[row].line);
}

static void read_descriptors(struct kernel_geometry *geometry)
{
    struct cpuid leaf = cpuid(CPUID_DESCRIPTORS, 0);

    note_descriptors(geometry, (uint32_t)(leaf.eax & ~DESCRIPTORS_EAX_COUNT));
    note_descriptors(geometry, leaf.ebx);
    note_descriptors(geometry, leaf.ecx);
    note_descriptors(geometry, leaf.edx);
}

/* The Pentium says nothing. Its caches doubled with MMX, and its second level is on the board. */
static void assume_pentium(struct kernel_geometry *geometry)
{
    uint32_t size = (cpuid(CPUID_FEATURES, 0).edx & FEATURES_EDX_MMX ? 16 : 8) * KIBIBYTE;

    note(geometry, CACHE_L1I, size, P5_LINE);
    note(geometry, CACHE_L1D, size, P5_LINE);
}

void kernel_read_geometry(struct kernel_geometry *geometry)
{
    struct cpu_identity cpu = cpu_identify();

    if (read_parameters(geometry, cpu.vendor == CPU_AMD ? CPUID_AMD_CACHES : CPUID_CACHES))
        return;
    if (cpu.vendor != CPU_INTEL)
        read_amd(geometry);
    else if (cpu.family == FAMILY_P5)
        assume_pentium(geometry);
    else
        read_descriptors(geometry);
}
