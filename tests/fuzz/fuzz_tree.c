/* Device trees, and all that an image asks of one. */
#include <endian.h>
#include <string.h>

#include "boot/memory.h"
#include "host/plan/device_tree.h"
#include "tests/fuzz/fuzz.h"

#define HEADER_SIZE 40

/* Where QEMU's boards load an image. */
static const struct fdt_range images[] = {{0x40200000, 0x30000}, {0x80200000, 0x30000}};

static void visit_nodes(const struct fdt *tree)
{
    struct fdt_range range;

    for (fdt_node node = FDT_ROOT; node != FDT_NONE; node = fdt_next(tree, node)) {
        FUZZ_ASSERT(fdt_parent(tree, node) < node);
        fdt_reg(tree, node, 0, &range);
        fdt_lists(tree, node, "compatible", "arm,pl011");
    }
}

static void find_memory(const struct fdt *tree, struct fdt_range image)
{
    struct boot_memory memory = memory_find(tree, image);
    uint64_t offset = memory.scratch.base - memory.bank.base;

    FUZZ_ASSERT(!memory.scratch.size ||
                (memory.scratch.base >= image.base + image.size && offset < memory.bank.size &&
                 memory.scratch.size <= memory.bank.size - offset));
}

/* What the host packs, an image must be able to read. */
static void pack(struct bytes input)
{
    struct bytes packed;
    struct fdt tree;

    if (device_tree_read(fuzz_write("board.dtb", input), &packed, &(struct error){0}))
        FUZZ_ASSERT(fdt_open(&tree, packed.data));
}

void fuzz(struct bytes input)
{
    uint32_t size = htobe32((uint32_t)input.size);
    struct fdt tree;

    pack(input);
    if (input.size < HEADER_SIZE)
        return;

    /* Nothing but the header tells an image how large a tree is, so make that true. */
    uint8_t *blob = memory_resize(input.data, input.size);
    memcpy(blob + sizeof(uint32_t), &size, sizeof(size));
    if (fdt_open(&tree, blob))
        visit_nodes(&tree);

    fdt_find_path(&tree, fdt_string(&tree, fdt_find_path(&tree, "/chosen"), "stdout-path"));
    memory_geometry(&tree);
    for (size_t index = 0; index < COUNT_OF(images); index++)
        find_memory(&tree, images[index]);
}
