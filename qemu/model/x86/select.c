/* The event-select register, and the tables that say what each code counts. */
#include "qemu/model/core/counters.h"
#include "qemu/model/core/fault.h"
#include "qemu/model/x86/x86.h"

#define SELECT_CODE UINT64_C(0xf0000ffff)

void x86_open_counters(void)
{
    for (uint32_t number = 0; number < x86_pmu()->general; number++)
        counter_open(number, x86_pmu()->width);
    for (uint32_t number = 0; number < x86_pmu()->fixed; number++)
        counter_open(FIRST_FIXED + number, x86_pmu()->width);
}

void x86_apply_select(uint32_t counter, uint64_t select, bool enabled)
{
    struct counter_setting setting = {
        .code = select & SELECT_CODE,
        .modes =
            (select & SELECT_OS ? RING_0 : 0) | (select & SELECT_USR ? RINGS_ALL & ~RING_0 : 0),
        .enabled = enabled,
        .interrupts = select & SELECT_INT,
        .threshold = (uint8_t)(select >> 24),
        .invert = (select & SELECT_INV) && !fault_on("ignores-invert", counter),
        .edge = (select & SELECT_EDGE) && !fault_on("ignores-edge", counter),
    };

    if (fault_on("ignores-threshold", counter))
        setting.threshold = 0;
    counter_set(counter, &setting);
}

static bool matches(const struct x86_event *row, uint64_t code)
{
    uint8_t mask = (uint8_t)(code >> 8);

    if (row->event != ((code & 0xff) | code >> 32 << 8))
        return false;
    return row->mask & X86_EXACTLY_FLAG ? row->mask == X86_EXACTLY(mask)
                                        : !row->mask || (row->mask & mask);
}

static bool is_restricted(uint32_t counter, uint64_t code)
{
    for (const struct x86_restriction *rule = x86_pmu()->restrictions; rule && rule->event; rule++)
        if (rule->event == (code & 0xff) && rule->counter != counter)
            return true;
    return false;
}

bool x86_event(uint32_t counter, uint64_t code, struct sum *sum)
{
    if (is_restricted(counter, code)) {
        model_complain("counter %u cannot count the event 0x%x", counter, (uint8_t)code);
        return false;
    }
    for (const struct x86_event *row = x86_pmu()->events; row->terms->weight; row++) {
        for (size_t index = 0;
             matches(row, code) && index < LENGTH_OF(row->terms) && row->terms[index].weight;
             index++)
            (row->terms[index].speculative ? sum_add_speculative : sum_add)(
                sum, row->terms[index].signal, row->terms[index].weight);
    }
    return sum->terms->weight;
}
