/* The chip's identity, and its modes. */
#include "arch/sparc64/cpu.h"

#include "arch/arch.h"
#include "arch/sparc64/registers.h"

#define MANUF_FUJITSU 0x0004
#define IMPL_OLYMPUS  0x0006
#define IMPL_JUPITER  0x0007

struct cpu cpu;

static enum cpu_chip chip_by_name(void)
{
    static const char *const names[] = {
        [CPU_T2] = "ultrasparc-t2", [CPU_T2_PLUS] = "ultrasparc-t2+", [CPU_T3] = "sparc-t3"};

    for (enum cpu_chip chip = CPU_T2; chip <= CPU_T3; chip++)
        if (__builtin_strcmp(cpu.name, names[chip]) == 0)
            return chip;
    return CPU_UNKNOWN;
}

static bool is_known_by_name(void)
{
    return cpu.hypervisor || chip_by_name() != CPU_UNKNOWN;
}

enum cpu_chip cpu_chip(void)
{
    if (is_known_by_name())
        return chip_by_name();

    uint64_t version = privileged_read(ver);
    uint64_t implementation = FIELD_GET(VER_IMPL, version);

    if (FIELD_GET(VER_MANUF, version) != MANUF_FUJITSU)
        return CPU_UNKNOWN;
    return implementation == IMPL_OLYMPUS   ? CPU_SPARC64_VI
           : implementation == IMPL_JUPITER ? CPU_SPARC64_VII
                                            : CPU_UNKNOWN;
}

/* The name serves as a format: the boot code lets no % into it. */
struct arch_id arch_cpu_id(void)
{
    if (is_known_by_name())
        return (struct arch_id){.format = cpu.name};
    return (struct arch_id){"0x%016llx", {privileged_read(ver)}};
}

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
    return mode == ARCH_MODE_USER ? "user" : "kernel";
}

void arch_device_barrier(void)
{
    __asm__ volatile("membar #Sync" ::: "memory");
}

void arch_flush_data(const void *start, size_t size)
{
    (void)start, (void)size;
}
