/* The SYSTEM and MISC-MEM opcodes. The model carries out the accesses to the PMU's CSRs itself. */
#pragma once

#include "qemu/model/core/pipeline.h"

/* `rd` and `rs1` are masks of registers. */
void system_decode(struct instruction *instruction, uint64_t rd, uint64_t rs1);
void system_decode_fence(struct instruction *instruction);
