/* Each function that returns says whether the prediction was right, and learns the outcome. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

bool predictor_direction(uint64_t branch, bool taken);
bool predictor_target(uint64_t branch, uint64_t target);
bool predictor_return(uint64_t target);
void predictor_call(uint64_t return_address);
