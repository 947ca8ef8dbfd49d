/* System registers, exceptions and conditional execution. */
#include "arch/aarch32/mode.h"
#include "arch/arm32/kernel.h"

#define EVERY_EVENT_COUNTER 0x7fffffff

.macro INCREMENT
    mcr p15, 0, r3, c9, c12, 4 /* PMSWINC */
.endm

KERNEL increment_dense, "for=software_increments instructions=6 software_increments=4 system_accesses=4 arithmetic=1 branches=1 taken=1 base=0", KERNEL_NEEDS_PRIVILEGE
    BEGIN
    CONSTANT r3, EVERY_EVENT_COUNTER
    BODY 4, INCREMENT

KERNEL increment_spaced, "for=software_increments instructions=10 software_increments=2 system_accesses=2 arithmetic=7 branches=1 taken=1 base=0", KERNEL_NEEDS_PRIVILEGE
    BEGIN
    CONSTANT r3, EVERY_EVENT_COUNTER
    BODY 2, INCREMENT, SPACE

KERNEL increment_none, "for=software_increments instructions=6 system_accesses=4 arithmetic=1 branches=1 taken=1 base=0", KERNEL_NEEDS_PRIVILEGE
    BEGIN
    mov r3, #0
    BODY 4, INCREMENT

/*
 * Writes a register's own value back. Of two writes with no ISB between them, the first need not
 * be counted.
 */
.macro REWRITE count, crn, opc2
    BEGIN
    mrc p15, 0, r3, \crn, c0, \opc2
    BODY \count, "mcr p15, 0, r3, \crn, c0, \opc2", "isb"
.endm

KERNEL system_write, "for=system_accesses,context_writes,table_base_writes instructions=6 system_accesses=2 instruction_barriers=2 arithmetic=1 branches=1 taken=1 base=0"
    REWRITE 2, c13, 2 /* TPIDRURW */

KERNEL context_write, "for=context_writes,table_base_writes instructions=8 context_writes=3 system_accesses=3 instruction_barriers=3 arithmetic=1 branches=1 taken=1 base=0", KERNEL_NEEDS_PRIVILEGE
    REWRITE 3, c13, 1 /* CONTEXTIDR */

KERNEL ttbr0_write, "for=table_base_writes,context_writes instructions=6 table_base_writes=2 system_accesses=2 instruction_barriers=2 arithmetic=1 branches=1 taken=1 base=0", KERNEL_NEEDS_PRIVILEGE | KERNEL_NEEDS_MMU
    REWRITE 2, c2, 0

/* An access that fails its condition retires, but is no load or store. */
KERNEL access_skipped, "for=instructions,loads,stores instructions=10 arithmetic=1 branches=1 taken=1 base=0"
    BEGIN
    BODY 4, "ldreq r3, [memory]", "streq r0, [memory, #72]"

/*
 * `argument` is the vectors' list of handlers. Each vector is a load of the PC. A core may or may
 * not count the instruction that traps, hence the ranges.
 */
.macro TRAPS vector, instruction
    mov r12, lr
    ldr r1, [argument, #\vector]
    adr r3, .Lhandler
    str r3, [argument, #\vector]
    LOOP
    TIMES 2, "\instruction"
    AGAIN
    str r1, [argument, #\vector]
    mov lr, r12
    bx lr
.endm

KERNEL exception_svc, "for=instructions,exceptions,exception_returns,supervisor_calls,undefined_instructions instructions=6..8 exceptions=2 exception_returns=2 supervisor_calls=2 loads=2 indirect_jumps=2 arithmetic=1 branches=1 taken=1 base=0", KERNEL_NEEDS_PRIVILEGE, prepare=prepare_vectors
    TRAPS VECTOR_SVC, "svc #0"

KERNEL exception_undefined, "for=exceptions,undefined_instructions,supervisor_calls instructions=6..8 exceptions=2 exception_returns=2 undefined_instructions=2 loads=2 indirect_jumps=2 arithmetic=1 branches=1 taken=1 base=0", KERNEL_NEEDS_PRIVILEGE, prepare=prepare_vectors
    TRAPS VECTOR_UNDEFINED, "udf #1"

.Lhandler:
    movs pc, lr
