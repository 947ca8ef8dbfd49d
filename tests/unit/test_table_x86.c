/* x86's keys, ids and hybrid parts. */
#include "tests/unit/table_files.h"

#include "host/base/text.h"

#define GENERAL  UINT64_C(0xffffffff)
#define FIXED(n) (UINT64_C(1) << (32 + (n)))

static void write_event(const char *keys)
{
    scratch_write("t.json", text_format("{%s}", keys));
}

static struct pmu_event encoded(const char *keys)
{
    struct pmu_event event;

    write_event(keys);
    assert_null(
        x86_encoder.encode(&load_table("t.json", NULL, "x86").events.items->fields, &event));
    return event;
}

static void keys_make_up_the_selector(void **state)
{
    static const struct {
        const char *keys;
        uint64_t selector;
        uint64_t counters;
    } cases[] = {
        {"'EventCode': '0x00'", 0, GENERAL},
        {"'EventCode': '0XB1', 'UMask': '0x3F', 'Counter': '0,2,3'", 0x3fb1, 0xd},
        {"'event code': 177, 'umask': 63, 'Counter': 2", 0x3fb1, 0x4},
        {"'EventCode': '0xc0', 'CounterMask': '16', 'Invert': '1'", 0x108000c0, GENERAL},
        {"'EventCode': '0xc0', 'CounterMask': '0x10', 'EdgeDetect': 1", 0x100400c0, GENERAL},
        {"'EventCode': '0x3c', 'AnyThread': '1', 'MSRIndex': '0', 'MSRValue': '0x00'", 0x20003c,
         GENERAL},
        {"'EventCode': '0x28f', 'UMask': '0x07'", 0x20000078f, GENERAL},
        {"'EventCode': '0xc4', 'UMask': '0x111'", 0x100000011c4, GENERAL},
        {"'EventCode': '0xc4', 'UMask': '0x11', 'UMaskExt': '0x01'", 0x100000011c4, GENERAL},
        {"'EventCode': '0xc4', 'Equal': '1'", 0x10000000c4, GENERAL},
        {"'UMask': '0x4', 'Counter': 'Fixed counter 3'", 0, FIXED(3)},
        {"'UMask': '0x5', 'Counter': '36'", 0, FIXED(4)},
        {"'Counter': 'Fixed counter 1', 'AnyThread': '1'", 0x200000, FIXED(1)},
    };

    (void)state;
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        struct pmu_event event = encoded(text_format("'EventName': 'A', %s", cases[index].keys));

        assert_int_equal(event.choice_count, 1);
        assert_int_equal(event.choices[0].selector, cases[index].selector);
        assert_int_equal(event.choices[0].counters, cases[index].counters);
        assert_int_equal(event.choices[0].extra_register, 0);
    }
}

static void a_known_name_settles_the_fixed_counter(void **state)
{
    (void)state;
    assert_int_equal(encoded("'EventName': 'inst_retired.any', 'Counter': 'Fixed counter 1'")
                         .choices[0]
                         .counters,
                     FIXED(0));
    assert_int_equal(
        encoded("'EventName': 'INST_RETIRED.ANY_P', 'EventCode': '0xc0', 'Counter': '1'")
            .choices[0]
            .counters,
        0x2);
}

