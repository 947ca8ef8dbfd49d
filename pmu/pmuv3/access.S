/* Reaches a counter's registers by number, at the same cost for each. */

#define ENTRY_SHIFT 4

/* With anything between the two, a prediction could decide how much of that is counted. */
.macro read stem, number
    .p2align ENTRY_SHIFT
    isb
    mrs x0, \stem\number\()_el0
    ret
.endm

.macro write stem, number
    .p2align ENTRY_SHIFT
    msr \stem\number\()_el0, x1
    ret
.endm

.macro accessor name, access, stem, last
    .section .text.\name, "ax"
    .globl \name
    .type \name, %function
\name:
    and w0, w0, #31
    adr x2, 1f
    add x2, x2, x0, lsl #ENTRY_SHIFT
    br x2
    .p2align ENTRY_SHIFT
1:
    .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30
    \access \stem, \n
    .endr
    \access \last
.endm

accessor armpmu_read_counter, read, pmevcntr, pmccntr
accessor armpmu_write_counter, write, pmevcntr, pmccntr
accessor armpmu_read_type, read, pmevtyper, pmccfiltr
accessor armpmu_write_type, write, pmevtyper, pmccfiltr
