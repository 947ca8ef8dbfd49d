/* Where a start-up IPI sends a core, in real mode. This header serves C and assembly. */
#pragma once

#define TRAMPOLINE_PAGE 0x8000

#ifndef __ASSEMBLER__

#include <stdint.h>

/* The last bytes of the trampoline. */
struct __attribute__((packed)) trampoline_words {
    uint16_t segments_limit;
    uint32_t segments;
    uint32_t cr0;
    uint32_t cr3;
    uint32_t cr4;
    uint32_t stack;
    uint32_t function;
};

extern const uint8_t trampoline_start[], trampoline_end[];

#endif
