/* A core other than the boot core, in its copy of the image. */
#include "arch/arch.h"
#include "boot/mailbox.h"
#include "boot/memory.h"
#include "tests/target/cores/cores.h"

/* It returns only once the text is out, so that no printing overlaps a measurement. */
static void print(const char *text, size_t length)
{
    mailbox.text = text;
    mailbox.length = length;
    mailbox_exchange(&mailbox, SIDE_FOLLOWER, MESSAGE_PRINT);
}

static void send_errand(struct errand *errand)
{
    mailbox.errand = *errand;
    errand->looks = mailbox_exchange(&mailbox, SIDE_FOLLOWER, MESSAGE_ERRAND);
    errand->core = mailbox.errand.core;
}

const struct boot_board *cores_board(uintptr_t *loader_tree)
{
    static const struct console_driver console = {.write = print};
    static struct boot_board board;

    if (!mailbox.is_copy)
        return NULL;
    board = mailbox.board;
    board.console = &console;
    *loader_tree = mailbox.tree;
    return &board;
}

/* The boot core is not asleep yet, so this rings no bell. If it has given up, no answer comes. */
static void arrive(const struct platform *platform)
{
    mailbox.scratch = (struct fdt_range){(uintptr_t)platform->scratch, platform->scratch_size};
    arch_device_barrier();
    mailbox.move = SIDE_LEADER;
    mailbox_await(&mailbox, SIDE_FOLLOWER);
}

void cores_follow(struct platform *platform, const struct fdt *tree,
                  void (*prepare)(struct platform *platform))
{
    platform->core = mailbox.number;
    platform->send_errand = send_errand;
    platform->geometry = memory_geometry_of(tree, mailbox.cores[SIDE_FOLLOWER].node);
    for (arrive(platform);; mailbox_exchange(&mailbox, SIDE_FOLLOWER, MESSAGE_DONE)) {
        if (mailbox.message == MESSAGE_WORK) {
            cores_work(mailbox.errand.kernel, mailbox.errand.passes);
            continue;
        }
        platform->scratch = (uint8_t *)(uintptr_t)mailbox.scratch.base;
        platform->scratch_size = (size_t)mailbox.scratch.size;
        platform->neighbour_count = mailbox.neighbour_count;
        prepare(platform);
        mailbox.sequence = cores_take_turn(platform, mailbox.sequence);
    }
}
