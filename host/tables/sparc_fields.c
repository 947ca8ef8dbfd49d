#include "host/tables/sparc_fields.h"

#include <inttypes.h>
#include <string.h>

#include "host/base/text.h"
#include "host/tables/fields.h"
#include "pmu/sun4u/code.h"

#define GROUP_CIPHER_OPERATIONS 0x6
#define GROUP_CIPHER_CYCLES     0x7

static const struct {
    const char *name;
    enum entry_key key;
    uint64_t field;
} attributes[] = {
    {"emask", KEY_EMASK, SUN4V_MASK},
    {"hpriv", KEY_HPRIV, SUN4V_HPRIV},
    {"l2ctl", KEY_L2CTL, SUN4V_L2CTL},
    {"sample", KEY_SAMPLE, SUN4V_SAMPLE},
};

bool sparc_is_arch(const char *arch)
{
    return arch && (strcmp(arch, "sun4u") == 0 || strcmp(arch, "sun4v") == 0);
}

/* The bits that emask may add. */
static uint64_t legal_mask(enum sun4v_chip chip, uint64_t group)
{
    static const uint8_t masks[16] = {[0x2] = 0xff, [0x3] = 0x33, [0x4] = 0x3c, [0x5] = 0x3f,
                                      [0x6] = 0x3f, [0x7] = 0x3f, [0xb] = 0x0c};
    bool cipher = group == GROUP_CIPHER_OPERATIONS || group == GROUP_CIPHER_CYCLES;

    return cipher && chip == SUN4V_T3 ? SUN4V_MASK : masks[group];
}

static const char *add_field(uint64_t field, uint64_t value, enum sun4v_chip chip, uint64_t *code)
{
    uint64_t group = FIELD_GET(SUN4V_GROUP, *code);

    if (sun4v_lacks(chip, field))
        return sun4v_lacks(chip, field);
    if (field == SUN4V_MASK && (value & ~legal_mask(chip, group)))
        return text_format("emask 0x%" PRIx64 " has bits outside 0x%02" PRIx64
                           ", the legal ones of group 0x%" PRIx64,
                           value, legal_mask(chip, group), group);
    if (value > FIELD_GET(field, field))
        return field == SUN4V_L2CTL ? "l2ctl is 0 to 3" : "hpriv and sample are 0 or 1";

    /* The L2 control register bears on no other group. */
    if (field != SUN4V_L2CTL || group == SUN4V_GROUP_CACHE)
        *code = (*code & ~(field & ~SUN4V_MASK)) | FIELD_PUT(field, value);
    return NULL;
}

const char *sparc_add_attribute(const char *attribute, enum sun4v_chip chip, uint64_t *code)
{
    size_t length = strcspn(attribute, "=");
    const char *name = text_trim(text_copy(attribute, length));
    const char *text = attribute[length] ? text_trim(attribute + length + 1) : NULL;
    uint64_t value = 1;

    for (size_t index = 0; index < COUNT_OF(attributes); index++) {
        uint64_t field = attributes[index].field;

        if (strcasecmp(name, attributes[index].name) != 0)
            continue;
        if (text ? !text_to_number(text, &value) : bit_count(field) > 1)
            return text_format("%s needs a number, as in %s=0x1", name, name);
        if (field == SUN4V_MASK && value > 9 && !text[strspn(text, "0123456789")])
            return text_format("emask %s could be hexadecimal or decimal: write 0x%s or 0x%" PRIx64,
                               text, text, value);
        return add_field(field, value, chip, code);
    }
    return text_format("\"%s\" is none of the attributes emask, hpriv, l2ctl and sample", name);
}

/* Which chip the table is for is not known yet, so all that the T3 takes is let through. */
static bool read_attributes(const struct entry *entry, bool allowed, struct table_event *event,
                            struct error *error)
{
    for (size_t index = 0; index < COUNT_OF(attributes); index++) {
        const char *value = entry->values[attributes[index].key];

        if (!value)
            continue;

        const char *attribute = text_format("%s=%s", attributes[index].name, value);
        const char *refusal = allowed
                                  ? sparc_add_attribute(attribute, SUN4V_T3, &event->fields.code)
                                  : "only the T-series has attributes";
        if (refusal)
            return FAIL_AT(error, entry, "%s: %s", event->name, refusal);
        *LIST_ADD(event->attributes) = attribute;
    }
    return true;
}

