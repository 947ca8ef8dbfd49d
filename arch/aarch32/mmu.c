/* Short descriptors serve PL0 and PL1, since not every core has long ones. Hyp mode needs those. */
#include "arch/aarch32/mmu.h"

#include "arch/aarch32/mode.h"

#define TTBR0    CP15(0, c2, c0, 0)
#define TTBCR    CP15(0, c2, c0, 2)
#define DACR     CP15(0, c3, c0, 0)
#define HSCTLR   CP15(4, c1, c0, 0)
#define HTCR     CP15(4, c2, c0, 2)
#define TLBIALLH CP15(4, c8, c7, 0)
#define HMAIR0   CP15(4, c10, c2, 0)

#define DACR_CLIENT 1
#define ACTLR_FW    BIT(0) /* on a Cortex-A5 or A9, broadcasts cache maintenance */
#define ACTLR_SMP   BIT(6)
#define HTCR_RES1   BIT(31)
#define MAIR_CACHED 0xff

#define SECTIONS          4096
#define PAGES_PER_SECTION (MMU_SECTION_SIZE / MMU_PAGE_SIZE)

/* Open to every mode. Cacheable is write-back and write-allocate. */
#define SHORT_TABLE    BIT(0)
#define SECTION        (BIT(1) | BITS(11, 10))                     /* with AP */
#define SECTION_DEVICE (SECTION | BIT(2) | BIT(4))                 /* B and XN */
#define SECTION_CACHED (SECTION | BITS(3, 2) | BIT(12))            /* C, B and TEX[0] */
#define PAGE_CACHED    (BIT(1) | BITS(5, 4) | BITS(3, 2) | BIT(6)) /* AP, C, B and TEX[0] */
#define SECTION_S      BIT(16)
#define PAGE_S         BIT(10)

#define BLOCK_SIZE       (UINT64_C(2) * MMU_SECTION_SIZE)
#define BLOCKS           (SECTIONS / 2)
#define BLOCKS_PER_TABLE 512
#define LONG_TABLE       BITS(1, 0)
#define BLOCK_CACHED     (BIT(0) | BIT(6) | BIT(10)) /* AP[1] and AF */
#define BLOCK_SH_OUTER   BIT(9) /* which is what S means in a short descriptor */

#define CORTEX_A5  0x41c05
#define CORTEX_A7  0x41c07
#define CORTEX_A9  0x41c09
#define CORTEX_A15 0x41c0f

/* The walks bypass the caches, so all this is written before those are on. */
struct tables {
    uint32_t sections[SECTIONS];
    uint64_t blocks[BLOCKS];
    uint32_t pages[MMU_WINDOW_PAGES];
    uint8_t shown[MMU_PAGE_SIZE];
    uint64_t hyp_root[BLOCKS / BLOCKS_PER_TABLE];
};

#define TABLES_ALIGNMENT sizeof(uint32_t[SECTIONS])

/* The image may lie at any page, so the tables are aligned at run time. */
static uint8_t room[sizeof(struct tables) + TABLES_ALIGNMENT];
static uint8_t *the_window;

static void map_cached(struct tables *tables, struct mmu_range range, bool shared)
{
    uint64_t section = SECTION_CACHED | (shared ? SECTION_S : 0);
    uint64_t block = BLOCK_CACHED | (shared ? BLOCK_SH_OUTER : 0);

    for (uintptr_t index = range.base / MMU_SECTION_SIZE;
         index <= (range.base + range.size - 1) / MMU_SECTION_SIZE; index++) {
        tables->sections[index] = (uint32_t)((uint64_t)index * MMU_SECTION_SIZE | section);
        tables->blocks[index / 2] = (uint64_t)(index / 2) * BLOCK_SIZE | block;
    }
}

