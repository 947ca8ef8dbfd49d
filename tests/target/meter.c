#include "tests/target/meter.h"

#include "arch/bits.h"

const char *meter_open(struct meter *meter, const struct pmu_event *event, uint64_t counters,
                       uint32_t modes)
{
    meter->slot = (struct pmu_slot){.event = event, .allowed = counters};
    meter->group = (struct pmu_group){.modes = modes, .count = 1, .slots = &meter->slot};
    return session.driver->program(&meter->group);
}

void meter_close(const struct meter *meter)
{
    session.driver->release(&meter->group);
}

uint64_t meter_mask(const struct pmu_group *group)
{
    return WIDTH_MASK(session.inventory.counters[group->slots[0].counter].width);
}

uint64_t meter_read(const struct pmu_group *group)
{
    struct pmu_group first = {group->modes, 1, group->slots};
    uint64_t value = 0;

    session.driver->read(&first, &value);
    return value;
}

const char *meter_count(const struct pmu_group *group, const struct kernel *kernel, uint32_t passes,
                        enum arch_mode mode, uint64_t *count)
{
    const char *refusal = kernels_ready(kernel, passes);

    *count = 0;
    if (refusal)
        return refusal;

    uint64_t before = meter_read(group);
    kernels_call(mode);
    uint64_t after = meter_read(group);
    *count = (after - before) & meter_mask(group);
    return NULL;
}

void tally_add(struct tally *tally, uint64_t count)
{
    if (!tally->hits || count < tally->least) {
        tally->near_hits = count + 1 == tally->least ? tally->hits : 0;
        tally->least = count;
        tally->hits = 0;
    }
    if (count == tally->least)
        tally->hits++;
    else if (count == tally->least + 1)
        tally->near_hits++;
    if (count > tally->most)
        tally->most = count;
}
