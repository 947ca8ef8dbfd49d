/*
 * Faults in how one form of instruction is counted. The form is every instruction whose first four
 * bytes, in the ISA's order, equal the fault's `amount` in the bits of its `other`.
 */
#pragma once

#include "qemu/model/core/pipeline.h"

/* Changes the signals that the decoder has just given it. */
void forms_spoil(struct instruction *instruction);
