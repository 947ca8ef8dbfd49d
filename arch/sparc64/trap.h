/* What trap.c and the trap table give each other and the boot code. */
#pragma once

#include <stdint.h>

/* Aligned as %tba needs. */
extern const uint32_t trap_table[];

/* Makes the current window the only one in use, and sets the state that the image runs in. */
void trap_take_over(void);

/* What a flat function must keep: the locals, the ins, %sp and %o7. */
struct trap_context {
    uint64_t registers[18];
};

/* Calls function(argument). trap_abandon() returns from it early. */
void trap_call(struct trap_context *context, void (*function)(void *argument), void *argument);
_Noreturn void trap_abandon(const struct trap_context *context);

/* Called at the trap's own level. The trap table then retries at TPC and TNPC. */
void trap_handle(void);

/* Drops an overflow interrupt that is pending. Its source must be quiet already. */
void trap_drop_overflow(void);
