/* What AArch64's kernels ask of the machine, as far as a process can give it. */
#include "arch/aarch64/kernel.h"
#include "arch/aarch64/kernels/prepare.h"
#include "arch/aarch64/mmu.h"
#include "arch/aarch64/sysreg.h"
#include "arch/linux/pages.h"
#include "arch/linux/process.h"

#define HWCAP_ASIMD   BIT(1)
#define HWCAP_AES     BIT(3)
#define HWCAP_ATOMICS BIT(8)
#define HWCAP_ASIMDHP BIT(10)
#define HWCAP_SVE     BIT(22)

#define DCZID_DZP    BIT(4)
#define CTR_IMINLINE BITS(3, 0)
#define CTR_DMINLINE BITS(19, 16)

/* EL0 cannot empty the instruction cache, so it drops the code that was written last. */
static struct {
    const void *start;
    size_t size;
} published;

static uint32_t line_of(uint64_t field)
{
    return UINT32_C(4) << field;
}

/* Linux answers this read from the running core, with the value that sysfs shows for it. */
struct arch_id arch_cpu_id(void)
{
    uint64_t id = 0;

    arch_probe_begin();
    __asm__ volatile("mrs %0, midr_el1" : "+r"(id) : : "memory");
    arch_probe_end();
    return (struct arch_id){"0x%016llx", {id}};
}

static uint32_t need_if(uint64_t capability, uint32_t need)
{
    return process.hwcap & capability ? need : 0;
}

/* On a system with an early Cortex-A53, Linux traps DC CIVAC and carries it out unseen. */
uint32_t kernel_enable_features(void)
{
    return need_if(HWCAP_ASIMD, KERNEL_NEEDS_FP) | need_if(HWCAP_ASIMDHP, KERNEL_NEEDS_FP16) |
           need_if(HWCAP_SVE, KERNEL_NEEDS_SVE) | need_if(HWCAP_ATOMICS, KERNEL_NEEDS_ATOMICS) |
           need_if(HWCAP_AES, KERNEL_NEEDS_AES) |
           (SYSREG_FIELD(dczid_el0, DCZID_DZP) ? 0 : KERNEL_NEEDS_ZVA);
}

void kernel_read_geometry(struct kernel_geometry *geometry)
{
    if (!geometry->line)
        geometry->line = line_of(SYSREG_FIELD(ctr_el0, CTR_DMINLINE));
}

void arch_flush_data(const void *start, size_t size)
{
    uintptr_t line = line_of(SYSREG_FIELD(ctr_el0, CTR_DMINLINE));

    dsb();
    for (uintptr_t at = (uintptr_t)start & -line; at < (uintptr_t)start + size; at += line)
        __asm__ volatile("dc civac, %0" : : "r"(at) : "memory");
    dsb();
}

static void drop_instructions(const void *start, size_t size)
{
    uintptr_t line = line_of(SYSREG_FIELD(ctr_el0, CTR_IMINLINE));

    for (uintptr_t at = (uintptr_t)start & -line; at < (uintptr_t)start + size; at += line)
        __asm__ volatile("ic ivau, %0" : : "r"(at) : "memory");
    dsb();
    isb();
}

void cache_flush_instructions(void)
{
    drop_instructions(published.start, published.size);
}

void cache_publish_code(const void *start, size_t size)
{
    published.start = start;
    published.size = size;
    arch_flush_data(start, size);
    drop_instructions(start, size);
}

uint32_t mmu_window_pages(void)
{
    return PAGES_WINDOW_MAX;
}

/* The kernels' memory is executable where it lies, and only a repeated page needs the window. */
void *mmu_window_map(uint32_t first, uint32_t count, const void *memory, size_t stride,
                     enum mmu_use use)
{
    uint8_t *window = (uint8_t *)PAGES_WINDOW_START + (size_t)first * PAGES_SMALL;

    if (stride)
        return (void *)(uintptr_t)memory;
    pages_fill_window(memory, first + count);
    for (size_t page = 0; use == MMU_CODE && page < count; page++)
        cache_publish_code(window + page * PAGES_SMALL, published.size);
    pages_flush_window();
    return window;
}

void *mmu_window_show_code(uint32_t first, uint32_t count, const void *memory)
{
    return mmu_window_map(first, count, memory, PAGES_SMALL, MMU_CODE);
}

const char *prepare_vectors(struct kernel_setup *setup)
{
    (void)setup;
    return KERNEL_LACKS_PRIVILEGE;
}

kernel_prepare prepare_hypervisor_call __attribute__((alias("prepare_vectors")));
kernel_prepare prepare_monitor_call __attribute__((alias("prepare_vectors")));
