#include "host/tables/x86_fields.h"

#include <inttypes.h>
#include <string.h>

#include "host/base/text.h"
#include "host/tables/fields.h"
#include "pmu/x86/selector.h"
#include "wire/glob.h"

#define BYTE_VALUES 256
#define FIRST_FIXED 32
#define LIST_MAX    4 /* of which the first PMU_X86_WAYS are used */

#define MSR_OFFCORE_RSP_0 0x1a6
#define MSR_OFFCORE_RSP_1 0x1a7
#define MSR_PEBS_LD_LAT   0x3f6
#define MSR_PEBS_FRONTEND 0x3f7
#define MSR_OMR_0         0x3e0
#define MSR_OMR_3         0x3e3

/* Atom has one off-core code, and picks the response register by unit mask. */
#define OFFCORE_BY_RSP_0 UINT64_C(0x01b7)
#define OFFCORE_BY_RSP_1 UINT64_C(0x02b7)

static const struct selector_key {
    enum entry_key key;
    bool decimal;
    uint64_t field;
    uint64_t high_field; /* takes what lies above the low byte */
} selector_keys[] = {
    {KEY_EVENT_CODE, false, SELECTOR_EVENT, SELECTOR_EVENT_HIGH},
    {KEY_UMASK, false, SELECTOR_UMASK, SELECTOR_UMASK2},
    {KEY_UMASK_EXT, false, SELECTOR_UMASK2, 0},
    {KEY_COUNTER_MASK, true, SELECTOR_CMASK, 0},
    {KEY_INVERT, true, SELECTOR_INV, 0},
    {KEY_EDGE_DETECT, true, SELECTOR_EDGE, 0},
    {KEY_ANY_THREAD, true, SELECTOR_ANY, 0},
    {KEY_EQUAL, true, SELECTOR_EQ, 0},
};

/* Older tables number the fixed counters from 1, so the event's name decides. */
static const struct {
    const char *glob;
    uint64_t counter;
} fixed_events[] = {
    {"INST_RETIRED.*", 0},
    {"CPU_CLK_UNHALTED.THREAD*", 1},
    {"CPU_CLK_UNHALTED.CORE", 1},
    {"CPU_CLK_UNHALTED.REF*", 2},
};

/* A key's value for each way to count the event. One value serves both. */
struct ways {
    size_t count;
    uint64_t values[PMU_X86_WAYS];
};

static bool read_ways(const struct entry *entry, enum entry_key key, bool decimal,
                      struct ways *ways, struct error *error)
{
    text_list pieces = text_split(entry->values[key] ?: "0", ", \t");
    struct entry piece = *entry;

    *ways = (struct ways){.count = pieces.count};
    if (pieces.count == 0 || pieces.count > LIST_MAX)
        return FAIL_AT(error, entry, "%s \"%s\" must be one number, or a list of up to %d",
                       entry_key_name(key), entry->values[key], LIST_MAX);
    for (size_t way = 0; way < PMU_X86_WAYS; way++) {
        piece.values[key] = pieces.items[way % pieces.count];
        if (!(decimal && text_to_number(piece.values[key], &ways->values[way])) &&
            !fields_read_number(&piece, key, &ways->values[way], error))
            return false;
    }
    return true;
}

static uint64_t largest_value(const struct selector_key *key)
{
    uint64_t high = key->high_field ? selector_get(key->high_field, UINT64_MAX) : 0;

    return high * BYTE_VALUES + selector_get(key->field, UINT64_MAX);
}

static bool add_field(const struct entry *entry, const struct selector_key *key,
                      struct ways *selectors, struct error *error)
{
    struct ways ways;

    if (!read_ways(entry, key->key, key->decimal, &ways, error))
        return false;
    for (size_t way = 0; way < PMU_X86_WAYS; way++) {
        if (ways.values[way] > largest_value(key))
            return FAIL_AT(
                error, entry, "%s \"%s\" is above %s", entry_key_name(key->key),
                entry->values[key->key],
                text_format(key->decimal ? "%" PRIu64 : "0x%" PRIx64, largest_value(key)));
        selectors->values[way] |= selector_put(key->field, ways.values[way]);
        if (key->high_field)
            selectors->values[way] |= selector_put(key->high_field, ways.values[way] / BYTE_VALUES);
    }
    return true;
}

/* The image writes whatever MSR the plan names, so a slip here could stop the machine. */
static bool is_extra_register(uint64_t msr)
{
    return msr == MSR_OFFCORE_RSP_0 || msr == MSR_OFFCORE_RSP_1 || msr == MSR_PEBS_LD_LAT ||
           msr == MSR_PEBS_FRONTEND || (msr >= MSR_OMR_0 && msr <= MSR_OMR_3);
}