static void map_window(struct tables *tables, uintptr_t window, bool shared)
{
    for (uint32_t page = 0; page < MMU_WINDOW_PAGES; page++)
        tables->pages[page] = (uintptr_t)tables->shown | PAGE_CACHED | (shared ? PAGE_S : 0);
    for (uint32_t page = 0; page < MMU_WINDOW_PAGES; page += PAGES_PER_SECTION) {
        tables->sections[window / MMU_SECTION_SIZE + page / PAGES_PER_SECTION] =
            (uintptr_t)&tables->pages[page] | SHORT_TABLE;
    }
    the_window = (uint8_t *)window;
}

/* Hyp mode's stack is its own, so it may be cached before Supervisor mode's memory is. */
static void enable_in_hyp(uintptr_t root, __attribute__((unused)) uintptr_t second,
                          __attribute__((unused)) uintptr_t third)
{
    if (core_has_mmu()) {
        SYSREG_WRITE(HMAIR0, MAIR_CACHED);
        SYSREG_WRITE(HTCR, HTCR_RES1);
        __asm__ volatile("mcrr p15, 4, %0, %1, c2" : : "r"(root), "r"(0)); /* HTTBR */
        SYSREG_WRITE(TLBIALLH, 0);
        dsb();
        isb();
        SYSREG_UPDATE(HSCTLR, 0, SCTLR_M);
    }
    SYSREG_UPDATE(HSCTLR, 0, SCTLR_C | SCTLR_I);
    isb();
}

/* These cache no data without it. Where Secure firmware keeps the bit, it has set it. */
static void join_coherency(bool shared)
{
    uint32_t part = core_part_number(SYSREG_READ(MIDR));
    bool has_fw = part == CORTEX_A5 || part == CORTEX_A9;

    if (!has_fw && part != CORTEX_A7 && part != CORTEX_A15)
        return;
    arch_probe_begin();
    SYSREG_UPDATE(ACTLR, 0, ACTLR_SMP | (shared && has_fw ? ACTLR_FW : 0));
    arch_probe_end();
}

static void build_tables(struct tables *tables, const struct mmu_layout *layout)
{
    for (uint32_t index = 0; index < SECTIONS; index++)
        tables->sections[index] = (uint32_t)((uint64_t)index * MMU_SECTION_SIZE | SECTION_DEVICE);
    map_cached(tables, layout->image, layout->shared);
    map_cached(tables, layout->scratch, layout->shared);
    if (layout->window)
        map_window(tables, layout->window, layout->shared);
    for (uint32_t index = 0; index < ARRAY_SIZE(tables->hyp_root); index++)
        tables->hyp_root[index] = (uintptr_t)&tables->blocks[index * BLOCKS_PER_TABLE] | LONG_TABLE;
}

static void enable_translation(struct tables *tables, const struct mmu_layout *layout)
{
    build_tables(tables, layout);
    join_coherency(layout->shared);

    /* All that this core has written went to memory, past any clean lines of the boot core's. */
    if (layout->shared)
        arch_flush_data((const void *)layout->image.base, layout->image.size);
    SYSREG_WRITE(TTBCR, 0);
    SYSREG_WRITE(TTBR0, tables->sections);
    SYSREG_WRITE(DACR, DACR_CLIENT);
    mmu_flush_tlb();
    SYSREG_UPDATE(SCTLR, 0, SCTLR_M);
}

void mmu_enable(const struct mmu_layout *layout)
{
    struct tables *tables = (struct tables *)(room + -(uintptr_t)room % TABLES_ALIGNMENT);

    cache_invalidate_l1();
    if (core_has_mmu())
        enable_translation(tables, layout);
    if (mode_reaches_hyp())
        switch_to_hyp((uintptr_t)tables->hyp_root, 0, 0, enable_in_hyp);
    SYSREG_UPDATE(SCTLR, 0, SCTLR_C | SCTLR_Z | SCTLR_I);
    isb();
}

uint8_t *mmu_window(void)
{
    return the_window;
}

void mmu_flush_tlb(void)
{
    dsb();
    SYSREG_WRITE(TLBIALL, 0);
    dsb();
    isb();
}
