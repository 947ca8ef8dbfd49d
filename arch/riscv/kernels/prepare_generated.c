/* Readies the memory, the registers and the interrupt that a generated loop relies on. */
#include "arch/alarm.h"
#include "arch/riscv/kernels/harness.h"
#include "arch/riscv/kernels/prepare.h"

#define PENDING_LOOKS_MAX (UINT32_C(1) << 16)

/* The loop takes the timer's interrupt as often as it allows it, since nothing withdraws that. */
static inline __attribute__((always_inline)) const char *make_timer_pending(void)
{
    if (!(csr_read(CSR_XIP) & MIP_MTIP))
        alarm_lend();
    for (uint32_t looks = 0; looks < PENDING_LOOKS_MAX; looks++)
        if (csr_read(CSR_XIP) & MIP_MTIP)
            return NULL;
    return "the timer raised no interrupt";
}

const char *kernel_prepare_pending_timer(struct kernel_setup *setup)
{
    (void)setup;
    return make_timer_pending();
}

const char *kernel_prepare_generated(struct kernel_setup *setup)
{
    const struct kernel_code *code = &setup->generated;
    bool interrupted = code->needs & KERNEL_NEEDS_TIMER;

    if (setup->fresh) {
        __builtin_memset(setup->memory, 0, HARNESS_STATE);
        *(struct harness_state *)(setup->memory + HARNESS_STATE) =
            (struct harness_state){(uintptr_t)code->start, code->needs & KERNEL_NEEDS_PRIVILEGE,
                                   interrupted ? MIP_MTIP : 0};
        __asm__ volatile(WITH_EXTENSIONS("fence.i")::: "memory");

        /* No compiled code uses these. */
        if (code->needs & KERNEL_NEEDS_FLOAT)
            __asm__ volatile(WITH_EXTENSIONS("fcvt.s.w fa0, %0\nfcvt.s.w fa1, %0\n"
                                             "fcvt.s.w fa2, %0\nfcvt.s.w fa3, %0")
                             :
                             : "r"(3));
    }
    setup->stays_ready = !interrupted;
    return interrupted ? make_timer_pending() : NULL;
}
