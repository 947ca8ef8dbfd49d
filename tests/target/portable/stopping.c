/* Starting and stopping. */
#include "tests/target/portable/edge.h"
#include "tests/target/portable/peers.h"
#include "tests/target/portable/share.h"

static bool fell(const struct meter *meter, uint64_t before, uint64_t after)
{
    uint64_t mask = meter_mask(&meter->group);

    return ((after - before) & mask) > mask / 2;
}

/*
 * A stopped counter keeps its value while its event goes on. Started again, it goes on from that
 * value and adds nothing for the time that it was stopped.
 */
PORTABLE_CHECK(holds_while_stopped, "holds-while-stopped", PMU_TOPIC_ENABLING,
               CHECK_EACH | PMU_STOPS)
{
    const struct stimulus *stimulus = check->stimulus;
    struct meter meter;

    if (!portable_open(check, &meter))
        return;
    check->driver->start(&meter.group);
    check_provoke(stimulus, stimulus->passes);

    uint64_t running = meter_read(&meter.group);
    check->driver->stop(&meter.group);

    /* Events that were under way may still arrive. */
    check_spin(arch_home_mode(), 4);

    uint64_t first = meter_read(&meter.group);
    check_provoke(stimulus, stimulus->passes);

    uint64_t second = meter_read(&meter.group);
    check->driver->start(&meter.group);

    uint64_t resumed = meter_read(&meter.group);
    meter_close(&meter);
    expect_equal("fell-on-stopping", false, fell(&meter, running, first));
    expect_equal("fell-while-stopped", false, fell(&meter, first, second));
    expect_equal("rose-while-stopped", false, first != second && !fell(&meter, first, second));
    expect_equal("fell-on-resuming", false, fell(&meter, running, resumed));
    expect_share(check, "percent-of-stopped-work-counted", stimulus,
                 (struct setting){&meter.group, stimulus->kernel, arch_home_mode(), true},
                 SHARE_NONE);
}

static void time_edge(const struct check *check, enum pmu_edge edge)
{
    struct pmu_edge_count least;
    struct meter meter;

    if (!peers_need_exact_instructions(check) || !portable_open(check, &meter))
        return;

    bool settled = edge_find_least(check->driver, check->counter, edge, &least);
    meter_close(&meter);
    if (!settled)
        check_unchecked("too noisy to tell");
    else if (least.doubt)
        check_unchecked(least.doubt);
    else
        expect_range("instructions-counted", least.low, least.high, least.seen);
}

/* Counting begins at the instruction that starts it, as closely as the specification demands. */
PORTABLE_CHECK(start_edge, "start-edge", PMU_TOPIC_ENABLING, CHECK_EACH | PMU_EDGES)
{
    time_edge(check, PMU_EDGE_START);
}

/* The same for the instruction that stops it. Timed as a pair, two such errors would cancel. */
PORTABLE_CHECK(stop_edge, "stop-edge", PMU_TOPIC_ENABLING, CHECK_EACH | PMU_EDGES)
{
    time_edge(check, PMU_EDGE_STOP);
}
