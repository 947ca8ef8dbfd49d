#include "qemu/model/core/memory.h"

#include "qemu/model/core/cache.h"
#include "qemu/model/core/emulator.h"
#include "qemu/model/core/noise.h"
#include "qemu/model/core/signals.h"

#define L2_CYCLES     12
#define L3_CYCLES     30
#define MEMORY_CYCLES 120
#define WALK_CYCLES   25
#define FETCH_BYTES   16
#define NO_LINE       UINT64_MAX

/* So few instructions cannot both go round a loop and change a page's translation. */
#define LOOP_MAX 5

/* Sets the sibling thread's lines and pages apart from all of the program's. */
#define FOREIGN (UINT64_C(1) << 62)

/* The signals of one kind of access. */
struct path {
    enum signal l1_miss, l2, l2_miss, tlb_miss, l1_stall, l2_stall, tlb_stall;
};

static const struct path reading = {SIGNAL_L1D_READ_MISS,  SIGNAL_L2_READ,   SIGNAL_L2_READ_MISS,
                                    SIGNAL_DTLB_READ_MISS, SIGNAL_STALL_L1D, SIGNAL_STALL_L2,
                                    SIGNAL_STALL_DTLB};
static const struct path writing = {SIGNAL_L1D_WRITE_MISS,  SIGNAL_L2_WRITE,  SIGNAL_L2_WRITE_MISS,
                                    SIGNAL_DTLB_WRITE_MISS, SIGNAL_STALL_L1D, SIGNAL_STALL_L2,
                                    SIGNAL_STALL_DTLB};
static const struct path fetching = {SIGNAL_L1I_MISS,  SIGNAL_L2_FETCH,    SIGNAL_L2_FETCH_MISS,
                                     SIGNAL_ITLB_MISS, SIGNAL_STALL_FETCH, SIGNAL_STALL_FETCH,
                                     SIGNAL_STALL_ITLB};

static struct cache l1i, l1d, l2, l3, itlb, dtlb;
static uint32_t line_bits, page_bits;
static uint64_t last_fetched = NO_LINE, last_accessed = NO_LINE;
static bool tlbs_count = true;
static bool flat; /* every access takes no time, as in a microcontroller's RAM */

void memory_open(const struct memory_shape *shape)
{
    flat = !shape->line;
    line_bits = flat ? 0 : (uint32_t)__builtin_ctz(shape->line);
    page_bits = flat ? 0 : (uint32_t)__builtin_ctz(shape->page);
    cache_open(&l1i, shape->l1i >> line_bits);
    cache_open(&l1d, shape->l1d >> line_bits);
    cache_open(&l2, shape->l2 >> line_bits);
    cache_open(&l3, shape->l3 >> line_bits);
    cache_open(&itlb, shape->tlb_entries);
    cache_open(&dtlb, shape->tlb_entries);
}

/* Returns what to add to an address in that page. */
static uint64_t walk(struct cache *tlb, uint64_t address, const struct path *path)
{
    uint64_t offset = emulator_physical(address) - address;

    cache_insert(tlb, address >> page_bits, offset, &(struct cache_entry){0});
    signal_raise(path->tlb_miss, tlbs_count);
    signal_stall(path->tlb_stall, tlbs_count ? WALK_CYCLES : 0);
    return offset;
}

static inline uint64_t physical_line(struct cache *tlb, uint64_t address, const struct path *path)
{
    const struct cache_entry *entry = cache_find(tlb, address >> page_bits);

    return (address + (entry ? entry->value : walk(tlb, address, path))) >> line_bits;
}

/* Returns the cycles that it took. */
static uint32_t fill_l2(uint64_t line, bool dirty)
{
    struct cache_entry victim;

    if (cache_insert(&l2, line, dirty, &victim)) {
        signal_raise(SIGNAL_L2_EVICTION, 1);
        signal_raise(SIGNAL_L2_WRITE_BACK, victim.value);
    }
    if (dirty || cache_find(&l3, line))
        return noise_memory_cycles(L3_CYCLES);
    signal_raise(SIGNAL_L3_MISS, 1);
    cache_insert(&l3, line, false, &victim);
    return noise_memory_cycles(MEMORY_CYCLES);
}

static void write_back(uint64_t line)
{
    struct cache_entry *below = cache_find(&l2, line);

    signal_raise(SIGNAL_L1D_WRITE_BACK, 1);
    if (below)
        below->value = true;
    else
        fill_l2(line, true);
}

