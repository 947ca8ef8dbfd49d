/* The local APIC, as far as the overflow interrupt needs it. */
#pragma once

/* Shuts out every other interrupt. Returns NULL, or why the overflow interrupt cannot be taken. */
const char *apic_set_up(void);

/* For the trap handler. */
void apic_take_overflow(void);
