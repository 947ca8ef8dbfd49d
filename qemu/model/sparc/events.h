/* How both families' tables give an event: a few signals, which end at the first zero. */
#pragma once

#include "qemu/model/sparc/decode.h"

#define ROW_SIGNALS_MAX 8

/* SIGNAL_CYCLE is zero, so a row has this in its place. */
#define ROW_CYCLES SIGNAL_COUNT

/* Far smaller than a real part's, so that the kernels which outgrow them are short. */
#define SPARC_MEMORY                                                                               \
    {                                                                                              \
        .line = 64, .l1i = 8192, .l1d = 8192, .l2 = 65536, .page = 8192, .tlb_entries = 32         \
    }

bool fujitsu_event(uint32_t counter, uint64_t code, struct sum *sum);
bool niagara_event(uint32_t counter, uint64_t code, struct sum *sum);
