#include "arch/arm32/kernel.h"
#include "arch/cortex-m/system.h"

enum {
    MVE_INTEGER = 1,
    MVE_FLOATING_POINT = 2
};

uint32_t kernel_enable_features(void)
{
    if (!system_is_v8p1())
        return KERNEL_NEEDS_DIVIDE;
    system_update(CPACR, 0, CPACR_CP10_CP11);

    uint64_t mve = FIELD_GET(MVFR1_MVE, SYSREG_READ(MVFR1));
    return KERNEL_NEEDS_DIVIDE | KERNEL_NEEDS_V8P1M | (mve >= MVE_INTEGER ? KERNEL_NEEDS_MVE : 0) |
           (mve >= MVE_FLOATING_POINT ? KERNEL_NEEDS_MVE_FP : 0);
}

/* No kernel here outgrows a cache: the image has less RAM than one may hold. */
void kernel_read_geometry(__attribute__((unused)) struct kernel_geometry *geometry)
{
}
