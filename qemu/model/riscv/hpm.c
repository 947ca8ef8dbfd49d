/* What the CSRs hold, and what follows for the counters. */
#include "qemu/model/riscv/hpm.h"

#include "qemu/model/core/counters.h"
#include "qemu/model/core/fault.h"
#include "qemu/model/core/variation.h"

#define LOW_WORD  FIELD(31, 0)
#define HIGH_WORD FIELD(63, 32)
#define FILTERS   (MHPMEVENT_MINH | MHPMEVENT_SINH | MHPMEVENT_UINH)

static uint64_t selectors[HPM_SLOTS];
static uint64_t mcountinhibit, mcounteren, scounteren;
static uint64_t last_mip_write = UINT64_MAX;

uint32_t hpm_width(uint32_t counter)
{
    static const uint8_t widths[] = {40, 48, 64};

    return counter < HPM_FIRST ? 64 : widths[variation_choice("hpm-width", LENGTH_OF(widths))];
}

static uint64_t overflows(void)
{
    return counters_flags() & HPM_PROGRAMMABLE;
}

static void apply(uint32_t counter)
{
    uint64_t selector = selectors[counter];
    uint64_t modes = (selector & MHPMEVENT_MINH ? 0 : FLAG(HART_MACHINE)) |
                     (selector & MHPMEVENT_SINH ? 0 : FLAG(HART_SUPERVISOR)) |
                     (selector & MHPMEVENT_UINH ? 0 : FLAG(HART_USER));
    bool armed = !(overflows() & FLAG(counter)) || fault_on("interrupts-when-flagged", counter);

    counter_set(counter, &(struct counter_setting){
                             .code = selector & MHPMEVENT_EVENT,
                             .modes = (uint32_t)modes,
                             .enabled = !(mcountinhibit & FLAG(counter)),
                             .interrupts = counter >= HPM_FIRST && armed,
                         });
}

static void inhibit(uint64_t value)
{
    uint64_t changed = (value ^ mcountinhibit) & HPM_PRESENT;

    mcountinhibit = value;
    for (uint32_t counter = 0; counter < HPM_END; counter++)
        if (changed & FLAG(counter))
            apply(counter);
}

void hpm_reset(void)
{
    for (uint32_t counter = 0; counter < HPM_END; counter++)
        if (HPM_PRESENT & FLAG(counter))
            counter_open(counter, hpm_width(counter));
    counters_enter_mode(HART_MACHINE);
    memory_use_tlbs(false);
    mcountinhibit = HPM_PRESENT;
    inhibit(variation_choice("inhibited-at-reset", 2) ? HPM_PRESENT : 0);
}

uint64_t hpm_selector(uint32_t counter)
{
    return selectors[counter] | (overflows() & FLAG(counter) ? MHPMEVENT_OF : 0);
}

/* The event field is WARL, so a code that means nothing may or may not stay. */
static uint64_t legal_event(uint32_t counter, uint64_t selector)
{
    uint64_t code = selector & LOW_WORD;

    if (variation_choice("unknown-events-read-zero", 2) &&
        !part->event(counter, code, &(struct sum){0}))
        return 0;
    return code;
}

void hpm_select(uint32_t counter, uint64_t selector)
{
    if (!(HPM_PRESENT & FLAG(counter)))
        return;
    selectors[counter] = selector & FILTERS;
    if (counter >= HPM_FIRST) {
        bool flag = selector & MHPMEVENT_OF;

        selectors[counter] |= legal_event(counter, selector);
        counters_change_flags(flag ? 0 : FLAG(counter), flag ? FLAG(counter) : 0);
    }
    apply(counter);
}

static uint32_t selecting_counter(uint32_t csr)
{
    return csr % HPM_SLOTS == CSR_MCYCLECFG % HPM_SLOTS ? HPM_CYCLE : csr % HPM_SLOTS;
}

static uint32_t bank_of(uint32_t csr)
{
    return csr - csr % HPM_SLOTS;
}

static bool selects(uint32_t csr)
{
    return bank_of(csr) == BANK_MHPMEVENT || bank_of(csr) == BANK_MHPMEVENTH;
}

/* The bits of its register that a CSR in a bank shows. */
static uint64_t window_of(uint32_t csr)
{
    uint32_t bank = bank_of(csr);

    return bank == BANK_MHPMEVENTH || bank == BANK_MHPMCOUNTERH || bank == BANK_HPMCOUNTERH
               ? HIGH_WORD
               : hart_ones();
}

uint64_t hpm_read(uint32_t csr, enum hart_mode mode)
{
    uint32_t counter = csr % HPM_SLOTS;

    if (csr == CSR_MCOUNTINHIBIT)
        return mcountinhibit;
    if (csr == CSR_MCOUNTEREN || csr == CSR_SCOUNTEREN)
        return csr == CSR_MCOUNTEREN ? mcounteren : scounteren;
    if (csr == CSR_SCOUNTOVF)
        return overflows() &
               (mode == HART_MACHINE || fault_is("scountovf-unmasked") ? UINT64_MAX : mcounteren);
    if (selects(csr))
        return field_get(window_of(csr), hpm_selector(selecting_counter(csr)));
    return HPM_PRESENT & FLAG(counter) ? field_get(window_of(csr), counter_read(counter)) : 0;
}

static void write_counter(uint32_t counter, uint64_t window, uint64_t value)
{
    uint64_t kept = window == UINT64_MAX ? 0 : counter_peek(counter) & ~window;

    if (fault_on("write-zeroes-other-word", counter))
        kept = 0;
    if (fault_on("write-overflows", counter) && counter_peek(counter) > LOW_WORD &&
        (kept | field_put(window, value)) <= LOW_WORD)
        counters_change_flags(0, FLAG(counter));
    counter_write(counter, kept | field_put(window, value));
}

void hpm_write(uint32_t csr, uint64_t value)
{
    uint64_t window = window_of(csr);

    if (csr == CSR_MCOUNTINHIBIT) {
        inhibit(value & HPM_PRESENT);
    } else if (csr == CSR_MCOUNTEREN || csr == CSR_SCOUNTEREN) {
        /* QEMU keeps `time`, and needs its enable. */
        hart_csr_change(csr, FLAG(HPM_TIME), value);
        *(csr == CSR_MCOUNTEREN ? &mcounteren : &scounteren) =
            value & (HPM_PRESENT | FLAG(HPM_TIME));
    } else if (selects(csr)) {
        uint32_t counter = selecting_counter(csr);

        hpm_select(counter, (hpm_selector(counter) & ~window) | field_put(window, value));
    } else if (HPM_PRESENT & FLAG(csr % HPM_SLOTS)) {
        write_counter(csr % HPM_SLOTS, window, value);
    }
}

void hpm_overflowed(uint32_t counter)
{
    if (HPM_PROGRAMMABLE & FLAG(counter))
        apply(counter);
}

void hpm_interrupt(uint32_t counter)
{
    if (!fault_on("mip-write-wins", counter) || last_mip_write != signal_totals[SIGNAL_INSTRUCTION])
        hart_csr_change(CSR_MIP, MIP_LCOFIP, MIP_LCOFIP);
}

void hpm_note_mip_write(void)
{
    last_mip_write = signal_totals[SIGNAL_INSTRUCTION];
}
