#include "tests/target/roster.h"

#include "arch/bits.h"
#include "tests/target/output.h"
#include "tests/target/stimulus.h"

enum kernel_state {
    TRIED = 1 << 0,
    FIT = 1 << 1,
    PACED = 1 << 2,
    WEIGHED = 1 << 3,
    LIGHT = 1 << 4,
    HUNG = 1 << 5,
};

/* The first two words of a kernel's text, each after a space. */
static void put_name_and_purpose(struct format_buffer *line, const char *text)
{
    char *next = line->next;

    *next++ = ' ';
    for (uint32_t spaces = 0; next != line->end && (uint8_t)(*text - ' ') <= '~' - ' ';) {
        if (*text == ' ' && ++spaces == 2)
            break;
        *next++ = *text++;
    }
    line->next = next;
}

void roster_output(uint32_t number, const char *text, const char *refusal)
{
    struct format_buffer *line = output_begin();

    format_string(line, refusal ? "unfit" : "kernel");
    if (refusal) {
        put_name_and_purpose(line, text);
        format_word(line, ' ', refusal);
    } else {
        format_number(line, ' ', number);
        format_word(line, ' ', "");
        format_plain(line, text);
    }
    output_end();
}

bool roster_introduce(uint32_t number, enum arch_mode mode)
{
    if (image_kernel_notes[number].state & TRIED)
        return image_kernel_notes[number].state & FIT;

    const struct kernel *kernel = kernels_at(number);
    const char *refusal = kernels_try(kernel, mode);

    image_kernel_notes[number].state |= refusal ? TRIED : TRIED | FIT;
    if (refusal == kernels_hung)
        image_kernel_notes[number].state |= HUNG;
    roster_output(number, kernels_text(kernel), refusal);
    return !refusal;
}

bool roster_has_hung(uint32_t number)
{
    return image_kernel_notes[number].state & HUNG;
}

bool roster_is_light(uint32_t number, enum arch_mode mode)
{
    if (!(image_kernel_notes[number].state & WEIGHED))
        image_kernel_notes[number].state |=
            kernels_is_light(kernels_at(number), mode) ? WEIGHED | LIGHT : WEIGHED;
    return image_kernel_notes[number].state & LIGHT;
}

bool roster_introduce_light(uint32_t number, enum arch_mode mode)
{
    /* `discover` asks this of every kernel for every code. */
    if ((image_kernel_notes[number].state & (FIT | LIGHT)) == (FIT | LIGHT))
        return true;
    return roster_is_light(number, mode) && roster_introduce(number, mode);
}

/* So that the host does not hold that event against itself. */
static void name_pacer(const struct pmu_event *cycles, uint32_t counter)
{
    static bool named;

    for (uint32_t index = 0; !named && index < cycles->choice_count; index++) {
        named = cycles->choices[index].counters & BIT(counter);
        if (named && (session.inventory.counters[counter].capabilities & PMU_PROGRAMMABLE))
            output("state pace-selector 0x%llx",
                   (unsigned long long)cycles->choices[index].selector);
    }
}

/* One counter may count the firmware's time and another not, so that is no measure for either. */
static bool take_turn_to_pace(uint32_t number)
{
    if ((image_kernel_notes[number].state & PACED) ||
        (kernels_at(number)->needs & KERNEL_NEEDS_FIRMWARE))
        return false;
    image_kernel_notes[number].state |= PACED;
    return true;
}

static void output_pace(uint32_t number, const struct series *pace)
{
    name_pacer(&session.inventory.cycles, bit_lowest(pace->counters));
    series_output("pace", kernels_at(number), pace);
}

void roster_pace(uint32_t number, const struct series_request *like)
{
    if (!take_turn_to_pace(number))
        return;

    struct series_request request = {&session.inventory.cycles, kernels_at(number), like->mode,
                                     like->modes, false};
    struct series pace;

    if (request.event->choice_count && !series_measure(&request, stimulus_live(), NULL, &pace))
        output_pace(number, &pace);
}

bool roster_paces_with(const struct pmu_event *event, uint64_t counter)
{
    const struct pmu_event *cycles = &session.inventory.cycles;

    return cycles->choice_count && event->choice_count && (counter & stimulus_live()) &&
           cycles->choices->counters == counter && event->choices->counters == counter &&
           event->choices->selector == cycles->choices->selector;
}

void roster_adopt_pace(uint32_t number, const struct series *series)
{
    if (take_turn_to_pace(number))
        output_pace(number, series);
}
