/*
 * Counters may disturb one another, and one may count wrongly, so no code is trusted to the joint
 * measurement alone. Each member is also measured by itself, on the lowest counter that it moves:
 * - in the first kernels that move any member;
 * - wherever a member counts twice as much as it has before, so that a leak from it would show;
 * - in one in 16 of all kernels.
 *
 * A member whose two slopes differ in any of those is in doubt, and is then measured alone in every
 * kernel. So is any single series that wavers, of a member that does not when it is alone.
 *
 * The short plan measures each code alone, as do narrow counters and images with little RAM.
 */
#include "tests/target/joint.h"

#include "arch/bits.h"
#include "tests/target/generated.h"
#include "tests/target/mishap.h"
#include "tests/target/roster.h"

/* The series get at most one part in so many of the scratch memory. */
#define SCRATCH_SHARE 16

/* A count that varies when alone may differ by one part in so many, and by so many counts. */
#define SLACK_SHARE  8
#define SLACK_COUNTS 4

struct member {
    uint64_t lowest;  /* the bit of the counter that it has when alone */
    uint64_t highest; /* the rise in the busiest kernel that was checked for its sake */
    uint32_t movers;
    bool in_doubt;
    bool varies; /* when alone */
};

static struct {
    struct series *series; /* JOINT_MAX for each kernel, after so many for joint_alike() */
    struct series_request request;
    struct pmu_group group;
    struct pmu_slot slots[JOINT_MAX ?: 1];
    struct member members[JOINT_MAX ?: 1];
} joint;

static size_t series_size(void)
{
    return (size_t)(kernels_count() + session.platform->plan->generated.count + 1) * JOINT_MAX *
           sizeof(struct series);
}

size_t joint_room(size_t scratch_size)
{
    struct plan_list events = session.table.events;
    struct plan_event first;

    if (!JOINT_MAX || !events.count || session.platform->plan->settings.brief ||
        session.driver->ceiling || series_size() > scratch_size / SCRATCH_SHARE)
        return 0;
    plan_take_event(&events, &first);
    return first.flags & PLAN_EVENT_UNKNOWN ? series_size() : 0;
}

void joint_open(void *start)
{
    joint.series = start;
}

static bool try_counter(const struct series_request *request, uint32_t counter)
{
    struct pmu_slot slots[JOINT_MAX ?: 1];
    struct pmu_group group = {request->modes, joint.group.count + 1, slots};

    __builtin_memcpy(slots, joint.slots, sizeof(slots));
    slots[joint.group.count] = (struct pmu_slot){.event = request->event, .allowed = BIT(counter)};
    if (session_mask(counter) < UINT32_MAX || session.driver->program(&group))
        return false;
    joint.group = (struct pmu_group){group.modes, group.count, joint.slots, group.counters};
    __builtin_memcpy(joint.slots, slots, sizeof(slots));
    session.driver->release(&group);
    return true;
}

/* A fixed counter is for no event that another can count, or the host would take it for the pace.
 */
bool joint_add(const struct series_request *request, uint64_t counters)
{
    uint64_t lowest = counters & -counters;

    if (!joint.series || joint.group.count == JOINT_MAX)
        return false;
    FOR_EACH_BIT (counter, counters & ~joint.group.counters) {
        bool is_fixed = !(session.inventory.counters[counter].capabilities & PMU_PROGRAMMABLE);

        if ((!is_fixed || BIT(counter) == lowest) && try_counter(request, counter)) {
            joint.request = *request;
            joint.members[joint.group.count - 1] = (struct member){.lowest = lowest};
            return true;
        }
    }
    return false;
}

static struct series *series_in(const struct kernel *kernel)
{
    return &joint.series[((size_t)kernels_number(kernel) + 1) * JOINT_MAX];
}

static uint64_t rise_of(const struct series *series)
{
    uint64_t first = series->tallies[0].least;
    uint64_t last = series->tallies[series->count - 1].least;

    return last > first ? last - first : 0;
}

static uint64_t spread_of(const struct series *series)
{
    const struct tally *first = &series->tallies[0];
    const struct tally *last = &series->tallies[series->count - 1];

    return (first->most - first->least) + (last->most - last->least);
}

static bool is_steady(const struct series *series)
{
    return series->straight && !spread_of(series);
}

