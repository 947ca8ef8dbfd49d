/* Estimates the noise that a series hides, from the same event's counts in all its kernels. */
#pragma once

#include "host/judge/counter_evidence.h"

/* Sets the exposure of each series. */
void exposure_estimate(struct counter_evidence *evidence);
