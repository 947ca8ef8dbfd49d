/*
 * Kernels: assembly loops whose content is known. docs/kernels.md says how to write one.
 * This header serves C and assembly.
 */
#pragma once

/* What a kernel needs, to be ORed. Bits 8 and up are each ISA's own, in its kernel.h. */
#define KERNEL_NEEDS_PRIVILEGE   0x1 /* it runs only in the mode that the image started in */
#define KERNEL_NEEDS_LOWER_MODES 0x2 /* its loop runs below that mode, so --mode leaves it out */
#define KERNEL_NEEDS_FIRMWARE    0x4 /* it runs a higher mode's code, so its cycles are not taken */
#define KERNEL_NEEDS_CODE_IN_RAM 0x8 /* it runs code that was written to the kernels' memory */
#define KERNEL_NEEDS_TIMER       0x10 /* it takes the interrupt of the alarm's timer */
#define KERNEL_NEEDS_PLANNING    0x20 /* it runs only where the plan names it, and in no search */

#define KERNEL_LACKS_PRIVILEGE "it needs privilege"

/* Every kernel gets at least this much memory, aligned to it. */
#ifndef KERNEL_MEMORY_MIN
#define KERNEL_MEMORY_MIN 4096
#endif

#ifdef __ASSEMBLER__
/* clang-format off */

/* From here to a symbol. An ISA whose assembler has another way to say so defines it first. */
#ifndef KERNEL_DISTANCE
#define KERNEL_DISTANCE(symbol) symbol - .
#endif

/*
 * Opens the kernel `name`: a function of (passes, memory, argument) under the C calling
 * convention, with passes >= 1. `memory` is in bytes; `longest` caps the passes, or is 0.
 */
.macro KERNEL name, signature, needs=0, memory=0, prepare=0, longest=0
    .pushsection .catalogue.\name, "a"
.Ltext_\name:
    .asciz "\name \signature"
    .popsection
    .pushsection .kernels.\name, "a"
    .balign 4
    .4byte KERNEL_DISTANCE(.Ltext_\name)
    .4byte KERNEL_DISTANCE(kernel_\name)
    .ifc \prepare, 0
    .4byte 0
    .else
    .4byte KERNEL_DISTANCE(\prepare)
    .endif
    .4byte \needs, \memory, \longest
    .popsection
#ifdef IMAGE_IS_SMALL
    .section .text.kernel_\name, "ax"
#else
    .text
#endif
    .balign 16
    .globl kernel_\name
    .type kernel_\name, %function
kernel_\name:
.endm

/* Opens the one function of an ISA that calls generated kernels. Its entry follows the others. */
.macro HARNESS needs, memory, prepare
    .pushsection .harness, "a"
    .balign 4
    .4byte 0
    .4byte KERNEL_DISTANCE(kernel_harness)
    .4byte KERNEL_DISTANCE(\prepare)
    .4byte \needs, \memory, 0
    .popsection
    .text
    .balign 16
    .globl kernel_harness
    .type kernel_harness, %function
kernel_harness:
.endm

/* clang-format on */
#else

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Sizes in bytes. Zero is unknown or absent, and kernels that need the value are left out. */
struct kernel_geometry {
    uint32_t line;
    uint32_t l1i;
    uint32_t l1d;
    uint32_t l2;
    uint32_t l3;
    uint32_t tlb_entries; /* an upper limit, over all levels */
    bool scattered;       /* the kernels' memory may lie in small pages, each anywhere in RAM */
};

/* The loop of a generated kernel, which lies in the scratch memory. */
struct kernel_code {
    const uint8_t *start;
    uint32_t size;
    uint32_t needs;
};

/* One object serves the whole run. */
struct kernel_setup {
    uint8_t *memory;
    size_t memory_size;
    struct kernel_geometry geometry;
    uint32_t passes;              /* of the call that comes next */
    bool fresh;                   /* another kernel has had the memory since this one last did */
    bool holds_code;              /* for `prepare` to set when it writes code to the memory */
    bool may_hold_code;           /* another core's, and it is safe to read before it is written */
    bool stays_ready;             /* for `prepare` to set if it need not run until `fresh` again */
    uintptr_t argument;           /* for `prepare` to set: the kernel's third argument */
    struct kernel_code generated; /* what the harness is to call */
    const char *slow_memory;      /* the target's fact of that name, or "" */
    uint8_t *spare;               /* what is left for layouts that last: see arch/layout.h */
    size_t spare_size;
};

/* Runs before each call, outside the measurement. Returns NULL, or why the kernel cannot run. */
typedef const char *kernel_prepare(struct kernel_setup *setup);

/* As KERNEL lays it out. Offsets count from their own field, so they need no relocation. */
struct kernel {
    int32_t text;    /* "NAME SIGNATURE"; 0 in the harness */
    int32_t code;    /* the loop */
    int32_t prepare; /* 0: none */
    uint32_t needs;
    uint32_t memory;
    uint32_t longest;
};

/*
 * Each ISA's kernels come with these two. The first turns on the units that kernels use, for
 * every reachable mode, and returns the needs that this core meets. The second fills in what
 * ID registers say, where a field is still zero.
 */
uint32_t kernel_enable_features(void);
void kernel_read_geometry(struct kernel_geometry *geometry);

#endif
