#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "wire/crc.h"
#include "wire/format.h"
#include "wire/glob.h"
#include "wire/record.h"
#include "wire/scope.h"

static char sent[2 * RECORD_MAX];
static size_t sent_length;

static void capture(const char *text, size_t length)
{
    memcpy(sent, text, length);
    sent[sent_length = length] = '\0';
}

__attribute__((format(printf, 1, 2))) static void send(const char *format, ...)
{
    static struct record_writer writer = {.write = capture};
    va_list arguments;

    record_seek(&writer, 3, 41);
    va_start(arguments, format);
    record_begin(&writer);
    format_into(&writer.text, format, arguments);
    record_end(&writer);
    va_end(arguments);
}

static void crc_has_the_standard_check_value(void **state)
{
    (void)state;
    assert_int_equal(crc_of("123456789", 9), 0xcbf43926);
}

static void crc_is_zlibs_at_every_alignment_and_length(void **state)
{
    uint8_t bytes[300];

    (void)state;
    for (size_t index = 0; index < sizeof(bytes); index++)
        bytes[index] = (uint8_t)(index * 167);
    for (size_t first = 0; first < 8; first++)
        for (size_t size = 0; first + size <= sizeof(bytes); size++)
            assert_int_equal(crc_of(bytes + first, size), crc32_z(0, bytes + first, size));
}

static void any_text_survives_a_record(void **state)
{
    char text[256] = "";
    struct record record;

    (void)state;
    for (int byte = 1; byte < 256; byte++)
        text[byte - 1] = (char)byte;
    send("%s @pmu 1 0 x *00000000", text);
    assert_int_equal(record_parse(sent, sent_length, &record), sent_length - 2);
    assert_int_equal(record.sequence, 41);
    assert_int_equal(record.core, 3);
    assert_memory_equal(record.body, text, 255);
    assert_null(strstr(sent + 1, RECORD_MARKER));
    for (size_t at = 0; at < sent_length - 2; at++)
        assert_true(sent[at] >= ' ' && sent[at] <= '~' && !strchr("\"'\\", sent[at]));
}

static void every_flipped_bit_and_every_cut_is_noticed(void **state)
{
    struct record record;

    (void)state;
    send("check pmu/width/c0/cpu0 pass bits 64 64");
    for (size_t at = strlen(RECORD_MARKER); at < sent_length - 2; at++) {
        assert_int_equal(record_parse(sent, at, &record), 0);
        for (int bit = 0; bit < 8; bit++) {
            sent[at] = (char)(sent[at] ^ 1 << bit);
            assert_int_equal(record_parse(sent, sent_length, &record), 0);
            sent[at] = (char)(sent[at] ^ 1 << bit);
        }
    }
}

static void a_record_that_is_too_long_does_not_pass_for_whole(void **state)
{
    char text[RECORD_MAX + 1] = "";
    struct record record;

    (void)state;
    memset(text, 'x', RECORD_MAX);
    send("%s", text);
    assert_int_equal(record_parse(sent, sent_length, &record), 0);
}

static void records_are_numbered_in_order_across_every_carry(void **state)
{
    struct record_writer writer = {.write = capture};
    struct record record;

    (void)state;
    for (uint32_t sequence = 0; sequence < 1100; sequence++) {
        if (sequence % 7 == 3)
            record_newline(&writer);
        if (sequence % 97 == 0)
            record_seek(&writer, sequence / 97, sequence);
        record_begin(&writer);
        format_number(&writer.text, 'n', UINT64_MAX - sequence);
        record_end(&writer);
        assert_int_not_equal(record_parse(sent, sent_length, &record), 0);
        assert_int_equal(record.sequence, sequence);
        assert_int_equal(record.core, sequence / 97);
        assert_int_equal(strtoull(record.body + 1, NULL, 10), UINT64_MAX - sequence);
    }
}

static void text_is_cut_at_every_size_as_printf_cuts_it(void **state)
{
    char theirs[128];

    (void)state;
    for (size_t size = 1; size < sizeof(theirs); size++) {
        char *ours = test_malloc(size);

#define MIXTURE                                                                                    \
    "100%% of a long literal: %s, %u %c %08x %d", "a 'quoted' string, as long", 12345U, '*',       \
        0xabU, -7
        snprintf(theirs, size, MIXTURE);
        assert_string_equal(format_text(ours, size, MIXTURE), theirs);
        test_free(ours);
    }
}

