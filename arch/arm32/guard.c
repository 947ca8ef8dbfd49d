/* Probes and guards. */
#include "arch/arm32/guard.h"

struct guard {
    void *context[5]; /* for __builtin_setjmp, which, unlike newlib's, needs no instruction set */
    volatile struct arch_trap trap;
};

static struct guard *volatile innermost;
static volatile bool probing;
static struct arch_trap probed;

bool guard_note(struct arch_trap trap, bool can_step)
{
    if (probing && can_step) {
        if (probed.count++ == 0)
            probed = trap;
        return true;
    }
    probing = false;
    if (innermost)
        innermost->trap = trap;
    return false;
}

void guard_abandon(void)
{
    while (!innermost)
        __asm__ volatile("wfi");
    __builtin_longjmp(innermost->context, 1);
}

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
    struct guard *const outer = innermost;
    struct guard guard = {0};

    innermost = &guard;
    if (!__builtin_setjmp(guard.context))
        function(argument);
    innermost = outer;
    return guard.trap;
}
