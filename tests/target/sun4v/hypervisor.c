/* The hypervisor's part: its performance registers, and PCR.HT. */
#include "pmu/sun4v/registers.h"
#include "pmu/sun4v/service.h"
#include "tests/target/sun4/support.h"

/* Far beyond the last register of any chip, and a group that none has. */
#define NO_REGISTER 0x10000
#define NO_GROUP    0x7ffe

#define L2_CONTROL_FIELD BITS(1, 0)
#define EVENT_FIELDS     (PCR_EVENT0 | PCR_EVENT1)
#define MARKERS          24

/* A domain may be denied the registers altogether, and that is no fault. */
static bool is_granted(uint64_t status)
{
    if (status == HV_ENOACCESS)
        check_skip("the hypervisor denies this domain its performance registers");
    return status != HV_ENOACCESS;
}

/* The PCR that the hypervisor sets is the one that privileged code reads, and the other way round.
 */
CHECK(hypervisor_pcr, "hypervisor-pcr", "illumos niagara2regs.h, HV_SPARC_CTL", CHECK_ONCE)
{
    uint64_t first = PCR_PRIV | pcr_event(0, SUN4V_ATOMICS) | pcr_event(1, SUN4V_INSTR_CNT);
    uint64_t second = PCR_PRIV | pcr_event(0, SUN4V_INSTR_CNT) | pcr_event(1, SUN4V_ATOMICS);

    asr_write(pcr, first);

    uint64_t direct = asr_read(pcr);
    struct hypervisor_result got = service_get(SERVICE_PCR);
    asr_write(pcr, second);

    uint64_t status = service_set(SERVICE_PCR, first);
    if (is_granted(got.status) && expect_equal("get-status", HV_EOK, got.status))
        expect_equal("bits-got-wrong", 0, (got.value ^ direct) & EVENT_FIELDS);
    if (is_granted(status) && expect_equal("set-status", HV_EOK, status))
        expect_equal("bits-set-wrong", 0, (asr_read(pcr) ^ direct) & EVENT_FIELDS);
}

/* A register or an API group that does not exist is refused. The statuses are reported. */
CHECK(hypervisor_refusals, "hypervisor-refusals", "Linux hypervisor.h, status codes", CHECK_ONCE)
{
    uint64_t group = hypervisor_set_version(NO_GROUP, 1, 0).status;

    expect_equal("unknown-group-granted", false, group == HV_EOK);
    if (!service.granted)
        return;

    uint64_t get = service_get(NO_REGISTER).status;
    uint64_t set = service_set(NO_REGISTER, 0);
    check_note("status %u for the group, %u for get, %u for set", (unsigned)group, (unsigned)get,
               (unsigned)set);
    expect_equal("unknown-register-read", false, get == HV_EOK);
    expect_equal("unknown-register-written", false, set == HV_EOK);
}

/*
 * Privileged code can neither set nor clear PCR.HT. The hypervisor sets it just when it says so,
 * and HT alone counts nothing that privileged code does.
 */
CHECK(hypervisor_filter, "hypervisor-filter", "illumos niagara2_pcbe.c, hpriv", CHECK_ONCE)
{
    uint64_t markers = PCR_PRIV | pcr_event(0, SUN4V_INSTR_SW) | pcr_event(1, SUN4V_INSTR_SW);

    if (asr_read(pcr) & PCR_HT) {
        check_unchecked("HT was set at entry, and the hypervisor would not clear it");
        return;
    }
    asr_write(pcr, markers | PCR_HT);
    if (!expect_equal("ht-set-directly", false, (asr_read(pcr) & PCR_HT) != 0))
        return;

    bool granted = service_set(SERVICE_PCR, markers | PCR_HT) == HV_EOK;
    check_note("the hypervisor %s HT", granted ? "grants" : "refuses");
    if (!expect_equal("ht-as-the-status-says", granted, (asr_read(pcr) & PCR_HT) != 0) || !granted)
        return;

    uint64_t before = asr_read(pic);
    sun4_provoke(MARKERS);
    expect_equal("privileged-events-counted", 0, asr_read(pic) - before);
    asr_write(pcr, markers);
    expect_equal("ht-cleared-directly", false, !(asr_read(pcr) & PCR_HT));
}

/*
 * On the T2+ and the T3, the L2 control register takes each of its four values. One that reads back
 * otherwise is unchecked.
 */
CHECK(l2_control, "l2-control", "illumos niagara2_pcbe.c, l2ctl", CHECK_ONCE)
{
    if (service.chip == SUN4V_T2) {
        check_skip("the T2 has no L2 control register");
        return;
    }

    /* Downwards, so that the usual value stays. */
    for (uint64_t value = L2_CONTROL_FIELD + 1; value-- > 0;) {
        uint64_t status = service_set(SERVICE_L2_CONTROL, value);

        if (is_granted(status) && expect_equal("set-status", HV_EOK, status))
            expect_assumed("l2ctl", value,
                           service_get(SERVICE_L2_CONTROL).value & L2_CONTROL_FIELD);
    }
}