static void lists_pair_up_by_place(void **state)
{
    static const struct {
        const char *keys;
        uint64_t selectors[PMU_X86_WAYS];
        uint32_t registers[PMU_X86_WAYS];
    } cases[] = {
        {"'EventCode': '0xB7, 0xBB', 'UMask': 1, 'MSRIndex': '0x1a6,0x1a7'",
         {0x1b7, 0x1bb},
         {0x1a6, 0x1a7}},
        {"'EventCode': '0xB7', 'UMask': '0x01,0x02', 'MSRIndex': '0x1a6,0x1a7'",
         {0x1b7, 0x2b7},
         {0x1a6, 0x1a7}},
        {"'EventCode': '0xB7', 'UMask': 1, 'MSRIndex': '0x1a6, 0x1a7'",
         {0x1b7, 0x2b7},
         {0x1a6, 0x1a7}},
        {"'EventCode': '0xB7', 'UMask': 1, 'MSRIndex': '0x1a7'", {0x2b7}, {0x1a7}},
        {"'EventCode': '0xB7, 0xBB', 'UMask': 1, 'MSRIndex': '0x1A6'", {0x1b7}, {0x1a6}},
    };

    (void)state;
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        struct pmu_event event = encoded(
            text_format("'EventName': 'A', 'MSRValue': '0x3FBC000001', %s", cases[index].keys));

        assert_int_equal(event.choice_count, cases[index].selectors[1] ? 2 : 1);
        for (uint32_t way = 0; way < event.choice_count; way++) {
            assert_int_equal(event.choices[way].selector, cases[index].selectors[way]);
            assert_int_equal(event.choices[way].extra_register, cases[index].registers[way]);
            assert_int_equal(event.choices[way].extra_value, 0x3fbc000001);
        }
    }
}

static void a_wrong_key_is_refused(void **state)
{
    static const char *const cases[][2] = {
        {"'UMask': '0x1'", "A has no EventCode"},
        {"'EventCode': '0x1000'", "above 0xfff"},
        {"'EventCode': 1, 'UMask': '0x10000'", "above 0xffff"},
        {"'EventCode': 1, 'UMask': '41'", "write \"0x41\""},
        {"'EventCode': 1, 'CounterMask': '256'", "above 255"},
        {"'EventCode': 1, 'Invert': '2'", "above 1"},
        {"'EventCode': '1,2,3,4,5'", "a list of up to 4"},
        {"'EventCode': ','", "must be one number"},
        {"'EventCode': 1, 'MSRValue': '0x4'", "needs an MSRIndex"},
        {"'EventCode': 1, 'MSRIndex': '0x1b'", "must be 0x1a6"},
        {"'Counter': 'Fixed counter 0', 'CounterMask': '1'", "a fixed counter has no"},
    };

    (void)state;
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        write_event(text_format("'EventName': 'A', %s", cases[index][0]));
        assert_contains(load_error("t.json", NULL, "x86"), cases[index][1]);
    }
}

static void the_encoder_refuses_what_is_no_event(void **state)
{
    static const struct pmu_event_fields cases[] = {
        {.code = 0x4300c0, .counters = PMU_ANY_COUNTER},
        {.code = 0x800c0, .counters = PMU_ANY_COUNTER},
        {.code = 0xc0, .counters = FIXED(0) | 1},
        {.code = PMU_CODE_FIXED | 16},
        {.code = PMU_CODE_FIRMWARE | 5},
    };

    (void)state;
    for (size_t index = 0; index < COUNT_OF(cases); index++)
        assert_non_null(x86_encoder.encode(&cases[index], &(struct pmu_event){0}));
}

static void a_unit_mask_marks_a_table_as_x86(void **state)
{
    (void)state;
    write_event("'EventName': 'A', 'EventCode': 1, 'UMask': '0x4'");
    assert_string_equal(load_table("t.json", NULL, NULL).arch, "x86");
    assert_contains(load_error("t.json", NULL, "arm64"), "UMask belongs to x86");
}

static void plant_tree(void)
{
    scratch_write("tree/mapfile.csv", "GenuineIntel-6-55-[0-4],v1,old,core\n"
                                      "GenuineIntel-6-(55|5e),v1,new,core\n"
                                      "GenuineIntel-6-C[56],v1,mixed,core\n");
    scratch_write("tree/old/a.json", "{'EventName': 'A', 'EventCode': 1}");
    scratch_write("tree/new/a.json", "{'EventName': 'A', 'EventCode': 2}");
    scratch_write("tree/mixed/a.json",
                  "[{'EventName': 'A', 'EventCode': 3, 'Unit': 'cpu_core'},"
                  " {'EventName': 'A', 'EventCode': 4, 'Unit': 'cpu_atom'},"
                  " {'EventName': 'A', 'EventCode': 5, 'Unit': 'cpu_lowpower'},"
                  " {'EventName': 'SHARED', 'EventCode': 6},"
                  " {'Unit': 'cpu_core', 'CountersNumFixed': 4}]");
}

