/* Which registers exist, and which of their bits can change. */
#include "tests/target/hpm/support.h"

/* The counters whose CSR in a bank traps. */
static uint32_t trapping(enum bank bank, uint32_t counters)
{
    uint32_t found = 0;

    FOR_EACH_BIT (counter, counters)
        if (bank_traps(bank, bank == BANK_EVENT_HIGH ? hpm_event_index(counter) : counter))
            found |= hpm_bit(counter);
    return found;
}

/*
 * mcycle and minstret exist. The other 29 counters should too, at least as read-only zero; since
 * the specification stops short of requiring that, the result only says how many of them trap.
 */
CHECK(machine_counters, "machine-counters", CLAUSE_MONITOR, CHECK_ONCE)
{
    expect_equal("missing", 0, HPM_COUNTERS_ALL & ~HPM_COUNTERS_EVENT & ~hpm_features.present);
    check_note("%u of 29 mhpmcounters trap",
               (unsigned)bit_count(trapping(BANK_COUNTER, HPM_COUNTERS_EVENT)));
}

/*
 * On RV32 each counter and shadow has a high half. On RV64 those CSRs do not exist: access traps
 * up to version 1.12, and is merely reserved after it.
 */
CHECK(high_halves, "high-halves", CLAUSE_MONITOR, CHECK_ONCE)
{
    uint32_t present = hpm_features.present;
    uint32_t shadowed = present & ~trapping(BANK_SHADOW, present);
    uint32_t counters = present & ~trapping(BANK_COUNTER_HIGH, present);
    uint32_t shadows = shadowed & ~trapping(BANK_SHADOW_HIGH, shadowed);
    uint32_t events = hpm_features.filtered & ~trapping(BANK_EVENT_HIGH, hpm_features.filtered);

    if (XLEN == 64 && (counters | shadows | events) && is_at_least_version_1_12()) {
        check_unchecked("some exist on RV64, which 1.12 forbids and 1.13 does not");
        return;
    }
    expect_equal("counters", XLEN == 32 ? present : 0, counters);
    expect_equal("shadows", XLEN == 32 ? shadowed : 0, shadows);
    expect_equal("selectors", XLEN == 32 ? hpm_features.filtered : 0, events);
}

/* Writes a register and returns what it then holds. */
typedef uintptr_t register_exchange(uintptr_t value);

#define DEFINE_EXCHANGE(name, csr)                                                                 \
    static uintptr_t name(uintptr_t value)                                                         \
    {                                                                                              \
        csr_write(csr, value);                                                                     \
        return csr_read(csr);                                                                      \
    }

DEFINE_EXCHANGE(exchange_mcountinhibit, CSR_MCOUNTINHIBIT)
DEFINE_EXCHANGE(exchange_mcounteren, CSR_MCOUNTEREN)
DEFINE_EXCHANGE(exchange_scounteren, CSR_SCOUNTEREN)
DEFINE_EXCHANGE(exchange_hcounteren, CSR_HCOUNTEREN)

/* A 32-bit WARL register with a bit for each counter. Returns the bits that can be set. */
static uintptr_t expect_bit_for_each_counter(register_exchange *exchange)
{
    uintptr_t settable = exchange(UINTPTR_MAX);
    uintptr_t stuck = exchange(0);
    uint32_t coupled = 0;

    for (uint32_t bit = 1; bit; bit <<= 1)
        if (exchange(bit) != ((bit & settable) | stuck))
            coupled |= bit;
    expect_equal("bits-63-to-32", 0, (uint64_t)settable >> 32);
    expect_equal("coupled-bits", 0, coupled);
    check_note("writable 0x%x", (unsigned)(settable & ~stuck));
    return settable;
}

/* mcountinhibit has 32 independent bits, and the one for `time` is always zero. */
CHECK(mcountinhibit_bits, "mcountinhibit-bits", "Priv mcountinhibit", CHECK_ONCE)
{
    if (!hpm_features.mcountinhibit) {
        check_skip("no mcountinhibit");
        return;
    }
    expect_equal("bit-1", 0,
                 expect_bit_for_each_counter(exchange_mcountinhibit) >> COUNTER_TIME & 1);
}

static void expect_enable_register(enum hart_mode needed_by, bool exists,
                                   register_exchange *exchange)
{
    if (!hart_implements(needed_by))
        check_skip("the hart lacks the mode");
    else if (expect_equal("exists", true, exists))
        expect_bit_for_each_counter(exchange);
}

/* A hart with U-mode has mcounteren, with 32 independent bits. Any may be read-only zero. */
CHECK(mcounteren_bits, "mcounteren-bits", "Priv mcounteren", CHECK_ONCE)
{
    expect_enable_register(HART_MODE_U, hpm_features.mcounteren, exchange_mcounteren);
}

/* A hart with S-mode has scounteren, with 32 independent bits, whatever mcounteren holds. */
CHECK(scounteren_bits, "scounteren-bits", "Priv scounteren", CHECK_ONCE)
{
    if (hpm_features.mcounteren && hpm_features.scounteren) {
        uintptr_t settable = exchange_scounteren(UINT32_MAX);

        exchange_scounteren(0);
        exchange_mcounteren(0);
        expect_equal("bits-with-mcounteren-clear", settable, exchange_scounteren(UINT32_MAX));
    }
    expect_enable_register(HART_MODE_S, hpm_features.scounteren, exchange_scounteren);
}

/* A hart with the hypervisor extension has hcounteren, with 32 independent bits. */
CHECK(hcounteren_bits, "hcounteren-bits", "Priv hcounteren", CHECK_ONCE)
{
    expect_enable_register(HART_MODE_VS, csr_exists(CSR_HCOUNTEREN), exchange_hcounteren);
}

/* A counter's bit of mcountinhibit stops no other counter. */
CHECK(inhibit_is_private, "inhibit-is-private", "Priv mcountinhibit", CHECK_EACH | PMU_STOPS)
{
    if (!start_stimulus(check))
        return;
    csr_write(CSR_MCOUNTINHIBIT, HPM_COUNTERS_ALL & ~hpm_bit(check->counter));
    expect_equal("counts-with-others-inhibited", true, counter_gain(check) != 0);
}

/* mcounteren and scounteren control access alone: a counter that they hide goes on counting. */
CHECK(counts_while_hidden, "counts-while-hidden", "Priv mcounteren", CHECK_EACH | HPM_GUARDED)
{
    if (!start_stimulus(check))
        return;
    if (hpm_features.mcounteren)
        exchange_mcounteren(0);
    if (hpm_features.scounteren)
        exchange_scounteren(0);
    expect_range("gain", 1, UINT64_MAX, counter_gain(check));
}
