/* Ring 1 is no mode of arch/mode.h, but PMUs differ on which filter takes it. */
#pragma once

#include "arch/arch.h"

/* As arch_run_in(). */
void ring_1_run(arch_routine *function, uintptr_t first, uintptr_t second, uintptr_t third);
