#include "pmu/arm/edge32.h"

.macro enter
.endm

.macro enable
    mcr p15, 0, r0, c9, c12, 1 /* PMCNTENSET */
    isb
.endm

.macro disable
    mcr p15, 0, r0, c9, c12, 2 /* PMCNTENCLR */
    isb
.endm

.macro sample register
    isb
    mrc p15, 0, \register, c9, c13, 2 /* PMXEVCNTR */
    isb
.endm

    edge_sequences