/* Reads the entry as if it had one of its codes, and those counters. */
static bool add_piece(struct entry entry, const char *code, const char *counters, uint64_t *masks,
                      struct error *error)
{
    struct pmu_event_fields fields;

    entry.values[KEY_EVENT_CODE] = code;
    entry.values[KEY_COUNTER] = counters;
    if (!fields_read(&entry, &fields, error))
        return false;
    if (counters && (fields.code & PMU_CODE_FIXED || fields.counters & ~SUN4U_ALL_COUNTERS))
        return FAIL_AT(error, &entry, "the counters are 0 to 7, and none is fixed");
    if (fields.code > SUN4U_VALUE_MAX)
        return FAIL_AT(error, &entry, "SL and SU have 6 bits, so a code is at most 0x3f");
    masks[fields.code] |= fields.counters & SUN4U_ALL_COUNTERS;
    return true;
}

/* By their lowest counters, so that one event has one code however its lists are ordered. */
static bool join_pieces(const struct entry *entry, const uint64_t *masks, uint64_t *code,
                        struct error *error)
{
    uint32_t pieces = 0;

    FOR_EACH_BIT (counter, SUN4U_ALL_COUNTERS) {
        for (uint64_t value = 0; value <= SUN4U_VALUE_MAX; value++) {
            uint64_t mask = masks[value] == SUN4U_ALL_COUNTERS ? 0 : masks[value];

            if (!masks[value] || bit_lowest(masks[value]) != counter)
                continue;
            if (pieces == SUN4U_PIECES_MAX)
                return FAIL_AT(error, entry, "an event has at most %d codes", SUN4U_PIECES_MAX);
            *code |= (FIELD_PUT(SUN4U_PIECE_COUNTERS, mask) | value) << SUN4U_PIECE_BITS * pieces++;
        }
    }
    return true;
}

static bool read_sun4u(const struct entry *entry, struct pmu_event_fields *fields,
                       struct error *error)
{
    text_list codes = text_split(entry->values[KEY_EVENT_CODE] ?: "", ", \t");
    text_list counters = text_split(entry->values[KEY_COUNTER] ?: "", ", \t");
    uint64_t masks[SUN4U_VALUE_MAX + 1] = {0};

    *fields = (struct pmu_event_fields){.counters = PMU_ANY_COUNTER};
    if (codes.count <= 1)
        return add_piece(*entry, entry->values[KEY_EVENT_CODE], entry->values[KEY_COUNTER], masks,
                         error) &&
               join_pieces(entry, masks, &fields->code, error);
    if (codes.count != counters.count)
        return FAIL_AT(error, entry, "with %zu codes, Counter must list a counter for each",
                       codes.count);
    for (size_t index = 0; index < codes.count; index++)
        if (!add_piece(*entry, codes.items[index], counters.items[index], masks, error))
            return false;
    return join_pieces(entry, masks, &fields->code, error);
}

bool sparc_fields_read(const struct entry *entry, const char *arch, struct table_event *event,
                       struct error *error)
{
    bool t_series = strcmp(arch, "sun4v") == 0;

    event->generic_names = text_split(entry->values[KEY_GENERIC] ?: "", ", \t");
    FOR_EACH (name, event->generic_names)
        if (strncmp(*name, "PAPI_", strlen("PAPI_")) != 0 || strlen(*name) > TABLE_NAME_MAX ||
            (*name)[strspn(*name, "PAI_abcdefghijklmnopqrstuvwxyz0123456789")])
            return FAIL_AT(error, entry, "Generic lists names like PAPI_tot_ins, not \"%s\"",
                           *name);
    return (t_series ? fields_read : read_sun4u)(entry, &event->fields, error) &&
           read_attributes(entry, t_series, event, error);
}

void sparc_fields_write(const struct pmu_event *event, json_t *entry)
{
    text_list codes = {0};
    text_list counters = {0};

    for (const struct pmu_choice *choice = event->choices;
         choice < event->choices + event->choice_count; choice++) {
        FOR_EACH_BIT (counter, choice->counters) {
            if (!codes.count || event->choice_count > 1)
                *LIST_ADD(codes) = text_format("0x%" PRIx64, choice->selector);
            *LIST_ADD(counters) = text_format("%u", counter);
        }
    }
    json_object_set_new(entry, entry_key_name(KEY_EVENT_CODE), json_string(text_join(codes, ",")));
    json_object_set_new(entry, entry_key_name(KEY_COUNTER), json_string(text_join(counters, ",")));
}
