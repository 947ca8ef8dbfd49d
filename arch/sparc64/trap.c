/* Probes, guards and the overflow interrupt. */
#include "arch/sparc64/trap.h"

#include "arch/arch.h"
#include "arch/sparc64/registers.h"

#define INSTRUCTION_SIZE 4

struct guard {
    struct trap_context context;
    struct arch_trap trap;
};

static struct guard *volatile innermost;
static volatile bool probing;
static struct arch_trap probed;
static void (*volatile overflow_handler)(void);

void arch_probe_begin(void)
{
    probed = (struct arch_trap){0};
    probing = true;
}

struct arch_trap arch_probe_end(void)
{
    probing = false;
    return probed;
}

struct arch_trap arch_guard(void (*function)(void *argument), void *argument)
{
    struct guard guard;
    struct guard *outer = innermost;

    guard.trap = (struct arch_trap){0};
    innermost = &guard;
    trap_call(&guard.context, function, argument);
    innermost = outer;
    return guard.trap;
}

void trap_drop_overflow(void)
{
    asr_write(clear_softint, SOFTINT_LEVEL_15);
}

/* PIL is the driver's: SPARC64 has no other way to keep an overflow from interrupting. */
void arch_overflow_interrupt(void (*handler)(void))
{
    privileged_write(pstate, PSTATE_HOME);
    overflow_handler = handler;
    trap_drop_overflow();
    if (handler)
        privileged_write(pstate, PSTATE_HOME | PSTATE_IE);
}

static void note(struct arch_trap *trap, uint64_t type)
{
    if (trap->count++)
        return;
    trap->to = arch_home_mode();
    trap->cause = type;
    trap->address = privileged_read(tpc);
}

static void resume_at(uintptr_t address)
{
    privileged_write(tpc, address);
    privileged_write(tnpc, address + INSTRUCTION_SIZE);
}

static bool can_step_over(uint64_t type)
{
    bool fetch = (type >= TT_INSTRUCTION_ACCESS_EXCEPTION && type <= TT_INSTRUCTION_ACCESS_ERROR) ||
                 type == TT_FAST_INSTRUCTION_MMU_MISS;
    bool interrupt = (type >= TT_INTERRUPT_LEVEL_1 && type < TT_FAST_INSTRUCTION_MMU_MISS) ||
                     (type >= TT_CPU_MONDO && type < TT_SPILL_0_NORMAL);

    return !fetch && !interrupt;
}

static _Noreturn void leave_guard(void)
{
    trap_abandon(&innermost->context);
}

static void abandon(uint64_t type)
{
    /* With no guard there is nobody to tell: the last step announced names the hang. */
    while (!innermost)
        continue;
    note(&innermost->trap, type);
    probing = false;
    overflow_handler = NULL;

    /* The trap may have come inside the interrupt handler, which is given up as well. */
    privileged_write(tl, 1);
    privileged_write(tstate, (PSTATE_HOME << TSTATE_PSTATE_SHIFT) | privileged_read(cwp));
    resume_at((uintptr_t)leave_guard);
}

void trap_handle(void)
{
    uint64_t type = privileged_read(tt);

    if (type == TT_INTERRUPT_LEVEL_15 && overflow_handler) {
        overflow_handler();
        trap_drop_overflow();
    } else if (probing && can_step_over(type)) {
        note(&probed, type);
        resume_at(privileged_read(tnpc));
    } else {
        abandon(type);
    }
}

uintptr_t arch_semihost(uintptr_t operation, const uintptr_t *arguments)
{
    (void)operation, (void)arguments;
    return ARCH_SEMIHOST_FAILED;
}
