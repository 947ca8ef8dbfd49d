/* Page tables: 4 KiB granule, 48-bit addresses, and descriptors that suit every regime. */
#include "arch/aarch64/mmu.h"

#include "arch/aarch64/descriptor.h"
#include "arch/aarch64/level.h"

#define ENTRIES    512
#define LAST_LEVEL 3

/* The window has the root's last entry. */
#define WINDOW_BASE       ((ENTRIES - 1) * entry_size(0))
#define WINDOW_TABLES_MAX 32

/* Not in the BSS, so that a copy of the image finds the boot core's here. */
__attribute__((section(".data.root"))) static uint64_t *root;

static uint64_t *next_table;
static uint64_t *window;
static uint32_t window_pages;

/* With FEAT_RME, EL3 executes only Root memory. Non-secure levels ignore the difference. */
static uint64_t code_attributes(void)
{
    bool is_root = level_reachable(EL3) && SYSREG_FIELD(id_aa64pfr0_el1, ID_AA64PFR0_RME);

    return DESCRIPTOR_AP_RO | (is_root ? (MAP_RAM & ~DESCRIPTOR_NS) | DESCRIPTOR_NSE : MAP_RAM);
}

static uint64_t entry_size(uint32_t level)
{
    return (uint64_t)MMU_PAGE_SIZE << (9 * (LAST_LEVEL - level));
}

static uint64_t leaf(uint64_t address, uint64_t attributes, uint32_t level)
{
    return address | attributes | (level == LAST_LEVEL ? DESCRIPTOR_TABLE : 0);
}

static uint64_t link_to(const uint64_t *table)
{
    return (uintptr_t)table | DESCRIPTOR_VALID | DESCRIPTOR_TABLE;
}

/* A table of `level` that maps from `address` on, or nothing if `attributes` is zero. */
static uint64_t *new_table(uint32_t level, uint64_t address, uint64_t attributes)
{
    uint64_t *table = next_table;
    uint64_t entry = attributes ? leaf(address, attributes, level) : 0;
    uint64_t step = attributes ? entry_size(level) : 0;

    next_table += ENTRIES;
    arch_flush_data(table, MMU_PAGE_SIZE); /* a loader's dirty line could land on it later */
    for (uint32_t index = 0; index < ENTRIES; index += 2, entry += 2 * step) {
        table[index] = entry;
        table[index + 1] = entry + step;
    }
    return table;
}

static uint64_t *copy_table(const uint64_t *shared)
{
    return __builtin_memcpy(new_table(0, 0, 0), shared, MMU_PAGE_SIZE);
}

/* The table under an entry of `level`. A block is split into one, and another core's is copied. */
static uint64_t *descend(uint64_t *entry, uint32_t level)
{
    uint64_t address = *entry & DESCRIPTOR_ADDRESS;

    if (!(*entry & DESCRIPTOR_TABLE))
        *entry = link_to(new_table(level + 1, address, *entry & ~DESCRIPTOR_ADDRESS));
    else if (address < (uintptr_t)root)
        *entry = link_to(copy_table((const uint64_t *)address));
    return (uint64_t *)(*entry & DESCRIPTOR_ADDRESS);
}

static void map(uint64_t *table, uint32_t level, uint64_t start, uint64_t end, uint64_t attributes)
{
    uint64_t size = entry_size(level);

    while (start < end) {
        uint64_t *entry = &table[start / size % ENTRIES];
        uint64_t boundary = (start | (size - 1)) + 1;
        uint64_t stop = boundary < end ? boundary : end;

        if (level > 0 && stop - start == size)
            *entry = leaf(start, attributes, level);
        else
            map(descend(entry, level), level + 1, start, stop, attributes);
        start = stop;
    }
}

static uint64_t clamp(uint64_t value, uint64_t high)
{
    return value < 1 ? 1 : value > high ? high : value;
}

/* A tree may put a device anywhere. A table maps 512 GiB, and we spend up to `tables`. */
static void map_devices(uint64_t physical_size, uint64_t tables)
{
    static const uint8_t address_bits[] = {32, 36, 40, 42, 44, 48};
    uint64_t end = clamp(tables, ENTRIES - 1) * entry_size(0);
    uint64_t start = 0;

    end = clamp(BIT(address_bits[physical_size]), end);
    for (; end - start >= entry_size(0); start += entry_size(0))
        root[start / entry_size(0)] = link_to(new_table(1, start, MAP_DEVICE));
    map(root, 0, start, end, MAP_DEVICE);
}

/* Its tables are written through the cache, as Non-secure, so they must be walked that way. */
static void build_window(uint64_t tables)
{
    uint64_t *directory = descend(descend(&root[ENTRIES - 1], 0), 1);

    root[ENTRIES - 1] |= DESCRIPTOR_NSTABLE;
    window = next_table;
    window_pages = (uint32_t)tables * ENTRIES;
    for (uint32_t index = 0; index < tables; index++)
        descend(&directory[index], 2);
}

uintptr_t mmu_enable(const struct mmu_layout *layout)
{
    uint64_t pages = (layout->scratch_end - layout->scratch) / MMU_PAGE_SIZE;
    uint64_t physical_size = SYSREG_FIELD(id_aa64mmfr0_el1, ID_AA64MMFR0_PARANGE);
    uint64_t share = pages / 64;

    if (physical_size > PARANGE_48_BITS)
        physical_size = PARANGE_48_BITS;

    next_table = (uint64_t *)layout->scratch;
    if (layout->is_copy) {
        root = copy_table(root);
        root[ENTRIES - 1] = 0;
    } else {
        root = new_table(0, 0, 0);
        map_devices(physical_size, share);
        map(root, 0, layout->tree, layout->tree_end, MAP_DATA);
        map(root, 0, layout->data, layout->data_end, MAP_DATA);
        map(root, 0, layout->scratch, layout->scratch_end, MAP_DATA);
    }
    map(root, 0, layout->text, layout->data, code_attributes());
    build_window(clamp(share, WINDOW_TABLES_MAX));

    /* All this went straight to memory, past any clean lines that the loader left. */
    arch_flush_data(root, (uintptr_t)next_table - layout->scratch);
    arch_flush_data((const void *)layout->text, layout->data_end - layout->text);
    level_enable_translation((uintptr_t)root, MAIR_VALUE, physical_size);
    return (uintptr_t)next_table;
}

uint32_t mmu_window_pages(void)
{
    return window_pages;
}

static void *window_address(uint32_t page)
{
    return (void *)(WINDOW_BASE + (uint64_t)page * MMU_PAGE_SIZE);
}

void *mmu_window_map(uint32_t first, uint32_t count, const void *memory, size_t stride,
                     enum mmu_use use)
{
    uint64_t attributes = use == MMU_CODE ? code_attributes() : MAP_DATA;

    /* Break before make. */
    for (uint32_t page = 0; page < count; page++)
        window[first + page] = 0;
    mmu_flush_tlb();
    for (uint32_t page = 0; page < count; page++)
        window[first + page] = leaf((uintptr_t)memory + page * stride, attributes, LAST_LEVEL);
    dsb();
    if (use == MMU_CODE)
        cache_flush_instructions();
    isb();
    return window_address(first);
}

void *mmu_window_show_code(uint32_t first, uint32_t count, const void *memory)
{
    uint64_t entry = leaf((uintptr_t)memory, code_attributes(), LAST_LEVEL);

    for (uint32_t page = 0; page < count; page++, entry += MMU_PAGE_SIZE)
        if (window[first + page] != entry)
            return mmu_window_map(first, count, memory, MMU_PAGE_SIZE, MMU_CODE);
    return window_address(first);
}
