/*
 * Page tables for the TLB kernels. Superpages map memory to itself, but for one window, whose
 * small pages all lead to the same frame: they miss in the TLBs, and hardly in the caches.
 */
#include "arch/arch.h"
#include "arch/layout.h"
#include "arch/riscv/kernels/prepare.h"

#define PAGE_SIZE    4096U
#define PAGE_ENTRIES (PAGE_SIZE / XLEN_BYTES)
#define TABLE_SPAN   ((uintptr_t)PAGE_ENTRIES * PAGE_SIZE) /* what a last-level table maps */
#define WINDOW_SIZE  ((uintptr_t)PAGED_STRIDE * PAGED_TOUCHES * PAGED_LONGEST)

#define PTE_V    BIT(0)
#define PTE_RWX  BITS(3, 1)
#define PTE_A    BIT(6)
#define PTE_D    BIT(7)
#define PTE_PPN  BITS(53, 10)
#define PTE_LEAF (PTE_V | PTE_RWX | PTE_A | PTE_D)

#define THEAD_VENDOR     0x5b7
#define THEAD_SXSTATUS   0x5c0
#define SXSTATUS_MAEE    BIT(21)
#define THEAD_PTE_MEMORY BITS(62, 60) /* cacheable, bufferable and shareable */

#if XLEN == 64
#define SATP_PAGED     FIELD_PUT(BITS(63, 60), 8) /* Sv39 */
#define SUPERPAGE_SIZE (TABLE_SPAN * PAGE_ENTRIES)
#define IDENTITY_SLOTS (PAGE_ENTRIES / 2) /* the rest are negative addresses */
#else
#define SATP_PAGED     BIT(31) /* Sv32 */
#define SUPERPAGE_SIZE TABLE_SPAN
#define IDENTITY_SLOTS PAGE_ENTRIES
#endif

struct paged_memory {
    uint8_t data[PAGE_SIZE];
    uintptr_t root[PAGE_ENTRIES];
    uintptr_t middle[PAGE_ENTRIES]; /* Sv39 only */
    uintptr_t last[PAGE_ENTRIES];
};

_Static_assert(sizeof(struct paged_memory) == PAGED_MEMORY, "kernels ask for this much");

/* A return instruction, in tlb.S. */
extern const uint8_t kernel_paged_return[];

static uintptr_t entry(uintptr_t address, uint64_t flags)
{
    return (uintptr_t)(FIELD_PUT(PTE_PPN, address / PAGE_SIZE) | flags);
}

static void fill(uintptr_t *table, size_t count, uintptr_t value)
{
    for (size_t index = 0; index < count; index++)
        table[index] = value;
}

/* The last gigabyte, or on RV32 one in the half that the image is not in. */
static uintptr_t window_start(void)
{
    const uintptr_t gigabyte = (uintptr_t)BIT(30);

    return XLEN == 32 && (uintptr_t)kernel_paged_return >= 2 * gigabyte ? gigabyte : -gigabyte;
}

/* With MAEE on, T-Head's C9xx takes a page's attributes from its PTE, where zeros mean uncached. */
static uint64_t leaf_flags(void)
{
    struct arch_id id = arch_cpu_id();

    if (XLEN == 32 || id.values[0] != THEAD_VENDOR || id.values[1] || id.values[2] ||
        !csr_exists(THEAD_SXSTATUS))
        return PTE_LEAF;
    return PTE_LEAF | (csr_read(THEAD_SXSTATUS) & SXSTATUS_MAEE ? THEAD_PTE_MEMORY : 0);
}

static void build_tables(struct paged_memory *memory, uintptr_t frame)
{
    uintptr_t *slot = &memory->root[window_start() / SUPERPAGE_SIZE % PAGE_ENTRIES];
    uintptr_t last = entry((uintptr_t)memory->last, PTE_V);
    uint64_t leaf = leaf_flags();

    for (size_t index = 0; index < PAGE_ENTRIES; index++)
        memory->root[index] = index < IDENTITY_SLOTS ? entry(index * SUPERPAGE_SIZE, leaf) : 0;
    fill(memory->last, PAGE_ENTRIES, entry(frame, leaf));
    if (XLEN == 32) {
        fill(slot, WINDOW_SIZE / TABLE_SPAN, last);
    } else {
        fill(memory->middle, PAGE_ENTRIES, last);
        *slot = entry((uintptr_t)memory->middle, PTE_V);
    }
}

/* A write of a mode that the hart lacks is ignored. In S-mode one that works translates at once. */
static bool satp_accepts(uintptr_t satp)
{
    uintptr_t seen = 0;

    arch_probe_begin();
    __asm__ volatile("sfence.vma\ncsrw satp, %1\nsfence.vma\ncsrrw %0, satp, zero\nsfence.vma"
                     : "+&r"(seen)
                     : "r"(satp)
                     : "memory");
    return !arch_probe_end().count && seen == satp;
}

struct window {
    struct layout tables;
    uintptr_t arguments[2];
    bool accepted;
};

static const char *prepare_window(struct kernel_setup *setup, uintptr_t target,
                                  struct window *window)
{
    if ((uintptr_t)kernel_paged_return / SUPERPAGE_SIZE >= IDENTITY_SLOTS)
        return "image beyond the reach of Sv39";
    layout_place(&window->tables, setup, sizeof(struct paged_memory));
    if (!window->tables.is_written) {
        struct paged_memory *memory = (struct paged_memory *)window->tables.memory;

        window->arguments[0] = (uintptr_t)SATP_PAGED | (uintptr_t)memory->root / PAGE_SIZE;
        window->arguments[1] = window_start() + target % PAGE_SIZE;
        build_tables(memory, target);
        window->accepted = satp_accepts(window->arguments[0]);
        window->tables.is_written = true;
    }
    setup->argument = (uintptr_t)window->arguments;
    return window->accepted ? NULL : "no address translation";
}

const char *kernel_prepare_data_window(struct kernel_setup *setup)
{
    static struct window window;

    return prepare_window(setup, (uintptr_t)setup->memory, &window);
}

const char *kernel_prepare_code_window(struct kernel_setup *setup)
{
    static struct window window;

    return prepare_window(setup, (uintptr_t)kernel_paged_return, &window);
}
