/* How the boot core and one other talk. Only the one whose move it is touches the mailbox. */
#pragma once

#include "boot/cores.h"

enum message {
    MESSAGE_TAKE_TURN, /* from the boot core */
    MESSAGE_WORK,
    MESSAGE_GO_ON,
    MESSAGE_PRINT, /* to it */
    MESSAGE_ERRAND,
    MESSAGE_DONE
};

enum side {
    SIDE_FOLLOWER,
    SIDE_LEADER
};

/* It lies in the follower's copy of the image, in cache lines of its own. */
struct __attribute__((aligned(256))) mailbox {
    volatile enum side move;
    enum message message;

    /* Set before the follower starts. */
    bool is_copy;
    struct core cores[2]; /* by side */
    uint32_t number;
    struct boot_board board;
    uintptr_t tree;

    /* What messages carry. */
    struct fdt_range scratch;
    uint32_t neighbour_count;
    uint32_t sequence;
    struct errand errand;
    const char *text;
    size_t length;
};

/* This image's own. On the boot core it only marks the place. */
extern struct mailbox mailbox;

/* Sleeps until it is `own` side's move. Returns how often it looked. */
uint32_t mailbox_await(const struct mailbox *box, enum side own);

/* Sends a message, and awaits the answer. */
uint32_t mailbox_exchange(struct mailbox *box, enum side own, enum message message);
