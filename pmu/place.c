/* Placement is bipartite matching, by augmenting paths. */
#include "arch/bits.h"
#include "pmu/pmu.h"

static inline bool take_free(struct pmu_group *group, struct pmu_slot *slot, uint64_t available)
{
    uint64_t vacant = available & slot->allowed & ~group->counters;

    for (uint32_t choice = 0; choice < slot->event->choice_count; choice++) {
        uint64_t possible = slot->event->choices[choice].counters & vacant;

        if (possible) {
            group->counters |= possible & -possible;
            slot->counter = (uint8_t)bit_lowest(possible);
            slot->choice = (uint8_t)choice;
            return true;
        }
    }
    return false;
}

/* Takes the counter of a slot that can go elsewhere. */
static bool displace(struct pmu_group *group, struct pmu_slot *slot, uint64_t available,
                     uint64_t *visited)
{
    for (uint32_t choice = 0; choice < slot->event->choice_count; choice++) {
        uint64_t taken = slot->event->choices[choice].counters & slot->allowed & group->counters;

        FOR_EACH_BIT (counter, taken) {
            struct pmu_slot *holder = group->slots;

            if (*visited & BIT(counter))
                continue;
            *visited |= BIT(counter);
            while (holder->counter != counter)
                holder++;
            if (take_free(group, holder, available) ||
                displace(group, holder, available, visited)) {
                slot->counter = (uint8_t)counter;
                slot->choice = (uint8_t)choice;
                return true;
            }
        }
    }
    return false;
}

/* A free counter first: that disturbs nobody, and keeps the recursion shallow. */
bool pmu_place(struct pmu_group *group, uint64_t available)
{
    group->counters = 0;
    for (struct pmu_slot *slot = group->slots; slot < group->slots + group->count; slot++)
        if (!take_free(group, slot, available) && !displace(group, slot, available, &(uint64_t){0}))
            return false;
    return true;
}
