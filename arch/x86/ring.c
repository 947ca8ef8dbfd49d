#include "arch/x86/ring.h"

#include "arch/x86/switch.h"
#include "arch/x86/tables.h"

enum arch_mode arch_home_mode(void)
{
    return ARCH_MODE_KERNEL;
}

uint32_t arch_reachable_modes(void)
{
    return ARCH_MODE_BIT(ARCH_MODE_USER) | ARCH_MODE_BIT(ARCH_MODE_KERNEL);
}

const char *arch_mode_name(enum arch_mode mode)
{
    return mode == ARCH_MODE_USER ? "ring3" : "ring0";
}

void arch_run_in(enum arch_mode mode, arch_routine *function, uintptr_t first, uintptr_t second,
                 uintptr_t third)
{
    uintptr_t segment = mode == ARCH_MODE_USER ? SEGMENT_RING_3 : SEGMENT_RING_0;

    switch_call(&(struct switch_call){segment, function, {first, second, third}});
}

void ring_1_run(arch_routine *function, uintptr_t first, uintptr_t second, uintptr_t third)
{
    switch_call(&(struct switch_call){SEGMENT_RING_1, function, {first, second, third}});
}