/* Codes and registers pair up by their places in the two lists. */
static bool add_extra(const struct entry *entry, struct ways *selectors, struct pmu_x86_fields *x86,
                      struct error *error)
{
    struct ways registers;

    if (!read_ways(entry, KEY_MSR_INDEX, false, &registers, error) ||
        !fields_read_number(entry, KEY_MSR_VALUE, &x86->extra_value, error))
        return false;
    if (x86->extra_value && !registers.values[0])
        return FAIL_AT(error, entry, "MSRValue needs an MSRIndex");

    for (size_t way = 0; way < PMU_X86_WAYS; way++) {
        uint64_t msr = registers.values[way];
        uint64_t *selector = &selectors->values[way];

        if (msr && !is_extra_register(msr))
            return FAIL_AT(error, entry,
                           "MSRIndex \"%s\" must be 0x1a6, 0x1a7, 0x3e0 to 0x3e3, 0x3f6 or 0x3f7",
                           entry->values[KEY_MSR_INDEX]);
        if (msr == MSR_OFFCORE_RSP_1 &&
            (*selector & (SELECTOR_UMASK | SELECTOR_EVENT)) == OFFCORE_BY_RSP_0)
            *selector += OFFCORE_BY_RSP_1 - OFFCORE_BY_RSP_0;
        x86->extra_registers[way] = (uint32_t)msr;
    }

    /* A second code is of no use without a register of its own. */
    if (selectors->values[1] != selectors->values[0] &&
        (!registers.values[0] || registers.count > 1))
        x86->second_selector = selectors->values[1];
    return true;
}

/* Some tables name a fixed counter by its bit in the global registers. */
static void settle_fixed_counter(const char *name, struct pmu_event_fields *fields)
{
    uint64_t first = (uint64_t)__builtin_ctzll(fields->counters);

    if (!fields->code && first >= FIRST_FIXED && fields->counters == UINT64_C(1) << first)
        fields->code = PMU_CODE_FIXED | (first - FIRST_FIXED);
    for (size_t index = 0; fields->code && index < COUNT_OF(fixed_events); index++)
        if (glob_matches(fixed_events[index].glob, name))
            fields->code = PMU_CODE_FIXED | fixed_events[index].counter;
}

enum entry_key x86_fields_first_key(const struct entry *entry)
{
    uint64_t value;

    for (enum entry_key key = KEY_UMASK; key <= KEY_MSR_VALUE; key++)
        if (entry->values[key] && !(text_to_number(entry->values[key], &value) && value == 0))
            return key;
    return KEY_COUNT;
}

bool x86_fields_read(const struct entry *entry, struct pmu_event_fields *fields,
                     struct error *error)
{
    const char *name = entry->values[KEY_EVENT_NAME];
    struct ways selectors = {0};

    *fields = (struct pmu_event_fields){.counters = PMU_ANY_COUNTER};
    if (entry->values[KEY_CONFIG_CODE] || entry->values[KEY_SBI_EVENT])
        return FAIL_AT(error, entry, "an x86 event has neither ConfigCode nor SbiEvent");
    for (size_t index = 0; index < COUNT_OF(selector_keys); index++)
        if (!add_field(entry, &selector_keys[index], &selectors, error))
            return false;
    if (!fields_read_counters(entry, fields, error))
        return false;

    settle_fixed_counter(name, fields);
    if (fields->code & PMU_CODE_FIXED) {
        fields->x86.fixed_any_thread = selectors.values[0] & SELECTOR_ANY;
        return !(selectors.values[0] & (SELECTOR_CMASK | SELECTOR_INV | SELECTOR_EDGE)) ||
               FAIL_AT(error, entry, "a fixed counter has no CounterMask, Invert or EdgeDetect");
    }
    if (!entry->values[KEY_EVENT_CODE])
        return FAIL_AT(error, entry, "%s has no EventCode", name);
    if (!add_extra(entry, &selectors, &fields->x86, error))
        return false;
    fields->code = selectors.values[0];
    return true;
}

void x86_fields_write(uint64_t selector, json_t *entry)
{
    for (const struct selector_key *key = selector_keys;
         key < selector_keys + COUNT_OF(selector_keys); key++) {
        uint64_t value = selector_get(key->field, selector);

        /* UMaskExt has the unit mask's high byte. */
        if (key->key == KEY_EVENT_CODE)
            value += selector_get(key->high_field, selector) * BYTE_VALUES;
        if (value || key->key == KEY_EVENT_CODE)
            json_object_set_new(entry, entry_key_name(key->key),
                                json_sprintf(key->decimal ? "%" PRIu64 : "0x%" PRIx64, value));
    }
}
