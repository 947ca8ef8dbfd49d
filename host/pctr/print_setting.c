#include <inttypes.h>
#include <string.h>

#include "host/base/text.h"
#include "host/pctr/print.h"
#include "host/report/page.h"
#include "pmu/x86/selector.h"

#define LABEL "%-10s "

static uint64_t unit_mask_in(const struct table_event *event)
{
    return selector_get(SELECTOR_UMASK, event->fields.code);
}

/* Core Duo and Core 2 give some codes different names, and a few different meanings. */
static const char *core_duo_note(const struct pctr_family *family, const struct pctr_code *code)
{
    const struct table_event *duo = code->on_core_duo;

    if (!family->tables[1])
        return NULL;
    if (!duo)
        return "Core 2 only";
    if (duo == code->events.items[0])
        return "Core Duo only";
    return strcmp(duo->name, code->events.items[0]->name) != 0
               ? text_format("on Core Duo: %s", duo->name)
               : NULL;
}

static const char *notes_on(const struct pctr_family *family, const struct pctr_code *code)
{
    uint64_t counters = pctr_counters(family, code);
    const char *duo = core_duo_note(family, code);
    text_list notes = {0};

    if (code->flags[PCTR_STATES])
        *LIST_ADD(notes) = "MESI";
    if (code->flags[PCTR_AGENT])
        *LIST_ADD(notes) = "A";
    if (__builtin_popcountll(counters) == 1)
        *LIST_ADD(notes) = text_format("counter %d only", __builtin_ctzll(counters));
    if (code->flags[PCTR_MASK])
        *LIST_ADD(notes) = "needs a unit mask";
    if (duo)
        *LIST_ADD(notes) = duo;
    return notes.count ? text_format(" (%s)", text_join(notes, ", ")) : "";
}

void pctr_print_codes(FILE *out, const struct pctr_family *family)
{
    for (uint32_t number = 0; number < PCTR_CODES; number++) {
        const struct pctr_code *code = &family->codes[number];

        if (!code->events.count)
            continue;

        const struct table_event *event = code->events.items[0];
        uint64_t mask = unit_mask_in(event);
        page_line(out, "%02x  %-5s  %s%s: %s", number,
                  mask ? text_format("-m %02" PRIx64, mask) : "", event->name,
                  notes_on(family, code), event->description);
    }
}

struct bit_name {
    uint64_t bit;
    char letter;
    const char *word;
};

/* As in "--ku  kernel, user". */
static const char *bits_text(uint64_t value, const struct bit_name *names, size_t count)
{
    char *letters = memory_allocate(count + 1);
    text_list words = {0};

    for (size_t index = 0; index < count; index++) {
        letters[index] = (char)(value & names[index].bit ? names[index].letter : '-');
        if (value & names[index].bit)
            *LIST_ADD(words) = names[index].word;
    }
    return text_format("%s%s%s", letters, words.count ? "  " : "", text_join(words, ", "));
}

static const char *unit_mask_text(const struct pctr_code *code, uint64_t mask)
{
    static const struct bit_name states[] = {{PCTR_MODIFIED, 'M', "modified"},
                                             {PCTR_EXCLUSIVE, 'E', "exclusive"},
                                             {PCTR_SHARED, 'S', "shared"},
                                             {PCTR_INVALID, 'I', "invalid"}};

    if (!code || (!code->flags[PCTR_STATES] && !code->flags[PCTR_AGENT]))
        return text_format("%02" PRIx64, mask);
    if (code->flags[PCTR_STATES])
        return text_format("%02" PRIx64 "  %s", mask, bits_text(mask, states, COUNT_OF(states)));
    return text_format("%02" PRIx64 "  %s", mask,
                       mask & PCTR_ALL_AGENTS ? "A  all bus agents" : "-  this processor");
}

static void print_event(FILE *out, const struct pctr_family *family, const struct pctr_code *code,
                        uint64_t mask)
{
    const struct table_event *event = pctr_event_with(code, mask) ?: code->events.items[0];
    const char *duo = core_duo_note(family, code);

    page_line(out, LABEL "%02" PRIx64 "  %s%s: %s", "function",
              selector_get(SELECTOR_EVENT, event->fields.code), event->name,
              duo ? text_format(" (%s)", duo) : "", event->description);

    uint64_t chosen_apart = (code->flags[PCTR_STATES] ? PCTR_ALL_STATES : 0) |
                            (code->flags[PCTR_AGENT] ? PCTR_ALL_AGENTS : 0);
    if ((unit_mask_in(event) ^ mask) & ~chosen_apart)
        page_line(out, LABEL "that name and meaning are for the unit mask %02" PRIx64, "",
                  unit_mask_in(event));
}

static void print_cesr(FILE *out, const struct pctr_family *family,
                       const struct pctr_setting *setting)
{
    static const struct bit_name flags[] = {
        {CESR_CLOCKS, 'c', "clocks"}, {CESR_USER, 'u', "user"}, {CESR_KERNEL, 'k', "kernel"}};

    page_line(out, "0x%03" PRIx64, setting->value);
    page_line(out, LABEL "%u, in bits %s of CESR", "counter", setting->counter,
              setting->counter ? "24:16" : "8:0");
    if (setting->code)
        print_event(out, family, setting->code, 0);
    page_line(out, LABEL "%s", "flags", bits_text(setting->value, flags, COUNT_OF(flags)));
}

static void print_selector(FILE *out, const struct pctr_family *family,
                           const struct pctr_setting *setting)
{
    static const struct bit_name flags[] = {{SELECTOR_INV, 'i', "invert"},
                                            {SELECTOR_EDGE, 'e', "edge"},
                                            {SELECTOR_OS, 'k', "kernel"},
                                            {SELECTOR_USR, 'u', "user"}};
    uint64_t mask = selector_get(SELECTOR_UMASK, setting->value);
    uint64_t threshold = selector_get(SELECTOR_CMASK, setting->value);
    bool borrows_enable = family->shares_enable && setting->counter && setting->code;

    page_line(out, "0x%08" PRIx64, setting->value);
    page_line(out, LABEL "%u%s", "counter", setting->counter,
              borrows_enable ? ", which runs only while counter 0's enable bit is set" : "");
    if (setting->code)
        print_event(out, family, setting->code, mask);
    page_line(out, LABEL "%s", "unit mask", unit_mask_text(setting->code, mask));
    if (threshold)
        page_line(out, LABEL "%" PRIu64, "threshold", threshold);
    page_line(out, LABEL "%s", "flags", bits_text(setting->value, flags, COUNT_OF(flags)));
}

void pctr_print_setting(FILE *out, const struct pctr_family *family,
                        const struct pctr_setting *setting)
{
    (family->has_cesr ? print_cesr : print_selector)(out, family, setting);
    if (!setting->code)
        page_line(out, "The counter is off.");
}
