/* Plans and records: the round trips with the input as dice, and the input itself as each. */
#include <endian.h>
#include <string.h>

#include "host/plan/image.h"
#include "tests/fuzz/fuzz.h"
#include "tests/unit/round_trips.h"
#include "wire/plan.h"
#include "wire/record.h"

/* An image reads as far as the header says, under a trap handler. Here it must all be there. */
static void open_as_plan(struct bytes input)
{
    uint32_t size;
    struct plan plan;

    if (input.size < PLAN_HEADER_SIZE)
        return;
    memcpy(&size, input.data, sizeof(size));
    size = le32toh(size);
    if (size <= input.size || size > PLAN_SIZE_MAX)
        FUZZ_ASSERT(plan_open(&plan, input.data) || plan.size == 0);
}

void fuzz(struct bytes input)
{
    struct record record;
    struct image image;

    fuzz_refute(plan_round_trip(&(struct dice){input.data, input.size}));
    fuzz_refute(record_round_trip(&(struct dice){input.data, input.size}));
    open_as_plan(input);
    if (strncmp((const char *)input.data, RECORD_MARKER, strlen(RECORD_MARKER)) == 0)
        FUZZ_ASSERT(record_parse((const char *)input.data, input.size, &record) <= input.size);
    if (image_load(fuzz_write("./image.bin", input), &image, &(struct error){0}))
        FUZZ_ASSERT(image_with_plan(&image, input).size >= image.body.size + input.size);
}
