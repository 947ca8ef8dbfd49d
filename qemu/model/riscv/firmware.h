/* What comes before the image, and beneath it: the device tree, and a stand-in for the SBI. */
#pragma once

#include "qemu/model/riscv/hart.h"

enum sbi_error {
    SBI_SUCCESS = 0,
    SBI_FAILED = -1,
    SBI_NOT_SUPPORTED = -2,
    SBI_INVALID_PARAM = -3,
    SBI_INVALID_ADDRESS = -5,
    SBI_ALREADY_STARTED = -7,
    SBI_ALREADY_STOPPED = -8,
    SBI_NO_SHMEM = -9
};

struct sbi_call {
    uint64_t function;
    uint64_t arguments[6];
    uint64_t value; /* the answer */
};

/* Hooks the image's first instruction, and its calls. */
void firmware_watch(struct instruction *instruction);

/* Real firmware takes some exceptions itself, and counts them, before S-mode sees them. */
void firmware_pass_trap_on(uint64_t cause);

/* Whether S-mode may hand this physical memory to the firmware. */
bool firmware_can_share(uint64_t low, uint64_t high, uint64_t size);

/* Adds the caches and the PMU to the tree at `address`, and returns the end of the RAM. */
uint64_t tree_describe(uint64_t address);
