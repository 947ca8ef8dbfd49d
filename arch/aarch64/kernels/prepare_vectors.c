/* A vector table for the exception kernels. Made at run time, it costs the image no padding. */
#include "arch/aarch64/kernels/prepare.h"
#include "arch/aarch64/level.h"
#include "arch/aarch64/mmu.h"

#define SCR_SMD BIT(7)

struct handler {
    uint32_t instructions[2];
};

/* For EL1, EL2 and EL3. */
extern const struct handler exception_handlers[];

const char *prepare_vectors(struct kernel_setup *setup)
{
    static void *vectors;
    const struct handler *handler = &exception_handlers[arch_home_mode() - EL1];

    if (!mmu_window_pages())
        return "too little memory";
    if (setup->fresh)
        vectors = mmu_window_show_code(
            0, 1, prepare_keep_code(setup, VECTOR_SAME_LEVEL, handler, sizeof(*handler)));
    setup->argument = (uintptr_t)vectors;
    return NULL;
}

/* Only EL3 can read whether it has enabled HVC, so this tries one. */
const char *prepare_hypervisor_call(struct kernel_setup *setup)
{
    if (arch_home_mode() != EL2)
        return "not at EL2";
    arch_probe_begin();
    __asm__ volatile("hvc #0" : : : "memory");
    if (FIELD_GET(ESR_EC, arch_probe_end().cause) != EC_HVC)
        return "HVC is disabled";
    return prepare_vectors(setup);
}

const char *prepare_monitor_call(struct kernel_setup *setup)
{
    if (arch_home_mode() != EL3)
        return "not at EL3";
    if (SYSREG_READ(scr_el3) & SCR_SMD)
        return "SMC is disabled";
    return prepare_vectors(setup);
}
