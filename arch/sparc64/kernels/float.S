/* Floating point, on operands that never need software's help. */
#include "arch/sparc64/kernels/forms.h"

.macro FLOAT name, quantity, instruction
    DENSE \name, \quantity, "\quantity=4", "\instruction", set_up=SET_UP_FLOAT
.endm

FORMS fp_add, "instructions,fp_adds", "fp_adds=4", "faddd %f0, %f0, %f4", set_up=SET_UP_FLOAT
FLOAT fp_add_single, fp_adds, "fadds %f2, %f2, %f4"
FLOAT fp_multiply, fp_multiplies, "fmuld %f0, %f0, %f4"
FLOAT fp_divide, fp_divides, "fdivd %f0, %f0, %f4"
FLOAT fp_root, fp_roots, "fsqrtd %f0, %f4"
FLOAT fp_convert, fp_conversions, "fdtos %f0, %f4"
FLOAT fp_move, fp_others, "fmovd %f0, %f4"
DENSE fp_compare, fp_compares, "fp_others=4 fp_compares=4", "fcmpd %f0, %f0", set_up=SET_UP_FLOAT

FORMS fp_fma, "fp_fmas", "fp_fmas=4", "fmaddd %f0, %f0, %f0, %f4", KERNEL_NEEDS_FMA, SET_UP_FLOAT
