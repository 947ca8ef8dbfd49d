/* Finding tables in perf's layout: by path, by name and through the mapfile. */
#include "tests/unit/table_files.h"

#include <stdio.h>
#include <unistd.h>

#include "host/base/text.h"

#define ARCH  "linux/tools/perf/pmu-events/arch"
#define ARM   ARCH "/arm64"
#define RISCV ARCH "/riscv"

#define TREE_TEST(test) cmocka_unit_test_setup_teardown(test, plant_tree, scratch_leave)

/* INST_RETIRED has a wrong code here, to show which root file was used. */
static int plant_tree(void **state)
{
    if (scratch_enter(state) != 0)
        return -1;

    scratch_write("linux/arch/arm64/Makefile", "");
    scratch_write(ARM "/root.json", "[{'EventName': 'INST_RETIRED', 'EventCode': '0x77',"
                                    "  'BriefDescription': 'root'}, {'MetricName': 'ipc'}]");
    scratch_write(ARM "/mapfile.csv", "Family-model,Version,Filename,EventType\n# note\n\n"
                                      "0x00000000412fd032,v1,acme/big,core\n"
                                      "0x00000000410FD030,v1,acme/small,core\n"
                                      "0x0000000041ffd04f,v1,acme/small,core\n"
                                      "0x00000000410fd050,v1,acme/absent,uncore\n");
    scratch_write(ARM "/acme/small/a.json", "[{'ArchStdEvent': 'inst_retired'},"
                                            " {'ArchStdEvent': 'ipc'}]");
    scratch_write(ARM "/acme/small/metricgroups.json", "{'group': 'text'}");
    scratch_write(ARM "/acme/big/b.json", "[{'EventName': 'OWN', 'EventCode': '0x100'}]");
    scratch_write(ARM "/acme/soc/sys/c.json", "[{'EventName': 'DDR', 'Unit': 'ddr'}]");
    scratch_write(ARM "/other/big/a.json", "[{'ArchStdEvent': 'INST_RETIRED',"
                                           "  'BriefDescription': 'own', 'Counts': 'loads'}]");
    scratch_write(RISCV "/fw.json", "[{'EventName': 'FW', 'ConfigCode': '0x8000000000000005'}]");
    scratch_write(RISCV "/mapfile.csv", "#\n0x1-0x[2-4]-0x[[:xdigit:]]+,v1,acme/five,core\n");
    scratch_write(RISCV "/acme/five/a.json", "[{'ArchStdEvent': 'FW'}]");
    scratch_write(ARCH "/powerpc/mapfile.csv", "header\n0x004b0000,v1,lake,core\n");
    scratch_write(ARCH "/powerpc/lake/a.json", "[{'EventName': 'A', 'EventCode': '0x1'}]");
    return symlink("../small/a.json", ARM "/acme/big/a.json");
}

static void assert_is_acme_big(struct table table)
{
    assert_string_equal(table.name, "acme/big");
    assert_string_equal(table.arch, "arm64");
    assert_int_equal(event_named(table, "INST_RETIRED")->fields.code, 0x77);
}

static void any_level_of_the_tree_serves(void **state)
{
    static const char *const paths[] = {
        "linux", "linux/tools", "linux/tools/perf", "linux/tools/perf/pmu-events/",
        (ARCH),  (ARM),         (ARM "/acme"),      (ARM "/mapfile.csv"),
    };

    (void)state;
    for (size_t index = 0; index < COUNT_OF(paths); index++) {
        assert_is_acme_big(load_table(paths[index], "acme/big", NULL));
        assert_int_equal(load_set(paths[index], NULL, "arm64").tables.count, 2);
    }
    assert_int_equal(load_set("linux", NULL, NULL).tables.count, 3);
}

