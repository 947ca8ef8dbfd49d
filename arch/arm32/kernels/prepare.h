/* What the library's kernels name as `prepare`, in both kinds of image. */
#pragma once

#include "arch/kernel.h"

/* `argument` becomes a random number that is not zero. */
kernel_prepare prepare_seed;
