/* The local APIC, as far as the overflow interrupt needs it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Shuts out every other interrupt. Returns NULL, or why the overflow interrupt cannot be taken. */
const char *apic_set_up(void);

/* What apic_set_up() changes, for firmware that wants its timer back. */
struct apic_state {
    uint32_t registers[5];
    uint8_t pic_masks[2];
    bool present;
};

struct apic_state apic_save(void);
void apic_restore(const struct apic_state *state);

/* For the trap handler. */
void apic_take_overflow(void);
