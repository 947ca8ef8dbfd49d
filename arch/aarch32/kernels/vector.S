/* Floating point and Advanced SIMD. */
#include "arch/arm32/kernel.h"

.macro ONES
    BEGIN
    vmov.f32 s0, #1.0
    vmov.f64 d1, #1.0
.endm

KERNEL fp_single, "for=instructions,fp_singles,fp_doubles,simd_instructions instructions=10 fp_adds=4 fp_multiplies=4 fp_singles=8 single_flops=8 arithmetic=1 branches=1 taken=1 base=0", KERNEL_NEEDS_FP
    ONES
    BODY 4, "vadd.f32 s8, s0, s0", "vmul.f32 s10, s0, s0"

KERNEL fp_double, "for=fp_singles,fp_doubles instructions=8 fp_adds=3 fp_multiplies=3 fp_doubles=6 double_flops=6 arithmetic=1 branches=1 taken=1 base=0", KERNEL_NEEDS_FP
    ONES
    BODY 3, "vadd.f64 d4, d1, d1", "vmul.f64 d5, d1, d1"

KERNEL fp_load, "for=loads,fp_loads instructions=6 loads=4 fp_loads=4 arithmetic=1 branches=1 taken=1 base=0", KERNEL_NEEDS_FP
    BEGIN
    BODY 2, "vldr s0, [memory]", "vldr d1, [memory, #72]"

KERNEL fp_store, "for=stores,fp_stores instructions=6 stores=4 fp_stores=4 arithmetic=1 branches=1 taken=1 base=0", KERNEL_NEEDS_FP
    BEGIN
    BODY 2, "vstr s0, [memory]", "vstr d1, [memory, #72]"

KERNEL simd_integer, "for=instructions,simd_instructions,simd_integers,fp_singles instructions=10 simd_instructions=8 simd_integers=8 arithmetic=1 branches=1 taken=1 base=0", KERNEL_NEEDS_SIMD
    BEGIN
    BODY 4, "vadd.i32 q2, q0, q1", "vsub.i16 q3, q0, q1"
