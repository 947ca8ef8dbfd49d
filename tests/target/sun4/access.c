/* What user mode may do with the PCR and the PIC. */
#include "tests/target/sun4/support.h"

#define SENTINEL UINT64_C(0x1234567809abcdef)

static void read_pic(uintptr_t place, uintptr_t second, uintptr_t third)
{
    (void)second, (void)third;
    __asm__ volatile("rd %%pic, %0" : "+r"(*(uint64_t *)place));
}

static void read_pcr(uintptr_t place, uintptr_t second, uintptr_t third)
{
    (void)second, (void)third;
    __asm__ volatile("rd %%pcr, %0" : "+r"(*(uint64_t *)place));
}

static void write_pic(uintptr_t place, uintptr_t second, uintptr_t third)
{
    (void)second, (void)third;
    asr_write(pic, *(uint64_t *)place);
}

static void write_pcr(uintptr_t place, uintptr_t second, uintptr_t third)
{
    (void)second, (void)third;
    asr_write(pcr, *(uint64_t *)place);
}

/* Returns the trap's type, or 0. */
static uint64_t in_user_mode(arch_routine *access, uint64_t *value)
{
    arch_probe_begin();
    arch_run_in(ARCH_MODE_USER, access, (uintptr_t)value, 0, 0);
    return arch_probe_end().cause;
}

/*
 * While PCR.PRIV is set, user mode traps on reading and on writing the PIC and the PCR, learns
 * nothing and changes nothing. The trap types are reported.
 */
CHECK(user_denied, "user-denied", "UltraSPARC-I manual B.2; SPARC64 V supplement 5.2.11",
      CHECK_ONCE)
{
    asr_write(pcr, asr_read(pcr) | PCR_PRIV);
    asr_write(pic, SENTINEL);

    uint64_t pcr = asr_read(pcr);
    uint64_t pic = asr_read(pic);
    uint64_t seen = 0;
    uint64_t pic_trap = in_user_mode(read_pic, &seen);
    uint64_t pcr_trap = in_user_mode(read_pcr, &seen);

    check_note("trap 0x%llx on the PIC, 0x%llx on the PCR", (unsigned long long)pic_trap,
               (unsigned long long)pcr_trap);
    expect_equal("pic-read-traps", true, pic_trap != 0);
    expect_equal("pcr-read-traps", true, pcr_trap != 0);
    expect_equal("bits-read", 0, seen);
    expect_equal("pic-write-traps", true, in_user_mode(write_pic, &(uint64_t){~pic}) != 0);
    expect_equal("pcr-write-traps", true,
                 in_user_mode(write_pcr, &(uint64_t){pcr ^ PCR_PRIV}) != 0);
    expect_equal("pic-bits-changed", 0, asr_read(pic) ^ pic);
    expect_equal("pcr-bits-changed", 0, asr_read(pcr) ^ pcr);
}

/*
 * While PCR.PRIV is clear, user mode reads the PIC as privileged code does. On the T-series it
 * still cannot read the PCR; on SPARC64 the report says whether it can.
 */
CHECK(user_allowed, "user-allowed", "UltraSPARC-I manual B.2; OpenSPARC T2 pmu_pct_ctl.v",
      CHECK_ONCE)
{
    uint64_t seen = 0;

    asr_write(pcr, asr_read(pcr) & ~PCR_PRIV);
    asr_write(pic, SENTINEL);
    if (expect_equal("trap-on-pic-read", 0, in_user_mode(read_pic, &seen)))
        expect_equal("pic-bits-differing", 0, seen ^ asr_read(pic));

    bool traps = in_user_mode(read_pcr, &seen);
    if (sun4_family.user_reads_pcr)
        check_note("user mode %s read the PCR", traps ? "cannot" : "can");
    else
        expect_equal("pcr-read-traps", true, traps);
}
