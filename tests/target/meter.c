#include "tests/target/meter.h"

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

/* One copy of it serves all, so that it adds the same to every count. */
__attribute__((noinline)) uint64_t meter_lap(uint64_t (*read)(uint32_t), uint32_t counter,
                                             enum arch_mode mode)
{
    uint64_t before = read(counter);

    kernels_call(mode);
    return read(counter) - before;
}

void tally_add(struct tally *tally, uint64_t count)
{
    if (!tally->hits) {
        *tally = (struct tally){count, count, 1, 0};
    } else if (count == tally->least) {
        tally->hits++;
    } else if (count < tally->least) {
        *tally = (struct tally){count, tally->most, 1, count + 1 == tally->least ? tally->hits : 0};
    } else {
        if (count == tally->least + 1)
            tally->near_hits++;
        if (count > tally->most)
            tally->most = count;
    }
}