static bool agree(const struct series *together, const struct series *alone)
{
    uint64_t one = rise_of(together);
    uint64_t other = rise_of(alone);
    uint64_t slack = spread_of(together) + spread_of(alone) +
                     (is_steady(alone) ? 0 : other / SLACK_SHARE + SLACK_COUNTS);

    return together->passes[together->count - 1] == alone->passes[alone->count - 1] &&
           one <= other + slack && other <= one + slack;
}

static bool calls_for_a_check(struct member *member, const struct series *series)
{
    uint64_t rise = rise_of(series);

    if (!rise || (member->movers++ >= JOINT_CHECKED_MOVERS && rise < 2 * member->highest))
        return false;
    member->highest = rise > member->highest ? rise : member->highest;
    return true;
}

static void check_alone(uint32_t index, struct series *together)
{
    struct member *member = &joint.members[index];
    struct series_request request = joint.request;
    struct series alone;

    request.event = joint.slots[index].event;
    member->in_doubt = series_measure(&request, member->lowest, NULL, &alone) ||
                       (together->counters && !agree(together, &alone));
    if (member->in_doubt)
        return;
    member->varies |= !is_steady(&alone);
    *together = alone;
}

static void measure_in(const struct kernel *kernel)
{
    struct series *series = series_in(kernel);
    bool checks = kernels_number(kernel) % JOINT_CHECKED_STRIDE == 0;

    joint.request.kernel = kernel;
    if (series_measure_group(&joint.request, &joint.group, BUDGET_SOME, series))
        return;
    for (uint32_t index = 0; index < joint.group.count; index++)
        checks |= calls_for_a_check(&joint.members[index], &series[index]);
    for (uint32_t index = 0; checks && index < joint.group.count; index++)
        if (!joint.members[index].in_doubt)
            check_alone(index, &series[index]);
}

static void measure(__attribute__((unused)) void *unused)
{
    struct generated_cursor cursor = generated_first();

    for (uint32_t number = 0; number < kernels_count(); number++) {
        if (!roster_introduce(number, joint.request.mode))
            continue;
        roster_pace(number, &joint.request);
        measure_in(kernels_at(number));
    }
    for (const struct kernel *kernel; (kernel = generated_next(&cursor, joint.request.mode));)
        measure_in(kernel);
}

void joint_measure(void)
{
    bool is_measured = joint.group.count > 1;

    if (is_measured && alarm_guard(measure, NULL).count) {
        mishap_recover();
        is_measured = false;
    }
    for (uint32_t index = 0; index < joint.group.count; index++)
        joint.members[index].in_doubt |= !is_measured;
}

uint64_t joint_counter(uint32_t member)
{
    return joint.members[member].in_doubt ? 0 : joint.slots[member].allowed;
}

const struct series *joint_series(uint32_t member, const struct kernel *kernel)
{
    const struct series *series = &series_in(kernel)[member];

    return series->counters && (is_steady(series) || joint.members[member].varies) ? series : NULL;
}

static bool run_parallel(const struct series *one, const struct series *other)
{
    for (uint32_t index = 1; index < one->count; index++)
        if (one->tallies[index].least - one->tallies[0].least !=
            other->tallies[index].least - other->tallies[0].least)
            return false;
    return true;
}

/* The model counter has the first slot. */
static uint64_t find_alike(const struct series_request *request, struct pmu_group *group)
{
    uint64_t alike = 0;

    if (!series_measure_group(request, group, BUDGET_ONE, joint.series))
        for (uint32_t slot = 1; slot < group->count; slot++)
            alike |=
                run_parallel(joint.series, &joint.series[slot]) ? joint.series[slot].counters : 0;
    return alike;
}

uint64_t joint_alike(const struct series_request *request, uint64_t model, uint64_t counters)
{
    struct pmu_slot slots[JOINT_MAX ?: 1] = {{.event = request->event, .allowed = model}};
    struct pmu_group group = {request->modes, 1, slots};
    uint64_t alike = 0;

    if (!joint.series || session_mask(bit_lowest(model)) < UINT32_MAX)
        return 0;
    FOR_EACH_BIT (counter, counters) {
        slots[group.count++] = (struct pmu_slot){.event = request->event, .allowed = BIT(counter)};
        if (group.count == JOINT_MAX || counters >> counter == 1) {
            alike |= find_alike(request, &group);
            group.count = 1;
        }
    }
    return alike;
}

void joint_clear(void)
{
    joint.group = (struct pmu_group){0};
}
