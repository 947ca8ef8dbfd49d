/* What moves each of the DWT's counters, and the PMU's software increment. */
#include "arch/arm32/kernel.h"
#include "arch/cortex-m/system.h"

#define PMU_SWINC           0xe0003ca0
#define EVERY_EVENT_COUNTER 0x7fffffff

#define SYST_RVR_OFFSET 4
#define SYST_CVR_OFFSET 8
#define SYST_CSR_RUN    7 /* ENABLE, TICKINT and CLKSOURCE */
#define ICSR_PENDSTCLR  0x02000000
#define SLEEP_CYCLES    24

/* The Private Peripheral Bus is slower than a pipeline can hide, even where the RAM is not. */
KERNEL load_device, "for=loads,slow_accesses instructions=5 loads=3 arithmetic=1 branches=1 taken=1 base=0 slow_accesses=3 stress=0"
    CONSTANT r2, CPUID
    LOOP
    TIMES 3, "ldr r3, [r2]"
    AGAIN
    bx lr

KERNEL load_multiple, "for=instructions,loads,slow_accesses instructions=4 loads=2 arithmetic=1 branches=1 taken=1 base=0 slow_accesses=2 stress=0"
    BEGIN
    BODY 2, "ldm memory, {r2-r7, r12}"

/* A Cortex-M3 or M4 folds an IT that follows a 16-bit instruction. Larger cores issue pairs. */
KERNEL folded_it, "for=instructions,foldable instructions=14 arithmetic=9 branches=1 taken=1 base=0 foldable=4 stress=0"
    BEGIN
    BODY 4, "cmp passes, #0", "it ne", "movne r3, r1"

/* A load that fails its condition retires, but is no load. */
KERNEL load_skipped, "for=instructions,loads instructions=7 arithmetic=1 branches=1 taken=1 base=0"
    BEGIN
    LOOP
    itttt eq
    TIMES 4, "ldreq r3, [memory]"
    AGAIN
    DONE

/* A core may or may not count the SVC, and take the handler's BX for a return from a call. */
KERNEL exception_svc, "for=instructions,exceptions,exception_returns,supervisor_calls instructions=3..4 exceptions=1 exception_returns=1 supervisor_calls=1 returns=0..1 arithmetic=1 branches=1 taken=1 base=0 sleeps=0"
    LOOP
    svc #0
    AGAIN
    bx lr

    .globl exception_handler
    .type exception_handler, %function
exception_handler:
    bx lr

/* SysTick ends each sleep, but is masked, so no exception is taken. */
KERNEL sleep, "for=sleeps instructions=4 stores=1 arithmetic=1 branches=1 taken=1 base=0 sleeps=1"
    cpsid i
    CONSTANT r1, SYST_CSR
    movs r3, #SLEEP_CYCLES - 1
    str r3, [r1, #SYST_RVR_OFFSET]
    str r3, [r1, #SYST_CVR_OFFSET]
    movs r3, #SYST_CSR_RUN
    str r3, [r1]
    mov r2, #ICSR_PENDSTCLR
    LOOP
    str r2, [r1, #ICSR - SYST_CSR]
    wfi
    AGAIN
    str passes, [r1]
    str r2, [r1, #ICSR - SYST_CSR]
    dsb
    cpsie i
    bx lr

.macro INCREMENTING bits
    BEGIN
    CONSTANT r3, PMU_SWINC
    CONSTANT r4, \bits
.endm

KERNEL increment_dense, "for=software_increments instructions=6 software_increments=4 stores=4 arithmetic=1 branches=1 taken=1 base=0", KERNEL_NEEDS_V8P1M
    INCREMENTING EVERY_EVENT_COUNTER
    BODY 4, "str r4, [r3]"

KERNEL increment_spaced, "for=software_increments instructions=10 software_increments=2 stores=2 arithmetic=7 branches=1 taken=1 base=0", KERNEL_NEEDS_V8P1M
    INCREMENTING EVERY_EVENT_COUNTER
    BODY 2, "str r4, [r3]", SPACE

KERNEL increment_none, "for=software_increments instructions=6 stores=4 arithmetic=1 branches=1 taken=1 base=0", KERNEL_NEEDS_V8P1M
    INCREMENTING 0
    BODY 4, "str r4, [r3]"
