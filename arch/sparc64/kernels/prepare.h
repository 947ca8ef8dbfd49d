/* The kernels' preparations, which only assembly names. */
#pragma once

#include "arch/kernel.h"

kernel_prepare pages_fresh;
kernel_prepare code_inside_l1, code_beyond_l1, code_beyond_l2;
