/* The device tree's riscv,pmu node, which firmware trusts, against the counters that exist. */
#include "tests/target/hpm/support.h"

/* Rows past these go unchecked. They are on the stack, since a simulator is slow to clear more. */
#define CELLS_MAX 240

/* The counters in the last cell of each row. */
static uint32_t named_in(const struct check *check, const char *table, uint32_t row_cells)
{
    uint32_t cells[CELLS_MAX];
    uint32_t count = check->platform->tree_cells("riscv,pmu", table, cells, CELLS_MAX);
    uint32_t named = 0;

    for (uint32_t end = row_cells; end <= count && end <= CELLS_MAX; end += row_cells)
        named |= cells[end - 1];
    return named;
}

/* Each counter that the first 48 rows of each table name is there, and is not read-only zero. */
CHECK(tree_counters, "tree-counters", "riscv,pmu device tree binding", CHECK_ONCE)
{
    uint32_t named = named_in(check, "riscv,event-to-mhpmcounters", 3) |
                     named_in(check, "riscv,raw-event-to-mhpmcounters", 5);

    if (named)
        expect_equal("counters-missing", 0, named & ~hpm_features.present);
    else
        check_skip("no riscv,pmu tables");
}
