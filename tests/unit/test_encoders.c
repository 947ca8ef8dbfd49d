#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "host/base/memory.h"
#include "pmu/encoder.h"

#define ANY      PMU_ANY_COUNTER
#define FIXED    PMU_CODE_FIXED
#define FIRMWARE PMU_CODE_FIRMWARE

#define FIELDS(number, mask, index)                                                                \
    {                                                                                              \
        .code = (number), .counters = (mask), .sbi_event = (index)                                 \
    }

static void good_fields_give_their_choice(void **state)
{
    static const struct {
        const struct pmu_encoder *encoder;
        struct pmu_event_fields fields;
        uint64_t counters; /* 0: no choice */
        uint64_t selector;
        uint64_t extra_value;
    } cases[] = {
        {&pmuv3_encoder, FIELDS(0x0, ANY, 0), 0x7fffffff, 0x0, 0},
        {&pmuv3_encoder, FIELDS(0xffff, 0x6, 0), 0x6, 0xffff, 0},
        {&pmuv3_encoder, FIELDS(0x11, ANY, 0), 0xffffffff, 0x11, 0},
        {&pmuv3_encoder, FIELDS(FIXED | 31, 0x80000000, 0), 0x80000000, 0x11, 0},
        {&pmuv3_encoder, FIELDS(FIXED | 31, ANY, 0), 0x80000000, 0x11, 0},
        {&hpm_encoder, FIELDS(0x10019, ANY, 0x10019), 0xfffffff8, 0x10019, 0},
        {&hpm_encoder, FIELDS(0xffffffffffffff, 0x18, 0), 0x18, 0xffffffffffffff, 0},
        {&hpm_encoder, FIELDS(FIXED | 0, 0x1, 0), 0x1, 0, 0},
        {&hpm_encoder, FIELDS(FIXED | 7, ANY, 0), 0x80, 0, 0},
        {&hpm_encoder, FIELDS(FIRMWARE | 5, ANY, 0), 0, 0, 0},
        {&sbi_encoder, FIELDS(0x102, 0x18, 0), 0x18, 0x20000, 0x102},
        {&sbi_encoder, FIELDS(0xffffffffffff, ANY, 0), ANY, 0x20000, 0xffffffffffff},
        {&sbi_encoder, FIELDS(0x1000000000000, ANY, 0), ANY, 0x30000, 0x1000000000000},
        {&sbi_encoder, FIELDS(0x7, ANY, 0x10019), ANY, 0x10019, 0},
        {&sbi_encoder, FIELDS(FIXED | 0, 0x1, 0), ANY, 0x1, 0},
        {&sbi_encoder, FIELDS(FIXED | 2, 0x4, 0), ANY, 0x2, 0},
        {&sbi_encoder, FIELDS(FIXED | 7, 0x80, 0), 0, 0, 0},
        {&sbi_encoder, FIELDS(FIRMWARE | 21, ANY, 0), ANY, 0xf0015, 0},
    };

    (void)state;
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        struct pmu_event event;

        assert_null(cases[index].encoder->encode(&cases[index].fields, &event));
        assert_int_equal(event.choice_count, cases[index].counters ? 1 : 0);
        assert_int_equal(event.choices[0].counters, cases[index].counters);
        assert_int_equal(event.choices[0].selector, cases[index].selector);
        assert_int_equal(event.choices[0].extra_value, cases[index].extra_value);
    }
}

static void wrong_fields_are_refused(void **state)
{
    static const struct {
        const struct pmu_encoder *encoder;
        struct pmu_event_fields fields;
    } cases[] = {
        {&pmuv3_encoder, FIELDS(0x10000, ANY, 0)},
        {&pmuv3_encoder, FIELDS(0x8, 0x80000000, 0)},
        {&pmuv3_encoder, FIELDS(0x8, ANY, 0x2)},
        {&pmuv3_encoder, FIELDS(FIXED | 0, 0x1, 0)},
        {&pmuv3_encoder, FIELDS(FIRMWARE | 5, ANY, 0)},
        {&hpm_encoder, FIELDS(0x0, ANY, 0)},
        {&hpm_encoder, FIELDS(0x100000000000000, ANY, 0)},
        {&hpm_encoder, FIELDS(0x2, 0xc, 0)},
        {&hpm_encoder, FIELDS(FIXED | 1, 0x2, 0)},
        {&hpm_encoder, FIELDS(FIXED | 32, ANY, 0)},
        {&sbi_encoder, FIELDS(0x0, ANY, 0)},
        {&sbi_encoder, FIELDS(0x100000000000000, ANY, 0)},
        {&sbi_encoder, FIELDS(0x1, ANY, 0x100000)},
        {&sbi_encoder, FIELDS(FIRMWARE | 0x10000, ANY, 0)},
    };

    (void)state;
    for (size_t index = 0; index < COUNT_OF(cases); index++)
        assert_non_null(cases[index].encoder->encode(&cases[index].fields, &(struct pmu_event){0}));
}

static void pmceid_covers_two_ranges(void **state)
{
    (void)state;
    for (uint64_t code = 0; code <= 0xffff; code++)
        assert_int_equal(pmuv3_encoder.discoverable(code), (code & ~UINT64_C(0x403f)) == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(good_fields_give_their_choice),
        cmocka_unit_test(wrong_fields_are_refused),
        cmocka_unit_test(pmceid_covers_two_ranges),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
