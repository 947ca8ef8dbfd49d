/* What trap.c and the trap table give each other and the boot code. */
#pragma once

#include <stdint.h>

/* Aligned as %tba needs. */
extern const uint32_t trap_table[];

/* Makes the current window the only one in use, and sets the state that the image runs in. */
void trap_take_over(void);

/* Called at the trap's own level. The trap table then retries at TPC and TNPC. */
void trap_handle(void);

/* Drops an overflow interrupt that is pending. Its source must be quiet already. */
void trap_drop_overflow(void);
