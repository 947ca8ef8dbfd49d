/* What a call of the hypervisor does to the PCR's controls, and to the counts. */
#include "pmu/sun4v/registers.h"
#include "pmu/sun4v/service.h"
#include "tests/target/sun4/support.h"

#define CALLS 8

/* The call that sets the PCR passes on each of PRIV, ST, UT and the two trap enables. */
CHECK(hypervisor_controls, "hypervisor-controls", "illumos niagara2_pcbe.c, ni2_pcbe_program",
      CHECK_ONCE)
{
    uint64_t quiet = pcr_event(0, SUN4V_INSTR_SW) | pcr_event(1, SUN4V_INSTR_SW);
    uint64_t controls = PCR_PRIV | PCR_ST | PCR_UT | PCR_TOE;
    uint64_t wrong = 0;

    FOR_EACH_BIT (control, controls) {
        asr_write(pcr, quiet | BIT(control));

        uint64_t direct = asr_read(pcr);
        asr_write(pcr, quiet);
        if (service_set(SERVICE_PCR, quiet | BIT(control)) != HV_EOK) {
            check_skip("the hypervisor does not set the PCR");
            return;
        }
        wrong |= (asr_read(pcr) ^ direct) & controls;
    }
    expect_equal("bits-set-wrong", 0, wrong);
}

/* With HT clear, the counter takes nothing from the instructions that answer a call. */
CHECK(hypervisor_uncounted, "hypervisor-uncounted", "illumos niagara2regs.h, PCR.HT", CHECK_EACH)
{
    asr_write(pcr, PCR_PRIV | PCR_UT | pcr_event(check->counter, SUN4V_INSTR_CNT));

    uint64_t first = pic_half(asr_read(pic), check->counter);
    check_spin(arch_home_mode(), CALLS);

    uint64_t before = pic_half(asr_read(pic), check->counter);
    if (before != first || (asr_read(pcr) & PCR_HT)) {
        check_unchecked("it counts privileged work as well, or HT is set");
        return;
    }
    for (uint32_t call = 0; call < CALLS; call++)
        service_get(SERVICE_PCR);
    if (service.granted)
        expect_equal("counts", false, pic_half(asr_read(pic), check->counter) != before);
    else
        check_skip("the hypervisor has no performance registers to call for");
}
