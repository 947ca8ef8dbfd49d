/* What the AMD parts share. Version 0 has the four legacy counters, and version 2 is PerfMonV2. */
#pragma once

#include "qemu/model/x86/x86.h"

enum x86_access amd_read(uint32_t msr, uint64_t *value);
enum x86_access amd_write(uint32_t msr, uint64_t value);
void amd_identify(uint32_t leaf, uint32_t subleaf, uint32_t registers[4]);
void amd_interrupt(uint32_t counter);
void amd_reset(void);
