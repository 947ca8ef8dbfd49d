#include "arch/arch.h"
#include "arch/sparc64/cpu.h"
#include "arch/sparc64/kernel.h"

uint32_t kernel_enable_features(void)
{
    static const uint64_t no_traps;

    /* The firmware may have left floating-point traps enabled in the FSR. */
    __asm__ volatile("ldx [%0], %%fsr" : : "r"(&no_traps) : "memory");
    arch_probe_begin();
    __asm__ volatile("fzero %%f0\nfmaddd %%f0, %%f0, %%f0, %%f4" ::: "memory");
    return (arch_probe_end().count ? 0 : KERNEL_NEEDS_FMA) |
           (cpu.hypervisor ? KERNEL_NEEDS_HYPERVISOR : KERNEL_NEEDS_OWN_MMU);
}

/* No register describes the caches: the firmware or an option must. */
void kernel_read_geometry(struct kernel_geometry *geometry)
{
    geometry->line = geometry->line ?: cpu.geometry.line;
    geometry->l1i = geometry->l1i ?: cpu.geometry.l1i;
    geometry->l1d = geometry->l1d ?: cpu.geometry.l1d;
    geometry->l2 = geometry->l2 ?: cpu.geometry.l2;
}