static void fill_l1d(uint64_t line, bool dirty)
{
    struct cache_entry victim;

    if (!cache_insert(&l1d, line, dirty, &victim))
        return;
    signal_raise(SIGNAL_L1D_EVICTION, 1);
    if (victim.value)
        write_back(victim.key);
}

static void miss(uint64_t line, const struct path *path)
{
    signal_raise(path->l1_miss, 1);
    signal_raise(path->l2, 1);
    signal_stall(path->l1_stall, L2_CYCLES);
    if (cache_find(&l2, line))
        return;
    signal_raise(path->l2_miss, 1);

    uint32_t cycles = fill_l2(line, false);
    signal_raise(SIGNAL_L2_FILL_CYCLE, cycles);
    signal_stall(path->l2_stall, cycles);
}

static void prefetch(uint64_t line)
{
    if (cache_find(&l1d, line))
        return;
    signal_raise(SIGNAL_L1D_PREFETCH, 1);
    if (!cache_find(&l2, line)) {
        signal_raise(SIGNAL_L2_PREFETCH_MISS, 1);
        fill_l2(line, false);
    }
    fill_l1d(line, false);
}

void memory_access(uint64_t address, uint32_t size, bool write, bool again)
{
    const struct path *path = write ? &writing : &reading;

    if (again && address >> line_bits == last_accessed)
        return;
    last_accessed = address >> line_bits;
    signal_raise(write ? SIGNAL_L1D_WRITE : SIGNAL_L1D_READ, 1);
    if (!again && (address & (size - 1)))
        signal_raise(write ? SIGNAL_UNALIGNED_WRITE : SIGNAL_UNALIGNED_READ, 1);
    if (flat)
        return;
    if ((address + size - 1) >> line_bits != last_accessed)
        signal_raise(write ? SIGNAL_SPLIT_WRITE : SIGNAL_SPLIT_READ, 1);

    uint64_t line = physical_line(&dtlb, address, path);
    struct cache_entry *entry = cache_find(&l1d, line);
    if (entry) {
        entry->value |= write;
        return;
    }
    miss(line, path);
    fill_l1d(line, write);
    if (noise_prefetches())
        prefetch(line + 1);
}

void memory_fetch(uint64_t address)
{
    static uint64_t previous;
    bool same_line = flat || address >> line_bits == last_fetched;
    bool same_block = address > previous && address / FETCH_BYTES == previous / FETCH_BYTES;

    previous = address;
    signal_raise(SIGNAL_L1I_FETCH, !same_line || !same_block);
    if (same_line)
        return;
    last_fetched = address >> line_bits;

    uint64_t line = physical_line(&itlb, address, &fetching);
    if (cache_find(&l1i, line))
        return;
    miss(line, &fetching);
    cache_insert(&l1i, line, false, &(struct cache_entry){0});
}

void memory_share(uint32_t number)
{
    struct cache *shared[] = {&l1i, &l1d, &l2, &itlb, &dtlb, NULL};

    for (uint32_t index = 0; shared[index]; index++)
        cache_insert(shared[index], FOREIGN | number, false, &(struct cache_entry){0});
}

/* QEMU takes long to translate an address, so a loop over a page's lines asks it only once. */
static uint64_t line_to_clean(uint64_t address)
{
    static uint64_t page = NO_LINE, offset, asked_at;

    if (address >> page_bits != page || signal_totals[SIGNAL_INSTRUCTION] - asked_at > LOOP_MAX) {
        page = address >> page_bits;
        offset = emulator_physical(address) - address;
    }
    asked_at = signal_totals[SIGNAL_INSTRUCTION];
    return (address + offset) >> line_bits;
}

void memory_clean_line(uint64_t address, bool invalidate)
{
    uint64_t line = line_to_clean(address);
    struct cache_entry *entry = cache_find(&l1d, line);

    if (entry && entry->value) {
        entry->value = false;
        write_back(line);
    }
    entry = cache_find(&l2, line);
    if (entry && entry->value) {
        entry->value = false;
        signal_raise(SIGNAL_L2_WRITE_BACK, 1);
    }
    if (invalidate) {
        cache_remove(&l1d, line);
        cache_remove(&l2, line);
        cache_remove(&l3, line);
    }
}

void memory_drop_data(void)
{
    cache_empty(&l1d);
    cache_empty(&l2);
    cache_empty(&l3);
}

void memory_drop_code(void)
{
    cache_empty(&l1i);
    last_fetched = NO_LINE;
}

void memory_drop_translations(void)
{
    cache_empty(&itlb);
    cache_empty(&dtlb);
    last_fetched = NO_LINE;
}

void memory_use_tlbs(bool on)
{
    tlbs_count = on;
}
