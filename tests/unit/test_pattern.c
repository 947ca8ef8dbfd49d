#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <regex.h>
#include <stdlib.h>

#include "host/base/text.h"
#include "wire/pattern.h"

#define PICK(array) ((array)[below(COUNT_OF(array))])

static size_t below(size_t limit)
{
    static unsigned short seed[3] = {1, 2, 3};

    return (size_t)nrand48(seed) % limit;
}

static const char *random_pattern(unsigned depth)
{
    static const char *const atoms[] = {
        "a",     "1",    "-",    ".",     "\\.",         "[a1]",         "[^a]",
        "[0-9]", "[]a]", "[a-]", "[^-x]", "[[:digit:]]", "[[:xdigit:]]", "[x[:digit:].]",
    };
    static const char *const repeats[] = {"", "", "", "*", "+", "?"};
    const char *pattern = "";

    for (size_t pieces = below(4); pieces > 0; pieces--) {
        bool group = depth > 0 && below(3) == 0;
        const char *atom = group ? text_format("(%s)", random_pattern(depth - 1)) : PICK(atoms);

        pattern = text_format("%s%s%s", pattern, atom, PICK(repeats));
    }
    return below(4) ? pattern : text_format("%s|%s", pattern, random_pattern(depth));
}

static const char *random_text(void)
{
    static const char letters[] = {'a', 'a', '1', '1', 'x', '-', '.', ']', 'F'};
    size_t length = below(6);
    char *text = memory_allocate(length + 1);

    for (size_t index = 0; index < length; index++)
        text[index] = PICK(letters);
    return text;
}

/* Returns how many of the texts matched. */
static unsigned compare_with_regexec(const char *pattern, unsigned texts)
{
    unsigned matches = 0;
    regex_t regex;

    assert_null(pattern_check(pattern));
    assert_int_equal(regcomp(&regex, text_format("^(%s)$", pattern), REG_EXTENDED | REG_NOSUB), 0);
    for (; texts > 0; texts--) {
        const char *text = random_text();
        bool wanted = regexec(&regex, text, 0, NULL, 0) == 0;

        if (pattern_matches(pattern, text) != wanted)
            fail_msg("/%s/ on \"%s\" should give %d", pattern, text, wanted);
        matches += wanted;
    }
    regfree(&regex);
    memory_release();
    return matches;
}

static void it_agrees_with_regexec(void **state)
{
    unsigned matches = 0;

    (void)state;
    for (unsigned round = 0; round < 2000; round++)
        matches += compare_with_regexec(random_pattern(2), 50);
    assert_in_range(matches, 10000, 90000);
}

static void anchors_hold_only_at_the_ends(void **state)
{
    (void)state;
    assert_true(pattern_matches("^a(b$|c)", "ab"));
    assert_false(pattern_matches("a^b", "ab"));
    assert_false(pattern_matches("a$b", "ab"));
}

static void a_text_may_reach_the_limit(void **state)
{
    (void)state;
    assert_true(pattern_matches("(0*)*1", text_format("%0*d", PATTERN_TEXT_MAX, 1)));
    assert_false(pattern_matches("(0*)*2", text_format("%0*d", PATTERN_TEXT_MAX, 1)));
    assert_false(pattern_matches(".*", text_format("%0*d", PATTERN_TEXT_MAX + 1, 1)));
    memory_release();
}

static void a_start_may_match_if_some_ending_would(void **state)
{
    static const char *const starts[] = {"", "a", "ab", "ac-", "ac-7", "ac-7f0"};
    static const char *const dead_ends[] = {"b", "ab-", "acd", "ac-7x"};
    const char *pattern = "a(b$|c-[^x]+)";

    (void)state;
    for (size_t index = 0; index < COUNT_OF(starts); index++)
        assert_true(pattern_may_match(pattern, starts[index]));
    for (size_t index = 0; index < COUNT_OF(dead_ends); index++)
        assert_false(pattern_may_match(pattern, dead_ends[index]));
}

static void unsupported_patterns_are_named_and_match_nothing(void **state)
{
    static const char *const patterns[] = {
        "a|(a",
        "a|a)",
        "a|[a",
        "a|[a-",
        "a|[^",
        "a|[z-a]",
        "a|*",
        "a|a**",
        "a|a{1}",
        "a|[[:alpha:]]",
        "a|\\d",
        "a|\\",
        "(((((((((a)))))))))",
        "(((a*)+)*)*",
    };

    (void)state;
    for (size_t index = 0; index < COUNT_OF(patterns); index++) {
        assert_non_null(pattern_check(patterns[index]));
        assert_false(pattern_matches(patterns[index], "a"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_agrees_with_regexec),
        cmocka_unit_test(anchors_hold_only_at_the_ends),
        cmocka_unit_test(a_text_may_reach_the_limit),
        cmocka_unit_test(a_start_may_match_if_some_ending_would),
        cmocka_unit_test(unsupported_patterns_are_named_and_match_nothing),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