static void a_folder_or_file_finds_its_tree(void **state)
{
    (void)state;
    assert_is_acme_big(load_table(ARM "/acme/big/", NULL, NULL));
    assert_is_acme_big(load_table(ARM "/acme/big/a.json", NULL, NULL));
    assert_int_equal(symlink(ARM "/acme/small/a.json", "link.json"), 0);
    assert_string_equal(load_table("link.json", NULL, NULL).name, "acme/small");

    assert_int_equal(chdir(ARM "/acme/big"), 0);
    assert_is_acme_big(load_table(".", NULL, NULL));
    assert_is_acme_big(load_table("a.json", "big", NULL));
    assert_is_acme_big(load_table("../..", "acme/big", NULL));
    assert_is_acme_big(load_table("../../..", "acme/big", NULL));
}

static void a_reference_inherits_what_it_does_not_give(void **state)
{
    const struct table_event *bare = load_table("linux", "small", NULL).events.items;
    const struct table_event *own = load_table("linux", "other/big", NULL).events.items;
    const struct table_event *firmware = load_table("linux", "five", NULL).events.items;

    (void)state;
    assert_string_equal(bare->description, "root");
    assert_string_equal(own->description, "own");
    assert_string_equal(own->counts, "loads");
    assert_int_equal(firmware->fields.code, PMU_CODE_FIRMWARE | 5);
}

static void outside_a_tree_the_built_in_root_files_serve(void **state)
{
    (void)state;
    scratch_write("mine/a.json",
                  "[{'ArchStdEvent': 'INST_RETIRED'}, {'ArchStdEvent': 'retiring'}]");

    struct table table = load_table("mine", NULL, NULL);
    assert_string_equal(table.name, "mine");
    assert_null(table.arch);
    assert_int_equal(event_named(table, "INST_RETIRED")->fields.code, 8);
    assert_string_equal(load_table("mine/a.json", NULL, "arm64").arch, "arm64");
    assert_string_equal(load_table("mine", "monaka", NULL).name, "fujitsu/monaka");
    assert_contains(load_error("mine", NULL, "riscv"), "mine/a.json:1: ArchStdEvent");
    assert_contains(load_error("mine", "nonsense", NULL), "no table is named");

    scratch_write("arch/notes/a.json", "[{'ArchStdEvent': 'INST_RETIRED'}]");
    assert_string_equal(load_table("arch/notes/a.json", NULL, "arm64").name, "a.json");
}

static void names_are_forgiving_but_never_guessed(void **state)
{
    (void)state;
    assert_is_acme_big(load_table("linux", "ACME/Big/", NULL));
    assert_is_acme_big(load_table("linux", "arm64/acme/big", NULL));
    assert_contains(load_error("linux", "big", "arm64"), "any of: acme/big, other/big");
    assert_contains(load_error("linux", "mall", "arm64"), "the nearest are: acme/small");
    assert_contains(load_error("linux", "z80", "arm64"), "are: acme/big, acme/small, other/big");
    assert_contains(load_error(ARM "/acme/big", "monaka", "arm64"), "there are: acme/big");
}

static void another_architecture_is_refused(void **state)
{
    (void)state;
    assert_contains(load_error("linux", "five", "arm64"), "acme/five is a table for riscv");
    assert_contains(load_error(RISCV "/acme/five", NULL, "arm64"), "one for arm64 is needed");
    assert_contains(load_error(RISCV, NULL, "arm64"), "for riscv");
    assert_contains(load_error(ARCH "/powerpc/lake", NULL, NULL), "for powerpc");
}

static void an_arm_row_serves_its_revision_and_later_ones(void **state)
{
    struct table_set set = load_set("linux", NULL, "arm64");

    (void)state;
    for (unsigned version = 0; version <= 0xff; version++) {
        const char *head = text_format("0x0000000041%xfd0", version / 16);

        assert_string_equal(table_for_id(set, text_format("%s3%x", head, version % 16)),
                            version >= 0x22 ? "acme/big" : "acme/small");
        assert_string_equal(table_for_id(set, text_format("%s4%x", head, version % 16)),
                            version == 0xff ? "acme/small" : "none");
    }
    assert_string_equal(table_for_id(set, "0x00000000420fd030"), "none");
}

static void a_mapfile_from_a_spreadsheet_is_read(void **state)
{
    (void)state;
    scratch_write(RISCV "/mapfile.csv",
                  "\xef\xbb\xbf'0X1-0xA-0x0'; v1 ;acme/five/;Core\r\n;;;\r\n");
    assert_string_equal(table_for_id(load_set(RISCV, NULL, NULL), "0x1-0xa-0x0"), "acme/five");
}

