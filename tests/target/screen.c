#include "tests/target/screen.h"

#include "arch/bits.h"
#include "tests/target/generated.h"

/* Enough for a loop to branch back, and for a random kernel to surprise a predictor. */
#define SCREEN_PASSES 4

/* Reading now and then ends the screening of a busy event early, and sees through a wrap. */
#define KERNELS_BETWEEN_READS 32

static uint64_t moved_since(const struct pmu_group *group, const uint64_t *before)
{
    uint64_t moved = 0;

    for (uint32_t index = 0; index < group->count; index++)
        if (session.driver->read(group->slots[index].counter) != before[index])
            moved |= BIT(group->slots[index].counter);
    return moved;
}

static void touch(const struct kernel *kernel, enum arch_mode mode)
{
    uint32_t longest = kernel->longest ?: SCREEN_PASSES;

    if (!kernels_ready(kernel, longest < SCREEN_PASSES ? longest : SCREEN_PASSES))
        kernels_call(mode);
}

static void touch_generated(enum arch_mode mode)
{
    struct generated_cursor cursor = generated_first();

    for (const struct kernel *kernel; (kernel = generated_next(&cursor, mode));)
        touch(kernel, mode);
}

static uint64_t watch(const struct pmu_group *group, enum arch_mode mode, roster_function *admits)
{
    uint64_t before[PMU_GROUP_MAX];
    uint64_t all = pmu_group_counters(group);
    uint32_t count = kernels_count();
    uint64_t moved = 0;

    session.driver->start(group);
    for (uint32_t index = 0; index < group->count; index++)
        before[index] = session.driver->read(group->slots[index].counter);
    for (uint32_t number = 0; number < count && moved != all;) {
        if (admits(number, mode))
            touch(kernels_at(number), mode);
        if (++number % KERNELS_BETWEEN_READS == 0 || number == count)
            moved |= moved_since(group, before);
    }
    if (moved != all)
        touch_generated(mode);
    return moved | moved_since(group, before);
}

/* Adds to `*moved`. Returns false if the counters do not take the event together. */
static bool screen_together(const struct series_request *request, uint64_t counters,
                            roster_function *admits, uint64_t *moved)
{
    struct pmu_slot slots[PMU_GROUP_MAX];
    struct pmu_group group = {.modes = request->modes, .slots = slots};

    FOR_EACH_BIT (counter, counters) {
        if (group.count == PMU_GROUP_MAX)
            return false;
        slots[group.count++] = (struct pmu_slot){.event = request->event, .allowed = BIT(counter)};
    }
    if (session.driver->program(&group))
        return false;
    *moved |= watch(&group, request->mode, admits);
    session.driver->release(&group);
    return true;
}

/* A kernel's first trial, and the record of it, must not be counted. */
static void try_kernels(roster_function *admits, enum arch_mode mode)
{
    static roster_function *tried;

    if (tried == admits)
        return;
    for (uint32_t number = 0; number < kernels_count(); number++)
        admits(number, mode);
    for (struct generated_cursor cursor = generated_first(); generated_next(&cursor, mode);)
        continue;
    tried = admits;
}

uint64_t screen_event(const struct series_request *request, uint64_t counters,
                      roster_function *admits)
{
    uint64_t moved = 0;

    try_kernels(admits, request->mode);
    if (screen_together(request, counters, admits, &moved) && !moved)
        return 0;

    /* A PMU may give an event to one counter at a time, so the others get a turn alone. */
    FOR_EACH_BIT (counter, counters & ~moved)
        screen_together(request, BIT(counter), admits, &moved);
    return moved;
}
