/* The Pentium with MMX: two counters behind CESR, with no flags and no interrupt. */
#include "qemu/model/core/counters.h"
#include "qemu/model/x86/x86.h"

#define MSR_CESR 0x11
#define MSR_CTR0 0x12

#define CESR_ES        0x03f
#define CESR_RINGS_012 0x040
#define CESR_RING_3    0x080
#define CESR_CLOCKS    0x100
#define CESR_DEFINED   UINT64_C(0x03ff03ff)

static const struct x86_event events[] = {
    {0x00, 0, {RETIRED(SIGNAL_L1D_READ)}},
    {0x01, 0, {RETIRED(SIGNAL_L1D_WRITE)}},
    {0x02, 0, {DTLB_MISSES}},
    {0x03, 0, {RETIRED(SIGNAL_L1D_READ_MISS)}},
    {0x04, 0, {RETIRED(SIGNAL_L1D_WRITE_MISS)}},
    {0x05, 0, {RETIRED(SIGNAL_L1D_WRITE), LESS(SIGNAL_L1D_WRITE_MISS)}},
    {0x06, 0, {RETIRED(SIGNAL_L1D_WRITE_BACK)}},
    {0x0b, 0, {UNALIGNED}},
    {0x0c, 0, {RETIRED(SIGNAL_L1I_FETCH)}},
    {0x0d, 0, {RETIRED(SIGNAL_ITLB_MISS)}},
    {0x0e, 0, {RETIRED(SIGNAL_L1I_MISS)}},
    {0x0f, 0, {RETIRED(X86_SEGMENT_LOAD), RETIRED(X86_FAR)}},
    {0x12, 0, {NEAR_BRANCHES(RETIRED), RETIRED(X86_FAR)}},
    {0x13, 0, {NEAR_TAKEN(RETIRED)}},
    {0x14, 0, {NEAR_TAKEN(RETIRED), RETIRED(X86_FAR)}},
    {0x15, 0, {MISPREDICTED, RETIRED(X86_FAR)}},
    {0x16, 0, {RETIRED(SIGNAL_INSTRUCTION)}},
    {0x1a, 0, {RETIRED(SIGNAL_STALL_L1D), RETIRED(SIGNAL_STALL_L2)}},
    {0x1c, 0, {RETIRED(X86_LOCKED)}},
    {0x1d, 0, {RETIRED(X86_PORT)}},
    {0x22, 0, {X87_ARITHMETIC(RETIRED)}},
    {0x27, 0, {RETIRED(SIGNAL_INTERRUPT)}},
    {0x28, 0, {DATA_ACCESSES}},
    {0x29, 0, {DATA_MISSES}},
    {0},
};

static uint64_t cesr;

static bool event(uint32_t counter, uint64_t code, struct sum *sum)
{
    if (!(code & CESR_CLOCKS))
        return x86_event(counter, code, sum);
    sum_add(sum, SIGNAL_CYCLE, 1);
    return true;
}

static enum x86_access read_msr(uint32_t msr, uint64_t *value)
{
    if (msr < MSR_CESR || msr > MSR_CTR0 + 1)
        return X86_NOT_MINE;
    *value = msr == MSR_CESR ? cesr : counter_read(msr - MSR_CTR0);
    return X86_DONE;
}

static void apply(uint32_t counter, uint16_t half)
{
    uint32_t rings =
        (half & CESR_RINGS_012 ? RINGS_ALL & ~RING_3 : 0) | (half & CESR_RING_3 ? RING_3 : 0);

    counter_set(counter, &(struct counter_setting){.code = half & (CESR_ES | CESR_CLOCKS),
                                                   .modes = rings,
                                                   .enabled = rings});
}

static enum x86_access write_msr(uint32_t msr, uint64_t value)
{
    if (msr < MSR_CESR || msr > MSR_CTR0 + 1)
        return X86_NOT_MINE;
    if (msr != MSR_CESR) {
        counter_write(msr - MSR_CTR0, value);
        return X86_DONE;
    }
    if (value & ~CESR_DEFINED)
        return X86_REFUSED;
    cesr = value;
    apply(0, (uint16_t)value);
    apply(1, (uint16_t)(value >> 16));
    return X86_DONE;
}

PART(p5) = {
    .name = "p5",
    .isa = &x86_isa,
    .memory = {.line = 32,
               .l1i = 16 << 10,
               .l1d = 16 << 10,
               .l2 = 256 << 10,
               .page = 4096,
               .tlb_entries = 64},
    .detail = &(const struct x86_pmu){read_msr, write_msr, .general = 2, .width = 40,
                                      .events = events},
    .reset = x86_open_counters,
    .event = event,
};
