/*
 * The other cores. Each runs a copy of the image that the boot core makes for it, and so has its
 * own variables, stack, trap handlers and page tables.
 */
#pragma once

#include "boot/boot.h"
#include "tests/target/platform.h"

struct core {
    uint64_t id;    /* MPIDR_EL1's affinity, a hart id or an APIC id */
    uintptr_t bell; /* for a driver's own use in ring() */
    fdt_node node;
    bool enabled;
};

/* What an ISA does about cores. */
struct core_driver {
    /* Optional, where no device tree lists them: fills in up to `limit`, and returns how many. */
    uint32_t (*list)(struct core *cores, uint32_t limit);
    uint64_t (*own_id)(void);

    /* Optional: sets the core's bell. Returns NULL, or why the core cannot be woken. */
    const char *(*find_bell)(const struct fdt *tree, struct core *core);

    /* Sends the core to boot_main() in a copy of the image. Returns NULL, or why it cannot. */
    const char *(*start)(const struct fdt *tree, const struct core *core, struct fdt_range copy);

    /* Lets about a millisecond pass. */
    void (*nap)(const struct fdt *tree, const struct core *self);

    /* Sleeps until this core's bell may have been rung. False means that it surely was not. */
    bool (*sleep)(const struct core *self);
    void (*ring)(const struct core *core);
};

/* NULL where the image cannot start cores. */
extern const struct core_driver *const boot_core_driver;

/* Where an object or a function of this image is in a copy. */
static inline uintptr_t cores_in_copy(struct fdt_range copy, uintptr_t address)
{
    return (uintptr_t)copy.base + (address - (uintptr_t)image_start);
}

/* On the boot core: runs the suite on all the cores that the plan chooses. */
void cores_lead(struct platform *platform, const struct fdt *given, bool has_other_cores);

/* What a copy has in place of a loader's word, or NULL on the boot core. */
const struct boot_board *cores_board(uintptr_t *loader_tree);

/* On another core: does as the boot core says. `prepare` runs just before this core's turn. */
_Noreturn void cores_follow(struct platform *platform, const struct fdt *tree,
                            void (*prepare)(struct platform *platform));
