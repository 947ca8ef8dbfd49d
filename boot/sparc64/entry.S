/* From the first instruction to C, and calls back into the firmware. */
#include "arch/sparc64/function.h"
#include "arch/sparc64/registers.h"

#define R_SPARC_RELATIVE 22
#define RELA_TYPE        15
#define RELA_ADDEND      16
#define RELA_SIZE        24

/* A frame is large here, and the firmware may use its client's stack. */
#define STACK_SIZE 0x10000

/* OpenBoot leaves the client interface's entry in %o4. The file holds its BSS, as zeros. */
FUNCTION boot_entry
    mov %o4, %l0
    flushw
    wrpr PIL_ALL_MASKED, %pil
    wrpr PSTATE_HOME, %pstate
    call settle
     nop
    call boot_move
     mov %l0, %o0

    /* On in the copy, which is that far away. */
1:  rd %pc, %g1
    add %g1, %o0, %g1
    jmp %g1 + (2f - 1b)
     nop
2:  call settle
     nop
    call boot_run
     nop
END boot_entry

/* Relocates the copy of the image that it runs in, and takes that copy's stack. */
settle:
    mov %o7, %o5
    ADDRESS image_start, %o0
    ADDRESS image_relocations, %o1
    ADDRESS image_relocations_end, %o2
    ADDRESS stack_top - STACK_BIAS - FRAME_MIN, %o3
    ba,pt %xcc, 3f
     mov %o3, %sp
1:  cmp %o3, R_SPARC_RELATIVE
    bne,pn %xcc, 2f
     ldx [%o1], %o3
    ldx [%o1 + RELA_ADDEND], %o4
    add %o4, %o0, %o4
    stx %o4, [%o0 + %o3]
2:  add %o1, RELA_SIZE, %o1
3:  cmp %o1, %o2
    blu,a,pt %xcc, 1b
     ldub [%o1 + RELA_TYPE], %o3
    jmp %o5 + 8
     nop

/*
 * (cells, entry, trap table). The firmware gets its own trap table back for the call, a window and
 * a frame to spill into, and no interrupts.
 */
FUNCTION openboot_enter
    sub %sp, FRAME_MIN, %sp
    save %sp, -FRAME_MIN, %sp
    rdpr %pstate, %l0
    rdpr %pil, %l1
    rdpr %tba, %l2
    wrpr PSTATE_HOME, %pstate
    wrpr PIL_ALL_MASKED, %pil
    wrpr %i2, %tba
    call %i1
     mov %i0, %o0
    wrpr PSTATE_HOME, %pstate
    mov %l0, %i1
    mov %l1, %i2
    mov %l2, %i3
    restore %o0, 0, %o0
    wrpr %o3, %tba
    wr %g0, FPRS_FEF, %fprs
    wr %g0, 0, %asi
    wrpr WINDOWS - 1, %cleanwin
    wrpr %o2, %pil
    wrpr %o1, %pstate
    retl
     add %sp, FRAME_MIN, %sp
END openboot_enter

    .section .bss
    .balign 16
    .skip STACK_SIZE
stack_top:
