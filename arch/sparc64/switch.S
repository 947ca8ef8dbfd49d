/*
 * Guards and changes of mode. C is built flat, so it lives in one register window, whichever that
 * is. It keeps registers in its frame's save area, so whatever may spill needs a frame of its own.
 */
#include "arch/sparc64/function.h"
#include "arch/sparc64/registers.h"

#define MODE_USER 0 /* ARCH_MODE_USER */

#define LINK_SLOT (STACK_BIAS + FRAME_MIN)
#define RUN_FRAME (FRAME_MIN + 16)

/* What a flat function must keep: the locals, the ins, %sp and %o7. */
.macro EACH_KEPT move
    .set .Loffset, 0
    .irp register, l0, l1, l2, l3, l4, l5, l6, l7, i0, i1, i2, i3, i4, i5, i6, i7, o6, o7
    \move %\register, .Loffset
    .set .Loffset, .Loffset + 8
    .endr
.endm

.macro KEEP register, offset
    stx \register, [%o0 + \offset]
.endm

.macro TAKE_BACK register, offset
    ldx [%o0 + \offset], \register
.endm

FUNCTION guard_call
    EACH_KEPT KEEP
    jmp %o1
     mov %o2, %o0
END guard_call

FUNCTION guard_resume
    EACH_KEPT TAKE_BACK
    ba,a,pt %xcc, trap_take_over
END guard_resume

FUNCTION trap_take_over
    wrpr PSTATE_HOME, %pstate
    wrpr PIL_ALL_MASKED, %pil
    wrpr 0, %canrestore
    wrpr 0, %otherwin
    wrpr WINDOWS - 2, %cansave
    wrpr WINDOWS - 1, %cleanwin
    wr %g0, FPRS_FEF, %fprs
    retl
     wr %g0, 0, %asi
END trap_take_over

FUNCTION arch_run_in
    sub %sp, RUN_FRAME, %sp
    stx %o7, [%sp + LINK_SLOT]
    mov %o0, %g4
    mov %o1, %g5
    mov %o2, %o0
    mov %o3, %o1
    cmp %g4, MODE_USER
    be,pn %icc, 2f
     mov %o4, %o2
    call %g5
     nop
1:  ldx [%sp + LINK_SLOT], %o7
    retl
     add %sp, RUN_FRAME, %sp

    /* No interrupt may come while the trap registers are being set. */
2:  rdpr %pstate, %g1
    wrpr PSTATE_HOME, %pstate
    andn %g1, PSTATE_PRIV, %g1
    sllx %g1, TSTATE_PSTATE_SHIFT, %g1
    rdpr %cwp, %g4
    wrpr 1, %tl
    wrpr %g1, %g4, %tstate
3:  rd %pc, %g1
    add %g1, 4f - 3b, %g1
    wrpr %g1, %tnpc
    done
4:  call %g5
     nop
    ta TRAP_LEAVE_USER_MODE
    ba,a,pt %xcc, 1b
END arch_run_in
