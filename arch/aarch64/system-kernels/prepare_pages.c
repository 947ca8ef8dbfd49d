/* Tables that fill the upper range of addresses with copies of one block. */
#include "arch/aarch64/descriptor.h"
#include "arch/aarch64/level.h"
#include "arch/aarch64/mmu.h"
#include "arch/aarch64/switch.h"
#include "arch/aarch64/system-kernels/prepare.h"

#define ID_AA64MMFR0_TGRAN64 BITS(27, 24)
#define PARANGE_32_BITS      0

#define RANGE_SIZE BIT(48)
#define TABLES_MAX 3

#define KIB BIT(10)
#define MIB BIT(20)
#define GIB BIT(30)

/* With the small granule, so many entries with the contiguous bit make one page. */
#define CONTIGUOUS 16

struct page_form {
    uint64_t granule;
    uint64_t entry; /* what one entry maps */
    uint32_t entries;
};

/* As pages.S reads it. */
struct aliases {
    uint64_t first;
    uint64_t size;
    uint64_t control;
};

struct alias_pass {
    uint32_t instructions[5];
};

extern const struct alias_pass alias_pass;

static struct aliases aliases;

static uintptr_t round_up(uintptr_t address, uint64_t size)
{
    return address + -address % size;
}

/* Every entry of a table above the last leads to the same next table. Returns the root. */
static uint64_t *build_tables(uint64_t *table, struct page_form form, uint64_t leaf)
{
    uint64_t count = form.granule / sizeof(uint64_t);

    leaf |= (form.entry == form.granule ? DESCRIPTOR_TABLE : 0) |
            (form.entries > 1 ? DESCRIPTOR_CONTIGUOUS : 0);
    for (uint64_t index = 0; index < count; index++)
        table[index] = leaf + index % form.entries * form.entry;
    for (uint64_t mapped = form.entry * count; mapped < RANGE_SIZE; mapped *= count) {
        for (uint64_t index = 0; index < count; index++)
            table[count + index] = (uintptr_t)table | DESCRIPTOR_VALID | DESCRIPTOR_TABLE;
        table += count;
    }
    return table;
}

static const char *find_misfit(struct page_form form)
{
    if (arch_home_mode() == EL3 || (arch_home_mode() == EL2 && !level_el2_is_host()))
        return "this level has no upper range of addresses";
    if (form.granule != MMU_PAGE_SIZE && SYSREG_FIELD(id_aa64mmfr0_el1, ID_AA64MMFR0_TGRAN64))
        return "the core lacks the 64 KiB granule";
    if (form.entry * form.entries > 4 * GIB &&
        SYSREG_FIELD(id_aa64mmfr0_el1, ID_AA64MMFR0_PARANGE) == PARANGE_32_BITS)
        return "physical addresses are too short";
    return NULL;
}

/* The next kernel overwrites the tables, and a core may walk them unasked while they are open. */
static void close_upper_range(void)
{
    SYSREG_UPDATE(tcr_el1, TCR_EL1_TG1, TCR_EL1_EPD1 | FIELD_PUT(TCR_EL1_TG1, TG1_4K));
    isb();
    mmu_flush_tlb();
}

/*
 * A core may read Normal memory unasked, so such a block must lie in the kernels' own. A block of
 * Device memory may take in anything, and only one word of our own is read through it.
 */
static const char *prepare(struct kernel_setup *setup, struct page_form form, uint64_t attributes)
{
    uint64_t size = form.entry * form.entries;
    uint64_t owned = attributes == MAP_DEVICE ? MMU_PAGE_SIZE : size;
    uintptr_t tables = round_up((uintptr_t)setup->memory, form.granule);
    uintptr_t spot = round_up(tables + TABLES_MAX * form.granule, owned);
    const char *misfit = find_misfit(form);

    if (misfit)
        return misfit;
    if (spot + owned > (uintptr_t)setup->memory + setup->memory_size)
        return "too little memory";
    setup->argument = (uintptr_t)&aliases;
    trap_undo = close_upper_range;
    if (!setup->fresh)
        return NULL;

    /* TCR_EL1.EPD1 keeps the core from these tables, except while the kernel runs. */
    SYSREG_WRITE(ttbr1_el1, build_tables((uint64_t *)tables, form,
                                         (spot & -size) | attributes | DESCRIPTOR_NS));

    /*
     * In Secure state a walk is Secure, and would miss what was written through the cache as
     * Non-secure. So the tables go to memory, and the walks stay Non-cacheable.
     */
    arch_flush_data((const void *)tables, TABLES_MAX * form.granule);
    if (!setup->may_hold_code ||
        __builtin_memcmp((void *)spot, &alias_pass, sizeof(alias_pass)) != 0)
        *(struct alias_pass *)spot = alias_pass;
    cache_publish_code((const void *)spot, sizeof(alias_pass));
    aliases = (struct aliases){
        .first = -RANGE_SIZE + spot % size,
        .size = size,
        .control = (SYSREG_READ(tcr_el1) & ~(TCR_EL1_EPD1 | TCR_EL1_TG1)) |
                   FIELD_PUT(TCR_EL1_TG1, form.granule == MMU_PAGE_SIZE ? TG1_4K : TG1_64K)};
    return NULL;
}

#define PREPARE(name, attributes, ...)                                                             \
    const char *prepare_##name(struct kernel_setup *setup)                                         \
    {                                                                                              \
        return prepare(setup, (struct page_form){__VA_ARGS__}, attributes);                        \
    }

#define DATA_AND_CODE(size, ...)                                                                   \
    PREPARE(data_##size, MAP_DATA, __VA_ARGS__)                                                    \
    PREPARE(code_##size, MAP_RAM | DESCRIPTOR_AP_RO, __VA_ARGS__)

DATA_AND_CODE(64k, 64 * KIB, 64 * KIB, 1)
DATA_AND_CODE(2m, 4 * KIB, 2 * MIB, 1)
DATA_AND_CODE(32m, 4 * KIB, 2 * MIB, CONTIGUOUS)
DATA_AND_CODE(512m, 64 * KIB, 512 * MIB, 1)
DATA_AND_CODE(1g, 4 * KIB, GIB, 1)

/* The image has at most 4 GiB under UEFI, and code cannot run from Device memory. */
PREPARE(data_16g, MAP_DEVICE, 4 * KIB, GIB, CONTIGUOUS)
