/* What follows when RTL takes the same cycles in every repeat: its counts have no noise either. */
#pragma once

#include "host/judge/counter_evidence.h"

/* Sets `steady` and `repeats_exactly`, from the evidence's series. */
void steadiness_find(const struct core_profile *core, struct counter_evidence *evidence);

/* Whether the least counts miss an exact value, though no noise can have moved them. */
bool steadiness_refutes(const struct counter_evidence *evidence, const struct clause *clause,
                        const struct series *series, struct amount wanted);

/* The name of a kernel whose repeats differ though they should not, or NULL. */
const char *steadiness_erratic_kernel(const struct counter_evidence *evidence, uint32_t choices);
