#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "host/expect/expression.h"

static vocabulary words;
static struct signature kernel;

static int set_up(void **state)
{
    struct error error = {0};

    (void)state;
    return !vocabulary_load("arm64", &words, &error) ||
           !signature_parse("k for=loads loads=3 stores=1..2 branches=4 taken=0.5 calls=? base=0",
                            &words, &kernel, &error);
}

static struct amount value_of(const char *text, uint32_t choices)
{
    struct expression expression;

    assert_true(expression_parse(text, &words, &expression, &(struct error){0}));
    return expression_value(&expression, &kernel, choices, NULL);
}

static void sums_keep_their_ranges(void **state)
{
    static const struct {
        const char *text;
        uint32_t choices;
        double low;
        double high;
    } cases[] = {
        {"loads + stores", 0, 4, 5},
        {"2 * LOADS - stores", 0, 4, 5},
        {"0.5*branches+jumps", 0, 2, 2},
        {"loads + [branches - taken]", 0, 3, 3},
        {"loads + [branches - taken]", 1, 6.5, 6.5},
        {"loads + [branches]", EXPRESSION_ANY_CHOICE, 3, 7},
        {"0", 0, 0, 0},
    };

    (void)state;
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        struct amount amount = value_of(cases[index].text, cases[index].choices);

        assert_true(amount.known);
        assert_true(amount.low == cases[index].low && amount.high == cases[index].high);
    }
}

static void unknown_is_not_zero(void **state)
{
    (void)state;
    assert_false(value_of("loads + calls", 0).known);
    assert_false(value_of("l1d_misses", 0).known);
}

static bool is_known_except(const char *text)
{
    struct expression expression, except;

    assert_true(expression_parse("loads", &words, &expression, &(struct error){0}));
    assert_true(expression_parse(text, &words, &except, &(struct error){0}));
    expression.except = &except;
    return expression_value(&expression, &kernel, 0, NULL).known;
}

static void an_excepted_kernel_is_left_out(void **state)
{
    (void)state;
    assert_false(is_known_except("atomics + taken"));
    assert_true(is_known_except("atomics + barriers"));
    assert_true(is_known_except("0"));
}

static void mistakes_are_refused(void **state)
{
    static const char *const texts[] = {"",       "loads +", "loads stores", "[loads",
                                        "loads]", "laods",   "event()",      "loads * stores"};

    (void)state;
    for (size_t index = 0; index < COUNT_OF(texts); index++) {
        struct expression expression;
        struct error error = {0};

        assert_false(expression_parse(texts[index], &words, &expression, &error));
        assert_non_null(error.message);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sums_keep_their_ranges),
        cmocka_unit_test(unknown_is_not_zero),
        cmocka_unit_test(an_excepted_kernel_is_left_out),
        cmocka_unit_test(mistakes_are_refused),
    };

    return cmocka_run_group_tests(tests, set_up, NULL);
}
