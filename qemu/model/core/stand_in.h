/*
 * Stand-ins make a part seem to have events that it does not model, so that the cost of a run can
 * be measured with a whole table. Each counts instructions, so its verdict means nothing.
 */
#pragma once

#include "qemu/model/core/signals.h"

/* Takes event codes joined by colons. */
void stand_in_open(const char *codes);

/* The part's own event, or else a stand-in. */
bool stand_in_or_event(uint32_t counter, uint64_t code, struct sum *sum);