static void numbers_print_as_printf_prints_them(void **state)
{
    char ours[128];
    char theirs[128];

    (void)state;
    for (int shift = 0; shift < 64; shift++) {
        for (unsigned long long step = 0; step < 3; step++) {
            unsigned long long value = (UINT64_MAX >> shift) + step;

#define ARGUMENTS "%llu %llx %016llx %d %u", value, value, value, (int)value, (unsigned)value
            snprintf(theirs, sizeof(theirs), ARGUMENTS);
            assert_string_equal(format_text(ours, sizeof(ours), ARGUMENTS), theirs);
        }
    }
    assert_string_equal(format_text(ours, 6, "%.*s%s", 2, "abc", "defgh"), "abdef");
}

/* A tab must still get its escape, wherever it falls. */
static void copy_by_words(size_t from, size_t to, size_t length, size_t room, size_t tab)
{
    _Alignas(uint64_t) char text[80] = {0};
    _Alignas(uint64_t) char ours[96] = "12345678";
    char theirs[96] = "12345678";
    struct format_buffer by_words = {ours + to, ours + to + room, true};
    struct format_buffer by_bytes = {theirs + to, theirs + to + room, true};

    for (size_t index = 0; index < length; index++)
        text[from + index] = (char)(index == tab ? '\t' : 'a' + index % 26);
    format_plain(&by_words, text + from);
    format_string(&by_bytes, text + from);
    assert_int_equal(by_words.next - ours, by_bytes.next - theirs);
    assert_memory_equal(ours, theirs, (size_t)(by_bytes.next - theirs));
    assert_int_equal(ours[to + room], theirs[to + room]);
}

static void words_are_copied_as_bytes_are(__attribute__((unused)) void **state)
{
    for (size_t places = 0; places < 64; places++)
        for (size_t length = 0; length < 60; length++)
            for (size_t room = 0; room < 72; room += 3)
                copy_by_words(places / 8, places % 8, length, room, (places + room) % 90);
}

static void globs_cover_the_whole_text(void **state)
{
    (void)state;
    assert_true(glob_matches("pmu/*/cpu?", "pmu/width/c0/cpu0"));
    assert_true(glob_matches("*_retired", "INST_RETIRED"));
    assert_true(glob_matches("a*b*c", "abbbcbc"));
    assert_false(glob_matches("INST", "INST_RETIRED"));
    assert_false(glob_matches("a?", "a"));
}

/* Every scope of three of these terms. */
static void the_start_of_an_id_settles_only_what_the_whole_id_would(void **state)
{
    static const char *const terms[] = {"and",
                                        "cores=0",
                                        "only=pmu/*",
                                        "only=PMU/w?ap/*",
                                        "only=pmu/wrap",
                                        "only=*/c0/*",
                                        "only=pmu/wr*c1*",
                                        "only=event/*",
                                        "only=pmu/wrap/c0/cpu0",
                                        "only=",
                                        "skip=pmu/wrap/*",
                                        "skip=*cpu0",
                                        "skip=pmu/width/*",
                                        "skip=*"};
    static const char *const ids[] = {"pmu/wrap/c0/cpu0", "pmu/wrap/c1/cpu0", "pmu/wrap/all/cpu2"};
    const size_t count = sizeof(terms) / sizeof(terms[0]);
    size_t seen[GLOB_ALL + 1] = {0};

    (void)state;
    for (size_t choice = 0; choice < count * count * count; choice++) {
        char text[128];
        struct scope scope = {3, text};

        snprintf(text, sizeof(text), "%s%c%s%c%s", terms[choice % count], 0,
                 terms[choice / count % count], 0, terms[choice / count / count]);

        enum glob_reach reach = scope_reach(scope, "pmu/wrap/");
        seen[reach]++;
        for (size_t index = 0; reach != GLOB_SOME && index < sizeof(ids) / sizeof(ids[0]); index++)
            assert_int_equal(scope_has_id(scope, ids[index], NULL), reach == GLOB_ALL);
    }
    assert_true(seen[GLOB_NONE] && seen[GLOB_ALL]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(crc_has_the_standard_check_value),
        cmocka_unit_test(crc_is_zlibs_at_every_alignment_and_length),
        cmocka_unit_test(any_text_survives_a_record),
        cmocka_unit_test(every_flipped_bit_and_every_cut_is_noticed),
        cmocka_unit_test(a_record_that_is_too_long_does_not_pass_for_whole),
        cmocka_unit_test(records_are_numbered_in_order_across_every_carry),
        cmocka_unit_test(text_is_cut_at_every_size_as_printf_cuts_it),
        cmocka_unit_test(numbers_print_as_printf_prints_them),
        cmocka_unit_test(words_are_copied_as_bytes_are),
        cmocka_unit_test(globs_cover_the_whole_text),
        cmocka_unit_test(the_start_of_an_id_settles_only_what_the_whole_id_would),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
