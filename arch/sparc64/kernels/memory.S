/* Loads, stores, atomics and prefetches that hit the first-level cache. */
#include "arch/sparc64/kernels/forms.h"

FORMS load, "instructions,loads", "loads=4", "ldx [%o1], %o3"
FORMS store, "instructions,stores", "stores=4", "stx %o1, [%o1]"
DENSE load_float, "loads,fp_adds", "loads=4 fp_loads=4", "ldd [%o1], %f4"
DENSE store_float, "stores,fp_adds", "stores=4 fp_stores=4", "std %f0, [%o1]"

KERNEL load_sizes, "for=loads instructions=9 loads=7 arithmetic=1 branches=1 taken=1 base=0 stress=0"
    LOOP
    .irp load, ldub, ldsb, lduh, ldsh, lduw, ldsw, ldx
    \load [%o1 + 8], %o3
    .endr
    END_KERNEL

KERNEL store_sizes, "for=stores instructions=6 stores=4 arithmetic=1 branches=1 taken=1 base=0 stress=0"
    LOOP
    .irp store, stb, sth, stw, stx
    \store %o1, [%o1 + 8]
    .endr
    END_KERNEL

KERNEL access_in_slot, "for=loads,stores instructions=6 loads=1 stores=1 arithmetic=1 branches=3 taken=1 base=0 stress=0"
    LOOP
    brz,pn %o1, 91f
     ldx [%o1], %o3
    brz,pn %o1, 91f
     stx %o1, [%o1 + 64]
    END_KERNEL

FORMS swap, "instructions,atomics", "atomics=4", "swap [%o1], %o3"
DENSE load_store_byte, "atomics", "atomics=4", "ldstub [%o1], %o3"

/* The memory holds 0, which the first comparand matches and the second does not. */
.macro SET_UP_COMPARE
    stx %g0, [%o1]
    mov 0, %o3
.endm

DENSE compare_equal, "atomics", "atomics=4", "casx [%o1], %g0, %o3", set_up=SET_UP_COMPARE
DENSE compare_unequal, "atomics", "atomics=4", "casx [%o1], %o1, %o3", set_up=SET_UP_COMPARE

FORMS prefetch, "instructions,prefetches", "prefetches=4", "prefetch [%o1], 0"