static void intels_rows_tell_types_of_core_apart(void **state)
{
    static const char *const cases[][2] = {
        {"GenuineIntel-6-C5-2-core3", "big"},   {"GenuineIntel-6-C5-2", "big"},
        {"GenuineIntel-6-C5-2-atom3", "small"}, {"GenuineIntel-6-C5-2-atom2", "least"},
        {"GenuineIntel-6-C5-2-atom4", "none"},
    };

    (void)state;
    scratch_write("intel/mapfile.csv", "GenuineIntel-6-C5,V1,/A/big_core.json,hybridcore,0x40,0x3\n"
                                       "GenuineIntel-6-C5,V1,/A/small.json,hybridcore,0x20,0x3\n"
                                       "GenuineIntel-6-C5,V1,/A/least.json,hybridcore,0x20,0x2\n");
    scratch_write("intel/A/big_core.json", "[{'EventName': 'A', 'EventCode': '0x3c'}]");
    scratch_write("intel/A/small.json", "[{'EventName': 'A', 'EventCode': '0x3c'}]");
    scratch_write("intel/A/least.json", "[{'EventName': 'A', 'EventCode': '0x3c'}]");
    for (size_t index = 0; index < COUNT_OF(cases); index++)
        assert_string_equal(table_for_id(load_set("intel", NULL, NULL), cases[index][0]),
                            cases[index][1]);
}

static void a_bad_row_gives_file_line_and_cause(void **state)
{
    static const char *const cases[][3] = {
        {ARM, "0x410fd030,v1,acme/big", "4 columns"},
        {ARM, "410fd030,v1,acme/big,core", "MIDR_EL1"},
        {ARM, "0x410fd030,v1,acme/big,cpu", "core or uncore"},
        {ARM, "0x410fd030,v1,acme/absent,core", "no JSON files"},
        {RISCV, "0x1-0x(2-0x3,v1,acme/five,core", "not closed"},
        {RISCV, "0x410fd030,v1,acme/five,core", "MARCHID"},
    };

    (void)state;
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        scratch_write(text_format("%s/mapfile.csv", cases[index][0]),
                      text_format("#\n\n%s\n", cases[index][1]));
        assert_contains(load_error(cases[index][0], NULL, NULL), "/mapfile.csv:3: ");
        assert_contains(load_error(cases[index][0], NULL, NULL), cases[index][2]);
    }
}

static void a_tree_may_be_renamed_or_lack_its_mapfile(void **state)
{
    (void)state;
    assert_int_equal(rename(RISCV, "copy"), 0);
    assert_string_equal(load_set("copy", NULL, NULL).tables.items[0].arch, "riscv");

    assert_int_equal(unlink(ARM "/mapfile.csv"), 0);
    assert_is_acme_big(load_table("linux", "acme/big", NULL));
    assert_contains(load_error("linux", NULL, "arm64"), "name one with --cpu");
}

static void a_path_without_tables_is_refused(void **state)
{
    (void)state;
    assert_contains(load_error("absent", NULL, NULL), "absent: No such file");
    assert_contains(load_error("linux/arch", NULL, NULL), "linux/arch: holds no table");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TREE_TEST(any_level_of_the_tree_serves),
        TREE_TEST(a_folder_or_file_finds_its_tree),
        TREE_TEST(a_reference_inherits_what_it_does_not_give),
        TREE_TEST(outside_a_tree_the_built_in_root_files_serve),
        TREE_TEST(names_are_forgiving_but_never_guessed),
        TREE_TEST(another_architecture_is_refused),
        TREE_TEST(an_arm_row_serves_its_revision_and_later_ones),
        TREE_TEST(a_mapfile_from_a_spreadsheet_is_read),
        SCRATCH_TEST(intels_rows_tell_types_of_core_apart),
        TREE_TEST(a_bad_row_gives_file_line_and_cause),
        TREE_TEST(a_tree_may_be_renamed_or_lack_its_mapfile),
        TREE_TEST(a_path_without_tables_is_refused),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
