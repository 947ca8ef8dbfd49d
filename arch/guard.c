#include "arch/guard.h"

struct guard {
    uintptr_t context[GUARD_CONTEXT_WORDS];
    struct arch_trap trap;
};

static struct guard *volatile innermost;
static volatile bool probing;
static struct arch_trap probed;

bool guard_note(const struct arch_trap *trap, bool can_step)
{
    if (probing && can_step) {
        if (probed.count++ == 0)
            probed = *trap;
        return true;
    }

    /* With no guard there is nobody to tell: the last step announced names the hang. */
    while (!innermost)
        continue;
    probing = false;
    innermost->trap = *trap;
    return false;
}

void guard_abandon(void)
{
    guard_resume(innermost->context);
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
    struct guard guard;

    guard.trap = (struct arch_trap){0};
    innermost = &guard;
    guard_call(guard.context, function, argument);
    innermost = outer;
    return guard.trap;
}
