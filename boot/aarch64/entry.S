/*
 * Linux's arm64 boot protocol, and a bare start at EL3: translation is off, the image has been
 * cleaned to memory, and x0 may point to a device tree.
 */
#include "wire/image.h"

#define CURRENT_EL3          0xc
#define MPIDR_AFF3           0xff00000000
#define MPIDR_AFF2_TO0       0xffffff
#define IMAGE_PAGES_4K       0x2
#define IMAGE_PLACE_ANYWHERE 0x8

.macro address register, symbol
    adrp \register, \symbol
    add \register, \register, :lo12:\symbol
.endm

    .section .entry, "ax"
    b start
    .4byte 0
    .8byte 0 /* text_offset */
    .globl image_size
image_size:
    .4byte image_end - . + 16, 0 /* `pmuvet pack` adds the plan */
    .8byte IMAGE_PAGES_4K | IMAGE_PLACE_ANYWHERE
    .8byte 0, 0, 0
    .ascii "ARM\x64"
    .4byte 0

    .ascii IMAGE_BLOCK_MARKER
    .4byte image_constants - . + IMAGE_BLOCK_HEADER + IMAGE_BLOCK_START, 0, 0

    /* Where another core starts, in its own copy of the image. */
    .globl entry_of_follower
entry_of_follower:
    msr daifset, #0xf
    msr spsel, #1
    b 1f

start:
    msr daifset, #0xf
    msr spsel, #1
    mov x19, x0

    /* Every core leaves reset at EL3. Below it, the loader starts just one, of its choice. */
    mrs x0, currentel
    cmp x0, #CURRENT_EL3
    b.ne 1f
    mrs x0, mpidr_el1
    tst x0, #MPIDR_AFF3
    b.ne park
    tst x0, #MPIDR_AFF2_TO0
    b.ne park
1:  bl level_reset_control
    bl expand_image

    /* The image is linked at 0, and each relocation is R_AARCH64_RELATIVE. */
    adr x0, image_start
    address x1, image_relocations
    address x2, image_relocations_end
    b 3f
2:  ldr x3, [x1], #16
    ldr x4, [x1], #8
    add x4, x4, x0
    str x4, [x0, x3]
3:  cmp x1, x2
    b.lo 2b

    address x1, image_bss
    address x2, image_bss_end
    b 5f
4:  stp xzr, xzr, [x1], #16
5:  cmp x1, x2
    b.lo 4b

    address x0, image_stack_top
    mov sp, x0
    mov x29, #0
    bl level_set_up
    mov x0, x19
    b boot_main

park:
    wfi
    b park
