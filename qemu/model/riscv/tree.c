/* Brings QEMU's device tree into line with the model, as a boot loader would. */
#include <libfdt.h>

#include "qemu/model/core/fault.h"
#include "qemu/model/riscv/hpm.h"
#include "qemu/model/riscv/sbi_pmu.h"

#define TREE_SIZE_MAX 65536
#define L2_PHANDLE    0x1000

static uint64_t tree[TREE_SIZE_MAX / sizeof(uint64_t)];

static int checked(int result)
{
    if (result < 0)
        model_abort("cannot change the device tree: %s", fdt_strerror(result));
    return result;
}

static void append(const char *path, const char *name, uint64_t cell)
{
    checked(fdt_appendprop_u32(tree, checked(fdt_path_offset(tree, path)), name, (uint32_t)cell));
}

static void describe_caches(const struct memory_shape *shape)
{
    const char *cpu = "/cpus/cpu@0", *l2 = "/cpus/l2-cache";

    checked(fdt_add_subnode(tree, checked(fdt_path_offset(tree, "/cpus")), "l2-cache"));
    append(l2, "phandle", L2_PHANDLE);
    append(l2, "cache-size", shape->l2);
    append(cpu, "next-level-cache", L2_PHANDLE);
    append(cpu, "d-cache-block-size", shape->line);
    append(cpu, "d-cache-size", shape->l1d);
    append(cpu, "i-cache-size", shape->l1i);
    append(cpu, "d-tlb-size", shape->tlb_entries);
    append(cpu, "i-tlb-size", shape->tlb_entries);
}

static int pmu_node(void)
{
    return checked(fdt_node_offset_by_compatible(tree, -1, "riscv,pmu"));
}

static void append_row(const char *name, const uint64_t *cells, size_t count)
{
    for (size_t index = 0; index < count; index++)
        checked(fdt_appendprop_u32(tree, pmu_node(), name, (uint32_t)cells[index]));
}

static void describe_events(void)
{
    const char *counters = "riscv,event-to-mhpmcounters";
    uint64_t named = fault_is("tree-names-counters") ? fault.amount : sbi_programmable();

    checked(fdt_delprop(tree, pmu_node(), counters));
    for (const struct sbi_event *event = sbi_events; event->index; event++) {
        append_row(counters, (uint64_t[]){event->index, event->index, event->fixed | named}, 3);
        append_row("riscv,event-to-mhpmevent", (uint64_t[]){event->index, 0, event->selector}, 3);
    }

    /* Any selector whose high word is zero. */
    append_row("riscv,raw-event-to-mhpmcounters", (uint64_t[]){0, 0, UINT32_MAX, 0, named}, 5);
}

uint64_t tree_describe(uint64_t address)
{
    emulator_copy(address, tree, sizeof(tree), false);
    checked(fdt_open_into(tree, tree, sizeof(tree)));
    describe_caches(&part->memory);
    describe_events();
    checked(fdt_pack(tree));
    emulator_copy(address, tree, fdt_totalsize(tree), true);

    const fdt64_t *ram = fdt_getprop(tree, checked(fdt_path_offset(tree, "/memory")), "reg", NULL);
    return fdt64_ld(&ram[0]) + fdt64_ld(&ram[1]);
}
