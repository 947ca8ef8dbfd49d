/* Generates rings of code, with one pass of the loop in each line or page. */
#include "arch/aarch64/kernels/prepare.h"
#include "arch/aarch64/mmu.h"
#include "arch/bits.h"
#include "arch/chase.h"

#define B_IMM26 BITS(25, 0)

/* As in footprint.S. */
struct code_pass {
    uint32_t count_down[2];
    uint32_t jump;
    uint32_t leave[2];
};

extern const struct code_pass code_pass;

/* Where the next call starts. */
static void *cursor;

/* It is the last page, which no ring takes unless the memory is scarce. */
uint8_t *prepare_keep_code(struct kernel_setup *setup, size_t offset, const void *code, size_t size)
{
    static bool is_cleared;
    uint8_t *page = setup->memory + (setup->memory_size / MMU_PAGE_SIZE - 1) * MMU_PAGE_SIZE;

    /* A simulated RAM may hold unknown values. */
    if (!is_cleared && !setup->may_hold_code)
        __builtin_memset(page, 0, MMU_PAGE_SIZE);
    is_cleared = true;
    if (__builtin_memcmp(page + offset, code, size) != 0)
        __builtin_memcpy(page + offset, code, size);
    cache_publish_code(page + offset, size);
    setup->holds_code = page == setup->memory;
    return page;
}

static struct code_pass aimed_pass(ptrdiff_t to_next)
{
    struct code_pass pass = code_pass;
    ptrdiff_t distance = to_next - (ptrdiff_t)offsetof(struct code_pass, jump);

    pass.jump |= (uint32_t)FIELD_PUT(B_IMM26, distance / (ptrdiff_t)sizeof(uint32_t));
    return pass;
}

/* A pass that is still there is left alone, since an emulator would have to translate it again. */
static void write_pass(uint8_t *at, ptrdiff_t to_next, bool was_written)
{
    struct code_pass *old = (struct code_pass *)at;
    struct code_pass pass = aimed_pass(to_next);

    if (!was_written || old->jump != pass.jump || old->count_down[0] != pass.count_down[0] ||
        old->count_down[1] != pass.count_down[1] || old->leave[0] != pass.leave[0] ||
        old->leave[1] != pass.leave[1])
        *old = pass;
}

/*
 * Where memory is ample, a ring of N pages starts 2N pages before its end, or before its middle if
 * the ring skips lines. That is clear of the other kernels' data, and of the other rings.
 */
static uint8_t *ring_place(const struct kernel_setup *setup, size_t size, size_t spacing)
{
    size_t pages = (size + MMU_PAGE_SIZE - 1) / MMU_PAGE_SIZE;
    size_t all = setup->memory_size / MMU_PAGE_SIZE / (spacing > setup->geometry.line ? 2 : 1);

    return setup->memory + (4 * pages <= all ? all - 2 * pages : 0) * MMU_PAGE_SIZE;
}

/* Returns whether such a ring was written before. A simulated RAM may otherwise hold unknowns. */
static bool note_ring(size_t size, bool skips_lines)
{
    static size_t sizes[2][64];
    size_t *last = &sizes[skips_lines][63 - __builtin_clzll(size | 1)];
    bool known = *last == size;

    *last = size;
    return known;
}

static const char *make_ring(struct kernel_setup *setup, size_t size, size_t spacing, bool rewrite)
{
    uint32_t pages = (uint32_t)((size + MMU_PAGE_SIZE - 1) / MMU_PAGE_SIZE);
    uint8_t *ring = ring_place(setup, size, spacing);
    uint8_t *at = ring;

    if (spacing < sizeof(code_pass))
        return "cache geometry unusable";
    if (size > setup->memory_size || pages > mmu_window_pages())
        return "too little memory";
    setup->argument = (uintptr_t)&cursor;
    if (!rewrite)
        return NULL;

    uint32_t slots = (uint32_t)(size / spacing);
    struct chase_order order = chase_order(slots);
    bool was_written = note_ring(size, spacing > setup->geometry.line) || setup->may_hold_code;
    for (; slots; slots--) {
        uint8_t *next = ring + chase_next(&order) * spacing;

        write_pass(at, next - at, was_written);
        at = next;
    }
    cache_publish_code(ring, size);
    setup->holds_code = ring == setup->memory;
    cursor = mmu_window_map(0, pages, ring, MMU_PAGE_SIZE, MMU_CODE);
    return NULL;
}

static const char *make_footprint(struct kernel_setup *setup, enum chase_footprint footprint)
{
    size_t size = 0;
    const char *refusal = chase_size(setup, footprint, &size);

    return refusal ? refusal : make_ring(setup, size, setup->geometry.line, setup->fresh);
}

const char *prepare_code_inside_l1i(struct kernel_setup *setup)
{
    return make_footprint(setup, CHASE_INSIDE_L1I);
}

const char *prepare_code_beyond_l1i(struct kernel_setup *setup)
{
    return make_footprint(setup, CHASE_BEYOND_L1I);
}

const char *prepare_code_beyond_l2(struct kernel_setup *setup)
{
    return make_footprint(setup, CHASE_BEYOND_L2);
}

const char *prepare_cold_code(struct kernel_setup *setup)
{
    static size_t written;
    size_t spacing = cold_spacing(setup);
    size_t size = power_of_two_for(setup->passes + 1) * spacing;
    const char *refusal = make_ring(setup, size, spacing, setup->fresh || size != written);

    if (refusal)
        return refusal;
    written = size;
    arch_flush_data(ring_place(setup, size, spacing), size);
    cache_flush_instructions();
    return NULL;
}

/* Every page shows the same pass, which jumps one page on. */
const char *prepare_cold_code_pages(struct kernel_setup *setup)
{
    static uint8_t *page;
    struct code_pass pass = aimed_pass(MMU_PAGE_SIZE);

    if (setup->passes > mmu_window_pages())
        return "too little memory";
    if (setup->fresh)
        page = prepare_keep_code(setup, 0, &pass, sizeof(pass));
    cursor = mmu_window_map(0, setup->passes, page, 0, MMU_CODE);
    setup->argument = (uintptr_t)&cursor;
    return NULL;
}
