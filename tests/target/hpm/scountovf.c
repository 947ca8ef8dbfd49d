/* scountovf, the supervisor's copy of the OF bits. */
#include "tests/target/hpm/support.h"

#define CLAUSE_SCOUNTOVF "Sscofpmf scountovf"

static void read_scountovf(uintptr_t result, uintptr_t second, uintptr_t third)
{
    (void)second, (void)third;
    *(uintptr_t *)result = csr_read(CSR_SCOUNTOVF);
}

static void write_scountovf(uintptr_t first, uintptr_t second, uintptr_t third)
{
    (void)first, (void)second, (void)third;
    csr_write(CSR_SCOUNTOVF, 0);
}

static uintptr_t scountovf_in(enum hart_mode mode)
{
    uintptr_t value = 0;

    hart_run_in(mode, read_scountovf, (uintptr_t)&value, 0, 0);
    return value;
}

static uintptr_t flags_of_others(uint32_t counter)
{
    uintptr_t flags = 0;

    FOR_EACH_BIT (other, hpm_features.flagged & ~hpm_bit(counter))
        flags |= hpm_read_event(other) & MHPMEVENT_OF ? hpm_bit(other) : 0;
    return flags;
}

/*
 * Bit N of scountovf is the OF bit of counter N. Whether mcounteren hides it from M-mode too
 * changed between editions of the specification, so the result only says which the hart does.
 */
CHECK(scountovf_mirrors, "scountovf-mirrors", CLAUSE_SCOUNTOVF, CHECK_EACH | PMU_FLAGS)
{
    uint32_t bit = hpm_bit(check->counter);

    /* Another counter's flag that cannot be cleared is that counter's fault. */
    uintptr_t others = flags_of_others(check->counter);

    expect_equal("with-of-clear", 0, scountovf_in(HART_MODE_M) & ~others);
    hpm_write_event(check->counter, MHPMEVENT_OF);
    if (csr_read(CSR_MCOUNTEREN) & bit)
        expect_equal("with-of-set", bit, scountovf_in(HART_MODE_M) & ~others);
    else
        expect_equal("other-bits", 0, scountovf_in(HART_MODE_M) & ~(others | bit));
    csr_write(CSR_MCOUNTEREN, 0);
    if (!scountovf_in(HART_MODE_M))
        check_note("mcounteren hides it from M-mode");
}

static void expect_visible(const char *what, enum hart_mode mode, uint32_t bit)
{
    uintptr_t allowed = csr_read(CSR_MCOUNTEREN);

    if (!hart_reaches(mode))
        return;
    if (mode == HART_MODE_VS)
        allowed &= csr_read(CSR_HCOUNTEREN);
    expect_equal(what, (allowed & bit) != 0, (scountovf_in(mode) & bit) != 0);
}

/* S-mode sees a bit of scountovf only if mcounteren has it; VS-mode needs hcounteren as well. */
CHECK(scountovf_access, "scountovf-access", CLAUSE_SCOUNTOVF, CHECK_EACH | PMU_FLAGS)
{
    uint32_t bit = hpm_bit(check->counter);

    hpm_write_event(check->counter, MHPMEVENT_OF);
    csr_write(CSR_SCOUNTEREN, 0);
    csr_write(CSR_MCOUNTEREN, bit);
    if (hart_implements(HART_MODE_VS))
        csr_write(CSR_HCOUNTEREN, ~bit);
    expect_visible("s-with-m", HART_MODE_S, bit);
    expect_visible("vs-with-m", HART_MODE_VS, bit);
    if (hart_implements(HART_MODE_VS))
        csr_write(CSR_HCOUNTEREN, bit);
    expect_visible("vs-with-m-h", HART_MODE_VS, bit);
    csr_write(CSR_MCOUNTEREN, ~bit);
    expect_visible("s-without-m", HART_MODE_S, bit);
    expect_visible("vs-with-h", HART_MODE_VS, bit);
}

static void expect_cause(const char *what, uintptr_t wanted, enum hart_mode mode,
                         arch_routine *access)
{
    uintptr_t value;

    if (!hart_reaches(mode))
        return;
    arch_probe_begin();
    hart_run_in(mode, access, (uintptr_t)&value, 0, 0);
    expect_equal(what, wanted, arch_probe_end().cause);
}

/* scountovf cannot be written, nor read from U-mode or VU-mode. */
CHECK(scountovf_protected, "scountovf-protected", CLAUSE_SCOUNTOVF, CHECK_ONCE | PMU_FLAGS)
{
    expect_cause("m-write-cause", CAUSE_ILLEGAL_INSTRUCTION, HART_MODE_M, write_scountovf);
    expect_cause("s-write-cause", CAUSE_ILLEGAL_INSTRUCTION, HART_MODE_S, write_scountovf);
    expect_cause("u-read-cause", CAUSE_ILLEGAL_INSTRUCTION, HART_MODE_U, read_scountovf);
    expect_cause("vu-read-cause", CAUSE_VIRTUAL_INSTRUCTION, HART_MODE_VU, read_scountovf);
}
