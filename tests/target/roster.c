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

static int name_and_purpose_length(const char *text)
{
    int length = 0;

    for (uint32_t spaces = 0; text[length]; length++)
        if (text[length] == ' ' && ++spaces == 2)
            break;
    return length;
}

void roster_output(uint32_t number, const char *text, const char *refusal)
{
    if (refusal)
        output("unfit %.*s %s", name_and_purpose_length(text), text, refusal);
    else
        output("kernel %u %s", number, text);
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
void roster_pace(uint32_t number, const struct series_request *like)
{
    if ((image_kernel_notes[number].state & PACED) ||
        (kernels_at(number)->needs & KERNEL_NEEDS_FIRMWARE))
        return;

    struct series_request request = {&session.inventory.cycles, kernels_at(number), like->mode,
                                     like->modes, false};
    struct series pace;

    image_kernel_notes[number].state |= PACED;
    if (!request.event->choice_count || series_measure(&request, stimulus_live(), NULL, &pace))
        return;
    name_pacer(request.event, bit_lowest(pace.counters));
    series_output("pace", request.kernel, &pace);
}
