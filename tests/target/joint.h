/* Measures several codes of `discover` at once, and keeps their series until they are printed. */
#pragma once

#include "tests/target/series.h"

#if defined(IMAGE_IS_SMALL) || defined(IMAGE_HAS_LITTLE_RAM)
#define JOINT_MAX 0
#else
#define JOINT_MAX 8
#endif

/* A code is also measured alone in the first kernels that move it, and in one in so many of all. */
#define JOINT_CHECKED_MOVERS 2
#define JOINT_CHECKED_STRIDE 16

/* The bytes that it wants of the scratch memory. With none, it takes no member. */
size_t joint_room(size_t scratch_size);
void joint_open(void *start);

/*
 * Makes the request's event the next member, on one of `counters`. Fails if it cannot count beside
 * the others. The event must last until joint_clear().
 */
bool joint_add(const struct series_request *request, uint64_t counters);

/* Runs every kernel on the members. A mishap leaves them all in doubt. */
void joint_measure(void);

/* The bit of the member's counter, or 0 if it is in doubt and must be measured alone. */
uint64_t joint_counter(uint32_t member);

/*
 * The member's series in that kernel, or NULL if it must be taken alone. Where the kernel was
 * checked, it is the series that was taken alone, on the lowest of the member's counters.
 */
const struct series *joint_series(uint32_t member, const struct kernel *kernel);

void joint_clear(void);

/* Those of `counters` that count the request's event just as `model` does, in the same runs. */
uint64_t joint_alike(const struct series_request *request, uint64_t model, uint64_t counters);
