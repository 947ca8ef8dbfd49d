/* What the kernels of this folder name as their `prepare`. */
#pragma once

#include "arch/riscv/kernel.h"

/* Paged kernels step this far, which is more than a TLB entry or a line of PTEs may cover. */
#define PAGED_STRIDE  0x10000
#define PAGED_TOUCHES 2 /* in a pass */
#define PAGED_LONGEST 1024

#define PAGED_MEMORY 0x4000 /* a page of data and up to three tables */

/* Sv39 leaves this address, two gigabytes from the top, unmapped. */
#define PAGED_HOLE (-0x80000000)

#ifndef __ASSEMBLER__

/* The privileged part of kernel_enable_features(). */
void kernel_enable_units(void);

kernel_prepare kernel_prepare_seed, kernel_prepare_pending_timer;

/* `argument` becomes the distance from the RAM to where a test bench shows it with wait states. */
kernel_prepare kernel_prepare_slow_memory;
kernel_prepare kernel_prepare_code_inside_l1, kernel_prepare_code_beyond_l1,
    kernel_prepare_code_beyond_l2;

/* `argument` becomes the address of two words: the satp to use, and where the window begins. */
kernel_prepare kernel_prepare_data_window, kernel_prepare_code_window;

#endif