static void assert_ids(struct table_set set, const char *const (*cases)[2])
{
    for (; **cases; cases++)
        assert_string_equal(table_for_id(set, (*cases)[0]), (*cases)[1]);
}

static void an_id_finds_its_stepping_and_type_of_core(void **state)
{
    static const char *const plain[][2] = {{"GenuineIntel-6-55-4", "old"},
                                           {"GenuineIntel-6-55-7", "new"},
                                           {"GenuineIntel-6-5E-3-core1", "new"},
                                           {"GenuineIntel-6-5-5", "none"},
                                           {NULL}};
    static const char *const hybrid[][2] = {{"GenuineIntel-6-C5-2-core3", "mixed/cpu_core"},
                                            {"GenuineIntel-6-C6-2", "mixed/cpu_core"},
                                            {"GenuineIntel-6-C5-2-atom3", "mixed/cpu_atom"},
                                            {"GenuineIntel-6-C5-2-atom2", "mixed/cpu_lowpower"},
                                            {NULL}};

    (void)state;
    plant_tree();
    assert_ids(load_set("tree", NULL, NULL), plain);
    assert_ids(load_set("tree", NULL, NULL), hybrid);
    assert_ids(load_set("tree", "mixed", "x86"), hybrid);
    assert_ids(load_set("tree/mixed", NULL, "x86"), hybrid);
}

static void a_type_of_core_can_be_named(void **state)
{
    (void)state;
    plant_tree();

    struct table atom = load_table("tree", "mixed/CPU_ATOM", "x86");
    assert_int_equal(atom.events.count, 2);
    assert_int_equal(event_named(atom, "A")->fields.code, 4);
    assert_string_equal(load_table("tree/mixed", "cpu_core", "x86").name, "mixed/cpu_core");
    assert_contains(load_error("tree", "new/cpu_atom", "x86"), "Unit cpu_atom");

    scratch_write("tree/mixed/b.json",
                  "{'EventName': 'shared', 'EventCode': 7, 'Unit': 'cpu_atom'}");
    assert_contains(load_error("tree", "mixed", "x86"), "already used");
}

static void the_built_in_tables_serve_their_cpus(void **state)
{
    static const char *const cases[][2] = {{"GenuineIntel-5-4-3", "p5"},
                                           {"GenuineIntel-5-9-0", "none"},
                                           {"GenuineIntel-6-1-9", "p6"},
                                           {"GenuineIntel-6-D-8", "p6"},
                                           {"GenuineIntel-6-E-C", "coreduo"},
                                           {"GenuineIntel-6-F-B", "core2"},
                                           {"GenuineIntel-6-17-A", "core2"},
                                           {"GenuineIntel-6-1A-5", "none"},
                                           {"GenuineIntel-15-2-9", "none"},
                                           {"AuthenticAMD-6-8-1", "amd-common"},
                                           {"AuthenticAMD-15-5-1", "k8"},
                                           {"AuthenticAMD-21-2-0", "amd-common"},
                                           {"AuthenticAMD-25-61-2", "zen"},
                                           {"HygonGenuine-24-0-1", "zen"},
                                           {NULL}};

    (void)state;
    assert_ids(load_set(NULL, NULL, "x86"), cases);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(keys_make_up_the_selector),
        SCRATCH_TEST(a_known_name_settles_the_fixed_counter),
        SCRATCH_TEST(lists_pair_up_by_place),
        SCRATCH_TEST(a_wrong_key_is_refused),
        SCRATCH_TEST(the_encoder_refuses_what_is_no_event),
        SCRATCH_TEST(a_unit_mask_marks_a_table_as_x86),
        SCRATCH_TEST(an_id_finds_its_stepping_and_type_of_core),
        SCRATCH_TEST(a_type_of_core_can_be_named),
        SCRATCH_TEST(the_built_in_tables_serve_their_cpus),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
