/* The overflow interrupt request. Flags are set by hand here, with the counters disabled. */
#include "tests/target/pmuv3/request.h"

#include "arch/arm/gic.h"
#include "arch/arm/interrupt.h"
#include "tests/target/pmuv3/support.h"

#define CLAUSE "Arm ARM D13.3.1"

/* Reads of the controller, which take far longer than the request does to get there. */
#define POLLS_MIN 16
#define POLLS_MAX 1024

#define DELIVERIES 3

bool need_interrupt(const struct check *check)
{
    if (check->platform->no_interrupt)
        check_skip(check->platform->no_interrupt);
    return !check->platform->no_interrupt;
}

bool request_after_wait(bool awaited)
{
    bool high = false;

    settle();
    for (uint32_t poll = 0; poll < POLLS_MIN || (high != awaited && poll < POLLS_MAX); poll++)
        high = interrupt_controller->is_pending();
    return high;
}

static void expect_request(const char *what, bool wanted)
{
    expect_equal(what, wanted, request_after_wait(wanted));
}

/* The request rises and falls with the overflow flag, though the counter is disabled. */
CHECK(follows_flag, "request-follows-flag", CLAUSE, EACH_COUNTER)
{
    if (!need_interrupt(check))
        return;
    PUT(pmintenset_el1, BIT(check->counter));
    expect_request("request-before-flag", false);
    PUT(pmovsset_el0, BIT(check->counter));
    expect_request("request-with-flag", true);
    PUT(pmovsclr_el0, BIT(check->counter));
    expect_request("request-after-flag", false);
}

/* It rises and falls with the counter's own interrupt enable, and with no other. */
CHECK(follows_enable, "request-follows-enable", CLAUSE, EACH_COUNTER)
{
    if (!need_interrupt(check))
        return;
    PUT(pmovsset_el0, BIT(check->counter));
    PUT(pmintenset_el1, check->inventory->present & ~BIT(check->counter));
    expect_request("request-with-other-enables", false);
    PUT(pmintenset_el1, BIT(check->counter));
    expect_request("request-with-enable", true);
    PUT(pmintenclr_el1, BIT(check->counter));
    expect_request("request-after-enable", false);
}

void raise_request(uint64_t counters)
{
    PUT(pmintenset_el1, counters);
    PUT(pmovsset_el0, counters);
}

/* It rises and falls with PMCR_EL0.E. */
CHECK(follows_control, "request-follows-pmcr", CLAUSE, EACH_COUNTER)
{
    if (!need_interrupt(check))
        return;
    raise_request(BIT(check->counter));
    CLEAR(pmcr_el0, PMCR_E);
    expect_request("request-after-clearing-e", false);
    raise_request(BIT(check->counter));
    expect_request("request-raised-with-e-clear", false);
    SET(pmcr_el0, PMCR_E);
    expect_request("request-after-setting-e", true);
}

/* A reserved counter's request needs MDCR_EL2.HPME instead. */
CHECK(follows_hypervisor, "request-follows-hpme", CLAUSE, EACH_EVENT_COUNTER)
{
    if (!need_interrupt(check) || !need_reserved(check->counter))
        return;
    CLEAR(pmcr_el0, PMCR_E);
    raise_request(BIT(check->counter));
    expect_request("request-with-hpme-alone", true);
    CLEAR(mdcr_el2, MDCR_EL2_HPME);
    SET(pmcr_el0, PMCR_E);
    raise_request(BIT(check->counter));
    expect_request("request-with-e-alone", false);
}

/* With every flag set, the request stays high until the last one is cleared. */
CHECK(shared, "request-shared", CLAUSE, EACH_COUNTER)
{
    if (!need_interrupt(check))
        return;
    raise_request(check->inventory->present);
    PUT(pmovsclr_el0, check->inventory->present & ~BIT(check->counter));
    expect_request("request-with-one-flag-left", true);
    PUT(pmovsclr_el0, BIT(check->counter));
    expect_request("request-with-none-left", false);
}

static volatile uint32_t deliveries;

static void clear_flag_late(void)
{
    if (++deliveries < DELIVERIES)
        return;
    PUT(pmovsclr_el0, PMUV3_ALL_COUNTERS);
    if (request_after_wait(false))
        arch_overflow_interrupt(NULL);
}

/* The request is a level: the interrupt comes again and again until the flag is cleared. */
CHECK(is_level, "interrupt-is-level", CLAUSE, EACH_COUNTER)
{
    if (!need_interrupt(check))
        return;
    deliveries = 0;
    arch_overflow_interrupt(clear_flag_late);
    raise_request(BIT(check->counter));
    for (uint32_t poll = 0; poll < POLLS_MAX && deliveries < DELIVERIES; poll++)
        settle();
    request_after_wait(false);
    arch_overflow_interrupt(NULL);
    if (gic_attached()->version)
        check_note("INTID %u through a GICv%u", gic_attached()->id, gic_attached()->version);
    expect_equal("deliveries", DELIVERIES, deliveries);
}
